//! The inflated header: a snapshot of the lobby and of the game when recording began.
//!
//! No part holds an offset into it, so a part may be written back with another length.

mod anchors;
mod ending;
mod lobby;
mod scenario;
mod values;
mod version;
mod world;

use actionwire_schema::Layout;

use self::anchors::Reader;
pub(crate) use self::anchors::{Part, Record};
pub use self::ending::Ending;
pub(crate) use self::lobby::LobbyTeam;
pub use self::lobby::{LobbyEnd, LobbyOptions, LobbyStart, Prefix, Slot, Slots};
pub use self::scenario::{Entry, ScenarioTexts, Settings};
pub use self::values::Marked;
pub(crate) use self::values::{CivilisationId, GameType, MapId, SlotKind};
pub use self::version::Save;
pub(crate) use self::world::RecordKind;
pub use self::world::{RecordBody, RecordName, Scripts, World, WorldStart};
use crate::PlayerId;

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
}

/// Reads parts one after the other, and knows where the last that fitted ends.
struct Walk<'a> {
    reader: Reader<'a>,
    position: usize,
}

impl Walk<'_> {
    /// The part that directly follows `previous`.
    fn next<T: Layout<Version = Save>, P>(
        &mut self,
        previous: Option<&Part<P>>,
    ) -> Option<Part<T>> {
        let part = self.reader.read(previous?.place.end);
        self.pass(part)
    }

    fn pass<T>(&mut self, part: Option<Part<T>>) -> Option<Part<T>> {
        part.inspect(|part| self.position = part.place.end)
    }
}

impl Snapshot {
    pub(crate) fn read(header: &[u8], save: Save) -> Self {
        let mut walk = Walk { reader: Reader::new(header, save), position: 0 };
        let prefix = if save.has_lobby_block() { walk.reader.read::<Prefix>(0) } else { None };
        let lobby_start: Option<Part<LobbyStart>> = walk.next(prefix.as_ref());
        if let Some(start) = &lobby_start {
            walk.reader.save = save.with_lobby_block(start.value.block_version);
        }
        let options = walk.next(lobby_start.as_ref());
        let slots = walk.next(options.as_ref());
        let mut lobby_end = walk.next(slots.as_ref());
        let scripts: Option<Part<Scripts>> = walk.next(lobby_end.as_ref());

        let world = walk.reader.world(walk.position);
        let world = walk.pass(world);
        // Nothing in the lobby block marks its end, so it is checked by what follows.
        let leads_on = scripts.zip(world.as_ref()).is_some_and(|(scripts, world)| {
            scripts.value.are_present || scripts.place.end == world.place.start
        });
        if !leads_on {
            lobby_end = None;
        }
        let records = world
            .as_ref()
            .and_then(|world| walk.reader.records(world.place.end, world.value.start.records));
        if let Some(last) = records.iter().flatten().last() {
            walk.position = last.name.place.end;
        }

        let texts = walk.reader.scenario_texts(walk.position);
        let texts = walk.pass(texts);
        let settings = walk.next(texts.as_ref());
        let ending = walk.reader.ending(walk.position);
        let save = walk.reader.save;
        Self {
            save,
            lobby_start,
            options,
            slots,
            lobby_end,
            world,
            records,
            texts,
            settings,
            ending,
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
