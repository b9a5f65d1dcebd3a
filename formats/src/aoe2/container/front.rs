//! The numbers that stand before and after a recording's compressed header.

use actionwire_schema::{Padding, layout, versions};

/// The `log_version` of the Definitive Edition.
const DEFINITIVE_LOG_VERSION: u32 = 5;

/// The two ways in which a file is put together.
#[versions(crate = crate::schema)]
pub enum Framing {
    /// Age of Kings, which has no saved chapters.
    Kings,
    /// The Conquerors, and all editions after it.
    Later,
}

/// The start of a file. The compressed header follows it.
#[layout(Framing)]
#[size(Kings => 4, Later => 8)]
#[example(Later, "00100000 00000000", Self { body: 4096, first_chapter: 0 })]
pub struct FileStart {
    /// The offset of the [`Preamble`]. A few files have a zero here.
    pub(crate) body: u32,
    /// The offset of the first saved chapter, or 0.
    #[wire(since = Later, default)]
    pub(crate) first_chapter: u32,
}

/// The start of the body. The operations follow it.
#[layout(Framing)]
#[example(Kings, "f4010000 01000000 02000000 00000000 00*20", Self {
    checksum_interval: 500, multiplayer: 1, owner: 2, ..Self::default()
})]
#[example(Later, "05000000 f4010000 01000000 03000000 02000000 00000000 00*8", Self {
    log_version: 5, checksum_interval: 500, multiplayer: 1, unknown: Some(3), owner: 2,
    ..Self::default()
})]
pub struct Preamble {
    #[wire(since = Later, default)]
    log_version: u32,
    /// The number of syncs from one checksum to the next.
    checksum_interval: u32,
    multiplayer: u32,
    #[wire(since = Later)]
    #[br(if(log_version == DEFINITIVE_LOG_VERSION))]
    unknown: Option<u32>,
    /// The number of the player who recorded.
    owner: u32,
    /// How much of the map is shown from the start.
    reveal: u32,
    pad1: Padding<8>,
    #[wire(until = Later)]
    pad2: Padding<12>,
}

impl Preamble {
    pub(super) fn is_definitive(&self) -> bool {
        self.log_version == DEFINITIVE_LOG_VERSION
    }
}
