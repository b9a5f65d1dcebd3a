//! The fixed start of each operation. What follows it is split off as a slice.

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
    /// The codes, which lets a search pass over other bytes without making an error of each.
    pub(crate) const CODES: std::ops::RangeInclusive<u32> = 0..=6;
    pub(crate) const SYNC: u32 = 2;
    pub(crate) const VIEW_LOCK: u32 = 3;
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
