use alloc::string::String;
use core::fmt;
use core::str::FromStr;

use actionwire_schema::transparent;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::warcraft3::Patch;
use crate::warcraft3::actions::order_names;
use crate::{Error, ErrorKind, Result};

/// What an order is about: a four-character code such as `opeo`, or a numeric order.
///
/// A code names something to train, build, learn or buy. It lies reversed on the wire and is shown
/// the right way round. In JSON a code is a string, and anything else a number.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemId(pub u32);

transparent!(ItemId(u32));

/// A playable race.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Race {
    /// Human.
    Human,
    /// Night Elf.
    NightElf,
    /// Orc.
    Orc,
    /// Undead.
    Undead,
}

/// What the first letters of a code say. Mercenaries and a map's own objects ignore the convention,
/// so this is a hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ItemKind {
    /// A unit or a building: `h`, `e`, `o` or `u`.
    Unit(Race),
    /// A hero: `H`, `E`, `O` or `U`.
    Hero(Race),
    /// A hero's ability: `A`, then the race in upper case.
    Ability(Option<Race>),
    /// Research: `R`, then the race in lower case.
    Research(Option<Race>),
    /// One of the game's items whose code looks like a unit's.
    Item,
}

impl Race {
    /// The race that a lower-case letter of a code stands for.
    fn of_letter(letter: u8) -> Option<Self> {
        match letter {
            b'h' => Some(Self::Human),
            b'e' => Some(Self::NightElf),
            b'o' => Some(Self::Orc),
            b'u' => Some(Self::Undead),
            _ => None,
        }
    }

    /// The same for an upper-case letter.
    fn of_capital(letter: u8) -> Option<Self> {
        if letter.is_ascii_uppercase() {
            Self::of_letter(letter.to_ascii_lowercase())
        } else {
            None
        }
    }
}

/// The game's items whose codes start with the letter of a race.
const ITEMS_LIKE_UNITS: [&[u8; 4]; 13] = [
    b"engr", b"evtl", b"hcun", b"hlst", b"hslv", b"hval", b"ocor", b"odef", b"ofir", b"ofr2",
    b"ofro", b"oli2", b"oven",
];

/// The id of the numeric order 0. Any other has its number in the low 16 bits.
const FIRST_ORDER: u32 = 0x000D_0000;

impl ItemId {
    /// The id of a code, given in reading order.
    pub const fn from_code(code: [u8; 4]) -> Self {
        Self(u32::from_be_bytes(code))
    }

    /// The id of the numeric order `0x000D0000 + number`.
    pub const fn from_order(number: u16) -> Self {
        Self(FIRST_ORDER + number as u32)
    }

    /// The code in reading order, if all four bytes are printable.
    pub fn code(self) -> Option<[u8; 4]> {
        let code = self.0.to_be_bytes();
        let is_printable = code.iter().all(|byte| (b' '..=b'~').contains(byte));
        if is_printable { Some(code) } else { None }
    }

    /// The number, if this is a numeric order.
    pub fn order(self) -> Option<u16> {
        u16::try_from(self.0.checked_sub(FIRST_ORDER)?).ok()
    }

    /// The name that a numeric order has in `patch`, if it is known.
    pub fn order_name(self, patch: Patch) -> Option<&'static str> {
        order_names::name(self.order()?, patch)
    }

    /// What the code's first letters say.
    pub fn kind(self) -> Option<ItemKind> {
        match self.code()? {
            code if ITEMS_LIKE_UNITS.contains(&&code) => Some(ItemKind::Item),
            [b'A', second, ..] => Some(ItemKind::Ability(Race::of_capital(second))),
            [b'R', second, ..] => Some(ItemKind::Research(Race::of_letter(second))),
            [first, ..] if first.is_ascii_uppercase() => {
                Race::of_capital(first).map(ItemKind::Hero)
            }
            [first, ..] => Race::of_letter(first).map(ItemKind::Unit),
        }
    }
}

impl fmt::Display for ItemId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.code() {
            Some(code) => f.pad(&String::from_utf8_lossy(&code)),
            None => f.pad(&format!("0x{:08X}", self.0)),
        }
    }
}

impl fmt::Debug for ItemId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Takes what `Display` gives: four characters, or `0x` and hex digits.
impl FromStr for ItemId {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Ok(id) = text.as_bytes().try_into().map(Self::from_code)
            && id.code().is_some()
        {
            return Ok(id);
        }
        if let Some(digits) = text.strip_prefix("0x")
            && let Ok(number) = u32::from_str_radix(digits, 16)
        {
            return Ok(Self(number));
        }
        let message = format!("`{text}` is neither a four-character code nor a number");
        Err(Error::new(ErrorKind::Syntax, message))
    }
}

impl Serialize for ItemId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.code() {
            Some(code) => serializer.serialize_str(&String::from_utf8_lossy(&code)),
            None => serializer.serialize_u32(self.0),
        }
    }
}

impl<'de> Deserialize<'de> for ItemId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "expected a four-character code or a 32-bit number")]
        enum JsonForm {
            Number(u32),
            Code(String),
        }

        match JsonForm::deserialize(deserializer)? {
            JsonForm::Number(number) => Ok(Self(number)),
            JsonForm::Code(code) => code.parse().map_err(serde::de::Error::custom),
        }
    }
}

/// An id counts as a number and not as text, though some spell a code of the map.
impl actionwire_schema::visit::Visit for ItemId {}
