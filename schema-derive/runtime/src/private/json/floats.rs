//! `#[serde(with)]` for floats. One that is not finite is a string of its bits, as `"0x7fc00000"`.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::scalar::Scalar;

/// A float, or a container of floats.
pub trait Floats: Sized {
    fn store<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error>;
    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error>;
}

#[inline]
pub fn serialize<T: Floats, S: Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error> {
    value.store(to)
}

pub fn deserialize<'de, T: Floats, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    T::load(from)
}

/// Lets the serde traits of a container reach the floats inside it.
struct Exact<T>(T);

impl<T: Floats> Serialize for Exact<&T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.store(serializer)
    }
}

impl<'de, T: Floats> Deserialize<'de> for Exact<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::load(deserializer).map(Self)
    }
}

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
        impl Floats for $ty {
            #[inline]
            fn store<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match f64::from(*self) {
                    wide if wide.abs() < TINY => serializer.serialize_f64(wide),
                    wide if wide.is_finite() => self.serialize(serializer),
                    _ => serializer.collect_str(&format_args!("{:#x}", self.to_bits())),
                }
            }

            #[allow(clippy::cast_possible_truncation, clippy::cast_precision_loss)]
            fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let digit_count = HEX_DIGITS_PER_BYTE * size_of::<Self>();
                let value = match Scalar::deserialize(deserializer)? {
                    Scalar::Integer(number) => Some(number as Self),
                    Scalar::Float(number) if (number as Self).is_finite() => Some(number as Self),
                    Scalar::Float(_) => None,
                    Scalar::Text(text) => hex_digits(&text, digit_count)
                        .and_then(|digits| <$bits>::from_str_radix(digits, 16).ok())
                        .map(Self::from_bits),
                };
                value.ok_or_else(|| {
                    D::Error::custom(format!("expected a number in range, or its bits as \"0x\" and {digit_count} hex digits"))
                })
            }
        }
    )*};
}

float!(f32: u32, f64: u64);

impl<T: Floats> Floats for Option<T> {
    fn store<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_ref().map(Exact).serialize(serializer)
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Option::<Exact<T>>::deserialize(deserializer)?.map(|exact| exact.0))
    }
}

impl<T: Floats> Floats for Vec<T> {
    fn store<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(Exact))
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Vec::<Exact<T>>::deserialize(deserializer)?.into_iter().map(|exact| exact.0).collect())
    }
}

impl<T: Floats, const N: usize> Floats for [T; N] {
    fn store<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(Exact))
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::load(deserializer)?.try_into().map_err(|items: Vec<T>| {
            D::Error::custom(format!("expected {N} numbers, found {}", items.len()))
        })
    }
}

impl<T: Floats> Floats for Box<T> {
    fn store<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        T::store(self, serializer)
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::load(deserializer).map(Box::new)
    }
}
