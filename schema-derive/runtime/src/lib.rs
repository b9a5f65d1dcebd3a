//! Binary layouts that change from version to version, each written once.
//!
//! ```
//! use actionwire_schema::{Layout, actions, layout, versions};
//!
//! #[versions]
//! pub enum Firmware { V1, V2 }
//!
//! #[layout(Firmware)]
//! pub struct Dim {
//!     #[wire(repr(..V2 => u8, _ => u16))]
//!     pub level: u16,
//!     #[wire(since = V2, default)]
//!     pub seconds: u8,
//! }
//!
//! #[actions(Firmware, id = u8)]
//! pub enum Command {
//!     #[id(..V2 => 0x10, _ => 0x11)]
//!     Dim(Dim),
//! }
//!
//! # fn main() -> actionwire_schema::Result<()> {
//! let command = Command::decode(&[0x10, 200], Firmware::V1)?;
//! assert_eq!(command.encode(Firmware::V2)?, [0x11, 200, 0, 0]);
//! # Ok(()) }
//! ```
//!
//! Whatever decodes encodes to the same bytes, and a value that a version cannot hold is refused.
//! `#[layout]` also takes binrw's directives, and can stand in the place of `#[binrw]`.
//! The [`reference`](mod@reference) covers the whole language.
//!
//! # Features
//!
//! | Feature | Gives |
//! |---|---|
//! | `std` (on by default) | The `stream` module and the model of a layout. Without it the crate needs only `alloc`. |
//! | `serde` | What `#[versions(serde)]` needs. Its forms suit a self-describing format such as JSON. |
//! | `tokio` | `stream::Codec`, for `tokio_util`. |
//! | `testkit` | The checks behind `generated_tests!`. |

#![no_std]
#![cfg_attr(not(feature = "std"), allow(dead_code, reason = "streams and the model need `std`"))]

#[macro_use]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

// Lets the declarative macros name this crate the way generated code does.
extern crate self as actionwire_schema;

#[allow(missing_docs, reason = "only `__private` shows it")]
mod context;
mod depth;
mod era;
mod error;
mod escape;
mod explain;
#[allow(missing_docs, reason = "only `__private` shows the rest")]
mod file;
mod footprint;
pub mod hex;
mod id;
mod io;
mod layout;
pub mod model;
mod notes;
mod position;
#[allow(missing_docs, reason = "only `__private` shows it")]
mod probe;
// The examples of these pages run with the rest of the manual's.
#[cfg(all(doc, not(doctest)))]
pub mod reference;
pub mod repr;
mod sample;
mod slices;
#[cfg(feature = "std")]
pub mod stream;
#[cfg(feature = "testkit")]
pub mod testkit;
mod trail;
#[allow(missing_docs, reason = "only `__private` shows the rest")]
mod transform;
mod types;
mod version;
pub mod visit;
mod warning;
mod wire;

#[doc(hidden)]
#[path = "private/mod.rs"]
pub mod __private;

pub use actionwire_derive::{actions, choice, flags, layout, versions};
pub use binrw;

pub use crate::depth::{with_depth_limit, with_plain_limit};
pub use crate::era::At;
pub use crate::error::{Error, ErrorKind, Limit, Result};
pub use crate::explain::Explanation;
#[cfg(feature = "std")]
pub use crate::file::file_length;
pub use crate::file::{Gaps, Place, Shared};
pub use crate::footprint::Footprint;
pub use crate::id::ActionId;
pub use crate::io::{BitOrder, Sink, Source};
#[cfg(feature = "serde")]
pub use crate::layout::SerializeFields;
pub use crate::layout::{Actions, Example, Layout, Meta};
pub use crate::notes::Span;
pub use crate::position::Position;
pub use crate::sample::Sampler;
pub use crate::transform::{Lazy, Packed, Plain, Sealed};
pub use crate::types::{ByteArray, Bytes, Fixed, Padding, Text, Undecoded, Unrecognized};
pub use crate::version::{Numbered, Resolved, Unversioned, Version, VersionNumber};
pub use crate::warning::{Warning, WarningKind};
pub use crate::wire::{Integer, Listed, Wire};
