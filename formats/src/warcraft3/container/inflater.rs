//! Inflates one block.

use flate2::Decompress;
use sirocco::Format;
use sirocco::inflate::Decoder;
use zlib_rs::adler32::adler32;

use super::blocks::BLOCK_SIZE;
use crate::replay::inflate::{End, inflate};
use crate::replay::word;
use crate::{Limits, Result};

const ZLIB_HEADER_SIZE: usize = 2;
/// The space that a block is inflated into. The decoder slows down near the end of it.
pub(crate) const ROOM: usize = BLOCK_SIZE + 512;

/// What inflating one block found.
pub(crate) struct Outcome {
    pub(crate) ending: End,
    /// Whether its size and any checksum of zlib's are right.
    pub(crate) agrees: bool,
}

/// How a deflate stream ended, and after how many of its bytes.
type Reach = (End, u64);

pub(crate) struct Inflater(Decoder);

impl Inflater {
    /// Most blocks lack zlib's own checksum, so they are read as raw deflate.
    pub(crate) fn new() -> Self {
        Self(Decoder::new(Format::Deflate))
    }

    /// Appends a block's content to `stream`, even if there is more than its header says.
    pub(crate) fn append(
        &mut self,
        packed: &[u8],
        plain: usize,
        stream: &mut Vec<u8>,
        limits: &Limits,
    ) -> Result<Outcome> {
        let (deflated, before) = (packed.get(ZLIB_HEADER_SIZE..).unwrap_or_default(), stream.len());
        let most = limits.decompressed_size.saturating_sub(before).saturating_add(1);
        let (ending, read) =
            self.append_sound(deflated, stream).unwrap_or_else(|| salvage(deflated, stream, most));
        limits.check_decompressed_size(stream.len())?;
        let content = &stream[before..];
        let adler = usize::try_from(read).ok().and_then(|end| word(deflated, end));
        let adler = adler.filter(|_| ending == End::Finished).map(u32::swap_bytes);
        let has_right_sum = adler.is_none_or(|stored| stored == adler32(1, content));
        Ok(Outcome { ending, agrees: content.len() <= plain && has_right_sum })
    }

    /// Appends nothing if the block is corrupt or too long.
    fn append_sound(&mut self, deflated: &[u8], stream: &mut Vec<u8>) -> Option<Reach> {
        let before = stream.len();
        stream.resize(before + ROOM, 0);
        self.0.reset();
        let progress = self.0.decompress(deflated, &mut stream[before..], false).ok();
        let sound = progress.filter(|progress| !progress.full);
        let ending = sound.as_ref().map(|sound| if sound.done { End::Finished } else { End::Dry });
        let size = sound.map_or(0, |sound| sound.output.len());
        stream.truncate(before + size);
        Some((ending?, self.0.total_in()))
    }
}

/// Unlike the faster decoder, this one tells how much came out before a fault.
#[cold]
fn salvage(deflated: &[u8], stream: &mut Vec<u8>, most: usize) -> Reach {
    let mut state = Decompress::new(false);
    (inflate(&mut state, deflated, stream, most), state.total_in())
}
