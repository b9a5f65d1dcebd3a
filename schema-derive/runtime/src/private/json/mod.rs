//! Serde forms that lose nothing. They need a self-describing format, such as JSON.

pub mod floats;
mod record;

use std::fmt;

use serde::de::{self, Error as _};
use serde::ser::{SerializeMap, SerializeSeq};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use self::record::{Entries, Record, deserialize_record};
use super::{FlagNames, FlagPlaces, OpenEnum, set_flags};
use crate::hex::{self, Hex};
use crate::{ByteArray, Bytes, Fixed, Text};

pub type Header = serde_json::Result<serde_json::Value>;

/// A layout's fields but the one that holds the action, if it has any.
pub fn header(layout: &impl Serialize, action: &str) -> Option<Header> {
    let mut all = serde_json::to_value(layout);
    if let Ok(serde_json::Value::Object(fields)) = &mut all {
        fields.retain(|name, _| name != action);
        fields.iter().next()?;
    }
    Some(all)
}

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
    deserialize_named(T::NAMES, deserializer)
}

#[inline(never)]
fn deserialize_named<'de, N: Copy + TryFrom<i128>, D: Deserializer<'de>>(
    names: &[(&'static str, N)],
    deserializer: D,
) -> Result<N, D::Error> {
    match Scalar::deserialize(deserializer)? {
        Scalar::Integer(number) => {
            number.try_into().map_err(|_| D::Error::custom(format!("{number} is out of range")))
        }
        Scalar::Float(number) => Err(D::Error::custom(format!("{number:?} is not an integer"))),
        Scalar::Text(name) => names
            .iter()
            .find_map(|(known, number)| known.eq_ignore_ascii_case(&name).then_some(*number))
            .ok_or_else(|| unknown_name(&name, names.iter().map(|(name, _)| *name))),
    }
}

/// Flags are a list of names, and one number for the bits that have none.
pub fn serialize_flags<S: Serializer>(
    named: u64,
    unnamed: u64,
    table: FlagNames,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut list = serializer.serialize_seq(None)?;
    set_flags(named, table).try_for_each(|name| list.serialize_element(name))?;
    if unnamed != 0 {
        list.serialize_element(&unnamed)?;
    }
    list.end()
}

/// `named_since` has the bit and the place of each flag that was once written as a number.
pub fn deserialize_flags<'de, N: TryFrom<u64>, D: Deserializer<'de>>(
    table: FlagNames,
    named_since: &'static [(u32, u32)],
    deserializer: D,
) -> Result<(N, N), D::Error> {
    let out_of_range = || D::Error::custom("the unnamed flag bits are out of range");
    let (mut named, mut unnamed) = (0, 0);
    for part in Vec::<Scalar>::deserialize(deserializer)? {
        match part {
            Scalar::Integer(bits) => unnamed |= u64::try_from(bits).map_err(|_| out_of_range())?,
            Scalar::Float(_) => return Err(out_of_range()),
            Scalar::Text(name) => {
                match table.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name)) {
                    Some((_, place)) => named |= 1 << place,
                    None => return Err(unknown_name(&name, table.iter().map(|(name, _)| *name))),
                }
            }
        }
    }
    let (gained, unnamed) = FlagPlaces { unmoved: 0, moved: named_since }.split(unnamed);
    N::try_from(named | gained).ok().zip(N::try_from(unnamed).ok()).ok_or_else(out_of_range)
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
