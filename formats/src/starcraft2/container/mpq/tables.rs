//! The archive's header and its tables.
//!
//! Each revision of the format has added fields to the end of the header. The game writes the second
//! in early replays and the fourth in later ones. The rows of the hash table and of the block table
//! are the same in all.

use actionwire_schema::{ByteArray, Bytes, Packed, Position, Version, layout, versions};

use super::cipher::Key;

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

/// Offsets count from the header's start.
#[layout(Revision)]
#[brw(magic = b"MPQ\x1A")]
#[derive(Copy)]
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
    pub(super) high_offsets: [u16; 2],
    #[wire(since = F2, default)]
    pub(super) wide_archive_size: u64,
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
    #[wire(since = F3, default)]
    pub(super) block_table_digest: Digest,
    #[wire(since = F3, default)]
    pub(super) hash_table_digest: Digest,
    #[wire(since = F3, default)]
    pub(super) high_table_digest: Digest,
    #[wire(since = F3, default)]
    pub(super) bet_digest: Digest,
    #[wire(since = F3, default)]
    pub(super) het_digest: Digest,
    /// Covers all the fields before it.
    #[wire(since = F3, default)]
    pub(super) digest: Digest,
}

impl ArchiveHeader {
    /// The bytes of the newest header that its own digest covers.
    pub(super) const DIGESTED_SIZE: usize = 192;

    /// The size of the sectors of a member that is not stored as one unit.
    pub(super) fn sector_size(&self) -> usize {
        const SMALLEST: usize = 512;
        /// This gives sectors of 2 GiB, and more would overflow a `usize` of 32 bits.
        const LARGEST_SHIFT: u16 = 22;
        SMALLEST << self.sector_shift.min(LARGEST_SHIFT)
    }
}

/// The table that leads from names to blocks.
#[layout(crate = crate::schema)]
pub struct HashTable {
    #[wire(decode = Key::hash_table().decoder(), encode = Key::hash_table().encoder())]
    #[wire(repr(List<ToEnd>))]
    pub(super) rows: Packed<Vec<HashRow>>,
}

/// The table that says where the members lie.
#[layout(crate = crate::schema)]
pub struct BlockTable {
    #[wire(decode = Key::block_table().decoder(), encode = Key::block_table().encoder())]
    #[wire(repr(List<ToEnd>))]
    pub(super) rows: Packed<Vec<Block>>,
}

/// A name's hashes, and the index of its block.
#[layout(crate = crate::schema)]
#[size(16)]
pub struct HashRow {
    pub(super) name: [u32; 2],
    pub(super) locale: u32,
    pub(super) block: u32,
}

/// Where a member lies, and how it is stored.
#[layout(crate = crate::schema)]
#[size(16)]
#[derive(Copy)]
pub struct Block {
    pub(super) offset: u32,
    pub(super) stored_size: u32,
    pub(super) size: u32,
    pub(super) flags: u32,
}

impl Block {
    pub(super) const IMPLODED: u32 = 0x100;
    pub(super) const COMPRESSED: u32 = 0x200;
    pub(super) const ENCRYPTED: u32 = 0x1_0000;
    /// The key depends on the offset, so the member cannot move.
    pub(super) const KEYED_BY_OFFSET: u32 = 0x2_0000;
    pub(super) const SINGLE_UNIT: u32 = 0x100_0000;
    /// A checksum of each sector follows the last.
    pub(super) const SECTOR_SUMS: u32 = 0x400_0000;
    pub(super) const EXISTS: u32 = 0x8000_0000;

    /// Whether it has any of these flags.
    pub(super) fn has(self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    /// The member's place, for an error.
    pub(super) fn position(self) -> Position {
        Position::from_bytes(self.offset as usize)
    }
}

/// The BET table, a second and bit-packed copy of the block table. One that is compressed is
/// shorter than it says, and so does not decode.
#[layout(crate = crate::schema)]
pub struct BetTable {
    magic: ByteArray<4>,
    table_version: u32,
    #[wire(length_of = body)]
    body_size: u32,
    #[wire(decode = Key::block_table().decoder(), encode = Key::block_table().encoder())]
    pub(super) body: Packed<BetBody>,
}

/// The encrypted part of the BET table.
#[layout(crate = crate::schema)]
pub struct BetBody {
    pub(super) header: BetHeader,
    /// The rows, and after them the hashes of the members' names.
    #[wire(repr(Blob<ToEnd>))]
    pub(super) bits: Bytes,
}

/// What says how the BET table's bits are divided.
#[layout(crate = crate::schema)]
pub struct BetHeader {
    pub(super) size: u32,
    pub(super) row_count: u32,
    pub(super) unknown: u32,
    pub(super) row_bits: u32,
    /// Of the offset, the size, the stored size, the index of the flags, and an unused column.
    pub(super) positions: [u32; 5],
    pub(super) widths: [u32; 5],
    pub(super) name_hash_widths: [u32; 3],
    pub(super) name_hash_bytes: u32,
    #[wire(repr(List<u32>))]
    pub(super) flags: Vec<u32>,
}
