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
    OpenElsewhere,
    MovedOffset,
    OpenBeforeTargets,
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
            Self::OpenBeforeTargets => &["would take in the fields that lie elsewhere"],
            Self::UndelimitedTag => &["under `Delimited`"],
            Self::OpenElsewhere => &["may read to the end of the file"],
            Self::MovedOffset => &["has an `align_*` or a relative offset"],
        };
        phrases.iter().any(|phrase| error.contains(phrase))
    }
}

/// The flaws that any item has in any version. A definition with none is sound.
///
/// It gives `None` if the manual does not say what becomes of the definition.
pub fn flaws(definition: &Definition) -> Option<BTreeSet<Flaw>> {
    let mut flaws = BTreeSet::new();
    let mut is_in_doubt = false;
    for version in Version::ALL {
        let mut judge = Judge::new(definition, version);
        for item in 0..definition.items.len() {
            judge.item(item);
        }
        flaws.extend(judge.flaws);
        is_in_doubt |= judge.is_in_doubt;
    }
    // The compiler names one flaw of an item, which could be the one in doubt.
    if is_in_doubt { None } else { Some(flaws) }
}

/// Whether some value of the form reads to the end of the input.
pub fn is_open(definition: &Definition, form: &Form, version: Version) -> bool {
    Judge::new(definition, version).form(form, true).is_open
}

/// Works out the extent of each part in one version, and notes the flaws that it meets.
struct Judge<'a> {
    definition: &'a Definition,
    version: Version,
    flaws: BTreeSet<Flaw>,
    is_in_doubt: bool,
}

impl<'a> Judge<'a> {
    fn new(definition: &'a Definition, version: Version) -> Self {
        Self { definition, version, flaws: BTreeSet::new(), is_in_doubt: false }
    }

    fn note(&mut self, flaw: Flaw, is_there: bool) {
        if is_there {
            self.flaws.insert(flaw);
        }
    }
}
