//! Finds the units in which a member is stored.
//!
//! The game stores each member as a single unit. Other programs cut it into sectors of a size that
//! the archive's header gives. Sectors that are not compressed simply follow each other. Compressed
//! ones are preceded by a table of their offsets, and may be followed by one more unit that holds a
//! checksum of each. In an encrypted member, the table and each sector have a key of their own.

use std::borrow::Cow;
use std::ops::Range;

use actionwire_schema::layout;
use zlib_rs::adler32::adler32;

use super::cipher::Key;
use super::compression::{self, Fault, Output};
use super::tables::Block;

/// The size of an offset in the table, and of a sector's checksum.
const ENTRY_SIZE: usize = size_of::<u32>();

/// What a member of compressed sectors starts with, once that is decrypted.
#[layout(crate = crate::schema)]
pub struct SectorTable {
    /// The offset in the member at which each unit starts, and that at which the last ends.
    #[wire(repr(List<ToEnd>))]
    bounds: Vec<u32>,
}

impl SectorTable {
    /// Where in the member a unit lies.
    fn range_of(&self, unit: usize) -> Option<Range<usize>> {
        let &[start, end] = self.bounds.get(unit..)?.first_chunk()?;
        Some(start as usize..end as usize)
    }
}

/// The content of the unit after the last sector.
#[layout(crate = crate::schema)]
pub struct SectorSums {
    #[wire(repr(List<ToEnd>))]
    by_sector: Vec<u32>,
}

/// A member as it lies in the archive.
pub(super) struct StoredMember<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) block: Block,
    /// Its key, if it is encrypted.
    pub(super) key: Option<Key>,
    pub(super) sector_size: usize,
}

impl StoredMember<'_> {
    /// Gives `output` the content piece by piece, up to any fault.
    pub(super) fn unpack(&self, output: &mut dyn Output) -> Result<(), Fault> {
        if self.size() == 0 {
            return Ok(());
        }
        if self.block.has(Block::SINGLE_UNIT) {
            let length = if self.is_compressed() { self.bytes.len() } else { self.size() };
            let unit = self.decrypted(0..length, self.key)?;
            return compression::unpack(&unit, self.block, self.size(), output);
        }
        if self.is_compressed() {
            self.unpack_compressed_sectors(output)
        } else {
            self.unpack_plain_sectors(output)
        }
    }

    fn size(&self) -> usize {
        self.block.size as usize
    }

    fn is_compressed(&self) -> bool {
        self.block.has(Block::COMPRESSED | Block::IMPLODED)
    }

    fn sector_count(&self) -> usize {
        self.size().div_ceil(self.sector_size)
    }

    /// The part of the content that a sector holds.
    fn content_range(&self, sector: usize) -> Range<usize> {
        let start = sector * self.sector_size;
        start..self.size().min(start.saturating_add(self.sector_size))
    }

    fn sector_key(&self, sector: usize) -> Option<Key> {
        self.key.map(|key| key.of_sector(sector))
    }

    fn decrypted(&self, range: Range<usize>, key: Option<Key>) -> Result<Cow<'_, [u8]>, Fault> {
        let bytes = self.bytes.get(range).ok_or(Fault::Damaged)?;
        Ok(match key {
            Some(key) => Cow::Owned(key.decrypt(bytes)),
            None => Cow::Borrowed(bytes),
        })
    }

    fn unpack_plain_sectors(&self, output: &mut dyn Output) -> Result<(), Fault> {
        for sector in 0..self.sector_count() {
            output.push(&self.decrypted(self.content_range(sector), self.sector_key(sector))?);
        }
        Ok(())
    }

    fn unpack_compressed_sectors(&self, output: &mut dyn Output) -> Result<(), Fault> {
        let has_sums = self.block.has(Block::SECTOR_SUMS);
        let unit_count = self.sector_count() + usize::from(has_sums);
        let table_size = (unit_count + 1) * ENTRY_SIZE;
        let table = self.decrypted(0..table_size, self.key.map(Key::of_sector_table))?;
        let table = SectorTable::decode(&table).map_err(|_| Fault::Damaged)?;
        let sums = if has_sums { self.sector_sums(&table)? } else { SectorSums::default() };

        for sector in 0..self.sector_count() {
            let range = table.range_of(sector).ok_or(Fault::Damaged)?;
            let unit = self.decrypted(range, self.sector_key(sector))?;
            match sums.by_sector.get(sector).copied() {
                // These two values stand for a checksum that was not filled in.
                None | Some(0 | u32::MAX) => {}
                // MPQ starts an Adler-32 from 0, where zlib starts it from 1.
                Some(sum) if sum == adler32(0, &unit) => {}
                Some(_) => return Err(Fault::SectorSum),
            }
            compression::unpack(&unit, self.block, self.content_range(sector).len(), output)?;
        }
        Ok(())
    }

    /// The checksums of the sectors, which are never encrypted. The content can be read without
    /// them, so it is no fault if their unit is empty or lies outside the member.
    fn sector_sums(&self, table: &SectorTable) -> Result<SectorSums, Fault> {
        let range = table.range_of(self.sector_count());
        let unit = range.and_then(|range| self.bytes.get(range)).unwrap_or_default();
        let mut sums = Vec::new();
        if !unit.is_empty() {
            let size = self.sector_count() * ENTRY_SIZE;
            compression::unpack(unit, self.block, size, &mut sums)?;
        }
        SectorSums::decode(&sums).map_err(|_| Fault::Damaged)
    }
}
