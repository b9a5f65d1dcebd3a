//! The member `(attributes)`, which has a CRC and a digest of every other member's content.

use std::ops::Range;

use md5::{Digest as _, Md5};

use super::{Archive, Index};
use crate::replay::word;
use crate::{Error, Result};

pub(super) const NAME: &str = "(attributes)";
const PREFIX: usize = 8;
/// The flag and the size of each column: CRCs, times and digests. A bit per member may follow.
const COLUMNS: [(u32, usize); 3] = [(1, 4), (2, 8), (4, 16)];

/// The CRC and the digest of some content.
#[derive(Default)]
pub(super) struct Sums(crc32fast::Hasher, Md5);

impl Sums {
    pub(super) fn of(content: &[u8]) -> Self {
        let mut sums = Self::default();
        sums.update(content);
        sums
    }

    pub(super) fn update(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
        self.1.update(bytes);
    }

    fn finish(self) -> [Vec<u8>; 2] {
        [self.0.finalize().to_le_bytes().to_vec(), self.1.finalize().to_vec()]
    }
}

pub(super) struct Attributes {
    pub(super) index: Index,
    pub(super) bytes: Vec<u8>,
    /// The members that it covers. Some tools leave out its own entry.
    rows: usize,
}

impl Attributes {
    /// `None` if the archive has none.
    pub(super) fn of(archive: &Archive) -> Result<Option<Self>> {
        let Ok(index) = archive.find(NAME) else { return Ok(None) };
        let count = archive.blocks.len();
        let bytes = archive.read_small(NAME, PREFIX + 32 * count)?;
        let flags = word(&bytes, 4).unwrap_or(0);
        let row: usize =
            COLUMNS.iter().filter(|(flag, _)| flags & flag != 0).map(|(_, size)| size).sum();
        let rows = [count, count - 1].into_iter().find(|rows| PREFIX + rows * row <= bytes.len());
        let rows = rows
            .ok_or_else(|| Error::invalid(format!("`{NAME}` is too short for {count} members")))?;
        Ok(Some(Self { index, bytes, rows }))
    }

    /// Where a member's CRC and digest lie; an empty range where there is none.
    fn places(&self, Index(index): Index) -> [Range<usize>; 2] {
        let (flags, mut start) = (word(&self.bytes, 4).unwrap_or(0), PREFIX);
        let [crc, _time, digest] = COLUMNS.map(|(flag, size)| {
            let size = if flags & flag == 0 || index >= self.rows { 0 } else { size };
            let place = start + index * size..start + (index + 1) * size;
            start += self.rows * size;
            place
        });
        [crc, digest]
    }

    pub(super) fn agree_with(&self, index: Index, sums: Sums) -> bool {
        let stored = self.places(index).map(|place| &self.bytes[place]);
        index == self.index
            || stored
                .iter()
                .zip(sums.finish())
                .all(|(stored, own)| super::is_blank(stored) || *stored == own)
    }

    pub(super) fn set(&mut self, index: Index, content: &[u8]) {
        for (place, sum) in self.places(index).into_iter().zip(Sums::of(content).finish()) {
            // An empty member's entries are zero.
            for (stored, byte) in self.bytes[place].iter_mut().zip(sum) {
                *stored = if content.is_empty() { 0 } else { byte };
            }
        }
    }
}
