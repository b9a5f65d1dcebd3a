//! Fields whose types only binrw can read and write.

use alloc::string::String;
use core::any::type_name;
use core::fmt::Debug;
use core::marker::PhantomData;

use binrw::{BinRead, BinWrite};

use super::own_code::{into_binrw, through_binrw};
use super::trials::check_bytes;
use super::{Importing, ReadBack, ReprWith, is_same, sample_by_reading, write_on_trial};
use crate::model::Shape;
use crate::repr::{Own, Repr};
use crate::{Result, Sampler, Sink, Source, Version, Wire};

/// The form that a type has by its `BinRead` and `BinWrite`, checked by trial.
pub enum Foreign {}

/// A type that binrw reads and writes with no arguments given.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not `BinRead` and `BinWrite` without arguments",
    note = "derive binrw's traits for it, or pass its arguments with `args`"
)]
pub trait PlainBinrw:
    for<'a> BinRead<Args<'a>: Default> + for<'a> BinWrite<Args<'a>: Default>
{
}

impl<T: for<'a> BinRead<Args<'a>: Default> + for<'a> BinWrite<Args<'a>: Default>> PlainBinrw for T {}

impl<T: PlainBinrw + Debug + PartialEq, V: Version> Repr<T, V> for Foreign {
    fn read(source: &mut impl Source, _: V) -> Result<T> {
        let start = source.offset().rounded_up();
        let value: T = read(source, Default::default())?;
        let end = source.offset();
        check_bytes(source, start..end, |sink| write(&value, sink, Default::default()))?;
        Ok(value)
    }

    fn write(value: &T, sink: &mut impl Sink, _: V) -> Result<()> {
        write_checked(value, sink, Some(Default::default()), Default::default())
    }

    fn shape(_: V) -> Shape {
        opaque::<T>()
    }

    fn sample(sampler: &mut Sampler, _: V) -> Option<T> {
        sample_by_reading(sampler, &[], |source| read(source, Default::default()))
    }
}

impl<T, V: Version> ReprWith<T, V> for Foreign
where
    T: for<'a> BinRead<Args<'a>: Clone> + for<'a> BinWrite<Args<'a>: Clone> + Debug + PartialEq,
{
    type Read<'a> = <T as BinRead>::Args<'a>;
    type Write<'a> = <T as BinWrite>::Args<'a>;

    const IS_OPAQUE: bool = true;

    fn read_with(source: &mut impl Source, _: V, arguments: Self::Read<'_>) -> Result<T> {
        read(source, arguments)
    }

    fn write_with(
        value: &T,
        sink: &mut impl Sink,
        _: V,
        read: Option<Self::Read<'_>>,
        write: Self::Write<'_>,
    ) -> Result<()> {
        write_checked(value, sink, read, write)
    }

    fn sample_with(sampler: &mut Sampler, _: V, arguments: Self::Read<'_>) -> Option<T> {
        sample_by_reading(sampler, &[], |source| read(source, arguments.clone()))
    }

    fn shape(_: V) -> Shape {
        opaque::<T>()
    }
}

fn read<T: BinRead>(source: &mut impl Source, arguments: T::Args<'_>) -> Result<T> {
    through_binrw(source, |stream, endian| T::read_options(stream, endian, arguments))
}

fn write<T: BinWrite>(value: &T, sink: &mut impl Sink, arguments: T::Args<'_>) -> Result<()> {
    into_binrw(sink, |stream, endian| value.write_options(stream, endian, arguments))
}

fn write_checked<T: BinRead + BinWrite + Debug + PartialEq>(
    value: &T,
    sink: &mut impl Sink,
    for_reading: Option<<T as BinRead>::Args<'_>>,
    for_writing: <T as BinWrite>::Args<'_>,
) -> Result<()> {
    write_on_trial(
        sink,
        |sink| write(value, sink, for_writing),
        |source| {
            let Some(arguments) = for_reading else { return Ok(ReadBack::Untried) };
            let back = read(source, arguments)?;
            Ok(if is_same(value, &back) { ReadBack::Same } else { ReadBack::Changed })
        },
    )
}

/// The type's name without the modules in it, which an author is free to move it between.
fn opaque<T>() -> Shape {
    let is_in_a_path = |character: char| character.is_alphanumeric() || "_:".contains(character);
    let pieces = type_name::<T>().split_inclusive(|character| !is_in_a_path(character));
    let description: String = pieces.filter_map(|piece| piece.rsplit("::").next()).collect();
    Shape::Opaque { description: description.replace(' ', "") }
}

/// Asks the compiler which traits a field's type has. A constant of this type is the inherent one
/// where that applies, and otherwise that of [`Lacking`].
pub struct TraitProbe<T, V>(PhantomData<(T, V)>);

impl<T: Wire<V>, V: Version> TraitProbe<T, V> {
    pub const IS_WIRE: bool = true;
}

impl<T: Importing<V>, V: Version> TraitProbe<T, V> {
    pub const IS_IMPORTING: bool = true;
}

impl<T: PlainBinrw, V> TraitProbe<T, V> {
    pub const IS_BINRW: bool = true;
}

pub trait Lacking {
    const IS_WIRE: bool = false;
    const IS_IMPORTING: bool = false;
    const IS_BINRW: bool = false;
}

impl<T, V> Lacking for TraitProbe<T, V> {}

/// Picks [`Own`] or [`Foreign`] by the answer of a [`TraitProbe`].
pub trait FormIf<const IS_OURS: bool> {
    type Form;
}

impl FormIf<true> for Own {
    type Form = Self;
}

impl FormIf<false> for Own {
    type Form = Foreign;
}
