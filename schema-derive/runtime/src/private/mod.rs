//! What generated code calls. None of it is covered by the promise of stability.
#![allow(missing_docs, clippy::missing_panics_doc)]

mod axis;
mod compare;
mod counted;
mod describe;
mod directives;
mod era_type;
mod eras;
mod fields;
mod flags;
mod forks;
mod hints;
mod ids;
#[cfg(feature = "serde")]
pub mod json;
mod nesting;
mod open_enum;
mod options;
mod runs;
mod samples;
mod tags;
mod unseen;

pub use actionwire_derive::{expand, expansion, forward, layout_tests};
pub use axis::*;
pub use compare::*;
pub use counted::*;
pub use describe::*;
pub use directives::*;
pub use eras::*;
pub use fields::*;
pub use flags::*;
pub use forks::*;
pub use hints::*;
pub use ids::*;
pub use nesting::*;
pub use open_enum::*;
pub use options::*;
pub use runs::*;
pub use samples::*;
#[cfg(feature = "serde")]
pub use serde;
pub use tags::*;
pub use unseen::*;

pub use crate::error::Step;
pub use crate::footprint::{BoundedFields, Fields, ItemCount};
pub use crate::io::{ByteSink, ByteSource, Erased, Input};
pub use crate::probe::*;
pub use crate::sample::FieldNumber;
pub use crate::slices::*;
