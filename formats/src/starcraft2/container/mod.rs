//! `.SC2Replay` files: a header, and an MPQ archive whose member `replay.game.events` is the stream.

mod details;
mod document;
mod header;
mod mpq;
mod replay;
mod versioned;

pub use document::Document;
pub use header::Header;
pub(crate) use header::recognises;
pub use mpq::tables::{ArchiveHeader, BetHeader, Block, HashRow};
pub use replay::Replay;

const EVENTS: &str = "replay.game.events";
