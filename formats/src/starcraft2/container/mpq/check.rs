//! Holds an archive against whatever checksums it has.

use actionwire_schema::Position;

use super::attributes::{Attributes, Sums};
use super::rewrite::DIGESTED_HEADER;
use super::tables::{Block, Digest};
use super::{Archive, Index, Names, digest, is_blank, slice};
use crate::{Error, ErrorKind, Limits, Result};

/// After this many faulty members, the rest would say nothing new.
const MOST_FAULTS: usize = 16;
/// Smaller chunks would make the digests outgrow their data.
const LEAST_CHUNK: usize = 512;

fn mismatch(what: &str, at: u64) -> Error {
    Error::new(ErrorKind::Checksum, format!("{what} does not match its checksum"))
        .at(Position::from_bits(at.saturating_mul(8)))
}

impl<'a> Archive<'a> {
    /// The digests that follow stored data, one for each chunk. Some tools leave no room for them.
    pub(super) fn chunk_digests(&self, at: u64, length: u64) -> Option<&'a [u8]> {
        let chunks = length.checked_next_multiple_of(self.header.chunk_size.into())?
            / u64::from(self.header.chunk_size);
        let (start, size) =
            (at.checked_add(length)?, chunks.checked_mul(size_of::<Digest>() as u64)?);
        let next = self.starts.get(self.starts.partition_point(|other| *other < start));
        slice(self.bytes, start, size, "")
            .ok()
            .filter(|_| next.is_none_or(|next| next - start >= size))
    }

    /// Holds stored data against a digest of the whole, if there is one, and those of its chunks.
    fn check_stored(&self, what: &str, at: u64, length: u64, whole: Digest) -> Result<()> {
        if length == 0 {
            return Ok(());
        }
        let stored = slice(self.bytes, at, length, what)?;
        let chunks = stored.chunks((self.header.chunk_size as usize).max(LEAST_CHUNK));
        let digests =
            self.chunk_digests(at, length).unwrap_or_default().chunks(size_of::<Digest>());
        let mut pairs = chunks.zip(digests).chain([(stored, &whole.0[..])]);
        if pairs.all(|(data, sum)| is_blank(sum) || digest(data).0 == sum) {
            Ok(())
        } else {
            Err(mismatch(what, at))
        }
    }

    fn check_table(&self, what: &str, at: u64, table: &[u8], sum: Digest) -> Result<()> {
        let is_wrong = self.bytes.len() as u64 > at && !is_blank(&sum.0) && digest(table) != sum;
        if is_wrong { Err(mismatch(what, at)) } else { Ok(()) }
    }

    fn check_member(&self, what: &str, block: Block) -> Result<()> {
        self.check_stored(what, block.offset.into(), block.stored_size.into(), Digest::default())
    }

    /// Fails if a part is damaged that a rewrite would build anew, and so would sign as sound.
    pub(super) fn check_rebuilt_parts(&self) -> Result<()> {
        let header = &self.header;
        let own = self.bytes.get(..DIGESTED_HEADER).unwrap_or_default();
        self.check_table("the archive's header", 0, own, header.digest)?;
        self.check_table(
            "the block table",
            header.block_table_at.into(),
            self.block_table,
            header.block_table_digest,
        )?;
        let stored_size: u64 = self.members().map(|(_, block)| u64::from(block.stored_size)).sum();
        if stored_size > self.bytes.len() as u64
            || (1..LEAST_CHUNK).contains(&(header.chunk_size as usize))
        {
            return Err(Error::invalid(
                "the archive's tables are damaged: its members do not fit it",
            ));
        }
        self.check_stored("the BET table", header.bet_at, header.bet_size, header.bet_digest)?;
        match Attributes::of(self)? {
            Some(attributes) => {
                self.check_member("`(attributes)`", self.blocks[attributes.index.0])
            }
            None => Ok(()),
        }
    }

    /// Checks what leads to one member, and that member's `content` if it could be read.
    pub(crate) fn check_path(&self, name: &str, content: Option<&[u8]>) -> Vec<Error> {
        let header = &self.header;
        let names = self.check_table(
            "the hash table",
            header.hash_table_at.into(),
            self.hash_table,
            header.hash_table_digest,
        );
        let own = content.map(|content| self.check_content_of(name, content));
        [self.check_rebuilt_parts(), names].into_iter().chain(own).filter_map(Result::err).collect()
    }

    /// Holds the content that was read of a member against its checksums.
    pub(crate) fn check_content_of(&self, name: &str, content: &[u8]) -> Result<()> {
        let index = self.find(name)?;
        let (what, block) = (format!("`{name}`"), self.blocks[index.0]);
        match Attributes::of(self) {
            Ok(Some(attributes)) if !attributes.agree_with(index, Sums::of(content)) => {
                Err(mismatch(&what, block.offset.into()))
            }
            _ => self.check_member(&what, block),
        }
    }

    /// Checks all that [`Archive::check_path`] leaves out. The members share the limit on size.
    pub(crate) fn check_others(&self, checked: &str, limits: &Limits) -> Vec<Error> {
        let header = &self.header;
        let het =
            self.check_stored("the HET table", header.het_at, header.het_size, header.het_digest);
        let high =
            slice(self.bytes, header.high_table_at, header.high_table_size, "the hi-block table")
                .and_then(|table| {
                    let sum =
                        if table.is_empty() { Digest::default() } else { header.high_table_digest };
                    self.check_table("the hi-block table", header.high_table_at, table, sum)
                });
        let (attributes, names) = (Attributes::of(self).ok().flatten(), Names::of(self));
        let skipped =
            [self.find(checked).ok(), attributes.as_ref().map(|attributes| attributes.index)];
        let (mut stored, mut unpacked) = (0_usize, 0_usize);
        let members = self.members().filter(|(index, _)| !skipped.contains(&Some(*index))).map(
            |(index, block)| {
                stored = stored.saturating_add(block.stored_size as usize);
                unpacked = unpacked.saturating_add(block.size as usize);
                let what = names.describe(index);
                limits.check_decompressed_size(unpacked).map_err(|error| {
                    Error::new(error.kind(), format!("{what} is not checked: {}", error.message()))
                })?;
                if stored > self.bytes.len() {
                    return Err(Error::invalid(format!("{what} overlaps other members")));
                }
                self.check_member(&what, block)?;
                self.check_content(index, &names, attributes.as_ref())
            },
        );
        [het, high].into_iter().chain(members).filter_map(Result::err).take(MOST_FAULTS).collect()
    }

    fn check_content(
        &self,
        index: Index,
        names: &Names,
        attributes: Option<&Attributes>,
    ) -> Result<()> {
        let mut sums = Sums::default();
        self.unpack(index, names.get(index), &mut |bytes| sums.update(bytes))
            .map_err(|(_, error)| error)?;
        if attributes.is_none_or(|attributes| attributes.agree_with(index, sums)) {
            Ok(())
        } else {
            Err(mismatch(&names.describe(index), self.blocks[index.0].offset.into()))
        }
    }
}
