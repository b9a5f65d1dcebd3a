//! The inflated header: a snapshot of the lobby and of the game when recording began.
//!
//! No part holds an offset into it, so a part may be written back with another length.

mod anchors;
mod ending;
mod lobby;
mod parts;
mod scenario;
mod values;
mod version;
mod world;

use std::borrow::Cow;

use actionwire_schema::Layout;

use self::anchors::Reader;
pub(crate) use self::anchors::{Part, Record};
pub use self::ending::Ending;
pub(crate) use self::lobby::LobbyTeam;
pub use self::lobby::{LobbyEnd, LobbyOptions, LobbyStart, Prefix, Slot, Slots};
pub use self::parts::WrittenPart;
pub use self::scenario::{Entry, ScenarioTexts, Settings};
pub use self::values::Marked;
pub(crate) use self::values::{CivilisationId, GameType, MapId, SlotKind};
pub use self::version::Save;
pub(crate) use self::world::RecordKind;
pub use self::world::{RecordBody, RecordName, Scripts, World, WorldStart};
use crate::{Error, PlayerId};

/// The number of nature, which owns the trees and the sheep that nobody has found.
const GAIA: PlayerId = PlayerId(0);

/// The parts of a header that have a layout. One that does not fit, as in a new save, is `None`.
#[derive(Debug)]
pub(crate) struct Snapshot {
    pub(crate) save: Save,
    pub(crate) lobby_start: Option<Part<LobbyStart>>,
    pub(crate) options: Option<Part<LobbyOptions>>,
    pub(crate) slots: Option<Part<Slots>>,
    pub(crate) lobby_end: Option<Part<LobbyEnd>>,
    pub(crate) world: Option<Part<World>>,
    /// By player number, with Gaia's first.
    pub(crate) records: Option<Vec<Record>>,
    pub(crate) texts: Option<Part<ScenarioTexts>>,
    pub(crate) settings: Option<Part<Settings>>,
    pub(crate) ending: Option<Part<Ending>>,
    /// What stopped the reading of the first part that does not fit.
    pub(crate) stop: Option<Error>,
}

/// Reads parts one after the other, and knows where the last that fitted ends.
struct Walk<'a> {
    reader: Reader<'a>,
    position: usize,
    stop: Option<Error>,
}

impl<'a> Walk<'a> {
    fn new(header: &'a [u8], save: Save) -> Self {
        Self { reader: Reader::new(header, save), position: 0, stop: None }
    }

    /// The part that directly follows `previous`.
    fn next<T: Layout<Version = Save>, P>(
        &mut self,
        name: &str,
        previous: Option<&Part<P>>,
    ) -> Option<Part<T>> {
        let part = self.reader.read(previous?.place.end);
        self.pass(name, part)
    }

    fn pass<T>(&mut self, name: &str, part: Option<Part<T>>) -> Option<Part<T>> {
        self.note(name, part.is_some());
        part.inspect(|part| self.position = part.place.end)
    }

    /// Ends the search for the part of this name.
    fn note(&mut self, name: &str, fits: bool) {
        let miss = self.reader.take_miss();
        if !fits && self.stop.is_none() {
            let cause = miss.unwrap_or_else(|| Error::invalid("it is not found"));
            self.stop = Some(cause.in_field(name));
        }
    }

    /// A snapshot that has only the parts up to the lobby's slots.
    fn read_to_slots(&mut self) -> Snapshot {
        let save = self.reader.save;
        let prefix = if save.has_lobby_block() { self.reader.read::<Prefix>(0) } else { None };
        let lobby_start: Option<Part<LobbyStart>> = self.next("lobby_start", prefix.as_ref());
        if let Some(start) = &lobby_start {
            self.reader.save = save.with_lobby_block(start.value.block_version);
        }
        let options = self.next("options", lobby_start.as_ref());
        let slots = self.next("slots", options.as_ref());
        Snapshot {
            save: self.reader.save,
            lobby_start,
            options,
            slots,
            lobby_end: None,
            world: None,
            records: None,
            texts: None,
            settings: None,
            ending: None,
            stop: None,
        }
    }
}

impl Snapshot {
    /// Reads no further than the lobby's slots, so `start` need not be a whole header.
    pub(crate) fn read_to_slots(start: &[u8], save: Save) -> Self {
        Walk::new(start, save).read_to_slots()
    }

    pub(crate) fn read(header: &[u8], save: Save) -> Self {
        let mut walk = Walk::new(header, save);
        let start = walk.read_to_slots();
        let mut lobby_end = walk.next("lobby_end", start.slots.as_ref());
        let scripts: Option<Part<Scripts>> = walk.next("scripts", lobby_end.as_ref());

        let world = walk.reader.world(walk.position);
        let world = walk.pass("world", world);
        // Nothing in the lobby block marks its end, so it is checked by what follows.
        let leads_on = scripts.zip(world.as_ref()).is_some_and(|(scripts, world)| {
            scripts.value.are_present || scripts.place.end == world.place.start
        });
        if !leads_on && lobby_end.take().is_some() {
            let cause = Error::invalid("the game's state does not follow its last field");
            walk.stop.get_or_insert(cause.in_field("lobby_end"));
        }
        let records = world
            .as_ref()
            .and_then(|world| walk.reader.records(world.place.end, world.value.start.records));
        let has_bodies = |all: &Vec<Record>| all.iter().all(|record| record.body.is_some());
        walk.note("records", records.as_ref().is_some_and(has_bodies));
        if let Some(last) = records.iter().flatten().last() {
            walk.position = last.name.place.end;
        }

        let texts = walk.reader.scenario_texts(walk.position);
        let texts = walk.pass("texts", texts);
        let settings = walk.next("settings", texts.as_ref());
        let ending = walk.reader.ending(walk.position);
        let ending = walk.pass("ending", ending);
        Self { lobby_end, world, records, texts, settings, ending, stop: walk.stop, ..start }
    }

    /// The error for a part that is needed and missing. It names the field where reading stopped.
    pub(crate) fn lacks(&self, what: impl Into<Cow<'static, str>>) -> Error {
        match &self.stop {
            Some(cause) => cause.clone().context(what),
            None => Error::invalid(what),
        }
    }

    /// Whether every part that this save has was read.
    pub(crate) fn is_whole(&self) -> bool {
        (self.lobby_end.is_some() || !self.save.has_lobby_block())
            && self.records.is_some()
            && self.settings.is_some()
            && self.ending.is_some()
    }

    /// Whether a scenario is played, and not a random map.
    pub(crate) fn is_scenario(&self) -> bool {
        let in_ending = self.ending.as_ref().and_then(|ending| ending.value.game_type);
        let game_type = in_ending.or(self.options.as_ref().map(|options| options.value.game_type));
        let has_file = self.texts.as_ref().map(|texts| !texts.value.file_name.is_empty());
        match game_type {
            Some(GameType::SCENARIO | GameType::CAMPAIGN) => has_file != Some(false),
            Some(_) => false,
            None => has_file == Some(true),
        }
    }

    /// The record of a player, and never Gaia's.
    pub(crate) fn record(&self, number: PlayerId) -> Option<&Record> {
        if number == GAIA {
            return None;
        }
        self.records.as_ref()?.get(usize::from(number.0))
    }
}
