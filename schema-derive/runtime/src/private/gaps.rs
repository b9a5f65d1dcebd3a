//! The bytes that `pad_*` and `align_*` pass over, where their number varies.
//!
//! They are kept without the zeros at their start, and written flush with the gap's end. So a gap of
//! zeros is the default whatever its size, and what is stale after a name stays in its place when
//! the name gets shorter.

use core::fmt::Debug;

use crate::io::{Stream, put_zeros};
use crate::{ByteArray, Bytes, Error, ErrorKind, Position, Result, Sink, Source};

/// What decides the size of a gap.
#[derive(Clone, Copy)]
pub enum Gap {
    /// It has so many bytes.
    Bytes(i128),
    /// It fills the field that starts here up to so many.
    FillFrom(Position, i128),
    /// It reaches the next position that is a multiple of this.
    AlignTo(i128),
}

impl Gap {
    /// The size of the gap if it starts at `start`.
    fn size(self, start: Position) -> Result<usize> {
        let (Self::Bytes(number) | Self::FillFrom(_, number) | Self::AlignTo(number)) = self;
        let out_of_range = || Error::invalid(format!("no padding can be measured by {number}"));
        let number = usize::try_from(number).map_err(|_| out_of_range())?;
        let start = start.rounded_up().byte();
        match self {
            Self::Bytes(_) => Ok(number),
            Self::FillFrom(field, _) => {
                Ok(number.saturating_sub(start.saturating_sub(field.byte())))
            }
            Self::AlignTo(_) => {
                Ok(start.checked_next_multiple_of(number).ok_or_else(out_of_range)? - start)
            }
        }
    }
}

/// A type in which a gap's bytes are kept.
pub trait GapBytes: Debug + Sized {
    /// Keeps bytes that do not start with a zero. The macros pick a type that has room for them.
    fn keep(bytes: &[u8]) -> Self;

    fn kept(&self) -> &[u8];
}

impl GapBytes for Bytes {
    fn keep(bytes: &[u8]) -> Self {
        bytes.into()
    }

    fn kept(&self) -> &[u8] {
        self
    }
}

impl<const N: usize> GapBytes for ByteArray<N> {
    fn keep(bytes: &[u8]) -> Self {
        let mut kept = [0; N];
        for (place, byte) in kept.iter_mut().rev().zip(bytes.iter().rev()) {
            *place = *byte;
        }
        Self(kept)
    }

    fn kept(&self) -> &[u8] {
        &self.0
    }
}

fn without_leading_zeros(mut bytes: &[u8]) -> &[u8] {
    while let [0, rest @ ..] = bytes {
        bytes = rest;
    }
    bytes
}

/// Reads a gap as the field `name`.
pub fn read_gap<T: GapBytes>(source: &mut impl Source, name: &'static str, gap: Gap) -> Result<T> {
    source.field(name, |source| {
        let size = gap.size(source.offset())?;
        if let Some(bytes) = source.aligned()?.lend(size) {
            return Ok(T::keep(without_leading_zeros(bytes)));
        }
        Ok(T::keep(without_leading_zeros(&source.bytes(size)?)))
    })
}

/// Writes a gap as the field `name`. It is `None` if only a reader has the arguments that measure it.
pub fn write_gap(
    kept: &impl GapBytes,
    sink: &mut impl Sink,
    name: &'static str,
    gap: Option<Gap>,
) -> Result<()> {
    sink.field(name, |sink| {
        let unknown = "the size of this padding depends on an argument that the writer lacks";
        let gap = gap.ok_or_else(|| Error::unrepresentable(unknown))?;
        let size = gap.size(sink.offset()).map_err(Error::into_refusal)?;
        let kept = without_leading_zeros(kept.kept());
        let Some(zeros) = size.checked_sub(kept.len()) else {
            let message = "the padding has no room left for these kept bytes; drop them first";
            return Err(Error::new(ErrorKind::KeptBytes, message));
        };
        put_zeros(sink.aligned()?, zeros as u64)?;
        sink.bytes(kept)
    })
}
