//! Recordings: a compressed header, which is carried as it is, and a body of operations.

mod document;
mod frames;
mod header;
mod heads;
mod outline;
mod records;
mod replay;
mod rewrite;
mod unpacked;
mod writer;

pub use document::Document;
pub use header::Header;
pub use heads::{ChapterHead, Head};
pub use records::{Chat, Command, Operation, ViewLock};
pub use replay::Replay;
pub(super) use unpacked::pack;

const STREAM: &str = "body";
