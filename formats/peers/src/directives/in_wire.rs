//! The same format without a directive.

use actionwire_schema::{Padding, choice, layout};

#[choice(id = u8)]
pub enum Command {
    #[id(1)]
    Stop,
    #[id(2)]
    Walk(Walk),
    #[id(3)]
    Select(Select),
    #[id(4)]
    Train(Train),
    #[id(5)]
    Build(Build),
}

#[layout]
pub struct Turn {
    pub walk: Walk,
    pub select: Select,
    pub train: Train,
    pub build: Build,
}

#[layout]
pub struct Walk {
    pub flags: u8,
    pub pad: Padding<3>,
    pub x: f32,
    pub y: f32,
    #[wire(when = *flags & 1 != 0)]
    pub target: Option<u32>,
}

#[layout]
pub struct Select {
    #[wire(count_of = units)]
    count: u16,
    pub units: Vec<u32>,
}

#[layout]
pub struct Train {
    #[wire(constant = b"TR")]
    magic: [u8; 2],
    pub kind: u16,
    pub is_queued: bool,
}

/// `#[wire]` has no arguments, so the wall's fields lie beside their count.
#[layout]
pub struct Build {
    pub corners: u8,
    pub height: u16,
    #[wire(count = corners)]
    pub tiles: Vec<[u16; 2]>,
}
