//! Tells changed bytes from changed names.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::contents::{Contents, ID, LockedField, replace_word};
use super::inner_versions;
use super::spelling::say_the_same;
use super::witness::Examiners;

/// What a change to a locked version breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Harm {
    /// Stored bytes are read differently.
    Bytes,
    /// Only a name has changed, which stored JSON has.
    Json,
}

/// One change to locked versions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Breach {
    /// What it breaks.
    pub harm: Harm,
    /// The action's name in the lock; `None` if a whole version is gone.
    pub action: Option<String>,
    /// The field's path; `None` if it is about the whole action.
    pub field: Option<String>,
    /// What has happened to it.
    pub change: String,
    /// The labels of the versions.
    pub versions: Vec<String>,
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.action.as_deref().unwrap_or("The version"))?;
        if let Some(field) = &self.field {
            write!(f, ": `{field}`")?;
        }
        write!(f, " {} (in {})", self.change, self.versions.join(", "))
    }
}

/// A [`Breach`] in one version. Breaches are reported in the order of these fields.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Finding {
    action: Option<String>,
    harm: Harm,
    field: Option<String>,
    change: String,
}

impl Finding {
    fn of_action(action: &str, harm: Harm, change: impl Into<String>) -> Self {
        Self { action: Some(action.into()), harm, field: None, change: change.into() }
    }

    fn of_field(action: &str, field: &LockedField, harm: Harm, change: impl Into<String>) -> Self {
        Self { field: Some(field.path.clone()), ..Self::of_action(action, harm, change) }
    }
}

/// Compares each locked version, and joins the versions that have changed in the same way.
pub(super) fn breaches(old: &Contents, new: &Contents, examiners: &Examiners) -> Vec<Breach> {
    let mut versions_by_finding = BTreeMap::<Finding, Vec<String>>::new();
    for (old_index, label) in old.versions.iter().enumerate() {
        let findings = match new.index_of(label) {
            Some(new_index) => {
                let mut findings = compare_items(&old.items_at(old_index), new.items_at(new_index));
                findings.extend(hear_witnesses(old, label, examiners, &findings));
                findings
            }
            None => vec![Finding {
                action: None,
                harm: Harm::Bytes,
                field: None,
                change: "is gone".into(),
            }],
        };
        for finding in findings {
            versions_by_finding.entry(finding).or_default().push(label.clone());
        }
    }
    let mut breaches = Vec::new();
    for (Finding { action, harm, field, change }, versions) in versions_by_finding {
        breaches.push(Breach { harm, action, field, change, versions });
    }
    breaches
}

/// The first witness of each item that no longer holds, where the `described` findings have not told
/// already that its bytes have changed.
fn hear_witnesses(
    old: &Contents,
    label: &str,
    examiners: &Examiners,
    described: &[Finding],
) -> Vec<Finding> {
    let mut findings = Vec::new();
    for name in old.items.keys() {
        let (Some(item), Some(examiner)) = (old.item(name, label), examiners.get(name, label))
        else {
            continue;
        };
        let has_harm = |harm| {
            described
                .iter()
                .any(|finding| finding.action.as_ref() == Some(name) && finding.harm == harm)
        };
        if has_harm(Harm::Bytes) {
            continue;
        }
        // The values of a witness name variants, so after a rename only its bytes can be checked.
        let is_renamed = has_harm(Harm::Json);
        let change = item.witnesses.iter().find_map(|witness| {
            if is_renamed {
                examiner.change_of_bytes(witness)
            } else {
                examiner.change_beside_constants(witness, &item.fields)
            }
        });
        if let Some(change) = change {
            findings.push(Finding::of_action(name, Harm::Bytes, change));
        }
    }
    findings
}

/// The actions and layouts of one version, by name.
type Items<'a> = BTreeMap<&'a str, &'a [LockedField]>;

fn compare_items(old: &Items, mut unmatched: Items) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (&name, &old_fields) in old {
        // An action that has lost its name lives on if one with a new name has its id.
        let successor = unmatched.get_key_value(name).or_else(|| {
            unmatched.iter().find(|(name, fields)| {
                !old.contains_key(*name) && id_of(fields) == id_of(old_fields)
            })
        });
        let Some((&new_name, &new_fields)) = successor else {
            findings.push(Finding::of_action(name, Harm::Bytes, "is gone"));
            continue;
        };
        if new_name != name {
            findings.push(Finding::of_action(name, Harm::Json, format!("is now {new_name}")));
        }
        findings.extend(compare_fields(name, old_fields, new_fields));
        unmatched.remove(new_name);
    }
    for name in unmatched.into_keys() {
        findings.push(Finding::of_action(name, Harm::Bytes, "is new"));
    }
    findings
}

fn id_of(fields: &[LockedField]) -> Option<&LockedField> {
    fields.first().filter(|field| field.path == ID)
}

fn compare_fields(action: &str, old: &[LockedField], new: &[LockedField]) -> Vec<Finding> {
    let renames = find_renames(old, new);
    let mut findings = Vec::new();
    let mut matched_places = Vec::new();
    for (old_place, was) in old.iter().enumerate() {
        let mut note =
            |harm, change: String| findings.push(Finding::of_field(action, was, harm, change));
        let is_renamed = renames.iter().any(|rename| rename.was.path == was.path);
        let place = match place_of(was, new) {
            Some(place) => place,
            None if is_renamed => old_place,
            None => {
                note(Harm::Bytes, "is gone".into());
                continue;
            }
        };
        let is = &new[place];
        if is_renamed && !was.is_derived() {
            note(Harm::Json, format!("is now `{}`", is.path));
        }
        if !has_same_form(was, is, &renames) {
            note(Harm::Bytes, format!("was {}, and is {}", was.wire, is.wire));
        }
        if matched_places.last().is_some_and(|previous| *previous > place) {
            note(Harm::Bytes, "has changed places with another field".into());
        }
        compare_names(was, is, note);
        matched_places.push(place);
    }
    for (place, field) in new.iter().enumerate() {
        if !matched_places.contains(&place) {
            let change = format!("is new, as {}", field.wire);
            findings.push(Finding::of_field(action, field, Harm::Bytes, change));
        }
    }
    findings
}

fn place_of(wanted: &LockedField, fields: &[LockedField]) -> Option<usize> {
    fields.iter().position(|field| field.path == wanted.path)
}

#[derive(Clone, Copy)]
struct Rename<'a> {
    was: &'a LockedField,
    is: &'a LockedField,
}

/// A field has only been renamed if one with a new name and the same form stands in its place.
fn find_renames<'a>(old: &'a [LockedField], new: &'a [LockedField]) -> Vec<Rename<'a>> {
    if old.len() != new.len() {
        return Vec::new();
    }
    let mut candidates = Vec::new();
    for (was, is) in old.iter().zip(new) {
        if place_of(was, new).is_none()
            && place_of(is, old).is_none()
            && inner_versions::are_the_same(&was.path, &is.path)
        {
            candidates.push(Rename { was, is });
        }
    }
    let keeps_form = |Rename { was, is }: &Rename| has_same_form(was, is, &candidates);
    candidates.iter().copied().filter(keeps_form).collect()
}

fn has_same_form(was: &LockedField, is: &LockedField, renames: &[Rename]) -> bool {
    say_the_same(&was.wire, &is.wire) || say_the_same(&wire_after(renames, was), &is.wire)
}

/// A form can name other fields, as a count names its list. This is the form with their new names.
fn wire_after(renames: &[Rename], field: &LockedField) -> String {
    let mut wire = field.wire.clone();
    for rename in renames {
        wire = replace_word(&wire, last_step(&rename.was.path), last_step(&rename.is.path));
    }
    wire
}

fn last_step(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}

#[derive(PartialEq, Eq)]
struct NamedValue<'a> {
    value: &'a str,
    name: &'a str,
}

fn named_values(field: &LockedField) -> Vec<NamedValue<'_>> {
    let pairs = field.names.iter().filter_map(|text| text.rsplit_once(' '));
    pairs.map(|(value, name)| NamedValue { value, name }).collect()
}

/// Notes what has become of each old name. Naming a value that had no name breaks nothing.
fn compare_names(was: &LockedField, is: &LockedField, mut note: impl FnMut(Harm, String)) {
    let new_names = named_values(is);
    for old in named_values(was) {
        if new_names.contains(&old) {
            continue;
        }
        let NamedValue { value, name } = old;
        if let Some(moved) = new_names.iter().find(|new| new.name == name) {
            note(Harm::Bytes, format!("had `{name}` as {value}, and has it as {}", moved.value));
        } else if let Some(renamed) = new_names.iter().find(|new| new.value == value) {
            note(Harm::Json, format!("called {value} `{name}`, and calls it `{}`", renamed.name));
        } else if was.wire.contains("choice") {
            // A choice cannot read an id that it has no arm for, whereas a number needs no name.
            note(Harm::Bytes, format!("has lost `{name}`"));
        } else {
            note(Harm::Json, format!("no longer calls {value} `{name}`"));
        }
    }
}
