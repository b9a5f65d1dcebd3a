//! The lines of a document, and how a replay is written as those.

use std::io::Write;

use serde::{Deserialize, Serialize};

use super::outline::Outline;
use super::writer::file_with;
use crate::document::{Blob, DocumentWriter};
use crate::starcraft2::{Action, Starcraft2};
use crate::{GameStamp, RawActions, Result, Time, Timed};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Container {
    pub(super) last_event: Option<Time>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub(super) enum Framing {
    /// The file, with no game events in it.
    Archive(Blob),
}

pub(crate) fn write(
    outline: &Outline,
    events: impl Iterator<Item = Timed<Action>>,
    output: &mut dyn Write,
) -> Result<RawActions> {
    let archive = file_with(&outline.extra.stored.file, &[], outline.header.loops)?;
    let container = Container { last_event: outline.extra.last_event };
    let mut output = DocumentWriter::<Starcraft2>::start(output, outline, container)?;
    for event in events {
        output.action(GameStamp::of(&event), &event.action)?;
    }
    output.framing(&Framing::Archive(Blob(archive)))?;
    output.finish()
}
