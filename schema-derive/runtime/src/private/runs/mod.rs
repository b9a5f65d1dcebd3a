//! Lengths, checksums and padding that belong to a run of fields.
//!
//! A *place* is the boundary before the field of that index, and the last place is the layout's
//! end. A reader or writer notes its offset at each place that matters, and so knows the size of
//! any run that it has passed.

mod bit_field;
mod frames;
mod rest;
mod unfilled;

use core::fmt::Debug;
use core::ops::Range;

use binrw::io::{Seek, SeekFrom};

pub use self::frames::{OpenFrames, read_with_frames};
pub use self::rest::Rest;
pub use self::unfilled::Unfilled;
use crate::io::Stream;
use crate::model::Width;
use crate::repr::{IntegerForm, Length};
use crate::{BitOrder, Bytes, Error, ErrorKind, Position, Result, Sink, Source};

/// A derived field, and the fields that it speaks of.
pub struct Run {
    /// The name of the derived field.
    pub name: &'static str,
    /// The place before it.
    pub at: usize,
    /// The places between which the other fields lie.
    pub places: Range<usize>,
}

/// The offset of each of a layout's `N` places, as far as they have been noted.
#[derive(Clone, Copy, Debug)]
pub struct Offsets<const N: usize>([Position; N]);

impl<const N: usize> Default for Offsets<N> {
    fn default() -> Self {
        Self([Position::default(); N])
    }
}

impl<const N: usize> Offsets<N> {
    /// Notes that a reader is at `place`, after moving it to a byte boundary if `is_aligned`.
    pub fn note_read(
        &mut self,
        place: usize,
        is_aligned: bool,
        source: &mut impl Source,
    ) -> Result<()> {
        if is_aligned {
            source.aligned()?;
        }
        self.0[place] = source.offset();
        Ok(())
    }

    /// The same for a writer.
    pub fn note_written(
        &mut self,
        place: usize,
        is_aligned: bool,
        sink: &mut impl Sink,
    ) -> Result<()> {
        if is_aligned {
            sink.aligned()?;
        }
        self.0[place] = sink.offset();
        Ok(())
    }

    /// The number of bytes between two places.
    fn size(&self, places: &Range<usize>) -> usize {
        self.0[places.end].byte().saturating_sub(self.0[places.start].byte())
    }

    /// The bits of a run's field, counted from the start of the byte in which `origin` lies.
    fn bits_of_field(&self, run: &Run, origin: Position) -> Range<u64> {
        let first_bit = Position::from_bytes(origin.byte()).bits();
        let distance = |place: usize| self.0[place].bits().saturating_sub(first_bit);
        distance(run.at)..distance(run.at + 1)
    }

    /// Checks a length that comes after its run. It is `None` in a version that lacks it.
    pub fn check_length(&self, run: &Run, declared: Option<i128>) -> Result<()> {
        self.check_size(run, declared, "the fields take")
    }

    /// The same for a `length_of_rest`.
    pub fn check_length_of_rest(&self, run: &Run, declared: Option<i128>) -> Result<()> {
        self.check_size(run, declared, "the layout takes")
    }

    #[inline]
    fn check_size(&self, run: &Run, declared: Option<i128>, what_takes: &str) -> Result<()> {
        #[cold]
        fn mismatch(declared: i128, what_takes: &str, actual: usize) -> Error {
            Error::invalid(format!("it declares {declared} bytes, and {what_takes} {actual}"))
        }

        let actual = self.size(&run.places);
        match declared {
            Some(declared) if declared != actual as i128 => {
                Err(self.blame(run, mismatch(declared, what_takes, actual)))
            }
            _ => Ok(()),
        }
    }

    /// Holds a `stored` checksum against the `sum` of its run's bytes. Among bytes, `order` is `None`.
    pub fn check_sum<T: PartialEq + Debug>(
        &self,
        run: &Run,
        stored: Option<&T>,
        order: Option<BitOrder>,
        source: &mut impl Source,
        sum: impl FnOnce(&[u8]) -> T,
    ) -> Result<()> {
        let Some(stored) = stored else { return Ok(()) };
        let Range { start, end } = run.places;
        let mut bytes =
            source.stream().reread(stream_position(self.0[start])..stream_position(self.0[end]))?;
        // A checksum that lies in its own run counts as zeros there.
        if run.places.contains(&run.at) {
            bit_field::clear(bytes.to_mut(), self.bits_of_field(run, self.0[start]), order);
        }
        let actual = sum(&bytes);
        if actual == *stored {
            return Ok(());
        }
        let message =
            format!("the checksum is {stored:x?}, and the bytes give {actual:x?} (in hex)");
        Err(self.blame(run, Error::new(ErrorKind::Checksum, message)))
    }

    /// Reads the zeros that make a run's size a `multiple`.
    pub fn read_padding(&self, run: &Run, multiple: usize, source: &mut impl Source) -> Result<()> {
        let length = padding_size(self.size(&run.places), multiple);
        let padding = source.field(run.name, |source| source.bytes(length).map(Bytes))?;
        if padding.iter().any(|byte| *byte != 0) {
            return Err(self.blame(run, Error::invalid("the padding is not zero")));
        }
        Ok(())
    }

    /// Writes those zeros, so that later fields lie where they will stay. Only a length of varying
    /// size in the run can still change their number.
    pub fn write_padding(&self, run: &Run, multiple: usize, sink: &mut impl Sink) -> Result<()> {
        (0..padding_size(self.size(&run.places), multiple)).try_for_each(|_| sink.bytes(&[0]))
    }

    /// Goes back to a length of fixed size, has `write` put the run's size there, and returns.
    #[inline]
    pub fn patch_length<S: Sink>(
        &self,
        run: &Run,
        sink: &mut S,
        write: impl FnOnce(&mut S, usize) -> Result<()>,
    ) -> Result<()> {
        let end = sink.offset();
        sink.aligned()?.seek(SeekFrom::Start(stream_position(self.0[run.at])))?;
        write(sink, self.size(&run.places))?;
        sink.aligned()?.seek(SeekFrom::Start(stream_position(end)))?;
        Ok(())
    }

    /// Makes an error that of the run's field.
    fn blame(&self, run: &Run, error: Error) -> Error {
        error.in_field(run.name).at(self.0[run.at])
    }
}

/// The position in a stream of the byte in which an offset lies.
fn stream_position(offset: Position) -> u64 {
    offset.bits() / u64::from(u8::BITS)
}

fn padding_size(size: usize, multiple: usize) -> usize {
    size.checked_next_multiple_of(multiple).map_or(0, |padded| padded - size)
}

/// Whether every number of the form takes the same number of bits.
pub const fn has_fixed_size<Form: IntegerForm>() -> bool {
    Form::WIDTH.encoding.is_none()
}

/// Whether the form has one size, or else sizes that are all whole bytes, as far as its width tells.
pub const fn grows_by_bytes<Form: IntegerForm>() -> bool {
    /// The bits that a number has beyond its whole bytes.
    const fn odd_bits(width: &Width) -> u32 {
        if width.encoding.is_some() { 0 } else { width.bits % u8::BITS }
    }

    let Some((index, mut tiers)) = Form::WIDTH.tiers else { return true };
    while let [tier, wider @ ..] = tiers {
        if !(odd_bits(index) + odd_bits(tier)).is_multiple_of(u8::BITS) {
            return false;
        }
        tiers = wider;
    }
    true
}

/// Stands in for a length that is not known yet: with zeros or, if its size varies, with nothing.
pub fn leave_open<Form: IntegerForm>(sink: &mut impl Sink) -> Result<()> {
    if has_fixed_size::<Form>() { sink.unsigned(0, Form::WIDTH.bits) } else { Ok(()) }
}

/// Writes a length as the field `name`.
pub fn write_length<Form: IntegerForm>(
    length: usize,
    sink: &mut impl Sink,
    name: &'static str,
) -> Result<()> {
    sink.field(name, |sink| Form::write_length(length, sink))
}

/// Calls an author's checksum. Passed here, a closure needs no type on its argument.
pub fn sum_of<T>(bytes: &[u8], function: impl FnOnce(&[u8]) -> T) -> T {
    function(bytes)
}
