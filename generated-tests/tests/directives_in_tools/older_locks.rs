//! Locks of formats 1 and 2, which earlier releases have written for these very definitions.

use actionwire_schema::binrw::NullString;
use actionwire_schema::binrw::helpers::{read_u24, write_u24};
use actionwire_schema::{Actions, actions, layout, versions};
use actionwire_tools::lock::Lock;

#[versions]
enum Rev {
    A,
    B,
}

#[layout(Rev, little)]
#[example(A, "01 0200 0708", Self { items: vec![7, 8] })]
struct Counted {
    #[br(temp)]
    #[bw(try_calc = u16::try_from(items.len()))]
    count: u16,
    #[br(count = count)]
    items: Vec<u8>,
}

#[layout(Rev, little)]
#[example(A, "02 03 03", Self { base: 3, bonus: 1, total: 4 })]
struct Calculated {
    base: u8,
    #[wire(since = B, default = 1)]
    bonus: u8,
    #[br(temp)]
    #[bw(calc = *base)]
    _echo: u8,
    #[br(calc = u16::from(base) + u16::from(bonus))]
    #[bw(ignore)]
    total: u16,
}

#[layout(Rev, little)]
struct Point {
    x: u16,
    y: u8,
}

#[layout(Rev, little)]
#[example(A, "03 00", Self { kind: 0, detail: None, place: None })]
struct Conditional {
    kind: u8,
    #[br(if(kind == 1))]
    detail: Option<u16>,
    #[br(if(kind == 2))]
    place: Option<Point>,
}

#[layout(Rev, little)]
#[example(A, "04 01 010203 0200", Self { on: true, wide: 0x03_0201, doubled: 4 })]
struct Mapped {
    #[br(map = |byte: u8| byte != 0)]
    #[bw(map = |on| u8::from(*on))]
    on: bool,
    #[br(parse_with = read_u24)]
    #[bw(write_with = write_u24)]
    wide: u32,
    #[br(map = |half: u16| u32::from(half) * 2)]
    #[bw(map = |whole| (*whole / 2) as u16)]
    doubled: u32,
}

#[layout(Rev, little)]
#[example(A, "05 32 0001", Self { percent: 50, word: 1 })]
struct Asserted {
    #[br(assert(percent <= 100))]
    percent: u8,
    #[brw(big)]
    word: u16,
}

#[layout(Rev, little)]
#[br(import(length: u8))]
struct Body {
    #[br(count = length)]
    data: Vec<u8>,
}

#[layout(Rev, little)]
#[example(A, "06 01 aa", Self { body: Body { data: vec![0xAA] } })]
struct Importing {
    #[br(temp)]
    #[bw(try_calc = u8::try_from(body.data.len()))]
    length: u8,
    #[br(args(length))]
    body: Body,
}

#[layout(Rev, little)]
#[brw(magic = b"OK")]
#[example(A, "07 4f4b 01 0200 6100", Self { pair: (1, 2), name: "a".into() })]
struct Foreign {
    #[wire(binrw)]
    pair: (u8, u16),
    #[wire(binrw)]
    name: NullString,
}

#[layout(Rev, little)]
#[brw(magic = 0x0102u16)]
#[example(A, "08 0201 07 09 0300", Self { marked: 9, rest: vec![3] })]
struct Marked {
    #[brw(magic = 7u8)]
    marked: u8,
    #[br(parse_with = actionwire_schema::binrw::helpers::until_eof)]
    rest: Vec<u16>,
}

#[actions(Rev, id = u8, nested(Body, Point))]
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
    Importing(Importing),
    #[id(7)]
    Foreign(Foreign),
    #[id(8)]
    Marked(Marked),
}

const STORED: [&str; 2] = [
    include_str!("../../stored/locks/directives-1.lock"),
    include_str!("../../stored/locks/directives-2.lock"),
];

#[test]
fn they_hold_for_unchanged_definitions() {
    let schema = Directed::schema();
    for text in STORED {
        let lock: Lock = text.parse().unwrap();
        let verdict = lock.check(&schema);
        assert!(verdict.holds(), "{verdict}");
        assert_eq!(lock.to_string().parse(), Ok(lock.clone()));

        let renewed = lock.renewed(&schema).to_string();
        assert!(renewed.contains("percent: u8, asserts `percent <= 100`"), "{renewed}");
        assert!(renewed.parse::<Lock>().unwrap().check(&schema).holds());
    }
}

#[test]
fn they_still_notice_what_they_say() {
    let edits = [
        ("if kind == 1", "if kind == 3", "detail"),
        ("Option<u16> if kind == 1", "Option<u32> if kind == 1", "detail"),
        ("Vec<u16>, little", "Vec<u16>, big", "rest"),
        ("Vec<u8>", "Vec<u32>", "items"),
        ("count: u16", "count: u32", "count"),
        ("magic 4f4b", "magic 4f4c", "magic"),
    ];
    for text in STORED {
        for (said, other, field) in edits {
            let lock: Lock = text.replace(said, other).parse().unwrap();
            let breaches = lock.check(&Directed::schema()).breaches;
            assert!(
                breaches.iter().any(|breach| breach.field.as_deref() == Some(field)),
                "{other}"
            );
        }
    }
}
