//! The arithmetic behind `#[flags]`.
//!
//! A value keeps named flags at places of their own and unnamed bits at their wire places. So a
//! flag means the same in every version, and an unnamed bit never turns into a flag.

use std::fmt;

use crate::model::{Meaning, Named};
use crate::{Error, ErrorKind, Result};

/// Each flag's name and its place in a value.
pub type FlagNames = &'static [(&'static str, u32)];

/// Where one version keeps the flags.
#[derive(Clone, Copy)]
pub struct FlagPlaces {
    /// The flags whose wire place is their place in a value.
    pub unmoved: u64,
    /// The wire place and the place in a value of each other flag that the version has.
    pub moved: &'static [(u32, u32)],
}

impl FlagPlaces {
    /// Splits a wire number into named flags and unnamed bits.
    #[inline]
    pub fn split(self, number: u64) -> (u64, u64) {
        let start = (number & self.unmoved, number & !self.unmoved);
        self.moved.iter().fold(start, |(named, unnamed), (wire, own)| {
            (named | (number >> wire & 1) << own, unnamed & !(1 << wire))
        })
    }

    #[inline]
    pub fn join(self, named: u64, unnamed: u64, table: FlagNames) -> Result<u64> {
        let start = named & self.unmoved | unnamed;
        let number = self
            .moved
            .iter()
            .fold(start, |number, (wire, own)| number | (named >> own & 1) << wire);
        if self.split(number) == (named, unnamed) {
            Ok(number)
        } else {
            Err(self.refusal(named, unnamed, table))
        }
    }

    #[cold]
    fn refusal(self, named: u64, unnamed: u64, table: FlagNames) -> Error {
        match self.missing(table).find(|(_, own)| named >> own & 1 == 1) {
            Some((name, _)) => Error::unrepresentable(format!("this version has no flag `{name}`")),
            None => Error::new(
                ErrorKind::KeptBytes,
                format!(
                    "in this version a flag has the place of the unnamed bits {unnamed:#x}; drop them first"
                ),
            ),
        }
    }

    /// The flags that the version lacks.
    pub fn missing(self, table: FlagNames) -> impl Iterator<Item = (&'static str, u32)> {
        table.iter().copied().filter(move |(_, own)| self.wire_place(*own).is_none())
    }

    fn wire_place(self, own: u32) -> Option<u32> {
        let moved = self.moved.iter().find(|(_, place)| *place == own).map(|(wire, _)| *wire);
        moved.or((self.unmoved >> own & 1 == 1).then_some(own))
    }

    pub fn meaning(self, table: FlagNames) -> Meaning {
        let flags = table.iter().filter_map(|&(name, own)| {
            Some(Named { name: name.to_owned(), value: self.wire_place(own)?.into() })
        });
        Meaning::Flags(flags.collect())
    }
}

#[inline]
pub fn set_flags(named: u64, table: FlagNames) -> impl Iterator<Item = &'static str> {
    table.iter().filter(move |(_, own)| named >> own & 1 == 1).map(|(name, _)| *name)
}

pub fn show_flags(
    f: &mut fmt::Formatter<'_>,
    named: u64,
    unnamed: u64,
    table: FlagNames,
) -> fmt::Result {
    let unnamed = (unnamed != 0).then(|| format!("{unnamed:#x}"));
    let parts: Vec<_> = set_flags(named, table).map(str::to_owned).chain(unnamed).collect();
    f.pad(&format!("[{}]", parts.join(", ")))
}
