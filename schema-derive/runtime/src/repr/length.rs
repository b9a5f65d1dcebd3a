use super::Int;
use crate::model::Extent;
use crate::{Error, Result, Sampler, Sink, Source};

/// How a [`List`](super::List) or [`Blob`](super::Blob) knows its length: an integer in front,
/// [`Exactly`] or [`ToEnd`].
pub trait Length {
    /// Reads the length; `None` means that the input's end decides.
    fn read_length(source: &mut impl Source) -> Result<Option<usize>>;

    /// Writes the length, refusing one that the form cannot hold.
    fn write_length(length: usize, sink: &mut impl Sink) -> Result<()>;

    /// Describes the form.
    fn extent() -> Extent;

    /// Invents a length, mostly a small one.
    fn sample_length(sampler: &mut Sampler) -> usize;
}

/// The longest list that a test builds in order to see it refused.
const LONGEST_SPOILED: i128 = 1 << 16;
/// The longest list that a test builds in order to see it accepted.
const LONGEST_FULL: i128 = 511;

impl<const BITS: u32, const SIGNED: bool, const OFFSET: i128> Length for Int<BITS, SIGNED, OFFSET> {
    #[inline]
    fn read_length(source: &mut impl Source) -> Result<Option<usize>> {
        let count = source.field("count", Self::read_number)?;
        usize::try_from(count)
            .map(Some)
            .map_err(|_| Error::invalid(format!("the count is {count}")))
    }

    #[inline]
    fn write_length(length: usize, sink: &mut impl Sink) -> Result<()> {
        if !(Self::MIN..=Self::MAX).contains(&(length as i128)) {
            let (least, greatest) = (Self::MIN.max(0), Self::MAX);
            return Err(Error::unrepresentable(format!(
                "the length is {length}, and its count holds {least} to {greatest}"
            )));
        }
        Self::write_number(length as i128, sink)
    }

    fn extent() -> Extent {
        Extent::Prefixed(Self::WIDTH)
    }

    fn sample_length(sampler: &mut Sampler) -> usize {
        let least = Self::MIN.max(0);
        let length = if Self::MAX < LONGEST_SPOILED && sampler.spoil() {
            Self::MAX + 1
        } else if Self::MAX <= LONGEST_FULL && sampler.below(24) == 0 {
            Self::MAX
        } else {
            sampler.integer(least..=Self::MAX.min(least + 4))
        };
        usize::try_from(length).unwrap_or(0)
    }
}

/// Always `N` items, with no count on the wire.
pub enum Exactly<const N: usize> {}

impl<const N: usize> Length for Exactly<N> {
    #[inline]
    fn read_length(_: &mut impl Source) -> Result<Option<usize>> {
        Ok(Some(N))
    }

    #[inline]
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
        N + usize::from(sampler.spoil())
    }
}

/// As many items as the input holds. It suits the last field of a value whose length is declared
/// outside it.
pub enum ToEnd {}

impl Length for ToEnd {
    #[inline]
    fn read_length(_: &mut impl Source) -> Result<Option<usize>> {
        Ok(None)
    }

    #[inline]
    fn write_length(_: usize, _: &mut impl Sink) -> Result<()> {
        Ok(())
    }

    fn extent() -> Extent {
        Extent::ToEnd
    }

    fn sample_length(sampler: &mut Sampler) -> usize {
        sampler.below(5)
    }
}
