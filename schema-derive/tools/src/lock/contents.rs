//! What a lock holds: a schema without its prose and the names of its types.

use std::collections::BTreeMap;

use actionwire_schema::model::{Form, Row, Schema, Shape};

use super::rewording::Outline;
use super::witness::Witness;

/// The name of an action's id among its fields.
pub(super) const ID: &str = "(id)";

/// It stands before the name of an item that is no action.
pub(super) const LAYOUT_PREFIX: &str = "layout ";

/// The label of the one version of a format without an axis, which has none of its own.
pub(super) const ANY_VERSION: &str = "any";

/// It follows the form of a number that the author's code makes another value of.
pub(super) const MAPPED: &str = ", mapped";

/// It stands before each argument, and before the test that makes a field big-endian.
pub(super) const GIVEN: &str = ", given `";

/// It stands before each assertion. Those end a description.
pub(super) const ASSERTS: &str = ", asserts `";

/// It stands before the bytes of a constant.
pub(super) const MAGIC: &str = " = magic ";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Contents {
    /// The labels, oldest first.
    pub(super) versions: Vec<String>,
    /// The actions and layouts, by name.
    pub(super) items: BTreeMap<String, History>,
    /// Whether it was read from a lock that has no words for binrw's directives.
    pub(super) predates_directives: bool,
}

/// An item in each of the versions; `None` where a version lacks it.
pub(super) type History = Vec<Option<LockedItem>>;

/// An action or a layout in one version.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct LockedItem {
    pub(super) fields: Vec<LockedField>,
    pub(super) witnesses: Vec<Witness>,
}

impl From<Vec<LockedField>> for LockedItem {
    fn from(fields: Vec<LockedField>) -> Self {
        Self { fields, witnesses: Vec::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct LockedField {
    pub(super) path: String,
    /// Its form on the wire, in words.
    pub(super) wire: String,
    /// Its named values or bits, such as `bit 0 queued`.
    pub(super) names: Vec<String>,
    /// Which of the words in `wire` are the author's code.
    pub(super) outline: Outline,
}

impl LockedField {
    /// Whether it is worked out from other fields, and so is not in JSON.
    pub(super) fn is_derived(&self) -> bool {
        self.wire.contains(" = ")
    }

    fn of(row: &Row) -> Self {
        let mut innermost = &row.shape;
        while let Some(inner) = innermost.inner() {
            innermost = inner;
        }
        // Neither bytes nor JSON hold the name of a nested type, so the lock leaves it out.
        let form = match innermost {
            Shape::Layout { name, .. } if row.is_variant => row.wire.replacen(name, "variant", 1),
            Shape::Layout { name, .. } | Shape::Reference { name, .. } => {
                replace_word(&row.wire, name, "record")
            }
            _ => row.wire.clone(),
        };
        let order = row.order().map(|order| format!(", {order}")).unwrap_or_default();
        let derivation = row.derivation.as_ref().map(|how| format!(" = {how}")).unwrap_or_default();
        let mapped = if row.is_converted { MAPPED } else { "" };
        let origin = distance_to_origin(row).map(|steps| format!(", origin {steps} up"));
        let origin = origin.unwrap_or_default();
        let mut wire = format!("{form}{origin}{order}{mapped}{derivation}");
        for code in given_to(row) {
            wire.extend([GIVEN, &code, "`"]);
        }
        for assertion in &row.assertions {
            wire.extend([ASSERTS, assertion, "`"]);
        }
        let wire = on_one_line(&wire);
        Self {
            path: row.path.clone(),
            outline: Outline::of(row, &wire),
            wire,
            names: row
                .names
                .split(", ")
                .filter(|name| !name.is_empty())
                .map(String::from)
                .collect(),
        }
    }

    fn of_id(form: &Form) -> Self {
        let mut parts = vec![format!("0x{:02X} as {}", form.id.0, form.id_width)];
        // A single whole byte has no order.
        if form.packed || form.id_width.bits > u8::BITS {
            parts.push(form.packing.to_string());
        }
        if let Some(sub_id) = form.sub_id {
            parts.push(format!("then 0x{sub_id:02X}"));
        }
        Self {
            path: ID.into(),
            wire: parts.join(", "),
            names: Vec::new(),
            outline: Outline::default(),
        }
    }
}

impl Contents {
    /// The description of a schema, without witnesses.
    pub(super) fn of(schema: &Schema) -> Self {
        let labels: Vec<_> = schema.versions.iter().map(|version| version.label).collect();
        let mut items = BTreeMap::new();
        for action in &schema.actions {
            let history = labels.iter().map(|label| action.form(label).map(fields_of_action));
            items.insert(action.name.to_owned(), history.collect());
        }
        for layout in &schema.layouts {
            let history = labels.iter().map(|label| {
                let fields: Vec<_> =
                    layout.form(label)?.rows().iter().map(LockedField::of).collect();
                Some(fields.into())
            });
            items.insert(format!("{LAYOUT_PREFIX}{}", layout.name), history.collect());
        }
        let versions =
            labels.iter().map(|label| if label.is_empty() { ANY_VERSION } else { label });
        Self { versions: versions.map(String::from).collect(), items, predates_directives: false }
    }

    /// The place of a version among [`Self::versions`].
    pub(super) fn index_of(&self, label: &str) -> Option<usize> {
        self.versions.iter().position(|version| version == label)
    }

    /// An item in the version with this label.
    pub(super) fn item(&self, name: &str, label: &str) -> Option<&LockedItem> {
        self.items.get(name)?[self.index_of(label)?].as_ref()
    }

    /// The items that the version at `index` has, with their fields.
    pub(super) fn items_at(&self, index: usize) -> BTreeMap<&str, &[LockedField]> {
        let items = self.items.iter();
        items
            .filter_map(|(name, history)| {
                Some((name.as_str(), history[index].as_ref()?.fields.as_slice()))
            })
            .collect()
    }
}

/// The author's code for what a row is read with.
pub(super) fn given_to(row: &Row) -> Vec<String> {
    let arguments = row.arguments.iter().map(|given| format!("{}: {}", given.name, given.value));
    let is_big_if = row.is_big_if.filter(|_| row.order().is_some());
    arguments.chain(is_big_if.map(|test| format!("is_big: {test}"))).collect()
}

/// The steps of a row's path that come after its origin. Their number outlasts a rename.
fn distance_to_origin(row: &Row) -> Option<usize> {
    let steps = row.path.strip_prefix(row.origin.as_ref()?)?;
    Some(steps.split(['.', '[']).filter(|step| !step.is_empty()).count())
}

fn fields_of_action(form: &Form) -> LockedItem {
    let mut fields = vec![LockedField::of_id(form)];
    fields.extend(form.rows().iter().map(LockedField::of));
    fields.into()
}

/// The text with one space for each run of white space.
pub(super) fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Replaces `old` where it is a whole word.
pub(super) fn replace_word(text: &str, old: &str, new: &str) -> String {
    let ends_word = |character: char| !character.is_alphanumeric() && character != '_';
    let mut replaced = String::new();
    for piece in text.split_inclusive(ends_word) {
        let word = piece.trim_end_matches(ends_word);
        replaced.push_str(if word == old { new } else { word });
        replaced.push_str(&piece[word.len()..]);
    }
    replaced
}
