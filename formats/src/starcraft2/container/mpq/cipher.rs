//! MPQ's hash of names and its cipher, after mpyq's description.
//!
//! Both draw on one fixed table of pseudo-random numbers, which has a page for each purpose. The
//! cipher works on words of four bytes, and mixes each plain word into the state for the next. Its
//! keys are hashes of names, so it hides nothing from someone who knows those.

use std::io::{self, Write};

use actionwire_schema::Plain;

use super::tables::Block;

/// What a page of the table is for. The first page picks a name's row, which is not needed here.
#[derive(Clone, Copy)]
enum Page {
    FirstNameHash = 1,
    SecondNameHash = 2,
    Key = 3,
    Cipher = 4,
}

const PAGE_COUNT: usize = 5;
const PAGE_SIZE: usize = 256;

/// Each number is two outputs of a linear congruential generator, which fills the pages side by side.
const TABLE: [[u32; PAGE_SIZE]; PAGE_COUNT] = {
    const fn next(state: u32) -> u32 {
        (state * 125 + 3) % 0x2A_AAAB
    }
    let mut table = [[0; PAGE_SIZE]; PAGE_COUNT];
    let mut state = 0x10_0001;
    let mut filled = 0;
    while filled < PAGE_COUNT * PAGE_SIZE {
        let high = next(state);
        let low = next(high);
        table[filled % PAGE_COUNT][filled / PAGE_COUNT] = (high << 16) | (low & 0xFFFF);
        state = low;
        filled += 1;
    }
    table
};

const FIRST_HASH: u32 = 0x7FED_7FED;
const FIRST_SEED: u32 = 0xEEEE_EEEE;

fn look_up(page: Page, byte: u8) -> u32 {
    TABLE[page as usize][usize::from(byte)]
}

/// The next seed, for the hash and the cipher alike.
fn stir(seed: u32, value: u32) -> u32 {
    seed.wrapping_mul(33).wrapping_add(value).wrapping_add(3)
}

/// The hash of a name, whatever its case.
fn hash(name: &str, page: Page) -> u32 {
    let mut hash = FIRST_HASH;
    let mut seed = FIRST_SEED;
    for byte in name.bytes() {
        let letter = byte.to_ascii_uppercase();
        hash = look_up(page, letter) ^ hash.wrapping_add(seed);
        seed = stir(seed, hash.wrapping_add(letter.into()));
    }
    hash
}

/// The two hashes by which the hash table knows a name.
pub(super) fn name_hashes(name: &str) -> [u32; 2] {
    [hash(name, Page::FirstNameHash), hash(name, Page::SecondNameHash)]
}

#[derive(Clone, Copy)]
enum Direction {
    Encrypt,
    Decrypt,
}

/// The key of a table or a member.
#[derive(Clone, Copy)]
pub(super) struct Key(u32);

impl Key {
    pub(super) fn hash_table() -> Self {
        Self(hash("(hash table)", Page::Key))
    }

    pub(super) fn block_table() -> Self {
        Self(hash("(block table)", Page::Key))
    }

    pub(super) fn of_member(name: &str, block: Block) -> Self {
        let without_folders = name.rsplit(['\\', '/']).next().unwrap_or(name);
        let key = hash(without_folders, Page::Key);
        if block.has(Block::KEYED_BY_OFFSET) {
            Self(key.wrapping_add(block.offset) ^ block.size)
        } else {
            Self(key)
        }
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
        self.apply(bytes, Direction::Decrypt)
    }

    /// The `decode` of a layout's field that is encrypted with this key.
    pub(super) fn decoder(self) -> impl Fn(&[u8], &mut Plain) -> io::Result<()> {
        move |stored, plain| plain.write_all(&self.decrypt(stored))
    }

    /// The `encode` of such a field.
    pub(super) fn encoder(self) -> impl Fn(&[u8], &mut Vec<u8>) -> io::Result<()> {
        move |plain, stored| stored.write_all(&self.apply(plain, Direction::Encrypt))
    }

    /// Up to three last bytes, which fill no word, stay as they are.
    fn apply(self, bytes: &[u8], direction: Direction) -> Vec<u8> {
        let Self(mut key) = self;
        let mut seed = FIRST_SEED;
        let mut bytes = bytes.to_vec();
        let (words, _) = bytes.as_chunks_mut();
        for word in words {
            let [lowest_key_byte, ..] = key.to_le_bytes();
            seed = seed.wrapping_add(look_up(Page::Cipher, lowest_key_byte));
            let input = u32::from_le_bytes(*word);
            let output = input ^ key.wrapping_add(seed);
            *word = output.to_le_bytes();

            let plain = match direction {
                Direction::Encrypt => input,
                Direction::Decrypt => output,
            };
            key = (!key << 21).wrapping_add(0x1111_1111) | (key >> 11);
            seed = stir(seed, plain);
        }
        bytes
    }
}
