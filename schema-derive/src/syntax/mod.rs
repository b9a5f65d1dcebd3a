//! The small grammars that all the macros share.

mod attributes;
mod axis;
mod mistakes;
mod packing;
mod ranges;
mod repr;
mod spelling;
mod version_set;

pub(crate) use attributes::{Attributes, Entry};
pub(crate) use axis::Axis;
pub(crate) use mistakes::Mistakes;
pub(crate) use packing::Packing;
pub(crate) use ranges::ByVersion;
pub(crate) use repr::Repr;
pub(crate) use spelling::{Spelling, type_head};
pub(crate) use version_set::VersionSet;
