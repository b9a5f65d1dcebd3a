//! Reads the members beside the game events, each within a limit of its own.

use actionwire_schema::{Layout, Numbered, Undecoded, Version};

use super::Header;
use super::metadata::Metadata;
use super::mpq::{Archive, Content, SMALL_MEMBER};
use super::side_streams::{RESUMABLE, ResumableRecord, SMARTCAM, SYNC, SmartcamRecord, SyncRecord};
use crate::replay::bounds::part_too_large;
use crate::starcraft2::members::{
    AnyTrackerEvent, Details, Lobby, MemberBuild, Message, MessageEvent, Tracked, TrackerDelta,
    TrackerEvent,
};
use crate::{Error, ErrorKind, Limit, Limits, Result, Time, Timed};

pub(crate) const DETAILS: &str = "replay.details";
pub(crate) const LOBBY: &str = "replay.initData";
pub(crate) const MESSAGES: &str = "replay.message.events";
pub(crate) const TRACKER: &str = "replay.tracker.events";
pub(crate) const METADATA: &str = "replay.gamemetadata.json";
/// The binary forerunner of the metadata, whose layout is not known. It has ratings and results.
pub(crate) const OLD_METADATA: &str = "replay.gamemetadata";

/// The name of a member's copy, which is all that the game's own anonymised replays have.
pub(crate) fn backup(name: &str) -> String {
    format!("{name}.backup")
}

pub(crate) struct Members<'a> {
    pub(crate) archive: Archive<'a>,
    pub(crate) build: MemberBuild,
    limits: Limits,
}

impl<'a> Members<'a> {
    pub(crate) fn new(archive: Archive<'a>, header: &Header, limits: Limits) -> Self {
        let build = MemberBuild::of_number(header.base_build.into());
        Self { archive, build: build.unwrap_or(MemberBuild::ALL[0]), limits }
    }

    /// The member that stands for `name`: itself or, if only that is there, its copy.
    pub(crate) fn original_or_backup(&self, name: &str) -> String {
        let copy = backup(name);
        if self.archive.has(name) || !self.archive.has(&copy) { name.to_owned() } else { copy }
    }

    /// A small member that matches its checksums.
    pub(crate) fn checked(&self, name: &str) -> Result<Vec<u8>> {
        let bytes = self.archive.read_small(name, SMALL_MEMBER)?;
        self.archive.check_content_of(name, &bytes).map(|()| bytes)
    }

    pub(crate) fn decode<T: Layout<Version = MemberBuild>>(&self, name: &str) -> Result<T> {
        self.decode_content(name, &self.archive.read_small(name, SMALL_MEMBER)?)
    }

    /// A small member or its copy, and the checksum that it does not match, if any.
    pub(crate) fn decode_and_check<T: Layout<Version = MemberBuild>>(
        &self,
        name: &str,
    ) -> Result<(T, Option<Error>)> {
        let name = self.original_or_backup(name);
        let bytes = self.archive.read_small(&name, SMALL_MEMBER)?;
        let member = self.decode_content(&name, &bytes)?;
        Ok((member, self.archive.check_content_of(&name, &bytes).err()))
    }

    fn decode_content<T: Layout<Version = MemberBuild>>(
        &self,
        name: &str,
        bytes: &[u8],
    ) -> Result<T> {
        T::decode(bytes, self.build)
            .map_err(|error| error.context(format!("`{name}` cannot be read")))
    }

    pub(crate) fn details(&self) -> Result<Details> {
        self.decode(&self.original_or_backup(DETAILS))
    }

    pub(crate) fn lobby(&self) -> Result<Lobby> {
        self.decode(&self.original_or_backup(LOBBY))
    }

    /// `None` if the replay has none.
    pub(crate) fn metadata(&self) -> Result<Option<Metadata>> {
        let bytes = if self.archive.has(METADATA) { self.checked(METADATA)? } else { Vec::new() };
        if bytes.is_empty() {
            return Ok(None);
        }
        serde_json::from_slice(&bytes)
            .map_err(|error| Error::invalid(format!("`{METADATA}` cannot be read: {error}")))
    }

    /// A member that is a stream of records. One that is not there is empty.
    pub(crate) fn stream(&self, name: &str) -> Content {
        let empty = |damage| Content { bytes: Vec::new(), damage };
        if !self.archive.has(name) {
            return empty(None);
        }
        // An edit holds all of them at once, so they share what the limit allows for one stream.
        let share = if name == TRACKER { 4 } else { 16 };
        let limits =
            self.limits.with(Limit::DecompressedSize, self.limits.decompressed_size / share);
        match self.archive.read(name, &limits) {
            Ok(Content { bytes, damage: None }) => {
                let damage = self.archive.check_content_of(name, &bytes).err();
                Content { bytes, damage }
            }
            Ok(damaged) => damaged,
            Err(error) if error.limit().is_some() => {
                empty(Some(part_too_large(&format!("`{name}`"), share, &self.limits)))
            }
            Err(error) => empty(Some(error.in_field(name))),
        }
    }

    fn records<A>(&self, name: &'static str, next: Next<A>) -> Records<A> {
        let Content { bytes, damage } = self.stream(name);
        Records { name, build: self.build, next, bytes, damage, offset: 0, time: Time(0) }
    }

    pub(crate) fn messages(&self) -> Records<Message> {
        self.records(MESSAGES, |bytes, build, previous| {
            let MessageEvent { delta, sender, message } = MessageEvent::decode_next(bytes, build)?;
            Ok(Timed::new(Time(previous.0 + u64::from(delta.loops())), Some(sender), message))
        })
    }

    pub(crate) fn tracker(&self) -> Records<Tracked> {
        self.records(TRACKER, |bytes, build, previous| {
            let TrackerEvent { delta, event } = match TrackerEvent::decode_next(bytes, build) {
                Ok(event) => event,
                Err(cause) => unknown_tracker_event(bytes, build, cause)?,
            };
            // In a game that was saved and loaded, a delta takes the time back by wrapping around.
            let time = Time(previous.0.wrapping_add_signed(delta.loops()) % (1 << u32::BITS));
            Ok(Timed::new(time, None, event))
        })
    }

    pub(crate) fn syncs(&self) -> Records<()> {
        self.records(SYNC, |bytes, build, previous| {
            let loops = SyncRecord::decode_next(bytes, build)?.delta.loops();
            Ok(Timed::new(Time(previous.0 + u64::from(loops)), None, ()))
        })
    }

    pub(crate) fn smartcam(&self) -> Records<()> {
        self.records(SMARTCAM, |bytes, build, _| {
            let time = SmartcamRecord::decode_next(bytes, build)?.time();
            Ok(Timed::new(Time(time.into()), None, ()))
        })
    }

    pub(crate) fn resumable(&self) -> Records<ResumableRecord> {
        self.records(RESUMABLE, |bytes, build, _| {
            let record = ResumableRecord::decode_next(bytes, build)?;
            Ok(Timed::new(Time(record.time.into()), None, record))
        })
    }
}

/// An event of the tracker shows its own end, so one that no layout fits hides no other.
#[cold]
fn unknown_tracker_event(
    bytes: &mut &[u8],
    build: MemberBuild,
    cause: Error,
) -> Result<TrackerEvent> {
    let mut rest = *bytes;
    let delta = TrackerDelta::decode_next(&mut rest, build)?;
    let start = rest;
    if AnyTrackerEvent::decode_next(&mut rest, build).is_err() {
        return Err(cause);
    }
    *bytes = rest;
    let event = Tracked::Unknown(Undecoded::new(&start[..start.len() - rest.len()], Some(cause)));
    Ok(TrackerEvent { delta, event })
}

/// Decodes one record from the front of some bytes, given the time of the one before.
type Next<A> = fn(&mut &[u8], MemberBuild, Time) -> Result<Timed<A>>;

/// The records of a member. An error is the last item.
pub(crate) struct Records<A> {
    name: &'static str,
    build: MemberBuild,
    next: Next<A>,
    bytes: Vec<u8>,
    damage: Option<Error>,
    offset: usize,
    time: Time,
}

impl<A> Records<A> {
    /// The bytes of the records up to `end`. Damage after them is left behind, unless it is a
    /// checksum, which does not tell where the fault lies.
    pub(crate) fn bytes_until(mut self, end: Time) -> Result<Vec<u8>> {
        if let Some(mismatch) = self.damage.take_if(|damage| damage.kind() == ErrorKind::Checksum) {
            return Err(mismatch);
        }
        let length = length_until(&mut self, end)?;
        self.bytes.truncate(length);
        Ok(self.bytes)
    }
}

/// The number of bytes that the records up to `end` take.
pub(crate) fn length_until<A>(
    records: impl Iterator<Item = Result<Timed<A>>>,
    end: Time,
) -> Result<usize> {
    let mut length = 0;
    for record in records {
        let record = record?;
        if record.time > end {
            break;
        }
        length = record.offset + record.length;
    }
    Ok(length)
}

impl<A> Iterator for Records<A> {
    type Item = Result<Timed<A>>;

    fn next(&mut self) -> Option<Self::Item> {
        let offset = self.offset;
        let rest = &self.bytes[offset..];
        if rest.is_empty() {
            return self.damage.take().map(Err);
        }
        // A decoded record takes many times its bytes, so it has the limit of a small member.
        let window = &rest[..rest.len().min(SMALL_MEMBER)];
        let mut unread = window;
        match (self.next)(&mut unread, self.build, self.time) {
            Ok(timed) => {
                let length = window.len() - unread.len();
                self.offset += length;
                self.time = timed.time;
                Some(Ok(Timed { offset, length, ..timed }))
            }
            Err(error) => {
                self.offset = self.bytes.len();
                Some(Err(self.damage.take().unwrap_or_else(|| error.in_stream(self.name, offset))))
            }
        }
    }
}
