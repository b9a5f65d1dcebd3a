//! What a file holds beside its operations.

use super::Header;
use super::header::Parts;
use crate::replay;

pub(super) type Outline = replay::Outline<Header, Own>;

#[derive(Clone, Debug)]
pub(super) struct Own {
    /// The header and the body's preamble.
    pub(super) front: Vec<u8>,
    pub(super) parts: Parts,
    /// How far this file's clocks are ahead of its time.
    pub(super) clock_offset: u32,
    /// The offset of a chapter that the file announces and lacks, or 0.
    pub(super) missing_chapter: u32,
}
