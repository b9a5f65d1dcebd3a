//! Lengths, checksums and padding that belong to a run of fields.
//!
//! A place is the boundary before the field of that index; the last is the layout's end.

use std::fmt::Debug;
use std::io::{Seek, SeekFrom};
use std::ops::Range;

use crate::io::{Buffer, ByteSink, Stream, append_to, expect_end, in_frame};
use crate::repr::IntegerForm;
use crate::{Error, ErrorKind, Position, Result, Sink, Source};

/// A derived field: its name, its index, and the places between which its run lies.
pub struct Run(pub &'static str, pub usize, pub Range<usize>);

/// The places that a reader has passed, and the frames that it is in, outermost first.
pub struct Places<Beyond, const N: usize> {
    offsets: [Position; N],
    frames: [Option<Beyond>; N],
}

/// Reads a layout that has runs, and leaves its frames whatever happens.
#[inline]
pub fn read_runs<S: Source, T, const N: usize>(
    source: &mut S,
    read: impl FnOnce(&mut S, &mut Places<<S::Stream as Stream>::Beyond, N>) -> Result<T>,
) -> Result<T> {
    let mut places = Places { offsets: [Position::default(); N], frames: [const { None }; N] };
    read(source, &mut places).map_err(|error| match places.frames.into_iter().flatten().next() {
        Some(outermost) => {
            source.stream().widen(outermost);
            in_frame(error)
        }
        None => error,
    })
}

impl<Beyond, const N: usize> Places<Beyond, N> {
    #[inline]
    pub fn pass(&mut self, place: usize, is_aligned: bool, source: &mut impl Source) -> Result<()> {
        if is_aligned {
            source.aligned()?;
        }
        self.offsets[place] = source.offset();
        Ok(())
    }

    #[inline]
    fn size(&self, places: Range<usize>) -> usize {
        self.offsets[places.end].byte().saturating_sub(self.offsets[places.start].byte())
    }

    #[cold]
    fn fault(&self, Run(name, field, _): &Run, kind: ErrorKind, message: String) -> Error {
        Error::new(kind, message).in_field(name).at(self.offsets[*field])
    }

    /// Bounds what is left of a run at `place`, as the `frame`th to be opened.
    #[inline]
    pub fn open<S: Source<Stream: Stream<Beyond = Beyond>>>(
        &mut self,
        [frame, place]: [usize; 2],
        run: &Run,
        length: Option<i128>,
        source: &mut S,
    ) -> Result<()> {
        let Some(length) = length else { return Ok(()) };
        let read = self.size(run.2.start..place);
        let left = u64::try_from(length - read as i128).map_err(|_| {
            self.fault(
                run,
                ErrorKind::Invalid,
                format!("it declares {length} bytes, of at least {read}"),
            )
        })?;
        let beyond = source.stream().narrow(left);
        self.frames[frame] =
            Some(beyond.map_err(|error| error.in_field(run.0).at(self.offsets[run.1]))?);
        Ok(())
    }

    #[inline]
    pub fn close<S: Source<Stream: Stream<Beyond = Beyond>>>(
        &mut self,
        frame: usize,
        Run(name, ..): &Run,
        source: &mut S,
    ) -> Result<()> {
        if self.frames[frame].is_some() {
            expect_end(source).map_err(|error| error.in_field(name))?;
        }
        if let Some(beyond) = self.frames[frame].take() {
            source.stream().widen(beyond);
        }
        Ok(())
    }

    /// Checks a length that comes after its run.
    pub fn check_length(&self, run: &Run, declared: Option<i128>) -> Result<()> {
        let actual = self.size(run.2.clone());
        declared.filter(|declared| *declared != actual as i128).map_or(Ok(()), |declared| {
            let message = format!("it declares {declared} bytes, and the fields take {actual}");
            Err(self.fault(run, ErrorKind::Invalid, message))
        })
    }

    /// A checksum that lies in its own run counts as zeros there.
    #[inline]
    pub fn check_sum<T: PartialEq + Debug>(
        &self,
        run: &Run,
        stored: Option<&T>,
        source: &mut impl Source,
        sum: impl FnOnce(&[u8]) -> T,
    ) -> Result<()> {
        let (Some(stored), Run(_, field, places)) = (stored, run) else { return Ok(()) };
        let [start, end] = [places.start, places.end].map(|place| self.offsets[place].bits() / 8);
        let mut bytes = source.stream().reread(start..end)?;
        if places.contains(field) {
            let own = self.size(places.start..*field)..self.size(places.start..field + 1);
            bytes.to_mut().get_mut(own).unwrap_or_default().fill(0);
        }
        match sum(&bytes) {
            actual if actual == *stored => Ok(()),
            actual => {
                let message =
                    format!("the checksum is {stored:x?}, and the bytes give {actual:x?} (in hex)");
                Err(self.fault(run, ErrorKind::Checksum, message))
            }
        }
    }

    /// Reads the zeros that make a run's size a `multiple`.
    pub fn read_padding(&self, run: &Run, multiple: usize, source: &mut impl Source) -> Result<()> {
        let length = padding(self.size(run.2.clone()), multiple);
        let zeros = source.field(run.0, |source| source.bytes(length).map(crate::Bytes))?;
        if zeros.iter().all(|byte| *byte == 0) {
            return Ok(());
        }
        Err(self.fault(run, ErrorKind::Invalid, "the padding is not zero".to_owned()))
    }
}

fn padding(size: usize, multiple: usize) -> usize {
    size.checked_next_multiple_of(multiple).map_or(0, |padded| padded - size)
}

/// A layout's bytes with its derived fields left open: as zeros or, where their size varies, as nothing.
pub struct Draft<const N: usize> {
    bytes: Vec<u8>,
    offsets: [Position; N],
}

impl<const N: usize> Draft<N> {
    #[inline]
    pub fn new(
        sink: &mut impl Sink,
        write: impl FnOnce(&mut Buffer<'_>, &mut [Position; N]) -> Result<()>,
    ) -> Result<Self> {
        let mut offsets = [Position::default(); N];
        let bytes = sink.buffered(|buffer| write(buffer, &mut offsets))?;
        Ok(Self { bytes, offsets })
    }

    #[inline]
    fn index(&self, place: usize) -> usize {
        self.offsets[place].byte() - self.offsets[0].byte()
    }

    #[inline]
    pub fn bytes_of(&self, Run(.., places): &Run) -> &[u8] {
        &self.bytes[self.index(places.start)..self.index(places.end)]
    }

    /// Fills a field in. `write` is told how many bits of its first byte belong to other fields.
    #[inline]
    pub fn fill(
        &mut self,
        &Run(_, field, _): &Run,
        write: impl FnOnce(&mut Buffer<'_>, u32) -> Result<()>,
    ) -> Result<()> {
        let (start, index, mut own) = (self.offsets[field], self.index(field), Vec::new());
        let lead = u32::try_from(start.bits() % 8).unwrap_or(0);
        append_to(&mut own, start.bits() / 8, |output| write(&mut ByteSink::little(output), lead))?;
        if self.offsets[field + 1] == start {
            for offset in &mut self.offsets[field + 1..] {
                *offset = Position::from_bits(offset.bits() + 8 * own.len() as u64);
            }
            self.bytes.splice(index..index, own);
        } else {
            self.bytes[index..].iter_mut().zip(own).for_each(|(byte, own)| *byte |= own);
        }
        Ok(())
    }

    pub fn fill_padding(&mut self, run: &Run, multiple: usize) -> Result<()> {
        let zeros = vec![0; padding(self.bytes_of(run).len(), multiple)];
        self.fill(run, |sink, _| sink.bytes(&zeros))
    }

    #[inline]
    pub fn finish(self, sink: &mut impl Sink) -> Result<()> {
        sink.bytes(&self.bytes)
    }
}

/// Goes back to a length of fixed size, and has `write` fill it in. That needs no [`Draft`].
#[inline]
pub fn patch_run<S: Sink>(
    Run(_, field, places): &Run,
    offsets: &[Position],
    sink: &mut S,
    write: impl FnOnce(&mut S, usize) -> Result<()>,
) -> Result<()> {
    let end = sink.offset();
    sink.aligned()?.seek(SeekFrom::Start(offsets[*field].bits() / 8))?;
    write(sink, offsets[places.end].byte().saturating_sub(offsets[places.start].byte()))?;
    sink.aligned()?.seek(SeekFrom::Start(end.bits() / 8))?;
    Ok(())
}

/// The offset of a place that a writer passes.
#[inline]
pub fn pass(is_aligned: bool, sink: &mut impl Sink) -> Result<Position> {
    if is_aligned {
        sink.aligned()?;
    }
    Ok(sink.offset())
}

pub const fn has_fixed_size<Form: IntegerForm>() -> bool {
    Form::WIDTH.encoding.is_none()
}

#[inline]
pub fn leave_open<Form: IntegerForm>(sink: &mut impl Sink) -> Result<()> {
    if has_fixed_size::<Form>() { sink.unsigned(0, Form::WIDTH.bits) } else { Ok(()) }
}

/// Holds a field against the value that it always has.
#[inline]
pub fn check_constant<T: PartialEq + Debug>(
    (found, expected): (&T, &T),
    name: &'static str,
    start: Position,
) -> Result<()> {
    if found == expected {
        return Ok(());
    }
    Err(Error::invalid(format!("it is {found:x?}, and must be {expected:x?} (in hex)"))
        .within(name, start))
}

/// The bytes that `write` gives, for the model.
pub fn bytes_written(write: impl FnOnce(&mut Buffer<'_>) -> Result<()>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let written = append_to(&mut bytes, 0, |output| write(&mut ByteSink::little(output)));
    written.map(|()| bytes).unwrap_or_default()
}

/// Tells a closure the type of its argument.
#[inline]
pub fn sum_of<T>(bytes: &[u8], function: impl FnOnce(&[u8]) -> T) -> T {
    function(bytes)
}
