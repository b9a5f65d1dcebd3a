//! binrw's directives, and layouts inside binrw's own types.

use actionwire_schema::binrw::helpers::{read_u24, write_u24};
use actionwire_schema::binrw::{self, binrw};
use actionwire_schema::{actions, layout};

use crate::robot::{Firmware, Place};

/// A plain binrw type with layouts in it.
#[binrw]
#[brw(big, import(version: Firmware))]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Envelope {
    #[brw(args(version))]
    pub place: Place,
    pub early: Option<crate::robot::v1::Paint>,
}

#[layout(Firmware)]
#[br(import(length: u8))]
pub struct Body {
    #[br(count = length)]
    pub data: Vec<u8>,
    #[wire(since = V2, default)]
    pub checksum: u8,
}

#[layout(Firmware)]
#[brw(magic = b"OK")]
#[br(stream = input, assert(self.is_sound()))]
#[example(V1, "01 4f4b 01 01 aa 010203 07 0102 05", Self {
    on: true, body: Body { data: vec![0xAA], checksum: 0 }, wide: 0x01_0203, level: Some(7), pair: (1, 2),
    place: Place { x: 5, height: 1.5 }, twice: 14,
})]
pub struct Switch {
    #[br(map = |byte: u8| byte != 0)]
    #[bw(map = |on| u8::from(*on))]
    pub on: bool,
    #[br(temp, assert(std::io::Seek::stream_position(input).is_ok()))]
    #[bw(try_calc = u8::try_from(body.data.len()))]
    length: u8,
    #[br(args(length))]
    pub body: Body,
    #[br(parse_with = read_u24)]
    #[bw(write_with = write_u24)]
    pub wide: u32,
    #[br(if(on && version >= Firmware::V1))]
    pub level: Option<u8>,
    #[wire(binrw)]
    pub pair: (u8, u8),
    pub place: Place,
    #[br(calc = 2 * u16::from(level.unwrap_or(0)))]
    #[bw(ignore)]
    pub twice: u16,
}

impl Switch {
    fn is_sound(&self) -> bool {
        self.pair != (0xFF, 0xFF)
    }
}

#[actions(Firmware, id = u8, nested(Body))]
pub enum Panel {
    #[id(1)]
    Switch(Switch),
}
