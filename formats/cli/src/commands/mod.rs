//! One module per command: its arguments, and what it prints.

mod document;
mod dump;
mod infer;
mod info;
mod stats;
mod tool;
mod verify;

pub(crate) use document::{Pack, Unpack};
pub(crate) use dump::Dump;
pub(crate) use infer::infer;
pub(crate) use info::Info;
pub(crate) use stats::Stats;
pub(crate) use tool::ForGame;
pub(crate) use verify::Verify;

const OVERRIDE_HELP: &str =
    "Read the actions as this patch, base build or save version, whatever the file says";
