//! How a member's content is stored: whole or in sectors, each raw or behind a method byte.

use std::io::Read;

use super::tables::Block;
use crate::Result;
use crate::inflate::{End, inflate};
use crate::word::word;

const ZLIB: u8 = 0x02;
const BZIP2: u8 = 0x10;

/// Appends the content to `output`. `None` means damage, and `output` then has what lies before it.
pub(super) fn unpack(
    stored: &[u8],
    block: Block,
    sector_shift: u16,
    output: &mut Vec<u8>,
) -> Option<()> {
    let size = block.size as usize;
    if !block.has(Block::COMPRESSED) {
        return unpack_unit(stored.get(..size)?, size, output);
    }
    if block.has(Block::SINGLE_UNIT) {
        return unpack_unit(stored, size, output);
    }
    let sector_size = 512_usize << sector_shift.min(22);
    (0..size.div_ceil(sector_size)).try_for_each(|sector| {
        let (start, end) = (word(stored, 4 * sector)?, word(stored, 4 * sector + 4)?);
        unpack_unit(
            stored.get(start as usize..end as usize)?,
            sector_size.min(size - output.len()),
            output,
        )
    })
}

fn unpack_unit(stored: &[u8], size: usize, output: &mut Vec<u8>) -> Option<()> {
    let goal = output.len() + size;
    // Asking for a byte too many makes each decoder go on to its final checksum.
    let is_finished = match stored {
        _ if stored.len() == size => {
            output.extend(stored);
            true
        }
        [ZLIB, packed @ ..] => {
            inflate(&mut flate2::Decompress::new(true), packed, output, size + 1) == End::Finished
        }
        [BZIP2, packed @ ..] => bunzip(packed, output, size + 1),
        _ => false,
    };
    let is_whole = is_finished && output.len() == goal;
    output.truncate(goal);
    is_whole.then_some(())
}

/// A bzip2 block is checked only after it has come out, so on failure the last block is taken back.
fn bunzip(packed: &[u8], output: &mut Vec<u8>, most: usize) -> bool {
    const STEP: usize = 1 << 16;
    let (mut state, goal, mut checked) =
        (bzip2::Decompress::new(false), output.len() + most, output.len());
    // The decoder clears memory for the block size that the header names, which for a small member
    // takes longer than decoding it. A block is at most a quarter longer than its content.
    let [b'B', b'Z', b'h', level @ b'1'..=b'9', ..] = *packed else { return false };
    let needed = u8::try_from(most / 80_000).map_or(level, |extra| extra.saturating_add(b'1'));
    if state.decompress(&[b'B', b'Z', b'h', level.min(needed)], &mut []).is_err() {
        return false;
    }
    loop {
        let (filled, consumed, produced) = (output.len(), state.total_in(), state.total_out());
        let unread = usize::try_from(consumed)
            .ok()
            .and_then(|start| packed.get(start..))
            .unwrap_or_default();
        output.resize(goal.min(filled + STEP), 0);
        let status = state.decompress(unread, &mut output[filled..]);
        output.truncate(filled + usize::try_from(state.total_out() - produced).unwrap_or(0));
        // Input is read only once the block before has passed its check.
        if state.total_in() > consumed {
            checked = filled;
        }
        match status {
            Ok(bzip2::Status::StreamEnd) => return true,
            Ok(_) if output.len() > filled => {}
            _ => {
                output.truncate(checked);
                return false;
            }
        }
    }
}

/// Stores content as the game does: one unit, in bzip2 unless that is no smaller.
pub(super) fn pack(content: &[u8]) -> Result<Vec<u8>> {
    let mut packed = vec![BZIP2];
    bzip2::read::BzEncoder::new(content, bzip2::Compression::best()).read_to_end(&mut packed)?;
    Ok(if packed.len() < content.len() { packed } else { content.to_vec() })
}
