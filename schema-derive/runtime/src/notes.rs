//! What a reader notes for an explanation.
//!
//! A watched reader calls [`enter`] before each field or item and [`leave`] after it, so the steps
//! that are open at any time are the path to the value being read. binrw hands nested readers
//! nothing but the stream, so the notes live in a thread-local.

use std::cell::RefCell;
use std::fmt::Debug;

use crate::Position;
use crate::error::Step;
use crate::probe::trace;

/// The bits that one field took.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Span {
    /// The path to the field, such as `order.flags`.
    pub field: String,
    /// Its first bit.
    pub start: Position,
    /// The bit after its last.
    pub end: Position,
    /// The bytes that it touches.
    pub bytes: Vec<u8>,
    /// Its value, as `Debug` shows it.
    pub value: String,
}

#[derive(Default)]
struct Notes {
    path: Vec<Step>,
    spans: Vec<Span>,
}

thread_local!(static NOTES: RefCell<Notes> = RefCell::default());

/// What `read` gives, and the notes that it took. Their `bytes` are still empty.
pub(crate) fn taken_by<T>(read: impl FnOnce() -> T) -> (T, Vec<Span>) {
    let outer = NOTES.take();
    let value = read();
    (value, NOTES.replace(outer).spans)
}

/// Notes that the reader goes into a field or an item.
pub(crate) fn enter(step: Step) {
    if !trace::enter(step) {
        NOTES.with_borrow_mut(|notes| notes.path.push(step));
    }
}

/// Notes the value of the latest step, for the bits that its parts do not account for.
pub(crate) fn leave(start: Position, end: Position, type_name: &str, value: Option<&dyn Debug>) {
    if trace::leave(type_name, if start < end { value } else { None }) {
        return;
    }
    NOTES.with_borrow_mut(|notes| {
        // The parts of a value are left before it is, so they have their spans already.
        let start = notes.spans.last().map_or(start, |last| last.end.max(start));
        if let Some(value) = value
            && start < end
        {
            let path: String = notes.path.iter().map(ToString::to_string).collect();
            let field = path.trim_start_matches('.').to_owned();
            let value = format!("{value:?}");
            notes.spans.push(Span { field, start, end, bytes: Vec::new(), value });
        }
        notes.path.pop();
    });
}

/// How much has been noted at some time.
#[derive(Clone, Copy)]
pub(crate) struct Progress {
    spans: usize,
    trace: trace::Progress,
}

pub(crate) fn progress() -> Progress {
    Progress { spans: NOTES.with_borrow(|notes| notes.spans.len()), trace: trace::progress() }
}

/// Drops the notes on bytes that the reader is about to read in another way.
pub(crate) fn forget_since(progress: Progress) {
    NOTES.with_borrow_mut(|notes| notes.spans.truncate(progress.spans));
    trace::forget_since(progress.trace);
}
