//! Inflates a file's blocks into one stream, as far as they go.
//!
//! The header declares the number of blocks and the size of the stream, but the game writes those
//! last. After a crash they are zero, and in a damaged file they may be wrong. The blocks carry
//! checksums of their own, so where the two disagree the blocks are believed, with a warning.

use actionwire_schema::Version;

use super::FILE;
use super::blocks::{BlockHeader, BlockWidth, is_sound, starts_with_block, starts_with_header};
use super::framing::Framing;
use super::header::Located;
use crate::replay::inflate::{End, Inflater, has_wrong_checksum};
use crate::{Error, ErrorKind, Limits, Result};

const ZLIB_HEADER_SIZE: usize = 2;
/// The header's size of the stream may be false, so at most this many times the file's is reserved.
const LIKELY_RATIO: usize = 8;
/// The zeros that fill up the last block are inflated too, before they are cut off.
const ROOM_FOR_PADDING: usize = 8192;

/// The stream that a file's blocks hold.
pub(crate) struct Inflated {
    pub(crate) stream: Vec<u8>,
    /// Where in the file the blocks end.
    pub(crate) end: usize,
    pub(crate) warnings: Vec<Error>,
    /// Why the stream ends early, if it does.
    pub(crate) damage: Option<Error>,
}

/// Fails only if the stream exceeds its limit. Any other fault is part of the result.
pub(crate) fn read(file: &[u8], located: &Located, limits: &Limits) -> Result<Inflated> {
    let mut reader = BlockReader::new(file, located, limits);
    while reader.damage.is_none() && reader.expects_block() {
        reader.read_block()?;
    }
    Ok(reader.finish())
}

/// The blocks that do not match their checksums. They get one warning together.
struct Mismatches {
    first_at: usize,
    count: u64,
}

struct BlockReader<'a> {
    file: &'a [u8],
    located: &'a Located,
    limits: &'a Limits,
    /// The file from the next block on.
    unread: &'a [u8],
    width: BlockWidth,
    /// Whether the header lacks its sizes, so that the blocks go on to the end of the file.
    is_unfinished: bool,
    inflater: Inflater,
    blocks_read: u64,
    stream: Vec<u8>,
    mismatches: Option<Mismatches>,
    warnings: Vec<Error>,
    damage: Option<Error>,
}

/// The width of the blocks. The header's version implies one, but the header may be damaged, so
/// a width under which the first block's header matches its checksum goes first.
fn block_width(blocks: &[u8], implied: BlockWidth) -> BlockWidth {
    if starts_with_header(blocks, implied) {
        return implied;
    }
    let mut widths = BlockWidth::ALL.iter().copied();
    widths.find(|width| starts_with_header(blocks, *width)).unwrap_or(implied)
}

impl<'a> BlockReader<'a> {
    fn new(file: &'a [u8], located: &'a Located, limits: &'a Limits) -> Self {
        let unread = &file[located.gap.end..];
        let sizes = &located.sizes;
        let has_wrong_checksum = located.warning.is_some();
        let lacks_sizes = sizes.blocks == 0 || (sizes.stream == 0 && has_wrong_checksum);
        let mut reader = Self {
            file,
            located,
            limits,
            unread,
            width: block_width(unread, located.header.block_width()),
            is_unfinished: lacks_sizes && !unread.is_empty(),
            // Most blocks lack the end of a zlib stream, so they are read as raw deflate.
            inflater: Inflater::raw(),
            blocks_read: 0,
            stream: Vec::new(),
            mismatches: None,
            warnings: Vec::new(),
            damage: None,
        };
        let likely_size = file.len().saturating_mul(LIKELY_RATIO).min(limits.decompressed_size);
        reader.stream.reserve(reader.declared_size().min(likely_size) + ROOM_FOR_PADDING);
        reader
    }

    /// The size of the stream by the header. An unfinished header sets no bound.
    fn declared_size(&self) -> usize {
        if self.is_unfinished { usize::MAX } else { self.located.sizes.stream as usize }
    }

    fn offset(&self) -> usize {
        self.file.len() - self.unread.len()
    }

    fn expects_block(&self) -> bool {
        if self.is_unfinished {
            return !self.unread.is_empty();
        }
        self.blocks_read < self.located.sizes.blocks.into() || starts_with_block(self.unread)
    }

    /// Appends the next block's content to the stream, even if there is more than its header says.
    fn read_block(&mut self) -> Result<()> {
        let block_at = self.offset();
        let damage = |kind, message| Some(Error::new(kind, message).in_stream(FILE, block_at));
        let Some((header, rest)) = BlockHeader::read(self.unread, self.width) else {
            self.damage = damage(ErrorKind::Truncated, "the file is cut: blocks are missing");
            return Ok(());
        };
        let packed_size = header.packed_size as usize;
        let plain_size = header.plain_size as usize;
        let (packed, rest) = rest.split_at(packed_size.min(rest.len()));
        let is_sound = is_sound(self.unread, self.width);
        self.unread = rest;
        self.blocks_read += 1;

        let deflated = packed.get(ZLIB_HEADER_SIZE..).unwrap_or_default();
        let size_before = self.stream.len();
        // The stream may get one byte more than the limit allows, which the check then refuses.
        let most = self.limits.decompressed_size.saturating_sub(size_before).saturating_add(1);
        let end =
            self.inflater.inflate(deflated, most, |piece| self.stream.extend_from_slice(piece));
        self.limits.check_decompressed_size(self.stream.len())?;
        let content = &self.stream[size_before..];

        if packed.len() < packed_size {
            self.damage = damage(ErrorKind::Truncated, "the file is cut inside a block");
            return Ok(());
        }
        let has_wrong_trailer = match end {
            End::Finished { length } => has_wrong_checksum(deflated, length, content),
            _ => false,
        };
        if has_wrong_trailer || content.len() > plain_size || !is_sound {
            self.mismatches.get_or_insert(Mismatches { first_at: block_at, count: 0 }).count += 1;
        }
        // A last block may be shorter than it says, as long as the stream has its declared size.
        let is_corrupt = matches!(end, End::Corrupt { .. });
        let lacks_bytes = is_corrupt || self.stream.len() < self.declared_size();
        if content.len() < plain_size && lacks_bytes {
            self.damage = damage(ErrorKind::Invalid, "a block does not decompress");
        }
        Ok(())
    }

    fn finish(mut self) -> Inflated {
        let end = if self.damage.is_some() { self.file.len() } else { self.offset() };
        if let Some(Mismatches { first_at, count }) = self.mismatches {
            let message = format!("blocks do not match their checksums: {count}, the first");
            self.warnings.push(Error::new(ErrorKind::Checksum, message).in_stream(FILE, first_at));
        }
        if self.is_unfinished {
            let message =
                "the header was never finished, as after a crash; reading as far as the blocks go";
            self.warn_of_header(message.to_owned());
        } else {
            self.compare_with_header();
            self.drop_padding();
        }
        Inflated { stream: self.stream, end, warnings: self.warnings, damage: self.damage }
    }

    fn warn_of_header(&mut self, message: String) {
        self.warnings.push(Error::invalid(message).in_stream(FILE, self.located.start));
    }

    /// Notes more blocks than the header declares, and fewer bytes.
    fn compare_with_header(&mut self) {
        let declared_blocks = self.located.sizes.blocks;
        let blocks = self.blocks_read;
        if blocks > declared_blocks.into() {
            self.warn_of_header(format!(
                "the header declares {declared_blocks} blocks, and there are {blocks}"
            ));
        }
        let declared = self.declared_size();
        let size = self.stream.len();
        if size < declared && self.damage.is_none() {
            let message =
                format!("the blocks hold {size} of the {declared} bytes that the header declares");
            self.damage =
                Some(Error::new(ErrorKind::Truncated, message).in_stream(FILE, self.located.start));
        }
    }

    /// Cuts the stream to its declared size, unless records go on beyond that.
    fn drop_padding(&mut self) {
        let declared = self.declared_size();
        let surplus = self.stream.get(declared..).unwrap_or_default();
        // Unlike `any`, this has no early exit, and so looks at many bytes at once.
        if surplus.iter().fold(0, |set_bits, byte| set_bits | byte) != 0 {
            let finding = format!("the header declares {declared} bytes, and the blocks hold more");
            if Framing::of(&self.located.header).reaches_beyond(&self.stream, declared) {
                self.warn_of_header(format!("{finding}; reading them too"));
                return;
            }
            self.warn_of_header(format!("{finding}; they are no records, and are left out"));
        }
        self.stream.truncate(declared);
    }
}
