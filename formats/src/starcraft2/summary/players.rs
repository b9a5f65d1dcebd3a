//! Who is who: the players as the lobby and the details have them.

use crate::starcraft2::container::seats::{self, MOST_SENDERS, Seat};
use crate::starcraft2::members::{Details, Lobby, Participant};
use crate::starcraft2::{Build, HijackUser};
use crate::summary::{Outcome, Player, Role, Team};
use crate::{PlayerId, Text};

/// In the order in which a slot numbers them.
pub(super) const RACES: [&str; 3] = ["Terran", "Zerg", "Protoss"];

/// A player, and what is needed to find the rest about them.
pub(super) struct Entrant {
    pub(super) player: Player,
    pub(super) slot_index: usize,
    /// In Archon mode, the place of the earlier entrant whose units they share.
    pub(super) leader: Option<usize>,
    pub(super) chosen_race: Option<&'static str>,
    /// The race in the details, if those are in English.
    pub(super) worded_race: Option<&'static str>,
}

/// In co-op the slots have commanders, and the lobby's teams mean nothing.
pub(super) fn is_cooperative(lobby: &Lobby) -> bool {
    lobby.slots.iter().any(|slot| !slot.commander.is_empty())
}

/// Without a lobby, the details still give names and results.
pub(super) fn of(lobby: Option<&Lobby>, details: Option<&Details>, build: Build) -> Vec<Entrant> {
    let entries = details.map_or(&[][..], Details::participants);
    let Some(lobby) = lobby else {
        let numbered = (0..MOST_SENDERS).zip(entries).map(|(index, entry)| {
            let mut entrant = listed(index.into(), Some(entry));
            entrant.player.id = (build < Build::B24247).then_some(PlayerId(index + 1));
            entrant
        });
        return numbered.collect();
    };
    let seats = seats::of(lobby, entries.len(), build);
    seats.iter().map(|seat| seated(seat, lobby, entries)).collect()
}

/// In a resumed game each side stays with its number, and the people may have changed.
pub(super) fn hand_over(entrants: &mut [Entrant], users: &[HijackUser]) {
    for user in users {
        let mut players = entrants.iter_mut().map(|entrant| &mut entrant.player);
        if let Some(player) = players.find(|player| player.id == Some(user.game_user_id)) {
            player.name = Some(user.name.clone());
        }
    }
}

fn seated(seat: &Seat, lobby: &Lobby, entries: &[Participant]) -> Entrant {
    let mut entrant = listed(seat.index, seat.entry.and_then(|entry| entries.get(entry)));
    entrant.leader = seat.leader;
    entrant.chosen_race =
        seat.slot.race_pref.and_then(|race| RACES.get(usize::from(race)).copied());
    let player = &mut entrant.player;
    player.id = seat.sender;
    player.role = Some(match (seat.is_human(), seat.plays()) {
        (false, _) => Role::Computer,
        (true, true) => Role::Player,
        (true, false) => Role::Observer,
    });
    if seat.is_human()
        && let Some(user) = seat.slot.user_id.and_then(|id| lobby.users.get(usize::from(id.0)))
    {
        player.name = Some(user.name.clone());
    }
    player.team = match (player.role, is_cooperative(lobby)) {
        // The file does not tell a mission's allies from its enemies.
        (Some(Role::Observer), _) | (Some(Role::Computer), true) => None,
        (_, true) => Some(Team(1)),
        (_, false) => Some(Team(seat.slot.team_id + 1)),
    };
    entrant
}

fn listed(slot_index: usize, entry: Option<&Participant>) -> Entrant {
    let result = match entry.and_then(|entry| entry.result).map(|result| result.value) {
        Some(1) => Some(Outcome::Win),
        Some(2) => Some(Outcome::Loss),
        _ => None,
    };
    let word = entry.and_then(|entry| entry.race.as_ref()).and_then(|word| word.text.to_str());
    let name = entry.and_then(|entry| entry.name.as_ref()).map(|name| without_clan(&name.text));
    Entrant {
        player: Player { name, result, ..Player::default() },
        slot_index,
        leader: None,
        chosen_race: None,
        worded_race: RACES.into_iter().find(|race| word == Some(race)),
    }
}

/// The details put a clan before the name: in brackets at first, and later followed by a tag.
fn without_clan(name: &Text) -> Text {
    const SPACE: &[u8] = b"<sp/>";
    let bytes = name.as_bytes();
    if let Some(at) = memchr::memmem::find(bytes, SPACE) {
        return bytes[at + SPACE.len()..].into();
    }
    match (bytes.first(), memchr::memchr(b']', bytes)) {
        (Some(b'['), Some(end)) => bytes[end + 1..].into(),
        _ => name.clone(),
    }
}
