//! The archive's header.
//!
//! Each revision of the format has added fields to the end of the header. The game writes the second
//! in early replays and the fourth in later ones.
//!
//! A [`SoundArchive`] works out where its tables lie, and their digests. A reader takes those as a
//! [`StatedHeader`] has them, since it goes on where they are wrong.

use actionwire_schema::{ByteArray, Bytes, Version, layout, versions};

use super::digest;
use super::tables::{BlockTable, HashTable};

/// The revisions of the header, by the number that it has for them.
#[versions]
pub enum Revision {
    F0,
    F1,
    F2,
    F3,
}

/// The start of an [`ArchiveHeader`], which tells how that goes on.
#[layout(crate = crate::schema)]
#[brw(magic = b"MPQ\x1A")]
#[size(16)]
pub struct ArchiveStart {
    sizes: [u32; 2],
    revision: u16,
    sector_shift: u16,
}

impl ArchiveStart {
    pub(super) fn revision(&self) -> Option<Revision> {
        Revision::ALL.get(usize::from(self.revision)).copied()
    }
}

pub(super) type Digest = ByteArray<16>;

/// A whole archive whose hash table and block table come last.
#[layout(Revision)]
#[brw(magic = b"MPQ\x1A")]
pub struct SoundArchive {
    pub(super) header_size: u32,
    #[wire(length_of(..))]
    archive_size: u32,
    #[wire(constant(F0 => 0, F1 => 1, F2 => 2, F3 => 3))]
    revision: u16,
    pub(super) sector_shift: u16,
    #[wire(length_of(..hash_table))]
    hash_table_at: u32,
    #[wire(length_of(..block_table))]
    block_table_at: u32,
    #[bw(try_calc = u32::try_from(hash_table.rows.len()))]
    hash_count: u32,
    #[bw(try_calc = u32::try_from(block_table.rows.len()))]
    block_count: u32,
    /// The hi-block table is all zeros below 4 GiB, and so is left out.
    #[wire(since = F1, constant = 0)]
    high_table_at: u64,
    #[wire(since = F1, constant = 0)]
    high_offsets: u32,
    #[wire(since = F2, length_of(..))]
    wide_archive_size: u64,
    pub(super) extents: Extents,
    #[wire(since = F3, checksum_of = block_table, with = digest)]
    block_table_digest: Digest,
    #[wire(since = F3, default)]
    pub(super) digests: Digests,
    #[wire(since = F3, checksum_of(..header_digest), with = digest)]
    header_digest: Digest,
    /// The members and the HET and BET tables, each with the digests of its chunks.
    #[wire(repr(Blob<ToEnd>))]
    pub(super) stored: Bytes,
    pub(super) hash_table: HashTable,
    pub(super) block_table: BlockTable,
}

/// The start of an archive as it stands there, right or wrong.
#[layout(Revision)]
pub struct StatedHeader {
    pub(super) header: ArchiveHeader,
    #[wire(since = F3, default)]
    pub(super) header_digest: Digest,
}

/// What the header's own digest covers. Offsets count from its start.
#[layout(Revision)]
#[brw(magic = b"MPQ\x1A")]
pub struct ArchiveHeader {
    pub(super) header_size: u32,
    pub(super) archive_size: u32,
    #[wire(constant(F0 => 0, F1 => 1, F2 => 2, F3 => 3))]
    revision: u16,
    pub(super) sector_shift: u16,
    pub(super) hash_table_at: u32,
    pub(super) block_table_at: u32,
    pub(super) hash_count: u32,
    pub(super) block_count: u32,
    /// Where the high parts of the members' offsets lie, for archives beyond 4 GiB.
    #[wire(since = F1, default)]
    pub(super) high_table_at: u64,
    /// The high parts of the two tables' offsets.
    #[wire(since = F1, default)]
    high_offsets: [u16; 2],
    #[wire(since = F2, default)]
    wide_archive_size: u64,
    pub(super) extents: Extents,
    #[wire(since = F3, default)]
    pub(super) block_table_digest: Digest,
    #[wire(since = F3, default)]
    pub(super) digests: Digests,
}

/// The places and sizes that the two newest revisions have added.
#[layout(Revision)]
#[derive(Copy)]
pub struct Extents {
    #[wire(since = F2, default)]
    pub(super) bet_at: u64,
    #[wire(since = F2, default)]
    pub(super) het_at: u64,
    #[wire(since = F3, default)]
    pub(super) hash_table_size: u64,
    #[wire(since = F3, default)]
    pub(super) block_table_size: u64,
    #[wire(since = F3, default)]
    pub(super) high_table_size: u64,
    #[wire(since = F3, default)]
    pub(super) het_size: u64,
    #[wire(since = F3, default)]
    pub(super) bet_size: u64,
    /// Stored data is followed by a digest for each this many bytes.
    #[wire(since = F3, default)]
    pub(super) chunk_size: u32,
}

/// The digests of the tables that a rewrite copies or may leave out.
#[layout(crate = crate::schema)]
#[size(64)]
pub struct Digests {
    pub(super) hash_table: Digest,
    pub(super) high_table: Digest,
    pub(super) bet: Digest,
    pub(super) het: Digest,
}

impl ArchiveHeader {
    /// The size of the sectors of a member that is not stored as one unit.
    pub(super) fn sector_size(&self) -> usize {
        const SMALLEST: usize = 512;
        /// This gives sectors of 2 GiB, and more would overflow a `usize` of 32 bits.
        const LARGEST_SHIFT: u16 = 22;
        SMALLEST << self.sector_shift.min(LARGEST_SHIFT)
    }
}
