//! The steps of the path to a field.

use core::fmt::{self, Display};

/// One step on the way from a layout down to a value.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// A named field.
    Field(&'static str),
    /// An item of a list.
    Index(usize),
}

// Only an error needs a `Step`. Readers therefore pass the bare name or index, which can stay in
// registers, and convert it when they fail.
impl From<&'static str> for Step {
    fn from(name: &'static str) -> Self {
        Self::Field(name)
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Field(name) => write!(f, ".{name}"),
            Self::Index(index) => write!(f, "[{index}]"),
        }
    }
}
