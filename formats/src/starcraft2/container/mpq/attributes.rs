//! The member `(attributes)`, which has checksums of the other members' content.
//!
//! It starts with a version and with flags that say which columns follow: CRCs, times and MD5
//! digests, in that order. Each column has an entry for each row of the block table.

use std::io::Cursor;

use actionwire_schema::binrw::{BinRead, BinWrite};
use actionwire_schema::{ByteArray, Bytes, layout};
use md5::{Digest as _, Md5};

use super::compression::Output;
use super::header::Digest;
use super::{Archive, Index, is_blank};
use crate::{Error, Result};

pub(super) const NAME: &str = "(attributes)";
/// The size of the version and the flags.
const START_SIZE: usize = 8;
/// No member needs more: an entry in each column, and a bit in a last column that is not read.
const MOST_BYTES_PER_MEMBER: usize = 32;

// The flag of each column.
const CRCS: u32 = 1;
const TIMES: u32 = 2;
const DIGESTS: u32 = 4;

/// The member's content. A column that it lacks is empty.
#[layout(crate = crate::schema)]
#[brw(import(rows: usize))]
struct Columns {
    format_version: u32,
    flags: u32,
    #[br(if(flags & CRCS != 0), count = rows)]
    crcs: Vec<u32>,
    #[br(if(flags & TIMES != 0), count = rows)]
    times: Vec<u64>,
    #[br(if(flags & DIGESTS != 0), count = rows)]
    digests: Vec<Digest>,
    #[wire(repr(Blob<ToEnd>))]
    rest: Bytes,
}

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

    fn finish(self) -> (u32, Digest) {
        (self.crc.finalize(), ByteArray(self.digest.finalize().into()))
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
    columns: Columns,
    /// The number of entries in each.
    rows: usize,
}

impl Attributes {
    /// `None` if the archive has none.
    pub(super) fn of(archive: &Archive) -> Result<Option<Self>> {
        let Ok(index) = archive.find(NAME) else { return Ok(None) };
        let members = archive.blocks.len();
        let bytes = archive.read_small(NAME, START_SIZE + members * MOST_BYTES_PER_MEMBER)?;
        // Some programs leave out the last row, which is that of this member itself.
        for rows in [members, members - 1] {
            if let Ok(columns) = Columns::read_le_args(&mut Cursor::new(&bytes), (rows,)) {
                return Ok(Some(Self { index, columns, rows }));
            }
        }
        Err(Error::invalid(format!("`{NAME}` is too short for {members} members")))
    }

    pub(super) fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = Cursor::new(Vec::new());
        self.columns.write_le_args(&mut bytes, (self.rows,))?;
        Ok(bytes.into_inner())
    }

    /// Whether no entry of a member contradicts the sums of its content.
    pub(super) fn agree_with(&self, index: Index, sums: Sums) -> bool {
        // No member can hold its own checksum.
        if index == self.index {
            return true;
        }
        let (crc, digest) = sums.finish();
        let Columns { crcs, digests, .. } = &self.columns;
        crcs.get(index.0).is_none_or(|stored| *stored == 0 || *stored == crc)
            && digests.get(index.0).is_none_or(|stored| is_blank(&stored.0) || *stored == digest)
    }

    /// Sets a member's entries to the sums of its new content.
    pub(super) fn set(&mut self, Index(row): Index, content: &[u8]) {
        // The game writes zeros for an empty member, and not the digest of nothing.
        let (crc, digest) =
            if content.is_empty() { (0, Digest::default()) } else { Sums::of(content).finish() };
        if let Some(entry) = self.columns.crcs.get_mut(row) {
            *entry = crc;
        }
        if let Some(entry) = self.columns.digests.get_mut(row) {
            *entry = digest;
        }
    }
}
