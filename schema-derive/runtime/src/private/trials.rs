//! Holds an author's own code to the toolkit's promises.
//!
//! Such code goes in one direction only, and nothing says that the other direction agrees with it.
//! So it is checked by trial: what it has read is written again, and what it writes is read back.

use std::cell::Cell;
use std::ops::Range;

use binrw::Endian;

use super::write_zeros;
use crate::file::is_outside_a_file;
use crate::file::writing::leave_trial_to_the_file;
use crate::io::{Buffer, ByteSink, ByteSource, Input, Stream, append_to};
use crate::{Error, Position, Result, Sink, Source};

// An author's code may read a layout that has trials of its own, and hands it nothing but a stream.
// If those ran inside this one, each level of nesting would double the work.
thread_local!(static IS_ON_TRIAL: Cell<bool> = const { Cell::new(false) });

/// Gives [`IS_ON_TRIAL`] its earlier value back when it is dropped.
struct TrialGuard(bool);

impl Drop for TrialGuard {
    fn drop(&mut self) {
        IS_ON_TRIAL.set(self.0);
    }
}

/// Runs `work` without any trials inside it.
pub fn on_trial<T>(work: impl FnOnce() -> T) -> T {
    let _restore = TrialGuard(IS_ON_TRIAL.replace(true));
    work()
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

    if IS_ON_TRIAL.get() {
        return Ok(());
    }
    let (start, end) = (bits.start.byte() as u64, bits.end.byte() as u64);
    let endian = source.endian();
    let mut written = Vec::new();
    on_trial(|| append_to(&mut written, start, |output| write(&mut ByteSink::new(output, endian))))
        .map_err(|error| Error::invalid(error.message().to_owned()).context(LOST).at(bits.start))?;

    let original = source.stream().reread(start..end)?;
    if *original == *written {
        return Ok(());
    }
    let agreeing = original.iter().zip(&written).take_while(|(left, right)| left == right).count();
    Err(Error::invalid(LOST).at(bits.start.after(Position::from_bytes(agreeing))))
}

/// Writes what `write` gives, unless `read_back` finds fault with those bytes or leaves some over.
pub fn write_on_trial(
    sink: &mut impl Sink,
    write: impl for<'a> FnOnce(&mut Buffer<'a>) -> Result<()>,
    read_back: impl FnOnce(&mut TrialSource<'_, '_>) -> Result<ReadBack>,
) -> Result<()> {
    let start = sink.offset().rounded_up();
    let bytes = sink.buffered(write)?;
    if !IS_ON_TRIAL.get() {
        match on_trial(|| judge(&bytes, start, sink.endian(), read_back)) {
            Err(error) if is_outside_a_file(&error) && leave_trial_to_the_file() => {}
            verdict => verdict
                .map_err(|error| error.into_refusal().context("the value would not read back"))?,
        }
    }
    sink.bytes(&bytes)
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
    start: Position,
    endian: Endian,
    read_back: impl FnOnce(&mut TrialSource<'_, '_>) -> Result<ReadBack>,
) -> Result<()> {
    let mut input = Input::at(bytes, start.byte() as u64);
    match read_back(&mut ByteSource::new(&mut input, endian))? {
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
