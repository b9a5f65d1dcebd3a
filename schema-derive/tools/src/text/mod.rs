//! Text as people save it, read piece by piece.

mod decoded;
#[cfg(feature = "cli")]
mod hex;
pub(crate) mod scanner;

pub use decoded::Decoded;
#[cfg(feature = "cli")]
pub(crate) use hex::HexLines;
