use actionwire_schema::{ActionId, Actions, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::value;
use crate::line::{Line, Stamp};
use crate::syntax;

const LINE_KEYS: [&str; 3] = ["id", "action", "fields"];

/// A JSON object of the input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Object {
    /// The line on which it starts, counted from 1.
    pub line: usize,
    /// Its keys and their values.
    pub keys: Map<String, Value>,
}

#[derive(Deserialize)]
struct Naming {
    #[serde(rename = "id")]
    _id: Option<ActionId>,
    action: String,
}

impl Object {
    /// Parses it as any type. A mistake names its line and field.
    pub fn parse<T: DeserializeOwned>(self) -> Result<T> {
        value::parse(&Value::Object(self.keys)).map_err(|error| error.on_line(self.line))
    }

    /// Parses it as an action line.
    pub fn into_line<A: Actions + DeserializeOwned, S: Stamp>(self) -> Result<Line<A, S>> {
        let number = self.line;
        let line = parse_line(self.keys).map_err(|error| error.on_line(number))?;
        Ok(Line { number, ..line })
    }
}

fn parse_line<A: Actions + DeserializeOwned, S: Stamp>(
    mut keys: Map<String, Value>,
) -> Result<Line<A, S>> {
    let header = A::__ACTION_FIELD.map(|field| (field, keys.remove("header")));
    keys.retain(|key, _| !S::IGNORED.contains(&key.as_str()));
    check_keys(&keys, S::KEYS, S::advice)?;
    let fields = keys.remove("fields").unwrap_or_else(|| Map::new().into());
    let keys = Value::Object(keys);
    let stamp = if S::KEYS.is_empty() { S::default() } else { value::parse(&keys)? };
    let name = find_name(&value::parse::<Naming>(&keys)?.action, A::NAMES)?;
    if !fields.is_object() {
        return Err(syntax("expected an object").in_field("fields"));
    }
    let action = match header {
        None => value::parse_variant(name, &fields).map_err(|error| error.in_action(name))?,
        Some((field, header)) => {
            let Value::Object(mut all) = header.unwrap_or_else(|| Map::new().into()) else {
                return Err(syntax("expected an object").in_field("header"));
            };
            all.insert(field.to_owned(), Map::from_iter([(name.to_owned(), fields)]).into());
            value::parse(&all.into())?
        }
    };
    Ok(Line::new(stamp, action))
}

fn check_keys(
    keys: &Map<String, Value>,
    stamp: &[&str],
    advice: fn(&str) -> Option<&'static str>,
) -> Result<()> {
    let known = || stamp.iter().chain(&LINE_KEYS).copied();
    let mut foreign = keys.keys().filter(|key| !known().any(|known| known == *key));
    let Some(first) = foreign.clone().next() else { return Ok(()) };
    let unknown = || {
        let known: Vec<_> = known().collect();
        format!("unknown field `{first}`, expected one of `{}`", known.join("`, `"))
    };
    Err(syntax(foreign.find_map(|key| advice(key)).map_or_else(unknown, str::to_owned)))
}

fn find_name(written: &str, names: &[&'static str]) -> Result<&'static str> {
    const LONGEST_COMPARED: usize = 100;
    names.iter().copied().find(|name| *name == written).ok_or_else(|| {
        let distance =
            |name: &&&str| strsim::osa_distance(&name.to_lowercase(), &written.to_lowercase());
        let nearest =
            names.iter().filter(|_| written.len() < LONGEST_COMPARED).min_by_key(distance);
        let advice = nearest.map(|nearest| format!("; the nearest is `{nearest}`"));
        syntax(format!("there is no action `{written}`{}", advice.unwrap_or_default()))
    })
}
