//! As much of the MPQ format as replays need: reading members, checking them and replacing them.
//!
//! An archive is a [`header`], the stored members, and two encrypted [`tables`] at its end. The hash
//! table leads from the hashes of a member's name to a row of the block table, which says where
//! the member lies and how it is stored. From its third revision on, an archive has a second copy
//! of the two, called HET and BET, which is not needed for reading. The fourth adds MD5 digests of
//! the header, the tables and all stored data.
//!
//! Two members belong to the archive itself: `(listfile)` has the [`names`] of the others, and
//! `(attributes)` has checksums of their content.

mod attributes;
pub(crate) mod bet;
mod check;
mod cipher;
pub(crate) mod compression;
pub(crate) mod header;
mod names;
mod rewrite;
pub(crate) mod sectors;
pub(crate) mod tables;

use actionwire_schema::{ByteArray, Layout, Position};
use md5::{Digest as _, Md5};

use self::cipher::Key;
use self::compression::{Fault, Output};
use self::header::{ArchiveHeader, ArchiveStart, Digest, Revision, StatedHeader};
pub(crate) use self::names::LISTFILE;
use self::names::Names;
pub(crate) use self::rewrite::Leftovers;
use self::sectors::StoredMember;
use self::tables::{Block, BlockTable, HashRow, HashTable};
use crate::{Error, ErrorKind, Limits, Result};

/// The size of a row in the hash table and in the block table.
const ROW_SIZE: usize = 16;
/// The most that is read of a member which in real replays has a few kilobytes.
pub(crate) const SMALL_MEMBER: usize = 1 << 20;

/// A member's place in the block table.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Index(usize);

pub(crate) struct Archive<'a> {
    bytes: &'a [u8],
    revision: Revision,
    header: ArchiveHeader,
    header_digest: Digest,
    /// The two tables as they are stored.
    hash_table: &'a [u8],
    block_table: &'a [u8],
    hash_rows: Vec<HashRow>,
    blocks: Vec<Block>,
    /// Where each member and table starts, in ascending order.
    starts: Vec<u64>,
}

/// A member's content, up to any damage.
pub(crate) struct Content {
    pub(crate) bytes: Vec<u8>,
    pub(crate) damage: Option<Error>,
}

fn digest(bytes: &[u8]) -> Digest {
    ByteArray(Md5::digest(bytes).into())
}

/// A checksum of zeros is one that was not filled in.
fn is_blank(sum: &[u8]) -> bool {
    sum.iter().all(|byte| *byte == 0)
}

/// The `length` bytes of an archive from the offset `at`, if all are there.
fn part(archive: &[u8], at: u64, length: u64) -> Option<&[u8]> {
    let start = usize::try_from(at).ok()?;
    let length = usize::try_from(length).ok()?;
    archive.get(start..)?.get(..length)
}

/// The same for a part that must be there. `what` names it in the error.
fn required_part<'a>(archive: &'a [u8], at: u64, length: u64, what: &str) -> Result<&'a [u8]> {
    part(archive, at, length).ok_or_else(|| {
        let message = format!("the archive is cut or damaged: {what} lies beyond its end");
        Error::new(ErrorKind::Truncated, message).at(Position::from_bytes(archive.len()))
    })
}

/// The revision of an archive, which decides how long its header is.
fn revision_of(archive: &[u8]) -> Result<Revision> {
    const START_SIZE: u64 = 16;
    let start = ArchiveStart::decode(required_part(archive, 0, START_SIZE, "its header")?);
    let revision = start.ok().and_then(|start| start.revision());
    revision.ok_or_else(|| Error::invalid("no MPQ archive starts where the header says"))
}

/// The stored bytes of the hash or block table. Only the newest header states their `stored_size`,
/// which is 0 in any other.
fn stored_table<'a>(
    archive: &'a [u8],
    at: u32,
    row_count: u32,
    stored_size: u64,
    what: &str,
) -> Result<&'a [u8]> {
    if row_count == 0 {
        let message =
            format!("{what} is missing, and reading by the HET and BET tables is not supported");
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    let size = u64::from(row_count) * ROW_SIZE as u64;
    if stored_size != 0 && stored_size < size {
        let message = format!("{what} is compressed, which is not supported");
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    required_part(archive, at.into(), size, what)
}

impl<'a> Archive<'a> {
    pub(crate) fn open(bytes: &'a [u8]) -> Result<Self> {
        let revision = revision_of(bytes)?;
        let StatedHeader { header, header_digest } =
            StatedHeader::decode_next(&mut &bytes[..], revision).map_err(|_| {
                Error::new(ErrorKind::Truncated, "the archive is cut inside its header")
            })?;
        let hash_table = stored_table(
            bytes,
            header.hash_table_at,
            header.hash_count,
            header.extents.hash_table_size,
            "the hash table",
        )?;
        let block_table = stored_table(
            bytes,
            header.block_table_at,
            header.block_count,
            header.extents.block_table_size,
            "the block table",
        )?;
        let hash_rows = HashTable::decode(hash_table)?.rows.into_inner();
        let blocks = BlockTable::decode(block_table)?.rows.into_inner();

        let mut starts = vec![
            header.hash_table_at.into(),
            header.block_table_at.into(),
            header.extents.het_at,
            header.extents.bet_at,
        ];
        for block in &blocks {
            if block.has(Block::EXISTS) && block.stored_size > 0 {
                starts.push(block.offset.into());
            }
        }
        starts.sort_unstable();
        Ok(Self {
            bytes,
            revision,
            header,
            header_digest,
            hash_table,
            block_table,
            hash_rows,
            blocks,
            starts,
        })
    }

    fn block(&self, Index(index): Index) -> Block {
        self.blocks[index]
    }

    /// All rows of the block table, those of deleted members too.
    fn all_blocks(&self) -> impl Iterator<Item = (Index, Block)> {
        self.blocks.iter().enumerate().map(|(index, block)| (Index(index), *block))
    }

    /// The blocks that are not deleted.
    fn members(&self) -> impl Iterator<Item = (Index, Block)> {
        self.all_blocks().filter(|(_, block)| block.has(Block::EXISTS))
    }

    /// A replay has about a dozen members, so all rows are searched, and no third hash is needed to
    /// say where to start.
    fn find(&self, name: &str) -> Result<Index> {
        let hashes = cipher::name_hashes(name);
        for row in self.hash_rows.iter().filter(|row| row.name == hashes) {
            let index = row.block as usize;
            if self.blocks.get(index).is_some_and(|block| block.has(Block::EXISTS)) {
                return Ok(Index(index));
            }
        }
        let table_at = Position::from_bytes(self.header.hash_table_at as usize);
        Err(Error::invalid(format!("the archive has no `{name}`")).at(table_at))
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.find(name).is_ok()
    }

    /// The number of members with any content that are none of these, and not the archive's own.
    pub(crate) fn count_others(&self, names: &[&str]) -> usize {
        let names = names.iter().chain(&[LISTFILE, attributes::NAME]);
        let known: Vec<_> = names.filter_map(|name| self.find(name).ok()).collect();
        self.members().filter(|(index, block)| block.size > 0 && !known.contains(index)).count()
    }

    /// A member's bytes as they lie in the archive.
    fn stored(&self, block: Block) -> Result<&'a [u8]> {
        if block.stored_size == 0 {
            return Ok(&[]);
        }
        required_part(self.bytes, block.offset.into(), block.stored_size.into(), "a member")
    }

    /// Gives `output` a member's content piece by piece, up to any fault.
    fn unpack(&self, index: Index, name: Option<&str>, output: &mut dyn Output) -> Result<()> {
        let block = self.block(index);
        let error = |kind, why: &str| {
            Error::new(kind, format!("{} {why}", names::describe(index, name))).at(block.position())
        };
        let mut key = None;
        if block.has(Block::ENCRYPTED) {
            let Some(name) = name else {
                let why = "is encrypted by a name that the archive does not list";
                return Err(error(ErrorKind::Unsupported, why));
            };
            key = Some(Key::of_member(name, block));
        }
        let sector_size = self.header.sector_size();
        let member = StoredMember { bytes: self.stored(block)?, block, key, sector_size };
        member.unpack(output).map_err(|fault| match fault {
            Fault::Damaged => error(ErrorKind::Invalid, "is damaged: it does not decompress"),
            Fault::SectorSum => {
                error(ErrorKind::Checksum, "has a sector that does not match its checksum")
            }
            Fault::Unsupported(method) => {
                let why = format!("is compressed with {method}, which is not supported");
                error(ErrorKind::Unsupported, &why).with_advice("repack it with bzip2 or zlib")
            }
        })
    }

    /// A member's content. It fails if none of it can be read, and else reports damage beside it.
    pub(crate) fn read(&self, name: &str, limits: &Limits) -> Result<Content> {
        let index = self.find(name)?;
        limits.check_decompressed_size(self.block(index).size as usize)?;
        let mut bytes = Vec::new();
        let outcome = self.unpack(index, Some(name), &mut bytes);
        match outcome {
            Err(error) if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::Truncated) => {
                Err(error)
            }
            _ => Ok(Content { bytes, damage: outcome.err() }),
        }
    }

    /// The whole content of a member that has no reason to exceed `most` bytes.
    pub(crate) fn read_small(&self, name: &str, most: usize) -> Result<Vec<u8>> {
        let index = self.find(name)?;
        let block = self.block(index);
        if block.size as usize > most {
            let message = format!("`{name}` has {} bytes, and at most {most} are read", block.size);
            return Err(Error::invalid(message).at(block.position()));
        }
        let mut bytes = Vec::new();
        self.unpack(index, Some(name), &mut bytes)?;
        Ok(bytes)
    }
}
