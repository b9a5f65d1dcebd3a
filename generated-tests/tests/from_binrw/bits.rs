//! Directives among bits.

use actionwire_schema::*;

#[layout(serde, bits = MsbFirst)]
#[derive(Copy, Eq)]
#[brw(repr = u3)]
pub enum Channel {
    Left = 1,
    Right,
    Both = 7,
}

#[layout(serde, bits = MsbFirst)]
#[br(import(channel: Channel))]
pub enum Gain {
    #[br(pre_assert(channel == Channel::Both))]
    Two(#[wire(repr(u5))] u8, #[wire(repr(u5))] u8),
    #[br(pre_assert(channel != Channel::Both))]
    One(#[wire(repr(u5))] u8),
}

#[layout(serde, bits = MsbFirst)]
pub enum Event {
    #[brw(magic = 1u8)]
    Stop,
    #[brw(magic = 2u8)]
    Seek(#[wire(repr(u11))] u16),
}

#[layout(serde, bits = MsbFirst)]
#[brw(magic = 0xA5u8)]
pub struct Frame {
    pub has_gain: bool,
    pub channel: Channel,
    #[br(if(has_gain), args(channel))]
    pub gain: Option<Gain>,
    #[wire(repr(u3))]
    #[bw(calc = samples.len() as u8)]
    count: u8,
    #[br(count = count)]
    #[wire(repr(u4))]
    pub samples: Vec<u8>,
    #[wire(repr(u2))]
    #[br(map = |code: u8| 8000u32 << code)]
    #[bw(map = |rate| (rate / 8000).trailing_zeros() as u8)]
    pub rate: u32,
    #[brw(magic = b"x")]
    #[wire(repr(u6))]
    #[br(assert(level < 50))]
    pub level: u8,
    #[br(temp)]
    #[bw(calc = level % 2 == 1)]
    parity: bool,
    pub event: Event,
}

#[layout(serde, bits = LsbFirst)]
pub struct Spaced {
    #[wire(repr(u3))]
    #[brw(pad_after = 1)]
    pub first: u8,
    #[wire(repr(u3))]
    #[brw(align_after = 2)]
    pub second: u8,
    #[wire(repr(u3))]
    pub third: u8,
    #[wire(repr(u3))]
    #[brw(pad_size_to = 2)]
    pub fourth: u8,
    #[wire(repr(u2))]
    pub skip: u8,
    #[br(pad_before = skip)]
    pub last: bool,
}

#[layout(serde, bits = LsbFirst)]
pub struct Tail {
    pub flag: bool,
    #[br(parse_with = binrw::helpers::until_eof)]
    pub words: Vec<u8>,
}

#[layout(serde)]
#[brw(repr = u8)]
pub enum Plain {
    A,
    B,
}

#[layout(serde)]
pub enum Marked {
    #[brw(magic = 1u8)]
    A,
    Other(u8),
}

#[layout(serde, bits = LsbFirst)]
pub struct Holder {
    pub flag: bool,
    pub plain: Plain,
    pub name: binrw::NullString,
}

#[layout(serde)]
pub struct Bytewise {
    pub channel: Channel,
    pub frame: Frame,
    pub marked: Marked,
    pub big: u128,
    pub wide: binrw::NullWideString,
    pub floats: (f32, [f64; 40]),
    #[br(map = |bits: u32| f32::from_bits(bits))]
    #[bw(map = |float| float.to_bits())]
    pub float: f32,
    #[br(ignore)]
    pub cache: Option<u8>,
}

mod generated {
    use super::*;
    generated_tests!(layouts(Channel, Event, Frame, Spaced, Tail, Holder, Bytewise));
}
