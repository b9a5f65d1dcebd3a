//! Lays an archive out anew, as the game would, with some members replaced.
//!
//! The new archive has the header, the members in the order of the block table, and then the HET,
//! BET, hash and block tables. No member is added or removed, so the two tables of names, HET and
//! hash, are copied as they are. A member that is not replaced is copied without being unpacked,
//! together with its digests, so that any damage in it still shows afterwards.

use std::collections::HashMap;

use actionwire_schema::Layout;

use super::attributes::Attributes;
use super::header::{Digests, Extents, Revision, SoundArchive, StatedHeader};
use super::tables::{Block, BlockTable, HashTable};
use super::{Archive, Index, Names, SMALL_MEMBER, bet, compression, digest, part};
use crate::{Error, ErrorKind, Result};

/// The zeros that the game leaves after the newest header.
const GAP: usize = 1024;
/// The most that is unpacked of the members that cannot move without being decrypted.
const MOST_DECRYPTED: usize = 16 * SMALL_MEMBER;

/// What becomes of deleted members, and of bytes after the archive.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Leftovers {
    Keep,
    Drop,
    /// The members that are not replaced are emptied as well.
    DropUnreplaced,
}

fn narrow(size: usize) -> Result<u32> {
    size.try_into().map_err(|_| Error::unrepresentable("an archive holds at most 4 GiB"))
}

impl Archive<'_> {
    /// The bytes of this archive with new content in one member.
    pub(crate) fn with_member(&self, name: &str, content: &[u8]) -> Result<Vec<u8>> {
        self.with_members(&[(name, content)], Leftovers::Keep)
    }

    /// The same for several members, each given by its name and its new content.
    pub(crate) fn with_members(
        &self,
        members: &[(&str, &[u8])],
        leftovers: Leftovers,
    ) -> Result<Vec<u8>> {
        self.lay_out(members, leftovers).map_err(|mut error| {
            if error.offset().is_some() {
                error = error.in_stream("archive", 0);
            }
            error.context("the archive cannot be rewritten")
        })
    }

    fn lay_out(&self, members: &[(&str, &[u8])], leftovers: Leftovers) -> Result<Vec<u8>> {
        self.check_rebuilt_parts()?;
        let mut attributes = Attributes::of(self)?;
        let mut new_contents = HashMap::new();
        if leftovers == Leftovers::DropUnreplaced {
            let attributes_index = attributes.as_ref().map(|attributes| attributes.index);
            for (index, block) in self.members() {
                if block.stored_size > 0 && Some(index) != attributes_index {
                    new_contents.insert(index, &[][..]);
                }
            }
        }
        for (name, content) in members {
            new_contents.insert(self.find(name)?, *content);
        }
        let attributes_content;
        if let Some(attributes) = &mut attributes {
            for (index, content) in &new_contents {
                attributes.set(*index, content);
            }
            attributes_content = attributes.to_bytes()?;
            new_contents.entry(attributes.index).or_insert(&attributes_content);
        }

        let mut writer = ArchiveWriter::new(self, leftovers)?;
        let mut blocks = Vec::new();
        for (index, _) in self.all_blocks() {
            blocks.push(match new_contents.get(&index) {
                Some(content) => writer.push_member(content)?,
                None => writer.copy_block(index)?,
            });
        }
        let mut bytes = writer.finish(blocks)?;
        if leftovers == Leftovers::Keep {
            bytes.extend(self.trailer());
        }
        Ok(bytes)
    }

    /// The bytes after the archive, which may end later than its header says.
    fn trailer(&self) -> &[u8] {
        let end_of = |at: u32, size: usize| size.saturating_add(at as usize);
        let mut end = self.header.archive_size as usize;
        end = end.max(end_of(self.header.hash_table_at, self.hash_table.len()));
        end = end.max(end_of(self.header.block_table_at, self.block_table.len()));
        for (_, block) in self.members() {
            end = end.max(end_of(block.offset, block.stored_size as usize));
        }
        self.bytes.get(end..).unwrap_or_default()
    }
}

/// A new archive that is made from an `old` one.
struct ArchiveWriter<'a> {
    old: &'a Archive<'a>,
    names: Names,
    /// The size of the header.
    stored_at: usize,
    /// All so far that follows the header.
    stored: Vec<u8>,
    /// The size of the members that had to be decrypted.
    decrypted_size: usize,
    /// How many more bytes of deleted members may be copied.
    room_for_deleted: usize,
}

impl<'a> ArchiveWriter<'a> {
    fn new(old: &'a Archive<'a>, leftovers: Leftovers) -> Result<Self> {
        let gap = if old.revision == Revision::F3 { GAP } else { 0 };
        Ok(Self {
            old,
            names: Names::of(old),
            stored_at: StatedHeader::default().encode(old.revision)?.len(),
            stored: vec![0; gap],
            decrypted_size: 0,
            // Deleted blocks may overlap, so copying each could multiply the archive's size.
            room_for_deleted: if leftovers == Leftovers::Keep { old.bytes.len() } else { 0 },
        })
    }

    /// Appends data, and returns its offset.
    fn push_bare(&mut self, data: &[u8]) -> Result<u32> {
        let offset = narrow(self.stored_at + self.stored.len())?;
        self.stored.extend(data);
        Ok(offset)
    }

    /// Appends data and, if the archive has such, the digests of its chunks. Returns its offset.
    fn push_with_digests(&mut self, data: &[u8]) -> Result<u32> {
        let offset = self.push_bare(data)?;
        let chunk_size = self.old.header.extents.chunk_size as usize;
        if chunk_size > 0 {
            for chunk in data.chunks(chunk_size) {
                self.stored.extend(digest(chunk).0);
            }
        }
        Ok(offset)
    }

    /// Appends data that lay at `old_offset`, with the digests that it had there: new ones would
    /// sign any damage as sound. Returns its new offset.
    fn push_copy(&mut self, data: &[u8], old_offset: u64) -> Result<u32> {
        let Some(digests) = self.old.chunk_digests(old_offset, data.len() as u64) else {
            return self.push_with_digests(data);
        };
        let offset = self.push_bare(data)?;
        self.stored.extend(digests);
        Ok(offset)
    }

    /// Appends a member as the game stores it.
    fn push_member(&mut self, content: &[u8]) -> Result<Block> {
        let stored = compression::pack(content)?;
        Ok(Block {
            offset: self.push_with_digests(&stored)?,
            stored_size: narrow(stored.len())?,
            size: narrow(content.len())?,
            flags: Block::EXISTS | Block::SINGLE_UNIT | Block::COMPRESSED,
        })
    }

    /// Appends what a row of the old block table points at, and returns the new row.
    fn copy_block(&mut self, index: Index) -> Result<Block> {
        let block = self.old.block(index);
        if block.stored_size == 0 && block.offset == 0 {
            return Ok(block);
        }
        if !block.has(Block::EXISTS) {
            return self.copy_deleted(block);
        }
        if block.has(Block::ENCRYPTED) && block.has(Block::KEYED_BY_OFFSET) && block.stored_size > 0
        {
            return self.push_decrypted(index);
        }
        let offset = self.push_copy(self.old.stored(block)?, block.offset.into())?;
        Ok(Block { offset, ..block })
    }

    /// A deleted block may point anywhere, so it is no fault if its bytes cannot be kept.
    fn copy_deleted(&mut self, block: Block) -> Result<Block> {
        match self.old.stored(block) {
            Ok(stored) if stored.len() <= self.room_for_deleted => {
                self.room_for_deleted -= stored.len();
                Ok(Block { offset: self.push_with_digests(stored)?, ..block })
            }
            _ => Ok(Block { offset: 0, stored_size: 0, size: 0, ..block }),
        }
    }

    /// A member whose key depends on its offset could not be read at another, so it is stored plain.
    fn push_decrypted(&mut self, index: Index) -> Result<Block> {
        let Some(name) = self.names.get(index) else {
            let what = self.names.describe(index);
            let message =
                format!("{what} is encrypted by its offset and a name that is not listed");
            return Err(Error::new(ErrorKind::Unsupported, message));
        };
        self.decrypted_size += self.old.block(index).size as usize;
        if self.decrypted_size > MOST_DECRYPTED {
            let message = format!(
                "members that are encrypted by their offsets exceed {MOST_DECRYPTED} bytes"
            );
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        let content = self.old.read_small(name, MOST_DECRYPTED)?;
        self.push_member(&content)
    }

    /// The archive, with the tables for these `blocks`.
    fn finish(mut self, blocks: Vec<Block>) -> Result<Vec<u8>> {
        let Archive { header, revision, hash_rows, .. } = self.old;
        let (extents, digests) = self.push_het_and_bet(&blocks)?;
        let archive = SoundArchive {
            header_size: header.header_size,
            sector_shift: header.sector_shift,
            extents,
            digests,
            stored: self.stored.into(),
            hash_table: HashTable { rows: hash_rows.clone().into() },
            block_table: BlockTable { rows: blocks.into() },
        };
        archive.encode(*revision)
    }

    /// Appends both tables if they can be rebuilt, and gives what the header then says of them. The
    /// hash and block tables suffice if not.
    fn push_het_and_bet(&mut self, blocks: &[Block]) -> Result<(Extents, Digests)> {
        let Archive { header, bytes, .. } = self.old;
        let old = header.extents;
        let mut extents =
            Extents { het_at: 0, het_size: 0, bet_at: 0, bet_size: 0, high_table_size: 0, ..old };
        let mut digests = Digests { hash_table: header.digests.hash_table, ..Digests::default() };
        let het = part(bytes, old.het_at, old.het_size).unwrap_or_default();
        let old_bet = part(bytes, old.bet_at, old.bet_size).unwrap_or_default();
        if !het.is_empty()
            && let Some(bet) = bet::rebuilt(old_bet, blocks)
        {
            extents.het_at = self.push_copy(het, old.het_at)?.into();
            extents.het_size = old.het_size;
            digests.het = header.digests.het;
            extents.bet_at = self.push_with_digests(&bet)?.into();
            extents.bet_size = bet.len() as u64;
            digests.bet = digest(&bet);
        }
        Ok((extents, digests))
    }
}
