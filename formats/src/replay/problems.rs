//! What went wrong on the way through a replay, without stopping it.

use std::ops::Deref;

use actionwire_schema::{Actions, Error, ErrorKind, Warning, WarningKind};
use actionwire_tools::raw_warning;
use serde::{Serialize, Serializer};

/// A damaged file can have a fault in every action, and the first few say enough.
const MOST_LISTED: usize = 20;

/// The actions of a replay that are only bytes, since no layout fits them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RawActions {
    /// A warning for each of the first twenty.
    pub first: Vec<Warning>,
    /// The number of the others.
    pub more: u64,
}

impl RawActions {
    pub(crate) fn see(&mut self, action: &impl Actions) {
        if self.first.len() < MOST_LISTED {
            self.first.extend(raw_warning(action));
        } else if action.undecoded().is_some() {
            self.more += 1;
        }
    }
}

/// What unpacking a replay could not decode.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unpacked {
    /// The actions that no layout fits.
    pub raw: RawActions,
    /// The first damage, if any.
    pub error: Option<Error>,
}

/// The warning about a fault that did not stop reading. A part of the file that is only stored in a
/// way which is not supported is no damage.
pub(crate) fn warning_of(fault: Error) -> Warning {
    match fault.kind() {
        ErrorKind::Unsupported => Warning::of(WarningKind::LeftOut, fault),
        _ => Warning::damage(fault),
    }
}

/// Why a result may be incomplete or wrong: the first twenty reasons, each once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ProblemList(Vec<Error>);

impl ProblemList {
    /// Adds the damage among a replay's warnings. The others change no value by themselves.
    pub(crate) fn add_damage(&mut self, warnings: &[Warning]) {
        let damage = warnings.iter().filter(|warning| warning.kind() == WarningKind::Damage);
        self.add_all(damage.filter_map(Warning::cause));
    }

    pub(crate) fn add(&mut self, problem: Error) {
        if self.0.len() < MOST_LISTED && !self.0.contains(&problem) {
            self.0.push(problem);
        }
    }

    pub(crate) fn add_all<'a>(&mut self, problems: impl IntoIterator<Item = &'a Error>) {
        for problem in problems {
            self.add(problem.clone());
        }
    }

    /// Notes an action that is only bytes, since it may hide any order.
    pub(crate) fn see(&mut self, action: &impl Actions) {
        if let Some(undecoded) = action.undecoded() {
            let unexplained = || Error::invalid("no layout fits an action");
            self.add(undecoded.cause.clone().unwrap_or_else(unexplained));
        }
    }
}

impl Deref for ProblemList {
    type Target = [Error];

    fn deref(&self) -> &[Error] {
        &self.0
    }
}

/// A list of the messages.
impl Serialize for ProblemList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(ToString::to_string))
    }
}
