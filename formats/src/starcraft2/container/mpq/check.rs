//! Holds an archive against whatever checksums it has.
//!
//! There are three kinds. The newest header has a digest of itself and of each table. In such an
//! archive, stored data is also followed by a digest of each of its chunks. And in any revision,
//! `(attributes)` may have checksums of the members' content. A checksum of zeros counts as none.
//!
//! Opening a replay checks only what leads to its game events, so that no other member has to be
//! unpacked. Verifying it checks those too.

use actionwire_schema::{Layout, Position};

use super::attributes::{Attributes, Sums};
use super::header::{Digest, Extents};
use super::tables::Block;
use super::{Archive, Index, Names, digest, is_blank, part, required_part};
use crate::{Error, ErrorKind, Limits, Result};

/// After this many faulty members, the rest would say nothing new.
const MOST_FAULTS: usize = 16;
/// Smaller chunks would make the digests outgrow their data.
const LEAST_CHUNK: usize = 512;
const DIGEST_SIZE: usize = size_of::<Digest>();

fn mismatch(what: &str, at: u64) -> Error {
    Error::new(ErrorKind::Checksum, format!("{what} does not match its checksum"))
        .at(Position::from_bits(at.saturating_mul(8)))
}

fn matches_digest(data: &[u8], stored: &[u8]) -> bool {
    is_blank(stored) || digest(data).0 == stored
}

impl<'a> Archive<'a> {
    /// The digests of the chunks of the stored data that has this place, if they follow it.
    pub(super) fn chunk_digests(&self, at: u64, length: u64) -> Option<&'a [u8]> {
        let chunk_size = self.header.extents.chunk_size;
        if chunk_size == 0 {
            return None;
        }
        let chunk_count = length.div_ceil(chunk_size.into());
        let start = at.checked_add(length)?;
        let size = chunk_count.checked_mul(DIGEST_SIZE as u64)?;
        // Some programs keep the header's chunk size and write no digests. That shows in the next
        // member or table, which then starts where the digests would be.
        let next_start = self.starts.get(self.starts.partition_point(|other| *other < start));
        if next_start.is_some_and(|next_start| next_start - start < size) {
            return None;
        }
        part(self.bytes, start, size)
    }

    /// Holds stored data against the digests of its chunks, and against one of the `whole`.
    fn check_stored(&self, what: &str, at: u64, length: u64, whole: Digest) -> Result<()> {
        if length == 0 {
            return Ok(());
        }
        let stored = required_part(self.bytes, at, length, what)?;
        let chunks = stored.chunks((self.header.extents.chunk_size as usize).max(LEAST_CHUNK));
        let digests = self.chunk_digests(at, length).unwrap_or_default().chunks(DIGEST_SIZE);
        let chunks_match = chunks.zip(digests).all(|(chunk, sum)| matches_digest(chunk, sum));
        if !chunks_match || !matches_digest(stored, &whole.0) {
            return Err(mismatch(what, at));
        }
        Ok(())
    }

    fn check_stored_member(&self, what: &str, block: Block) -> Result<()> {
        self.check_stored(what, block.offset.into(), block.stored_size.into(), Digest::default())
    }

    /// Fails if a part is damaged that a rewrite would build anew, and so would sign as sound.
    pub(super) fn check_rebuilt_parts(&self) -> Result<()> {
        let header = &self.header;
        let Extents { bet_at, bet_size, chunk_size, .. } = header.extents;
        if !matches_digest(&header.encode(self.revision)?, &self.header_digest.0) {
            return Err(mismatch("the archive's header", 0));
        }
        if !matches_digest(self.block_table, &header.block_table_digest.0) {
            return Err(mismatch("the block table", header.block_table_at.into()));
        }
        // Members that overlap, or tiny chunks, would make a rewritten archive far larger than this.
        let stored_size: u64 = self.members().map(|(_, block)| u64::from(block.stored_size)).sum();
        let has_tiny_chunks = (1..LEAST_CHUNK).contains(&(chunk_size as usize));
        if stored_size > self.bytes.len() as u64 || has_tiny_chunks {
            let message = "the archive's tables are damaged: its members do not fit it";
            return Err(Error::invalid(message));
        }
        self.check_stored("the BET table", bet_at, bet_size, header.digests.bet)?;
        if let Some(attributes) = Attributes::of(self)? {
            self.check_stored_member("`(attributes)`", self.block(attributes.index))?;
        }
        Ok(())
    }

    /// Checks what leads to one member, and that member's `content` if it could be read.
    pub(crate) fn check_path(&self, name: &str, content: Option<&[u8]>) -> Vec<Error> {
        let mut faults = Vec::new();
        if let Err(fault) = self.check_rebuilt_parts() {
            faults.push(fault);
        }
        if !matches_digest(self.hash_table, &self.header.digests.hash_table.0) {
            faults.push(mismatch("the hash table", self.header.hash_table_at.into()));
        }
        if let Some(content) = content
            && let Err(fault) = self.check_content_of(name, content)
        {
            faults.push(fault);
        }
        faults
    }

    /// Holds the content that was read of a member against its checksums.
    pub(crate) fn check_content_of(&self, name: &str, content: &[u8]) -> Result<()> {
        let index = self.find(name)?;
        let block = self.block(index);
        let what = format!("`{name}`");
        if let Ok(Some(attributes)) = Attributes::of(self)
            && !attributes.agree_with(index, Sums::of(content))
        {
            return Err(mismatch(&what, block.offset.into()));
        }
        self.check_stored_member(&what, block)
    }

    /// Checks all that [`Archive::check_path`] leaves out for the member `checked`. The members
    /// share the limit on size.
    pub(crate) fn check_others(&self, checked: &str, limits: &Limits) -> Vec<Error> {
        let Extents { het_at, het_size, .. } = self.header.extents;
        let mut faults = Vec::new();
        if let Err(fault) =
            self.check_stored("the HET table", het_at, het_size, self.header.digests.het)
        {
            faults.push(fault);
        }
        if let Err(fault) = self.check_high_table() {
            faults.push(fault);
        }

        let mut members = MemberChecker::new(self, limits);
        let checked = self.find(checked).ok();
        let attributes = members.attributes.as_ref().map(|attributes| attributes.index);
        for (index, _) in self.members() {
            if faults.len() == MOST_FAULTS {
                break;
            }
            if Some(index) == checked || Some(index) == attributes {
                continue;
            }
            if let Err(fault) = members.check(index) {
                faults.push(fault);
            }
        }
        faults
    }

    fn check_high_table(&self) -> Result<()> {
        const WHAT: &str = "the hi-block table";
        let header = &self.header;
        let table =
            required_part(self.bytes, header.high_table_at, header.extents.high_table_size, WHAT)?;
        if !table.is_empty() && !matches_digest(table, &header.digests.high_table.0) {
            return Err(mismatch(WHAT, header.high_table_at));
        }
        Ok(())
    }
}

/// Checks one member after another. It adds up their sizes, so that a table whose rows all point at
/// the same large member cannot make that take long.
struct MemberChecker<'a> {
    archive: &'a Archive<'a>,
    limits: &'a Limits,
    names: Names,
    attributes: Option<Attributes>,
    stored_size: usize,
    plain_size: usize,
}

impl<'a> MemberChecker<'a> {
    fn new(archive: &'a Archive<'a>, limits: &'a Limits) -> Self {
        let attributes = Attributes::of(archive).ok().flatten();
        let names = Names::of(archive);
        Self { archive, limits, names, attributes, stored_size: 0, plain_size: 0 }
    }

    fn check(&mut self, index: Index) -> Result<()> {
        let block = self.archive.block(index);
        let what = self.names.describe(index);
        self.stored_size = self.stored_size.saturating_add(block.stored_size as usize);
        self.plain_size = self.plain_size.saturating_add(block.size as usize);
        self.limits
            .check_decompressed_size(self.plain_size)
            .map_err(|error| error.context(format!("{what} is not checked")))?;
        if self.stored_size > self.archive.bytes.len() {
            return Err(Error::invalid(format!("{what} overlaps other members")));
        }
        self.archive.check_stored_member(&what, block)?;

        let mut sums = Sums::default();
        self.archive.unpack(index, self.names.get(index), &mut sums)?;
        if let Some(attributes) = &self.attributes
            && !attributes.agree_with(index, sums)
        {
            return Err(mismatch(&what, block.offset.into()));
        }
        Ok(())
    }
}
