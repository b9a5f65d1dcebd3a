//! Reads the members beside the game events.

use actionwire_schema::{Layout, Numbered, Version};

use super::Header;
use super::mpq::{Archive, Content, SMALL_MEMBER};
use crate::starcraft2::members::{
    Details, Lobby, MemberBuild, Message, MessageEvent, Tracked, TrackerEvent,
};
use crate::{Error, Limits, Result, Time, Timed};

pub(super) const DETAILS: &str = "replay.details";
pub(super) const LOBBY: &str = "replay.initData";
pub(super) const MESSAGES: &str = "replay.message.events";
pub(super) const TRACKER: &str = "replay.tracker.events";
pub(super) const METADATA: &str = "replay.gamemetadata.json";

/// The name of a member's copy, which is all that the game's own anonymised replays have.
pub(super) fn backup(name: &str) -> String {
    format!("{name}.backup")
}

pub(super) struct Members<'a> {
    pub(super) archive: Archive<'a>,
    pub(super) build: MemberBuild,
    pub(super) limits: Limits,
}

impl<'a> Members<'a> {
    pub(super) fn new(archive: Archive<'a>, header: &Header, limits: Limits) -> Self {
        let build = MemberBuild::of_number(header.base_build.into());
        Self { archive, build: build.unwrap_or(MemberBuild::ALL[0]), limits }
    }

    pub(super) fn decode<T: Layout<Version = MemberBuild>>(&self, name: &str) -> Result<T> {
        T::decode(&self.archive.read_small(name, SMALL_MEMBER)?, self.build)
            .map_err(|error| Error::new(error.kind(), format!("`{name}` cannot be read: {error}")))
    }

    fn or_backup<T: Layout<Version = MemberBuild>>(&self, name: &str) -> Result<T> {
        let copy = backup(name);
        self.decode(if self.archive.has(name) || !self.archive.has(&copy) { name } else { &copy })
    }

    pub(super) fn details(&self) -> Result<Details> {
        self.or_backup(DETAILS)
    }

    pub(super) fn lobby(&self) -> Result<Lobby> {
        self.or_backup(LOBBY)
    }

    /// A member that is not there is empty.
    pub(super) fn content(&self, name: &str) -> Content {
        let empty = |damage| Content { bytes: Vec::new(), damage };
        if !self.archive.has(name) {
            return empty(None);
        }
        self.archive.read(name, &self.limits).unwrap_or_else(|error| empty(Some(error)))
    }

    pub(super) fn messages(&self) -> impl Iterator<Item = Result<Timed<Message>>> + use<> {
        events(self.content(MESSAGES), MESSAGES, self.build, |time, event: MessageEvent| {
            Timed::new(
                Time(time.0 + u64::from(event.delta.loops())),
                Some(event.sender),
                event.message,
            )
        })
    }

    pub(super) fn tracker(&self) -> impl Iterator<Item = Result<Timed<Tracked>>> + use<> {
        events(self.content(TRACKER), TRACKER, self.build, |time, event: TrackerEvent| {
            Timed::new(
                Time(time.0.wrapping_add_signed(event.delta.loops()) % (1 << 32)),
                None,
                event.event,
            )
        })
    }
}

/// Never inlined, so that each user of [`events`] shares this crate's copy of the reader.
#[inline(never)]
fn next_record<E: Layout>(bytes: &mut &[u8], version: E::Version) -> Result<E> {
    E::decode_next(bytes, version)
}

/// The records of a member. `place` gives each its time, from that of the one before.
pub(super) fn events<E: Layout<Version = MemberBuild>, A>(
    Content { bytes, mut damage }: Content,
    name: &'static str,
    build: MemberBuild,
    place: fn(Time, E) -> Timed<A>,
) -> impl Iterator<Item = Result<Timed<A>>> {
    let (mut end, mut time) = (0, Time(0));
    std::iter::from_fn(move || {
        let (offset, mut rest) = (end, &bytes[end..]);
        if rest.is_empty() {
            return damage.take().map(Err);
        }
        let event = next_record::<E>(&mut rest, build);
        end = bytes.len() - if event.is_ok() { rest.len() } else { 0 };
        let timed = event.map(|event| Timed { offset, length: end - offset, ..place(time, event) });
        time = timed.as_ref().map_or(time, |timed| timed.time);
        Some(timed.map_err(|error| damage.take().unwrap_or_else(|| error.in_stream(name, offset))))
    })
}
