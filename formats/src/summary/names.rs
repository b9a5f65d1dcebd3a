//! English names, and the tables that hold them.

use std::borrow::Cow;

use serde::Serialize;

/// What sort of thing a name is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// A building.
    Building,
    /// A stretch of wall.
    Wall,
    /// A unit.
    Unit,
    /// A hero.
    Hero,
    /// An upgrade or a technology.
    Upgrade,
    /// A hero's skill.
    Skill,
    /// An item.
    Item,
    /// What a unit or building turns into.
    Morph,
    /// An order such as Attack, which makes nothing.
    Order,
}

/// What an action is about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Name {
    /// The game's own code for it, such as `opeo`, `70` or `PhotonCannon`.
    pub code: String,
    /// Its sort, if that is known.
    pub kind: Option<Kind>,
    /// Its English name, if that is known. A mod or a custom map may mean something else by the code.
    pub english: Option<Cow<'static, str>>,
}

impl Name {
    pub(crate) fn new(code: String, kind: Option<Kind>, english: Option<&'static str>) -> Self {
        Self { code, kind, english: english.map(Cow::Borrowed) }
    }
}

/// A line of a table, under a heading `[kind, scope]`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NameRow {
    pub(crate) kind: &'static str,
    pub(crate) scope: &'static str,
    pub(crate) code: &'static str,
    pub(crate) english: &'static str,
}

impl NameRow {
    pub(crate) fn sort(&self) -> Option<Kind> {
        Some(match self.kind {
            "building" => Kind::Building,
            "unit" => Kind::Unit,
            "hero" => Kind::Hero,
            "upgrade" | "technology" => Kind::Upgrade,
            "skill" | "ultimate" => Kind::Skill,
            "item" => Kind::Item,
            _ => return None,
        })
    }
}

/// The rows of a table in which each line is a heading, or a code and its English name.
pub(crate) fn name_rows(table: &'static str) -> impl Iterator<Item = NameRow> {
    let mut heading = None;
    table.lines().filter_map(move |line| {
        if let Some(new) = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
            heading = new.split_once(", ");
            return None;
        }
        let (kind, scope) = heading?;
        let (code, english) = line.split_once(' ')?;
        Some(NameRow { kind, scope, code, english })
    })
}
