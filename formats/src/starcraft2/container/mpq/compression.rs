//! How a member's content is stored: whole or in sectors, each raw or behind a method byte.

use std::borrow::Cow;
use std::io::Read;

use crabz2::{BlockDecoder, Step};
use zlib_rs::adler32::adler32;

use super::cipher::Key;
use super::tables::Block;
use crate::Result;
use crate::replay::inflate::{End, inflate};
use crate::replay::word;

const ZLIB: u8 = 0x02;
const BZIP2: u8 = 0x10;
/// The faster bzip2 decoder holds a whole block, which runs of one byte can swell to 46 MB.
const MOST_IN_BLOCKS: usize = 4 << 20;
/// The methods that MPQ has beside those two.
const UNSUPPORTED: &[(u8, &str)] = &[
    (0x01, "Huffman coding"),
    (0x08, IMPLODE),
    (0x12, "LZMA"),
    (0x20, "sparse coding"),
    (0x22, "sparse coding"),
    (0x30, "sparse coding"),
    (0x40, "ADPCM"),
    (0x41, "ADPCM"),
    (0x80, "ADPCM"),
    (0x81, "ADPCM"),
];
const IMPLODE: &str = "PKWARE implode";
const STEP: usize = 1 << 16;

/// Why a member's content ends early.
#[derive(Clone, Copy)]
pub(super) enum Fault {
    Damaged,
    SectorSum,
    Unsupported(&'static str),
}

/// Takes a member's content piece by piece, so that checking one needs no memory.
pub(super) struct Output<'a> {
    see: &'a mut dyn FnMut(&[u8]),
    size: usize,
    /// How much of it to trust after a fault.
    pub(super) sound: usize,
}

impl<'a> Output<'a> {
    pub(super) fn new(see: &'a mut dyn FnMut(&[u8])) -> Self {
        Self { see, size: 0, sound: 0 }
    }

    fn push(&mut self, bytes: &[u8], goal: usize) -> Result<(), Fault> {
        let (wanted, surplus) = bytes.split_at(bytes.len().min(goal - self.size));
        (self.see)(wanted);
        self.size += wanted.len();
        if surplus.is_empty() { Ok(()) } else { Err(Fault::Damaged) }
    }
}

pub(super) fn unpack(
    stored: &[u8],
    block: Block,
    key: Option<Key>,
    sector_shift: u16,
    output: &mut Output,
) -> Result<(), Fault> {
    let (size, sector_size) = (block.size as usize, 512_usize << sector_shift.min(22));
    let is_packed = block.has(Block::COMPRESSED | Block::IMPLODED);
    let plain = |range: Option<std::ops::Range<usize>>, key: Option<Key>| {
        let bytes = range.and_then(|range| stored.get(range)).ok_or(Fault::Damaged)?;
        Ok(key.map_or(Cow::Borrowed(bytes), |key| key.decrypt(bytes).into()))
    };
    if size == 0 || block.has(Block::SINGLE_UNIT) {
        let length = if is_packed && size > 0 { stored.len() } else { size };
        return unpack_unit(&plain(Some(0..length), key)?, block, size, output);
    }

    let (count, has_sums) =
        (size.div_ceil(sector_size), is_packed && block.has(Block::SECTOR_SUMS));
    let entries = if is_packed { count + 1 + usize::from(has_sums) } else { 0 };
    let table = plain(Some(0..4 * entries), key.map(Key::of_sector_table))?;
    let place = |sector: usize| {
        if is_packed {
            Some(word(&table, 4 * sector)? as usize..word(&table, 4 * sector + 4)? as usize)
        } else {
            Some(sector * sector_size..size.min((sector + 1) * sector_size))
        }
    };
    let mut sums = Vec::new();
    if let Some(packed) =
        plain(place(count), None).ok().filter(|packed| has_sums && !packed.is_empty())
    {
        unpack_unit(
            &packed,
            block,
            4 * count,
            &mut Output::new(&mut |bytes| sums.extend_from_slice(bytes)),
        )?;
    }
    (0..count).try_for_each(|sector| {
        let unit = plain(place(sector), key.map(|key| key.of_sector(sector)))?;
        let stored = word(&sums, 4 * sector).filter(|stored| ![0, u32::MAX].contains(stored));
        if stored.is_some_and(|stored| stored != adler32(0, &unit)) {
            return Err(Fault::SectorSum);
        }
        unpack_unit(&unit, block, sector_size.min(size - output.size), output)
    })
}

fn unpack_unit(stored: &[u8], block: Block, size: usize, output: &mut Output) -> Result<(), Fault> {
    let goal = output.size + size;
    match stored {
        _ if stored.len() == size => output.push(stored, goal),
        _ if block.has(Block::IMPLODED) => Err(Fault::Unsupported(IMPLODE)),
        [ZLIB, packed @ ..] => unzip(packed, goal, output),
        [BZIP2, packed @ ..] if size > MOST_IN_BLOCKS => bunzip_in_pieces(packed, goal, output),
        [BZIP2, packed @ ..] => bunzip(packed, goal, output),
        _ => {
            let method = UNSUPPORTED.iter().find(|(method, _)| stored.first() == Some(method));
            Err(method.map_or(Fault::Damaged, |(_, name)| Fault::Unsupported(name)))
        }
    }?;
    output.sound = output.size;
    if output.size == goal { Ok(()) } else { Err(Fault::Damaged) }
}

fn unzip(packed: &[u8], goal: usize, output: &mut Output) -> Result<(), Fault> {
    let (mut state, mut piece) = (flate2::Decompress::new(true), Vec::new());
    loop {
        piece.clear();
        // Asking for a byte too many makes the decoder go on to its final checksum.
        let end = inflate(&mut state, packed, &mut piece, STEP.min(goal - output.size + 1));
        let pushed = output.push(&piece, goal);
        output.sound = output.size;
        match (end, pushed) {
            (End::Full, Ok(())) => {}
            (End::Finished, Ok(())) => return Ok(()),
            _ => return Err(Fault::Damaged),
        }
    }
}

/// A block comes out only once it has matched its checksum.
fn bunzip(packed: &[u8], goal: usize, output: &mut Output) -> Result<(), Fault> {
    let (mut decoder, mut block) = (BlockDecoder::new(), Vec::new());
    loop {
        block.clear();
        let before = decoder.consumed();
        match decoder.next_block(packed, &mut block) {
            Ok(Step::Block) => output.push(&block, goal)?,
            Ok(Step::Eof) => return Ok(()),
            // It has passed the end mark, and takes the bytes after that for another stream.
            Err(_) if decoder.consumed() > before && output.size == goal => return Ok(()),
            Err(_) => return Err(Fault::Damaged),
        }
        output.sound = output.size;
    }
}

/// A bzip2 block is checked only after it has come out. So input and output take turns: what came
/// out before the decoder asks for more input is sound.
fn bunzip_in_pieces(packed: &[u8], goal: usize, output: &mut Output) -> Result<(), Fault> {
    let mut state = bzip2::Decompress::new(false);
    let mut step = |input: &[u8], piece: &mut [u8]| {
        let (consumed, produced) = (state.total_in(), state.total_out());
        let status = state.decompress(input, piece).map_err(|_| Fault::Damaged)?;
        let [consumed, produced] = [state.total_in() - consumed, state.total_out() - produced]
            .map(|count| usize::try_from(count).unwrap_or(0));
        Ok((status == bzip2::Status::StreamEnd, consumed, produced))
    };
    let (mut unread, mut piece) = (packed, vec![0; STEP]);
    loop {
        let (mut is_finished, consumed, _) = step(unread, &mut [])?;
        unread = &unread[consumed..];
        let before = output.size;
        while !is_finished {
            let produced;
            (is_finished, _, produced) = step(&[], &mut piece)?;
            output.push(&piece[..produced], goal)?;
            if produced < piece.len() {
                break;
            }
        }
        output.sound = output.size;
        if is_finished {
            return Ok(());
        } else if consumed == 0 && output.size == before {
            return Err(Fault::Damaged);
        }
    }
}

/// Stores content as the game does: one unit, in bzip2 unless that is no smaller.
pub(super) fn pack(content: &[u8]) -> Result<Vec<u8>> {
    let mut packed = vec![BZIP2];
    bzip2::read::BzEncoder::new(content, bzip2::Compression::best()).read_to_end(&mut packed)?;
    Ok(if packed.len() < content.len() { packed } else { content.to_vec() })
}
