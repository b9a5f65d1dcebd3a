//! Who sits in the lobby's slots.

use crate::Error;
use crate::summary::{Match, Player, Role, Team};
use crate::warcraft3::container::{self, Header, Lobby, Slot};

fn race(bits: u8) -> Option<&'static str> {
    // The high bits say whether the race could be chosen.
    match bits & 0x3F {
        1 => Some("Human"),
        2 => Some("Orc"),
        4 => Some("Night Elf"),
        8 => Some("Undead"),
        _ => None,
    }
}

pub(super) fn seat(game: &mut Match, lobby: &Lobby, header: &Header) {
    if let Some(Err(error)) = lobby.game.as_ref().map(container::GameRecord::settings) {
        game.problems.add(error);
    }
    let slots = lobby.slots.as_ref().map_or(&[][..], |table| &table.slots);
    // Blizzard's site left out the slots.
    if slots.is_empty() {
        return game.seat(lobby.players().map(without_slot));
    }
    let taken = || slots.iter().filter(|slot| slot.is_taken());
    let people: Vec<_> =
        taken().filter(|slot| slot.computer == 0).map(|slot| slot.player).collect();
    if (1..people.len()).any(|place| people[..place].contains(&people[place])) {
        game.problems.add(Error::invalid("two slots have the same player"));
    }
    game.seat(taken().map(|slot| in_slot(slot, lobby, header)));
}

fn without_slot(person: &container::Player) -> Player {
    Player {
        id: Some(person.id),
        name: Some(person.name.clone()),
        role: Some(Role::Player),
        race: person.ladder_race().and_then(race),
        ..Player::default()
    }
}

fn in_slot(slot: &Slot, lobby: &Lobby, header: &Header) -> Player {
    let mut player = Player { role: Some(Role::Computer), ..Player::default() };
    let plays = slot.team != header.observers_team();
    if slot.computer == 0 {
        let person = lobby.players().find(|person| person.id == slot.player);
        player.id = Some(slot.player);
        player.name = person.map(|person| person.name.clone());
        player.role = Some(if plays { Role::Player } else { Role::Observer });
    }
    if plays {
        player.race = race(slot.race);
        player.team = Some(Team(slot.team.saturating_add(1)));
    }
    player
}
