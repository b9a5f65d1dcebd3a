//! An archive stores only hashes of its members' names; its `(listfile)` has the names themselves.

use std::collections::HashMap;

use super::{Archive, Index, SMALL_MEMBER, cipher};

pub(crate) const LISTFILE: &str = "(listfile)";

/// The names that can be found.
pub(super) struct Names(HashMap<Index, String>);

impl Names {
    pub(super) fn of(archive: &Archive) -> Self {
        let list = archive.read_small(LISTFILE, SMALL_MEMBER).unwrap_or_default();
        let list = String::from_utf8_lossy(&list);
        let names = list.split(['\r', '\n', ';']).chain([LISTFILE, "(attributes)", "(signature)"]);
        let names: HashMap<_, _> = names
            .filter(|name| name.len() < 260)
            .map(|name| (cipher::name_hashes(name), name))
            .collect();
        let rows = archive.names.iter().filter_map(|row| {
            Some((Index(row.block as usize), (*names.get(&row.name)?).to_owned()))
        });
        Self(rows.collect())
    }

    pub(super) fn get(&self, index: Index) -> Option<&str> {
        self.0.get(&index).map(String::as_str)
    }

    pub(super) fn describe(&self, index: Index) -> String {
        describe(index, self.get(index))
    }
}

/// A member, for a message.
pub(super) fn describe(Index(index): Index, name: Option<&str>) -> String {
    name.map_or_else(|| format!("member {index}"), |name| format!("`{name}`"))
}
