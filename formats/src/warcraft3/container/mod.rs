//! `.w3g` and `.nwg` files: a header, compressed blocks, and in them a stream of records.

pub(crate) mod accounts;
mod blocks;
pub(crate) mod clock;
pub(crate) mod frames;
mod header;
mod inflated;
mod inflater;
mod lobby;
mod notices;
pub(crate) mod outline;
pub(crate) mod packer;
pub(crate) mod records;
pub(crate) mod totals;
pub(crate) mod unpacked;
pub(crate) mod writer;

pub use blocks::BlockHeader;
pub use header::{Header, Sizes};
pub use lobby::{GameRecord, Lobby, Player, PlayerRecord, Profile, Settings, Slot, SlotTable};
pub use notices::{Audience, Chat, Countdown, Desync, Leave, Notice};
pub use records::{CommandBlock, Record, TimeSlot};

/// The names of the places in which offsets count.
const FILE: &str = "file";
const STREAM: &str = "decompressed stream";
