//! The compressed blocks. Each is a zlib stream of its own, and records run across them.

use flate2::{Compress, Compression, Decompress, FlushCompress};

use super::FILE;
use super::header::Located;
use crate::inflate::{End, inflate};
use crate::{Error, ErrorKind, Limits, Result};

/// The plain size of every block that the game writes.
const BLOCK_SIZE: usize = 8192;
const ZLIB_HEADER_SIZE: usize = 2;

#[derive(Clone, Copy)]
struct BlockHeader {
    packed: usize,
    plain: usize,
    sums: [u16; 2],
}

fn fold(bytes: &[u8]) -> u16 {
    let [a, b, c, d] = crc32fast::hash(bytes).to_le_bytes();
    u16::from_le_bytes([a ^ c, b ^ d])
}

impl BlockHeader {
    fn read(bytes: &[u8], wide: bool) -> Option<(Self, &[u8])> {
        let width = if wide { 4 } else { 2 };
        let (head, rest) = bytes.split_at_checked(2 * width + 4)?;
        let number = |bytes: &[u8]| {
            bytes.iter().rev().fold(0, |number, byte| number << 8 | usize::from(*byte))
        };
        let sum = |at: usize| u16::from_le_bytes([head[2 * width + at], head[2 * width + at + 1]]);
        Some((
            Self {
                packed: number(&head[..width]),
                plain: number(&head[width..2 * width]),
                sums: [sum(0), sum(2)],
            },
            rest,
        ))
    }

    fn to_bytes(self, wide: bool) -> Vec<u8> {
        let sizes = [self.packed, self.plain].map(|size| (size as u64).to_le_bytes());
        let sizes = sizes.iter().flat_map(|size| &size[..if wide { 4 } else { 2 }]).copied();
        sizes.chain(self.sums.into_iter().flat_map(u16::to_le_bytes)).collect()
    }

    fn own_sum(self, wide: bool) -> u16 {
        fold(&Self { sums: [0; 2], ..self }.to_bytes(wide))
    }

    fn starts(bytes: &[u8], wide: bool) -> bool {
        Self::read(bytes, wide).is_some_and(|(header, _)| header.sums[0] == header.own_sum(wide))
    }
}

/// The stream that a file's blocks hold.
#[derive(Default)]
pub(super) struct Inflated {
    pub(super) stream: Vec<u8>,
    /// Where in the file the blocks end.
    pub(super) end: usize,
    pub(super) warnings: Vec<Error>,
    /// Why the stream ends early, if it does.
    pub(super) damage: Option<Error>,
}

pub(super) fn read(file: &[u8], located: &Located, limits: &Limits) -> Result<Inflated> {
    let Located { header, sizes, end, warning, .. } = located;
    let mut rest = &file[*end..];
    let lacks_sizes = sizes.blocks == 0 || (sizes.stream == 0 && warning.is_some());
    let is_unfinished = lacks_sizes && !rest.is_empty();
    // The first block's own checksum knows better than a header that may be damaged.
    let expected = header.has_wide_blocks();
    let wide =
        expected != (!BlockHeader::starts(rest, expected) && BlockHeader::starts(rest, !expected));

    let declared = if is_unfinished { usize::MAX } else { sizes.stream as usize };
    let mut inflated = Inflated::default();
    inflated.stream.reserve(
        declared.min(file.len().saturating_mul(8)).min(limits.decompressed_size) + BLOCK_SIZE,
    );
    let (mut state, mut wrong_sums) = (Decompress::new(false), (0, 0));
    let count = if is_unfinished { u32::MAX } else { sizes.blocks };
    for _ in 0..count {
        let start = file.len() - rest.len();
        if is_unfinished && rest.is_empty() {
            break;
        }
        let damage = |kind, what: &'static str| Some(Error::new(kind, what).in_stream(FILE, start));
        let Some((block, body)) = BlockHeader::read(rest, wide) else {
            inflated.damage = damage(ErrorKind::Truncated, "the file is cut: blocks are missing");
            break;
        };
        let (packed, after) = body.split_at(block.packed.min(body.len()));
        let is_whole = packed.len() == block.packed;
        if is_whole && block.sums != [block.own_sum(wide), fold(packed)] {
            wrong_sums = (wrong_sums.0 + 1, if wrong_sums.0 == 0 { start } else { wrong_sums.1 });
        }
        // Most blocks lack zlib's own checksum, so they are read as raw deflate.
        state.reset(false);
        let room = limits.decompressed_size.saturating_sub(inflated.stream.len()).saturating_add(1);
        let before = inflated.stream.len();
        let ending = inflate(
            &mut state,
            packed.get(ZLIB_HEADER_SIZE..).unwrap_or_default(),
            &mut inflated.stream,
            block.plain.min(room),
        );
        limits.check_decompressed_size(inflated.stream.len())?;
        let is_short =
            inflated.stream.len() - before < block.plain && inflated.stream.len() < declared;
        if !is_whole {
            inflated.damage = damage(ErrorKind::Truncated, "the file is cut inside a block");
        } else if ending == End::Corrupt || is_short {
            inflated.damage = damage(ErrorKind::Invalid, "a block does not decompress");
        }
        if inflated.damage.is_some() {
            break;
        }
        rest = after;
    }
    inflated.end = if inflated.damage.is_some() { file.len() } else { file.len() - rest.len() };
    inflated.finish(declared, wrong_sums, located.start);
    Ok(inflated)
}

impl Inflated {
    fn finish(
        &mut self,
        declared: usize,
        (wrong_sums, first_wrong): (u32, usize),
        header_start: usize,
    ) {
        let about_header =
            |kind, message: String| Error::new(kind, message).in_stream(FILE, header_start);
        if wrong_sums > 0 {
            let message = format!("blocks do not match their checksums: {wrong_sums}, the first");
            self.warnings
                .push(Error::new(ErrorKind::Checksum, message).in_stream(FILE, first_wrong));
        }
        if declared == usize::MAX {
            let message =
                "the header was never finished, as after a crash; reading as far as the blocks go";
            self.warnings.push(about_header(ErrorKind::Invalid, message.into()));
        } else if declared > self.stream.len() && self.damage.is_none() {
            let message = format!(
                "the blocks hold {} of the {declared} bytes that the header declares",
                self.stream.len()
            );
            self.damage = Some(about_header(ErrorKind::Truncated, message));
        }
        self.stream.truncate(declared);
    }
}

/// Compresses a stream as the game does. Returns the blocks and their number.
pub(super) fn write(stream: &[u8], wide: bool) -> Result<(Vec<u8>, usize)> {
    let (mut blocks, mut packed) = (Vec::new(), Vec::with_capacity(2 * BLOCK_SIZE));
    let mut state = Compress::new(Compression::default(), true);
    // With no block, the header would pass for unfinished, and a trailer for the blocks.
    let count = stream.len().div_ceil(BLOCK_SIZE).max(1);
    for chunk in stream.chunks(BLOCK_SIZE).chain([&[][..]]).take(count) {
        let mut plain = [0; BLOCK_SIZE];
        plain[..chunk.len()].copy_from_slice(chunk);
        state.reset();
        packed.clear();
        state
            .compress_vec(&plain, &mut packed, FlushCompress::Sync)
            .map_err(std::io::Error::from)?;
        let header = BlockHeader { packed: packed.len(), plain: BLOCK_SIZE, sums: [0; 2] };
        blocks.extend(
            BlockHeader { sums: [header.own_sum(wide), fold(&packed)], ..header }.to_bytes(wide),
        );
        blocks.extend(&packed);
    }
    Ok((blocks, count))
}
