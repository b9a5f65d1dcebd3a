//! Where a reader tells a trace which way it went.

use std::any::{TypeId, type_name};
use std::fmt::Debug;

use super::Arms;
use crate::error::Step;
use crate::io::Stream;
use crate::layout::bare_type_name;
use crate::probe::Side;
use crate::probe::trace;
pub use crate::probe::trace::Variants;
use crate::{Source, Version};

/// Passes on whether the `when` of a field of `T` holds.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn note_when<T: 'static, S: Source>(source: &S, field: &'static str, holds: bool) -> bool {
    if S::Stream::MAY_BE_WATCHED && source.is_watched() {
        note_if::<T>(field, holds);
    }
    holds
}

/// Passes on the default of a field whose `when` fails. It is what the bytes say of that field.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn note_default<T: Debug, S: Source>(source: &S, field: &'static str, default: T) -> T {
    if S::Stream::MAY_BE_WATCHED && source.is_watched() && trace::enter(Step::Field(field)) {
        trace::leave(type_name::<T>(), Some(&default));
    }
    default
}

/// The same as [`note_when`], for binrw's `if`.
pub fn note_if<T: 'static>(field: &'static str, holds: bool) -> bool {
    let side = Side::Condition { field, holds };
    trace::fork(TypeId::of::<T>(), bare_type_name::<T>(), side, Variants::default());
    holds
}

/// Notes which variant of a choice was read.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn note_variant<T: Arms<V>, V: Version, S: Source>(
    source: &S,
    read: &crate::Result<T>,
    version: V,
) {
    if S::Stream::MAY_BE_WATCHED
        && source.is_watched()
        && let Ok(value) = read
    {
        let side = Side::Variant(value.arm(version).name);
        trace::fork(TypeId::of::<T>(), bare_type_name::<T>(), side, T::variants(version));
    }
}
