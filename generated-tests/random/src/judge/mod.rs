//! Which definitions the compiler has to refuse, by the rules of the manual.

mod extent;
mod forms;
mod items;
mod runs;

use std::collections::BTreeSet;

use crate::model::{Definition, Form, Version};

/// A reason to refuse a definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    FollowedOpenEnd,
    OpenItems,
    EmptyItems,
    ShortItemsToEnd,
    EndMarkAmongBits,
    PartOfAByte,
    VaryingChecksum,
    CrossingFrames,
    CircularRuns,
    LengthMovesBits,
    UndelimitedTag,
}

impl Flaw {
    /// Whether a compile error speaks of this flaw.
    pub fn is_named_by(self, error: &str) -> bool {
        let phrases: &[&str] = match self {
            Self::FollowedOpenEnd => &["would take in what follows"],
            Self::OpenItems => &["would take in the next"],
            Self::EmptyItems => &["may take no space"],
            Self::ShortItemsToEnd => &["shorter than a byte"],
            Self::EndMarkAmongBits => &["`EndedBy` needs whole bytes"],
            Self::PartOfAByte => &["not a whole number of bytes", "lies in whole bytes"],
            Self::VaryingChecksum => &["a checksum needs a form of fixed size"],
            Self::CrossingFrames => &["and ends after it"],
            Self::CircularRuns => &["each need the other first", "needs a fixed size"],
            Self::LengthMovesBits => &["not by whole bytes"],
            Self::UndelimitedTag => &["under `Delimited`"],
        };
        phrases.iter().any(|phrase| error.contains(phrase))
    }
}

/// The flaws that any item has in any version. A definition with none is sound.
pub fn flaws(definition: &Definition) -> BTreeSet<Flaw> {
    let mut flaws = BTreeSet::new();
    for version in Version::ALL {
        let mut judge = Judge { definition, version, flaws };
        for item in 0..definition.items.len() {
            judge.item(item);
        }
        flaws = judge.flaws;
    }
    flaws
}

/// Whether some value of the form reads to the end of the input.
pub fn is_open(definition: &Definition, form: &Form, version: Version) -> bool {
    Judge { definition, version, flaws: BTreeSet::new() }.form(form, true).is_open
}

/// Works out the extent of each part in one version, and notes the flaws that it meets.
struct Judge<'a> {
    definition: &'a Definition,
    version: Version,
    flaws: BTreeSet<Flaw>,
}

impl Judge<'_> {
    fn note(&mut self, flaw: Flaw, is_there: bool) {
        if is_there {
            self.flaws.insert(flaw);
        }
    }
}
