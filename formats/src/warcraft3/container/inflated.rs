//! From the blocks to the stream, as far as they go.

use actionwire_schema::Version;

use super::FILE;
use super::blocks::{BlockHeader, BlockWidth, starts_with_block};
use super::header::Located;
use super::inflater::{Inflater, ROOM};
use super::records::Framing;
use crate::replay::inflate::End;
use crate::{Error, ErrorKind, Limits, Result};

/// The stream that a file's blocks hold.
#[derive(Default)]
pub(crate) struct Inflated {
    pub(crate) stream: Vec<u8>,
    /// Where in the file the blocks end.
    pub(crate) end: usize,
    pub(crate) warnings: Vec<Error>,
    /// Why the stream ends early, if it does.
    pub(crate) damage: Option<Error>,
}

pub(crate) fn read(file: &[u8], located: &Located, limits: &Limits) -> Result<Inflated> {
    let Located { header, sizes, gap, warning, .. } = located;
    let mut rest = &file[gap.end..];
    let lacks_sizes = sizes.blocks == 0 || (sizes.stream == 0 && warning.is_some());
    let is_unfinished = lacks_sizes && !rest.is_empty();
    // The first block's own checksum knows better than a header that may be damaged.
    let expected = header.block_width();
    let fitting = [expected]
        .into_iter()
        .chain(BlockWidth::ALL.iter().copied())
        .find(|width| BlockHeader::starts(rest, *width));
    let width = fitting.unwrap_or(expected);

    let declared = if is_unfinished { usize::MAX } else { sizes.stream as usize };
    let mut inflated = Inflated::default();
    inflated
        .stream
        .reserve(declared.min(file.len().saturating_mul(8)).min(limits.decompressed_size) + ROOM);
    let (mut decoder, mut wrong_sums, mut count) = (Inflater::new(), None, 0_u64);
    let is_due = |count, rest: &[u8]| {
        if is_unfinished {
            !rest.is_empty()
        } else {
            count < sizes.blocks.into() || starts_with_block(rest)
        }
    };
    while inflated.damage.is_none() && is_due(count, rest) {
        let (start, before) = (file.len() - rest.len(), inflated.stream.len());
        let damage = |kind, what: &'static str| Some(Error::new(kind, what).in_stream(FILE, start));
        let Some((block, body)) = BlockHeader::read(rest, width) else {
            inflated.damage = damage(ErrorKind::Truncated, "the file is cut: blocks are missing");
            break;
        };
        let [packed_size, plain] = [block.packed, block.plain].map(|size| size as usize);
        let packed;
        (packed, rest) = body.split_at(packed_size.min(body.len()));
        let outcome = decoder.append(packed, plain, &mut inflated.stream, limits)?;
        let size = inflated.stream.len();
        if packed.len() < packed_size {
            inflated.damage = damage(ErrorKind::Truncated, "the file is cut inside a block");
        } else if !(outcome.agrees && block.matches(packed, width)) {
            wrong_sums.get_or_insert((start, 0_u64)).1 += 1;
        }
        if size - before < plain && (outcome.ending == End::Corrupt || size < declared) {
            inflated.damage =
                inflated.damage.or(damage(ErrorKind::Invalid, "a block does not decompress"));
        }
        count += 1;
    }
    inflated.end = if inflated.damage.is_some() { file.len() } else { file.len() - rest.len() };
    inflated.warnings.extend(wrong_sums.map(|(first, count)| {
        let message = format!("blocks do not match their checksums: {count}, the first");
        Error::new(ErrorKind::Checksum, message).in_stream(FILE, first)
    }));
    if is_unfinished {
        inflated.warn(
            "the header was never finished, as after a crash; reading as far as the blocks go"
                .into(),
            located,
        );
    } else {
        inflated.cut_to_size(located, count);
    }
    Ok(inflated)
}

impl Inflated {
    fn warn(&mut self, message: String, located: &Located) {
        self.warnings.push(Error::invalid(message).in_stream(FILE, located.start));
    }

    /// Drops the padding after the declared size. Records there are kept, with a warning.
    fn cut_to_size(&mut self, located: &Located, count: u64) {
        let (declared, size) = (located.sizes.stream as usize, self.stream.len());
        if count > located.sizes.blocks.into() {
            self.warn(
                format!(
                    "the header declares {} blocks, and there are {count}",
                    located.sizes.blocks
                ),
                located,
            );
        }
        if declared > size && self.damage.is_none() {
            let message =
                format!("the blocks hold {size} of the {declared} bytes that the header declares");
            self.damage =
                Some(Error::new(ErrorKind::Truncated, message).in_stream(FILE, located.start));
        }
        if self.stream.get(declared..).and_then(|rest| rest.iter().copied().max()) > Some(0) {
            let goes_on = Framing::of(&located.header).reaches_beyond(&self.stream, declared);
            let fate =
                if goes_on { "reading them too" } else { "they are no records, and are left out" };
            self.warn(
                format!("the header declares {declared} bytes, and the blocks hold more; {fate}"),
                located,
            );
            if goes_on {
                return;
            }
        }
        self.stream.truncate(declared);
    }
}
