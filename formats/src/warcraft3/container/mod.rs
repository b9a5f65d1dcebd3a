//! `.w3g` and `.nwg` files: a header, compressed blocks, and in them a stream of records.

mod blocks;
mod document;
mod header;
mod lobby;
mod notices;
mod records;
mod replay;
mod saving;
mod stream;
mod survey;
mod unpacked;

pub use document::Document;
pub(crate) use header::recognises;
pub use header::{Header, Sizes};
pub use lobby::{GameRecord, Lobby, Player, PlayerRecord, Profile, Settings, Slot, SlotTable};
pub use notices::{Audience, Chat, Countdown, Desync, Leave, Notice};
pub use records::{CommandBlock, Record, TimeSlot};
pub use replay::Replay;

/// The names of the places in which offsets count.
const FILE: &str = "file";
const STREAM: &str = "decompressed stream";
