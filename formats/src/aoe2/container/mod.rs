//! Recordings: a compressed header, which is carried as it is, and a body of operations.

mod document;
mod frames;
mod header;
mod operations;
mod replay;
mod unpacked;
mod writer;

pub use document::Document;
pub use header::Header;
pub(crate) use header::recognises;
pub use operations::{Chat, Command, Operation, ViewLock};
pub use replay::Replay;

const STREAM: &str = "body";
