//! The fixed start of each operation in a recording's body.
//!
//! An operation starts with a code of four bytes, and some codes have numbers after them. That much
//! is decoded by a layout. It tells how long the rest is, which is then split off as a slice. Only
//! a saved chapter has no code: its place is announced beforehand.

use actionwire_schema::{choice, layout};

/// An operation's code, and the numbers after it.
#[choice(crate = crate::schema, id = u32)]
#[derive(Copy)]
pub enum Head {
    /// The checksum's size depends on the edition.
    #[id(0)]
    Checksum,
    /// The action's length. The clock follows the action.
    #[id(1)]
    Action(u32),
    /// The milliseconds that pass.
    #[id(2)]
    Sync(u32),
    /// A [`ViewLock`](super::ViewLock) follows.
    #[id(3)]
    ViewLock,
    /// A [`Chat`](super::Chat) follows.
    #[id(4)]
    Chat,
    /// Only in the Definitive Edition.
    #[id(5)]
    Unexplained([i32; 2]),
    /// Its size is found from the end of the file.
    #[id(6)]
    PostGame,
}

impl Head {
    /// The size of a code.
    pub(crate) const CODE_SIZE: usize = 4;
    /// All the codes. A search checks this first, and so makes no error for each byte that it passes.
    pub(crate) const CODES: std::ops::RangeInclusive<u32> = 0..=6;
    /// The code of a sync.
    pub(crate) const SYNC: u32 = 2;
    /// The code of a view lock.
    pub(crate) const VIEW_LOCK: u32 = 3;
}

/// The start of a [`Chat`](super::Chat), by which one is split off without a copy of its text.
#[layout(crate = crate::schema)]
#[size(8)]
pub struct ChatHead {
    marker: i32,
    pub(crate) text_length: u32,
}

/// The start of a saved chapter, which has no code. Both are offsets in the file.
#[layout(crate = crate::schema)]
#[size(8)]
#[example("00100000 00000000", Self { end: 4096, next: 0 })]
pub struct ChapterHead {
    pub(crate) end: u32,
    /// 0 after the last chapter.
    pub(crate) next: u32,
}
