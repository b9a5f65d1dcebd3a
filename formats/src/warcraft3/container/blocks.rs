//! The compressed blocks that follow a file's header.
//!
//! The game cuts its stream of records into pieces of 8 KiB, whatever record a cut falls in, and
//! fills the last piece up with zeros. Each piece is compressed as a zlib stream of its own, which
//! is mostly flushed and not finished. A [`BlockHeader`] before it gives both sizes and two
//! checksums.

use actionwire_schema::{Layout, Version, layout, versions};
use flate2::{Compress, Compression, FlushCompress};

use super::too_large;
use crate::Result;

/// The plain size of every block that the game writes.
const BLOCK_SIZE: usize = 8192;

/// How wide the sizes of a block are.
#[versions(crate = crate::schema)]
pub enum BlockWidth {
    /// Before Reforged.
    Narrow,
    /// From 1.32 on.
    Wide,
}

/// What stands before each block.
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
    /// The checksum of this header, taken while both sums are zero.
    header_sum: u16,
    /// The checksum of the packed bytes.
    data_sum: u16,
}

/// A CRC-32 whose two halves are folded into one.
fn checksum(bytes: &[u8]) -> u16 {
    let [a, b, c, d] = crc32fast::hash(bytes).to_le_bytes();
    u16::from_le_bytes([a ^ c, b ^ d])
}

impl BlockHeader {
    /// The header of a full block that was compressed to these bytes.
    fn for_packed(packed: &[u8], width: BlockWidth) -> Result<Self> {
        let header = Self {
            packed_size: packed.len().try_into().map_err(|_| too_large())?,
            plain_size: BLOCK_SIZE.try_into().map_err(|_| too_large())?,
            header_sum: 0,
            data_sum: checksum(packed),
        };
        Ok(header.with_header_sum(header.expected_header_sum(width)))
    }

    /// Gives the header at the front of `bytes`, and what follows it.
    pub(crate) fn read(mut bytes: &[u8], width: BlockWidth) -> Option<(Self, &[u8])> {
        let header = Self::decode_next(&mut bytes, width).ok()?;
        Some((header, bytes))
    }

    fn expected_header_sum(self, width: BlockWidth) -> u16 {
        let without_sums = Self { header_sum: 0, data_sum: 0, ..self };
        checksum(&without_sums.encode(width).unwrap_or_default())
    }

    /// Whether both checksums are right.
    pub(crate) fn matches(self, packed: &[u8], width: BlockWidth) -> bool {
        self.header_sum == self.expected_header_sum(width) && self.data_sum == checksum(packed)
    }
}

/// Whether a block's header of this width comes first, and matches its checksum.
pub(crate) fn starts_with_header(bytes: &[u8], width: BlockWidth) -> bool {
    BlockHeader::read(bytes, width)
        .is_some_and(|(header, _)| header.header_sum == header.expected_header_sum(width))
}

/// Whether a whole block of either width comes first, and matches its checksums.
pub(crate) fn starts_with_block(bytes: &[u8]) -> bool {
    BlockWidth::ALL.iter().any(|&width| {
        let Some((header, rest)) = BlockHeader::read(bytes, width) else { return false };
        rest.get(..header.packed_size as usize).is_some_and(|packed| header.matches(packed, width))
    })
}

/// Compresses a stream as the game does. Returns the blocks and their number.
pub(crate) fn write(stream: &[u8], width: BlockWidth) -> Result<(Vec<u8>, usize)> {
    let mut pieces: Vec<&[u8]> = stream.chunks(BLOCK_SIZE).collect();
    if pieces.is_empty() {
        // A header that declares no blocks is read as one that was never finished, and whatever
        // follows it as blocks. So an empty stream gets a block too.
        pieces.push(&[]);
    }

    let mut compressor = Compress::new(Compression::default(), true);
    let mut packed = Vec::with_capacity(2 * BLOCK_SIZE);
    let mut blocks = Vec::new();
    for piece in &pieces {
        let mut plain = [0; BLOCK_SIZE];
        plain[..piece.len()].copy_from_slice(piece);
        compressor.reset();
        packed.clear();
        compressor
            .compress_vec(&plain, &mut packed, FlushCompress::Sync)
            .map_err(std::io::Error::from)?;
        BlockHeader::for_packed(&packed, width)?.encode_into(&mut blocks, width)?;
        blocks.extend(&packed);
    }
    Ok((blocks, pieces.len()))
}
