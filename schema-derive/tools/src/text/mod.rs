//! Text as people save it, read piece by piece.

mod decoded;
mod hex;
pub(crate) mod scanner;

pub use decoded::Decoded;
pub use hex::HexLines;
