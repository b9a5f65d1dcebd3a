use std::marker::PhantomData;

use super::Repr;
use crate::model::{Meaning, Shape, Width};
use crate::{Error, ErrorKind, Integer, Result, Sampler, Sink, Source, Version};

/// A way to store an integer. It can be a table's `id`, a `count_of`, a `length_of_rest`, the length
/// of a [`List`](super::List) or [`Blob`](super::Blob) and, as a [`Number`], a value.
///
/// Each number has one form on the wire: `read_number` refuses any other, such as an overlong one.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a form of integer",
    label = "an id, a count or a length is an integer",
    note = "write a width such as `u8`, or a type that implements `repr::IntegerForm`"
)]
pub trait IntegerForm {
    /// The least number.
    const MIN: i128;
    /// The greatest number.
    const MAX: i128;
    /// The form, for the schema model.
    const WIDTH: Width;

    /// Reads a number between `MIN` and `MAX`.
    fn read_number(source: &mut impl Source) -> Result<i128>;

    /// Writes a number; the caller has checked that it lies between `MIN` and `MAX`.
    fn write_number(number: i128, sink: &mut impl Sink) -> Result<()>;
}

/// An integer of `BITS` bits that means the stored number plus `OFFSET`.
///
/// In `repr`, `uN` is unsigned, `iN` is two's complement, `sN` is unsigned less half its range,
/// and `Offset<uN, K>` adds `K`.
pub enum Int<const BITS: u32, const SIGNED: bool = false, const OFFSET: i128 = 0> {}

impl<const BITS: u32, const SIGNED: bool, const OFFSET: i128> IntegerForm
    for Int<BITS, SIGNED, OFFSET>
{
    const MIN: i128 = OFFSET - if SIGNED { 1 << BITS >> 1 } else { 0 };
    const MAX: i128 = Self::MIN + (1 << BITS) - 1;
    const WIDTH: Width = Width { bits: BITS, signed: SIGNED, offset: OFFSET, encoding: None };

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_number(source: &mut impl Source) -> Result<i128> {
        let stored = i128::from(source.unsigned(BITS)?);
        let is_negative = SIGNED && stored >= 1 << BITS >> 1;
        Ok(OFFSET + if is_negative { stored - (1 << BITS) } else { stored })
    }

    #[inline]
    fn write_number(number: i128, sink: &mut impl Sink) -> Result<()> {
        #[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "in range")]
        sink.unsigned((number - OFFSET) as u64, BITS)
    }
}

/// A value that is stored in an [`IntegerForm`] of your own: `repr(Number<Varint>)`.
///
/// Unlike the other forms it has to be imported.
pub struct Number<Form>(PhantomData<Form>);

/// Words the refusal of a number in the terms of what it stands for.
#[cold]
#[inline(never)]
fn refusal<T: Integer<V>, V: Version>(
    number: i128,
    [least, greatest]: [i128; 2],
    width: Width,
    version: V,
) -> Error {
    let why = format!("{number} is outside the range {least} to {greatest}");
    match T::meaning(version) {
        Meaning::Flags(_) => Error::new(
            ErrorKind::KeptBytes,
            format!("the flag bits {number:#x} do not fit {width}; drop the unnamed ones"),
        ),
        Meaning::Fixed { fraction_bits } => {
            Error::unrepresentable(format!("in units of 1/{}, {why}", 1_u64 << fraction_bits))
        }
        _ => Error::unrepresentable(why),
    }
}

macro_rules! repr_through {
    ([$($generics:tt)*] $repr:ty, $form:ty) => {
        impl<T: Integer<V>, V: Version, $($generics)*> Repr<T, V> for $repr {
            const FITS: bool = T::MIN <= <$form>::MIN && <$form>::MAX <= T::MAX;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn read(source: &mut impl Source, version: V) -> Result<T> {
                Ok(T::from_wire(<$form>::read_number(source)?, version))
            }

            #[inline]
            fn write(value: &T, sink: &mut impl Sink, version: V) -> Result<()> {
                let (number, range) = (value.to_wire(version)?, [<$form>::MIN, <$form>::MAX]);
                if number < range[0] || range[1] < number {
                    return Err(refusal::<T, V>(number, range, <$form>::WIDTH, version));
                }
                <$form>::write_number(number, sink)
            }

            #[inline(never)]
            fn shape(version: V) -> Shape {
                Shape::Integer { width: <$form>::WIDTH, meaning: T::meaning(version) }
            }

            fn sample(sampler: &mut Sampler, version: V) -> Option<T> {
                Some(sample(sampler, [<$form>::MIN, <$form>::MAX], version))
            }

            fn drop_kept(value: &mut T) {
                value.drop_unnamed();
            }
        }
    };
}

// One implementation for every `IntegerForm` would forbid authors theirs for `Blob` and the like.
repr_through!([const BITS: u32, const SIGNED: bool, const OFFSET: i128] Int<BITS, SIGNED, OFFSET>, Self);
repr_through!([Form: IntegerForm] Number<Form>, Form);

fn sample<T: Integer<V>, V: Version>(
    sampler: &mut Sampler,
    [least, greatest]: [i128; 2],
    version: V,
) -> T {
    let outside = [least.checked_sub(1), greatest.checked_add(1)].into_iter().flatten();
    let outside = outside
        .filter(|number| (T::MIN..=T::MAX).contains(number))
        .map(|number| T::from_wire(number, version));
    let spoiled = outside.chain(T::unholdable(version)).find(|_| sampler.spoil());
    spoiled.unwrap_or_else(|| T::from_wire(sampler.integer(least..=greatest), version))
}
