//! Enums by `repr`, by `magic` and by trial.

use actionwire_schema::ErrorKind::{Truncated, UnknownId, Unrepresentable};

crate::twice! {
    [Level, Signed, Command, Chunk, Mixed, Tried, Shared, Headed, Holder, Tree, Wide]

    #[item]
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    #[brw(repr = u16)]
    pub enum Level {
        Low = 1,
        #[default]
        Middle,
        High = 0x100,
    }

    #[item]
    #[derive(Debug)]
    #[brw(big, repr(i16))]
    #[repr(i16)]
    pub enum Signed {
        Below = -1,
        Zero,
        Above = 1 << 8,
    }

    #[item]
    #[derive(Debug)]
    pub enum Command {
        #[brw(magic = 0x10u8)]
        Stop,
        #[brw(magic = 0x11u8)]
        Walk { x: i16, #[brw(pad_after = 1)] y: i16 },
        #[brw(magic = 0x12u8)]
        Wait(u32, Level),
        #[brw(magic(0u8))]
        Select {
            #[bw(calc = units.len() as u8)]
            count: u8,
            #[br(count = count)]
            units: Vec<u16>,
        },
    }

    #[item]
    #[derive(Debug)]
    #[br(return_unexpected_error)]
    pub enum Chunk {
        #[brw(magic = b"fmt ")]
        Format { rate: u32 },
        #[brw(magic = b"data")]
        Data(u32),
        Unknown { id: [u8; 4], size: u32 },
    }

    #[item]
    #[derive(Debug)]
    pub enum Mixed {
        #[brw(magic = b"LONG")]
        Long,
        #[brw(big, magic = 0x0102u16)]
        Big(u16),
        #[brw(magic = 3u8)]
        Short,
    }

    #[item]
    #[derive(Debug)]
    #[br(assert(kind != 9))]
    pub enum Tried {
        #[br(assert(kind < 2))]
        Small { kind: u8, value: u8 },
        Large { kind: u8, value: u32 },
    }

    #[item]
    #[derive(Debug)]
    pub enum Shared {
        #[brw(magic = 1u8)]
        Empty(#[br(assert(self_0 == 0))] u8),
        #[brw(magic = 1u8)]
        Full(u8, u8),
        #[brw(magic = 2u8)]
        Other,
    }

    #[item]
    #[derive(Debug)]
    #[brw(big, magic = b"H")]
    pub enum Headed {
        #[brw(magic = 1u16)]
        One(u16),
        #[brw(magic = 2u16)]
        Two,
    }

    #[item]
    #[derive(Debug)]
    pub struct Holder {
        pub level: Level,
        #[br(if(level == Level::High))]
        pub signs: Option<[Signed; 2]>,
        pub command: Command,
        pub signed: Signed,
    }

    #[item]
    #[derive(Debug)]
    pub enum Tree {
        #[brw(magic = 0u8)]
        Leaf(u8),
        #[brw(magic = 1u8)]
        Fork(Box<Tree>, Box<Tree>),
    }

    #[item]
    #[derive(Debug)]
    pub enum Wide {
        #[brw(magic = -1i64)]
        None,
        #[brw(magic = 0x1_0000_0000i64)]
        Some(f64),
    }
}

#[test]
fn the_rest_gets_only_what_is_unknown() {
    assert!(matches!(ours::Chunk::decode(b"junk\x01\0\0\0"), Ok(ours::Chunk::Unknown { .. })));
    let error = ours::Chunk::decode(b"data\x01").unwrap_err();
    assert_eq!((error.kind(), error.field()), (Truncated, Some("Data.0")));
    let disguised = ours::Chunk::Unknown { id: *b"data", size: 1 };
    assert_eq!(disguised.encode().unwrap_err().kind(), Unrepresentable);
}

#[test]
fn an_unknown_number_is_named() {
    let error = ours::Command::decode(&[0x13]).unwrap_err();
    assert_eq!((error.kind(), error.message()), (UnknownId, "no variant has the value 0x13 (19)"));
    assert_eq!(ours::Level::decode(&[3, 0]).unwrap_err().kind(), UnknownId);
}

#[test]
fn a_variant_that_an_earlier_one_would_take_is_refused() {
    assert_eq!(ours::Shared::Full(1, 2).encode().unwrap(), [1, 1, 2]);
    assert_eq!(ours::Shared::Full(0, 2).encode().unwrap_err().kind(), Unrepresentable);
}

#[test]
fn an_explanation_forgets_the_variants_that_were_tried() {
    let fields = |spans: &[actionwire_schema::Span]| {
        spans.iter().map(|span| span.field.clone()).collect::<Vec<_>>()
    };
    assert_eq!(
        fields(&ours::Tried::explain(&[5, 1, 0, 0, 0]).spans),
        ["Large.kind", "Large.value"]
    );
    assert_eq!(
        fields(&ours::Chunk::explain(b"junk\0\0\0\0").spans).last().unwrap(),
        "Unknown.size"
    );
    assert_eq!(fields(&ours::Mixed::explain(&[1, 2, 0, 0]).spans), ["magic", "Big.0"]);
}
