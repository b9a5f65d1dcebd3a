//! Integer forms as the forms of values.

use core::marker::PhantomData;
use core::ops::RangeInclusive;

use super::nullable::write_null;
use super::{
    Headed, Int, IntegerForm, Leb128, Offset, Repr, Shortest, SignedLeb128, Tiers, Vlq, Zigzag,
};
use crate::Footprint;
use crate::io::Stream;
use crate::model::{Meaning, Shape, Width};
use crate::probe::trace;
use crate::{Error, ErrorKind, Integer, Result, Sampler, Sink, Source, Version};

/// A value that is stored in an [`IntegerForm`] of your own: `repr(Number<Varint>)`.
pub struct Number<Form>(PhantomData<Form>);

/// Words the refusal of a number in the terms of what it stands for.
#[cold]
#[inline(never)]
fn refusal<T: Integer<V>, V: Version, Form: IntegerForm>(number: i128, version: V) -> Error {
    refusal_as(&T::meaning(version), number, Form::MIN..=Form::MAX, Form::WIDTH)
}

/// The part of [`refusal`] that is not generic, and so is compiled only once.
fn refusal_as(meaning: &Meaning, number: i128, range: RangeInclusive<i128>, width: Width) -> Error {
    let why = format!("{number} is outside the range {} to {}", range.start(), range.end());
    match meaning {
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

/// Lets `$repr` store any [`Integer`] type as a number in the integer form `$form`.
macro_rules! repr_through {
    ([$($generics:tt)*] $repr:ty, $form:ty) => {
        impl<T: Integer<V>, V: Version, $($generics)*> Repr<T, V> for $repr {
            const FITS: bool = T::MIN <= <$form>::MIN && <$form>::MAX <= T::MAX;
            const FOOTPRINT: Footprint = Footprint::integer(&<$form>::WIDTH);

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn read(source: &mut impl Source, version: V) -> Result<T> {
                let number = <$form>::read_number(source)?;
                Ok(value_of(number, source, version))
            }

            #[inline]
            fn write(value: &T, sink: &mut impl Sink, version: V) -> Result<()> {
                let number = value.to_wire(version)?;
                if number < <$form>::MIN || <$form>::MAX < number {
                    return Err(refusal::<T, V, $form>(number, version));
                }
                <$form>::write_number(number, sink)
            }

            fn shape(version: V) -> Shape {
                Shape::Integer { width: <$form>::WIDTH, meaning: T::meaning(version) }
            }

            fn sample(sampler: &mut Sampler, version: V) -> Option<T> {
                Some(sample(sampler, <$form>::MIN..=<$form>::MAX, version))
            }

            fn drop_kept(value: &mut T) {
                value.drop_unnamed();
            }
        }

        impl<T: Integer<V>, V: Version, $($generics)*> Headed<T, V> for $repr {
            fn read_unless(null: i128, source: &mut impl Source, version: V) -> Result<Option<T>> {
                let number = <$form>::read_number(source)?;
                if number == null { Ok(None) } else { Ok(Some(value_of(number, source, version))) }
            }

            fn write_head(null: i128, sink: &mut impl Sink, _: V) -> Result<()> {
                write_null::<$form>(null, sink)
            }

            fn starts_with(value: &T, null: i128, version: V) -> bool {
                value.to_wire(version) == Ok(null)
            }
        }
    };
}

// A single implementation for every `IntegerForm` would overlap with those that authors write for
// `Blob` and the like, and so forbid them. Each form is therefore listed.
repr_through!([const BITS: u32, const SIGNED: bool, const OFFSET: i128] Int<BITS, SIGNED, OFFSET>, Self);
repr_through!([Form: IntegerForm] Number<Form>, Form);
repr_through!([Form: IntegerForm, const BIAS: i128] Offset<Form, BIAS>, Self);
repr_through!([Range: IntegerForm] Leb128<Range>, Self);
repr_through!([Range: IntegerForm] SignedLeb128<Range>, Self);
repr_through!([Range: IntegerForm] Zigzag<Range>, Self);
repr_through!([Range: IntegerForm] Vlq<Range>, Self);
repr_through!([Index: IntegerForm, Forms: Tiers] Shortest<Index, Forms>, Self);

/// A value whose number is in `range`. It offers to spoil the value with the number on either side
/// of the range, if `T` holds that, and with a value that no number means.
fn sample<T: Integer<V>, V: Version>(
    sampler: &mut Sampler,
    range: RangeInclusive<i128>,
    version: V,
) -> T {
    let below = range.start().checked_sub(1);
    let above = range.end().checked_add(1);
    for number in [below, above].into_iter().flatten() {
        if (T::MIN..=T::MAX).contains(&number) && sampler.spoil() {
            return T::from_wire(number, version);
        }
    }
    if let Some(value) = T::unholdable(version)
        && sampler.spoil()
    {
        return value;
    }
    T::from_wire(sampler.integer(range), version)
}

/// The value that a number from `source` means.
#[cfg_attr(not(debug_assertions), inline(always))]
fn value_of<T: Integer<V>, V: Version, S: Source>(number: i128, source: &S, version: V) -> T {
    let value = T::from_wire(number, version);
    if S::Stream::MAY_BE_WATCHED && source.is_watched() {
        trace::number(&source.context(), &value, number, &|| T::meaning(version));
    }
    value
}
