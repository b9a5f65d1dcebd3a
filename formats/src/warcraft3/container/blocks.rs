//! The compressed blocks. Each is a zlib stream of its own, and records run across them.

use actionwire_schema::{Layout, Version, layout, versions};
use flate2::{Compress, Compression, FlushCompress};

use crate::Result;

/// The plain size of every block that the game writes.
pub(crate) const BLOCK_SIZE: usize = 8192;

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
#[example(Narrow, "3412 0020 0100 0200", Self { packed: 0x1234, plain: 8192, sums: [1, 2] })]
#[example(Wide, "34120000 00200000 0100 0200", Self { packed: 0x1234, plain: 8192, sums: [1, 2] })]
pub struct BlockHeader {
    #[wire(repr(Narrow => u16, Wide => u32))]
    pub(crate) packed: u32,
    #[wire(repr(Narrow => u16, Wide => u32))]
    pub(crate) plain: u32,
    /// Of the header with zeros here, and of the packed bytes. A wrong one is only a warning.
    sums: [u16; 2],
}

fn fold(bytes: &[u8]) -> u16 {
    let [a, b, c, d] = crc32fast::hash(bytes).to_le_bytes();
    u16::from_le_bytes([a ^ c, b ^ d])
}

impl BlockHeader {
    pub(crate) fn read(mut bytes: &[u8], width: BlockWidth) -> Option<(Self, &[u8])> {
        Self::decode_next(&mut bytes, width).ok().map(|header| (header, bytes))
    }

    fn own_sum(self, width: BlockWidth) -> u16 {
        fold(&self.with_sums([0; 2]).encode(width).unwrap_or_default())
    }

    pub(crate) fn matches(self, packed: &[u8], width: BlockWidth) -> bool {
        self.sums == [self.own_sum(width), fold(packed)]
    }

    pub(crate) fn starts(bytes: &[u8], width: BlockWidth) -> bool {
        Self::read(bytes, width).is_some_and(|(header, _)| header.sums[0] == header.own_sum(width))
    }
}

/// Whether a whole block that matches its checksums comes first.
pub(crate) fn starts_with_block(bytes: &[u8]) -> bool {
    BlockWidth::ALL.iter().any(|&width| {
        BlockHeader::read(bytes, width).is_some_and(|(header, body)| {
            body.get(..header.packed as usize).is_some_and(|packed| header.matches(packed, width))
        })
    })
}

/// Compresses a stream as the game does. Returns the blocks and their number.
pub(crate) fn write(stream: &[u8], width: BlockWidth) -> Result<(Vec<u8>, usize)> {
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
        let [size, plain] =
            [packed.len(), BLOCK_SIZE].map(|size| size.try_into().unwrap_or(u32::MAX));
        let header = BlockHeader { packed: size, plain, sums: [0; 2] };
        header.with_sums([header.own_sum(width), fold(&packed)]).encode_into(&mut blocks, width)?;
        blocks.extend(&packed);
    }
    Ok((blocks, count))
}
