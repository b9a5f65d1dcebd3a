use super::IntegerForm;
use crate::footprint::ItemCount;
use crate::io::note_number;
use crate::model::{Extent, Width};
use crate::{Error, Result, Sampler, Sink, Source};

/// How a [`List`](super::List) or [`Blob`](super::Blob) knows its length: an [`IntegerForm`] in front,
/// [`Exactly`] or [`ToEnd`].
pub trait Length {
    /// How the length is known, for the checks at compile time.
    #[doc(hidden)]
    const __COUNT: ItemCount = ItemCount::Stored(Width::unsigned(u8::BITS));

    /// Reads the length; `None` means that the input's end decides.
    fn read_length(source: &mut impl Source) -> Result<Option<usize>>;

    /// Writes the length, refusing one that the form cannot hold.
    fn write_length(length: usize, sink: &mut impl Sink) -> Result<()>;

    /// Describes the form.
    fn extent() -> Extent;

    /// Invents a length, mostly a small one.
    fn sample_length(sampler: &mut Sampler) -> usize;
}

/// Reads the length of a run of bytes. Where the input's end decides, it is all that are left.
#[inline]
pub(super) fn read_byte_length<L: Length>(source: &mut impl Source) -> Result<usize> {
    match L::read_length(source)? {
        Some(length) => Ok(length),
        None => Ok(usize::try_from(source.remaining_bits()? / 8).unwrap_or(usize::MAX)),
    }
}

/// The length that a count from the wire stands for. A negative one is refused.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn length_from_count(count: i128) -> Result<usize> {
    usize::try_from(count).map_err(|_| Error::invalid(format!("the count is {count}")))
}

/// The most items that a test usually puts into a list, beyond those that it must have.
const LONGEST_USUAL: u8 = 4;
/// One list in so many is made as long as its count allows.
const FULL_ODDS: usize = 24;
/// The longest list that a test builds in order to see it refused.
const LONGEST_SPOILED: i128 = 1 << 16;
/// The longest list that a test builds in order to see it accepted.
const LONGEST_FULL: i128 = 511;
/// A length that no varint stores in one byte.
const LONG_VARINT: i128 = 300;

impl<Form: IntegerForm> Length for Form {
    const __COUNT: ItemCount = ItemCount::Stored(Form::WIDTH);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_length(source: &mut impl Source) -> Result<Option<usize>> {
        let count = source.field("count", Self::read_number)?;
        note_number(source, count);
        length_from_count(count).map(Some)
    }

    #[inline]
    fn write_length(length: usize, sink: &mut impl Sink) -> Result<()> {
        if !(Self::MIN..=Self::MAX).contains(&(length as i128)) {
            return Err(too_long(length, Self::MIN.max(0), Self::MAX));
        }
        Self::write_number(length as i128, sink)
    }

    fn extent() -> Extent {
        Extent::Prefixed(Self::WIDTH)
    }

    fn sample_length(sampler: &mut Sampler) -> usize {
        let least = Self::MIN.max(0);
        let length = if sampler.must_end() {
            least
        } else if Self::MAX < LONGEST_SPOILED && sampler.may_overfill(Self::MAX) && sampler.spoil()
        {
            Self::MAX + 1
        } else if Self::WIDTH.encoding.is_some()
            && Self::MAX >= LONG_VARINT
            && sampler.wants_long_varint()
        {
            LONG_VARINT.max(least)
        } else if Self::MAX <= LONGEST_FULL && sampler.may_be_long() && sampler.one_in(FULL_ODDS) {
            Self::MAX
        } else {
            sampler.integer(least..=Self::MAX.min(least + i128::from(LONGEST_USUAL)))
        };
        usize::try_from(length).unwrap_or(0)
    }
}

#[cold]
fn too_long(length: usize, least: i128, greatest: i128) -> Error {
    Error::unrepresentable(format!(
        "the length is {length}, and its count holds {least} to {greatest}"
    ))
}

/// Always `N` items, with no count on the wire.
pub enum Exactly<const N: usize> {}

impl<const N: usize> Length for Exactly<N> {
    const __COUNT: ItemCount = ItemCount::Exactly(N);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_length(_: &mut impl Source) -> Result<Option<usize>> {
        Ok(Some(N))
    }

    fn write_length(length: usize, _: &mut impl Sink) -> Result<()> {
        if length == N {
            Ok(())
        } else {
            Err(Error::unrepresentable(format!("the length is {length}, and must be {N}")))
        }
    }

    fn extent() -> Extent {
        Extent::Exactly(N)
    }

    fn sample_length(sampler: &mut Sampler) -> usize {
        if sampler.spoil() { N + 1 } else { N }
    }
}

/// As many items as the input holds. It suits the last field of a value whose length is declared
/// outside it.
pub enum ToEnd {}

impl Length for ToEnd {
    const __COUNT: ItemCount = ItemCount::ToEnd;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_length(_: &mut impl Source) -> Result<Option<usize>> {
        Ok(None)
    }

    fn write_length(_: usize, _: &mut impl Sink) -> Result<()> {
        Ok(())
    }

    fn extent() -> Extent {
        Extent::ToEnd
    }

    fn sample_length(sampler: &mut Sampler) -> usize {
        if sampler.must_end() { 0 } else { sampler.below(usize::from(LONGEST_USUAL) + 1) }
    }
}
