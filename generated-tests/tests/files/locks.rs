//! The lock notices a changed place, bound or transform.

use std::io::{self, Write};

use actionwire_schema::model::Schema;
use actionwire_schema::{Bytes, Lazy, Packed, Plain, Shared, Text, layout, versions};
use actionwire_tools::lock::{Harm, Lock};
use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};

/// The schema of a file with these fields, beside these items.
macro_rules! schema {
    ({ $($fields:tt)* } $($item:item)*) => {{
        $($item)*

        #[layout(file)]
        struct Item { $($fields)* }

        Schema::of::<Item>()
    }};
}

/// The stored lock of a schema, which must have witnesses and hold.
#[track_caller]
fn lock_of(schema: &Schema) -> Lock {
    let text = Lock::of(schema).to_string();
    let lock: Lock = text.parse().unwrap();
    assert!(text.contains("\n  = ") && lock.check(schema).holds(), "{text}");
    assert_eq!(lock.renewed(schema).to_string(), text);
    lock
}

/// The words of each differ from those of every other, so it takes no luck with the witnesses.
#[track_caller]
fn assert_all_differ(schemas: &[Schema]) {
    for (place, old) in schemas.iter().enumerate() {
        let lock = lock_of(old);
        for (_, new) in schemas.iter().enumerate().filter(|(other, _)| *other != place) {
            let breaches = lock.check(new).breaches;
            let is_told = breaches.iter().any(|one| one.harm == Harm::Bytes && one.field.is_some());
            assert!(is_told, "{lock}\n{}", Lock::of(new));
        }
    }
}

#[test]
fn how_an_offset_counts_is_locked() {
    macro_rules! offset {
        ($($key:tt)*) => {
            schema!({ #[wire(offset_of = value, $($key)*)] offset: u16, value: u8 })
        };
    }
    macro_rules! nullable {
        ($null:literal) => {
            schema!({ #[wire(offset_of = value, null = $null)] offset: u16, value: Option<u8> })
        };
    }
    assert_all_differ(&[
        offset!(),
        offset!(from = Self),
        offset!(from = here),
        offset!(from = 1),
        offset!(unit = 2),
        nullable!(0),
        nullable!(1),
    ]);
}

#[test]
fn the_offset_of_what_lies_right_before_is_locked() {
    macro_rules! footer {
        ($($key:tt)*) => {
            schema!({ #[wire(at_end)] footer: Footer }
                #[layout]
                struct Footer {
                    #[wire(offset_of = index, $($key)*)]
                    offset: u16,
                    #[wire(length_of = index)]
                    length: u8,
                    #[wire(right_before)]
                    index: u16,
                }
            )
        };
    }
    assert_all_differ(&[footer!(), footer!(unit = 2)]);
}

#[layout]
struct Entry {
    #[wire(offset_of = value, from = origin)]
    offset: i16,
    value: u8,
}

#[test]
fn the_origin_is_locked() {
    assert_all_differ(&[
        schema!({ #[wire(origin)] group: Group } #[layout] struct Group { entry: Entry }),
        schema!({ group: Group } #[layout] struct Group { #[wire(origin)] entry: Entry }),
    ]);
    let by_layout =
        schema!({ group: Group } #[layout] #[wire(origin)] struct Group { entry: Entry });
    let by_field =
        schema!({ #[wire(origin)] group: Group } #[layout] struct Group { entry: Entry });
    assert!(lock_of(&by_layout).check(&by_field).holds());
}

#[test]
fn a_part_of_a_file_is_locked_in_words() {
    let schema = Schema::of::<Entry>();
    let lock = Lock::of(&schema);
    assert!(lock.check(&schema).holds());
    assert!(lock.to_string().ends_with("value: u8 at offset from the origin\n"), "{lock}");
}

#[test]
fn bounds_and_references_are_locked() {
    assert_all_differ(&[
        schema!({ #[wire(length = 2)] value: u16 }),
        schema!({ #[wire(length = 1 + 1)] value: u16 }),
        schema!({ #[wire(leaves = 0)] value: u16 }),
        schema!({ #[wire(if_more)] value: Option<u16> }),
        schema!({ #[wire(repr(OrOffset<u16, 0xC0>))] value: Shared<u16> }),
        schema!({ #[wire(repr(OrOffset<u16, 0xE0>))] value: Shared<u16> }),
    ]);
}

#[test]
fn ids_and_what_gives_a_version_are_locked() {
    #[versions]
    enum Rev {
        V1,
        V2,
    }

    #[layout(Rev)]
    struct Body {
        #[wire(repr(V1 => u8, _ => u16))]
        level: u16,
    }

    macro_rules! version {
        ($old:literal) => {
            schema!({
                flags: u16,
                #[wire(version = if *flags == $old { Rev::V1 } else { Rev::V2 })]
                body: Body,
            })
        };
    }
    macro_rules! ids {
        ($($ids:tt)*) => {
            schema!({ event: Event } #[layout] enum Event { #[wire(ids($($ids)*))] Note(u8) })
        };
    }
    assert_all_differ(&[version!(300), version!(301)]);
    assert_all_differ(&[ids!(1..=200), ids!(1..=201)]);
}

fn inflate(stored: &[u8], plain: &mut Plain) -> io::Result<u64> {
    io::copy(&mut DeflateDecoder::new(stored), plain)
}

fn deflate(plain: &[u8], stored: &mut Vec<u8>) -> io::Result<u64> {
    io::copy(&mut DeflateEncoder::new(plain, Compression::best()), stored)
}

fn store(plain: &[u8], stored: &mut Vec<u8>) -> io::Result<u64> {
    io::copy(&mut DeflateEncoder::new(plain, Compression::none()), stored)
}

fn copy(from: &[u8], to: &mut impl Write) -> io::Result<()> {
    to.write_all(from)
}

fn invert(from: &[u8], to: &mut impl Write) -> io::Result<()> {
    to.write_all(&from.iter().map(|byte| !byte).collect::<Vec<_>>())
}

#[test]
fn a_transform_is_locked_by_what_it_decodes() {
    use inflate as expand;

    macro_rules! packed {
        ($decode:ident, $encode:ident, $type:ty) => {
            schema!({
                #[wire(length_of = text)]
                length: u16,
                #[wire(decode = $decode, encode = $encode)]
                text: $type,
            })
        };
    }
    let lock = lock_of(&packed!(inflate, deflate, Packed<Text>));
    let same = packed!(inflate, store, Lazy<Text>);
    assert!(lock.check(&same).holds(), "{}", lock.check(&same));
    assert_eq!(lock.renewed(&packed!(inflate, store, Packed<Text>)), lock);
    assert!(lock.check(&packed!(expand, store, Packed<Text>)).holds());
    assert!(!lock.check(&packed!(copy, copy, Lazy<Text>)).holds());

    let lock = lock_of(&packed!(copy, copy, Lazy<Bytes>));
    assert!(!lock.check(&packed!(invert, invert, Lazy<Bytes>)).holds());
}

#[test]
fn what_is_claimed_of_plain_bytes_is_locked() {
    assert_all_differ(&[
        schema!({ #[wire(decode = copy, encode = copy)] value: Packed<u16> }),
        schema!({ #[wire(decode = copy, encode = copy, plain_length = 2)] value: Packed<u16> }),
    ]);
}
