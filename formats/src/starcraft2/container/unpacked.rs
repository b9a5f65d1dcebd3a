//! A replay as JSON Lines.

use std::borrow::Borrow;
use std::io::Write;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::outline::{Outline, Own, Stored};
use super::writer::{Writer, file_with};
use super::{Header, header};
use crate::replay::document::{Blob, DocumentReader, DocumentWriter, Entry};
use crate::replay::{GameStamp, KeptActions};
use crate::starcraft2::{Action, Starcraft2};
use crate::{Error, Result, Rewritten, Time, Timed};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Container {
    last_event: Option<Time>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
enum Frame {
    /// The file, with no game events in it.
    Archive(Blob),
}

pub(crate) fn write(
    outline: &Outline,
    events: impl IntoIterator<Item = impl Borrow<Timed<Action>>>,
    output: &mut dyn Write,
) -> Result<KeptActions> {
    let archive = file_with(&outline.own.stored.file, &[], outline.header.loops)?;
    let container = Container { last_event: outline.own.last_event };
    let mut output = DocumentWriter::<Starcraft2>::start(output, outline, container)?;
    for event in events {
        let Timed { time, player, action, .. } = event.borrow();
        output.action(GameStamp::new(*time, *player), action)?;
    }
    output.frame(&Frame::Archive(Blob(archive)))?;
    output.finish()
}

pub(crate) fn pack(input: &mut DocumentReader<Starcraft2>) -> Result<Rewritten> {
    let (outline, writer) = read(input, &mut drop)?;
    writer.finish(&outline)
}

/// Writes each event as its line comes, so that a refusal has one, and then hands it to `keep`.
pub(crate) fn read(
    input: &mut DocumentReader<Starcraft2>,
    keep: &mut dyn FnMut(Timed<Action>),
) -> Result<(Outline, Writer)> {
    let Container { last_event } = input.container()?;
    let (limits, mut writer) = (input.limits, Writer::new(input.version));
    // The archive comes last, and an error about an event should name its version.
    let (mut archive, mut refusal) = (None, None);
    while let Some(entry) = input.next().map_err(|error| refusal.take().unwrap_or(error))? {
        match entry {
            Entry::Action(_) if refusal.is_some() => {}
            Entry::Action(line) => {
                line.check_no_clock()?;
                let (number, event) = (line.number, line.into_timed(writer.time));
                refusal = writer.push(&event).err().map(|error| error.on_line(number));
                limits
                    .check_decompressed_size(writer.size())
                    .map_err(|error| error.on_line(number))?;
                keep(event);
            }
            Entry::Frame(_, line) if archive.is_some() => {
                return Err(Error::invalid("a second `archive`; remove one").on_line(line));
            }
            Entry::Frame(Frame::Archive(Blob(file)), line) => archive = Some((file, line)),
        }
    }
    let (file, line) =
        archive.ok_or_else(|| Error::invalid("the document is cut: it has no `archive` line"))?;
    let header = header::split(&file).and_then(|(front, _)| Header::read(front, &limits));
    let header = header.map_err(|error| error.on_line(line))?;
    let stored = Arc::new(Stored { file, stream: Vec::new(), is_whole: false });
    let outline = input.outline(header, Own { stored, last_event })?;
    match refusal {
        Some(refusal) => Err(outline.versioned(refusal)),
        None => Ok((Outline { warnings: input.warnings(true), ..outline }, writer)),
    }
}
