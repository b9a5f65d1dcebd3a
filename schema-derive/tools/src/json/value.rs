//! From a JSON value to a typed one, with the path to any mistake.
//!
//! `serde_json` with `serde_path_to_error` would do the same, but a table of structs then takes more
//! than three times as long to compile: each struct also gets a reader for arrays, in several wrappers.

use std::fmt::{self, Display};

use actionwire_schema::{Error, Result};
use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Unexpected, Visitor};
use serde_json::{Map, Number, Value};

use crate::syntax;

/// Parses a value as any type. A mistake names its field, and `100.0` is a whole number too.
pub fn parse<T: DeserializeOwned>(value: &Value) -> Result<T> {
    T::deserialize(Node(value)).map_err(Mistake::into_error)
}

/// Parses an enum whose variant is named apart from its content.
#[inline(never)] // So that other crates share the copy in the crate of the table.
pub(super) fn parse_variant<T: DeserializeOwned>(name: &str, content: &Value) -> Result<T> {
    let variant = Variant { name, content, is_in_path: false };
    T::deserialize(de::value::EnumAccessDeserializer::new(variant)).map_err(Mistake::into_error)
}

/// The integer that some tools save as `100.0`. Negative zero stays a float, as does a number so
/// large that it may have been rounded.
#[allow(clippy::cast_possible_truncation, reason = "whole and in range")]
fn as_whole(float: f64) -> Option<i64> {
    /// Below 2^53, every integer has a float of its own.
    const EXACT_BELOW: f64 = 9_007_199_254_740_992.0;
    let is_negative_zero = float == 0.0 && float.is_sign_negative();
    let is_whole = float.fract() == 0.0 && float.abs() < EXACT_BELOW && !is_negative_zero;
    is_whole.then_some(float as i64)
}

fn visit_number<'de, V: Visitor<'de>>(number: &Number, visitor: V) -> Result<V::Value, Mistake> {
    if let Some(unsigned) = number.as_u64() {
        return visitor.visit_u64(unsigned);
    }
    let float = number.as_f64().unwrap_or(f64::NAN);
    match number.as_i64().or_else(|| as_whole(float)) {
        Some(signed) => visitor.visit_i64(signed),
        None => visitor.visit_f64(float),
    }
}

/// It is boxed, so that the results of the many generated functions stay small.
#[derive(Debug)]
struct Mistake(Box<MistakeDetails>);

#[derive(Debug)]
struct MistakeDetails {
    message: String,
    /// The steps from the value at hand to the mistake, such as `.units[3]`.
    path: String,
}

impl Mistake {
    /// Puts `step` in front of the path, as the mistake is passed outwards.
    #[cold]
    fn within(mut self, step: fmt::Arguments<'_>) -> Self {
        self.0.path.insert_str(0, &step.to_string());
        self
    }

    fn into_error(self) -> Error {
        let MistakeDetails { message, path } = *self.0;
        match path.trim_start_matches('.') {
            "" => syntax(message),
            path => syntax(message).in_field(path),
        }
    }
}

impl Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.message.fmt(f)
    }
}

impl std::error::Error for Mistake {}

impl de::Error for Mistake {
    #[cold]
    fn custom<T: Display>(message: T) -> Self {
        Self(Box::new(MistakeDetails { message: message.to_string(), path: String::new() }))
    }

    /// Calls null by its name in JSON, where serde would say "unit value".
    #[cold]
    fn invalid_type(found: Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        let found = if found == Unexpected::Unit { Unexpected::Other("null") } else { found };
        Self::custom(format!("invalid type: {found}, expected {expected}"))
    }
}

/// A value as a `Deserializer`.
#[derive(Clone, Copy)]
struct Node<'a>(&'a Value);

impl Node<'_> {
    #[cold]
    fn is_not(self, expected: &str) -> Mistake {
        let found = match self.0 {
            Value::Null => "null",
            Value::Bool(_) => "a boolean",
            Value::Number(_) => "a number",
            Value::String(_) => "a string",
            Value::Array(_) => "an array",
            Value::Object(_) => "an object",
        };
        de::Error::invalid_type(Unexpected::Other(found), &expected)
    }
}

impl<'de> de::Deserializer<'de> for Node<'_> {
    type Error = Mistake;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Number(number) => visit_number(number, visitor),
            Value::String(text) => visitor.visit_str(text),
            Value::Array(items) => {
                let mut access = Items { items, next: 0 };
                let value = visitor.visit_seq(&mut access)?;
                if access.next < items.len() {
                    let expected = format!("{} items", access.next);
                    return Err(de::Error::invalid_length(items.len(), &expected.as_str()));
                }
                Ok(value)
            }
            Value::Object(keys) => visitor.visit_map(Entries::of(keys)),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        // Serde would also read a struct from an array. Not offering one spares that code.
        let Value::Object(keys) = self.0 else { return Err(self.is_not("an object")) };
        visitor.visit_map(Entries::of(keys))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        let (name, content) = match self.0 {
            Value::String(name) => (name, &Value::Null),
            Value::Object(keys)
                if keys.len() == 1
                    && let Some(only) = keys.iter().next() =>
            {
                only
            }
            _ => return Err(self.is_not("a name, or an object with one key")),
        };
        visitor.visit_enum(Variant { name, content, is_in_path: true })
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        seq tuple tuple_struct map identifier ignored_any
    }
}

/// Goes through an array.
struct Items<'a> {
    items: &'a [Value],
    next: usize,
}

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Mistake;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Mistake> {
        let Some(item) = self.items.get(self.next) else { return Ok(None) };
        let index = self.next;
        self.next += 1;
        seed.deserialize(Node(item))
            .map(Some)
            .map_err(|mistake| mistake.within(format_args!("[{index}]")))
    }
}

/// Goes through an object.
struct Entries<'a> {
    rest: serde_json::map::Iter<'a>,
    current_key: &'a str,
    current_value: &'a Value,
}

impl<'a> Entries<'a> {
    fn of(keys: &'a Map<String, Value>) -> Self {
        Self { rest: keys.iter(), current_key: "", current_value: &Value::Null }
    }

    fn advance(&mut self) -> Option<&'a str> {
        let (key, value) = self.rest.next()?;
        self.current_key = key;
        self.current_value = value;
        Some(key)
    }
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Mistake;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Mistake> {
        match self.advance() {
            Some(key) => Ok(Some(seed.deserialize(StrDeserializer::new(key))?)),
            None => Ok(None),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Mistake> {
        let key = self.current_key;
        seed.deserialize(Node(self.current_value))
            .map_err(|mistake| mistake.within(format_args!(".{key}")))
    }
}

/// One variant of an enum, with what it holds.
#[derive(Clone, Copy)]
struct Variant<'a> {
    name: &'a str,
    content: &'a Value,
    /// Whether the name is part of the path.
    is_in_path: bool,
}

impl Variant<'_> {
    #[cold]
    fn place(self, mistake: Mistake) -> Mistake {
        if self.is_in_path { mistake.within(format_args!(".{}", self.name)) } else { mistake }
    }
}

impl<'de> de::EnumAccess<'de> for Variant<'_> {
    type Error = Mistake;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Mistake> {
        Ok((seed.deserialize(StrDeserializer::new(self.name))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_> {
    type Error = Mistake;

    fn unit_variant(self) -> Result<(), Mistake> {
        if self.content.is_null() {
            Ok(())
        } else {
            Err(self.place(Node(self.content).is_not("null")))
        }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Mistake> {
        seed.deserialize(Node(self.content)).map_err(|mistake| self.place(mistake))
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Mistake> {
        de::Deserializer::deserialize_any(Node(self.content), visitor)
            .map_err(|mistake| self.place(mistake))
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        de::Deserializer::deserialize_struct(Node(self.content), "", fields, visitor)
            .map_err(|mistake| self.place(mistake))
    }
}
