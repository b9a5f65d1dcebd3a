//! Who is who: joins the lobby's slots, its users and the details' participants.

use crate::replay::summary::{Outcome, Player, Role, Team};
use crate::starcraft2::Build;
use crate::starcraft2::members::{Details, Lobby, Participant};
use crate::{PlayerId, Text};

/// The most players that an event's sender can name.
pub(super) const MOST_PLAYERS: u8 = 16;
const HUMAN: u8 = 2;
const COMPUTER: u8 = 3;
pub(super) const RACES: [&str; 3] = ["Terran", "Zerg", "Protoss"];

pub(super) struct Seat {
    pub(super) player: Player,
    /// The index of its slot.
    pub(super) slot: i64,
    /// The race that was asked for, and the one that the details name if they are in English.
    pub(super) races: [Option<&'static str>; 2],
}

/// A name without the clan that the details put before it.
fn plain(name: &Text) -> Text {
    const SPACE: &[u8] = b"<sp/>";
    let bytes = name.as_bytes();
    let space = bytes.windows(SPACE.len()).position(|part| part == SPACE);
    let after_clan = space
        .map(|at| at + SPACE.len())
        .or_else(|| Some(bytes.strip_prefix(b"[")?.iter().position(|byte| *byte == b']')? + 2));
    bytes[after_clan.unwrap_or(0)..].into()
}

fn seat(slot: i64, entry: Option<&Participant>) -> Seat {
    let result = match entry.and_then(|entry| entry.result).map(|result| result.value) {
        Some(1) => Some(Outcome::Win),
        Some(2) => Some(Outcome::Loss),
        _ => None,
    };
    let word = entry.and_then(|entry| entry.race.as_ref());
    let race = RACES
        .into_iter()
        .find(|race| word.is_some_and(|word| word.text.as_bytes() == race.as_bytes()));
    let name = entry.and_then(|entry| entry.name.as_ref()).map(|name| plain(&name.text));
    Seat { player: Player { name, result, ..Player::default() }, slot, races: [None, race] }
}

/// Without a lobby, the details still give names and results.
pub(super) fn of(lobby: Option<&Lobby>, details: Option<&Details>, build: Build) -> Vec<Seat> {
    let mut entries = details.into_iter().flat_map(Details::participants).take(MOST_PLAYERS.into());
    let numbers_users = build >= Build::B24247;
    let Some(lobby) = lobby else {
        let seat = |(index, entry): (u8, _)| {
            let mut seat = seat(index.into(), Some(entry));
            seat.player.id = (!numbers_users).then_some(PlayerId(index + 1));
            seat
        };
        return (0..).zip(entries).map(seat).collect();
    };
    let (mut seats, mut number) = (Vec::new(), 0);
    for (index, slot) in (0..).zip(&lobby.slots) {
        let (plays, is_human) = (slot.observe == 0, slot.control == HUMAN);
        number += u8::from(plays || is_human);
        if !(is_human || slot.control == COMPUTER && plays) {
            continue;
        }
        let mut seat = seat(index, plays.then(|| entries.next()).flatten());
        let user = slot.user_id.filter(|_| is_human);
        let name =
            user.and_then(|id| lobby.users.get(usize::from(id.0))).map(|user| user.name.clone());
        seat.races[0] = slot.race_pref.and_then(|race| RACES.get(usize::from(race)).copied());
        seat.player = Player {
            id: if numbers_users { user } else { is_human.then_some(PlayerId(number)) },
            name: name.or(seat.player.name),
            role: Some(match (is_human, plays) {
                (false, _) => Role::Computer,
                (_, true) => Role::Player,
                (_, false) => Role::Observer,
            }),
            team: plays.then_some(Team(slot.team_id + 1)),
            ..seat.player
        };
        seats.push(seat);
    }
    seats
}
