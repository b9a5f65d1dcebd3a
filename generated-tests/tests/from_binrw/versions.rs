//! Directives on an axis, and beside `#[wire]`.

use actionwire_schema::binrw::{NullString, helpers::until_eof};
use actionwire_schema::*;

#[versions(eras, serde, visit)]
pub enum Rev {
    V1,
    V2,
    V3,
}

#[layout(Rev)]
#[derive(Copy, Eq)]
#[brw(repr = u8)]
pub enum Stance {
    Hold = 1,
    #[wire(since = V2)]
    Chase,
    #[wire(until = V3)]
    Flee = 9,
}

#[layout(Rev)]
pub enum Target {
    #[brw(magic = 0u8)]
    Nothing,
    #[brw(magic(..V2 => 1u8, _ => 2u8))]
    Point {
        x: i16,
        #[wire(since = V3, default)]
        #[brw(pad_after = 2)]
        y: i16,
    },
    #[wire(since = V2)]
    #[brw(magic = 1u8)]
    Unit(u32, #[wire(since = V3)] Option<Stance>),
    Unknown(u8),
}

#[layout(Rev)]
#[brw(magic(V1 => b"OLD", _ => b"NEW"))]
pub struct Order {
    pub stance: Stance,
    #[wire(since = V2, default)]
    #[brw(magic = b'L', pad_before = 1, align_after = 4)]
    #[br(assert(level != 0))]
    pub level: u8,
    #[wire(since = V2)]
    #[bw(calc = units.len() as u8)]
    count: u8,
    #[wire(since = V2, default)]
    #[br(count = count)]
    pub units: Vec<u16>,
    #[br(if(stance == Stance::Hold))]
    pub target: Option<Target>,
    #[wire(until = V3, default)]
    #[brw(pad_size_to = 8)]
    pub name: NullString,
}

#[layout(Rev)]
#[br(import(width: u8))]
pub struct Row {
    #[br(count = width % 4)]
    pub cells: Vec<u8>,
    #[wire(since = V2, default)]
    pub sum: u8,
    #[br(if(version >= Rev::V3 && width > 1))]
    pub spare: Option<u8>,
}

#[layout(Rev)]
#[wire(order(V3 => [height, width, on, rows, text]))]
pub struct Grid {
    pub width: u8,
    #[bw(calc = rows.len() as u8)]
    #[brw(pad_after = 1)]
    height: u8,
    #[br(count = height, args { inner: (width,) })]
    pub rows: Vec<Row>,
    #[wire(since = V2, default)]
    #[br(map = |byte: u8| byte != 0)]
    #[bw(map = |on| u8::from(*on))]
    pub on: bool,
    #[wire(since = V2, default)]
    #[br(map = |text: NullString| text.to_string())]
    #[bw(map = |text| NullString::from(text.as_str()))]
    pub text: String,
}

fn sum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, byte| sum.wrapping_add(*byte))
}

#[layout(Rev)]
#[brw(big, magic = 0x7Eu8)]
pub struct Sealed {
    #[wire(length_of(flags..=rest))]
    length: u16,
    #[brw(pad_after = 1)]
    pub flags: u8,
    #[br(if(flags & 1 != 0))]
    #[brw(align_after = 4)]
    pub grid: Option<Grid>,
    #[br(temp)]
    #[bw(calc = flags ^ 0xFF)]
    check: u8,
    #[br(parse_with = until_eof)]
    pub rest: Vec<Target>,
    #[wire(since = V2, checksum_of(..=rest), with = sum)]
    #[brw(magic = b"S")]
    checksum: u8,
}

#[layout(Rev)]
pub struct Pair(#[wire(repr(V1 => u8, _ => u16))] pub u16, #[wire(since = V2, default)] pub u8);

#[layout(Rev)]
pub struct Listed<T> {
    #[bw(try_calc = u8::try_from(items.len()))]
    count: u8,
    #[br(count = count)]
    #[brw(pad_after = 1)]
    pub items: Vec<T>,
}

#[layout(Rev)]
pub enum Either<L, R> {
    #[brw(magic = 0u8)]
    Left(L),
    #[brw(magic = 1u8)]
    Right(R),
}

#[layout(Rev)]
pub struct Batch {
    pub pairs: Listed<Pair>,
    pub either: Either<u8, Stance>,
    #[wire(repr(V1 => u8, _ => u16))]
    #[br(temp)]
    #[bw(calc = words.len() as u16 * 2)]
    size: u16,
    #[br(count = size / 2)]
    pub words: Vec<u16>,
    #[br(calc = words.len())]
    #[bw(ignore)]
    pub total: usize,
}

#[actions(Rev, id = u8)]
pub enum Action {
    #[id(1)]
    Order(Order),
    #[id(2)]
    Grid(Grid),
    #[id(V2.. => 3)]
    Sealed(Sealed),
    #[id(4)]
    Batch(Batch),
}

mod generated {
    use super::*;
    generated_tests!(layouts(Stance, Target, Order, Grid, Sealed, Pair, Batch, Action));
}
