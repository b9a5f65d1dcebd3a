//! Action lines for tables and databases.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::io::Write;

use actionwire_schema::model::{Extent, Meaning, Role, Row, Shape, Unlisted};
use actionwire_schema::{Result, Text};
use actionwire_tools::json;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::action::{AnyAction, Variant};
use super::replay::AnyReplay;
use crate::replay::{FileKeys, Format, ReadReplay};
use crate::timed::Timed;

/// Writes action lines with the keys that SQL needs beside the usual ones: `file`,
/// `index`, `time_ms`, `code`, `name` and `strings`. Reading a line ignores them.
#[derive(Debug)]
pub struct Rows<'a> {
    replay: &'a AnyReplay,
    file: Option<FileKeys>,
    /// The paths of each action's fields whose type in JSON depends on their value.
    varying: HashMap<&'static str, Vec<String>>,
}

#[derive(Serialize)]
struct Added<'a> {
    #[serde(flatten)]
    file: Option<&'a FileKeys>,
    index: usize,
    time_ms: u128,
    code: Option<&'a str>,
    name: Option<&'a str>,
    strings: BTreeMap<String, Cow<'a, str>>,
}

impl<'a> Rows<'a> {
    /// For the actions of `replay`. Without a `file`, the lines have no such key.
    pub fn new(replay: &'a AnyReplay, file: Option<FileKeys>) -> Self {
        let codes = for_variant!(replay, AnyReplay(_) as F => F::CODE_FIELDS);
        let varying = replay.schema().actions.into_iter().map(|action| {
            let rows = action.forms.iter().flat_map(actionwire_schema::model::Form::rows);
            (action.name, rows.filter(|row| varies(row, codes)).map(|row| row.path).collect())
        });
        Self { replay, file, varying: varying.collect() }
    }

    /// Writes the action that has the place `index` among those of the replay.
    pub fn write(
        &self,
        output: &mut impl Write,
        index: usize,
        timed: &Timed<AnyAction>,
    ) -> Result<()> {
        Ok(output.write_all(&self.line_of(index, timed)?)?)
    }

    /// Apart from the output, so that it is compiled once, and in this crate.
    fn line_of(&self, index: usize, timed: &Timed<AnyAction>) -> Result<Vec<u8>> {
        let paths = self.varying.get(timed.action.name()).map_or(&[][..], Vec::as_slice);
        let fields = if paths.is_empty() { Value::Null } else { timed.action.fields()? };
        let mut strings = BTreeMap::new();
        for path in paths {
            collect_strings(&fields, String::new(), path, &mut strings);
        }
        let name = self.replay.name_of(&timed.action);
        let added = Added {
            file: self.file.as_ref(),
            index,
            time_ms: self.replay.clock().at(timed.time).as_millis(),
            code: name.as_ref().map(|name| name.code.as_str()),
            name: name.as_ref().and_then(|name| name.english.as_deref()),
            strings,
        };
        for_variant!(self.replay, AnyReplay(replay) as F => {
            let action = Variant::find(&timed.action)?;
            let stamp = F::stamp(timed.as_ref().map(|_| action));
            json::line_with::<F>(stamp, action, replay.version(), &added)
        })
    }
}

/// Whether JSON has a field as a string in one line and as something else in another.
fn varies(row: &Row, codes: &[&str]) -> bool {
    let is_code = row.path.rsplit('.').next().is_some_and(|name| codes.contains(&name));
    let has_forms = matches!(
        row.shape,
        Shape::Integer { meaning: Meaning::Names(_), .. }
            | Shape::Bytes { extent: Extent::Terminated | Extent::Prefixed(_) }
            | Shape::List { extent: Extent::Counted { unlisted: Unlisted::When(_), .. }, .. }
    );
    let has_names = !matches!(row.shape, Shape::Integer { .. }) || !row.names.is_empty();
    row.role == Role::Value && (is_code || has_forms && has_names)
}

/// Adds the values that a path leads to from `value`, which lies at the path `walked`.
///
/// A list in the path, as in `items[].kind`, leads to each of its items, as in `items[0].kind`.
fn collect_strings<'a>(
    value: &'a Value,
    walked: String,
    path: &str,
    strings: &mut BTreeMap<String, Cow<'a, str>>,
) {
    let (to_list, in_item) = match path.split_once("[]") {
        Some((to_list, in_item)) => (to_list, Some(in_item)),
        None => (path, None),
    };
    let mut keys = to_list.split('.').filter(|key| !key.is_empty());
    let Some(value) = keys.try_fold(value, |value, key| value.get(key)) else { return };
    let walked = walked + to_list;
    if let Some(in_item) = in_item {
        for (place, item) in value.as_array().into_iter().flatten().enumerate() {
            collect_strings(item, format!("{walked}[{place}]"), in_item, strings);
        }
    } else if let Some(string) = as_string(value) {
        strings.insert(walked, string);
    }
}

fn as_string(value: &Value) -> Option<Cow<'_, str>> {
    Some(match value {
        Value::Null => return None,
        Value::String(text) => text.into(),
        Value::Object(_) if let Ok(text) = Text::deserialize(value) => {
            text.to_string_lossy().into_owned().into()
        }
        other => other.to_string().into(),
    })
}
