//! Builds a JSON value within the limits, and refuses a repeated key.

use std::fmt;

use actionwire_schema::{Error, Result};
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::map::Entry;
use serde_json::{Map, Value};

use crate::limits::Limits;
use crate::syntax;

/// Parses one [`Value`]. That type's own parser has no limit on items, and where a key is repeated it
/// keeps the last value and loses the others.
pub(super) struct Checks {
    limits: Limits,
    depth: usize,
    items: usize,
    /// Why parsing was stopped. The parser's error type can hold only a message, so it is kept here.
    pub(super) refusal: Option<Error>,
}

impl Checks {
    pub(super) fn new(limits: Limits) -> Self {
        Self { limits, depth: 0, items: 0, refusal: None }
    }

    #[cold]
    fn refuse<E: de::Error>(&mut self, refusal: Error) -> E {
        self.refusal = Some(refusal);
        E::custom("refused")
    }

    fn descend<E: de::Error>(&mut self) -> Result<(), E> {
        self.depth += 1;
        self.limits.check_nesting(self.depth).map_err(|error| self.refuse(error))
    }
}

impl<'de> DeserializeSeed<'de> for &mut Checks {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        self.items += 1;
        if let Err(error) = self.limits.check_items(self.items) {
            return Err(self.refuse(error));
        }
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Checks {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        self.descend()?;
        let mut items = Vec::new();
        while let Some(item) = access.next_element_seed(&mut *self)? {
            items.push(item);
        }
        self.depth -= 1;
        Ok(Value::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        self.descend()?;
        let mut keys = Map::new();
        while let Some(key) = access.next_key::<String>()? {
            match keys.entry(key) {
                Entry::Vacant(slot) => {
                    slot.insert(access.next_value_seed(&mut *self)?);
                }
                Entry::Occupied(first) => {
                    let message = format!("the key `{}` is given twice", first.key());
                    return Err(self.refuse(syntax(message)));
                }
            }
        }
        self.depth -= 1;
        Ok(Value::Object(keys))
    }
}
