//! A bit-packed format, without serde or eras.

use actionwire_schema::{Bytes, Fixed, actions, choice, layout, versions};

use crate::by_hand::Nibbles;

#[versions(bits = MsbFirst)]
pub enum Radio {
    Old,
    New,
}

#[choice(Radio, id = u1)]
pub enum Target {
    #[id(0)]
    Nobody,
    #[id(1)]
    #[wire(repr(u3))]
    Slot(u8),
}

#[layout(Radio, little)]
pub struct Whole {
    pub word: u16,
}

#[layout(Radio, bits = LsbFirstBigEndian)]
pub struct Swapped {
    #[wire(repr(u12))]
    pub value: u16,
}

#[layout(Radio)]
#[example(Old, "1d bf 12 0500 abc0", Self::example())]
pub struct Beacon {
    pub target: Target,
    #[wire(repr(Maybe<s7>))]
    pub height: Option<Fixed<2>>,
    pub pair: Nibbles,
    pub whole: Whole,
    #[wire(repr(Aligned<u12>))]
    pub code: u16,
    #[wire(since = New, default)]
    pub swapped: Swapped,
    #[wire(since = New, repr(Always<List<u3>>))]
    pub lights: Option<Vec<bool>>,
    #[wire(since = New, default, repr(Blob<ToEnd>))]
    pub rest: Bytes,
}

impl Beacon {
    fn example() -> Self {
        let beacon = Self::default().with_target(Target::Slot(5)).with_height(Fixed::exact(-0.25));
        beacon.with_pair(Nibbles(1, 2)).with_whole(Whole { word: 5 }).with_code(0xABC)
    }
}

impl serde::Serialize for Whole {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.word.serialize(to)
    }
}

#[actions(Radio, id = u4)]
pub enum Signal {
    #[id(1)]
    Beacon(Beacon),
}
