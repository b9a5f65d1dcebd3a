//! Floats. One that is not finite is a string of its bits, as `"0x7fc00000"`.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::adapter::{Adapter, Exact};
use super::scalar::Scalar;

/// JSON readers parse a number to `f64`, which is then rounded to `f32`. With its shortest digits,
/// one tiny `f32` comes back changed: 7.038531e-26. So numbers below this get the digits of an `f64`.
const TINY: f64 = 1e-20;

const HEX_DIGITS_PER_BYTE: usize = 2;

/// The digits after `0x`, if there are exactly `count`. Fewer are more likely a number in hex than
/// the bits of a float.
fn hex_digits(text: &str, count: usize) -> Option<&str> {
    let digits = text.strip_prefix("0x")?;
    let is_hex = digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    if is_hex && digits.len() == count { Some(digits) } else { None }
}

macro_rules! float {
    ($($ty:ty: $bits:ty),*) => {$(
        impl Adapter<$ty> for Exact {
            #[inline]
            fn store<S: Serializer>(value: &$ty, serializer: S) -> Result<S::Ok, S::Error> {
                match f64::from(*value) {
                    wide if wide.abs() < TINY => serializer.serialize_f64(wide),
                    wide if wide.is_finite() => value.serialize(serializer),
                    _ => serializer.collect_str(&format_args!("{:#x}", value.to_bits())),
                }
            }

            #[allow(clippy::cast_possible_truncation, clippy::cast_precision_loss)]
            fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<$ty, D::Error> {
                let digit_count = HEX_DIGITS_PER_BYTE * size_of::<$ty>();
                let value = match Scalar::deserialize(deserializer)? {
                    Scalar::Integer(number) => Some(number as $ty),
                    Scalar::Float(number) if (number as $ty).is_finite() => Some(number as $ty),
                    Scalar::Float(_) => None,
                    Scalar::Text(text) => hex_digits(&text, digit_count)
                        .and_then(|digits| <$bits>::from_str_radix(digits, 16).ok())
                        .map(<$ty>::from_bits),
                };
                value.ok_or_else(|| {
                    D::Error::custom(format!("expected a number in range, or its bits as \"0x\" and {digit_count} hex digits"))
                })
            }
        }
    )*};
}

float!(f32: u32, f64: u64);
