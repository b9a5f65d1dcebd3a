//! The names of the abilities that build something, in the builds that have no tracker.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::{Action, Link};
use crate::replay::summary::{Entry, Name, entries};

/// An entry, and the base builds for which it holds.
type Dated = (RangeInclusive<u32>, Entry);

static TABLE: LazyLock<HashMap<&str, Vec<Dated>>> = LazyLock::new(|| {
    let mut table = HashMap::<_, Vec<_>>::new();
    for entry in entries(include_str!("names.txt")) {
        let builds = entry
            .scope
            .split_once('-')
            .and_then(|(first, last)| Some(first.parse().ok()?..=last.parse().ok()?));
        table.entry(entry.code).or_default().extend(builds.map(|builds| (builds, entry)));
    }
    table
});

impl Link {
    /// What the command `index` of this ability builds, trains or researches in a base build.
    ///
    /// Links move with every patch, and are known up to the first releases of 2.0. Later replays
    /// have a tracker, which names what was made.
    pub fn command_name(self, index: u8, base_build: u32) -> Name {
        let code = format!("{}/{index}", self.0);
        let mut entries = TABLE.get(code.as_str()).into_iter().flatten();
        let entry =
            entries.find(|(builds, _)| builds.contains(&base_build)).map(|(_, entry)| entry);
        Name::new(code, entry.and_then(Entry::sort), entry.map(|entry| entry.english))
    }
}

pub(super) fn of(action: &Action, base_build: u32) -> Option<Name> {
    let Action::Cmd(command) = action else { return None };
    let legacy = command.legacy.as_ref().map(|own| (own.abil_link, own.abil_cmd_index));
    let (link, index) =
        legacy.or(command.abil.as_ref().map(|own| (own.abil_link, own.abil_cmd_index)))?;
    Some(link.command_name(index, base_build))
}
