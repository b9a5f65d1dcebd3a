//! `.SC2Replay` files: a header, and an MPQ archive whose member `replay.game.events` is the stream.

pub(crate) mod frames;
pub(crate) mod header;
pub(crate) mod member_reader;
pub mod members;
pub(crate) mod metadata;
pub(crate) mod mpq;
pub(crate) mod outline;
pub(crate) mod packer;
pub(crate) mod seats;
pub(crate) mod side_streams;
pub(crate) mod unpacked;
pub(crate) mod writer;

pub use header::{Content, Header, HeaderFields, UserData};
pub use side_streams::{ResumableRecord, SmartcamRecord, SyncRecord};

pub(crate) const EVENTS: &str = "replay.game.events";
