//! The member `(attributes)`, which has checksums of the other members' content.
//!
//! It starts with a version and with flags that say which columns follow: CRCs, times and MD5
//! digests, in that order. Each column has an entry for each row of the block table.

use std::ops::Range;

use md5::{Digest as _, Md5};

use super::compression::Output;
use super::{Archive, Index, is_blank};
use crate::replay::word;
use crate::{Error, Result};

pub(super) const NAME: &str = "(attributes)";
const FLAGS_AT: usize = 4;
const COLUMNS_AT: usize = 8;
/// No member needs more: an entry in each column, and a bit in a last column that is not read.
const MOST_BYTES_PER_MEMBER: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Column {
    flag: u32,
    entry_size: usize,
}

const CRCS: Column = Column { flag: 1, entry_size: 4 };
const TIMES: Column = Column { flag: 2, entry_size: 8 };
const DIGESTS: Column = Column { flag: 4, entry_size: 16 };

/// The CRC and the digest of content that is seen piece by piece.
#[derive(Default)]
pub(super) struct Sums {
    crc: crc32fast::Hasher,
    digest: Md5,
}

impl Sums {
    pub(super) fn of(content: &[u8]) -> Self {
        let mut sums = Self::default();
        sums.push(content);
        sums
    }

    /// The two sums as they are stored, each with its column.
    fn into_entries(self) -> [(Column, Vec<u8>); 2] {
        let crc = self.crc.finalize().to_le_bytes().to_vec();
        [(CRCS, crc), (DIGESTS, self.digest.finalize().to_vec())]
    }
}

impl Output for Sums {
    fn push(&mut self, piece: &[u8]) {
        self.crc.update(piece);
        self.digest.update(piece);
    }

    /// The sums of a member that has a fault are never used, so they need not be put right.
    fn take_back(&mut self, _count: usize) {}
}

pub(super) struct Attributes {
    /// Its own place in the block table.
    pub(super) index: Index,
    pub(super) bytes: Vec<u8>,
    /// The columns that it has, in their order.
    columns: Vec<Column>,
    /// The number of entries in each.
    rows: usize,
}

impl Attributes {
    /// `None` if the archive has none.
    pub(super) fn of(archive: &Archive) -> Result<Option<Self>> {
        let Ok(index) = archive.find(NAME) else { return Ok(None) };
        let members = archive.blocks.len();
        let bytes = archive.read_small(NAME, COLUMNS_AT + members * MOST_BYTES_PER_MEMBER)?;
        let flags = word(&bytes, FLAGS_AT).unwrap_or(0);
        let mut columns = vec![CRCS, TIMES, DIGESTS];
        columns.retain(|column| flags & column.flag != 0);

        let row_size: usize = columns.iter().map(|column| column.entry_size).sum();
        let has_room_for = |rows: usize| COLUMNS_AT + rows * row_size <= bytes.len();
        let rows = if has_room_for(members) {
            members
        } else if has_room_for(members - 1) {
            // Some programs leave out the last row, which is that of this member itself.
            members - 1
        } else {
            return Err(Error::invalid(format!("`{NAME}` is too short for {members} members")));
        };
        Ok(Some(Self { index, bytes, columns, rows }))
    }

    /// Where a member's entry in a column lies, if there is one.
    fn entry(&self, wanted: Column, Index(row): Index) -> Option<Range<usize>> {
        if row >= self.rows {
            return None;
        }
        let mut column_start = COLUMNS_AT;
        for column in &self.columns {
            if *column == wanted {
                let start = column_start + row * column.entry_size;
                return Some(start..start + column.entry_size);
            }
            column_start += self.rows * column.entry_size;
        }
        None
    }

    /// Whether no entry of a member contradicts the sums of its content.
    pub(super) fn agree_with(&self, index: Index, sums: Sums) -> bool {
        // No member can hold its own checksum.
        if index == self.index {
            return true;
        }
        sums.into_entries().into_iter().all(|(column, sum)| {
            let Some(entry) = self.entry(column, index) else { return true };
            let stored = &self.bytes[entry];
            is_blank(stored) || stored == sum
        })
    }

    /// Sets a member's entries to the sums of its new content.
    pub(super) fn set(&mut self, index: Index, content: &[u8]) {
        for (column, sum) in Sums::of(content).into_entries() {
            let Some(entry) = self.entry(column, index) else { continue };
            if content.is_empty() {
                // The game writes zeros for an empty member, and not the digest of nothing.
                self.bytes[entry].fill(0);
            } else {
                self.bytes[entry].copy_from_slice(&sum);
            }
        }
    }
}
