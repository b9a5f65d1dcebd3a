//! Holds an author's own code to the toolkit's promises.
//!
//! Such code goes in one direction only, and nothing says that the other direction agrees with it.
//! So it is checked by trial: what it has read is written again, and what it writes is read back.

use alloc::borrow::ToOwned;
use core::ops::Range;

use binrw::Endian;
use binrw::io::{Seek, SeekFrom};

use super::write_zeros;
use crate::context::Context;
use crate::file::is_outside_a_file;
use crate::file::writing::leave_trial_to_the_file;
use crate::io::{Buffer, ByteSink, ByteSource, Input, Store, Stream, bytes_of};
use crate::{Error, Position, Result, Sink, Source};

/// Runs `work` without any trials inside it.
pub(crate) fn on_trial<T>(context: &Context, work: impl FnOnce() -> T) -> T {
    context.setting(|counts| &counts.is_on_trial, true, work)
}

fn is_on_trial(context: &Context) -> bool {
    context.counts(|counts| counts.is_on_trial.get())
}

/// The source from which a trial reads.
pub type TrialSource<'a, 'b> = ByteSource<'a, Input<'b>>;

/// The bits that a field has taken, or `None` if it was absent.
pub type Taken = Option<Range<Position>>;

/// Fails unless `write` gives the bytes that some neighbouring `fields` were read from.
pub fn check_written_back(
    source: &mut impl Source,
    fields: &[&Taken],
    name: &'static str,
    write: impl FnOnce(&mut Buffer<'_>) -> Result<()>,
) -> Result<()> {
    let mut present = fields.iter().copied().flatten();
    let Some(first) = present.next() else { return Ok(()) };
    let last = present.next_back().unwrap_or(first);
    check_bytes(source, first.start..last.end, write).map_err(|error| error.in_field(name))
}

/// Writes those zeros of a `pad_size_to` that lie among the bytes which its field was read from.
pub fn fill_taken(sink: &mut Buffer<'_>, field: &Taken, size: i128) -> Result<()> {
    let Some(Range { start, end }) = field else { return Ok(()) };
    let length = end.byte().saturating_sub(start.byte()) as u64;
    let size = u64::try_from(size).unwrap_or_default().min(length);
    Ok(write_zeros(sink.aligned()?, start.byte() as u64, size)?)
}

/// Fails unless `write` gives the bytes that lie in `bits`.
pub(super) fn check_bytes(
    source: &mut impl Source,
    bits: Range<Position>,
    write: impl FnOnce(&mut Buffer<'_>) -> Result<()>,
) -> Result<()> {
    const LOST: &str = "these bytes would not be written back as they are";

    let context = source.context();
    if is_on_trial(&context) {
        return Ok(());
    }
    let (start, end) = (bits.start.byte() as u64, bits.end.byte() as u64);
    let endian = source.endian();
    let written = on_trial(&context, || bytes_of(start, endian, &context, write))
        .map_err(|error| Error::invalid(error.message().to_owned()).context(LOST).at(bits.start))?;

    let original = source.stream().reread(start..end)?;
    if *original == *written {
        return Ok(());
    }
    let agreeing = original.iter().zip(&written).take_while(|(left, right)| left == right).count();
    Err(Error::invalid(LOST).at(bits.start.after(Position::from_bytes(agreeing))))
}

/// Writes what `write` gives, unless `read_back` finds fault with those bytes or leaves some over.
pub fn write_on_trial<S: Sink>(
    sink: &mut S,
    write: impl FnOnce(&mut ByteSink<'_, S::Stream>) -> Result<()>,
    read_back: impl FnOnce(&mut TrialSource<'_, '_>) -> Result<ReadBack>,
) -> Result<()> {
    let sink = &mut sink.whole_bytes()?;
    let (endian, context, start) = (sink.endian(), sink.context(), sink.stream().position());
    // The author's code may seek, but not into the bytes of other fields.
    let outer_fence = sink.stream().fence(start);
    write(sink)?;
    let stream = sink.stream();
    stream.seek(SeekFrom::End(0))?;
    stream.fence(outer_fence);

    let Some(bytes) = stream.bytes_from(start).filter(|_| !is_on_trial(&context)) else {
        return Ok(());
    };
    match on_trial(&context, || judge(bytes, start, endian, &context, read_back)) {
        Err(error) if is_outside_a_file(&error) && leave_trial_to_the_file(&context) => Ok(()),
        verdict => {
            verdict.map_err(|error| error.into_refusal().context("the value would not read back"))
        }
    }
}

/// What has come of reading a value back.
pub enum ReadBack {
    /// It is the same value.
    Same,
    /// The field with this name has changed.
    ChangedField(&'static str),
    /// It is another value, or another variant.
    Changed,
    /// It could not be tried, since only a reader has the arguments for it.
    Untried,
}

fn judge(
    bytes: &[u8],
    start: u64,
    endian: Endian,
    context: &Context,
    read_back: impl FnOnce(&mut TrialSource<'_, '_>) -> Result<ReadBack>,
) -> Result<()> {
    let mut input = Input::at(bytes, start);
    match read_back(&mut ByteSource::new(&mut input, endian, context))? {
        ReadBack::Same if !input.rest().is_empty() => {
            Err(Error::unrepresentable("bytes would be left over"))
        }
        ReadBack::Same | ReadBack::Untried => Ok(()),
        ReadBack::ChangedField(name) => {
            Err(Error::unrepresentable("it would change").in_field(name))
        }
        ReadBack::Changed => Err(Error::unrepresentable("it would be taken for another")),
    }
}
