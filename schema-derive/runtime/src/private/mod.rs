//! What generated code calls. None of it is covered by the promise of stability.
#![allow(missing_docs, clippy::missing_panics_doc)]

mod compare;
mod counted;
mod directives;
mod eras;
mod flags;
#[cfg(feature = "serde")]
pub mod json;

use std::fmt::Debug;
use std::io::{Read, Seek, SeekFrom, Write};

pub use actionwire_derive::{expand, expansion};
use binrw::{BinRead, BinResult, BinWrite, Endian};
pub use compare::*;
pub use counted::*;
pub use directives::*;
pub use eras::*;
pub use flags::*;
#[cfg(feature = "serde")]
pub use serde;

pub use crate::error::Step;
pub use crate::io::{ByteSink, ByteSource};
use crate::io::{Input, Output};
use crate::model::{ActionSchema, Arm, Field, Meaning, Named, Role, Shape};
use crate::{
    ActionId, Error, ErrorKind, Example, Integer, Layout, Offset, Result, Sampler, Source, Version,
    explain,
};

/// Glob-imported beside each layout, because binrw's derive says a bare `binrw::`.
pub mod binrw_in_scope {
    pub use binrw;
}

/// A value that exists only while reading; binrw writes it as nothing.
#[derive(Debug)]
pub struct Hidden<T>(pub Option<T>);

impl<T> BinWrite for Hidden<T> {
    type Args<'a> = ();

    #[inline]
    fn write_options<W: Write + Seek>(&self, _: &mut W, _: Endian, (): ()) -> BinResult<()> {
        Ok(())
    }
}

/// Runs one of our readers as a binrw parser.
#[inline]
pub fn parse<R: Read + Seek, T>(
    stream: &mut R,
    endian: Endian,
    read: impl FnOnce(&mut ByteSource<'_, R>) -> Result<T>,
) -> BinResult<T> {
    Ok(read(&mut ByteSource::new(stream, endian))?)
}

/// The same for a whole value, where binrw expects a failure to leave the stream at its start.
#[inline]
pub fn parse_whole<R: Read + Seek, T>(
    stream: &mut R,
    endian: Endian,
    read: impl FnOnce(&mut ByteSource<'_, R>) -> Result<T>,
) -> BinResult<T> {
    let start = stream.stream_position()?;
    parse(stream, endian, read).or_else(|error| {
        stream.seek(SeekFrom::Start(start))?;
        Err(error)
    })
}

/// Runs one of our writers as a binrw writer.
#[inline]
pub fn emit<W: Write + Seek, T>(
    stream: &mut W,
    endian: Endian,
    write: impl FnOnce(&mut ByteSink<'_, W>) -> Result<T>,
) -> BinResult<T> {
    Ok(write(&mut ByteSink::new(stream, endian))?)
}

#[inline]
pub fn read_whole<S: Source, T>(source: &mut S, read: impl FnOnce(&mut S) -> T) -> T {
    if explain::is_watched::<S::Stream>() {
        explain::unwatched(|| read(source))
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
#[cold]
pub fn of_kept_field(error: Error, is_default: bool) -> Error {
    if error.kind() == ErrorKind::Unrepresentable && !is_default {
        error.reworded(
            ErrorKind::KeptBytes,
            "this version has no room for these kept bytes; drop them first",
        )
    } else {
        error
    }
}

pub fn sample_unspoiled<T>(sampler: &mut Sampler, sample: impl FnOnce(&mut Sampler) -> T) -> T {
    sampler.unspoiled(sample)
}

/// Moves past the next byte if it is `sub_id`.
#[inline]
pub fn take_sub_id(source: &mut impl Source, sub_id: u8) -> Result<bool> {
    if source.remaining_bits()? < 8 {
        return Ok(false);
    }
    let is_next = source.unsigned(8)? == u64::from(sub_id);
    source.aligned()?.seek_relative(-1)?;
    Ok(is_next && source.field("sub_id", |source| source.unsigned(8)).is_ok())
}

/// The default of an absent field or, to see it refused, some other value.
pub fn sample_absent<T: Debug>(
    sampler: &mut Sampler,
    default: T,
    sample: impl FnOnce(&mut Sampler) -> Option<T>,
) -> T {
    let other = sampler.unspoiled(sample).filter(|other| !looks_same(other, &default));
    other.filter(|_| sampler.spoil()).unwrap_or(default)
}

/// Picks an arm that has an id or, to see it refused, one that has none.
pub fn sample_arm(sampler: &mut Sampler, ids: &[Option<u32>]) -> Option<usize> {
    let (present, absent): (Vec<_>, Vec<_>) = (0..ids.len()).partition(|arm| ids[*arm].is_some());
    let spoiled = absent.iter().find(|_| sampler.spoil());
    spoiled.or_else(|| present.get(sampler.below(present.len()))).copied()
}

#[cold]
pub fn unknown_id(id: u32, start: Offset) -> Error {
    Error::new(ErrorKind::UnknownId, format!("unknown id {} ({id})", ActionId(id))).at(start)
}

#[cold]
pub fn no_id(variant: &str) -> Error {
    Error::unrepresentable(format!("{variant} does not exist in this version"))
}

pub fn in_era<T>(version: impl Version, run: impl FnOnce() -> Result<T>) -> Result<T> {
    run().map_err(|error| error.in_era(version))
}

pub fn narrow_integer<T: Integer<V>, Narrow: TryFrom<i128>, V: Version>(
    value: &T,
    name: &str,
    version: V,
) -> Result<Narrow> {
    let narrow = value.to_wire(version).and_then(|number| {
        let too_wide = || format!("{number} does not fit {}", std::any::type_name::<Narrow>());
        number.try_into().map_err(|_| Error::unrepresentable(too_wide()))
    });
    narrow.map_err(|error| error.in_field(name))
}

pub fn decode_era<T: for<'a> BinRead<Args<'a> = ()>>(bytes: &[u8]) -> Result<T> {
    let mut input = Input::new(bytes);
    let value = T::read_le(&mut input)?;
    match input.rest().len() {
        0 => Ok(value),
        left => Err(crate::layout::trailing(left, bytes.len() - left)),
    }
}

pub fn encode_era<T: for<'a> BinWrite<Args<'a> = ()>>(value: &T) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    value.write_le(&mut Output::new(&mut bytes))?;
    Ok(bytes)
}

#[inline(never)]
pub fn add_field(
    fields: &mut Vec<Field>,
    name: &'static str,
    doc: &'static str,
    role: Role,
    shape: Shape,
) {
    fields.push(Field { name, doc, role, shape });
}

#[inline(never)]
pub fn add_arm(
    arms: &mut Vec<Arm>,
    name: &'static str,
    doc: &'static str,
    (id, sub_id): (u32, Option<u8>),
    shape: Option<Shape>,
) {
    arms.push(Arm { name, doc, id, sub_id, shape });
}

pub fn action_schema(name: &'static str, unconfirmed: &'static [&'static str]) -> ActionSchema {
    ActionSchema { name, doc: "", unconfirmed, forms: Vec::new() }
}

pub fn example<V, T>(version: V, bytes: &'static [u8], value: T) -> Example<V, T> {
    Example { version, bytes, value }
}

pub fn add_examples<T: Layout, A>(all: &mut Vec<Example<T::Version, A>>, wrap: fn(T) -> A) {
    all.extend(
        T::examples().into_iter().map(|own| example(own.version, own.bytes, wrap(own.value))),
    );
}

pub trait OpenEnum {
    type Number: Copy + PartialEq + Into<i128> + TryFrom<i128> + 'static;

    const NAMES: &'static [(&'static str, Self::Number)];

    fn number(&self) -> Self::Number;

    fn known_name(&self) -> Option<&'static str> {
        Self::NAMES.iter().find(|(_, number)| *number == self.number()).map(|(name, _)| *name)
    }

    fn named_values() -> Meaning {
        let named = |&(name, number): &(&str, Self::Number)| Named {
            name: name.to_ascii_lowercase(),
            value: number.into(),
        };
        match Self::NAMES {
            [] => Meaning::Number,
            names => Meaning::Names(names.iter().map(named).collect()),
        }
    }
}
