use std::ops::Deref;

use actionwire_schema::{Actions, Error, ErrorKind};
use actionwire_tools::Kept;
use serde::{Serialize, Serializer};

/// The actions of a replay that are only bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeptActions {
    /// The first twenty.
    pub first: Vec<Kept>,
    /// The number of the others.
    pub more: u64,
}

impl KeptActions {
    const MOST_LISTED: usize = 20;

    #[inline]
    pub(crate) fn see(&mut self, action: &impl Actions) {
        match Kept::of(action) {
            Some(kept) if self.first.len() < Self::MOST_LISTED => self.first.push(kept),
            Some(_) => self.more += 1,
            None => {}
        }
    }
}

/// What a pass through a replay could not decode.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problems {
    /// The actions that no layout fits.
    pub kept: KeptActions,
    /// The first damage, if any.
    pub error: Option<Error>,
}

/// What is only unsupported, such as a version newer than any known, changes no value by itself.
pub(super) fn is_problem(warning: &Error) -> bool {
    warning.kind() != ErrorKind::Unsupported
}

/// Why a result may be incomplete or wrong: the first twenty reasons, each once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ProblemList(Vec<Error>);

impl ProblemList {
    const MOST_LISTED: usize = 20;

    /// Those of a replay's warnings that are problems.
    pub(crate) fn among(warnings: &[Error]) -> Self {
        let mut problems = Self::default();
        problems.add_all(warnings.iter().filter(|warning| is_problem(warning)));
        problems
    }

    pub(crate) fn add(&mut self, problem: Error) {
        if self.0.len() < Self::MOST_LISTED && !self.0.contains(&problem) {
            self.0.push(problem);
        }
    }

    pub(crate) fn add_all<'a>(&mut self, problems: impl IntoIterator<Item = &'a Error>) {
        for problem in problems {
            self.add(problem.clone());
        }
    }

    /// Notes an action that is only bytes, since it may hide any order.
    #[inline]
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
