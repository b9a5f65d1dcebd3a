//! What the games' anonymisers share: new names, and the account of what was done.

use std::collections::{BTreeMap, BTreeSet};

use actionwire_schema::{Error, ErrorKind, Text};
use memchr::memmem;

use super::Rewritten;

/// A shorter name occurs among other bytes by chance.
const SHORTEST_SOUGHT: usize = 5;
const MOST_SOUGHT: usize = 256;

/// A replay without personal data.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use = "nothing is written until it is saved"]
pub struct Anonymized {
    /// The file. Its warnings name what could not be judged.
    pub replay: Rewritten,
    /// What was removed or replaced, such as `chat messages`, and how often. The keys are for people,
    /// and their wording may change.
    pub removed: BTreeMap<&'static str, usize>,
}

#[derive(Default)]
pub(crate) struct Scrubber {
    removed: BTreeMap<&'static str, usize>,
    doubts: BTreeSet<&'static str>,
    names: BTreeSet<Vec<u8>>,
}

pub(crate) fn alias(number: impl std::fmt::Display) -> Text {
    format!("Player {number}").into()
}

pub(crate) fn names_not_found(cause: &str) -> Error {
    Error::new(
        ErrorKind::Unsupported,
        format!("the names cannot all be found, so nothing is anonymised: {cause}"),
    )
}

impl Scrubber {
    pub(crate) fn note(&mut self, what: &'static str, was_there: bool) {
        if was_there {
            *self.removed.entry(what).or_default() += 1;
        }
    }

    pub(crate) fn clear<T: Default + PartialEq>(&mut self, what: &'static str, value: &mut T) {
        self.note(what, std::mem::take(value) != T::default());
    }

    /// Replaces a name, and remembers to look for it in the result.
    pub(crate) fn rename(&mut self, name: &mut Text, new: Text) {
        if !name.is_empty() && *name != new {
            self.note("names", true);
            let old = std::mem::replace(name, new).as_bytes().to_vec();
            let is_sought = old.len() >= SHORTEST_SOUGHT
                && !old.starts_with(b"Player")
                && self.names.len() < MOST_SOUGHT;
            self.names.extend(is_sought.then_some(old));
        }
    }

    /// Cuts a path that may lead through a user's folder down to its file.
    pub(crate) fn shorten(&mut self, path: &mut Text) {
        if let bytes @ ([b'/' | b'\\', ..] | [_, b':', ..]) = path.as_bytes() {
            *path = bytes.rsplit(|byte| b"/\\".contains(byte)).next().unwrap_or_default().into();
            self.note("folders in a map's path", true);
        }
    }

    pub(crate) fn doubt(&mut self, why: &'static str) {
        self.doubts.insert(why);
    }

    /// Looks for the old names in a part of the result.
    pub(crate) fn search(&mut self, part: &[u8]) {
        if self.names.iter().any(|name| memmem::find(part, name).is_some()) {
            self.doubt("a player's name also occurs in what the map or the game has written, and is kept there");
        }
    }

    pub(crate) fn finish(self, mut replay: Rewritten) -> Anonymized {
        replay
            .warnings
            .extend(self.doubts.iter().map(|why| Error::new(ErrorKind::Unsupported, *why)));
        Anonymized { replay, removed: self.removed }
    }
}
