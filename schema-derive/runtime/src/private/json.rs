//! Serde forms that lose nothing. They need a self-describing format, such as JSON.

use std::fmt;

use serde::de::{self, Error as _};
use serde::ser::{SerializeMap, SerializeSeq};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{FlagNames, OpenEnum, set_flags};
use crate::hex::{self, Hex};
use crate::{ByteArray, Bytes, Fixed, Text};

/// A number or a string.
enum Scalar {
    Integer(i128),
    Float(f64),
    Text(String),
}

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl de::Visitor<'_> for Visitor {
            type Value = Scalar;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a number or a string")
            }

            fn visit_i64<E>(self, value: i64) -> Result<Scalar, E> {
                Ok(Scalar::Integer(value.into()))
            }

            fn visit_u64<E>(self, value: u64) -> Result<Scalar, E> {
                Ok(Scalar::Integer(value.into()))
            }

            fn visit_f64<E>(self, value: f64) -> Result<Scalar, E> {
                Ok(Scalar::Float(value))
            }

            fn visit_str<E>(self, value: &str) -> Result<Scalar, E> {
                Ok(Scalar::Text(value.to_owned()))
            }
        }

        deserializer.deserialize_any(Visitor)
    }
}

fn unknown_name<E: de::Error>(name: &str, known: impl Iterator<Item = &'static str>) -> E {
    let known: Vec<_> = known.map(|name| format!("`{}`, ", name.to_ascii_lowercase())).collect();
    E::custom(format!("unknown name `{name}`, expected {}a number", known.concat()))
}

#[inline]
pub fn serialize_open_enum<T, S>(value: &T, serializer: S) -> Result<S::Ok, S::Error>
where
    T: OpenEnum<Number: Serialize> + fmt::Display,
    S: Serializer,
{
    match value.known_name() {
        Some(_) => serializer.collect_str(value),
        None => value.number().serialize(serializer),
    }
}

pub fn deserialize_open_enum<'de, T: OpenEnum, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T::Number, D::Error> {
    match Scalar::deserialize(deserializer)? {
        Scalar::Integer(number) => {
            number.try_into().map_err(|_| D::Error::custom(format!("{number} is out of range")))
        }
        Scalar::Float(number) => Err(D::Error::custom(format!("{number:?} is not an integer"))),
        Scalar::Text(name) => T::NAMES
            .iter()
            .find_map(|(known, number)| known.eq_ignore_ascii_case(&name).then_some(*number))
            .ok_or_else(|| unknown_name(&name, T::NAMES.iter().map(|(name, _)| *name))),
    }
}

/// Flags are a list of names, and one number for the bits that have none.
pub fn serialize_flags<S: Serializer>(
    named: u64,
    unnamed: u64,
    names: FlagNames,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut list = serializer.serialize_seq(None)?;
    set_flags(named, names).try_for_each(|name| list.serialize_element(name))?;
    if unnamed != 0 {
        list.serialize_element(&unnamed)?;
    }
    list.end()
}

pub fn deserialize_flags<'de, N: TryFrom<u64>, D: Deserializer<'de>>(
    names: FlagNames,
    deserializer: D,
) -> Result<(N, N), D::Error> {
    let out_of_range = || D::Error::custom("the unnamed flag bits are out of range");
    let (mut named, mut unnamed) = (0, 0);
    for part in Vec::<Scalar>::deserialize(deserializer)? {
        match part {
            Scalar::Integer(bits) => unnamed |= u64::try_from(bits).map_err(|_| out_of_range())?,
            Scalar::Float(_) => return Err(out_of_range()),
            Scalar::Text(name) => {
                match names.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name)) {
                    Some((_, place)) => named |= 1 << place,
                    None => return Err(unknown_name(&name, names.iter().map(|(name, _)| *name))),
                }
            }
        }
    }
    N::try_from(named).ok().zip(N::try_from(unnamed).ok()).ok_or_else(out_of_range)
}

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&Hex(self))
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        hex::parse(&String::deserialize(deserializer)?).map(Self).map_err(D::Error::custom)
    }
}

impl<const N: usize> Serialize for ByteArray<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&Hex(&self.0))
    }
}

impl<'de, const N: usize> Deserialize<'de> for ByteArray<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Bytes(bytes) = Bytes::deserialize(deserializer)?;
        let wrong_length = |bytes: Vec<u8>| format!("expected {N} bytes, found {}", bytes.len());
        bytes.try_into().map(Self).map_err(|bytes| D::Error::custom(wrong_length(bytes)))
    }
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Some(text) = self.to_str() {
            return serializer.serialize_str(text);
        }
        let mut map = serializer.serialize_map(Some(1))?;
        map.serialize_entry("hex", &Bytes::from(self.as_bytes()))?;
        map.end()
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(
            untagged,
            deny_unknown_fields,
            expecting = "expected a string, or {\"hex\": \"…\"}"
        )]
        enum Form {
            Plain(String),
            Hex { hex: Bytes },
        }

        Ok(match Form::deserialize(deserializer)? {
            Form::Plain(text) => text.into(),
            Form::Hex { hex } => hex.0.into(),
        })
    }
}

impl<const FRACTION: u32> Serialize for Fixed<FRACTION> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.to_f64())
    }
}

impl<'de, const FRACTION: u32> Deserialize<'de> for Fixed<FRACTION> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = f64::deserialize(deserializer)?;
        Self::exact(value).ok_or_else(|| {
            D::Error::custom(match Self::nearest(value) {
                Some(nearest) => {
                    format!("{value} cannot be stored exactly; the nearest value is {nearest}")
                }
                None => format!("{value} is out of range"),
            })
        })
    }
}

/// `#[serde(with)]` for floats. One that is not finite is a string of its bits, as `"0x7fc00000"`.
pub mod floats {
    use super::{Deserialize, Deserializer, Scalar, Serialize, Serializer};
    use serde::de::Error as _;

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

    /// JSON readers parse to `f64`. Rounding that again changes one tiny `f32`, 7.038531e-26, so
    /// tiny numbers are written with all their digits.
    const TINY: f64 = 1e-20;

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
                    let value = match Scalar::deserialize(deserializer)? {
                        Scalar::Integer(number) => Some(number as Self),
                        Scalar::Float(number) => Some(number as Self).filter(|n| n.is_finite()),
                        Scalar::Text(text) => text
                            .strip_prefix("0x")
                            .and_then(|digits| <$bits>::from_str_radix(digits, 16).ok())
                            .map(Self::from_bits),
                    };
                    value.ok_or_else(|| {
                        D::Error::custom("expected a number in range, or its bits as \"0x…\"")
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
            Ok(Vec::<Exact<T>>::deserialize(deserializer)?
                .into_iter()
                .map(|exact| exact.0)
                .collect())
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
}
