//! Serde forms that lose nothing. They need a self-describing format, such as JSON.

mod adapter;
mod floats;
mod names;
mod null_strings;
mod scalar;
mod values;
mod wide_integers;

use serde::Serialize;
use serde_json::Value;

pub use self::adapter::{Adapter, Each, Exact, Plain, With};
pub use self::names::{
    deserialize_flags, deserialize_open_enum, serialize_flags, serialize_open_enum,
};

/// The fields that a layout has around its action, as an object.
pub type Header = serde_json::Result<Value>;

/// A layout's fields but the action at the end of `table_path`. `None` if it has no others.
pub fn header(layout: &impl Serialize, table_path: &[&str]) -> Option<Header> {
    match serde_json::to_value(layout) {
        Ok(value) => without_action(value, table_path).map(Ok),
        Err(error) => Some(Err(error)),
    }
}

/// What is left of a value once the action is taken out, if anything is.
fn without_action(mut value: Value, table_path: &[&str]) -> Option<Value> {
    let (name, rest) = table_path.split_first()?;
    let Value::Object(fields) = &mut value else { return Some(value) };
    match fields.get_mut(*name).and_then(|inner| without_action(inner.take(), rest)) {
        Some(inner) => fields[*name] = inner,
        None => fields.retain(|key, _| key != name),
    }
    if fields.is_empty() { None } else { Some(value) }
}
