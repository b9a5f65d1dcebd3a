//! The parts of a `.ksy` file, which serialise as its YAML.

use actionwire_schema::Result;
use actionwire_schema::model::code::tokens;
use serde::{Serialize, Serializer};
use serde_norway::{Mapping, Value};

use super::refusal;

/// The oldest Kaitai that has `valid` and both bit orders.
const KAITAI_VERSION: &str = "0.9";

#[derive(Serialize)]
struct KsyFile<'a> {
    meta: Meta<'a>,
    seq: [Attribute; 1],
    #[serde(serialize_with = "types_by_name")]
    types: &'a [UserType],
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
struct Meta<'a> {
    id: &'a str,
    title: &'a str,
    ks_version: &'a str,
}

/// A type that the file defines.
#[derive(Debug, Default, PartialEq, Serialize)]
pub(super) struct UserType {
    #[serde(skip)]
    pub(super) name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(super) doc: String,
    /// What the attribute that has this type passes to it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) params: Vec<Attribute>,
    /// What is read, in order.
    pub(super) seq: Vec<Attribute>,
    /// What is worked out, or read out of order, on demand.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "attributes_by_id")]
    pub(super) instances: Vec<Attribute>,
}

/// An entry of `params`, `seq` or `instances`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) struct Attribute {
    pub(super) id: String,
    /// Whether it may go on in a byte of which earlier attributes have taken some bits.
    #[serde(skip)]
    pub(super) continues_byte: bool,
    #[serde(skip)]
    pub(super) place: Place,
    #[serde(flatten)]
    keys: Mapping,
}

/// What an attribute has to do with a file's offsets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Place {
    InLine,
    /// It is a file, in which they count.
    File,
    AtOffset,
}

/// The type that is read for one value of a switch.
pub(super) struct Case {
    /// `None` stands for every other value.
    pub(super) value: Option<i32>,
    pub(super) type_name: String,
}

impl Attribute {
    pub(super) fn new(id: impl Into<String>) -> Self {
        Self { id: id.into(), continues_byte: false, place: Place::InLine, keys: Mapping::new() }
    }

    pub(super) fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.keys.insert(key.into(), value.into());
    }

    pub(super) fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.set(key, value);
        self
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.keys.contains_key(key)
    }

    /// Whether it is an instance that is worked out by this expression.
    pub(super) fn has_value(&self, expression: &str) -> bool {
        self.keys.get("value").is_some_and(|value| value == expression)
    }

    /// Sets `key` as `other` has it, if it does.
    pub(super) fn with_key_of(mut self, other: &Self, key: &str) -> Self {
        if let Some(value) = other.keys.get(key) {
            self.set(key, value.clone());
        }
        self
    }

    pub(super) fn remove(&mut self, key: &str) {
        self.keys.shift_remove(key);
    }

    /// Whether its type is read from a stream of its own.
    pub(super) fn is_substream(&self) -> bool {
        self.has("size") || self.has("size-eos")
    }

    pub(super) fn is_switch(&self) -> bool {
        self.keys.get("type").is_some_and(Value::is_mapping)
    }

    /// The expressions that are worked out before it is read, each with a word for what it gives.
    pub(super) fn expressions_mut(&mut self) -> Vec<(&'static str, &mut String)> {
        let mut expressions = Vec::new();
        for (key, value) in &mut self.keys {
            let (role, value) = match key.as_str() {
                Some("if") => ("presence", Some(value)),
                Some("size") => ("size", Some(value)),
                Some("type") => ("id", value.get_mut("switch-on")),
                _ => continue,
            };
            if let Some(Value::String(expression)) = value {
                expressions.push((role, expression));
            }
        }
        expressions
    }

    /// The names of the types that it can have, each with its arguments.
    pub(super) fn types_mut(&mut self) -> Vec<&mut String> {
        let types = match self.keys.get_mut("type") {
            Some(Value::Mapping(switch)) => {
                let cases = switch.get_mut("cases").and_then(Value::as_mapping_mut);
                cases.into_iter().flat_map(Mapping::values_mut).collect()
            }
            single => Vec::from_iter(single),
        };
        let as_text =
            |value| if let &mut Value::String(ref mut name) = value { Some(name) } else { None };
        types.into_iter().filter_map(as_text).collect()
    }

    /// Whether its size is worked out from the parameter `name`.
    pub(super) fn is_sized_by(&self, name: &str) -> bool {
        let size = self.keys.get("size").and_then(Value::as_str).unwrap_or_default();
        tokens(size).contains(&name)
    }

    /// Its type, if that is one of Kaitai's bit types, such as `b3be`.
    pub(super) fn bit_type(&self) -> Option<&str> {
        let name = self.keys.get("type")?.as_str()?;
        let size = name.strip_prefix('b')?.strip_suffix('e')?.strip_suffix(['b', 'l'])?;
        size.parse::<u32>().is_ok().then_some(name)
    }

    pub(super) fn set_doc(&mut self, doc: &str) {
        if !doc.is_empty() {
            self.set("doc", on_one_line(doc));
        }
    }

    /// Makes reading fail unless the value passes a check, such as `max`.
    pub(super) fn valid_if(self, check: &str, operand: impl Into<Value>) -> Self {
        self.with("valid", Mapping::from_iter([(check.into(), operand.into())]))
    }

    /// Gives it a type that depends on the value of the expression `on`.
    pub(super) fn switching(self, on: &str, cases: Vec<Case>) -> Self {
        let mut types_by_value = Mapping::new();
        for case in cases {
            types_by_value
                .insert(case.value.map_or("_".into(), Value::from), case.type_name.into());
        }
        let mut switch = Mapping::new();
        switch.insert("switch-on".into(), on.into());
        switch.insert("cases".into(), types_by_value.into());
        self.with("type", switch)
    }
}

fn types_by_name<S: Serializer>(types: &[UserType], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(types.iter().map(|user_type| (&user_type.name, user_type)))
}

fn attributes_by_id<S: Serializer>(
    attributes: &[Attribute],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(attributes.iter().map(|attribute| (&attribute.id, &attribute.keys)))
}

pub(super) fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub(super) fn file(id: &str, title: &str, root: Attribute, types: &[UserType]) -> Result<String> {
    let file = KsyFile { meta: Meta { id, title, ks_version: KAITAI_VERSION }, seq: [root], types };
    serde_norway::to_string(&file).map_err(|error| refusal(format_args!("this in YAML: {error}")))
}
