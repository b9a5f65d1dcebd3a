//! Lays an archive out anew, as the game would, with one member replaced.

use actionwire_schema::Layout;

use super::cipher::Key;
use super::tables::{ArchiveHeader, BetHeader, Block, Digest, Revision};
use super::{ATTRIBUTES, Archive, attribute_places, compression, digest, slice};
use crate::word::word;
use crate::{Error, ErrorKind, Limits, Result};

/// The bytes of the newest header that its own digest covers.
pub(super) const DIGESTED_HEADER: usize = 192;
/// The zeros that the game leaves after the newest header.
const GAP: usize = 1024;
/// The magic, version and size of a BET table, which are not encrypted.
const BET_PREFIX: usize = 12;
/// Smaller chunks would make the digests outgrow their data.
const LEAST_CHUNK: usize = 512;

fn narrow(size: usize) -> Result<u32> {
    size.try_into().map_err(|_| Error::unrepresentable("an archive holds at most 4 GiB"))
}

struct Output {
    bytes: Vec<u8>,
    chunk_size: usize,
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

    fn push_plain(&mut self, data: &[u8]) -> Result<u32> {
        self.bytes.extend(data);
        narrow(self.bytes.len() - data.len())
    }
}

impl Archive<'_> {
    pub(in super::super) fn with_member(&self, name: &str, content: &[u8]) -> Result<Vec<u8>> {
        let index = self.find(name)?;
        let attributes = self.attributes_with(index, content)?;
        let replaced = [
            Some((index, content)),
            attributes.as_ref().map(|(index, content)| (*index, &content[..])),
        ];
        let chunk_size = self.header.chunk_size as usize;
        let stored_size: u64 = self.blocks.iter().map(|block| u64::from(block.stored_size)).sum();
        if stored_size > self.bytes.len() as u64 || (1..LEAST_CHUNK).contains(&chunk_size) {
            return Err(Error::invalid(
                "the archive's tables are damaged, so it cannot be rewritten",
            ));
        }

        let header_size = self.header.encode(self.revision)?.len();
        let mut output = Output {
            bytes: vec![0; header_size + if self.revision == Revision::F3 { GAP } else { 0 }],
            chunk_size,
        };
        let mut blocks = self.blocks.clone();
        for (index, block) in blocks.iter_mut().enumerate() {
            if let Some((_, content)) =
                replaced.into_iter().flatten().find(|(replaced, _)| *replaced == index)
            {
                let (stored, flags) = (
                    compression::pack(content)?,
                    Block::EXISTS | Block::SINGLE_UNIT | Block::COMPRESSED,
                );
                *block = Block {
                    offset: output.push(&stored)?,
                    stored_size: narrow(stored.len())?,
                    size: narrow(content.len())?,
                    flags,
                };
            } else if block.stored_size > 0 || block.offset > 0 {
                let offset = output.push(self.stored(*block)?)?;
                if offset != block.offset && block.has(Block::KEYED_BY_OFFSET) {
                    return Err(Error::new(
                        ErrorKind::Unsupported,
                        "a member is encrypted by its offset, and cannot be moved",
                    ));
                }
                block.offset = offset;
            }
        }
        let header = self.push_tables(&mut output, &blocks)?;
        output.bytes[..header_size].copy_from_slice(&header);
        Ok(output.bytes)
    }

    /// The index and the new content of `(attributes)`, if the archive has them.
    fn attributes_with(&self, index: usize, content: &[u8]) -> Result<Option<(usize, Vec<u8>)>> {
        let Ok(own_index) = self.find(ATTRIBUTES) else { return Ok(None) };
        let read = self.read(ATTRIBUTES, &Limits::default())?;
        let mut attributes = read.damage.map_or(Ok(read.bytes), Err)?;
        let sums = [crc32fast::hash(content).to_le_bytes().to_vec(), digest(content).0.to_vec()];
        for (place, sum) in
            attribute_places(&attributes, self.blocks.len(), index).into_iter().zip(sums)
        {
            match place {
                Some(place) if content.is_empty() => attributes[place].fill(0),
                Some(place) => attributes[place].copy_from_slice(&sum),
                None => {}
            }
        }
        Ok(Some((own_index, attributes)))
    }

    /// Appends the tables, and returns the header that describes the result.
    fn push_tables(&self, output: &mut Output, blocks: &[Block]) -> Result<Vec<u8>> {
        let (old, is_newest) = (&self.header, self.revision == Revision::F3);
        let none = Digest::default();
        // The hash and block tables suffice, so HET and BET are left out if they cannot be rebuilt.
        let mut header = ArchiveHeader {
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
            (header.het_at, header.het_size, header.het_digest) =
                (output.push(het)?.into(), old.het_size, digest(het));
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
            (header.block_table_digest, header.hash_table_digest) =
                (digest(&block_table), digest(self.hash_table));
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
