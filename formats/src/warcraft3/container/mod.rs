//! `.w3g` and `.nwg` files: a header, compressed blocks, and in them a stream of records.

mod accounts;
mod anonymize;
mod apm;
mod blocks;
mod convert;
mod document;
mod frames;
mod header;
mod inflated;
mod inflater;
mod lobby;
mod notices;
mod outline;
mod records;
mod replay;
mod rewrite;
mod summary;
mod survey;
mod unpacked;
mod writer;

pub use blocks::BlockHeader;
pub use convert::Unfit;
pub use document::Document;
pub use header::{Header, Sizes};
pub use lobby::{GameRecord, Lobby, Player, PlayerRecord, Profile, Settings, Slot, SlotTable};
pub use notices::{Audience, Chat, Countdown, Desync, Leave, Notice};
pub use records::{CommandBlock, Record, TimeSlot};
pub use replay::Replay;
pub(super) use unpacked::pack;

/// The names of the places in which offsets count.
const FILE: &str = "file";
const STREAM: &str = "decompressed stream";
