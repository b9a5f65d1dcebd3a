//! The wire forms that `#[wire(repr(..))]` names.
//!
//! Inside `repr` they need no import, integers are written `u17`, `i16` or `s32`, and `_` stands
//! for [`Own`]. Any other type that implements [`Repr`] can be named there too.

mod blob;
mod integer;
mod length;
mod list;
mod optional;

pub use blob::{Aligned, Blob, ByteString};
pub use integer::Int;
pub use length::{Exactly, Length, ToEnd};
pub use list::List;
pub(crate) use list::{read_items, write_items};
pub use optional::{Always, Maybe};

use crate::model::Shape;
use crate::{Result, Sampler, Sink, Source, Version, Wire};

/// A way to store a `T`. It makes the same promises as [`Wire`].
#[diagnostic::on_unimplemented(
    message = "a `{T}` cannot be stored as `{Self}`",
    label = "this type and its `repr` do not go together",
    note = "widths fit integers, `List` fits `Vec`, `Blob` fits `Bytes` and `Text`, `Maybe` fits `Option`"
)]
pub trait Repr<T, V: Version> {
    /// Whether `T` can hold everything this form can. The macros check it at compile time.
    const FITS: bool = true;

    /// Reads the value.
    fn read(source: &mut impl Source, version: V) -> Result<T>;

    /// Writes the value.
    fn write(value: &T, sink: &mut impl Sink, version: V) -> Result<()>;

    /// Describes the form.
    fn shape(version: V) -> Shape;

    /// Invents a value that the form can hold.
    fn sample(sampler: &mut Sampler, version: V) -> Option<T>;

    /// Resets whatever was kept only to write the same bytes again.
    fn drop_kept(_value: &mut T) {}
}

/// The type's own wire form, from its [`Wire`] implementation.
pub enum Own {}

impl<T: Wire<V>, V: Version> Repr<T, V> for Own {
    #[inline]
    fn read(source: &mut impl Source, version: V) -> Result<T> {
        T::read(source, version)
    }

    #[inline]
    fn write(value: &T, sink: &mut impl Sink, version: V) -> Result<()> {
        value.write(sink, version)
    }

    #[inline(never)]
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
