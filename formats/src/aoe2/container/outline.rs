//! What a file holds beside its operations.

use super::Header;
use super::header::Parts;
use super::seats::Seating;
use crate::replay;

pub(crate) type Outline = replay::Outline<Header, Extra>;

#[derive(Clone, Debug)]
pub(crate) struct Extra {
    /// The header and the body's preamble.
    pub(crate) front: Vec<u8>,
    pub(crate) parts: Parts,
    pub(crate) seating: Seating,
    /// How far this file's clocks are ahead of its time.
    pub(crate) clock_offset: u32,
    /// The offset of a chapter that the file announces and lacks, or 0.
    pub(crate) missing_chapter: u32,
}
