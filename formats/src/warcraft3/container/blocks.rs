//! The compressed blocks that follow a file's header.
//!
//! The game cuts its stream of records into pieces of 8 KiB, whatever record a cut falls in, and
//! fills the last piece up with zeros. Each piece is compressed as a zlib stream of its own, which
//! is mostly flushed and not finished. Both sizes and two checksums stand before it.

use actionwire_schema::{Bytes, Layout, Version, layout, versions};
use flate2::{Compress, Compression, FlushCompress};

use crate::Result;

/// The plain size of every block that the game writes.
const BLOCK_SIZE: u16 = 8192;
/// The size of a block's two checksums.
const SUMS_SIZE: usize = 2 * size_of::<u16>();

/// How wide the sizes of a block are.
#[versions(serde, crate = crate::schema)]
pub enum BlockWidth {
    /// Before Reforged.
    Narrow,
    /// From 1.32 on.
    Wide,
}

/// All the blocks of a sound file.
#[layout(BlockWidth)]
pub struct Blocks {
    #[wire(repr(List<ToEnd>))]
    pub(super) all: Vec<Block>,
}

/// A block that is whole and matches its checksums.
#[layout(BlockWidth)]
pub struct Block {
    #[wire(length_of = packed, repr(Narrow => u16, Wide => u32))]
    packed_size: u32,
    #[wire(repr(Narrow => u16, Wide => u32))]
    plain_size: u32,
    #[wire(checksum_of(packed_size..=plain_size), with = header_checksum)]
    header_sum: u16,
    #[wire(checksum_of = packed, with = checksum)]
    data_sum: u16,
    #[wire(repr(Blob<ToEnd>))]
    packed: Bytes,
}

/// The start of a [`Block`] as it stands there, by which a cut or damaged one is still read.
#[layout(BlockWidth)]
#[derive(Copy)]
#[size(Narrow => 8, Wide => 12)]
#[example(Narrow, "3412 0020 0100 0200", Self {
    packed_size: 0x1234, plain_size: 8192, header_sum: 1, data_sum: 2,
})]
#[example(Wide, "34120000 00200000 0100 0200", Self {
    packed_size: 0x1234, plain_size: 8192, header_sum: 1, data_sum: 2,
})]
pub struct BlockHeader {
    #[wire(repr(Narrow => u16, Wide => u32))]
    pub(crate) packed_size: u32,
    #[wire(repr(Narrow => u16, Wide => u32))]
    pub(crate) plain_size: u32,
    header_sum: u16,
    data_sum: u16,
}

/// A CRC-32 whose two halves are folded into one.
fn checksum(bytes: &[u8]) -> u16 {
    let [a, b, c, d] = crc32fast::hash(bytes).to_le_bytes();
    u16::from_le_bytes([a ^ c, b ^ d])
}

/// The checksum of the header that has these sizes, in which both sums count as zeros.
fn header_checksum(sizes: &[u8]) -> u16 {
    checksum(&[sizes, &[0; SUMS_SIZE]].concat())
}

impl BlockHeader {
    /// Gives the header at the front of `bytes`, and what follows it.
    pub(crate) fn read(mut bytes: &[u8], width: BlockWidth) -> Option<(Self, &[u8])> {
        let header = Self::decode_next(&mut bytes, width).ok()?;
        Some((header, bytes))
    }
}

/// Whether a block's header of this width comes first, and matches its checksum.
pub(crate) fn starts_with_header(bytes: &[u8], width: BlockWidth) -> bool {
    let Some((header, _)) = BlockHeader::read(bytes, width) else { return false };
    let unsummed = BlockHeader { header_sum: 0, data_sum: 0, ..header }.encode(width);
    unsummed.is_ok_and(|unsummed| checksum(&unsummed) == header.header_sum)
}

/// Whether a [`Block`] of this width comes first.
pub(crate) fn is_sound(mut bytes: &[u8], width: BlockWidth) -> bool {
    Block::decode_next(&mut bytes, width).is_ok()
}

/// Whether a [`Block`] of either width comes first.
pub(crate) fn starts_with_block(bytes: &[u8]) -> bool {
    BlockWidth::ALL.iter().any(|&width| is_sound(bytes, width))
}

impl Blocks {
    /// Compresses a stream as the game does.
    pub(super) fn of(stream: &[u8]) -> Result<Self> {
        let mut pieces: Vec<&[u8]> = stream.chunks(BLOCK_SIZE.into()).collect();
        if pieces.is_empty() {
            // A header that declares no blocks is read as one that was never finished, and whatever
            // follows it as blocks. So an empty stream gets a block too.
            pieces.push(&[]);
        }

        let mut compressor = Compress::new(Compression::default(), true);
        let mut packed = Vec::with_capacity(2 * usize::from(BLOCK_SIZE));
        let mut all = Vec::new();
        for piece in pieces {
            let mut plain = [0; BLOCK_SIZE as usize];
            plain[..piece.len()].copy_from_slice(piece);
            compressor.reset();
            packed.clear();
            compressor
                .compress_vec(&plain, &mut packed, FlushCompress::Sync)
                .map_err(std::io::Error::from)?;
            all.push(Block { plain_size: BLOCK_SIZE.into(), packed: packed.as_slice().into() });
        }
        Ok(Self { all })
    }
}
