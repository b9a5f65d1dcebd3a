//! A byte format with every attribute of our own.

use std::str::FromStr;

use actionwire_schema::*;

use crate::by_hand::*;

#[versions(big, eras, serde)]
pub enum Firmware {
    #[label("1.0")]
    V1,
    #[label("2.0")]
    V2,
    V3,
}

impl FromStr for Firmware {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        Self::ALL.iter().copied().find(|version| version.label() == text).ok_or(())
    }
}

impl serde::Serialize for Firmware {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

#[derive(Debug, Default, PartialEq)]
pub enum Cost {
    #[default]
    Free,
    Fuel,
}

#[flags(Firmware, u8)]
pub enum Gait {
    #[bit(0)]
    Quiet,
    #[bit(..V2 => 1, _ => 7)]
    Fast,
}

open_enum! {
    pub struct Tool(u8) { DRILL = 1, SAW = 2 }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Serial(pub [u8; 2]);
transparent!(Serial([u8; 2]));

#[layout(Firmware)]
#[derive(Copy, Clone, Debug)]
pub struct Place {
    #[wire(repr(V1 => i8, _ => i16))]
    pub x: i16,
    #[wire(since = V2, default = 1.5)]
    pub height: f32,
}

#[layout(Firmware)]
#[meta(Cost::Fuel)]
#[size(V1 => 7 + route.len(), V2 => 5 + 6 * route.len(), _ => 6 + 6 * route.len())]
#[example(V1, "01 09 02 0000 01 01 ff", Self {
    robot: 9, gait: Gait::FAST, pad: Padding::default(), tool: Tool::DRILL, charge: None,
    route: vec![Place { x: -1, height: 1.5 }],
})]
#[unconfirmed("No robot of V3 has walked.")]
pub struct Walk {
    pub robot: u8,
    pub gait: Gait,
    #[wire(until = V2)]
    pub pad: Padding<2>,
    pub tool: Tool,
    #[wire(only(V3))]
    pub charge: Option<u8>,
    #[wire(repr(List<u8>))]
    pub route: Vec<Place>,
}

#[layout(Firmware, little)]
#[meta(Cost::Free)]
#[wire(order(V3.. => [length, robot, count, color, crew, spare]))]
pub struct Paint {
    pub robot: u8,
    #[wire(length_of_rest)]
    length: u16,
    #[wire(count_of = crew, unlisted = 255)]
    count: u8,
    #[wire(default)]
    pub serial: Serial,
    pub color: Rgb,
    pub crew: Crew,
    #[wire(kept, default = 7)]
    #[brw(big)]
    pub spare: u16,
}

#[choice(Firmware, id = u8)]
pub enum Reading {
    #[id(0)]
    Nothing,
    #[id(1)]
    #[wire(repr(Offset<u8, -40>))]
    Heat(Celsius),
    #[id(V2.. => 2)]
    Speed(f64),
}

#[layout(Firmware)]
#[meta(Cost::Free)]
pub struct Report {
    pub robot: u8,
    #[serde(rename = "what")]
    pub reading: Reading,
    pub name: Text,
    #[wire(repr(Blob<Varint>))]
    pub log: Bytes,
    #[wire(repr(Maybe<Varint>))]
    pub age: Option<u16>,
    #[wire(repr(List<Exactly<2>, u24>))]
    pub pair: Vec<u32>,
    #[wire(sample = |sampler, _| Box::new(Fixed::from_bits(sampler.below(9) as i32)))]
    pub r#type: Box<Fixed<4>>,
    #[wire(count_of(xs, ys))]
    points: u8,
    pub xs: Vec<u8>,
    pub ys: Vec<u8>,
}

/// It shares its name with a derive macro, and has a field that is named like the version.
#[layout(Firmware)]
#[meta(Cost::Free)]
#[wire(sample = |_, _| Hash { robot: 1, version: 2, secret: Secret(3), rest: None })]
pub struct Hash {
    pub robot: u8,
    pub version: u8,
    secret: Secret,
    #[wire(count_of = rest, unlisted_at_end = 9)]
    count: u8,
    pub(crate) rest: Option<Vec<u8>>,
}

#[derive(Clone, Debug, Default, PartialEq, Hash, serde::Serialize, serde::Deserialize)]
struct Secret(u8);
transparent!(Secret(u8));

pub type Check = Hash;

#[actions(Firmware, id(..V3 => u8, _ => u8), meta(Cost), shared(robot: Option<u8>), nested(Place))]
pub enum Command {
    #[id(1)]
    Walk(Walk),
    #[id(V1 => 2, _ => 3)]
    Paint(self::Paint),
    #[id(V2.. => 2)]
    Report(Report),
    #[id(9)]
    Check(Check),
    #[raw]
    Unknown(Undecoded),
}

/// Each era's variant is a type of its own, even where the fields are the same.
pub trait Named {
    const ERA: &'static str;
}

impl Named for v1::Paint {
    const ERA: &'static str = "first";
}

impl Named for v2::Paint {
    const ERA: &'static str = "second";
}
