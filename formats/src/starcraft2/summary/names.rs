//! The names of the abilities that build something, in the builds that have no tracker.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::starcraft2::summary::catalogue;
use crate::starcraft2::{Action, Link};
use crate::summary::{Name, NameRow, name_rows};

/// By link and index. An entry's text is the catalogue's name.
static TABLE: LazyLock<HashMap<&str, Vec<NameRow>>> = LazyLock::new(|| {
    let mut table = HashMap::<_, Vec<_>>::new();
    for entry in name_rows(include_str!("names.txt")) {
        table.entry(entry.code).or_default().push(entry);
    }
    table
});

impl Link {
    /// What the command `index` of this ability builds, trains or researches in a base build.
    /// Its code is the catalogue's name or, if that is not known, link and index, as in `112/1`.
    ///
    /// Links move with every patch, and are known up to the first releases of 2.0. Later replays
    /// have a tracker, which names what was made.
    pub fn command_name(self, index: u8, base_build: u32) -> Name {
        let code = format!("{}/{index}", self.0);
        let mut entries = TABLE.get(code.as_str()).into_iter().flatten();
        match entries.find(|entry| catalogue::builds(entry).contains(&base_build)) {
            Some(entry) => {
                Name { kind: entry.sort(), ..catalogue::name(entry.english, base_build) }
            }
            None => Name::new(code, None, None),
        }
    }
}

pub(crate) fn of(action: &Action, base_build: u32) -> Option<Name> {
    let Action::Cmd(command) = action else { return None };
    let (link, index) = match (&command.legacy, &command.abil) {
        (Some(legacy), _) => (legacy.abil_link, legacy.abil_cmd_index),
        (None, Some(ability)) => (ability.abil_link, ability.abil_cmd_index),
        (None, None) => return None,
    };
    Some(link.command_name(index, base_build))
}
