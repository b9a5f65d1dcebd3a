//! Which branches of a definition values have taken.

use alloc::collections::BTreeSet;
use core::any::TypeId;
use core::fmt;

use super::Trace;

/// One way that a reader can go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Branch {
    /// The name of the layout or choice.
    pub owner_name: &'static str,
    pub side: Side,
    pub owner: TypeId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    /// The condition of a field holds, or fails.
    Condition {
        field: &'static str,
        holds: bool,
    },
    Variant(&'static str),
}

impl fmt::Display for Branch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let owner = self.owner_name;
        match self.side {
            Side::Condition { field, holds: true } => write!(f, "`{owner}` with its `{field}`"),
            Side::Condition { field, holds: false } => write!(f, "`{owner}` without its `{field}`"),
            Side::Variant(variant) => write!(f, "the variant `{owner}::{variant}`"),
        }
    }
}

/// The branches that readers have come by, and those of them that they took.
#[derive(Clone, Default)]
pub struct Coverage {
    passed: BTreeSet<Branch>,
    taken: BTreeSet<Branch>,
}

impl Coverage {
    /// Adds the branches of a trace. Returns whether it took one for the first time.
    pub fn add(&mut self, trace: &Trace) -> bool {
        let taken_before = self.taken.len();
        for fork in &trace.forks {
            if self.taken.insert(fork.taken) {
                self.passed.extend(fork.branches());
            }
        }
        self.taken.len() > taken_before
    }

    pub fn merge(&mut self, other: Self) {
        self.passed.extend(other.passed);
        self.taken.extend(other.taken);
    }

    /// The branches that a reader has come by, and none has taken.
    pub fn missing(&self) -> impl Iterator<Item = &Branch> {
        self.passed.difference(&self.taken)
    }

    /// After so many random values in a row that take nothing new, a search gives up. The more
    /// variants a choice has, the longer the last of them takes to come up.
    pub fn patience(&self) -> usize {
        const LEAST: usize = 512;
        const FOR_EACH_BRANCH: usize = 16;
        LEAST + FOR_EACH_BRANCH * self.passed.len()
    }
}
