//! `import` and `args`.

use std::io::Cursor;

use actionwire_schema::ErrorKind::Unrepresentable;
use actionwire_schema::binrw::{BinRead, BinWrite};

crate::twice! {
    [Message, Grid, Table, Versioned, Borrowing, Raw, Endianness, Nested, WithPlain, Listing]

    #[item]
    #[derive(Debug)]
    #[br(import(kind: u16))]
    pub enum Body {
        #[br(pre_assert(kind == 1))]
        Small(u8),
        #[br(pre_assert(kind == 0x8100))]
        Large(u32),
        #[br(pre_assert(matches!(kind, 2..=5)))]
        Empty,
    }

    #[item]
    #[derive(Debug)]
    pub struct Message {
        pub kind: u16,
        #[br(args(kind))]
        pub body: Body,
    }

    #[item]
    #[derive(Debug)]
    #[br(import { width: u8, has_sum: bool = false })]
    pub struct Row {
        #[br(count = width)]
        pub cells: Vec<u8>,
        #[br(if(has_sum))]
        pub sum: Option<u8>,
    }

    #[item]
    #[derive(Debug)]
    pub struct Grid {
        pub width: u8,
        #[br(args { width, has_sum: width > 1 })]
        pub top: Row,
        #[br(args { width })]
        pub others: [Row; 2],
        #[br(if(width == 2), args { width: 1 })]
        pub last: Option<Box<Row>>,
    }

    #[item]
    #[derive(Debug)]
    pub struct Table {
        #[bw(calc = rows.first().map_or(0, |row| row.cells.len() as u8))]
        width: u8,
        #[bw(calc = rows.len() as u8)]
        height: u8,
        #[br(count = height, args { inner: binrw::args! { width } })]
        pub rows: Vec<Row>,
    }

    #[item]
    #[derive(Debug)]
    #[brw(import(version: u32))]
    pub struct Entry {
        #[brw(if(version >= 0x0102))]
        pub late: u16,
        #[br(calc = version)]
        #[bw(ignore)]
        pub written_in: u32,
    }

    #[item]
    #[derive(Debug)]
    pub struct Versioned {
        pub version: u32,
        #[br(args(version))]
        #[bw(args(*version))]
        pub entry: Entry,
    }

    #[item]
    #[derive(Debug)]
    #[br(import(sizes: &[u8]))]
    pub struct Parts {
        #[br(count = sizes.len())]
        pub marks: Vec<u16>,
    }

    #[item]
    #[derive(Debug)]
    pub struct Borrowing {
        #[bw(calc = sizes.len() as u8)]
        count: u8,
        #[br(count = count)]
        pub sizes: Vec<u8>,
        #[br(args(&sizes))]
        pub parts: Parts,
    }

    #[item]
    #[derive(Debug)]
    #[br(import_raw(length: usize))]
    pub struct Blob(#[br(count = length)] pub Vec<u8>);

    #[item]
    #[derive(Debug)]
    pub struct Raw {
        #[bw(calc = blob.0.len() as u8 + 1)]
        length: u8,
        #[br(args_raw = usize::from(length) - 1)]
        pub blob: Blob,
    }

    #[item]
    #[derive(Debug)]
    #[brw(import(is_big: bool), is_big = is_big)]
    pub struct Words(pub u16, pub u32);

    #[item]
    #[derive(Debug)]
    pub struct Endianness {
        pub mark: u8,
        #[br(args(mark == b'M'))]
        #[bw(args(*mark == b'M'))]
        pub words: Words,
    }

    #[item]
    #[derive(Debug)]
    #[br(import(kind: u16), pre_assert(kind != 3))]
    pub struct Middle {
        #[br(args(kind))]
        pub body: Body,
    }

    #[item]
    #[derive(Debug)]
    pub struct Nested {
        pub kind: u16,
        #[br(args(kind))]
        pub middle: Middle,
    }

    #[binrw::binrw]
    #[derive(Debug, Clone, PartialEq)]
    #[br(import(length: u8))]
    pub struct Plain {
        #[br(count = length, pad_after = 1)]
        #[bw(pad_after = 1)]
        pub bytes: Vec<u8>,
    }

    #[item]
    #[derive(Debug)]
    pub struct WithPlain {
        pub length: u8,
        #[br(args(length))]
        pub plain: Plain,
        pub by_default: Plain,
    }

    #[item]
    #[derive(Debug)]
    pub struct Listing {
        pub version: u32,
        #[br(parse_with = until_eof, args(version | 0x200))]
        #[bw(args(*version | 0x200))]
        pub entries: Vec<Entry>,
    }
}

#[test]
fn a_variant_that_its_argument_rules_out_is_refused() {
    let error = ours::Message { kind: 1, body: ours::Body::Large(9) }.encode().unwrap_err();
    assert_eq!((error.kind(), error.field()), (Unrepresentable, Some("body")));
}

#[test]
fn a_list_that_differs_from_its_argument_is_refused() {
    let row = |cells: &[u8]| ours::Row { cells: cells.to_vec(), sum: None };
    let error = ours::Table { rows: vec![row(&[1]), row(&[2, 3])] }.encode().unwrap_err();
    assert_eq!((error.kind(), error.field()), (Unrepresentable, Some("rows[1].cells")));
}

#[test]
fn binrw_passes_the_arguments_as_it_would_to_its_own() {
    let arguments: ours::RowBinReadArgs =
        actionwire_schema::binrw::args! { width: 2, has_sum: true };
    let row = ours::Row::read_le_args(&mut Cursor::new([1, 2, 3]), arguments).unwrap();
    assert_eq!((row.cells.as_slice(), row.sum), (&[1, 2][..], Some(3)));

    // The writer has no arguments here, and so writes what there is.
    let mut written = Cursor::new(Vec::new());
    row.write_le(&mut written).unwrap();
    assert_eq!(written.into_inner(), [1, 2, 3]);
}
