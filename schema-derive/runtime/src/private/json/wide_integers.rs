//! Integers of 128 bits. JSON readers round a number beyond 64 bits, so such a one is a string of digits.

use core::num::NonZero;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serializer};

use super::adapter::{Adapter, Exact};
use super::scalar::Scalar;

macro_rules! wide_integer {
    ($($ty:ty),*) => {$(
        impl Adapter<$ty> for Exact {
            fn store<S: Serializer>(value: &$ty, serializer: S) -> Result<S::Ok, S::Error> {
                if let Ok(unsigned) = u64::try_from(*value) {
                    serializer.serialize_u64(unsigned)
                } else if let Ok(negative) = i64::try_from(*value) {
                    serializer.serialize_i64(negative)
                } else {
                    serializer.collect_str(value)
                }
            }

            fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<$ty, D::Error> {
                let value = match Scalar::deserialize(deserializer)? {
                    Scalar::Integer(number) => <$ty>::try_from(number).ok(),
                    Scalar::Text(digits) => digits.parse().ok(),
                    Scalar::Float(_) => None,
                };
                value.ok_or_else(|| {
                    D::Error::custom("expected an integer in range, as a string if it is beyond 64 bits")
                })
            }
        }

        impl Adapter<NonZero<$ty>> for Exact {
            fn store<S: Serializer>(value: &NonZero<$ty>, serializer: S) -> Result<S::Ok, S::Error> {
                Self::store(&value.get(), serializer)
            }

            fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<NonZero<$ty>, D::Error> {
                let number: $ty = Self::load(deserializer)?;
                NonZero::new(number).ok_or_else(|| D::Error::custom("the number must not be 0"))
            }
        }
    )*};
}

wide_integer!(u128, i128);
