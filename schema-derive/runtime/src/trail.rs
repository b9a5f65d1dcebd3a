//! Where a reader stands in a message of a stream.
//!
//! If the message is wrong, its trail tells which fields were read before the fault, and which
//! lengths and ids they held. binrw hands nested readers nothing but the stream, so the trail lives
//! in a thread-local.

use std::cell::RefCell;
use std::ops::Range;

use crate::Position;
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
struct Progress {
    /// The values that are being read, outermost first.
    open: Vec<Trail>,
    /// The bytes that each open `length_of_rest` has declared, outermost first.
    rests: Vec<Range<u64>>,
}

thread_local!(static PROGRESS: RefCell<Progress> = RefCell::default());

/// What `read` gives, and the trail that it has left.
pub(crate) fn left_by<T>(read: impl FnOnce() -> T) -> (T, Trail) {
    let outer = PROGRESS.replace(Progress { open: vec![Trail::default()], rests: Vec::new() });
    let value = read();
    (value, PROGRESS.replace(outer).open.pop().unwrap_or_default())
}

/// Notes that the reader goes into a field or an item.
pub(crate) fn enter(start: Position) {
    PROGRESS.with_borrow_mut(|progress| progress.open.push(Trail { start, ..Trail::default() }));
}

/// Notes that the reader leaves the latest step, at its `end` or with a fault.
pub(crate) fn leave(step: Step, end: Option<Position>) {
    PROGRESS.with_borrow_mut(|progress| {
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
    PROGRESS.with_borrow_mut(|progress| {
        if let Some(field) = progress.open.last_mut().and_then(|whole| whole.read.last_mut()) {
            field.number = Some(number);
        }
    });
}

/// Keeps the reader within `bytes`, which a `length_of_rest` has declared.
pub(crate) fn open_rest(bytes: Range<u64>) {
    PROGRESS.with_borrow_mut(|progress| progress.rests.push(bytes));
}

/// Lifts the bounds of the rests that start at or after `position`.
pub(crate) fn close_rests_from(position: u64) {
    PROGRESS.with_borrow_mut(|progress| {
        while progress.rests.pop_if(|rest| rest.start >= position).is_some() {}
    });
}

/// The position beyond which the reader may not go.
pub(crate) fn end_of_rest() -> Option<u64> {
    PROGRESS.with_borrow(|progress| progress.rests.last().map(|rest| rest.end))
}
