//! A record of what each version has on the wire, against which later edits are checked.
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
mod record;
mod text;

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use actionwire_schema::model::Schema;
use actionwire_schema::{Error, Result};

pub use self::compare::{Breach, Harm};
use self::record::Record;
use crate::draft::{Draft, Existing};

/// A lock. It displays as the text of a lock file, and parses from that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lock(Record);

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
        Self(Record::of(schema))
    }

    /// Holds `schema` against the record.
    pub fn check(&self, schema: &Schema) -> Verdict {
        let mut now = Record::of(schema);
        let breaches = compare::breaches(&self.0, &now);
        now.versions.retain(|label| !self.0.versions.contains(label));
        Verdict { breaches, unlocked: now.versions }
    }
}

impl Verdict {
    /// Whether no locked version has changed.
    pub fn holds(&self) -> bool {
        self.breaches.is_empty()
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
        for (harm, heading) in [
            (Harm::Bytes, "Changed on the wire, which breaks stored bytes:"),
            (Harm::Json, "Renamed, which breaks stored JSON and not bytes:"),
        ] {
            let mut breaches = self.breaches.iter().filter(|own| own.harm == harm).peekable();
            breaches.peek().map_or(Ok(()), |_| writeln!(f, "{heading}"))?;
            breaches.try_for_each(|breach| writeln!(f, "  {breach}"))?;
        }
        if self.holds() {
            writeln!(f, "No locked version has changed.")?;
        }
        match &self.unlocked[..] {
            [] => Ok(()),
            labels => writeln!(f, "Not locked yet: {}.", labels.join(", ")),
        }
    }
}

/// For a test: checks `schema` against the lock file at `path`.
///
/// With `ACTIONWIRE_BLESS` set, it writes a missing file and adds new versions. It never blesses a
/// change to a locked version: to mend one on purpose, delete the file first.
///
/// # Panics
///
/// If a locked version has changed, or the file cannot be read or written.
#[track_caller]
pub fn assert_locked(schema: &Schema, path: impl AsRef<Path>) {
    let (path, blesses) = (path.as_ref(), std::env::var_os("ACTIONWIRE_BLESS").is_some());
    let check = || -> Result<Option<Verdict>> {
        if path.exists() || !blesses {
            let verdict = std::fs::read_to_string(path)?.parse::<Lock>()?.check(schema);
            if !verdict.holds() {
                return Ok(Some(verdict));
            }
        }
        if blesses {
            Draft::write_whole(path, Lock::of(schema).to_string().as_bytes(), Existing::Replace)?;
        }
        Ok(None)
    };
    let fault = check()
        .transpose()
        .map(|fault| fault.map_or_else(|error| error.to_string(), |verdict| verdict.to_string()));
    assert!(
        fault.is_none(),
        "{}: {}\nIf there is no lock yet, or the change is meant, run this test without the file and with ACTIONWIRE_BLESS=1.",
        path.display(),
        fault.unwrap_or_default()
    );
}
