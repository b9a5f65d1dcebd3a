//! As much of the MPQ format as replays need: reading a member, and replacing one.

mod attributes;
mod check;
mod cipher;
mod compression;
mod names;
mod rewrite;
pub(crate) mod tables;

pub(crate) use self::names::LISTFILE;
pub(crate) use self::rewrite::Leftovers;
use actionwire_schema::{ByteArray, Layout, Position};
use md5::{Digest as _, Md5};

use self::cipher::Key;
use self::compression::{Fault, Output};
use self::names::Names;
use self::tables::{ArchiveHeader, Block, Digest, HashRow, Revision};
use crate::replay::word;
use crate::{Error, ErrorKind, Limits, Result};

const MAGIC: [u8; 4] = *b"MPQ\x1A";
const ROW_SIZE: u64 = 16;
/// The most that is read of a member which in real replays has a few kilobytes.
pub(crate) const SMALL_MEMBER: usize = 1 << 20;

/// A member's place in the block table.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Index(usize);

pub(crate) struct Archive<'a> {
    bytes: &'a [u8],
    revision: Revision,
    header: ArchiveHeader,
    hash_table: &'a [u8],
    block_table: &'a [u8],
    names: Vec<HashRow>,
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

fn slice<'a>(archive: &'a [u8], at: u64, length: u64, what: &str) -> Result<&'a [u8]> {
    let part = || archive.get(at.try_into().ok()?..)?.get(..length.try_into().ok()?);
    part().ok_or_else(|| {
        let message = format!("the archive is cut or damaged: {what} lies beyond its end");
        Error::new(ErrorKind::Truncated, message).at(Position::from_bytes(archive.len()))
    })
}

fn rows<T: Layout<Version = Revision>>(table: &[u8], key: Key) -> Result<Vec<T>> {
    key.decrypt(table).as_chunks::<16>().0.iter().map(|row| T::decode(row, Revision::F0)).collect()
}

/// The stored bytes of the hash or block table. Only the newest header states their number.
fn table<'a>(
    archive: &'a [u8],
    at: u32,
    count: u32,
    stored_size: u64,
    what: &str,
) -> Result<&'a [u8]> {
    let size = u64::from(count) * ROW_SIZE;
    let why = match stored_size {
        _ if count == 0 => "is missing, and reading by the HET and BET tables",
        1.. if stored_size < size => "is compressed, which",
        _ => return slice(archive, at.into(), size, what),
    };
    Err(Error::new(ErrorKind::Unsupported, format!("{what} {why} is not supported")))
}

impl<'a> Archive<'a> {
    pub(crate) fn open(bytes: &'a [u8]) -> Result<Self> {
        let start = slice(bytes, 0, 16, "its header")?;
        let revision = word(start, 12)
            .and_then(|word| Revision::of(word & 0xFFFF))
            .filter(|_| start.starts_with(&MAGIC));
        let revision = revision
            .ok_or_else(|| Error::invalid("no MPQ archive starts where the header says"))?;
        let header = ArchiveHeader::decode_next(&mut { bytes }, revision).map_err(|_| {
            Error::new(ErrorKind::Truncated, "the archive is cut inside its header")
        })?;
        let hash_table = table(
            bytes,
            header.hash_table_at,
            header.hash_count,
            header.hash_table_size,
            "the hash table",
        )?;
        let block_table = table(
            bytes,
            header.block_table_at,
            header.block_count,
            header.block_table_size,
            "the block table",
        )?;
        let (names, blocks) =
            (rows(hash_table, Key::hash_table())?, rows(block_table, Key::block_table())?);
        let mut archive = Self {
            bytes,
            revision,
            header,
            hash_table,
            block_table,
            names,
            blocks,
            starts: Vec::new(),
        };
        let members = archive
            .members()
            .filter(|(_, block)| block.stored_size > 0)
            .map(|(_, block)| block.offset);
        let starts = members.chain([header.hash_table_at, header.block_table_at]).map(u64::from);
        archive.starts = starts.chain([header.het_at, header.bet_at]).collect();
        archive.starts.sort_unstable();
        Ok(archive)
    }

    /// The blocks that are not deleted.
    fn members(&self) -> impl Iterator<Item = (Index, Block)> {
        let blocks = self.blocks.iter().enumerate().map(|(index, block)| (Index(index), *block));
        blocks.filter(|(_, block)| block.has(Block::EXISTS))
    }

    fn find(&self, name: &str) -> Result<Index> {
        let hashes = cipher::name_hashes(name);
        let mut indices =
            self.names.iter().filter(|row| row.name == hashes).map(|row| row.block as usize);
        let index = indices
            .find(|index| self.blocks.get(*index).is_some_and(|block| block.has(Block::EXISTS)));
        let at = Position::from_bytes(self.header.hash_table_at as usize);
        index
            .map(Index)
            .ok_or_else(|| Error::invalid(format!("the archive has no `{name}`")).at(at))
    }

    /// The number of members with any content that are none of these, and not the archive's own.
    pub(crate) fn count_others(&self, names: &[&str]) -> usize {
        let names = names.iter().chain(&[LISTFILE, attributes::NAME]);
        let known: Vec<_> = names.filter_map(|name| self.find(name).ok()).collect();
        self.members().filter(|(index, block)| block.size > 0 && !known.contains(index)).count()
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.find(name).is_ok()
    }

    fn stored(&self, block: Block) -> Result<&'a [u8]> {
        if block.stored_size == 0 {
            Ok(&[])
        } else {
            slice(self.bytes, block.offset.into(), block.stored_size.into(), "a member")
        }
    }

    /// Shows a member's content to `see`. An error comes with the number of bytes that are sound.
    fn unpack(
        &self,
        index: Index,
        name: Option<&str>,
        see: &mut dyn FnMut(&[u8]),
    ) -> Result<(), (usize, Error)> {
        let (block, mut output) = (self.blocks[index.0], Output::new(see));
        let fail = |kind, why: &str| {
            Error::new(kind, format!("{} {why}", names::describe(index, name)))
                .at(Position::from_bytes(block.offset as usize))
        };
        let key =
            name.filter(|_| block.has(Block::ENCRYPTED)).map(|name| Key::of_member(name, block));
        if block.has(Block::ENCRYPTED) && key.is_none() {
            return Err((
                0,
                fail(
                    ErrorKind::Unsupported,
                    "is encrypted by a name that the archive does not list",
                ),
            ));
        }
        let stored = self.stored(block).map_err(|error| (0, error))?;
        compression::unpack(stored, block, key, self.header.sector_shift, &mut output).map_err(|fault| {
            let error = match fault {
                Fault::Damaged => fail(ErrorKind::Invalid, "is damaged: it does not decompress"),
                Fault::SectorSum => fail(ErrorKind::Checksum, "has a sector that does not match its checksum"),
                Fault::Unsupported(method) => fail(
                    ErrorKind::Unsupported,
                    &format!("is compressed with {method}, which is not supported; repack it with bzip2 or zlib"),
                ),
            };
            (output.sound, error)
        })
    }

    pub(crate) fn read(&self, name: &str, limits: &Limits) -> Result<Content> {
        let index = self.find(name)?;
        limits.check_decompressed_size(self.blocks[index.0].size as usize)?;
        self.content(index, name)
    }

    fn content(&self, index: Index, name: &str) -> Result<Content> {
        let mut bytes = Vec::new();
        match self.unpack(index, Some(name), &mut |piece| bytes.extend_from_slice(piece)) {
            Ok(()) => Ok(Content { bytes, damage: None }),
            Err((_, error))
                if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::Truncated) =>
            {
                Err(error)
            }
            Err((sound, error)) => {
                bytes.truncate(sound);
                Ok(Content { bytes, damage: Some(error) })
            }
        }
    }

    /// The whole content of a member that has no reason to exceed `most` bytes.
    pub(crate) fn read_small(&self, name: &str, most: usize) -> Result<Vec<u8>> {
        let index = self.find(name)?;
        let Block { size, offset, .. } = self.blocks[index.0];
        if size as usize > most {
            let message = format!("`{name}` has {size} bytes, and at most {most} are read");
            return Err(Error::invalid(message).at(Position::from_bytes(offset as usize)));
        }
        let Content { bytes, damage } = self.content(index, name)?;
        damage.map_or(Ok(bytes), Err)
    }
}
