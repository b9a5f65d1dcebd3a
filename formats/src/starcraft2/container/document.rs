use std::io::Write;
use std::sync::Arc;

use actionwire_schema::Actions;
use serde::{Deserialize, Serialize};

use super::mpq::Archive;
use super::replay::Stored;
use super::{EVENTS, Header, header};
use crate::json::{self, Blob, Entry, Head, Reader};
use crate::starcraft2::{Action, Build, Starcraft2};
use crate::{EditReplay, Error, Format, Limits, Result, Time, Timed};

/// A whole StarCraft II replay whose game events can be changed: see [`EditReplay`].
///
/// The archive's other members, such as the tracker events, are carried as they are.
#[derive(Clone, Debug)]
pub struct Document {
    /// The game events, in the order of their times.
    pub events: Vec<Timed<Action>>,
    pub(super) build: Build,
    pub(super) stored: Arc<Stored>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Container {
    /// Whether the build was chosen against the header's word.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    forced: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
enum Frame {
    /// The file, with no game events in it.
    Archive(Blob),
}

/// Appends events to a stream.
struct Encoder {
    stream: Vec<u8>,
    time: Time,
    is_closed: bool,
    build: Build,
}

impl Encoder {
    fn new(build: Build) -> Self {
        Self { stream: Vec::new(), time: Time(0), is_closed: false, build }
    }

    fn push(&mut self, event: &Timed<Action>) -> Result<()> {
        if self.is_closed {
            return Err(Error::unrepresentable(
                "an event after undecoded bytes could not be read again",
            ));
        }
        Starcraft2::encode_into(event, self.time, &mut self.stream, self.build)?;
        (self.time, self.is_closed) = (event.time, event.action.undecoded().is_some());
        Ok(())
    }
}

impl Document {
    /// The era in which the events are written.
    pub fn version(&self) -> Build {
        self.build
    }

    fn file_with(&self, stream: &[u8], end: Time) -> Result<Vec<u8>> {
        let (front, archive) = header::split(&self.stored.file)?;
        Ok([header::lengthened(front, end)?, Archive::open(archive)?.with_member(EVENTS, stream)?]
            .concat())
    }

    fn is_forced(&self) -> Result<bool> {
        let header = Header::read(
            header::split(&self.stored.file)?.0,
            &Limits { nesting: usize::MAX, ..Limits::default() },
        )?;
        Ok(Build::of_base_build(header.base_build).ok().is_none_or(|own| own.version != self.build))
    }
}

impl EditReplay for Document {
    type Format = Starcraft2;

    fn actions_mut(&mut self) -> impl Iterator<Item = &mut Action> {
        self.events.iter_mut().map(|event| &mut event.action)
    }

    fn retain(&mut self, mut keep: impl FnMut(&Action) -> bool) {
        self.events.retain(|event| keep(&event.action));
    }

    fn insert(&mut self, timed: Timed<Action>) -> Result<()> {
        Starcraft2::encode_into(&timed, timed.time, &mut Vec::new(), self.build)?;
        let index = self.events.partition_point(|event| {
            event.time <= timed.time && event.action.undecoded().is_none()
        });
        self.events.insert(index, timed);
        Ok(())
    }

    fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut encoder = Encoder::new(self.build);
        self.events.iter().try_for_each(|event| encoder.push(event))?;
        if encoder.stream == self.stored.stream {
            Ok(self.stored.file.clone())
        } else {
            self.file_with(&encoder.stream, encoder.time)
        }
    }

    fn unpack(&self, mut output: impl Write) -> Result<()> {
        let archive = Frame::Archive(Blob(self.file_with(&[], Time(0))?));
        Head::write::<Starcraft2>(
            &mut output,
            self.build,
            Container { forced: self.is_forced()? },
        )?;
        self.events.iter().try_for_each(|event| {
            json::write_line::<Starcraft2>(&mut output, event, true, self.build)
        })?;
        json::write_value(&mut output, &archive)
    }

    fn pack(mut input: Reader) -> Result<Self> {
        let (build, Container { forced }) = Head::read::<Starcraft2>(&mut input)?;
        let (mut encoder, mut events, mut archive) = (Encoder::new(build), Vec::new(), None);
        while let Some(entry) = input.next_entry::<Action, Frame>()? {
            match entry {
                Entry::Action(line) => {
                    line.check_no_clock()?;
                    let (number, event) = (line.number, line.into_timed(encoder.time));
                    encoder.push(&event).map_err(|error| error.on_line(number))?;
                    events.push(event);
                }
                Entry::Frame(_, line) if archive.is_some() => {
                    return Err(Error::invalid("a second `archive`; remove one").on_line(line));
                }
                Entry::Frame(Frame::Archive(Blob(file)), line) => archive = Some((file, line)),
            }
        }
        let (file, line) = archive
            .ok_or_else(|| Error::invalid("the document is cut: it has no `archive` line"))?;
        let document =
            Self { events, build, stored: Arc::new(Stored { file, stream: Vec::new() }) };
        if document.is_forced().map_err(|error| error.on_line(line))? && !forced {
            let message =
                format!("the archive's header does not have a base build of the era {build}");
            return Err(Error::unrepresentable(message).in_field("patch").on_line(1));
        }
        Ok(document)
    }
}
