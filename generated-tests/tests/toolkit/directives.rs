//! binrw's own directives and types, in the all-versions types and in the era variants.

use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::num::NonZeroU8;

use actionwire_schema::ErrorKind::{Invalid, Truncated, Unrepresentable};
use actionwire_schema::binrw::BinRead;
use actionwire_schema::binrw::helpers::{read_u24, write_u24};
use actionwire_schema::{ActionId, Error, Layout, actions, layout};

use crate::{Rev, assert_fails, assert_wire, bytes};

#[layout(Rev)]
#[example(A, "01 02000000 0708", Self { items: vec![7, 8] })]
struct Counted {
    #[br(temp)]
    #[bw(try_calc = u32::try_from(items.len()))]
    count: u32,
    #[br(count = count)]
    items: Vec<u8>,
}

#[layout(Rev)]
#[example(A, "02 03", Self { base: 3, bonus: 1, total: 4 })]
struct Calculated {
    base: u8,
    #[wire(since = B, default = 1)]
    bonus: u8,
    #[br(calc = u16::from(base) + u16::from(bonus))]
    #[bw(ignore)]
    total: u16,
}

#[layout(Rev)]
#[example(A, "03 01", Self { kind: 1, detail: None })]
#[example(B, "03 00", Self { kind: 0, detail: None })]
struct Conditional {
    kind: u8,
    #[wire(since = B)]
    #[br(if(kind == 1))]
    detail: Option<u16>,
}

#[layout(Rev)]
struct Mapped {
    #[br(map = |byte: u8| byte != 0)]
    #[bw(map = |on| u8::from(*on))]
    on: bool,
}

#[layout(Rev)]
#[example(A, "05 32", Self { percent: 50 })]
struct Asserted {
    #[br(assert(percent <= if version < Rev::C { 100 } else { 200 }))]
    percent: u8,
}

#[layout(Rev)]
#[example(A, "06 010203 04", Self { wide: 0x03_0201, count: NonZeroU8::new(4) })]
struct Parsed {
    #[br(parse_with = read_u24)]
    #[bw(write_with = write_u24)]
    wide: u32,
    #[br(map = NonZeroU8::new)]
    #[bw(map = |count| count.map_or(0, NonZeroU8::get))]
    count: Option<NonZeroU8>,
}

#[layout(Rev)]
#[br(import(length: u8))]
struct Body {
    #[br(count = length)]
    data: Vec<u8>,
    #[wire(since = B, default)]
    checksum: u8,
}

#[layout(Rev)]
#[example(A, "07 01 aa", Self { body: Body { data: vec![0xAA], checksum: 0 } })]
struct Importing {
    #[br(temp)]
    #[bw(try_calc = u8::try_from(body.data.len()))]
    length: u8,
    #[br(args(length))]
    body: Body,
}

#[layout(Rev)]
#[brw(magic = b"OK")]
#[example(A, "08 4f4b 01 0200", Self { pair: (1, 2) })]
struct Foreign {
    #[wire(binrw)]
    pair: (u8, u16),
}

#[actions(Rev, id = u8, nested(Body))]
enum Directed {
    #[id(1)]
    Counted(Counted),
    #[id(2)]
    Calculated(Calculated),
    #[id(3)]
    Conditional(Conditional),
    #[id(4)]
    Mapped(Mapped),
    #[id(5)]
    Asserted(Asserted),
    #[id(6)]
    Parsed(Parsed),
    #[id(7)]
    Importing(Importing),
    #[id(8)]
    Foreign(Foreign),
}

actionwire_schema::generated_tests!(Directed);

#[test]
fn count_and_temp() {
    let era = b::Directed::Counted(b::Counted { items: vec![7, 8] });
    assert_eq!(era.encode().unwrap(), bytes("01 02000000 0708"));
    assert_fails(Counted::decode(&bytes("ffffffff 07"), Rev::A), Truncated, "items[1]");
}

#[test]
fn calc_sees_a_field_that_the_era_lacks() {
    let early = a::Directed::Calculated(a::Calculated { base: 3, total: 4 });
    assert_eq!(a::Directed::decode(&[2, 3]).unwrap(), early);
    let late = b::Directed::Calculated(b::Calculated { base: 3, bonus: 5, total: 8 });
    assert_eq!(b::Directed::decode(&[2, 3, 5]).unwrap(), late);
}

#[test]
fn if_joins_the_versions_and_never_drops_a_value() {
    let detailed = Conditional::default().with_kind(1).with_detail(Some(2));
    assert_wire(&detailed, Rev::B, "01 0200");
    assert_fails(detailed.encode(Rev::A), Unrepresentable, "detail");
    assert_fails(detailed.clone().with_kind(0).encode(Rev::B), Unrepresentable, "detail");
    assert_fails(detailed.with_detail(None).encode(Rev::B), Unrepresentable, "detail");
    let era = c::Directed::Conditional(c::Conditional { kind: 1, detail: Some(2) });
    assert_eq!(c::Directed::decode(&bytes("03 01 0200")).unwrap(), era);
}

#[test]
fn map_may_not_lose_bits() {
    assert_wire(&Mapped { on: true }, Rev::A, "01");
    assert_fails(Mapped::decode(&[2], Rev::A), Invalid, "on");
    assert_eq!(a::Directed::decode(&[4, 1]).unwrap(), a::Directed::Mapped(a::Mapped { on: true }));
    assert_fails(a::Directed::decode(&[4, 2]), Invalid, "on");
}

#[test]
fn assert_sees_the_version_and_holds_for_writing() {
    assert_wire(&Asserted { percent: 150 }, Rev::C, "96");
    assert_fails(Asserted::decode(&[150], Rev::B), Invalid, "percent");
    assert_fails(Asserted { percent: 150 }.encode(Rev::B), Unrepresentable, "percent");
    assert!(c::Directed::decode(&[5, 150]).is_ok());
    assert_fails(b::Directed::decode(&[5, 150]), Invalid, "percent");
}

#[test]
fn parse_with_may_not_truncate() {
    let era = |wide| a::Directed::Parsed(a::Parsed { wide, count: None }).encode();
    assert_eq!(era(0xFF_FFFF).unwrap(), bytes("06 ffffff 00"));
    assert_fails(era(0x100_0000), Unrepresentable, "wide");
}

#[test]
fn import_takes_arguments_after_the_version() {
    let body = Body { data: vec![0xAA, 0xBB], checksum: 9 };
    assert_wire(&Importing { body }, Rev::B, "02 aabb 09");
    let era = a::Directed::Importing(a::Importing { body: a::Body { data: vec![0xAA] } });
    assert_eq!(a::Directed::decode(&bytes("07 01 aa")).unwrap(), era);
    let long = Importing { body: Body::default().with_data(vec![0; 256]) };
    assert_fails(long.encode(Rev::A), Unrepresentable, "length");
}

#[test]
fn magic_and_foreign_types() {
    assert_wire(&Foreign { pair: (1, 2) }, Rev::A, "4f4b 01 0200");
    assert_fails(Foreign::decode(&bytes("4e4f 01 0200"), Rev::A), Invalid, "magic");
    assert_fails(Foreign::decode(&bytes("4f4b 01 02"), Rev::A), Truncated, "pair");
}

/// Counts the bytes that are read, and fails after the last.
struct Metered(Cursor<Vec<u8>>, usize);

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer)? {
            0 => Err(io::Error::other("the disk is gone")),
            length => {
                self.1 += length;
                Ok(length)
            }
        }
    }
}

impl Seek for Metered {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

#[test]
fn only_the_bytes_of_a_foreign_field_are_read_twice() {
    let mut stream = Metered(Cursor::new(bytes("08 4f4b 01 0200  07 02 aabb 09")), 0);
    for _ in 0..2 {
        Directed::read_args(&mut stream, (Rev::B,)).unwrap();
    }
    assert_eq!(stream.1, 11 + 3);
}

#[test]
fn an_error_keeps_its_cause_and_its_id() {
    let mut stream = Metered(Cursor::new(bytes("08 4f4b 01")), 0);
    let error = Error::from(Directed::read_args(&mut stream, (Rev::B,)).unwrap_err());
    let cause = std::error::Error::source(&error).unwrap().downcast_ref::<io::Error>().unwrap();
    assert_eq!((cause.kind(), error.id()), (io::ErrorKind::Other, Some(ActionId(8))));
    assert_eq!(Directed::decode(&[99], Rev::A).unwrap_err().id(), Some(ActionId(99)));
}
