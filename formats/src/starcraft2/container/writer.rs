//! Appends events to a stream, and puts that into the archive.

use std::cmp::Ordering;

use actionwire_schema::Actions;

use super::frames::encode_event;
use super::mpq::Archive;
use super::outline::Outline;
use super::{EVENTS, header};
use crate::starcraft2::{Action, Build};
use crate::{Error, Result, Rewritten, Time, Timed};

/// A document names its archive last, so the outline is only needed at the end.
pub(crate) struct Writer {
    build: Build,
    stream: Vec<u8>,
    pub(crate) time: Time,
    is_closed: bool,
}

impl Writer {
    pub(crate) fn new(build: Build) -> Self {
        Self { build, stream: Vec::new(), time: Time(0), is_closed: false }
    }

    /// The size of the stream so far.
    pub(crate) fn size(&self) -> usize {
        self.stream.len()
    }

    pub(crate) fn push(&mut self, event: &Timed<Action>) -> Result<()> {
        if self.is_closed {
            return Err(Error::unrepresentable(
                "an event after undecoded bytes could not be read again",
            ));
        }
        encode_event(&event.as_ref(), self.time, &mut self.stream, self.build)?;
        self.time = event.time;
        self.is_closed = event.action.undecoded().is_some();
        Ok(())
    }

    pub(crate) fn finish(self, outline: &Outline) -> Result<Rewritten> {
        let stored = &outline.extra.stored;
        let loops = outline.header.loops;
        // The game's length moves only if its last event has.
        let length = match outline.extra.last_event.map(|old| self.time.cmp(&old)) {
            Some(Ordering::Equal) => loops,
            Some(Ordering::Less) => self.time,
            Some(Ordering::Greater) | None => self.time.max(loops),
        };
        let file = if stored.is_whole && self.stream == stored.stream {
            stored.file.clone()
        } else {
            file_with(&stored.file, &self.stream, length)?
        };
        Ok(Rewritten { file, warnings: Vec::new() })
    }
}

/// `file`, with other game events and another length.
pub(crate) fn file_with(file: &[u8], stream: &[u8], length: Time) -> Result<Vec<u8>> {
    let (front, archive) = header::split(file)?;
    let front = header::with_length(front, length)?;
    Ok([front, Archive::open(archive)?.with_member(EVENTS, stream)?].concat())
}
