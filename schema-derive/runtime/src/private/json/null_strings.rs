//! binrw's strings. Each is a string where it is valid, and otherwise an object with its bytes.

use alloc::string::String;

use binrw::{NullString, NullWideString};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::adapter::{Adapter, Exact};
use super::values::WrittenText;
use crate::{Bytes, Text};

impl Adapter<NullString> for Exact {
    fn store<S: Serializer>(text: &NullString, serializer: S) -> Result<S::Ok, S::Error> {
        Text::from(text.as_slice()).serialize(serializer)
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<NullString, D::Error> {
        Text::deserialize(deserializer).map(|text| NullString(text.into()))
    }
}

/// In hex, each unit has its high byte first, whatever the order on the wire.
impl Adapter<NullWideString> for Exact {
    fn store<S: Serializer>(units: &NullWideString, serializer: S) -> Result<S::Ok, S::Error> {
        if let Ok(text) = String::from_utf16(units) {
            return serializer.serialize_str(&text);
        }
        let bytes = units.iter().flat_map(|unit| unit.to_be_bytes()).collect();
        WrittenText::Hex { hex: Bytes(bytes) }.serialize(serializer)
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<NullWideString, D::Error> {
        let bytes = match WrittenText::deserialize(deserializer)? {
            WrittenText::Plain(text) => return Ok(text.into()),
            WrittenText::Hex { hex } => hex,
        };
        let (units, []) = bytes.as_chunks() else {
            return Err(D::Error::custom("expected four hex digits for each unit"));
        };
        Ok(NullWideString(units.iter().copied().map(u16::from_be_bytes).collect()))
    }
}
