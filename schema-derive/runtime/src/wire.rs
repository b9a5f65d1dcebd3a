use alloc::vec::Vec;
use core::fmt::Debug;

use crate::model::{Meaning, Shape};
use crate::{Footprint, Result, Sampler, Sink, Source, Version};

/// A type that can be a field of a layout without further attributes.
///
/// The macros implement it. By hand, keep the two promises of the toolkit: what `read` accepts,
/// `write` gives back bit for bit, and `write` refuses what `read` would not give back.
///
/// ```
/// use actionwire_schema::model::Shape;
/// use actionwire_schema::{Error, Result, Sampler, Sink, Source, Version, Wire, layout};
///
/// /// A byte that is at most 100.
/// #[derive(Clone, Debug, Default, PartialEq)]
/// struct Percent(u8);
///
/// impl<V: Version> Wire<V> for Percent {
///     fn read(source: &mut impl Source, version: V) -> Result<Self> {
///         match u8::read(source, version)? {
///             share @ ..=100 => Ok(Self(share)),
///             _ => Err(Error::invalid("it is above 100")),
///         }
///     }
///
///     fn write(&self, sink: &mut impl Sink, version: V) -> Result<()> {
///         if self.0 > 100 {
///             return Err(Error::unrepresentable("it is above 100"));
///         }
///         self.0.write(sink, version)
///     }
///
///     fn shape(version: V) -> Shape {
///         u8::shape(version)
///     }
///
///     fn sample(sampler: &mut Sampler, _: V) -> Option<Self> {
///         sampler.integer(0..=100).try_into().ok().map(Self)
///     }
/// }
///
/// #[layout]
/// struct Dim { level: Percent }
///
/// assert_eq!(Dim::decode(&[40]).unwrap().level, Percent(40));
/// assert!(Dim::decode(&[101]).is_err() && Dim { level: Percent(101) }.encode().is_err());
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no wire form of its own",
    label = "this type cannot be read or written",
    note = "declare it with `#[layout]`, give the field a `#[wire(repr(..))]`, or mark a `BinRead + BinWrite` type with `#[wire(binrw)]`",
    note = "if it is a layout of a version axis, what holds it must name that axis too"
)]
pub trait Wire<V: Version>: Sized + Debug {
    /// The room that a value takes, by which the macros refuse definitions that are ambiguous.
    const FOOTPRINT: Footprint = Footprint::BYTES;

    /// The same, without a look into any box or list.
    #[doc(hidden)]
    const __SHALLOW: Footprint = Self::FOOTPRINT;

    /// The same, with a look into all of them.
    #[doc(hidden)]
    const __CHECKED: Footprint = Self::FOOTPRINT;

    /// Reads the value as `version` lays it out.
    fn read(source: &mut impl Source, version: V) -> Result<Self>;

    /// Writes the value as `version` lays it out.
    fn write(&self, sink: &mut impl Sink, version: V) -> Result<()>;

    /// Describes the wire form in `version`.
    fn shape(version: V) -> Shape;

    /// Invents a value that `version` can hold. Without one, the generated tests alter examples.
    fn sample(_sampler: &mut Sampler, _version: V) -> Option<Self> {
        None
    }

    /// Resets whatever was kept only to write the same bytes again.
    fn drop_kept(&mut self) {}

    /// Reads an array in one step, where the type and the source allow that.
    #[doc(hidden)]
    fn __read_array<const N: usize>(_source: &mut impl Source) -> Option<Result<[Self; N]>> {
        None
    }

    /// The same for a list, whose items `wrap` makes. With `None`, nothing has been read.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read_list<T>(
        source: &mut impl Source,
        length: usize,
        wrap: impl Fn(Self) -> T,
    ) -> Option<Vec<T>> {
        Self::__read_arrays(source, length, |[item]| wrap(item))
    }

    /// The same for a list of arrays.
    #[doc(hidden)]
    fn __read_arrays<T, const N: usize>(
        _source: &mut impl Source,
        _length: usize,
        _wrap: impl Fn([Self; N]) -> T,
    ) -> Option<Vec<T>> {
        None
    }
}

/// A type that an integer of any width can stand for: see [`repr::Int`](crate::repr::Int).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not stored as an integer",
    note = "an integer width fits integers, `Fixed`, `#[flags]` and `open_enum!` types"
)]
pub trait Integer<V: Version>: Sized + Debug {
    /// The least number that [`Integer::from_wire`] keeps.
    const MIN: i128;
    /// The greatest number that [`Integer::from_wire`] keeps.
    const MAX: i128;

    /// The value that `number` means in `version`. It lies between `MIN` and `MAX`.
    fn from_wire(number: i128, version: V) -> Self;

    /// The number that means this value in `version`.
    fn to_wire(&self, version: V) -> Result<i128>;

    /// The same for a `when` or a `count`, where an export can follow it; 0 if there is no such number.
    fn on_wire(&self, version: V) -> i128 {
        self.to_wire(version).unwrap_or(0)
    }

    /// What the numbers mean, for the schema model.
    fn meaning(_version: V) -> Meaning {
        Meaning::Number
    }

    /// A value that no number means in `version`, if there is one.
    fn unholdable(_version: V) -> Option<Self> {
        None
    }

    /// Clears the bits that have no name.
    fn drop_unnamed(&mut self) {}
}

/// A list whose count is stored apart from it: see `#[wire(count_of = ..)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be counted",
    note = "`count_of` names a `Vec<T>`, or with `unlisted` an `Option<Vec<T>>`"
)]
pub trait Listed: Sized + Debug {
    /// The type of the items.
    type Item: Debug;

    /// The value for a count that announces no list, if the type has one.
    fn unlisted() -> Option<Self>;

    /// The value for a list of these items.
    fn from_items(items: Vec<Self::Item>) -> Self;

    /// The items, or `None` for the unlisted value.
    fn items(&self) -> Option<&[Self::Item]>;

    /// The items, to be changed in place.
    fn items_mut(&mut self) -> &mut [Self::Item];
}

impl<T: Debug> Listed for Vec<T> {
    type Item = T;

    fn unlisted() -> Option<Self> {
        None
    }

    fn from_items(items: Vec<T>) -> Self {
        items
    }

    fn items(&self) -> Option<&[T]> {
        Some(self)
    }

    fn items_mut(&mut self) -> &mut [T] {
        self
    }
}

impl<T: Debug> Listed for Option<Vec<T>> {
    type Item = T;

    fn unlisted() -> Option<Self> {
        Some(None)
    }

    fn from_items(items: Vec<T>) -> Self {
        Some(items)
    }

    fn items(&self) -> Option<&[T]> {
        self.as_deref()
    }

    fn items_mut(&mut self) -> &mut [T] {
        self.as_deref_mut().unwrap_or_default()
    }
}
