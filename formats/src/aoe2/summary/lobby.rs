//! What the header says of the match.

use std::time::Duration;

use super::code_page::CodePage;
use super::map::{self, MapName};
use super::teams;
use crate::aoe2::SaveVersion;
use crate::aoe2::container::seats::{Seat, Seating, SlotId};
use crate::aoe2::container::snapshot::Snapshot;
use crate::aoe2::summary::data_set::DataSet;
use crate::aoe2::summary::names;
use crate::replay::Pace;
use crate::summary::{Match, Player, Role, Team};
use crate::{Clock, Error, PlayerId, ProblemList};

/// A new game's clock is ahead by one turn, which it does not show. Only a restored game's is by more.
const EARLIEST_RESTORED: Duration = Duration::from_secs(1);

#[derive(Clone, Debug)]
pub(crate) struct Lobby {
    pub(crate) seats: Vec<Seat>,
    /// For each seat.
    pub(super) players: Vec<Player>,
    pub(crate) seating: Seating,
    pub(crate) data_set: DataSet,
    pub(crate) clock: Clock,
    pub(super) code_page: CodePage,
    /// The number of the player who recorded.
    pub(super) owner: Option<PlayerId>,
    map: Option<MapName>,
    problems: ProblemList,
}

impl Lobby {
    /// The lobby of a header that cannot be read.
    pub(crate) fn unknown(cause: &Error, version: SaveVersion) -> Self {
        let mut problems = ProblemList::default();
        problems.add(cause.clone().context("the players and the map are not known"));
        Self {
            seats: Vec::new(),
            players: Vec::new(),
            seating: Seating::new(&[], version),
            data_set: DataSet::Unknown,
            clock: Clock::new(Duration::ZERO, Pace::MILLISECONDS),
            code_page: CodePage::default(),
            owner: None,
            map: None,
            problems,
        }
    }

    pub(crate) fn of(snapshot: &Snapshot, version: SaveVersion) -> Self {
        let seats = snapshot.seats();
        let data_set = DataSet::of(snapshot);
        // Only the classic editions write in the code page of the user's system.
        let code_page = match &snapshot.texts {
            Some(texts) if snapshot.save.is_classic() => {
                CodePage::of_instructions(&texts.value.instructions)
            }
            _ => CodePage::default(),
        };
        let player = |(seat, team): (&Seat, Option<Team>)| {
            let (name, stored_name) =
                seat.name.clone().map(|name| code_page.decode_keeping(name)).unzip();
            Player {
                id: seat.number,
                name,
                stored_name: stored_name.flatten(),
                role: seat.role,
                race: race(seat, snapshot, data_set, version),
                team,
                ..Player::default()
            }
        };
        let players = seats.iter().zip(teams::of(&seats, snapshot)).map(player).collect();

        let mut problems = problems(snapshot, data_set);
        let map = map::name(snapshot, data_set, version).unwrap_or_else(|cause| {
            problems.add(cause);
            None
        });
        let world = snapshot.world.as_ref().map(|world| world.value.start);
        let start = Duration::from_millis(world.map_or(0, |world| world.start_ms.into()));
        let start = if start < EARLIEST_RESTORED { Duration::ZERO } else { start };
        Self {
            seating: Seating::new(&seats, version),
            clock: Clock::new(start, Pace::MILLISECONDS),
            owner: world.and_then(|world| world.owner.try_into().ok()).map(PlayerId),
            seats,
            players,
            data_set,
            code_page,
            map,
            problems,
        }
    }

    /// Gives a match all that the header tells.
    pub(crate) fn describe(&self, game: &mut Match) {
        game.problems.add_all(&*self.problems);
        game.seat(self.players.iter().cloned());
        game.set_map(self.map.as_ref().map(|(name, _)| name));
        game.stored_map = self.map.clone().and_then(|(_, stored)| stored);
        game.lists_observers_apart = true;
        game.started = self.clock.start();
    }

    /// The place of a slot among the seats.
    pub(super) fn place_of(&self, slot: SlotId) -> Option<usize> {
        self.seats.iter().position(|seat| seat.slot == Some(slot))
    }
}

fn race(
    seat: &Seat,
    snapshot: &Snapshot,
    data_set: DataSet,
    version: SaveVersion,
) -> Option<&'static str> {
    if seat.role == Some(Role::Observer) {
        return None;
    }
    let in_record = || snapshot.record(seat.number?)?.body.as_ref()?.civilisation;
    names::civilisation(seat.civilisation.or_else(in_record)?, data_set, version)
}

/// The parts that a summary needs and the header lacks.
fn problems(snapshot: &Snapshot, data_set: DataSet) -> ProblemList {
    let is_definitive = snapshot.save.is_definitive();
    let has_slots =
        if is_definitive { snapshot.slots.is_some() } else { snapshot.settings.is_some() };
    let has_civilisations =
        is_definitive || snapshot.records.iter().flatten().all(|record| record.body.is_some());
    let parts = [
        (snapshot.options.is_some() || !snapshot.save.has_lobby_block(), "options"),
        (has_slots, "slots"),
        (snapshot.records.is_some(), "players' records"),
        (has_civilisations && data_set != DataSet::Unknown, "civilisations"),
    ];
    let missing: Vec<_> = parts.iter().filter(|(is_read, _)| !is_read).map(|part| part.1).collect();
    let mut problems = ProblemList::default();
    if !missing.is_empty() {
        let missing = missing.join(", ");
        problems.add(snapshot.lacks(format!("these parts of the header fit no layout: {missing}")));
    }
    problems
}
