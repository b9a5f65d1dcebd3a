//! Recordings: a compressed header, which is searched for the players and otherwise carried, and a body of operations.

mod chat;
mod clean_header;
mod document;
mod edits;
mod frames;
mod header;
mod heads;
mod landmarks;
mod lobby;
mod outline;
mod owners;
mod records;
mod replay;
mod rewrite;
mod summary;
mod unpacked;
mod writer;

pub use document::Document;
pub use header::Header;
pub use heads::{ChapterHead, Head};
pub use records::{Chat, Command, Operation, ViewLock};
pub use replay::Replay;
pub(super) use unpacked::pack;

const STREAM: &str = "body";
