//! Where a reader tells a trace which way it went.

use core::any::{TypeId, type_name};
use core::fmt::Debug;

use super::Arms;
use crate::error::Step;
use crate::io::Stream;
use crate::layout::bare_type_name;
use crate::probe::Side;
use crate::probe::trace;
pub use crate::probe::trace::Variants;
use crate::{Result, Source, Version};

/// Passes on whether the `when` of a field of `T` holds.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn note_when<T: 'static, S: Source>(source: &S, field: &'static str, holds: bool) -> bool {
    if S::Stream::MAY_BE_WATCHED && source.is_watched() {
        let side = Side::Condition { field, holds };
        trace::fork(
            &source.context(),
            TypeId::of::<T>(),
            bare_type_name::<T>(),
            side,
            Variants::default(),
        );
    }
    holds
}

/// Passes on the default of a field whose `when` fails. It is what the bytes say of that field.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn note_default<T: Debug, S: Source>(source: &S, field: &'static str, default: T) -> T {
    if S::Stream::MAY_BE_WATCHED
        && source.is_watched()
        && trace::enter(&source.context(), Step::Field(field))
    {
        trace::leave(&source.context(), type_name::<T>(), Some(&default));
    }
    default
}

/// Whether a source of this type can be watched at all. It is a constant.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn may_be_watched<S: Source>(_: &S) -> bool {
    S::Stream::MAY_BE_WATCHED
}

/// Reads a choice, and notes which variant it is.
pub fn read_noted<T: Arms<V>, V: Version, S: Source>(
    source: &mut S,
    version: V,
    read: impl FnOnce(&mut S) -> Result<T>,
) -> Result<T> {
    let value = read(source)?;
    if source.is_watched() {
        let side = Side::Variant(value.arm(version).name);
        trace::fork(
            &source.context(),
            TypeId::of::<T>(),
            bare_type_name::<T>(),
            side,
            T::variants(version),
        );
    }
    Ok(value)
}
