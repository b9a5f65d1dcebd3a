//! What the header says of the match.

use std::time::Duration;

use super::code_page::CodePage;
use super::map::{self, MapName};
use super::{identity, teams};
use crate::aoe2::SaveVersion;
use crate::aoe2::container::seats::{Seat, Seating, SlotId};
use crate::aoe2::container::snapshot::Snapshot;
use crate::aoe2::summary::data_set::DataSet;
use crate::aoe2::summary::names;
use crate::replay::Pace;
use crate::summary::{Colour, Match, MatchId, Player, Role, Team, Timestamp};
use crate::{Clock, Error, PlayerId, ProblemList};

/// A new game's clock is ahead by one turn, which it does not show. Only a restored game's is by more.
const EARLIEST_RESTORED: Duration = Duration::from_secs(1);

/// In the order of their numbers.
const COLOURS: [Colour; 8] = [
    Colour::new("blue", 0x00_00FF),
    Colour::new("red", 0xFF_0000),
    Colour::new("green", 0x00_FF00),
    Colour::new("yellow", 0xFF_FF00),
    Colour::new("cyan", 0x00_FFFF),
    Colour::new("purple", 0xFF_00FF),
    Colour::new("grey", 0x79_7979),
    Colour::new("orange", 0xFF_8201),
];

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
    pub(super) version: SaveVersion,
    id: Option<MatchId>,
    played_at: Option<Timestamp>,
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
            version,
            id: None,
            played_at: None,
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
                account: identity::account(seat, snapshot),
                rating: identity::rating(seat, snapshot),
                colour: colour(seat, snapshot),
                is_partner: is_partner(seat, &seats),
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
            version,
            id: identity::match_id(snapshot),
            played_at: identity::played_at(snapshot),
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
        game.id = self.id;
        game.played_at = self.played_at;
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

fn colour(seat: &Seat, snapshot: &Snapshot) -> Option<Colour> {
    if seat.role == Some(Role::Observer) {
        return None;
    }
    COLOURS.get(usize::from(snapshot.record(seat.number?)?.body.as_ref()?.colour)).copied()
}

/// Whether someone in an earlier slot plays the same civilisation.
fn is_partner(seat: &Seat, seats: &[Seat]) -> bool {
    let Some(number) = teams::playing_number(seat) else { return false };
    let first = seats.iter().find(|other| teams::playing_number(other) == Some(number));
    first.is_some_and(|first| first.slot != seat.slot)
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
