//! Fields whose bytes an expression bounds, or the end of the input.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::marker::PhantomData;

use super::ReprWith;
use crate::footprint::footprints;
use crate::io::{Buffer, Stream, expect_end, in_frame};
use crate::model::{Alternative, Shape};
use crate::repr::{Repr, length_from_count};
use crate::slices::append;
use crate::{Error, Footprint, Layout, Position, Result, Sampler, Sink, Source, Version};

/// Lets `read` see the next `length` bytes and no more. They are those of the field `name`.
pub fn read_bounded<T, S: Source>(
    source: &mut S,
    name: &'static str,
    length: i128,
    read: impl FnOnce(&mut S) -> Result<T>,
) -> Result<T> {
    let start = source.offset();
    let narrow = |source: &mut S| source.aligned()?.narrow(length_from_count(length)? as u64);
    let beyond = narrow(source).map_err(|error| error.within(name, start))?;
    let result = read(source).map_err(in_frame).and_then(|value| {
        let end = source.aligned().map(drop).and_then(|()| expect_end(source));
        end.map(|()| value).map_err(|error| error.in_field(name))
    });
    source.stream().widen(beyond);
    result
}

/// The number of bytes up to the last `left` of the input, which the field `name` has.
pub fn all_but(source: &mut impl Source, name: &'static str, left: u64) -> Result<i128> {
    let length = (source.remaining_bits()? / 8).checked_sub(left);
    length.map(i128::from).ok_or_else(|| Error::truncated().within(name, source.offset()))
}

/// Writes the field `name` in whole bytes, and refuses another `length` than that, if one is known.
pub fn write_bounded<S: Sink>(
    sink: &mut S,
    name: &'static str,
    length: Option<i128>,
    write: impl FnOnce(&mut S) -> Result<()>,
) -> Result<()> {
    sink.aligned()?;
    let start = sink.offset();
    write(sink)?;
    sink.aligned()?;
    let actual = sink.offset().byte().wrapping_sub(start.byte());
    match length {
        Some(length) if length != actual as i128 => {
            let message = format!("it takes {actual} bytes, and other fields say {length}");
            Err(Error::unrepresentable(message).within(name, start))
        }
        _ => Ok(()),
    }
}

/// Refuses a layout in which another number of bytes than `left` follow the field `name`.
pub fn check_left(
    name: &'static str,
    end_of_field: Position,
    end: Position,
    left: u64,
) -> Result<()> {
    let actual = end.rounded_up().byte().wrapping_sub(end_of_field.byte());
    if actual as u64 == left {
        return Ok(());
    }
    Err(Error::unrepresentable(format!("{actual} bytes follow it, and it leaves {left}"))
        .in_field(name))
}

/// The number of bytes that `write` gives for a test value, unless it refuses that.
pub fn size_of_sample(
    version: impl Version,
    write: impl FnOnce(&mut Buffer) -> Result<()>,
) -> Option<usize> {
    let mut bytes = Vec::new();
    append(&mut bytes, version, write).ok().map(|()| bytes.len())
}

/// A number from which `length` works out `size`. It is the `invented` one if that does, or if none does.
pub fn number_for_size<T: Copy + TryFrom<u16>>(
    invented: T,
    size: Option<usize>,
    mut length: impl FnMut(T) -> Option<i128>,
) -> T {
    const GREATEST_TRIED: u16 = 4096;
    let Some(size) = size else { return invented };
    let small = (0..=GREATEST_TRIED).map_while(|number| T::try_from(number).ok());
    let mut numbers = core::iter::once(invented).chain(small);
    numbers.find(|number| length(*number) == Some(size as i128)).unwrap_or(invented)
}

/// The refusal of a field that is there if bytes remain, after one that is not.
#[cold]
pub fn after_missing(name: &'static str, earlier: &str) -> Error {
    Error::unrepresentable(format!("it would be read as `{earlier}`, which is missing"))
        .in_field(name)
}

/// An `Option` that has an `Inner` unless the input has ended.
pub struct IfMore<Inner>(PhantomData<Inner>);

impl<T, V: Version, Inner: Repr<T, V>> Repr<Option<T>, V> for IfMore<Inner> {
    const FITS: bool = Inner::FITS;
    // The layout knows whether only other such fields follow, and says that it is open where not.
    footprints!(Inner => |inner| inner.or_nothing());

    fn read(source: &mut impl Source, version: V) -> Result<Option<T>> {
        if source.remaining_bits()? < u8::BITS.into() {
            return Ok(None);
        }
        Inner::read(source, version).map(Some)
    }

    fn write(value: &Option<T>, sink: &mut impl Sink, version: V) -> Result<()> {
        let Some(value) = value else { return Ok(()) };
        let start = sink.offset();
        Inner::write(value, sink, version)?;
        if sink.offset().rounded_up() == start.rounded_up() {
            return Err(Error::unrepresentable("it adds no byte, and would be read as missing"));
        }
        Ok(())
    }

    fn shape(version: V) -> Shape {
        Shape::Trailing { inner: Box::new(Inner::shape(version)) }
    }

    fn sample(sampler: &mut Sampler, version: V) -> Option<Option<T>> {
        const MISSING_ODDS: usize = 4;
        if sampler.must_end() || sampler.one_in(MISSING_ODDS) {
            return Some(None);
        }
        Inner::sample(sampler, version).map(Some)
    }

    fn drop_kept(value: &mut Option<T>) {
        if let Some(value) = value {
            Inner::drop_kept(value);
        }
    }
}

/// A layout of another axis, in the version that it is given as its argument.
pub enum InVersion {}

impl<T: Layout, V: Version> ReprWith<T, V> for InVersion {
    type Read<'a> = T::Version;
    type Write<'a> = ();

    footprints!(T => |value| Footprint::NOTHING.then(&value.in_any_of(T::Version::ALL.len())));

    fn read_with(source: &mut impl Source, _: V, version: T::Version) -> Result<T> {
        T::read(source, version).map_err(|error| error.in_era(version))
    }

    fn write_with(
        value: &T,
        sink: &mut impl Sink,
        _: V,
        version: Option<T::Version>,
        (): (),
    ) -> Result<()> {
        let unknown = "its version depends on an argument that the writer lacks";
        let version = version.ok_or_else(|| Error::unrepresentable(unknown))?;
        value.write(sink, version).map_err(|error| error.in_era(version))
    }

    fn sample_with(sampler: &mut Sampler, _: V, version: T::Version) -> Option<T> {
        sampler.unspoiled(|sampler| T::sample(sampler, version))
    }

    fn shape(_: V) -> Shape {
        let name = crate::layout::bare_type_name::<T>();
        let describe = |_| {
            let in_version = |version: &T::Version| Alternative {
                name: version.label(),
                doc: version.doc(),
                conditions: vec!["earlier fields give this version"],
                magic: Vec::new(),
                ids: Vec::new(),
                is_version: true,
                shape: T::shape(*version),
            };
            let variants = T::Version::ALL.iter().map(in_version).collect();
            Shape::Alternatives { name, doc: "", packed: false, variants }
        };
        super::describe_part(super::inherited_packing(), describe)
    }

    fn drop_kept(value: &mut T) {
        value.drop_kept();
    }
}
