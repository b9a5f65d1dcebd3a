use core::marker::PhantomData;

use crate::model::Width;
use crate::{Result, Sink, Source};

/// A way to store an integer. It can be a table's `id`, a `count_of`, a `length_of_rest`, the length
/// of a [`List`](super::List) or [`Blob`](super::Blob) and, as a [`Number`](super::Number), a value.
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

impl<const BITS: u32, const SIGNED: bool, const OFFSET: i128> Int<BITS, SIGNED, OFFSET> {
    /// How many numbers the bits can stand for.
    const COUNT: i128 = 1 << BITS;
    /// How many of them are negative in two's complement.
    const HALF: i128 = Self::COUNT / 2;
}

impl<const BITS: u32, const SIGNED: bool, const OFFSET: i128> IntegerForm
    for Int<BITS, SIGNED, OFFSET>
{
    const MIN: i128 = if SIGNED { OFFSET - Self::HALF } else { OFFSET };
    const MAX: i128 = Self::MIN + Self::COUNT - 1;
    const WIDTH: Width = Width { signed: SIGNED, offset: OFFSET, ..Width::unsigned(BITS) };

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_number(source: &mut impl Source) -> Result<i128> {
        let stored = source.unsigned(BITS)?;
        let number: i128 = if SIGNED {
            // Shifting up and down again copies the highest stored bit into all those above it.
            let unused_bits = u64::BITS.saturating_sub(BITS);
            stored.unbounded_shl(unused_bits).cast_signed().unbounded_shr(unused_bits).into()
        } else {
            stored.into()
        };
        Ok(number + OFFSET)
    }

    #[inline]
    fn write_number(number: i128, sink: &mut impl Sink) -> Result<()> {
        #[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "in range")]
        sink.unsigned((number - OFFSET) as u64, BITS)
    }
}

/// The number that a `Form` stores, plus `BIAS`.
///
/// A length that is stored as `n + 1` is `Offset<Form, -1>`.
pub struct Offset<Form, const BIAS: i128>(PhantomData<Form>);

/// Another name for [`Offset`].
///
/// ```
/// use actionwire_schema::repr::{Biased, Blob, Leb128};
/// use actionwire_schema::{Text, layout};
///
/// type Compact = Blob<Biased<Leb128<u32>, -1>>;
///
/// #[layout]
/// struct Topic {
///     #[wire(repr(Compact))]
///     name: Text,
/// }
///
/// assert_eq!(Topic { name: "a".into() }.encode().unwrap(), [2, b'a']);
/// ```
pub type Biased<Form, const BIAS: i128> = Offset<Form, BIAS>;

impl<Form: IntegerForm, const BIAS: i128> IntegerForm for Offset<Form, BIAS> {
    const MIN: i128 = Form::MIN + BIAS;
    const MAX: i128 = Form::MAX + BIAS;
    const WIDTH: Width = Width { offset: Form::WIDTH.offset + BIAS, ..Form::WIDTH };

    #[inline]
    fn read_number(source: &mut impl Source) -> Result<i128> {
        Ok(Form::read_number(source)? + BIAS)
    }

    #[inline]
    fn write_number(number: i128, sink: &mut impl Sink) -> Result<()> {
        Form::write_number(number - BIAS, sink)
    }
}

/// Rust's integers stand for their own widths, so that a form can be named in a type alias.
macro_rules! primitive_forms {
    ($($ty:ty),*) => {$(
        impl IntegerForm for $ty {
            const MIN: i128 = <$ty>::MIN as i128;
            const MAX: i128 = <$ty>::MAX as i128;
            const WIDTH: Width = Width { signed: <$ty>::MIN != 0, ..Width::unsigned(<$ty>::BITS) };

            #[inline]
            fn read_number(source: &mut impl Source) -> Result<i128> {
                Int::<{ <$ty>::BITS }, { <$ty>::MIN != 0 }>::read_number(source)
            }

            #[inline]
            fn write_number(number: i128, sink: &mut impl Sink) -> Result<()> {
                Int::<{ <$ty>::BITS }, { <$ty>::MIN != 0 }>::write_number(number, sink)
            }
        }
    )*};
}

primitive_forms!(u8, u16, u32, u64, i8, i16, i32, i64);

/// Letters such as `b"IHDR"`, which count as a big-endian number in any packing.
impl<const N: usize> IntegerForm for [u8; N] {
    const MIN: i128 = 0;
    const MAX: i128 = (1 << (8 * N)) - 1;
    #[allow(clippy::cast_possible_truncation, reason = "a longer one overflows `MAX`")]
    const WIDTH: Width = Width { letters: true, ..Width::unsigned(8 * N as u32) };

    fn read_number(source: &mut impl Source) -> Result<i128> {
        let mut number = 0;
        for _ in 0..N {
            number = number << u8::BITS | i128::from(source.unsigned(u8::BITS)?);
        }
        Ok(number)
    }

    fn write_number(number: i128, sink: &mut impl Sink) -> Result<()> {
        let bytes = number.to_be_bytes();
        for &letter in &bytes[bytes.len() - N..] {
            sink.unsigned(letter.into(), u8::BITS)?;
        }
        Ok(())
    }
}
