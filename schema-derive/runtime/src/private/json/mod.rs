//! Serde forms that lose nothing. They need a self-describing format, such as JSON.

pub mod floats;
mod names;
mod scalar;
mod values;

use serde::Serialize;
use serde_json::Value;

pub use self::names::{
    deserialize_flags, deserialize_open_enum, serialize_flags, serialize_open_enum,
};

/// The fields that a layout has around its action, as an object.
pub type Header = serde_json::Result<Value>;

/// A layout's fields but the one that holds the action. `None` if it has no others.
pub fn header(layout: &impl Serialize, action_field: &str) -> Option<Header> {
    let mut header = serde_json::to_value(layout);
    if let Ok(Value::Object(fields)) = &mut header {
        fields.retain(|name, _| name != action_field);
        if fields.is_empty() {
            return None;
        }
    }
    Some(header)
}
