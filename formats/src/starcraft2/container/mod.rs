//! `.SC2Replay` files: a header, and an MPQ archive whose member `replay.game.events` is the stream.

mod details;
mod document;
mod frames;
mod header;
mod mpq;
mod outline;
mod records;
mod replay;
mod rewrite;
mod unpacked;
mod versioned;
mod writer;

pub use document::Document;
pub use header::{Header, UserData};
pub use mpq::tables::{ArchiveHeader, BetHeader, Block, HashRow};
pub(super) use records::peek_id;
pub use records::{Delta, Event};
pub use replay::Replay;
pub(super) use unpacked::pack;

const EVENTS: &str = "replay.game.events";
