//! A format in binrw's words.

use actionwire_schema::binrw::{NullString, NullWideString};
use actionwire_schema::{actions, layout};

#[layout(serde)]
#[derive(Debug, Clone, Copy, PartialEq)]
#[brw(repr = u16)]
pub enum Level {
    Low = 1,
    High = 0x100,
}

#[layout(serde)]
#[brw(big, repr = i16)]
pub enum Slope {
    Down = -1,
    Up = 1,
}

#[layout(serde)]
#[brw(big, magic = b"HD")]
pub struct Header {
    #[brw(magic = 0x0102u16)]
    pub level: Level,
    pub slope: Slope,
    #[br(if(level == Level::High))]
    pub peak: Option<u32>,
    #[br(assert(low < 100))]
    pub low: u8,
    #[br(assert(u32::from(low) <= high || matches!(high, 1 | 3..=5)))]
    pub high: u32,
    pub name: NullString,
    pub wide: NullWideString,
}

#[layout(serde)]
pub struct Pair(
    #[bw(try_calc = u8::try_from(self_1.len()))] u8,
    #[br(count = self_0)] pub Vec<u16>,
    #[brw(big)] pub u16,
);

#[layout(serde)]
pub struct Sums {
    #[bw(try_calc = u8::try_from(words.len() * 2 + 4))]
    length: u8,
    #[br(count = (length as i16 - 4) / 2)]
    pub words: Vec<u16>,
    pub flags: u32,
    #[br(if(flags & 0x100 != 0), count = (flags >> 4) % 3)]
    pub list: Option<Vec<u8>>,
    pub tilt: i8,
    #[br(if(tilt % 3 == -1 || tilt / 64 == 0))]
    pub trim: Option<u8>,
    #[br(map = |half: u8| u16::from(half) * 2)]
    #[bw(map = |whole| (*whole / 2) as u8)]
    pub even: u16,
    pub pair: Pair,
}

#[layout(serde)]
pub struct Cell {
    #[brw(align_after = 4)]
    pub name: NullString,
}

#[layout(serde)]
pub struct Spaced {
    #[brw(pad_after = 3)]
    pub kind: u8,
    #[brw(pad_size_to = 6)]
    pub name: NullString,
    #[brw(if(kind.clone() > 100), pad_size_to = 4)]
    pub size: Option<u16>,
    pub cells: [Cell; 2],
    #[br(pad_before = kind & 3)]
    #[bw(pad_before = kind & 3)]
    pub last: u8,
}

#[layout(serde)]
pub enum Step {
    #[brw(magic = 0x10u8)]
    Stop,
    #[brw(magic = 0x11u8)]
    Walk { x: i16, y: i16 },
    #[brw(magic = 0x12u8)]
    Wait(u32, Level),
}

#[layout(serde)]
pub enum Chunk {
    #[brw(magic = b"fmt ")]
    Format {
        rate: u32,
    },
    #[brw(magic = 3u8)]
    Short,
    #[brw(magic = b"data")]
    Data(u32),
    Unknown {
        id: u16,
    },
}

#[layout(serde)]
pub struct Route {
    pub step: Step,
    #[br(parse_with = actionwire_schema::binrw::helpers::until_eof)]
    pub chunks: Vec<Chunk>,
}

#[layout(serde, bits = MsbFirst)]
pub struct Narrow {
    #[wire(repr(u3))]
    #[br(assert(small != 5))]
    pub small: u8,
    #[wire(repr(u9))]
    pub large: u16,
}

#[actions(id = u8, serde)]
pub enum Record {
    #[id(1)]
    Header(Header),
    #[id(2)]
    Sums(Sums),
    #[id(3)]
    Spaced(Spaced),
    #[id(4)]
    Route(Route),
    #[id(5)]
    Narrow(Narrow),
}
