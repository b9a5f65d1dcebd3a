use super::{Form, Row, Schema};
use crate::Version;

/// How one action differs between two versions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Change {
    /// The action's name.
    pub action: &'static str,
    /// Each difference, in a few words.
    pub differences: Vec<String>,
}

impl Schema {
    /// What differs on the way from one version to another.
    pub fn changes<V: Version>(&self, from: V, to: V) -> Vec<Change> {
        self.changes_by_label(from.label(), to.label())
    }

    pub(super) fn changes_by_label(&self, from: &str, to: &str) -> Vec<Change> {
        let changes = self.actions.iter().map(|action| Change {
            action: action.name,
            differences: match (action.form(from), action.form(to)) {
                (None, None) => Vec::new(),
                (None, Some(new)) => vec![format!("new, with id {}", new.id)],
                (Some(old), None) => vec![format!("gone; its id was {}", old.id)],
                (Some(old), Some(new)) => differences(old, new),
            },
        });
        changes.filter(|change| !change.differences.is_empty()).collect()
    }
}

fn differences(old: &Form, new: &Form) -> Vec<String> {
    let mut found = Vec::new();
    if old.id != new.id {
        found.push(format!("id {} → {}", old.id, new.id));
    }
    let (old, new) = (old.rows(), new.rows());
    let find = |rows: &[Row], row: &Row| rows.iter().position(|other| other.path == row.path);
    let gone = old.iter().filter(|row| find(&new, row).is_none());
    found.extend(gone.map(|row| format!("drops `{}`", row.path)));
    for row in &new {
        let path = &row.path;
        match find(&old, row).map(|index| &old[index]) {
            None => found.push(format!("adds `{path}` ({})", row.wire)),
            Some(was) if was.wire != row.wire => {
                found.push(format!("`{path}` {} → {}", was.wire, row.wire));
            }
            Some(was) if was.names != row.names => {
                let (lost, gained) =
                    (only_in(&was.names, &row.names), only_in(&row.names, &was.names));
                found.push(format!("`{path}` {lost} → {gained}"));
            }
            Some(_) => {}
        }
    }
    if !new.iter().filter_map(|row| find(&old, row)).is_sorted() {
        found.push("reorders its fields".to_owned());
    }
    found
}

fn only_in(names: &str, others: &str) -> String {
    let only = names.split(", ").filter(|name| !others.split(", ").any(|other| other == *name));
    Some(only.collect::<Vec<_>>().join(", "))
        .filter(|only| !only.is_empty())
        .unwrap_or("none".into())
}
