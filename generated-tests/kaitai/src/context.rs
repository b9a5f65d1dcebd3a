//! Layouts that depend on what holds them: by arguments, and by a byte order from the data.

use actionwire_schema::{Fixed, Text, actions, layout};

#[layout(serde)]
#[derive(Debug, Clone, Copy, PartialEq)]
#[brw(repr = u8)]
pub enum Kind {
    Empty = 0,
    Short = 1,
    Long = 7,
}

#[layout(serde)]
pub struct Head {
    pub kind: Kind,
    #[br(assert(width < 5))]
    pub width: u8,
}

#[layout(serde)]
#[br(import(kind: Kind, width: u8))]
pub enum Body {
    #[br(pre_assert(kind == Kind::Empty))]
    Nothing,
    #[br(pre_assert(kind == Kind::Short))]
    #[brw(magic = 9u8)]
    Marked(u16),
    Cells(#[br(count = width)] Vec<u16>),
}

#[layout(serde)]
#[br(import { width: u8, is_named: bool = true })]
pub struct Line {
    #[br(count = u16::from(width) + 1)]
    pub cells: Vec<u8>,
    #[br(if(is_named))]
    pub name: Option<Text>,
}

#[layout(serde)]
#[brw(magic = b"T")]
#[br(import(width: u8))]
pub enum Tile {
    #[brw(magic = 1u8)]
    Plain,
    #[brw(magic = 2u8)]
    Lined(#[br(args { width, is_named: width == 2 })] Line),
}

#[layout(serde)]
#[br(import(depth: u8))]
pub struct Nest {
    pub mark: u8,
    #[br(if(depth < 2), args(depth + 1))]
    pub inner: Option<Box<Nest>>,
}

#[layout(serde)]
pub struct Message {
    pub head: Head,
    #[br(args(head.kind, head.width))]
    pub body: Body,
    #[br(count = head.width, args { inner: actionwire_schema::binrw::args! { width: head.width } })]
    pub lines: Vec<Line>,
    #[br(args(head.width))]
    pub tiles: [[Tile; 2]; 2],
    #[br(args(0))]
    pub nest: Nest,
}

#[layout(serde)]
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Order {
    #[brw(magic = b"II")]
    Little,
    #[brw(magic = b"MM")]
    Big,
}

#[layout(serde)]
pub enum Reading {
    #[brw(magic = 1u16)]
    Whole(i32),
    #[brw(magic = 2u16)]
    Real(f32, f64),
}

#[layout(serde)]
pub struct Entry {
    pub tag: u16,
    #[brw(big)]
    pub always_big: u16,
    #[br(if(tag & 1 == 1))]
    pub stamp: Option<u64>,
    pub shift: i64,
    #[wire(repr(u24))]
    pub colour: u32,
    #[wire(repr(i16))]
    pub height: Fixed<2>,
    pub reading: Reading,
}

#[layout(serde)]
#[br(import(is_big: bool), is_big = is_big)]
pub enum Unit {
    #[brw(magic = 1u8)]
    Metres(u32),
    #[brw(magic = 2u8)]
    Feet(u16),
}

#[layout(file, serde)]
#[br(is_big = order == Order::Big)]
pub struct Picture {
    pub order: Order,
    #[wire(constant = 42)]
    answer: u16,
    #[wire(offset_of = entries)]
    offset: u32,
    #[wire(repr(List<u16>))]
    pub entries: Vec<Entry>,
    #[br(args(order == Order::Little))]
    pub unit: Unit,
}

#[actions(id = u8, serde)]
pub enum Record {
    #[id(1)]
    Message(Message),
    #[id(2)]
    Picture(Picture),
}
