//! Text as people save it, read piece by piece.

mod decoded;
#[cfg(feature = "cli")]
mod hex;
mod lines;

pub use decoded::Decoded;
#[cfg(feature = "cli")]
pub(crate) use hex::HexLines;
pub(crate) use lines::{TextLines, skip_blanks};
