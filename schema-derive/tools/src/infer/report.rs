//! What a search has found, as data and as text.

use std::collections::BTreeMap;
use std::fmt;

use actionwire_schema::ActionId;
use actionwire_schema::hex::Hex;
use serde::Serialize;

/// The result of [`Samples::infer`](super::Samples::infer). It displays as a report.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Inference {
    /// The label of the version from which the search started.
    pub patch: &'static str,
    /// The number of distinct samples.
    pub blocks: usize,
    /// How many of them that version cannot split.
    pub failing_before: usize,
    /// How many still fail with the changes.
    pub failing_after: usize,
    /// The changes, by id.
    pub changes: Vec<Change>,
    /// Where a grown action may hide, if nothing fails.
    pub hints: Vec<Hint>,
    /// Where the first stream fails, if the table's ids are not whole bytes at an action's start.
    pub first_failure: Option<Stop>,
}

/// What has happened to an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// Its action is longer.
    Grown,
    /// Its action is shorter.
    Shrunk,
    /// It belongs to an action that had another id.
    Moved,
    /// It belongs to a new action.
    New,
    /// Its action differs, and no one size explains how.
    Altered,
}

/// One proposed change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The id in the samples.
    pub id: ActionId,
    /// The action's id in the table, unless it is new.
    pub was: Option<ActionId>,
    /// Its bytes in the samples with the id, unless that varies.
    pub size: Option<usize>,
    /// What has happened.
    pub kind: Kind,
    /// The action's name, unless it is new.
    pub action: Option<&'static str>,
    /// The bits that it has gained or lost.
    pub bits: i64,
    /// The field that changed, or after which something was added, as far as the values tell.
    pub field: Option<String>,
    /// The change in words.
    pub description: String,
    /// How many samples fail without it.
    pub evidence: usize,
    /// A few of the actions, in hex.
    pub samples: Vec<String>,
    /// Other changes that fit as well.
    pub alternatives: Vec<String>,
    /// The source to add, with `NEW` for the new version's name.
    pub paste: String,
    /// Where actions carry their length: how many distinct ones have each size.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub sizes: BTreeMap<usize, usize>,
    /// Where actions carry their length: the layout that comes closest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nearest: Option<Nearest>,
}

/// The layout that comes closest to some bytes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Nearest {
    /// The action's name.
    pub action: &'static str,
    /// By how many bytes it misses them on average, rounded up.
    pub distance: usize,
}

/// An action that is always followed by a tiny one, which may be its own new end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// The action's name.
    pub action: &'static str,
    /// The action that follows it most often.
    pub followed_by: &'static str,
    /// How often it occurs in the samples.
    pub count: usize,
}

/// Where a stream stops making sense.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stop {
    /// The event that fails.
    pub event: Event,
    /// The one before it, which is the culprit as often.
    pub previous: Option<Event>,
    /// Why it fails.
    pub error: String,
}

/// An event in a stream.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Event {
    /// Its name, if its id is known.
    pub action: Option<&'static str>,
    /// Its first byte in the stream.
    pub offset: usize,
    /// Its start, in hex.
    pub bytes: String,
}

impl Change {
    pub(super) fn new(id: ActionId, kind: Kind, description: String) -> Self {
        Self {
            id,
            was: None,
            size: None,
            kind,
            action: None,
            bits: 0,
            field: None,
            description,
            evidence: 0,
            samples: Vec::new(),
            alternatives: Vec::new(),
            paste: String::new(),
            sizes: BTreeMap::new(),
            nearest: None,
        }
    }
}

/// The start of some bytes, in hex.
pub(super) fn excerpt(bytes: &[u8]) -> String {
    const MOST_SHOWN: usize = 64;
    Hex(&bytes[..bytes.len().min(MOST_SHOWN)]).to_string()
}

/// At most `most` of `items`, at even distances.
pub(super) fn spread<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    items.iter().step_by(items.len().div_ceil(most).max(1))
}

/// A few of `actions`, in hex.
pub(super) fn excerpts(actions: &[&[u8]]) -> Vec<String> {
    const MOST_SHOWN: usize = 3;
    spread(actions, MOST_SHOWN).map(|action| excerpt(action)).collect()
}

/// A count and its unit, such as `1 byte` or `8 bits`.
pub(super) fn amount(count: impl fmt::Display, unit: &str) -> String {
    let count = count.to_string();
    format!("{count} {unit}{}", if count == "1" { "" } else { "s" })
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.action.unwrap_or("an unknown one");
        write!(f, "{name}, at byte {}: {}", self.offset, self.bytes)
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.description)?;
        writeln!(f, "  evidence  {}", amount(self.evidence, "block"))?;
        for sample in &self.samples {
            writeln!(f, "  sample    {sample}")?;
        }
        for alternative in &self.alternatives {
            writeln!(f, "  or        {alternative}")?;
        }
        for (index, line) in self.paste.lines().enumerate() {
            let label = if index == 0 { "paste" } else { "" };
            writeln!(f, "  {label:8}  {line}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Inference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { patch, failing_before, failing_after, .. } = self;
        let table =
            if patch.is_empty() { "the table".into() } else { format!("the table of {patch}") };
        write!(
            f,
            "With {table}, {failing_before} of {} fail",
            amount(self.blocks, "distinct block")
        )?;
        match self.changes.len() {
            0 if *failing_before == 0 => writeln!(f, ". No change is needed.")?,
            0 => writeln!(f, ". No small change helps: try another version, or check for damage.")?,
            count => writeln!(f, "; after {}, {failing_after}.", amount(count, "change"))?,
        }
        if let Some(Stop { event, previous, error }) = &self.first_failure {
            writeln!(f, "\nThe first event that fails is {event}\n  {error}")?;
            if let Some(previous) = previous {
                writeln!(f, "The one before it is {previous}")?;
            }
        }
        for change in &self.changes {
            write!(f, "\n{change}")?;
        }
        if self.changes.iter().any(|change| change.paste.contains("NEW")) {
            writeln!(
                f,
                "\nNEW stands for the version's entry, which goes at the end of the axis."
            )?;
        }
        for Hint { action, followed_by, count } in &self.hints {
            writeln!(
                f,
                "Hint: a tiny action such as {followed_by} follows {action} all {count} times; it may be a new end of {action}."
            )?;
        }
        Ok(())
    }
}
