//! A record of what each version has on the wire, against which later edits are checked.
//!
//! It describes each field in words. Words do not show what a constant or a function does, so it also
//! has *witnesses*: a few messages of each action, with the values that they were read as.
//!
//! One test keeps a format's old versions safe:
//!
//! ```no_run
//! # use actionwire_schema::{Actions, actions, layout, versions};
//! # #[versions(serde)] pub enum Firmware { V1 }
//! # #[layout(Firmware)] pub struct Dim { pub level: u8 }
//! # #[actions(Firmware, id = u8)] pub enum Command { #[id(1)] Dim(Dim) }
//! actionwire_tools::lock::assert_locked(&Command::schema(), "wire.lock");
//! ```

mod compare;
mod contents;
mod inner_versions;
mod older_words;
mod rewording;
mod selection;
mod spelling;
mod text;
mod witness;

use std::fs::File;
use std::path::Path;
use std::str::FromStr;
use std::{fmt, io};

use actionwire_schema::model::Schema;
use actionwire_schema::{Error, Result};

pub use self::compare::{Breach, Harm};
use self::contents::{Contents, LockedItem};
use self::witness::Examiners;
use crate::draft::{Draft, Existing};
use crate::limits::Limits;
use crate::text::Decoded;

/// A lock. It displays as the text of a lock file, and parses from that.
///
/// The text names its format. One that names none has format 1, and a newer format is refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lock(Contents);

/// How a schema differs from a lock. It displays as a report.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// What has changed in the locked versions.
    pub breaches: Vec<Breach>,
    /// The labels of the versions that the lock does not have yet.
    pub unlocked: Vec<String>,
}

impl Lock {
    /// Records every version of `schema`.
    pub fn of(schema: &Schema) -> Self {
        Self(Contents::default()).renewed(schema)
    }

    /// The same, but with this lock's witnesses wherever they still hold. So the text changes only
    /// where the schema has, and a lock without witnesses gains them.
    #[must_use]
    pub fn renewed(&self, schema: &Schema) -> Self {
        let mut contents = Contents::of(schema);
        let examiners = Examiners::of(schema);
        for (name, history) in &mut contents.items {
            let mut previous: Option<&LockedItem> = None;
            for (label, item) in contents.versions.iter().zip(history) {
                if let Some(item) = item
                    && let Some(examiner) = examiners.get(name, label)
                {
                    // Versions that share their witnesses share a section of the file.
                    let unchanged = previous.filter(|previous| previous.fields == item.fields);
                    let mut witnesses = Vec::new();
                    for known in [unchanged, self.0.item(name, label)].into_iter().flatten() {
                        if !known.witnesses.is_empty()
                            && known
                                .witnesses
                                .iter()
                                .all(|witness| examiner.change(witness).is_none())
                        {
                            witnesses.clone_from(&known.witnesses);
                        }
                    }
                    item.witnesses = selection::choose(examiner, witnesses);
                }
                previous = item.as_ref();
            }
        }
        Self(contents)
    }

    /// Holds `schema` against the record.
    pub fn check(&self, schema: &Schema) -> Verdict {
        let mut now = Contents::of(schema);
        let examiners = Examiners::of(schema);
        let mut locked = self.0.clone();
        inner_versions::leave_out_newer(&locked, &mut now);
        if locked.predates_directives {
            older_words::reconcile(&mut locked, &mut now, &examiners);
        }
        rewording::undo(&locked, &mut now, &examiners);
        let breaches = compare::breaches(&locked, &now, &examiners);
        now.versions.retain(|label| !self.0.versions.contains(label));
        Verdict { breaches, unlocked: now.versions }
    }
}

impl Verdict {
    /// Whether no locked version has changed.
    pub fn holds(&self) -> bool {
        self.breaches.is_empty()
    }

    fn write_breaches(&self, harm: Harm, heading: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let breaches: Vec<_> = self.breaches.iter().filter(|breach| breach.harm == harm).collect();
        if !breaches.is_empty() {
            writeln!(f, "{heading}")?;
        }
        for breach in breaches {
            writeln!(f, "  {breach}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Lock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::write(&self.0, f)
    }
}

impl FromStr for Lock {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text::parse(text).map(Self)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_breaches(Harm::Bytes, "Changed on the wire, which breaks stored bytes:", f)?;
        self.write_breaches(Harm::Json, "Renamed, which breaks stored JSON and not bytes:", f)?;
        if self.holds() {
            writeln!(f, "No locked version has changed.")?;
        }
        if !self.unlocked.is_empty() {
            writeln!(f, "Not locked yet: {}.", self.unlocked.join(", "))?;
        }
        Ok(())
    }
}

/// For a test: checks `schema` against the lock file at `path`.
///
/// With `ACTIONWIRE_BLESS` set, it writes a missing file, and adds new versions and missing witnesses. It never blesses a
/// change to a locked version: to mend one on purpose, delete the file first.
///
/// # Panics
///
/// If a locked version has changed, or the file cannot be read or written.
#[track_caller]
pub fn assert_locked(schema: &Schema, path: impl AsRef<Path>) {
    let path = path.as_ref();
    let blesses = std::env::var_os("ACTIONWIRE_BLESS").is_some();
    let advice = "If there is no lock yet, or the change is meant, run this test without the file and with ACTIONWIRE_BLESS=1.";

    let mut lock = Lock(Contents::default());
    if path.exists() || !blesses {
        lock = read(path).unwrap_or_else(|error| panic!("{}\n{advice}", error.in_file(path)));
        let verdict = lock.check(schema);
        assert!(verdict.holds(), "{}: {verdict}\n{advice}", path.display());
    }
    if blesses {
        let text = lock.renewed(schema).to_string();
        if let Err(error) = Draft::write_whole(path, text.as_bytes(), Existing::Replace) {
            panic!("{error}");
        }
    }
}

fn read(path: &Path) -> Result<Lock> {
    let text = Decoded::new(File::open(path)?, Limits::default())?;
    io::read_to_string(text)?.parse()
}
