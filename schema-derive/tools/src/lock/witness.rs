//! Bytes with their values, by which a lock notices what no description shows.

use std::collections::BTreeMap;

use actionwire_schema::__private::{Detail, FieldValue, Probe, Setting, Trace};
use actionwire_schema::hex::Hex;
use actionwire_schema::model::{Schema, Shape};

use super::contents::{ANY_VERSION, LAYOUT_PREFIX, LockedField, MAGIC, on_one_line};

/// A value that is longer is shortened, and ends in a hash of the whole.
const LONGEST_VALUE: usize = 40;
/// A witness lists so many values, and has one hash for all later ones.
const MOST_VALUES: usize = 16;

/// A message, and what it was read as when it was locked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Witness {
    pub(super) bytes: Vec<u8>,
    /// Each value after its path, in printable ASCII.
    pub(super) values: String,
}

/// Reads and writes one item of a schema in one version.
pub(super) struct Examiner {
    pub(super) probe: Probe,
    detail: Detail,
    /// Whether the action ends a list, which no message by itself shows.
    is_last: bool,
}

/// Those of a schema, by the names that a lock has for the item and the version.
pub(super) struct Examiners(BTreeMap<(String, &'static str), Examiner>);

impl Examiners {
    pub(super) fn of(schema: &Schema) -> Self {
        let mut examiners = BTreeMap::new();
        for &layout in &schema.origins.0 {
            for (version, label) in layout.labels().into_iter().enumerate() {
                let label = if label.is_empty() { ANY_VERSION } else { label };
                // A part of a file is read only in the witnesses of that file.
                if layout.table().is_none() && layout.shape(version).needs_a_file() {
                    continue;
                }
                let probe = Probe { layout, setting: Setting::outermost(version), action: None };
                let detail = probe.values();
                let Some(table) = layout.table() else {
                    let name = format!("{LAYOUT_PREFIX}{}", layout.name());
                    examiners.insert((name, label), Examiner { probe, detail, is_last: false });
                    continue;
                };
                // A layout around a table has no witnesses of its own, since it reads those of the
                // actions. A table without an axis has its one version in all of that layout's.
                let version = version.min(table.labels().len() - 1);
                let Shape::Choice { arms, .. } = table.shape(version) else { continue };
                for arm in arms {
                    let probe = Probe { action: Some(arm.name), ..probe };
                    examiners.insert(
                        (arm.name.into(), label),
                        Examiner { probe, detail: detail.clone(), is_last: arm.is_last },
                    );
                }
            }
        }
        Self(examiners)
    }

    pub(super) fn get<'a>(&'a self, item: &str, label: &'a str) -> Option<&'a Examiner> {
        let all: &BTreeMap<(String, &str), _> = &self.0;
        all.get(&(item.to_owned(), label))
    }
}

impl Examiner {
    /// What has become of a witness, unless it still holds.
    pub(super) fn change(&self, witness: &Witness) -> Option<String> {
        self.change_beside_constants(witness, &[])
    }

    /// The same, but a constant among the `fields` may show in another way. Its bytes are all it has.
    pub(super) fn change_beside_constants(
        &self,
        witness: &Witness,
        fields: &[LockedField],
    ) -> Option<String> {
        self.change_of_bytes(witness).or_else(|| self.change_of_values(witness, fields))
    }

    pub(super) fn trace(&self, bytes: &[u8]) -> Trace {
        let mut trace = self.probe.trace(bytes, self.detail.clone());
        if self.is_last {
            trace.values.push(FieldValue { path: "(ends)".into(), text: "a list".into() });
        }
        trace
    }

    /// What has become of a witness's bytes, if they are no longer read and written back.
    pub(super) fn change_of_bytes(&self, witness: &Witness) -> Option<String> {
        let hex = shortened(&Hex(&witness.bytes).to_string(), LONGEST_VALUE);
        let value = match self.probe.decode(&witness.bytes) {
            Ok(value) if self.probe.covers(&*value) => value,
            _ => return Some(format!("no longer reads {hex}")),
        };
        if self.probe.encode(&*value).is_ok_and(|written| written == witness.bytes) {
            return None;
        }
        Some(format!("no longer writes {hex} back"))
    }

    /// The same, if they are read as other values.
    fn change_of_values(&self, witness: &Witness, fields: &[LockedField]) -> Option<String> {
        let now = values_in_words(&self.trace(&witness.bytes).values);
        // The paths are there for the reader. A derived field may be renamed, since no JSON has it.
        let differs = |(was, is): &(&str, &str)| {
            without_path(was) != without_path(is) && !is_constant(was, fields)
        };
        let mut pairs = padded(&witness.values).zip(padded(&now));
        let (was, is) = pairs.find(differs)?;
        let hex = shortened(&Hex(&witness.bytes).to_string(), LONGEST_VALUE);
        Some(format!("read `{was}` in {hex}, and now reads `{is}`"))
    }
}

const SEPARATOR: &str = "; ";

/// The values of a witness one by one, and an empty one that marks their end.
fn padded(values: &str) -> impl Iterator<Item = &str> {
    values.split(SEPARATOR).chain([""])
}

fn is_constant(value: &str, fields: &[LockedField]) -> bool {
    let path = without_indices(value.split_once(' ').map_or(value, |(path, _)| path));
    fields.iter().any(|field| field.wire.contains(MAGIC) && without_indices(&field.path) == path)
}

pub(super) fn without_indices(path: &str) -> String {
    path.split(['[', ']']).step_by(2).collect()
}

fn without_path(value: &str) -> &str {
    value.split_once(' ').map_or(value, |(_, text)| text)
}

/// The values as a witness has them.
pub(super) fn values_in_words(values: &[FieldValue]) -> String {
    let (listed, later) = values.split_at(values.len().min(MOST_VALUES));
    let mut words = Vec::new();
    for FieldValue { path, text } in listed {
        let path = if path.is_empty() { "(variant)".into() } else { printable(path) };
        words.push(
            format!("{path} {}", shortened(&printable(text), LONGEST_VALUE)).trim_end().to_owned(),
        );
    }
    if !later.is_empty() {
        let texts: Vec<_> = later.iter().map(|value| printable(&value.text)).collect();
        words.push(format!("(others) {}", hash(&texts.join(SEPARATOR))));
    }
    words.join(SEPARATOR)
}

/// The text on one line, in ASCII and without the separator. Which other characters `Debug` escapes depends on the compiler's
/// release, so all are escaped as it would.
fn printable(text: &str) -> String {
    let mut ascii = String::new();
    for character in on_one_line(text).chars() {
        if (' '..='~').contains(&character) && character != ';' {
            ascii.push(character);
        } else {
            ascii.extend(character.escape_unicode());
        }
    }
    ascii
}

/// ASCII text, or its start and a hash of it all.
fn shortened(text: &str, longest: usize) -> String {
    const ROOM_FOR_HASH: usize = "..#01234567".len();
    if text.len() <= longest {
        return text.to_owned();
    }
    format!("{}..{}", &text[..longest - ROOM_FOR_HASH], hash(text))
}

fn hash(text: &str) -> String {
    format!("#{:08x}", crc32fast::hash(text.as_bytes()))
}
