//! What works on any `#[actions]` table whose axis says `serde`: bytes to JSON lines and back,
//! explanations, the schema with its [`lock`] and its Kaitai export, and the search for what a
//! new version has changed, [`infer`]. With the feature `cli`, these make a whole command.
//!
//! ```
//! use actionwire_schema::{actions, layout, versions};
//! use actionwire_tools::{Encoder, Limits, decode, json};
//!
//! #[versions(serde)]
//! pub enum Firmware { V1, V2 }
//!
//! #[layout(Firmware)]
//! pub struct Dim { pub level: u8 }
//!
//! #[actions(Firmware, id = u8)]
//! pub enum Command {
//!     #[id(..V2 => 0x10, _ => 0x11)]
//!     Dim(Dim),
//! }
//!
//! # fn main() -> actionwire_schema::Result<()> {
//! let mut text = Vec::new();
//! for line in decode::<Command>(&[0x10, 200], Firmware::V1) {
//!     json::write_line::<Command>(&mut text, (), &line?.action, Firmware::V1)?;
//! }
//! assert_eq!(text, b"{\"id\":16,\"action\":\"Dim\",\"fields\":{\"level\":200}}\n");
//!
//! let mut encoder = Encoder::<Command>::new(Firmware::V2);
//! for object in json::Reader::new(&text[..], Limits::default()) {
//!     assert_eq!(encoder.encode(&object?.into_line::<Command>(Firmware::V2)?)?.bytes, [0x11, 200]);
//! }
//! # Ok(()) }
//! ```

#[cfg(feature = "cli")]
pub mod cli;
pub mod infer;
pub mod json;
#[cfg(feature = "kaitai")]
pub mod kaitai;
pub mod lock;
pub mod text;

mod codec;
mod decode;
mod draft;
mod encode;
mod limits;
mod line;
mod raw;
mod select;

pub use crate::codec::{Codec, Parsed, Table};
pub use crate::decode::{decode, explain};
pub use crate::draft::{Draft, Existing};
pub use crate::encode::{Encoded, Encoder};
pub use crate::limits::Limits;
pub use crate::line::{Line, Revision, Stamp};
pub use crate::raw::raw_warning;
pub use crate::select::Selector;

use actionwire_schema::{Error, ErrorKind};

fn syntax(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Syntax, message.into())
}
