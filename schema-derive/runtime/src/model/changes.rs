use std::fmt;

use super::rows::{label, names, outline};
use super::{Form, LayoutForm, Packing, Row, Schema, Width};
use crate::{ActionId, Version};

/// How one action or layout differs between two versions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Change {
    /// The name of the action or layout.
    pub action: &'static str,
    /// Each difference, in a few words.
    pub differences: Vec<String>,
    /// The same differences, as data.
    pub details: Vec<Difference>,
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
        self.changes_by_label(from.label(), to.label())
    }

    pub(super) fn changes_by_label(&self, from: &str, to: &str) -> Vec<Change> {
        let actions = self.actions.iter().map(|action| {
            let details = match (action.form(from), action.form(to)) {
                (None, None) => Vec::new(),
                (None, Some(new)) => vec![Difference::New(new.id)],
                (Some(old), None) => vec![Difference::Gone(old.id)],
                (Some(old), Some(new)) => {
                    [of_ids(old, new), of_rows(&old.rows(), &new.rows())].concat()
                }
            };
            (action.name, details)
        });
        let layouts = self.layouts.iter().map(|layout| {
            let [old, new] = [from, to].map(|label| layout.form(label).map(LayoutForm::rows));
            (layout.name, of_rows(&old.unwrap_or_default(), &new.unwrap_or_default()))
        });
        let changed = actions.chain(layouts).filter(|(_, details)| !details.is_empty());
        let change = |(action, details): (_, Vec<_>)| Change {
            action,
            differences: details.iter().map(ToString::to_string).collect(),
            details,
        };
        changed.map(change).collect()
    }
}

fn of_ids(old: &Form, new: &Form) -> Vec<Difference> {
    fn differing<T: PartialEq>(pair: [T; 2]) -> Option<[T; 2]> {
        (pair[0] != pair[1]).then_some(pair)
    }
    let is_ordered = [old, new].iter().any(|form| form.packed || form.id_width.bits > 8);
    let found = [
        differing([old.id, new.id]).map(Difference::Id),
        differing([old.sub_id, new.sub_id]).map(Difference::SubId),
        differing([old.id_width, new.id_width]).map(Difference::IdWidth),
        differing([old.packing, new.packing]).filter(|_| is_ordered).map(Difference::IdPacking),
    ];
    found.into_iter().flatten().collect()
}

fn of_rows(old: &[Row], new: &[Row]) -> Vec<Difference> {
    let find = |rows: &[Row], row: &Row| rows.iter().position(|other| other.path == row.path);
    let gone = old.iter().filter(|row| find(new, row).is_none());
    let mut found: Vec<_> = gone.map(|row| Difference::Dropped(row.clone().into())).collect();
    for row in new {
        let Some(was) = find(old, row).map(|index| &old[index]) else {
            found.push(Difference::Added(row.clone().into()));
            continue;
        };
        let pair = || Box::new([was.clone(), row.clone()]);
        if outline(&was.shape) != outline(&row.shape) {
            found.push(Difference::Form(pair()));
        } else if names(&was.shape) != names(&row.shape) {
            found.push(Difference::Names(pair()));
        }
        if was.packing != row.packing && was.order().or(row.order()).is_some() {
            found.push(Difference::Packing(pair()));
        }
        if was.derivation != row.derivation {
            found.push(Difference::Derivation(pair()));
        }
    }
    let is_in_order = new.iter().filter_map(|row| find(old, row)).is_sorted();
    found.extend((!is_in_order).then_some(Difference::Reordered));
    found
}

/// The names that `row` has and `other` lacks.
fn only_in(row: &Row, other: &Row) -> Option<String> {
    let (mut own, others) = (names(&row.shape), names(&other.shape));
    own.retain(|named| !others.contains(named));
    let labels: Vec<_> = own.iter().map(|named| label(&row.shape, named)).collect();
    (!labels.is_empty()).then(|| labels.join(", "))
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut of_field = |[old, new]: &[Row; 2], part: fn(&Row, &Row) -> Option<String>| {
            let [was, is] =
                [part(old, new), part(new, old)].map(|part| part.unwrap_or("none".into()));
            write!(f, "`{}` {was} → {is}", new.path)
        };
        match self {
            Self::Form(rows) => of_field(rows, |row, _| Some(row.wire.clone())),
            Self::Names(rows) => of_field(rows, only_in),
            Self::Packing(rows) => of_field(rows, |row, _| Some(row.packing.to_string())),
            Self::Derivation(rows) => {
                of_field(rows, |row, _| row.derivation.as_ref().map(ToString::to_string))
            }
            Self::New(id) => write!(f, "new, with id {id}"),
            Self::Gone(id) => write!(f, "gone; its id was {id}"),
            Self::Id([old, new]) => write!(f, "id {old} → {new}"),
            Self::SubId(bytes) => {
                let [old, new] =
                    bytes.map(|byte| byte.map_or("none".into(), |byte| format!("0x{byte:02X}")));
                write!(f, "sub-id {old} → {new}")
            }
            Self::IdWidth([old, new]) => write!(f, "id {old} → {new}"),
            Self::IdPacking([old, new]) => write!(f, "id {old} → {new}"),
            Self::Dropped(row) => write!(f, "drops `{}`", row.path),
            Self::Added(row) => write!(f, "adds `{}` ({})", row.path, row.wire),
            Self::Reordered => f.write_str("reorders its fields"),
        }
    }
}
