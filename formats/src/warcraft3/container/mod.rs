//! `.w3g` and `.nwg` files: a header, compressed blocks, and in them a stream of records.

pub(crate) mod accounts;
mod blocks;
pub(crate) mod clock;
pub(crate) mod disguise;
pub(crate) mod frames;
pub(crate) mod framing;
mod header;
mod inflated;
mod lobby;
mod notices;
pub(crate) mod outline;
pub(crate) mod packer;
mod records;
mod slot_reader;
pub(crate) mod stream;
pub(crate) mod totals;
pub(crate) mod unpacked;
pub(crate) mod writer;

pub use blocks::{Block, BlockHeader, Blocks};
pub use header::{File, Header, NetEaseStart, Sizes, StatedHeader};
pub use lobby::{GameRecord, Lobby, Player, PlayerRecord, Profile, Settings, Slot, SlotTable};
pub use notices::{Audience, Chat, Countdown, Desync, Leave, Notice};
pub use records::{CommandBlock, Record, TimeSlot};

/// The names of the places in which offsets count.
const FILE: &str = "file";
const STREAM: &str = "decompressed stream";

/// The error for a size that the header's fields cannot hold.
fn too_large() -> crate::Error {
    crate::Error::unrepresentable("a replay holds at most 4 GiB")
}
