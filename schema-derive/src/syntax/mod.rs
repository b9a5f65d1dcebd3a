//! The small grammars that all the macros share.

mod attributes;
mod axis;
mod by_version;
mod forms;
mod mistakes;
mod packing;
mod ranges;
mod repr;
mod setting;
mod spelling;
mod usage;
mod version_set;
mod version_tests;

pub(crate) use attributes::Attributes;
pub(crate) use axis::{Axis, VersionInTraits};
pub(crate) use by_version::{ByVersion, Claim};
pub(crate) use mistakes::Mistakes;
pub(crate) use packing::Packing;
pub(crate) use repr::Repr;
pub(crate) use setting::Setting;
pub(crate) use spelling::{Spelling, held_type, type_head, type_inside};
pub(crate) use version_set::VersionSet;
