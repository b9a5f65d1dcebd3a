//! Lays an archive out anew, as the game would, with some members replaced.

use std::collections::HashMap;

use actionwire_schema::Layout;

use super::attributes::Attributes;
use super::cipher::Key;
use super::tables::{ArchiveHeader, BetHeader, Block, Digest, Revision};
use super::{Archive, Index, Names, SMALL_MEMBER, compression, digest, slice};
use crate::replay::word;
use crate::{Error, ErrorKind, Result};

/// The bytes of the newest header that its own digest covers.
pub(super) const DIGESTED_HEADER: usize = 192;
/// The zeros that the game leaves after the newest header.
const GAP: usize = 1024;
/// The magic, version and size of a BET table, which are not encrypted.
const BET_PREFIX: usize = 12;
const MOST_DECRYPTED: usize = 16 * SMALL_MEMBER;

fn narrow(size: usize) -> Result<u32> {
    size.try_into().map_err(|_| Error::unrepresentable("an archive holds at most 4 GiB"))
}

/// What becomes of deleted members, and of bytes after the archive.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Leftovers {
    Keep,
    Drop,
    /// The members that are not replaced are emptied as well.
    DropUnreplaced,
}

struct Output {
    bytes: Vec<u8>,
    chunk_size: usize,
    /// The size of the members that had to be decrypted.
    decrypted: usize,
}

impl Output {
    /// Appends data and the digests of its chunks. Returns its offset.
    fn push(&mut self, data: &[u8]) -> Result<u32> {
        let offset = self.push_plain(data);
        if self.chunk_size > 0 {
            self.bytes.extend(data.chunks(self.chunk_size).flat_map(|chunk| digest(chunk).0));
        }
        offset
    }

    /// Appends data with the digests that it had, so that damage is not signed as sound.
    fn carry(&mut self, data: &[u8], digests: Option<&[u8]>) -> Result<u32> {
        let Some(digests) = digests else { return self.push(data) };
        let offset = self.push_plain(data);
        self.bytes.extend(digests);
        offset
    }

    /// Appends a member as the game stores it.
    fn store(&mut self, content: &[u8]) -> Result<Block> {
        let stored = compression::pack(content)?;
        Ok(Block {
            offset: self.push(&stored)?,
            stored_size: narrow(stored.len())?,
            size: narrow(content.len())?,
            flags: Block::EXISTS | Block::SINGLE_UNIT | Block::COMPRESSED,
        })
    }

    fn push_plain(&mut self, data: &[u8]) -> Result<u32> {
        self.bytes.extend(data);
        narrow(self.bytes.len() - data.len())
    }
}

impl Archive<'_> {
    pub(crate) fn with_member(&self, name: &str, content: &[u8]) -> Result<Vec<u8>> {
        self.with_members(&[(name, content)], Leftovers::Keep)
    }

    pub(crate) fn with_members(
        &self,
        members: &[(&str, &[u8])],
        leftovers: Leftovers,
    ) -> Result<Vec<u8>> {
        self.laid_out_with(members, leftovers).map_err(|error| {
            Error::new(
                error.kind(),
                format!("the archive cannot be rewritten: {}", error.message()),
            )
        })
    }

    fn laid_out_with(&self, members: &[(&str, &[u8])], leftovers: Leftovers) -> Result<Vec<u8>> {
        self.check_rebuilt_parts()?;
        let replaced = members.iter().map(|(name, content)| Ok((self.find(name)?, *content)));
        let mut replaced = replaced.collect::<Result<HashMap<_, _>>>()?;
        let mut attributes = Attributes::of(self)?;
        if leftovers == Leftovers::DropUnreplaced {
            let own_index = attributes.as_ref().map(|attributes| attributes.index);
            for (index, block) in self.members() {
                if block.stored_size > 0 && Some(index) != own_index {
                    replaced.entry(index).or_default();
                }
            }
        }
        if let Some(attributes) = &mut attributes {
            for (index, content) in &replaced {
                attributes.set(*index, content);
            }
        }
        let keeps_leftovers = leftovers == Leftovers::Keep;
        let header_size = self.header.encode(self.revision)?.len();
        let mut output = Output {
            bytes: vec![0; header_size + if self.revision == Revision::F3 { GAP } else { 0 }],
            chunk_size: self.header.chunk_size as usize,
            decrypted: 0,
        };
        let (names, mut room_for_deleted) =
            (Names::of(self), if keeps_leftovers { self.bytes.len() } else { 0 });
        let blocks = self.blocks.iter().enumerate().map(|(index, &block)| match &attributes {
            _ if let Some(content) = replaced.get(&Index(index)) => output.store(content),
            Some(attributes) if Index(index) == attributes.index => output.store(&attributes.bytes),
            _ if block.stored_size == 0 && block.offset == 0 => Ok(block),
            _ if block.has(Block::EXISTS) => self.moved(Index(index), &names, &mut output),
            // A deleted block may point anywhere.
            _ => match self.stored(block).ok().filter(|stored| stored.len() <= room_for_deleted) {
                Some(stored) => {
                    room_for_deleted -= stored.len();
                    Ok(Block { offset: output.push(stored)?, ..block })
                }
                None => Ok(Block { offset: 0, stored_size: 0, size: 0, ..block }),
            },
        });
        let blocks = blocks.collect::<Result<Vec<_>>>()?;
        let header = self.push_tables(&mut output, &blocks)?;
        output.bytes[..header_size].copy_from_slice(&header);
        output.bytes.extend(self.trailer().iter().filter(|_| keeps_leftovers));
        Ok(output.bytes)
    }

    /// Appends a member as it is stored or, if its key depends on its place, decrypted.
    fn moved(&self, index: Index, names: &Names, output: &mut Output) -> Result<Block> {
        let block = self.blocks[index.0];
        if block.has(Block::ENCRYPTED) && block.has(Block::KEYED_BY_OFFSET) && block.stored_size > 0
        {
            let name = names.get(index).ok_or_else(|| {
                let message = format!(
                    "{} is encrypted by its offset and a name that is not listed",
                    names.describe(index)
                );
                Error::new(ErrorKind::Unsupported, message)
            })?;
            output.decrypted += block.size as usize;
            if output.decrypted > MOST_DECRYPTED {
                let message = format!(
                    "members that are encrypted by their offsets exceed {MOST_DECRYPTED} bytes"
                );
                return Err(Error::new(ErrorKind::Unsupported, message));
            }
            return output.store(&self.read_small(name, MOST_DECRYPTED)?);
        }
        let digests = self.chunk_digests(block.offset.into(), block.stored_size.into());
        Ok(Block { offset: output.carry(self.stored(block)?, digests)?, ..block })
    }

    /// The bytes after the archive.
    fn trailer(&self) -> &[u8] {
        let ArchiveHeader { archive_size, hash_table_at, block_table_at, .. } = self.header;
        let members = self.members().map(|(_, block)| (block.offset, block.stored_size as usize));
        let parts = [
            (archive_size, 0),
            (hash_table_at, self.hash_table.len()),
            (block_table_at, self.block_table.len()),
        ];
        let end = members.chain(parts).map(|(at, size)| size.saturating_add(at as usize)).max();
        end.and_then(|end| self.bytes.get(end..)).unwrap_or_default()
    }

    /// Appends the tables, and returns the header that describes the result.
    fn push_tables(&self, output: &mut Output, blocks: &[Block]) -> Result<Vec<u8>> {
        let (old, is_newest) = (&self.header, self.revision == Revision::F3);
        let none = Digest::default();
        // The hash and block tables suffice, so HET and BET are left out if they cannot be rebuilt.
        // Below 4 GiB, the hi-block table is all zeros.
        let mut header = ArchiveHeader {
            high_table_at: 0,
            high_table_size: 0,
            high_table_digest: none,
            high_offsets: [0; 2],
            het_at: 0,
            het_size: 0,
            het_digest: none,
            bet_at: 0,
            bet_size: 0,
            bet_digest: none,
            ..*old
        };
        let het =
            slice(self.bytes, old.het_at, old.het_size, "HET").ok().filter(|het| !het.is_empty());
        let bet = slice(self.bytes, old.bet_at, old.bet_size, "BET")
            .ok()
            .and_then(|bet| rebuilt_bet(bet, blocks));
        if let (Some(het), Some(bet)) = (het, bet) {
            let digests = self.chunk_digests(old.het_at, old.het_size);
            (header.het_at, header.het_size, header.het_digest) =
                (output.carry(het, digests)?.into(), old.het_size, old.het_digest);
            (header.bet_at, header.bet_size, header.bet_digest) =
                (output.push(&bet)?.into(), bet.len() as u64, digest(&bet));
        }

        let mut block_table = Vec::new();
        blocks.iter().try_for_each(|block| block.encode_into(&mut block_table, self.revision))?;
        let block_table = Key::block_table().encrypt(&block_table);
        header.hash_table_at = output.push_plain(self.hash_table)?;
        header.block_table_at = output.push_plain(&block_table)?;
        header.archive_size = narrow(output.bytes.len())?;
        if self.revision >= Revision::F2 {
            header.wide_archive_size = header.archive_size.into();
        }
        if is_newest {
            header.block_table_digest = digest(&block_table);
            header.digest = digest(&header.encode(self.revision)?[..DIGESTED_HEADER]);
        }
        header.encode(self.revision)
    }
}

/// The BET table with new rows, if the old one is stored plainly and has a row for each block.
fn rebuilt_bet(old: &[u8], blocks: &[Block]) -> Option<Vec<u8>> {
    let (prefix, body) = old.split_at_checked(BET_PREFIX)?;
    let body = Key::block_table().decrypt(body);
    let mut header = BetHeader::decode_next(&mut &body[..], Revision::F3).ok()?;
    let name_hashes = body.get(body.len().checked_sub(header.name_hash_bytes as usize)?..)?;
    if header.row_count as usize != blocks.len()
        || word(prefix, 8)? as usize != body.len()
        || header.flags.len() > 256
    {
        return None;
    }

    let row = |block: &Block| {
        let flags = header.flags.iter().position(|flags| *flags == block.flags)?;
        Some([block.offset, block.size, block.stored_size, flags.try_into().ok()?, 0])
    };
    let rows: Vec<_> = blocks.iter().map(row).collect::<Option<_>>()?;
    let needed = |column: usize| {
        u32::BITS - rows.iter().fold(0, |all, row| all | row[column]).leading_zeros()
    };
    header.widths = [needed(0), needed(1), needed(2), needed(3).max(header.widths[3].min(32)), 0];
    header.positions = std::array::from_fn(|column| header.widths[..column].iter().sum());
    header.row_bits = header.widths.iter().sum();

    let cells = rows.iter().flat_map(|row| row.iter().zip(header.widths));
    let bits: Vec<_> = cells
        .flat_map(|(value, width)| (0..width).map(move |bit| u8::from(value >> bit & 1 == 1)))
        .collect();
    let packed: Vec<u8> =
        bits.chunks(8).map(|bits| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit)).collect();
    let size =
        u32::try_from(header.encode(Revision::F3).ok()?.len() + packed.len() + name_hashes.len())
            .ok()?;
    header.size = header.size.wrapping_add(size).wrapping_sub(body.len().try_into().ok()?);
    let body = [&header.encode(Revision::F3).ok()?[..], &packed, name_hashes].concat();
    Some([&prefix[..8], &size.to_le_bytes(), &Key::block_table().encrypt(&body)].concat())
}
