//! What generated code calls. None of it is covered by the promise of stability.
#![allow(missing_docs, clippy::missing_panics_doc)]

mod axis;
mod compare;
mod counted;
mod describe;
mod directives;
mod envelope;
mod eras;
mod flags;
mod ids;
#[cfg(feature = "serde")]
pub mod json;
mod nesting;
mod options;
mod runs;
mod samples;
pub mod short;
mod tags;

pub use actionwire_derive::{expand, expansion, forward, layout_tests};
pub use axis::*;
pub use compare::*;
pub use counted::*;
pub use describe::*;
pub use directives::*;
pub use eras::*;
pub use flags::*;
pub use ids::*;
pub use nesting::*;
pub use options::*;
pub use runs::*;
pub use samples::*;
#[cfg(feature = "serde")]
pub use serde;
pub use tags::*;

pub use crate::error::Step;
use crate::io::Stream;
pub use crate::io::{ByteSink, ByteSource, Erased, Input};
use crate::model::{Meaning, Named, Role};
pub use crate::slices::*;
use crate::{Error, ErrorKind, Result, Source, notes};

/// Reads a value that an explanation shows whole, and not by its parts.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_whole<S: Source, T>(source: &mut S, read: impl FnOnce(&mut S) -> T) -> T {
    if S::Stream::MAY_BE_WATCHED && source.is_watched() {
        notes::taken_by(|| read(source)).0
    } else {
        read(source)
    }
}

/// Refuses to write a value to a version that lacks its field.
#[inline]
pub fn absent(is_default: bool, name: &'static str, role: Role) -> Result<()> {
    #[cold]
    fn refusal(name: &'static str, role: Role) -> Error {
        let error = match role {
            Role::Kept => Error::new(
                ErrorKind::KeptBytes,
                "this version has no place for these kept bytes; drop them first",
            ),
            _ => {
                Error::unrepresentable("this version lacks the field, and it is not at its default")
            }
        };
        error.in_field(name)
    }
    if is_default { Ok(()) } else { Err(refusal(name, role)) }
}

/// A kept value that its place cannot hold is one that the caller may drop.
#[inline]
pub fn of_kept_field<T>(written: Result<()>, value: &T, is_default: fn(&T) -> bool) -> Result<()> {
    #[cold]
    fn droppable(error: Error, is_default: bool) -> Error {
        if error.kind() != ErrorKind::Unrepresentable || is_default {
            return error;
        }
        let message = "this version has no room for these kept bytes; drop them first";
        error.reworded(ErrorKind::KeptBytes, message)
    }
    written.map_err(|error| droppable(error, is_default(value)))
}

pub trait OpenEnum {
    type Number: Copy + PartialEq + Into<i128> + TryFrom<i128> + 'static;

    const NAMES: &'static [(&'static str, Self::Number)];

    fn number(&self) -> Self::Number;

    fn known_name(&self) -> Option<&'static str> {
        Self::NAMES.iter().find(|(_, number)| *number == self.number()).map(|(name, _)| *name)
    }

    fn named_values() -> Meaning {
        meaning_of(Self::NAMES)
    }
}

#[inline(never)]
fn meaning_of<N: Copy + Into<i128>>(names: &[(&str, N)]) -> Meaning {
    let entry = |&(name, number): &(&str, N)| Named {
        name: name.to_ascii_lowercase(),
        value: number.into(),
    };
    match names {
        [] => Meaning::Number,
        names => Meaning::Names(names.iter().map(entry).collect()),
    }
}
