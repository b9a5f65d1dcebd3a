//! The commands of an imaginary lamp: big-endian, with a two-byte id.

use actionwire_schema::{Text, actions, flags, layout, versions};

/// The firmware releases that changed a command.
#[versions(big, eras, serde)]
pub enum Firmware {
    /// The first release.
    #[label("1.0")]
    V1,
    /// Finer levels, and a choice of bulbs.
    #[label("2.0")]
    V2,
}

/// How a fade behaves.
#[flags(Firmware, u8)]
pub enum Style {
    /// It starts and ends slowly.
    #[bit(0)]
    Smooth,
    /// It repeats.
    #[bit(..V2 => 1, _ => 7)]
    Looping,
}

/// Fades to a level.
#[layout(Firmware)]
#[size(..V2 => 4, _ => 6 + bulbs.len())]
#[example(V1, "0100 C8 02", Self { level: 200, style: Style::LOOPING, bulbs: vec![] })]
#[example(V2, "0101 03E8 01 02 0407", Self { level: 1000, style: Style::SMOOTH, bulbs: vec![4, 7] })]
pub struct Fade {
    /// The brightness at the end.
    #[wire(repr(..V2 => u8, _ => u16))]
    pub level: u16,
    /// How it behaves.
    pub style: Style,
    /// The bulbs that fade; none means all.
    #[wire(since = V2, default, repr(List<u8>))]
    pub bulbs: Vec<u8>,
}

/// Names the lamp.
#[layout(Firmware)]
#[example(V2, "0100 6465736B 00", Self { name: "desk".into() })]
pub struct Rename {
    /// The new name.
    pub name: Text,
}

/// What a lamp can be told.
#[actions(Firmware, id = u16)]
pub enum Command {
    #[id(..V2 => 0x0100, _ => 0x0101)]
    Fade(Fade),
    #[id(V2.. => 0x0100)]
    Rename(Rename),
}
