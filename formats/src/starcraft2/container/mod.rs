//! `.SC2Replay` files: a header, and an MPQ archive whose member `replay.game.events` is the stream.

mod anonymize;
mod builds;
mod cut;
mod document;
mod edition;
mod frames;
mod header;
mod members;
mod mpq;
mod outline;
mod replay;
mod rewrite;
mod seats;
mod side_streams;
mod summary;
mod unpacked;
mod versioned;
mod writer;

pub use document::Document;
pub use header::{Header, UserData};
pub use mpq::tables::{ArchiveHeader, BetHeader, Block, HashRow};
pub use replay::Replay;
pub use side_streams::{ResumableRecord, SmartcamRecord, SyncRecord};
pub(super) use unpacked::pack;

const EVENTS: &str = "replay.game.events";
