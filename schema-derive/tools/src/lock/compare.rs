//! Tells changed bytes from changed names.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::record::{ID, Line, Record, replace_word};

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
        self.field.iter().try_for_each(|field| write!(f, ": `{field}`"))?;
        write!(f, " {} (in {})", self.change, self.versions.join(", "))
    }
}

type Finding = (Harm, Option<String>, String);

pub(super) fn breaches(old: &Record, new: &Record) -> Vec<Breach> {
    let mut found = BTreeMap::<_, Vec<String>>::new();
    for (index, label) in old.versions.iter().enumerate() {
        let mut note = |action: Option<&String>, finding| {
            found.entry((action.cloned(), finding)).or_default().push(label.clone());
        };
        let Some(place) = new.versions.iter().position(|own| own == label) else {
            note(None, (Harm::Bytes, None, "is gone".into()));
            continue;
        };
        let [was, mut is] = [(old, index), (new, place)].map(|(record, index)| {
            let items = record.items.iter();
            items
                .filter_map(|(name, forms)| Some((name, forms[index].as_ref()?)))
                .collect::<BTreeMap<_, _>>()
        });
        for (name, lines) in &was {
            let id = |lines: &[Line]| lines.first().filter(|line| line.path == ID).cloned();
            let heir = is.get_key_value(name).or_else(|| {
                is.iter().find(|(name, own)| !was.contains_key(*name) && id(own) == id(lines))
            });
            let Some((heir, now)) = heir.map(|(name, lines)| (*name, *lines)) else {
                note(Some(name), (Harm::Bytes, None, "is gone".into()));
                continue;
            };
            let renamed = (heir != *name).then(|| (Harm::Json, None, format!("is now {heir}")));
            renamed.into_iter().chain(of_fields(lines, now)).for_each(|own| note(Some(name), own));
            is.remove(heir);
        }
        for name in is.into_keys() {
            note(Some(name), (Harm::Bytes, None, "is new".into()));
        }
    }
    let breach = |((action, (harm, field, change)), versions)| Breach {
        harm,
        action,
        field,
        change,
        versions,
    };
    found.into_iter().map(breach).collect()
}

fn of_fields(old: &[Line], new: &[Line]) -> Vec<Finding> {
    let find = |lines: &[Line], line: &Line| lines.iter().position(|own| own.path == line.path);
    let leaf = |line: &Line| line.path.rsplit('.').next().unwrap_or_default().to_owned();
    // A field has only been renamed if a stranger of the same form stands in its place.
    let mut renames: Vec<(&Line, &Line)> = Vec::new();
    let respell = |renames: &[(&Line, &Line)], line: &Line| {
        renames
            .iter()
            .fold(line.wire.clone(), |wire, (was, is)| replace_word(&wire, &leaf(was), &leaf(is)))
    };
    if old.len() == new.len() {
        renames.extend(
            old.iter()
                .zip(new)
                .filter(|(was, is)| find(new, was).is_none() && find(old, is).is_none()),
        );
        let all = renames.clone();
        renames.retain(|(was, is)| respell(&all, was) == is.wire);
    }
    let (mut found, mut places) = (Vec::new(), Vec::new());
    for (index, was) in old.iter().enumerate() {
        let mut note = |harm, change| found.push((harm, Some(was.path.clone()), change));
        let is_renamed = renames.iter().any(|(own, _)| own.path == was.path);
        let Some(place) = find(new, was).or(is_renamed.then_some(index)) else {
            note(Harm::Bytes, "is gone".into());
            continue;
        };
        let is = &new[place];
        if is_renamed && !was.is_derived() {
            note(Harm::Json, format!("is now `{}`", is.path));
        }
        if was.wire != is.wire && respell(&renames, was) != is.wire {
            note(Harm::Bytes, format!("was {}, and is {}", was.wire, is.wire));
        }
        if places.last().is_some_and(|last| *last > place) {
            note(Harm::Bytes, "has changed places with another field".into());
        }
        of_names(was, is).for_each(|(harm, change)| note(harm, change));
        places.push(place);
    }
    let added = new.iter().enumerate().filter(|(place, _)| !places.contains(place));
    found.extend(added.map(|(_, line)| {
        (Harm::Bytes, Some(line.path.clone()), format!("is new, as {}", line.wire))
    }));
    found
}

/// Naming a value that had no name breaks nothing.
fn of_names<'a>(was: &'a Line, is: &'a Line) -> impl Iterator<Item = (Harm, String)> + 'a {
    let pairs = |line: &'a Line| line.names.iter().filter_map(|named| named.rsplit_once(' '));
    pairs(was).filter(move |pair| !pairs(is).any(|own| own == *pair)).map(move |(value, name)| {
        match (pairs(is).find(|own| own.1 == name), pairs(is).find(|own| own.0 == value)) {
            (Some((now, _)), _) => {
                (Harm::Bytes, format!("had `{name}` as {value}, and has it as {now}"))
            }
            (_, Some((_, now))) => {
                (Harm::Json, format!("called {value} `{name}`, and calls it `{now}`"))
            }
            _ if was.wire.contains("choice") => (Harm::Bytes, format!("has lost `{name}`")),
            _ => (Harm::Json, format!("no longer calls {value} `{name}`")),
        }
    })
}
