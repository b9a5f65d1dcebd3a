//! Going into a field or an item, so that errors, explanations and streams know where a reader is.

use core::any::type_name;
use core::fmt::Debug;

use super::{Source, Stream};
use crate::error::Step;
use crate::{Position, Result, notes, trail};

/// Reads a field or an item, so that errors and explanations have `step` in their path.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read_step<S: Source, T: Debug>(
    source: &mut S,
    step: impl Into<Step> + Copy,
    read: impl FnOnce(&mut S) -> Result<T>,
) -> Result<T> {
    // The condition is a constant, so a reader of slices has no code for explanations at all.
    if S::Stream::MAY_BE_WATCHED {
        return read_watchable(source, step.into(), read);
    }
    let start = source.offset();
    match read(source) {
        Ok(value) => Ok(value),
        Err(error) => Err(error.within(step, start)),
    }
}

/// It is compiled once for each field. The work that does not depend on the field's type lies in
/// [`enter_step`] and [`leave_step`], which all fields share.
fn read_watchable<S: Source, T: Debug>(
    source: &mut S,
    step: Step,
    read: impl FnOnce(&mut S) -> Result<T>,
) -> Result<T> {
    let start = enter_step(source, step);
    match read(source) {
        Ok(value) => {
            leave_step(source, step, start, type_name::<T>(), Some(&value));
            Ok(value)
        }
        Err(error) => {
            leave_step(source, step, start, "", None);
            Err(error.within(step, start))
        }
    }
}

fn enter_step(source: &mut impl Source, step: Step) -> Position {
    if source.is_watched() {
        notes::enter(&source.context(), step);
    } else if source.stream().is_arriving() {
        trail::enter(source.offset());
    }
    source.offset()
}

fn leave_step(
    source: &mut impl Source,
    step: Step,
    start: Position,
    type_name: &str,
    value: Option<&dyn Debug>,
) {
    if source.is_watched() {
        notes::leave(&source.context(), start, source.offset(), type_name, value);
    } else if source.stream().is_arriving() {
        trail::leave(step, value.map(|_| source.offset()));
    }
}

/// Tells a stream the length, count or id that was just read, by which it can pass a wrong message.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn note_number(source: &mut impl Source, number: i128) {
    if source.stream().is_arriving() {
        trail::note_number(number);
    }
}
