//! What differs between two versions.

use alloc::borrow::ToOwned;
use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::rows::{label, names, outline};
use super::{ActionSchema, Form, LayoutSchema, Packing, Row, Schema, Width};
use crate::{ActionId, Version};

/// How one action, layout or choice differs between two versions. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The name of the action, layout or choice.
    pub action: &'static str,
    /// Whether it is a choice. Its differences are not repeated for the fields that hold it.
    pub is_choice: bool,
    /// Each difference.
    pub details: Vec<Difference>,
}

impl Change {
    /// What has changed: its name, after the word `choice` if it is one.
    pub fn subject(&self) -> String {
        if self.is_choice { format!("choice {}", self.action) } else { self.action.to_owned() }
    }

    /// Each difference, in a few words.
    pub fn differences(&self) -> Vec<String> {
        self.details.iter().map(ToString::to_string).collect()
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.subject(), self.differences().join("; "))
    }
}

/// It has the differences both in words and as `details`.
#[cfg(feature = "serde")]
impl serde::Serialize for Change {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        #[serde(rename = "Change")]
        struct WithWords<'a> {
            action: &'a str,
            #[serde(skip_serializing_if = "core::ops::Not::not")]
            is_choice: bool,
            differences: Vec<String>,
            details: &'a [Difference],
        }

        let Self { action, is_choice, details } = self;
        let differences = self.differences();
        WithWords { action, is_choice: *is_choice, differences, details }.serialize(serializer)
    }
}

/// One way in which two forms differ. A pair has the old and then the new.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Difference {
    /// The action is new, with this id.
    New(ActionId),
    /// The action is gone, and had this id.
    Gone(ActionId),
    /// The id has changed.
    Id([ActionId; 2]),
    /// The byte after the id has changed.
    SubId([Option<u8>; 2]),
    /// The id is stored in another width.
    IdWidth([Width; 2]),
    /// The id is stored in another order.
    IdPacking([Packing; 2]),
    /// This field is gone.
    Dropped(Box<Row>),
    /// This field is new.
    Added(Box<Row>),
    /// A field has another wire form.
    Form(Box<[Row; 2]>),
    /// A field's values or bits have other names.
    Names(Box<[Row; 2]>),
    /// A field's bytes or bits have another order.
    Packing(Box<[Row; 2]>),
    /// A field is worked out in another way.
    Derivation(Box<[Row; 2]>),
    /// The fields lie in another order.
    Reordered,
}

impl Schema {
    /// What differs on the way from one version to another.
    pub fn changes<V: Version>(&self, from: V, to: V) -> Vec<Change> {
        self.with_choices_apart().changes_by_label(from.label(), to.label())
    }

    pub(super) fn changes_by_label(&self, from: &str, to: &str) -> Vec<Change> {
        let actions = self.actions.iter().map(|action| action.change(from, to));
        let layouts = self.layouts.iter().map(|layout| layout.change(from, to));
        actions.chain(layouts).filter(|change| !change.details.is_empty()).collect()
    }
}

impl ActionSchema {
    fn change(&self, from: &str, to: &str) -> Change {
        let details = match (self.form(from), self.form(to)) {
            (None, None) => Vec::new(),
            (None, Some(new)) => vec![Difference::New(new.id)],
            (Some(old), None) => vec![Difference::Gone(old.id)],
            (Some(old), Some(new)) => {
                let mut details = compare_ids(old, new);
                details.extend(compare_rows(&old.rows(), &new.rows()));
                details
            }
        };
        Change { action: self.name, is_choice: false, details }
    }
}

impl LayoutSchema {
    fn change(&self, from: &str, to: &str) -> Change {
        // A choice has a form only where a field holds it, and that field's coming is the change.
        let details = match (self.form(from), self.form(to)) {
            (Some(old), Some(new)) => compare_rows(&old.rows(), &new.rows()),
            _ => Vec::new(),
        };
        Change { action: self.name, is_choice: self.is_choice(), details }
    }
}

fn compare_ids(old: &Form, new: &Form) -> Vec<Difference> {
    let mut found = Vec::new();
    if old.id != new.id {
        found.push(Difference::Id([old.id, new.id]));
    }
    if old.sub_id != new.sub_id {
        found.push(Difference::SubId([old.sub_id, new.sub_id]));
    }
    if old.id_width != new.id_width {
        found.push(Difference::IdWidth([old.id_width, new.id_width]));
    }
    // An id of one byte is the same in either byte order.
    let order_matters = |form: &Form| form.packed || form.id_width.bits > u8::BITS;
    if old.packing != new.packing && (order_matters(old) || order_matters(new)) {
        found.push(Difference::IdPacking([old.packing, new.packing]));
    }
    found
}

/// Two rows are the same field if they have the same path.
fn compare_rows(old_rows: &[Row], new_rows: &[Row]) -> Vec<Difference> {
    let index_in = |rows: &[Row], row: &Row| rows.iter().position(|other| other.path == row.path);
    let mut found = Vec::new();
    // The fields of a variant come and go with it, which is one change.
    let lies_in_lone_variant = |row: &Row, own: &[Row], others: &[Row]| {
        own.iter().any(|variant| {
            let rest = row.path.strip_prefix(&variant.path);
            variant.is_variant
                && rest.is_some_and(|rest| rest.starts_with('.'))
                && index_in(others, variant).is_none()
        })
    };
    for old in old_rows {
        if index_in(new_rows, old).is_none() && !lies_in_lone_variant(old, old_rows, new_rows) {
            found.push(Difference::Dropped(Box::new(old.clone())));
        }
    }
    for new in new_rows {
        match index_in(old_rows, new) {
            Some(index) => found.extend(compare_field(&old_rows[index], new)),
            None if lies_in_lone_variant(new, new_rows, old_rows) => {}
            None => found.push(Difference::Added(Box::new(new.clone()))),
        }
    }
    let old_indices = new_rows.iter().filter_map(|new| index_in(old_rows, new));
    if !old_indices.is_sorted() {
        found.push(Difference::Reordered);
    }
    found
}

fn compare_field(old: &Row, new: &Row) -> Vec<Difference> {
    let both = || Box::new([old.clone(), new.clone()]);
    let mut found = Vec::new();
    if outline(&old.shape) != outline(&new.shape) {
        found.push(Difference::Form(both()));
    } else if names(&old.shape) != names(&new.shape) {
        found.push(Difference::Names(both()));
    }
    let order_matters = old.order().is_some() || new.order().is_some();
    if old.packing != new.packing && order_matters {
        found.push(Difference::Packing(both()));
    }
    if old.derivation != new.derivation {
        found.push(Difference::Derivation(both()));
    }
    found
}

/// Stands for the side of a difference that has nothing.
const NOTHING: &str = "none";

/// The names that `row` has and `other` lacks.
fn names_only_in(row: &Row, other: &Row) -> String {
    let other_names = names(&other.shape);
    let mut labels = Vec::new();
    for named in names(&row.shape) {
        if !other_names.contains(&named) {
            labels.push(label(&row.shape, &named));
        }
    }
    if labels.is_empty() { NOTHING.to_owned() } else { labels.join(", ") }
}

fn describe_derivation(row: &Row) -> String {
    row.derivation.as_ref().map_or(NOTHING.to_owned(), ToString::to_string)
}

fn describe_sub_id(sub_id: Option<u8>) -> String {
    sub_id.map_or(NOTHING.to_owned(), |byte| format!("0x{byte:02X}"))
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // `describe` is given the row that it is to describe, and then the other one.
        let mut write_field = |[old, new]: &[Row; 2], describe: fn(&Row, &Row) -> String| {
            write!(f, "`{}` {} → {}", new.path, describe(old, new), describe(new, old))
        };
        match self {
            Self::Form(rows) => write_field(rows, |row, _| row.wire.clone()),
            Self::Names(rows) => write_field(rows, names_only_in),
            Self::Packing(rows) => write_field(rows, |row, _| row.packing.to_string()),
            Self::Derivation(rows) => write_field(rows, |row, _| describe_derivation(row)),
            Self::New(id) => write!(f, "new, with id {id}"),
            Self::Gone(id) => write!(f, "gone; its id was {id}"),
            Self::Id([old, new]) => write!(f, "id {old} → {new}"),
            Self::SubId([old, new]) => {
                write!(f, "sub-id {} → {}", describe_sub_id(*old), describe_sub_id(*new))
            }
            Self::IdWidth([old, new]) => write!(f, "id {old} → {new}"),
            Self::IdPacking([old, new]) => write!(f, "id {old} → {new}"),
            Self::Dropped(row) if row.is_variant => write!(f, "drops the variant `{}`", row.path),
            Self::Added(row) if row.is_variant => write!(f, "adds the variant `{}`", row.path),
            Self::Dropped(row) => write!(f, "drops `{}`", row.path),
            Self::Added(row) => write!(f, "adds `{}` ({})", row.path, row.wire),
            Self::Reordered => f.write_str("reorders its fields"),
        }
    }
}
