//! Packs and unpacks one unit of a member: all its content, or one sector of it.
//!
//! A unit whose stored size is its plain size is stored as it is. Any other starts with a byte that
//! names its method of compression. The game uses bzip2, and some other programs zlib.

use std::io::Read;

use crabz2::{BlockDecoder, Step};

use super::tables::Block;
use crate::Result;
use crate::replay::inflate::{End, Inflater};

const ZLIB: u8 = 0x02;
const BZIP2: u8 = 0x10;
const IMPLODE: &str = "PKWARE implode";

/// Why a member's content ends early.
#[derive(Clone, Copy)]
pub(super) enum Fault {
    Damaged,
    SectorSum,
    Unsupported(&'static str),
}

/// The name of a method that MPQ has beside zlib and bzip2.
fn other_method(method: u8) -> Option<&'static str> {
    match method {
        0x01 => Some("Huffman coding"),
        0x08 => Some(IMPLODE),
        0x12 => Some("LZMA"),
        0x20 | 0x22 | 0x30 => Some("sparse coding"),
        0x40 | 0x41 | 0x80 | 0x81 => Some("ADPCM"),
        _ => None,
    }
}

/// Shows `see` the content of a unit that should have `size` bytes, and never more than those.
pub(super) fn unpack(
    stored: &[u8],
    block: Block,
    size: usize,
    see: &mut dyn FnMut(&[u8]),
) -> Result<(), Fault> {
    if stored.len() == size {
        see(stored);
        return Ok(());
    }
    if block.has(Block::IMPLODED) {
        return Err(Fault::Unsupported(IMPLODE));
    }
    match *stored {
        [ZLIB, ref packed @ ..] => unpack_zlib(packed, size, see),
        [BZIP2, ref packed @ ..] => unpack_bzip2(packed, size, see),
        [method, ..] if let Some(name) = other_method(method) => Err(Fault::Unsupported(name)),
        _ => Err(Fault::Damaged),
    }
}

fn unpack_zlib(packed: &[u8], size: usize, see: &mut dyn FnMut(&[u8])) -> Result<(), Fault> {
    let mut missing = size;
    let end = Inflater::zlib().inflate(packed, size, |piece| {
        missing -= piece.len();
        see(piece);
    });
    match end {
        End::Finished { .. } if missing == 0 => Ok(()),
        _ => Err(Fault::Damaged),
    }
}

/// A bzip2 stream is a row of blocks, each with a CRC. The decoder hands a block over only once it
/// has matched, so all that `see` is shown is sound.
fn unpack_bzip2(packed: &[u8], size: usize, see: &mut dyn FnMut(&[u8])) -> Result<(), Fault> {
    use crabz2::Error::{InvalidLevel, InvalidMagic, Truncated};

    let mut decoder = BlockDecoder::new();
    let mut block = Vec::new();
    let mut missing = size;
    loop {
        block.clear();
        match decoder.next_block(packed, &mut block) {
            Ok(Step::Block) if block.len() <= missing => {
                see(&block);
                missing -= block.len();
            }
            // The decoder takes any bytes after the end of a stream for the start of another. Once
            // the content is whole and has matched its CRCs, it does not matter that they are none.
            Ok(Step::Eof) | Err(InvalidMagic | InvalidLevel | Truncated) if missing == 0 => {
                return Ok(());
            }
            _ => return Err(Fault::Damaged),
        }
    }
}

/// Stores content as the game does: one unit, in bzip2 unless that is no smaller.
pub(super) fn pack(content: &[u8]) -> Result<Vec<u8>> {
    let mut packed = vec![BZIP2];
    bzip2::read::BzEncoder::new(content, bzip2::Compression::best()).read_to_end(&mut packed)?;
    Ok(if packed.len() < content.len() { packed } else { content.to_vec() })
}
