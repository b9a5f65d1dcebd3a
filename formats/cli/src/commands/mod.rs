//! One module per command: its arguments, and what it prints.

mod anonymize;
mod document;
mod dump;
mod edits;
mod info;
mod stats;
mod summary;
mod tool;
mod verify;

pub(crate) use anonymize::Anonymize;
pub(crate) use document::{Pack, Unpack};
pub(crate) use dump::Dump;
#[cfg(feature = "warcraft3")]
pub(crate) use edits::Convert;
pub(crate) use edits::Cut;
pub(crate) use info::Info;
pub(crate) use stats::Stats;
pub(crate) use summary::Summary;
pub(crate) use tool::{ForGame, infer};
pub(crate) use verify::Verify;
