//! Who is who: the players as the lobby and the details have them.
//!
//! The lobby has everyone's seat, team and plain name, and the number that their events carry. The
//! details have the results, and the names of computers. Either may be lost, and the other then
//! still gives what it can.

use super::{accounts, colours, races};
use crate::starcraft2::container::seats::{self, MOST_SENDERS, Seat};
use crate::starcraft2::members::{Details, Lobby, Participant};
use crate::starcraft2::{Build, HijackUser};
use crate::summary::{Outcome, Player, Role, Team};
use crate::{PlayerId, Text};

/// The first build whose events name a user. Before it they name a player, counted from 1.
const EVENTS_NAME_USERS: Build = Build::B24247;

/// A player, and what is needed to find the rest about them.
pub(super) struct Entrant {
    pub(super) player: Player,
    pub(super) slot_index: usize,
    /// In Archon mode, the place of the earlier entrant whose units they share.
    pub(super) leader: Option<usize>,
    /// The race that their slot asks for, unless that is a random one.
    pub(super) chosen_race: Option<&'static str>,
    /// The race in the details, if those are in English.
    pub(super) worded_race: Option<&'static str>,
    /// Whether someone else took their side over when the game was resumed.
    pub(super) is_replaced: bool,
}

impl Entrant {
    /// An entrant of whom nothing is known but the slot.
    fn in_slot(slot_index: usize) -> Self {
        let player = Player::default();
        Self {
            player,
            slot_index,
            leader: None,
            chosen_race: None,
            worded_race: None,
            is_replaced: false,
        }
    }

    pub(super) fn plays(&self) -> bool {
        self.player.role != Some(Role::Observer)
    }

    fn add_details(&mut self, participant: &Participant) {
        self.player.name = participant.name.as_ref().map(without_clan);
        self.player.account = participant.toon.as_ref().and_then(accounts::of_details);
        self.player.colour = participant.color.as_ref().and_then(colours::of);
        self.player.result = match participant.result {
            Some(Participant::WIN) => Some(Outcome::Win),
            Some(Participant::LOSS) => Some(Outcome::Loss),
            _ => None,
        };
        self.worded_race = participant.race.as_ref().and_then(Text::to_str).and_then(races::named);
    }

    fn add_seat(&mut self, seat: &Seat, lobby: &Lobby) {
        let role = role_of(seat);
        self.leader = seat.leader;
        self.chosen_race = seat.slot.race_pref.and_then(races::numbered);
        self.player.id = seat.sender;
        self.player.role = Some(role);
        self.player.team = team_of(seat, role, lobby);
        if seat.plays() {
            self.player.is_random = Some(seat.slot.race_pref.is_none());
        }
        if let Some(account) = accounts::of_handle(&seat.slot.toon_handle) {
            self.player.account = Some(account);
        }
        if seat.is_human()
            && let Some(PlayerId(user)) = seat.slot.user_id
            && let Some(user) = lobby.users.get(usize::from(user))
        {
            self.player.name = Some(user.name.clone());
            self.player.clan = clan(user.clan_tag.as_ref());
            // In a game that counts for nothing, the lobby may have any number here.
            if lobby.setup.options.competitive {
                self.player.rating = user.scaled_rating.map(i64::from).and_then(real_rating);
            }
        }
    }
}

fn clan(tag: Option<&Text>) -> Option<Text> {
    tag.filter(|tag| !tag.is_empty()).cloned()
}

/// Whoever is not ranked has a negative number, or 0.
pub(super) fn real_rating(stored: i64) -> Option<u32> {
    u32::try_from(stored).ok().filter(|rating| *rating > 0)
}

/// Whether it is a co-op mission, which is the only kind of game whose slots have commanders.
pub(super) fn is_cooperative(lobby: &Lobby) -> bool {
    lobby.slots.iter().any(|slot| !slot.commander.is_empty())
}

/// Everyone who takes part, in the order of their slots.
pub(super) fn of(lobby: Option<&Lobby>, details: Option<&Details>, build: Build) -> Vec<Entrant> {
    let participants = details.map(Details::participants).unwrap_or_default();
    let Some(lobby) = lobby else { return without_lobby(participants, build) };
    let mut entrants = Vec::new();
    for seat in seats::of(lobby, participants.len(), build) {
        let mut entrant = Entrant::in_slot(seat.index);
        if let Some(participant) = seat.entry.and_then(|entry| participants.get(entry)) {
            entrant.add_details(participant);
        }
        entrant.add_seat(&seat, lobby);
        entrants.push(entrant);
    }
    entrants
}

/// The details alone give names and results, and nothing that leads from a user to a participant.
fn without_lobby(participants: &[Participant], build: Build) -> Vec<Entrant> {
    let mut entrants = Vec::new();
    for (index, participant) in (0..MOST_SENDERS).zip(participants) {
        let mut entrant = Entrant::in_slot(index.into());
        entrant.add_details(participant);
        if build < EVENTS_NAME_USERS {
            entrant.player.id = Some(PlayerId(index + 1));
        }
        entrants.push(entrant);
    }
    entrants
}

/// In a resumed game each side stays with its number, and the people may have changed. So each
/// gets the name, account and clan of the user who took that number over.
pub(super) fn hand_over(entrants: &mut [Entrant], users: &[HijackUser]) {
    for user in users {
        let has_number = |entrant: &&mut Entrant| entrant.player.id == Some(user.game_user_id);
        let Some(entrant) = entrants.iter_mut().find(has_number) else { continue };
        let player = &mut entrant.player;
        let account = user.toon_handle.as_ref().and_then(accounts::of_handle);
        entrant.is_replaced = match (&account, &player.account) {
            (Some(new), Some(old)) => new != old,
            _ => player.name.as_ref() != Some(&user.name),
        };
        player.name = Some(user.name.clone());
        // The event may lack the account of someone who was in the lobby, and then that one holds.
        if entrant.is_replaced || account.is_some() {
            player.account = account;
            player.clan = clan(user.clan_tag.as_ref());
        }
        if entrant.is_replaced {
            player.rating = None;
        }
    }
}

fn role_of(seat: &Seat) -> Role {
    if !seat.is_human() {
        Role::Computer
    } else if seat.plays() {
        Role::Player
    } else {
        Role::Observer
    }
}

fn team_of(seat: &Seat, role: Role, lobby: &Lobby) -> Option<Team> {
    if role == Role::Observer {
        return None;
    }
    if !is_cooperative(lobby) {
        return Some(Team(seat.slot.team_id + 1));
    }
    // The lobby's teams mean nothing in a mission. Its people play together, and the file does not
    // tell which of its computers are their allies.
    if role == Role::Computer { None } else { Some(Team(1)) }
}

/// The details put a clan before the name: in brackets at first, and later followed by a tag.
fn without_clan(name: &Text) -> Text {
    const SPACE_TAG: &[u8] = b"<sp/>";
    let bytes = name.as_bytes();
    if let Some(tag_at) = memchr::memmem::find(bytes, SPACE_TAG) {
        return bytes[tag_at + SPACE_TAG.len()..].into();
    }
    if bytes.starts_with(b"[")
        && let Some(bracket_at) = memchr::memchr(b']', bytes)
    {
        return bytes[bracket_at + 1..].into();
    }
    name.clone()
}
