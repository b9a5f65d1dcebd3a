//! Messages with every kind of field that is written before its value is known.

use alloc::string::String;
use alloc::vec::Vec;

use actionwire_schema::binrw::NullString;
use actionwire_schema::{
    Bytes, Fixed, Unrecognized, actions, choice, flags, layout, open_enum, transparent, versions,
};

#[versions(serde, eras, numbered, from_str)]
pub enum Rev {
    #[label("1")]
    V1,
    #[label("2")]
    V2,
}

open_enum! {
    pub struct Band(u8) { LOW = 1, HIGH = 2 }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Station(pub u16);
transparent!(Station(u16));

#[flags(Rev, u8)]
pub enum Lights {
    #[bit(0)]
    Red,
    #[bit(1)]
    Green,
}

fn sum(bytes: &[u8]) -> u16 {
    bytes.iter().fold(7, |sum, byte| sum.rotate_left(3) ^ u16::from(*byte))
}

#[layout(Rev)]
pub struct Hello {
    #[wire(length_of(band..=notes))]
    length: Leb128<u32>,
    pub band: Band,
    pub station: Station,
    #[wire(since = V2, default)]
    pub position: [f32; 2],
    #[wire(since = V2, repr(List<ToEnd, Framed<Leb128<u16>, Utf8<Blob<u8>>>>), default)]
    pub notes: Vec<String>,
    #[wire(padding_of(length..=notes), to = 4)]
    pad: (),
    #[wire(checksum_of(..check), with = sum)]
    check: u16,
}

#[layout(Rev)]
pub struct Settings {
    pub lights: Lights,
    #[wire(tag = 9)]
    pub volume: Option<u32>,
    #[wire(tag = 2)]
    pub name: Option<NullString>,
    #[wire(tags(u8, u8, Leb128<u16>))]
    pub unknown: Vec<Unrecognized>,
    #[wire(repr(EndedBy<u16, 0>))]
    pub channels: Vec<u8>,
    #[brw(pad_size_to = 12)]
    #[br(assert(call_sign.len() < 200, "{} is too long", call_sign))]
    pub call_sign: NullString,
}

#[choice(Rev, id = u1, bits = MsbFirst)]
pub enum Gain {
    #[id(0)]
    Automatic,
    #[id(1)]
    #[wire(repr(i9))]
    Fixed(Fixed<2>),
}

#[layout(Rev, bits = MsbFirst)]
pub struct Burst {
    #[wire(length_of = data)]
    length: Leb128<u16>,
    pub gain: Gain,
    #[wire(checksum_of = data, with = sum)]
    check: u16,
    #[wire(repr(Blob<ToEnd>))]
    pub data: Bytes,
    pub is_last: bool,
}

#[layout(Rev, bits = MsbFirst)]
pub struct Signal {
    #[wire(repr(u3))]
    pub strength: u8,
    pub bursts: [Burst; 2],
    #[wire(repr(Framed<u11, List<ToEnd>>))]
    pub samples: Vec<u16>,
}

#[actions(Rev, id = u8, nested(Burst))]
pub enum Message {
    #[id(1)]
    Hello(Hello),
    #[id(2)]
    Settings(Settings),
    #[id(3)]
    Signal(Signal),
}
