//! From a JSON object to an action line.

use actionwire_schema::{ActionId, Actions, Layout, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::value;
use crate::codec::Codec;
use crate::line::{Line, Revision, Stamp};
use crate::syntax;

const ACTION: &str = "action";
const FIELDS: &str = "fields";
const HEADER: &str = "header";
const LINE_KEYS: [&str; 3] = ["id", ACTION, FIELDS];

/// A JSON object of the input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Object {
    /// The line on which it starts, counted from 1.
    pub line: usize,
    /// Its keys and their values.
    pub keys: Map<String, Value>,
}

/// The keys that say which action a line has. The id is only checked for its type.
#[derive(Deserialize)]
struct Naming {
    #[serde(rename = "id")]
    _id: Option<ActionId>,
    action: String,
}

impl Object {
    /// An object that is said to start on `line`.
    pub fn new(line: usize, keys: Map<String, Value>) -> Self {
        Self { line, keys }
    }

    /// Parses it as any type. A mistake names its line and field.
    pub fn parse<T: DeserializeOwned>(self) -> Result<T> {
        value::parse(&Value::Object(self.keys)).map_err(|error| error.on_line(self.line))
    }

    /// Parses it as an action line that is to be encoded in `version`. One that an earlier release
    /// has stored is [migrated](Codec::migrate) first.
    pub fn into_line<C: Codec>(self, version: C::Version) -> Result<Line<C::Action, C::Stamp>> {
        let Self { line: number, keys } = self;
        let line = parse_line::<C>(keys, version).map_err(|error| error.on_line(number))?;
        Ok(Line { number, ..line })
    }
}

fn parse_line<C: Codec>(
    mut keys: Map<String, Value>,
    version: C::Version,
) -> Result<Line<C::Action, C::Stamp>> {
    let revision = take_revision(&mut keys, C::REVISIONS)?;
    C::migrate(&mut keys, revision, version)?;

    let header = if C::Action::__ACTION_FIELD.is_some() { keys.remove(HEADER) } else { None };
    keys.retain(|key, _| !C::Stamp::IGNORED.contains(&key.as_str()));
    check_keys::<C::Stamp>(&keys)?;
    let fields = keys.remove(FIELDS);
    let keys = Value::Object(keys);
    let stamp = if C::Stamp::KEYS.is_empty() { C::Stamp::default() } else { value::parse(&keys)? };
    let name = find_name(&value::parse::<Naming>(&keys)?.action, C::Action::NAMES)?;
    let fields = Value::Object(object_under(FIELDS, fields)?);

    let action = if C::Action::__ACTION_FIELD.is_some() {
        // The table is a field of a layout, and the header has that layout's other fields.
        let variant = Map::from_iter([(name.to_owned(), fields)]);
        value::parse(&with_action(header, &C::Action::__table_path(), variant.into())?)?
    } else {
        value::parse_variant(name, &fields).map_err(|error| error.in_action(name))?
    };
    Ok(Line::new(stamp, action))
}

/// The `header`, with the `action` put in at the end of `table_path`.
fn with_action(header: Option<Value>, table_path: &[&str], action: Value) -> Result<Value> {
    let Some((name, rest)) = table_path.split_first() else { return Ok(action) };
    let mut layout = object_under(HEADER, header)?;
    let inner = with_action(layout.remove(*name), rest, action)?;
    layout.insert((*name).to_owned(), inner);
    Ok(layout.into())
}

/// The object that a line has under `key`. It is empty if the key is left out.
fn object_under(key: &str, value: Option<Value>) -> Result<Map<String, Value>> {
    match value {
        None => Ok(Map::new()),
        Some(Value::Object(keys)) => Ok(keys),
        Some(_) => Err(syntax("expected an object").in_field(key)),
    }
}

/// Removes the revision from the fields of an action that has been `revised`. In any other, a field
/// of that name is the layout's own.
fn take_revision(keys: &mut Map<String, Value>, revised: &[(&str, Revision)]) -> Result<Revision> {
    let name = keys.get(ACTION).and_then(Value::as_str);
    let Some(newest) = name.and_then(|name| Revision::of(name, revised)) else {
        return Ok(Revision::FIRST);
    };
    let fields = keys.get_mut(FIELDS).and_then(Value::as_object_mut);
    let Some(stated) = fields.and_then(|fields| fields.remove(Revision::KEY)) else {
        return Ok(Revision::FIRST);
    };
    let revision: Revision =
        value::parse(&stated).map_err(|error| error.in_field(Revision::KEY))?;
    if !(Revision::FIRST..=newest).contains(&revision) {
        let message = format!("this release knows revisions 1 to {}, not {stated}", newest.0);
        return Err(syntax(message).in_field(Revision::KEY));
    }
    Ok(revision)
}

fn check_keys<S: Stamp>(keys: &Map<String, Value>) -> Result<()> {
    let is_known = |key: &str| S::KEYS.contains(&key) || LINE_KEYS.contains(&key);
    let foreign = || keys.keys().filter(|key| !is_known(key));
    if let Some(advice) = foreign().find_map(|key| S::advice(key)) {
        return Err(syntax(advice));
    }
    if let Some(key) = foreign().next() {
        let known = [S::KEYS, &LINE_KEYS].concat().join("`, `");
        return Err(syntax(format!("unknown field `{key}`, expected one of `{known}`")));
    }
    Ok(())
}

fn find_name(written: &str, names: &[&'static str]) -> Result<&'static str> {
    /// Comparing takes time in the product of the lengths, and no name is nearly this long.
    const LONGEST_COMPARED: usize = 100;

    if let Some(name) = names.iter().find(|name| **name == written) {
        return Ok(name);
    }
    let error = syntax(format!("there is no action `{written}`"));
    if written.len() >= LONGEST_COMPARED {
        return Err(error);
    }
    let typed = written.to_lowercase();
    match names.iter().min_by_key(|name| strsim::osa_distance(&name.to_lowercase(), &typed)) {
        Some(nearest) => Err(error.with_advice(format!("the nearest is `{nearest}`"))),
        None => Err(error),
    }
}
