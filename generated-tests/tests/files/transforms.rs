//! Layouts inside compressed, enciphered or trimmed bytes.

use std::cell::Cell;
use std::io::{self, Write};

use actionwire_schema::ErrorKind::{Checksum, Invalid, Limit, Unrepresentable};
use actionwire_schema::{
    Bytes, Layout, Lazy, Packed, Plain, Text, layout, versions, with_plain_limit,
};
use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};

use crate::{assert_fails, bytes, read};

thread_local!(static INFLATED: Cell<usize> = const { Cell::new(0) });

fn inflate(stored: &[u8], plain: &mut Plain) -> io::Result<u64> {
    INFLATED.set(INFLATED.get() + 1);
    io::copy(&mut DeflateDecoder::new(stored), plain)
}

fn deflate(plain: &[u8], stored: &mut Vec<u8>) -> io::Result<u64> {
    io::copy(&mut DeflateEncoder::new(plain, Compression::best()), stored)
}

pub fn xor(bytes: &[u8], key: u8, to: &mut impl Write) -> io::Result<()> {
    to.write_all(&bytes.iter().map(|byte| byte ^ key).collect::<Vec<_>>())
}

#[layout(serde)]
struct Player {
    level: u16,
    name: Text,
}

#[layout(serde, big)]
struct Save {
    #[wire(length_of = player)]
    length: u16,
    #[wire(plain_length_of = player)]
    size: u8,
    #[wire(decode = inflate, encode = deflate)]
    player: Packed<Player>,
    #[wire(plain_checksum_of = player, with = crc32fast::hash)]
    crc: u32,
}

#[layout(serde)]
struct Member {
    #[wire(length_of = data)]
    length: u32,
    #[wire(decode = inflate, encode = deflate)]
    data: Packed<Bytes>,
}

#[layout(serde)]
struct Members {
    #[wire(repr(List<u32>))]
    members: Vec<Member>,
}

#[layout(serde)]
struct Enciphered {
    key: u8,
    #[wire(decode = |stored, plain| xor(stored, *key, plain), encode = |plain, stored| xor(plain, *key, stored))]
    player: Lazy<Player>,
}

fn restore_zeros(stored: &[u8], plain: &mut Plain) -> io::Result<()> {
    plain.write_all(stored)?;
    plain.write_all(&[0; 4][stored.len().min(4)..])
}

fn trim_zeros(plain: &[u8], stored: &mut Vec<u8>) -> io::Result<()> {
    stored.write_all(&plain[..plain.iter().rposition(|byte| *byte != 0).map_or(0, |last| last + 1)])
}

#[layout(serde)]
struct Trimmed {
    #[wire(length_of = value)]
    length: u8,
    #[wire(decode = restore_zeros, encode = trim_zeros)]
    value: Packed<u32>,
}

#[layout(serde)]
struct Entry {
    #[wire(offset_of = data, null = 0)]
    offset: u16,
    #[wire(length_of = data)]
    length: u16,
    #[wire(plain_length_of = data)]
    size: u16,
    #[wire(decode = inflate, encode = deflate)]
    data: Option<Lazy<Bytes>>,
}

#[layout(file, serde)]
struct Pack {
    #[wire(repr(List<u8>))]
    entries: Vec<Entry>,
}

#[layout(serde)]
struct Lossy {
    #[wire(decode = |stored, plain| plain.write_all(stored), encode = |plain, stored| stored.write_all(&plain.to_ascii_lowercase()))]
    text: Packed<Bytes>,
}

#[versions(serde)]
enum Rev {
    V1,
    V2,
}

#[layout(Rev)]
struct Level {
    #[wire(repr(V1 => u8, _ => u16))]
    level: u16,
}

#[layout(Rev)]
struct Versioned {
    #[wire(decode = |stored, plain| xor(stored, 1, plain), encode = |plain, stored| xor(plain, 1, stored))]
    level: Lazy<Level>,
}

actionwire_schema::generated_tests!(layouts(Save, Members, Enciphered, Trimmed, Pack, Versioned));

/// The plain bytes in one block that is not compressed, which `deflate` would not give for long ones.
fn as_stored_block(plain: &[u8]) -> Vec<u8> {
    let length = u16::try_from(plain.len()).unwrap();
    [&[1][..], &length.to_le_bytes(), &(!length).to_le_bytes(), plain].concat()
}

fn saved(plain: &[u8], size: u8, crc: u32) -> Vec<u8> {
    let stored = as_stored_block(plain);
    [&[0, u8::try_from(stored.len()).unwrap(), size][..], &stored, &crc.to_be_bytes()].concat()
}

#[test]
fn the_stored_bytes_are_kept_until_the_content_changes() {
    let plain = b"\x01\x02aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\0";
    let original = saved(plain, 40, crc32fast::hash(plain));
    let mut value: Save = read(&original);
    assert_eq!(value.player.level, 0x0102);

    value.player.level = 7;
    let edited = value.encode().unwrap();
    assert!(edited.len() < original.len());
    assert_eq!(Save::decode(&edited).unwrap(), value);
    value.player.level = 0x0102;
    assert_eq!(value.encode().unwrap(), original);
    assert_ne!(value.without_kept().encode().unwrap(), original);
}

#[test]
fn the_plain_bytes_are_held_to_their_length_and_checksum() {
    let plain = b"\x01\x02a\0";
    let crc = crc32fast::hash(plain);
    assert_fails(
        Save::decode(&saved(plain, 3, crc)),
        Invalid,
        "player: it decodes to more than the 3 bytes",
    );
    assert_fails(Save::decode(&saved(plain, 5, crc)), Invalid, "4 bytes, and 5 are stated");
    assert_fails(Save::decode(&saved(plain, 4, !crc)), Checksum, "player");
    assert_fails(
        Save::decode(&saved(b"\x01\x02a", 3, crc32fast::hash(b"\x01\x02a"))),
        Invalid,
        "player.name",
    );

    let long = Player { level: 1, name: "a".repeat(300).as_str().into() };
    assert_fails(Save { player: long.into() }.encode(), Unrepresentable, "its plain length is 303");
}

#[test]
fn bombs_are_refused_singly_and_together() {
    let member = Member { data: Bytes(vec![0; 400]).into() };
    let file = Members { members: vec![member; 3] }.encode().unwrap();
    assert!(with_plain_limit(1200, || Members::decode(&file)).is_ok());
    assert_fails(with_plain_limit(1199, || Members::decode(&file)), Limit, "members[2].data");
    assert_fails(with_plain_limit(399, || Members::decode(&file)), Limit, "members[0].data");
    assert!(with_plain_limit(1200, || Members::decode(&file)).is_ok());
}

#[layout(serde)]
struct Filled {
    #[wire(plain_length_of = data)]
    size: u8,
    #[wire(decode = |stored, plain| plain.fill_from(DeflateDecoder::new(stored)), encode = deflate)]
    data: Packed<Bytes>,
}

#[layout]
struct Endless {
    #[wire(decode = |_, plain| plain.fill_from(io::repeat(0)), encode = deflate)]
    data: Packed<Bytes>,
}

#[test]
fn a_reader_fills_the_plain_bytes_within_their_bounds() {
    let file = |size| [&[size][..], &as_stored_block(b"abc")].concat();
    assert_eq!(read::<Filled>(&file(3)).data.as_slice(), b"abc");
    assert_fails(Filled::decode(&file(2)), Invalid, "more than the 2 bytes");
    assert_fails(Filled::decode(&file(4)), Invalid, "3 bytes, and 4 are stated");
    assert_fails(Filled::decode(&[3, 0xFF]), Invalid, "it does not decode");
    assert_fails(with_plain_limit(100, || Endless::decode(&[])), Limit, "data");
}

#[test]
fn a_transform_sees_earlier_fields() {
    let value: Enciphered = read(&bytes("10 1110 7110"));
    assert_eq!(value.player.get().unwrap(), &Player { level: 1, name: "a".into() });
    assert_eq!(value.with_key(0x20).encode().unwrap(), bytes("20 2120 4120"));
}

#[test]
fn a_lazy_value_is_converted_with_its_version() {
    let value = Versioned::decode(&[6], Rev::V1).unwrap();
    assert_eq!(value.encode(Rev::V2).unwrap(), [6, 1]);
}

#[test]
fn zeros_that_are_left_out_come_back() {
    assert_eq!(*read::<Trimmed>(&[2, 7, 0]).value, 7);
    assert_eq!(Trimmed { value: 7.into() }.encode().unwrap(), [1, 7]);
}

#[test]
fn a_lazy_value_is_decoded_only_when_it_is_asked_for() {
    let file = [
        &bytes("03 1300 0600 0100  1900 0100 0900  0000 0000 0000")[..],
        &as_stored_block(b"a"),
        b"\xFF",
    ]
    .concat();
    let pack = Pack::decode(&file).unwrap();
    assert_eq!(pack.encode().unwrap(), file);
    let [good, broken] = [0, 1].map(|index| pack.entries[index].data.as_ref().unwrap());
    assert_eq!((good.stated_length(), INFLATED.get()), (Some(1), 0));

    assert_eq!(good.get().unwrap().as_slice(), b"a");
    assert_fails(broken.get(), Invalid, "data: it does not decode");
    assert_eq!(read::<Pack>(&file).entries[2].data, None);
}

/// A layout whose functions have the same names as the others, and do something else.
mod namesake {
    use super::{Bytes, Lazy, Write, io, layout, xor};

    pub fn inflate(stored: &[u8], plain: &mut impl Write) -> io::Result<()> {
        xor(stored, 1, plain)
    }

    pub use inflate as deflate;

    #[layout]
    pub struct Holder {
        #[wire(decode = inflate, encode = deflate)]
        pub data: Lazy<Bytes>,
    }
}

#[test]
fn a_lazy_value_that_moves_takes_the_transform_of_its_new_field() {
    let stored = as_stored_block(b"a");
    let pack = Pack::decode(&[bytes("01 0700 0600 0100"), stored.clone()].concat()).unwrap();
    let data = pack.entries[0].data.clone().unwrap();
    assert_eq!(data.sealed(inflate, deflate, crc32fast::hash).unwrap().stored, stored);

    let moved = data.sealed(namesake::inflate, namesake::deflate, crc32fast::hash).unwrap();
    assert_eq!(*moved.stored, *b"`");
    assert_eq!(namesake::Holder { data }.encode().unwrap(), b"`");
}

#[test]
fn functions_that_do_not_agree_are_found_out() {
    let lossy = Lossy { text: Bytes(b"A".to_vec()).into() };
    assert_fails(lossy.encode(), Unrepresentable, "does not decode to the same bytes");
}

#[test]
fn an_explanation_and_the_model_see_through_it() {
    let spans = Enciphered::explain(&bytes("10 1110 7110")).spans;
    let fields: Vec<_> =
        spans.iter().map(|span| (span.field.as_str(), span.bytes.as_slice())).collect();
    let stored = bytes("1110 7110");
    assert_eq!(
        fields,
        [
            ("key", &[0x10][..]),
            ("player", &stored),
            ("player.level", &[1, 0]),
            ("player.name", b"a\0")
        ]
    );

    let page = actionwire_schema::model::Schema::of::<Save>().to_markdown("Save");
    assert!(page.contains("player.level") && page.contains("plain length of player"), "{page}");
}
