//! The small grammars that all the macros share.

mod attributes;
mod mistakes;
mod ranges;
mod repr;
mod spelling;

pub(crate) use attributes::{Attributes, Entry};
pub(crate) use mistakes::Mistakes;
pub(crate) use ranges::{ByVersion, VersionSet};
pub(crate) use repr::Repr;
pub(crate) use spelling::{Spelling, type_head};
