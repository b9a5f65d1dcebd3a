//! As much of the MPQ format as replays need: reading a member, and replacing one.

mod cipher;
mod compression;
mod rewrite;
mod tables;

use actionwire_schema::{ByteArray, Layout, Offset};
use md5::{Digest as _, Md5};

use self::cipher::Key;
use self::tables::{ArchiveHeader, Block, Digest, HashRow, Revision};
use crate::word::word;
use crate::{Error, ErrorKind, Limits, Result};

const MAGIC: [u8; 4] = *b"MPQ\x1A";
const ATTRIBUTES: &str = "(attributes)";
const ROW_SIZE: u64 = 16;

pub(super) struct Archive<'a> {
    bytes: &'a [u8],
    revision: Revision,
    header: ArchiveHeader,
    hash_table: &'a [u8],
    block_table: &'a [u8],
    names: Vec<HashRow>,
    blocks: Vec<Block>,
}

/// A member's content, up to any damage.
pub(super) struct Content {
    pub(super) bytes: Vec<u8>,
    pub(super) damage: Option<Error>,
}

fn digest(bytes: &[u8]) -> Digest {
    ByteArray(Md5::digest(bytes).into())
}

fn slice<'a>(archive: &'a [u8], at: u64, length: u64, what: &str) -> Result<&'a [u8]> {
    let part = || archive.get(at.try_into().ok()?..)?.get(..length.try_into().ok()?);
    part().ok_or_else(|| {
        let message = format!("the archive is cut or damaged: {what} lies beyond its end");
        Error::new(ErrorKind::Truncated, message).at(Offset::from_bytes(archive.len()))
    })
}

fn rows<T: Layout<Version = Revision>>(table: &[u8], key: Key) -> Result<Vec<T>> {
    key.decrypt(table).as_chunks::<16>().0.iter().map(|row| T::decode(row, Revision::F0)).collect()
}

/// Where `(attributes)` keeps the CRC and the digest of one block's content.
fn attribute_places(
    attributes: &[u8],
    block_count: usize,
    index: usize,
) -> [Option<std::ops::Range<usize>>; 2] {
    let (flags, mut start) = (word(attributes, 4).unwrap_or(0), 8);
    let [crc, _time, digest] = [(1, 4), (2, 8), (4, 16)].map(|(flag, size)| {
        let place = start + index * size..start + (index + 1) * size;
        start += if flags & flag == 0 { 0 } else { block_count * size };
        Some(place).filter(|place| flags & flag != 0 && place.end <= attributes.len())
    });
    [crc, digest]
}

impl<'a> Archive<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self> {
        let start = slice(bytes, 0, 16, "its header")?;
        let revision = word(start, 12)
            .and_then(|word| Revision::of(word & 0xFFFF))
            .filter(|_| start.starts_with(&MAGIC));
        let revision = revision
            .ok_or_else(|| Error::invalid("no MPQ archive starts where the header says"))?;
        let header = ArchiveHeader::decode_next(&mut { bytes }, revision).map_err(|_| {
            Error::new(ErrorKind::Truncated, "the archive is cut inside its header")
        })?;
        let hash_table = slice(
            bytes,
            header.hash_table_at.into(),
            u64::from(header.hash_count) * ROW_SIZE,
            "the hash table",
        )?;
        let block_table = slice(
            bytes,
            header.block_table_at.into(),
            u64::from(header.block_count) * ROW_SIZE,
            "the block table",
        )?;
        let (names, blocks) =
            (rows(hash_table, Key::hash_table())?, rows(block_table, Key::block_table())?);
        Ok(Self { bytes, revision, header, hash_table, block_table, names, blocks })
    }

    /// A member's index in the block table.
    fn find(&self, name: &str) -> Result<usize> {
        let hashes = cipher::name_hashes(name);
        let mut indices =
            self.names.iter().filter(|row| row.name == hashes).map(|row| row.block as usize);
        let index = indices
            .find(|index| self.blocks.get(*index).is_some_and(|block| block.has(Block::EXISTS)));
        let at = Offset::from_bytes(self.header.hash_table_at as usize);
        index.ok_or_else(|| Error::invalid(format!("the archive has no `{name}`")).at(at))
    }

    fn stored(&self, block: Block) -> Result<&'a [u8]> {
        if block.stored_size == 0 {
            Ok(&[])
        } else {
            slice(self.bytes, block.offset.into(), block.stored_size.into(), "a member")
        }
    }

    pub(super) fn read(&self, name: &str, limits: &Limits) -> Result<Content> {
        let block = self.blocks[self.find(name)?];
        limits.check_decompressed_size(block.size as usize)?;
        let at = Offset::from_bytes(block.offset as usize);
        if block.has(Block::ENCRYPTED) {
            return Err(Error::new(ErrorKind::Unsupported, format!("`{name}` is encrypted")).at(at));
        }
        let mut bytes = Vec::new();
        let outcome =
            compression::unpack(self.stored(block)?, block, self.header.sector_shift, &mut bytes);
        let damage = outcome
            .is_none()
            .then(|| Error::invalid(format!("`{name}` is damaged: it does not decompress")).at(at));
        Ok(Content { bytes, damage })
    }

    /// Holds the tables, and a member's `content` if given, against whatever checksums the archive has.
    pub(super) fn check(&self, name: &str, content: Option<&[u8]>, limits: &Limits) -> Vec<Error> {
        let Self { header, .. } = self;
        let mut wrong = Vec::new();
        let mut compare = |what: &str, at: u32, stored: &[u8], actual: &dyn Fn() -> Vec<u8>| {
            if stored.iter().any(|byte| *byte != 0) && stored != actual() {
                let error =
                    Error::new(ErrorKind::Checksum, format!("{what} does not match its checksum"));
                wrong.push(error.at(Offset::from_bytes(at as usize)));
            }
        };
        let own = self.bytes.get(..rewrite::DIGESTED_HEADER).unwrap_or_default();
        compare("the archive's header", 0, &header.digest.0, &|| digest(own).0.into());
        compare("the hash table", header.hash_table_at, &header.hash_table_digest.0, &|| {
            digest(self.hash_table).0.into()
        });
        compare("the block table", header.block_table_at, &header.block_table_digest.0, &|| {
            digest(self.block_table).0.into()
        });

        let (Some(content), Ok(index), Ok(_)) = (content, self.find(name), self.find(ATTRIBUTES))
        else {
            return wrong;
        };
        let (what, at) = (format!("`{name}`"), self.blocks[index].offset);
        match self.read(ATTRIBUTES, limits) {
            Ok(Content { bytes: attributes, damage: None }) => {
                let [crc, md5] = attribute_places(&attributes, self.blocks.len(), index)
                    .map(|place| &attributes[place.unwrap_or(0..0)]);
                compare(&what, at, crc, &|| crc32fast::hash(content).to_le_bytes().into());
                compare(&what, at, md5, &|| digest(content).0.into());
            }
            Err(error) if error.kind() == ErrorKind::Unsupported => {}
            Ok(Content { damage: Some(error), .. }) | Err(error) => wrong.push(error),
        }
        wrong.dedup();
        wrong
    }
}
