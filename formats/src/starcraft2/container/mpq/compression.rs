//! Packs and unpacks one unit of a member: all its content, or one sector of it.
//!
//! A unit whose stored size is its plain size is stored as it is. Any other starts with a byte that
//! names its method of compression. The game uses bzip2, and some other programs zlib.

use std::io::Read;

use actionwire_schema::layout;

use super::tables::Block;
use crate::Result;
use crate::replay::inflate::{End, Inflater};

const IMPLODE: &str = "PKWARE implode";
const PIECE_SIZE: usize = 1 << 16;

/// What takes a member's content. It comes piece by piece, so that checking it needs no memory.
pub(super) trait Output {
    fn push(&mut self, piece: &[u8]);

    /// Says that the last `count` bytes have turned out to be wrong. A fault follows.
    fn take_back(&mut self, count: usize);
}

impl Output for Vec<u8> {
    fn push(&mut self, piece: &[u8]) {
        self.extend_from_slice(piece);
    }

    fn take_back(&mut self, count: usize) {
        self.truncate(self.len() - count);
    }
}

/// Why a member's content ends early.
#[derive(Clone, Copy)]
pub(super) enum Fault {
    Damaged,
    SectorSum,
    Unsupported(&'static str),
}

/// The first byte of a compressed unit.
#[layout(crate = crate::schema)]
#[derive(Default)]
pub enum Method {
    /// What the game uses.
    #[default]
    #[brw(magic = 0x10u8)]
    Bzip2,
    /// What some other programs use. None of the methods after it is supported.
    #[brw(magic = 0x02u8)]
    Zlib,
    /// Huffman coding.
    #[brw(magic = 0x01u8)]
    Huffman,
    /// PKWARE's implode.
    #[brw(magic = 0x08u8)]
    Implode,
    /// LZMA.
    #[brw(magic = 0x12u8)]
    Lzma,
    /// Sparse coding, alone or with zlib or bzip2.
    #[wire(ids(0x20 | 0x22 | 0x30))]
    Sparse(u8),
    /// Sound of one or two channels, alone or with Huffman coding.
    #[wire(ids(0x40 | 0x41 | 0x80 | 0x81))]
    Adpcm(u8),
}

/// Gives `output` the content of a unit that should have `size` bytes, and never more than those.
pub(super) fn unpack(
    stored: &[u8],
    block: Block,
    size: usize,
    output: &mut dyn Output,
) -> Result<(), Fault> {
    if stored.len() == size {
        output.push(stored);
        return Ok(());
    }
    if block.has(Block::IMPLODED) {
        return Err(Fault::Unsupported(IMPLODE));
    }
    let mut packed = stored;
    match Method::decode_next(&mut packed).map_err(|_| Fault::Damaged)? {
        Method::Bzip2 => unpack_bzip2(packed, size, output),
        Method::Zlib => unpack_zlib(packed, size, output),
        Method::Huffman => Err(Fault::Unsupported("Huffman coding")),
        Method::Implode => Err(Fault::Unsupported(IMPLODE)),
        Method::Lzma => Err(Fault::Unsupported("LZMA")),
        Method::Sparse(_) => Err(Fault::Unsupported("sparse coding")),
        Method::Adpcm(_) => Err(Fault::Unsupported("ADPCM")),
    }
}

fn unpack_zlib(packed: &[u8], size: usize, output: &mut dyn Output) -> Result<(), Fault> {
    let mut missing = size;
    let end = Inflater::zlib().inflate(packed, size, |piece| {
        missing -= piece.len();
        output.push(piece);
    });
    match end {
        End::Finished { .. } if missing == 0 => Ok(()),
        _ => Err(Fault::Damaged),
    }
}

/// A bzip2 stream is a row of blocks, each with a CRC. One block can swell to 46 MB, so it is passed
/// on in pieces, and the decoder can check it only after the last of them. To know where a block
/// starts and ends, input and output take turns here, and a block that fails is taken back.
fn unpack_bzip2(packed: &[u8], size: usize, output: &mut dyn Output) -> Result<(), Fault> {
    let mut decoder = Bzip2 { state: bzip2::Decompress::new(false), is_finished: false };
    // One byte more than the content shows that a block has ended, or has too much.
    let mut piece = vec![0; PIECE_SIZE.min(size.saturating_add(1))];
    let mut unread = packed;
    if let Some((header, after_header)) = packed.split_first_chunk()
        && let Some(header) = with_smaller_blocks(*header, size)
    {
        decoder.run(&header, &mut [])?;
        unread = after_header;
    }
    let mut missing = size;
    loop {
        // With no room for output, the decoder reads one block and stops.
        let read = decoder.run(unread, &mut [])?.read;
        unread = &unread[read..];

        // With no input, it writes that block, checks it and stops.
        let mut block_size = 0;
        while !decoder.is_finished {
            let written = match decoder.run(&[], &mut piece) {
                Ok(Progress { written, .. }) if block_size + written <= missing => written,
                _ => {
                    output.take_back(block_size);
                    return Err(Fault::Damaged);
                }
            };
            output.push(&piece[..written]);
            block_size += written;
            if written < piece.len() {
                break;
            }
        }
        missing -= block_size;

        if decoder.is_finished && missing == 0 {
            return Ok(());
        }
        let is_out_of_input = read == 0 && block_size == 0;
        if decoder.is_finished || is_out_of_input {
            return Err(Fault::Damaged);
        }
    }
}

/// Another header for a bzip2 stream, if its own states larger blocks than `size` bytes can need.
///
/// The game always states the largest, for which the decoder clears 3.6 MB. Most members are so
/// small that this would take far longer than unpacking them.
fn with_smaller_blocks([b, z, h, stated]: [u8; 4], size: usize) -> Option<[u8; 4]> {
    /// The header's last byte is a digit, which counts in these.
    const BLOCK_UNIT: usize = 100_000;
    // Before a block is sorted, a run of four equal bytes gains a fifth that counts the rest.
    let largest_block = size.saturating_add(size / 4);
    let needed = *b"12345678".get(largest_block / BLOCK_UNIT)?;
    if stated.is_ascii_digit() && stated > needed { Some([b, z, h, needed]) } else { None }
}

struct Bzip2 {
    state: bzip2::Decompress,
    /// Whether it has met the end of the stream.
    is_finished: bool,
}

/// The bytes that one call of the decoder has read and written.
struct Progress {
    read: usize,
    written: usize,
}

impl Bzip2 {
    /// Decodes until it needs more input or more room.
    fn run(&mut self, input: &[u8], room: &mut [u8]) -> Result<Progress, Fault> {
        let read_before = self.state.total_in();
        let written_before = self.state.total_out();
        let status = self.state.decompress(input, room).map_err(|_| Fault::Damaged)?;
        self.is_finished = status == bzip2::Status::StreamEnd;
        let narrow = |count| usize::try_from(count).map_err(|_| Fault::Damaged);
        Ok(Progress {
            read: narrow(self.state.total_in() - read_before)?,
            written: narrow(self.state.total_out() - written_before)?,
        })
    }
}

/// Stores content as the game does: one unit, in bzip2 unless that is no smaller.
pub(super) fn pack(content: &[u8]) -> Result<Vec<u8>> {
    let mut packed = Method::Bzip2.encode()?;
    bzip2::read::BzEncoder::new(content, bzip2::Compression::best()).read_to_end(&mut packed)?;
    Ok(if packed.len() < content.len() { packed } else { content.to_vec() })
}
