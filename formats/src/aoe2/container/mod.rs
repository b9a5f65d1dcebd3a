//! Recordings: a compressed header, and a body of operations.

pub(super) mod frames;
pub(super) mod front;
pub(super) mod header;
pub(super) mod outline;
pub(super) mod packer;
pub(super) mod payload;
pub(super) mod post_game;
pub(super) mod post_game_block;
pub(super) mod records;
pub(super) mod seats;
pub(super) mod snapshot;
pub(super) mod unpacked;
pub(super) mod writer;

mod heads;
mod stamp;

pub use header::Header;
pub use heads::{ChapterHead, ChatHead, Head};
pub use records::{Chat, Command, Operation, ViewLock};
pub use stamp::Stamp;

pub(super) const STREAM: &str = "body";
