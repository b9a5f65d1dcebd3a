//! The two encrypted tables by which a member is found. Their rows are the same in all revisions.

use actionwire_schema::{Packed, Position, layout};

use super::cipher::Key;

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
