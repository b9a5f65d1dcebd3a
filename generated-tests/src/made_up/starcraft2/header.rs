//! All that comes before the archive, written without the library's layouts.

const ARCHIVE_AT: u32 = 512;

// The byte with which each kind of value starts.
const BLOB: u8 = 2;
const STRUCT: u8 = 5;
const INTEGER: u8 = 9;

/// A number, a count or a tag: doubled to make room for a sign, and then seven bits to a byte.
fn varint(number: u32) -> Vec<u8> {
    let mut unwritten = u64::from(number) << 1;
    let mut bytes = Vec::new();
    while unwritten >= 0x80 {
        bytes.push(unwritten.to_le_bytes()[0] | 0x80);
        unwritten >>= 7;
    }
    bytes.push(unwritten.to_le_bytes()[0]);
    bytes
}

fn length_of<T>(items: &[T]) -> u32 {
    items.len().try_into().unwrap()
}

fn integer(number: u32) -> Vec<u8> {
    [vec![INTEGER], varint(number)].concat()
}

fn blob(bytes: &[u8]) -> Vec<u8> {
    [&[BLOB], &varint(length_of(bytes))[..], bytes].concat()
}

/// A struct of these fields, each a tag and a value.
fn structure(fields: &[(u32, Vec<u8>)]) -> Vec<u8> {
    let mut bytes = [vec![STRUCT], varint(length_of(fields))].concat();
    for (tag, value) in fields {
        bytes.extend(varint(*tag));
        bytes.extend(value);
    }
    bytes
}

/// The front of a replay of release 5.0.0 that is `loops` long.
pub(super) fn front(base_build: u32, loops: u32) -> Vec<u8> {
    let version = structure(&[
        (1, integer(5)),
        (2, integer(0)),
        (3, integer(0)),
        (4, integer(base_build)),
        (5, integer(base_build)),
    ]);
    let signature = blob(b"StarCraft II replay\x1B11");
    let content = structure(&[(0, signature), (1, version), (3, integer(loops))]);

    let room_for_content = ARCHIVE_AT;
    let mut front = b"MPQ\x1B".to_vec();
    front.extend(room_for_content.to_le_bytes());
    front.extend(ARCHIVE_AT.to_le_bytes());
    front.extend(length_of(&content).to_le_bytes());
    front.extend(content);
    front.resize(ARCHIVE_AT as usize, 0);
    front
}
