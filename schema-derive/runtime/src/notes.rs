//! What a reader notes for an explanation.
//!
//! A watched reader calls [`enter`] before each field or item and [`leave`] after it, so the steps
//! that are open at any time are the path to the value being read.

use alloc::borrow::ToOwned;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Debug;
use core::mem::replace;
use core::ops::Range;

use crate::Position;
use crate::context::Context;
use crate::error::Step;
use crate::probe::trace;

/// The bits that one field took.
///
/// One inside a transform takes none. It stands after the stored bytes, and has its plain ones.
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

impl Span {
    /// Fills in the bytes from the input that its positions count in, unless it has some.
    pub(crate) fn take_bytes_from(&mut self, input: &[u8]) {
        if self.bytes.is_empty() {
            let touched = self.start.byte()..self.end.rounded_up().byte();
            self.bytes = input.get(touched).unwrap_or_default().to_vec();
        }
    }
}

#[derive(Default)]
pub(crate) struct Notes {
    path: Vec<Step>,
    spans: Vec<Span>,
    /// Those of fields that do not lie where the reader stands.
    displaced: Vec<Span>,
}

fn with_notes<T>(context: &Context, visit: impl FnOnce(&mut Notes) -> T) -> T {
    context.records(|records| visit(&mut records.notes.borrow_mut()))
}

/// What `read` gives, and the notes that it took. Their `bytes` are still empty.
pub(crate) fn taken_by<T>(context: &Context, read: impl FnOnce() -> T) -> (T, Vec<Span>) {
    let outer = with_notes(context, core::mem::take);
    let noted = collect(context, read);
    with_notes(context, |notes| *notes = outer);
    noted
}

/// The same inside an explanation, whose path goes on. The notes are in the order of their bits.
pub(crate) fn collect<T>(context: &Context, read: impl FnOnce() -> T) -> (T, Vec<Span>) {
    let swap = |spans, displaced| {
        with_notes(context, |notes| {
            (replace(&mut notes.spans, spans), replace(&mut notes.displaced, displaced))
        })
    };
    let (outer_spans, outer_displaced) = swap(Vec::new(), Vec::new());
    let value = read();
    let (mut spans, displaced) = swap(outer_spans, outer_displaced);
    spans.extend(displaced);
    spans.sort_by_key(|span| (span.start, span.start != span.end));
    (value, spans)
}

/// Adds notes on the bits that the reader has just passed.
pub(crate) fn add(context: &Context, spans: Vec<Span>) {
    with_notes(context, |notes| notes.spans.extend(spans));
}

/// Adds notes on bits that lie elsewhere.
pub(crate) fn add_displaced(context: &Context, spans: Vec<Span>) {
    with_notes(context, |notes| notes.displaced.extend(spans));
}

/// A note on a part of the value that is being read.
pub(crate) fn span(
    context: &Context,
    name: &'static str,
    bits: Range<Position>,
    value: String,
) -> Span {
    let path: String = with_notes(context, |notes| {
        notes.path.iter().chain([&Step::Field(name)]).map(ToString::to_string).collect()
    });
    let field = path.trim_start_matches('.').to_owned();
    Span { field, start: bits.start, end: bits.end, bytes: Vec::new(), value }
}

/// Notes that the reader goes into a field or an item.
pub(crate) fn enter(context: &Context, step: Step) {
    if !trace::enter(context, step) {
        with_notes(context, |notes| notes.path.push(step));
    }
}

/// Notes the value of the latest step, for the bits that its parts do not account for.
pub(crate) fn leave(
    context: &Context,
    start: Position,
    end: Position,
    type_name: &str,
    value: Option<&dyn Debug>,
) {
    if trace::leave(context, type_name, if start < end { value } else { None }) {
        return;
    }
    with_notes(context, |notes| {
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
    displaced: usize,
    trace: trace::Progress,
}

pub(crate) fn progress(context: &Context) -> Progress {
    let (spans, displaced) =
        with_notes(context, |notes| (notes.spans.len(), notes.displaced.len()));
    Progress { spans, displaced, trace: trace::progress(context) }
}

/// Drops the notes on bytes that the reader is about to read in another way.
pub(crate) fn forget_since(context: &Context, progress: Progress) {
    with_notes(context, |notes| {
        notes.spans.truncate(progress.spans);
        notes.displaced.truncate(progress.displaced);
    });
    trace::forget_since(context, progress.trace);
}
