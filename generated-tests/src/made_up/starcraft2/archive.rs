//! The plainest archive that the game's format allows: the first version, with nothing compressed.

use std::num::Wrapping;

const HEADER_SIZE: usize = 32;
const HASH_ROWS: usize = 32;
const EXISTS_AS_ONE_UNIT: u32 = 0x8100_0000;
const FIRST_SALT: Wrapping<u32> = Wrapping(0xEEEE_EEEE);

/// The five pages of numbers from which names are hashed and tables enciphered.
struct Keys([[Wrapping<u32>; 256]; 5]);

/// What a page is for.
#[derive(Clone, Copy)]
enum Page {
    Row,
    FirstCheck,
    SecondCheck,
    TableKey,
    Cipher,
}

impl Keys {
    fn new() -> Self {
        let mut seed = 0x0010_0001_u32;
        let mut next_half = || {
            seed = (seed * 125 + 3) % 0x002A_AAAB;
            seed & 0xFFFF
        };
        let mut pages = [[Wrapping(0); 256]; 5];
        for column in 0..256 {
            for page in &mut pages {
                page[column] = Wrapping(next_half() << 16 | next_half());
            }
        }
        Self(pages)
    }

    fn hash(&self, name: &str, page: Page) -> u32 {
        let mut hash = Wrapping(0x7FED_7FED);
        let mut salt = FIRST_SALT;
        for letter in name.to_ascii_uppercase().bytes() {
            hash = self.0[page as usize][usize::from(letter)] ^ (hash + salt);
            salt = Wrapping(u32::from(letter) + 3) + hash + salt + (salt << 5);
        }
        hash.0
    }

    fn enciphered(&self, rows: &[[u32; 4]], table: &str) -> Vec<u8> {
        let mut key = Wrapping(self.hash(table, Page::TableKey));
        let mut salt = FIRST_SALT;
        let mut bytes = Vec::new();
        for &word in rows.as_flattened() {
            salt += self.0[Page::Cipher as usize][usize::from(key.0.to_le_bytes()[0])];
            bytes.extend((word ^ (key + salt).0).to_le_bytes());
            key = ((!key << 21) + Wrapping(0x1111_1111)) | key >> 11;
            salt = Wrapping(word) + salt + (salt << 5) + Wrapping(3);
        }
        bytes
    }
}

fn word(number: usize) -> u32 {
    number.try_into().unwrap()
}

/// An archive of these members.
pub(super) fn of(members: &[(String, Vec<u8>)]) -> Vec<u8> {
    const FREE: [u32; 4] = [u32::MAX; 4];
    const NO_LOCALE: u32 = 0;
    let keys = Keys::new();
    let mut contents: Vec<u8> = Vec::new();
    let mut blocks = Vec::new();
    let mut rows = [FREE; HASH_ROWS];
    for (name, content) in members {
        let mut row = keys.hash(name, Page::Row) as usize % HASH_ROWS;
        while rows[row] != FREE {
            row = (row + 1) % HASH_ROWS;
        }
        let first_check = keys.hash(name, Page::FirstCheck);
        let second_check = keys.hash(name, Page::SecondCheck);
        rows[row] = [first_check, second_check, NO_LOCALE, word(blocks.len())];
        let size = word(content.len());
        blocks.push([word(HEADER_SIZE + contents.len()), size, size, EXISTS_AS_ONE_UNIT]);
        contents.extend(content);
    }

    let rows_at = HEADER_SIZE + contents.len();
    let blocks_at = rows_at + size_of_val(&rows);
    let end = blocks_at + size_of_val(&blocks[..]);
    let version_and_sector_size = 3 << 16;
    let header =
        [HEADER_SIZE, end, version_and_sector_size, rows_at, blocks_at, HASH_ROWS, blocks.len()];
    let mut archive = b"MPQ\x1A".to_vec();
    archive.extend(header.into_iter().flat_map(|number| word(number).to_le_bytes()));
    archive.extend(contents);
    archive.extend(keys.enciphered(&rows, "(hash table)"));
    archive.extend(keys.enciphered(&blocks, "(block table)"));
    archive
}
