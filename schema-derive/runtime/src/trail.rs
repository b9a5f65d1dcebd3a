//! Where a reader stands in a message of a stream.
//!
//! If the message is wrong, its trail tells which fields were read before the fault, and which
//! lengths and ids they held.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use crate::Position;
use crate::context::Context;
use crate::error::Step;

/// A field that was read to its end.
pub(crate) struct ReadField {
    pub(crate) name: &'static str,
    pub(crate) bits: Range<Position>,
    /// Its value, if it is a length, a count or an id.
    pub(crate) number: Option<i128>,
}

/// What is known of the inside of a value that was not read to its end.
#[derive(Default)]
pub(crate) struct Trail {
    pub(crate) start: Position,
    /// In wire order. The items of a list are not noted.
    pub(crate) read: Vec<ReadField>,
    /// The part in which the fault lies, unless it lies between parts.
    pub(crate) failed: Option<(Step, Box<Self>)>,
}

#[derive(Default)]
pub(crate) struct Progress {
    /// The values that are being read, outermost first.
    open: Vec<Trail>,
    /// The bytes that each open `length_of_rest` has declared, outermost first.
    rests: Vec<Range<u64>>,
}

/// Streams need `std`, where every context has the same trail.
fn with_progress<T>(visit: impl FnOnce(&mut Progress) -> T) -> T {
    Context::current().records(|records| visit(&mut records.trail.borrow_mut()))
}

/// What `read` gives, and the trail that it has left.
pub(crate) fn left_by<T>(read: impl FnOnce() -> T) -> (T, Trail) {
    let replace = |new| with_progress(|progress| core::mem::replace(progress, new));
    let outer = replace(Progress { open: vec![Trail::default()], rests: Vec::new() });
    let value = read();
    (value, replace(outer).open.pop().unwrap_or_default())
}

/// Notes that the reader goes into a field or an item.
pub(crate) fn enter(start: Position) {
    with_progress(|progress| progress.open.push(Trail { start, ..Trail::default() }));
}

/// Notes that the reader leaves the latest step, at its `end` or with a fault.
pub(crate) fn leave(step: Step, end: Option<Position>) {
    with_progress(|progress| {
        let Some(part) = progress.open.pop() else { return };
        let Some(whole) = progress.open.last_mut() else { return };
        // A form may try a part and go on without it, so only the latest fault counts.
        whole.failed = None;
        match (step, end) {
            (Step::Field(name), Some(end)) => {
                whole.read.push(ReadField { name, bits: part.start..end, number: None });
            }
            (Step::Index(_), Some(_)) => {}
            (_, None) => whole.failed = Some((step, Box::new(part))),
        }
    });
}

/// Notes the value of the field that was just read.
pub(crate) fn note_number(number: i128) {
    with_progress(|progress| {
        if let Some(field) = progress.open.last_mut().and_then(|whole| whole.read.last_mut()) {
            field.number = Some(number);
        }
    });
}

/// Keeps the reader within `bytes`, which a `length_of_rest` has declared.
pub(crate) fn open_rest(bytes: Range<u64>) {
    with_progress(|progress| progress.rests.push(bytes));
}

/// Lifts the bounds of the rests that start at or after `position`.
pub(crate) fn close_rests_from(position: u64) {
    with_progress(
        |progress| {
            while progress.rests.pop_if(|rest| rest.start >= position).is_some() {}
        },
    );
}

/// The position beyond which the reader may not go.
pub(crate) fn end_of_rest() -> Option<u64> {
    with_progress(|progress| progress.rests.last().map(|rest| rest.end))
}
