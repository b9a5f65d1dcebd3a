//! The names of an archive's members.
//!
//! The hash table has only hashes of them. The member `(listfile)` has the names themselves, one to
//! a line, though it need not have all. They are needed for messages, and to decrypt a member.

use std::collections::HashMap;

use super::{Archive, Index, SMALL_MEMBER, attributes, cipher};

pub(crate) const LISTFILE: &str = "(listfile)";
/// The archive's own members, which the list need not name.
const UNLISTED: [&str; 3] = [LISTFILE, attributes::NAME, "(signature)"];
/// A name is a path of Windows, and so is shorter than this.
const MAX_PATH: usize = 260;

/// The names that can be found.
pub(super) struct Names(HashMap<Index, String>);

impl Names {
    pub(super) fn of(archive: &Archive) -> Self {
        let list = archive.read_small(LISTFILE, SMALL_MEMBER).unwrap_or_default();
        let list = String::from_utf8_lossy(&list);
        let mut by_hashes = HashMap::new();
        for name in list.split(['\r', '\n', ';']).chain(UNLISTED) {
            if name.len() < MAX_PATH {
                by_hashes.insert(cipher::name_hashes(name), name);
            }
        }
        let mut by_index = HashMap::new();
        for row in &archive.hash_rows {
            if let Some(&name) = by_hashes.get(&row.name) {
                by_index.insert(Index(row.block as usize), name.to_owned());
            }
        }
        Self(by_index)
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
    match name {
        Some(name) => format!("`{name}`"),
        None => format!("member {index}"),
    }
}
