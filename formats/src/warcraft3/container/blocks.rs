//! The compressed blocks. Each is a zlib stream of its own, and records run across them.

use flate2::{Compress, Compression, FlushCompress};

use crate::Result;

/// The plain size of every block that the game writes.
pub(super) const BLOCK_SIZE: usize = 8192;

#[derive(Clone, Copy)]
pub(super) struct BlockHeader {
    pub(super) packed: usize,
    pub(super) plain: usize,
    sums: [u16; 2],
}

fn fold(bytes: &[u8]) -> u16 {
    let [a, b, c, d] = crc32fast::hash(bytes).to_le_bytes();
    u16::from_le_bytes([a ^ c, b ^ d])
}

impl BlockHeader {
    pub(super) fn read(bytes: &[u8], wide: bool) -> Option<(Self, &[u8])> {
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

    pub(super) fn matches(self, packed: &[u8], wide: bool) -> bool {
        self.sums[0] == self.own_sum(wide) && self.sums[1] == fold(packed)
    }

    pub(super) fn starts(bytes: &[u8], wide: bool) -> bool {
        Self::read(bytes, wide).is_some_and(|(header, _)| header.sums[0] == header.own_sum(wide))
    }
}

/// Whether a whole block that matches its checksums comes first.
pub(super) fn starts_with_block(bytes: &[u8]) -> bool {
    [false, true].into_iter().any(|wide| {
        BlockHeader::read(bytes, wide).is_some_and(|(header, body)| {
            body.get(..header.packed).is_some_and(|packed| header.matches(packed, wide))
        })
    })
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
