use super::Repr;
use crate::model::{Meaning, Shape, Width};
use crate::{Error, ErrorKind, Integer, Result, Sampler, Sink, Source, Version};

/// An integer of `BITS` bits that means the stored number plus `OFFSET`.
///
/// In `repr`, `uN` is unsigned, `iN` is two's complement, `sN` is unsigned less half its range,
/// and `Offset<uN, K>` adds `K`.
pub enum Int<const BITS: u32, const SIGNED: bool = false, const OFFSET: i128 = 0> {}

impl<const BITS: u32, const SIGNED: bool, const OFFSET: i128> Int<BITS, SIGNED, OFFSET> {
    pub(crate) const WIDTH: Width = Width { bits: BITS, signed: SIGNED, offset: OFFSET };
    pub(crate) const MIN: i128 = OFFSET - if SIGNED { 1 << BITS >> 1 } else { 0 };
    pub(crate) const MAX: i128 = Self::MIN + (1 << BITS) - 1;

    #[inline]
    pub(crate) fn read_number(source: &mut impl Source) -> Result<i128> {
        let stored = i128::from(source.unsigned(BITS)?);
        let is_negative = SIGNED && stored >= 1 << BITS >> 1;
        Ok(OFFSET + if is_negative { stored - (1 << BITS) } else { stored })
    }

    #[inline]
    pub(crate) fn write_number(number: i128, sink: &mut impl Sink) -> Result<()> {
        if !(Self::MIN..=Self::MAX).contains(&number) {
            return Err(out_of_range(number, Self::MIN, Self::MAX));
        }
        #[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "in range")]
        sink.unsigned((number - OFFSET) as u64, BITS)
    }
}

#[cold]
fn out_of_range(number: i128, least: i128, greatest: i128) -> Error {
    Error::unrepresentable(format!("{number} is outside the range {least} to {greatest}"))
}

/// Words the refusal of a number in the terms of what it stands for.
#[cold]
fn reworded(error: Error, number: i128, width: Width, meaning: &Meaning) -> Error {
    match meaning {
        _ if error.kind() != ErrorKind::Unrepresentable => error,
        Meaning::Flags(_) => Error::new(
            ErrorKind::KeptBytes,
            format!("the flag bits {number:#x} do not fit {width}; drop the unnamed ones"),
        ),
        Meaning::Fixed { fraction_bits } => Error::unrepresentable(format!(
            "in units of 1/{}, {}",
            1_u64 << fraction_bits,
            error.message()
        )),
        _ => error,
    }
}

impl<T: Integer<V>, V: Version, const BITS: u32, const SIGNED: bool, const OFFSET: i128> Repr<T, V>
    for Int<BITS, SIGNED, OFFSET>
{
    const FITS: bool = T::MIN <= Self::MIN && Self::MAX <= T::MAX;

    #[inline]
    fn read(source: &mut impl Source, version: V) -> Result<T> {
        Self::read_number(source).map(|number| T::from_wire(number, version))
    }

    #[inline]
    fn write(value: &T, sink: &mut impl Sink, version: V) -> Result<()> {
        let number = value.to_wire(version)?;
        Self::write_number(number, sink)
            .map_err(|error| reworded(error, number, Self::WIDTH, &T::meaning(version)))
    }

    #[inline(never)]
    fn shape(version: V) -> Shape {
        Shape::Integer { width: Self::WIDTH, meaning: T::meaning(version) }
    }

    fn sample(sampler: &mut Sampler, version: V) -> Option<T> {
        let outside = [Self::MIN - 1, Self::MAX + 1]
            .into_iter()
            .filter(|number| (T::MIN..=T::MAX).contains(number))
            .map(|number| T::from_wire(number, version));
        let spoiled = outside.chain(T::unholdable(version)).find(|_| sampler.spoil());
        spoiled.or_else(|| Some(T::from_wire(sampler.integer(Self::MIN..=Self::MAX), version)))
    }

    fn drop_kept(value: &mut T) {
        value.drop_unnamed();
    }
}
