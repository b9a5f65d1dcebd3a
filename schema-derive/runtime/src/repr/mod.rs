//! The wire forms that `#[wire(repr(..))]` names.
//!
//! A form is a type that is never made. It only says, through [`Repr`], how values of another type
//! are read and written, and forms nest as their type parameters do.
//!
//! Inside `repr`, integers are written `u17`, `i16` or `s32`, and `_` stands for [`Own`]. The forms
//! of this module need no import there. In a type alias they do, like any other type.

mod aligned;
mod blob;
mod delimited;
mod ended;
mod framed;
mod integer;
mod length;
mod list;
mod nullable;
mod number;
mod optional;
mod padded;
mod shortest;
mod strings;
mod switch;
mod varint;
mod versioned;

use alloc::vec::Vec;
use core::fmt::Debug;

pub use aligned::Aligned;
pub use blob::{Blob, ByteString};
pub use delimited::{Delimited, SelfDescribing};
pub use ended::{EndedBy, Terminal, UntilLast};
pub use framed::Framed;
pub use integer::{Biased, Int, IntegerForm, Offset};
pub(crate) use length::length_from_count;
pub use length::{Exactly, Length, ToEnd};
pub use list::List;
pub(crate) use list::{read_items, write_each, write_items};
pub(crate) use nullable::HasNull;
pub use nullable::{Headed, Nullable};
pub use number::Number;
#[doc(hidden)]
pub use optional::Always;
pub use optional::Maybe;
pub use padded::Padded;
pub use shortest::{Shortest, Tiers};
pub use strings::{Utf8, Utf16};
pub use switch::Switch;
pub use varint::{Leb128, SignedLeb128, Vlq, Zigzag};
pub use versioned::{Versioned, WithVersion};

pub use crate::file::OrOffset;
use crate::footprint::footprints;
use crate::io::{apart, read_step};
use crate::model::Shape;
use crate::{Footprint, Result, Sampler, Sink, Source, Version, Wire};

/// A way to store a `T`. It makes the same promises as [`Wire`].
///
/// ```
/// use std::net::Ipv4Addr;
///
/// use actionwire_schema::model::Shape;
/// use actionwire_schema::repr::Repr;
/// use actionwire_schema::{Result, Sampler, Sink, Source, Version, Wire, layout};
///
/// /// An address as its four numbers, in any byte order.
/// enum Octets {}
///
/// impl<V: Version> Repr<Ipv4Addr, V> for Octets {
///     fn read(source: &mut impl Source, version: V) -> Result<Ipv4Addr> {
///         <[u8; 4]>::read(source, version).map(Ipv4Addr::from)
///     }
///
///     fn write(address: &Ipv4Addr, sink: &mut impl Sink, version: V) -> Result<()> {
///         address.octets().write(sink, version)
///     }
///
///     fn shape(version: V) -> Shape {
///         <[u8; 4]>::shape(version)
///     }
///
///     fn sample(sampler: &mut Sampler, version: V) -> Option<Ipv4Addr> {
///         <[u8; 4]>::sample(sampler, version).map(Ipv4Addr::from)
///     }
/// }
///
/// #[layout]
/// struct Route {
///     #[wire(repr(List<u8, Octets>))]
///     hops: Vec<Ipv4Addr>,
/// }
///
/// assert_eq!(Route::decode(&[1, 127, 0, 0, 1]).unwrap().hops, [Ipv4Addr::LOCALHOST]);
/// ```
#[diagnostic::on_unimplemented(
    message = "a `{T}` cannot be stored as `{Self}`",
    label = "this type and its `repr` do not go together",
    note = "widths fit integers, `List` fits `Vec`, `Blob` fits `Bytes` and `Text`, `Maybe` fits `Option`"
)]
pub trait Repr<T, V: Version> {
    /// Whether `T` can hold everything this form can. The macros check it at compile time.
    const FITS: bool = true;

    /// The room that a value takes, by which the macros refuse definitions that are ambiguous.
    const FOOTPRINT: Footprint = Footprint::BYTES;

    /// The same, without a look into any box or list.
    #[doc(hidden)]
    const __SHALLOW: Footprint = Self::FOOTPRINT;

    /// The same, with a look into all of them.
    #[doc(hidden)]
    const __CHECKED: Footprint = Self::FOOTPRINT;

    /// Reads the value.
    fn read(source: &mut impl Source, version: V) -> Result<T>;

    /// Writes the value.
    fn write(value: &T, sink: &mut impl Sink, version: V) -> Result<()>;

    /// Describes the form.
    fn shape(version: V) -> Shape;

    /// Invents a value that the form can hold. Without one, the generated tests alter examples.
    fn sample(_sampler: &mut Sampler, _version: V) -> Option<T> {
        None
    }

    /// Resets whatever was kept only to write the same bytes again.
    fn drop_kept(_value: &mut T) {}

    /// Reads a whole list in one step, if the form and the source allow that.
    #[doc(hidden)]
    fn __read_list(_source: &mut impl Source, _length: usize) -> Option<Vec<T>> {
        None
    }

    /// Writes bytes that are not held in a `T`, if the form can. That saves text a copy.
    #[doc(hidden)]
    fn __write_bytes(_bytes: &[u8], _sink: &mut impl Sink, _version: V) -> Option<Result<()>> {
        None
    }

    /// [`Repr::read`] as a call that is never inlined. A bit-packed table reads its arms so: inlined
    /// into one function, they take many times as long to compile and are no faster.
    #[doc(hidden)]
    #[inline(never)]
    fn __read_apart(source: &mut impl Source, version: V) -> Result<T> {
        Self::read(source, version)
    }

    /// [`Source::field`] for this form. A closure in generated code would be compiled anew for each
    /// field, while all fields of one form and type share this function.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read_field(source: &mut impl Source, name: &'static str, version: V) -> Result<T>
    where
        T: Debug,
    {
        read_step(
            source,
            name,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |source| Self::read(source, version),
        )
    }

    /// [`Sink::field`] for this form, for the same reason.
    #[doc(hidden)]
    #[inline]
    fn __write_field<S: Sink>(
        value: &T,
        sink: &mut S,
        name: &'static str,
        version: V,
    ) -> Result<()> {
        let start = sink.offset();
        match apart!(sink: S => Self::write(value, sink, version)) {
            Ok(()) => Ok(()),
            Err(error) => Err(error.within(name, start)),
        }
    }
}

/// The type's own wire form, from its [`Wire`] implementation.
pub enum Own {}

impl<T: Wire<V>, V: Version> Repr<T, V> for Own {
    footprints!(T => |value| value);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(source: &mut impl Source, version: V) -> Result<T> {
        T::read(source, version)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read_list(source: &mut impl Source, length: usize) -> Option<Vec<T>> {
        T::__read_list(source, length, |item| item)
    }

    #[inline]
    fn write(value: &T, sink: &mut impl Sink, version: V) -> Result<()> {
        value.write(sink, version)
    }

    fn shape(version: V) -> Shape {
        T::shape(version)
    }

    fn sample(sampler: &mut Sampler, version: V) -> Option<T> {
        T::sample(sampler, version)
    }

    fn drop_kept(value: &mut T) {
        value.drop_kept();
    }
}
