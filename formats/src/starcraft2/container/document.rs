use std::borrow::Borrow;
use std::cmp::Ordering;
use std::io::Write;
use std::sync::Arc;

use actionwire_schema::Actions;
use serde::{Deserialize, Serialize};

use super::mpq::Archive;
use super::replay::Stored;
use super::{EVENTS, Header, header};
use crate::json::{self, Blob, DocumentReader, Entry, Reader};
use crate::starcraft2::{Action, Build, Starcraft2};
use crate::{EditReplay, Error, Format, Result, Time, Timed};

const ERAS_IN_FORMAT_1: usize = 21;

/// A whole StarCraft II replay whose game events can be changed: see [`EditReplay`].
///
/// The archive's other members, such as the tracker events, are carried as they are.
#[derive(Clone, Debug)]
pub struct Document {
    /// The game events, in the order of their times.
    pub events: Vec<Timed<Action>>,
    pub(super) build: Build,
    pub(super) stored: Arc<Stored>,
    pub(super) header: Header,
    /// The time of the last event in the file whose header this is. Format 1 does not say.
    pub(super) last_event: Option<Time>,
    /// What was doubtful about the text that it was packed from.
    pub(super) warnings: Vec<Error>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Container {
    last_event: Option<Time>,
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

    pub(super) fn empty(
        stored: Arc<Stored>,
        header: Header,
        build: Build,
        last_event: Option<Time>,
    ) -> Self {
        Self { events: Vec::new(), build, stored, header, last_event, warnings: Vec::new() }
    }

    /// The length of the game if its last event is at `end`. It moves only if that event has.
    fn length(&self, end: Time) -> Time {
        match self.last_event.map(|old| end.cmp(&old)) {
            Some(Ordering::Equal) => self.header.loops,
            Some(Ordering::Less) => end,
            Some(Ordering::Greater) | None => end.max(self.header.loops),
        }
    }

    fn file_with(&self, stream: &[u8], length: Time) -> Result<Vec<u8>> {
        let (front, archive) = header::split(&self.stored.file)?;
        Ok([
            header::with_length(front, length)?,
            Archive::open(archive)?.with_member(EVENTS, stream)?,
        ]
        .concat())
    }

    /// Names the replay's own version in an error that names one.
    fn versioned(&self, error: Error) -> Error {
        if error.version().is_some() {
            error.in_version(self.header.name_of(self.build))
        } else {
            error
        }
    }

    /// Writes the document with these events in place of its own.
    pub(super) fn write(
        &self,
        events: impl IntoIterator<Item = impl Borrow<Timed<Action>>>,
        output: &mut impl Write,
    ) -> Result<()> {
        let archive = Frame::Archive(Blob(self.file_with(&[], self.header.loops)?));
        let container = Container {
            last_event: self.last_event,
            forced: self.header.era() != Some(self.build),
        };
        json::write_head::<Starcraft2>(output, self.build, container)?;
        for event in events {
            json::write_line::<Starcraft2>(output, event.borrow(), true, self.build)?;
        }
        json::write_value(output, &archive)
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
        Starcraft2::encode_into(&timed, timed.time, &mut Vec::new(), self.build)
            .map_err(|error| self.versioned(error))?;
        let index = self.events.partition_point(|event| {
            event.time <= timed.time && event.action.undecoded().is_none()
        });
        self.events.insert(index, timed);
        Ok(())
    }

    fn version(&self) -> Build {
        self.build
    }

    fn warnings(&self) -> Vec<Error> {
        self.warnings.clone()
    }

    fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut encoder = Encoder::new(self.build);
        self.events
            .iter()
            .try_for_each(|event| encoder.push(event))
            .map_err(|error| self.versioned(error))?;
        let length = self.length(encoder.time);
        if self.stored.is_whole && encoder.stream == self.stored.stream {
            Ok(self.stored.file.clone())
        } else {
            self.file_with(&encoder.stream, length)
        }
    }

    fn unpack(&self, mut output: impl Write) -> Result<()> {
        self.write(&self.events, &mut output)
    }

    fn pack(input: Reader) -> Result<Self> {
        let (mut input, Container { last_event, forced }) =
            DocumentReader::<Starcraft2>::open(input, ERAS_IN_FORMAT_1)?;
        let (limits, mut encoder) = (input.limits(), Encoder::new(input.version));
        // The archive comes last, and an error about an event should name its version.
        let (mut events, mut archive, mut refusal) = (Vec::new(), None, None);
        while let Some(entry) = input.next().map_err(|error| refusal.take().unwrap_or(error))? {
            match entry {
                Entry::Action(_) if refusal.is_some() => {}
                Entry::Action(line) => {
                    line.check_no_clock()?;
                    let (number, event) = (line.number, line.into_timed(encoder.time));
                    refusal = encoder.push(&event).err().map(|error| error.on_line(number));
                    limits
                        .check_decompressed_size(encoder.stream.len())
                        .map_err(|error| error.on_line(number))?;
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
        let header = header::split(&file).and_then(|(front, _)| Header::read(front, &limits));
        let header = header.map_err(|error| error.on_line(line))?;
        if !forced {
            input.check_patch(
                header.era().as_slice(),
                format_args!("base build {}", header.base_build),
            )?;
        }
        let stored = Arc::new(Stored { file, stream: Vec::new(), is_whole: false });
        let outline = Self::empty(stored, header, input.version, last_event);
        match refusal {
            Some(refusal) => Err(outline.versioned(refusal)),
            None => Ok(Self { events, warnings: input.finish(true), ..outline }),
        }
    }
}
