//! Reading messages that arrive in pieces.
//!
//! Input that stops inside a message needs more. Input that breaks a rule is wrong, as is a value
//! that overruns a frame which is whole. After a wrong message a stream goes on if it is sure where
//! that message ends, and ends otherwise.

#[cfg(feature = "tokio")]
mod codec;
mod decoder;
mod inbox;
mod measure;
mod reader;

#[cfg(feature = "tokio")]
pub use codec::Codec;
pub use decoder::Decoder;
pub use reader::Reader;
