//! The colours that the game has names for.

use crate::starcraft2::members::Color;
use crate::summary::Colour;

/// The names are sc2reader's.
const COLOURS: [Colour; 16] = [
    Colour::new("white", 0xFF_FFFF),
    Colour::new("red", 0xB4_141E),
    Colour::new("blue", 0x00_42FF),
    Colour::new("teal", 0x1C_A7EA),
    Colour::new("purple", 0x54_0081),
    Colour::new("yellow", 0xEB_E129),
    Colour::new("orange", 0xFE_8A0E),
    Colour::new("green", 0x16_8000),
    Colour::new("light pink", 0xCC_A6FC),
    Colour::new("violet", 0x1F_01C9),
    Colour::new("light grey", 0x52_5494),
    Colour::new("dark green", 0x10_6246),
    Colour::new("brown", 0x4E_2A04),
    Colour::new("light green", 0x96_FF91),
    Colour::new("dark grey", 0x23_2323),
    Colour::new("pink", 0xE5_5BB0),
];

pub(super) fn of(stored: &Color) -> Option<Colour> {
    let byte = |channel: Option<i64>| u8::try_from(channel?).ok();
    let rgb = u32::from_be_bytes([0, byte(stored.r)?, byte(stored.g)?, byte(stored.b)?]);
    let named = COLOURS.into_iter().find(|colour| colour.rgb == rgb);
    Some(named.unwrap_or(Colour { name: None, rgb }))
}
