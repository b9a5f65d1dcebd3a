//! MPQ's hash of names and its cipher, after mpyq's description.

use super::tables::Block;

const TABLE: [u32; 0x500] = {
    let (mut table, mut state, mut step) = ([0; 0x500], 0x10_0001_u32, 0);
    while step < 2 * table.len() {
        state = (state * 125 + 3) % 0x2A_AAAB;
        let index = step / 2 % 5 * 0x100 + step / 10;
        table[index] = table[index] << 16 | state & 0xFFFF;
        step += 1;
    }
    table
};

const SEED: u32 = 0xEEEE_EEEE;

fn hash(name: &str, kind: usize) -> u32 {
    let step = |(hash, seed): (u32, u32), byte: u8| {
        let byte = byte.to_ascii_uppercase();
        let hash = TABLE[kind * 0x100 + usize::from(byte)] ^ hash.wrapping_add(seed);
        (hash, seed.wrapping_mul(33).wrapping_add(hash).wrapping_add(u32::from(byte) + 3))
    };
    name.bytes().fold((0x7FED_7FED, SEED), step).0
}

/// The two hashes by which the hash table knows a name.
pub(super) fn name_hashes(name: &str) -> [u32; 2] {
    [hash(name, 1), hash(name, 2)]
}

/// The key of a table or a member.
#[derive(Clone, Copy)]
pub(super) struct Key(u32);

impl Key {
    pub(super) fn hash_table() -> Self {
        Self(hash("(hash table)", 3))
    }

    pub(super) fn block_table() -> Self {
        Self(hash("(block table)", 3))
    }

    pub(super) fn of_member(name: &str, block: Block) -> Self {
        let key = hash(name.rsplit(['\\', '/']).next().unwrap_or(name), 3);
        Self(if block.has(Block::KEYED_BY_OFFSET) {
            key.wrapping_add(block.offset) ^ block.size
        } else {
            key
        })
    }

    /// The key of one of a member's sectors.
    pub(super) fn of_sector(self, index: usize) -> Self {
        Self(self.0.wrapping_add(index.try_into().unwrap_or(0)))
    }

    /// The key of a member's table of sectors.
    pub(super) fn of_sector_table(self) -> Self {
        Self(self.0.wrapping_sub(1))
    }

    pub(super) fn decrypt(self, bytes: &[u8]) -> Vec<u8> {
        self.apply(bytes, |_, output| output)
    }

    pub(super) fn encrypt(self, bytes: &[u8]) -> Vec<u8> {
        self.apply(bytes, |input, _| input)
    }

    /// `plain` picks the plain word from the input and the output. Up to three last bytes stay as they are.
    fn apply(self, bytes: &[u8], plain: impl Fn(u32, u32) -> u32) -> Vec<u8> {
        let (Self(mut key), mut seed, mut bytes) = (self, SEED, bytes.to_vec());
        for word in bytes.as_chunks_mut().0 {
            seed = seed.wrapping_add(TABLE[0x400 + key as usize % 0x100]);
            let input = u32::from_le_bytes(*word);
            let output = input ^ key.wrapping_add(seed);
            *word = output.to_le_bytes();
            key = (!key << 21).wrapping_add(0x1111_1111) | key >> 11;
            seed = seed.wrapping_mul(33).wrapping_add(plain(input, output)).wrapping_add(3);
        }
        bytes
    }
}
