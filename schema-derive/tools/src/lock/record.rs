//! What a lock holds: a schema without its prose and the names of its types.

use std::collections::BTreeMap;

use actionwire_schema::model::{Form, Row, Schema, Shape};

/// The name of an action's id among its fields.
pub(super) const ID: &str = "(id)";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Record {
    /// The labels, oldest first.
    pub(super) versions: Vec<String>,
    /// Each action's and layout's fields in each version that has it.
    pub(super) items: BTreeMap<String, Vec<Option<Vec<Line>>>>,
}

/// A field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Line {
    pub(super) path: String,
    pub(super) wire: String,
    /// Its named values or bits, such as `bit 0 queued`.
    pub(super) names: Vec<String>,
}

impl Line {
    /// Whether it is worked out, and so not in JSON.
    pub(super) fn is_derived(&self) -> bool {
        self.wire.contains(" = ")
    }

    fn of(row: &Row) -> Self {
        let innermost = std::iter::successors(Some(&row.shape), |shape| shape.inner()).last();
        let mut wire = match innermost {
            Some(Shape::Layout { name, .. } | Shape::Reference { name, .. }) => {
                replace_word(&row.wire, name, "record")
            }
            _ => row.wire.clone(),
        };
        wire.extend(row.order().map(|order| format!(", {order}")));
        wire.extend(row.derivation.as_ref().map(|how| format!(" = {how}")));
        let names =
            row.names.split(", ").filter(|name| !name.is_empty()).map(String::from).collect();
        Self {
            path: row.path.clone(),
            wire: wire.split_whitespace().collect::<Vec<_>>().join(" "),
            names,
        }
    }

    fn of_id(form: &Form) -> Self {
        let mut wire = format!("0x{:02X} as {}", form.id.0, form.id_width);
        wire.extend((form.packed || form.id_width.bits > 8).then(|| format!(", {}", form.packing)));
        wire.extend(form.sub_id.map(|byte| format!(", then 0x{byte:02X}")));
        Self { path: ID.into(), wire, names: Vec::new() }
    }
}

impl Record {
    pub(super) fn of(schema: &Schema) -> Self {
        let labels = || schema.versions.iter().map(|version| version.label);
        let actions = schema.actions.iter().map(|action| {
            let lines = |form: &Form| {
                std::iter::once(Line::of_id(form)).chain(form.rows().iter().map(Line::of)).collect()
            };
            (action.name.to_owned(), labels().map(|label| action.form(label).map(lines)).collect())
        });
        let layouts = schema.layouts.iter().map(|layout| {
            let lines = |label| Some(layout.form(label)?.rows().iter().map(Line::of).collect());
            (format!("layout {}", layout.name), labels().map(lines).collect())
        });
        let versions =
            labels().map(|label| if label.is_empty() { "any" } else { label }.into()).collect();
        Self { versions, items: actions.chain(layouts).collect() }
    }
}

pub(super) fn replace_word(text: &str, old: &str, new: &str) -> String {
    let is_break = |c: char| !c.is_alphanumeric() && c != '_';
    let pieces = text.split_inclusive(is_break).flat_map(|piece| {
        let word = piece.trim_end_matches(is_break);
        [if word == old { new } else { word }, &piece[word.len()..]]
    });
    pieces.collect()
}
