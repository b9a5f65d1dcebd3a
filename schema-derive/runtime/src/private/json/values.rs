//! The toolkit's own field types.

use alloc::string::String;
use alloc::vec::Vec;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::hex::{self, Hex};
use crate::{ByteArray, Bytes, Fixed, Text};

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

/// Text that is not valid in its encoding is an object with its bytes.
#[derive(Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "expected a string, or {\"hex\": \"…\"}")]
pub(super) enum WrittenText {
    Plain(String),
    Hex { hex: Bytes },
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Some(text) = self.to_str() {
            return serializer.serialize_str(text);
        }
        WrittenText::Hex { hex: self.as_bytes().into() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match WrittenText::deserialize(deserializer)? {
            WrittenText::Plain(text) => text.into(),
            WrittenText::Hex { hex } => hex.0.into(),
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
