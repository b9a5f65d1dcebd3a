//! Watches the real reader at work, so that an explanation cannot disagree with it.
//!
//! binrw hands nested readers nothing but the stream. So the stream's type says whether to take
//! notes, which costs other streams nothing, and the notes live in a thread-local.

use std::cell::RefCell;
use std::fmt::{self, Debug, Write};

use crate::error::Step;
use crate::hex::Hex;
use crate::io::{ByteSource, Input};
use crate::{Layout, Offset, Result, Source};

/// The bits that one field took.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Span {
    /// The path to the field, such as `order.flags`.
    pub field: String,
    /// Its first bit.
    pub start: Offset,
    /// The bit after its last.
    pub end: Offset,
    /// The bytes that it touches.
    pub bytes: Vec<u8>,
    /// Its value, as `Debug` shows it.
    pub value: String,
}

/// A decoding, field by field, up to its end or its failure. It displays as a table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation<T> {
    /// The fields that were read, in wire order.
    pub spans: Vec<Span>,
    /// The value, or why there is none.
    pub outcome: Result<T>,
    /// How many bytes were understood.
    pub length: usize,
}

enum Watched {}

#[derive(Default)]
struct Notes {
    path: Vec<Step>,
    spans: Vec<Span>,
}

thread_local!(static NOTES: RefCell<Notes> = RefCell::default());

impl<T: Layout> Explanation<T> {
    pub(crate) fn of(bytes: &[u8], version: T::Version) -> Self {
        let outer = NOTES.take();
        let mut input = Input::<Watched>::marked(bytes);
        let outcome = T::read(&mut ByteSource::little(&mut input), version);
        let mut spans = NOTES.replace(outer).spans;
        for span in &mut spans {
            let end = Offset::from_bits(span.end.bits() + 7).byte();
            span.bytes = bytes.get(span.start.byte()..end).unwrap_or_default().to_vec();
        }
        let length = match outcome {
            Ok(_) => bytes.len() - input.rest().len(),
            Err(_) => spans.last().map_or(0, |span| span.end.byte()),
        };
        Self { spans, length, outcome: outcome.map_err(|error| error.in_era(version)) }
    }
}

impl<T> Explanation<T> {
    /// The same explanation, of a part or another form of the value.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Explanation<U> {
        Explanation { spans: self.spans, outcome: self.outcome.map(convert), length: self.length }
    }
}

#[inline]
pub(crate) fn is_watched<Stream>() -> bool {
    typeid::of::<Stream>() == typeid::of::<Input<'_, Watched>>()
}

/// Reads one step of the path, and notes it unless its parts were noted.
pub(crate) fn watch<S: Source, T: Debug>(
    source: &mut S,
    step: Step,
    read: impl FnOnce(&mut S) -> Result<T>,
) -> Result<T> {
    let start = source.offset();
    enter(step);
    let outcome = read(source);
    leave(start, source.offset(), outcome.as_ref().ok().map(|value| value as &dyn Debug));
    outcome
}

#[inline(never)]
fn enter(step: Step) {
    NOTES.with_borrow_mut(|notes| notes.path.push(step));
}

#[inline(never)]
fn leave(start: Offset, end: Offset, value: Option<&dyn Debug>) {
    if let Some(value) = value {
        note(start, end, value);
    }
    NOTES.with_borrow_mut(|notes| notes.path.pop());
}

/// Reads a value that is best shown whole, forgetting the notes on its parts.
pub(crate) fn unwatched<T>(read: impl FnOnce() -> T) -> T {
    let noted = NOTES.with_borrow(|notes| notes.spans.len());
    let value = read();
    NOTES.with_borrow_mut(|notes| notes.spans.truncate(noted));
    value
}

/// Notes a field that binrw read by itself: it took whatever no other field accounts for.
pub(crate) fn note_foreign(name: &'static str, end: Offset, value: &dyn Debug) {
    enter(Step::Field(name));
    leave(Offset::default(), end, Some(value));
}

fn note(start: Offset, end: Offset, value: &dyn Debug) {
    NOTES.with_borrow_mut(|notes| {
        let start = notes.spans.last().map_or(start, |last| last.end.max(start));
        if start < end {
            let path = notes.path.iter().map(ToString::to_string).collect::<String>();
            let field = path.trim_start_matches('.').to_owned();
            notes.spans.push(Span {
                field,
                start,
                end,
                bytes: Vec::new(),
                value: format!("{value:?}"),
            });
        }
    });
}

impl<T> fmt::Display for Explanation<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let in_bits = self.spans.iter().any(|span| span.end.bits() % 8 != 0);
        let width = self.spans.iter().map(|span| span.field.len()).max().unwrap_or(0);
        for span in &self.spans {
            let mut place = span.start.byte().to_string();
            if in_bits {
                let bits = span.end.bits() - span.start.bits();
                write!(place, ".{} +{bits:<2}", span.start.bits() % 8)?;
            }
            let (bytes, field, value) = (Hex(&span.bytes), &span.field, &span.value);
            writeln!(f, "{place:>8}  {bytes:<#23}  {field:<width$}  {value}")?;
        }
        Ok(())
    }
}
