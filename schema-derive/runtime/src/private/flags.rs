//! The arithmetic behind `#[flags]`.
//!
//! A value keeps named flags at places of their own and unnamed bits at their wire places. So a
//! flag means the same in every version, and an unnamed bit never turns into a flag.

use alloc::borrow::ToOwned;
use alloc::vec::Vec;
use core::fmt;

use crate::model::{Meaning, Named};
use crate::{Error, ErrorKind, Result};

/// Each flag's name and its place in a value.
pub type FlagNames = &'static [(&'static str, u32)];

/// Where one version keeps the flags.
#[derive(Clone, Copy)]
pub struct FlagPlaces {
    /// A mask of the flags whose bit on the wire is their place in a value.
    pub unmoved: u64,
    /// The other flags that the version has.
    pub moved: &'static [MovedFlag],
}

/// A flag that lies elsewhere on the wire than in a value.
#[derive(Clone, Copy)]
pub struct MovedFlag {
    pub wire_bit: u32,
    pub place: u32,
}

impl FlagPlaces {
    /// Splits a wire number into named flags and unnamed bits.
    pub fn split(self, number: u64) -> (u64, u64) {
        let mut named = number & self.unmoved;
        let mut unnamed = number & !self.unmoved;
        for MovedFlag { wire_bit, place } in self.moved {
            named |= (number >> wire_bit & 1) << place;
            unnamed &= !(1 << wire_bit);
        }
        (named, unnamed)
    }

    /// The reverse of `split`. It refuses what would not be read back as the same.
    #[inline]
    pub fn join(self, named: u64, unnamed: u64, flags: FlagNames) -> Result<u64> {
        let mut number = (named & self.unmoved) | unnamed;
        for MovedFlag { wire_bit, place } in self.moved {
            number |= (named >> place & 1) << wire_bit;
        }
        if self.split(number) == (named, unnamed) {
            Ok(number)
        } else {
            Err(self.refusal(named, unnamed, flags))
        }
    }

    #[cold]
    fn refusal(self, named: u64, unnamed: u64, flags: FlagNames) -> Error {
        if let Some((name, _)) = self.missing(flags).find(|(_, place)| is_set(named, *place)) {
            return Error::unrepresentable(format!("this version has no flag `{name}`"));
        }
        let message = format!(
            "in this version a flag has the place of the unnamed bits {unnamed:#x}; drop them first"
        );
        Error::new(ErrorKind::KeptBytes, message)
    }

    /// The name and the place of each flag that the version lacks.
    pub fn missing(self, flags: FlagNames) -> impl Iterator<Item = (&'static str, u32)> {
        flags.iter().copied().filter(move |(_, place)| self.wire_bit(*place).is_none())
    }

    fn wire_bit(self, place: u32) -> Option<u32> {
        if is_set(self.unmoved, place) {
            return Some(place);
        }
        self.moved.iter().find(|flag| flag.place == place).map(|flag| flag.wire_bit)
    }

    /// The version's flags, for the model.
    pub fn meaning(self, flags: FlagNames) -> Meaning {
        let present = flags.iter().filter_map(|&(name, place)| {
            Some(Named { name: name.to_owned(), value: self.wire_bit(place)?.into() })
        });
        Meaning::Flags(present.collect())
    }
}

fn is_set(bits: u64, place: u32) -> bool {
    bits >> place & 1 == 1
}

/// The names of the flags that are set.
pub fn set_flags(named: u64, flags: FlagNames) -> impl Iterator<Item = &'static str> {
    flags.iter().filter(move |(_, place)| is_set(named, *place)).map(|(name, _)| *name)
}

/// The body of `Debug`, as in `[bold, 0x40]`.
pub fn show_flags(
    f: &mut fmt::Formatter<'_>,
    named: u64,
    unnamed: u64,
    flags: FlagNames,
) -> fmt::Result {
    let mut parts: Vec<_> = set_flags(named, flags).map(str::to_owned).collect();
    if unnamed != 0 {
        parts.push(format!("{unnamed:#x}"));
    }
    f.pad(&format!("[{}]", parts.join(", ")))
}
