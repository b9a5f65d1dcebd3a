//! Makes a replay of a document's lines.

use std::sync::Arc;

use actionwire_tools::Line;

use super::outline::{Extra, Stored};
use super::unpacked::{Container, Framing};
use super::writer::Writer;
use super::{Header, header};
use crate::document::{Blob, DocumentLine, DocumentReader};
use crate::starcraft2::Starcraft2;
use crate::{Error, Result, Rewritten, Timed};

/// Writes each event as its line comes, so that a refusal can name the line.
pub(crate) fn pack(input: &mut DocumentReader<Starcraft2>) -> Result<Rewritten> {
    let Container { last_event } = input.container()?;
    let limits = input.limits;
    let mut writer = Writer::new(input.version);
    let mut archive = None;
    // The refusal of an event is to name the file's own base build. That is in the archive, which
    // comes last, so the refusal waits until then.
    let mut refusal = None;
    while let Some(line) = input.next().map_err(|error| refusal.take().unwrap_or(error))? {
        match line {
            DocumentLine::Action(_) if refusal.is_some() => {}
            DocumentLine::Action(Line { number, stamp, action, .. }) => {
                let on_line = |error: Error| error.on_line(number);
                let event = Timed::new(stamp.time.unwrap_or(writer.time), stamp.player, action);
                refusal = writer.push(&event).err().map(on_line);
                limits.check_decompressed_size(writer.size()).map_err(on_line)?;
            }
            DocumentLine::Framing { number, .. } if archive.is_some() => {
                return Err(Error::invalid("a second `archive`; remove one").on_line(number));
            }
            DocumentLine::Framing { framing: Framing::Archive(Blob(file)), number } => {
                let header =
                    header::split(&file).and_then(|(front, _)| Header::read(front, &limits));
                archive = Some((header.map_err(|error| error.on_line(number))?, file));
                input.note_end();
            }
        }
    }
    let Some((header, file)) = archive else {
        return Err(Error::invalid("the document is cut: it has no `archive` line"));
    };
    let stored = Arc::new(Stored { file, stream: Vec::new(), is_whole: false });
    let outline = input.outline(header, Extra { stored, last_event })?;
    match refusal {
        Some(refusal) => Err(outline.versioned(refusal)),
        None => writer.finish(&outline),
    }
}
