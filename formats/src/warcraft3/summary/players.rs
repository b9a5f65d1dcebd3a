//! Who sits in the lobby's slots.

use crate::replay::bounds::{LONGEST_NAME, clipped};
use crate::summary::{Colour, Match, MatchId, Player, Role, Team};
use crate::warcraft3::container::{self, Header, Lobby, Profile, Slot, accounts};
use crate::{Error, Text};

/// The bits of a slot's race that tell it. The others say whether it could be chosen.
const RACE_BITS: u8 = 0x3F;
const RANDOM_RACE: u8 = 0x20;
/// The lobby cuts a name at this many bytes.
const LONGEST_IN_LOBBY: usize = 15;

/// In the order of their numbers. The second twelve came with 1.29.
const COLOURS: [Colour; 24] = [
    Colour::new("red", 0xFF_0303),
    Colour::new("blue", 0x00_42FF),
    Colour::new("teal", 0x1C_E6B9),
    Colour::new("purple", 0x54_0081),
    Colour::new("yellow", 0xFF_FC00),
    Colour::new("orange", 0xFE_8A0E),
    Colour::new("green", 0x20_C000),
    Colour::new("pink", 0xE5_5BB0),
    Colour::new("grey", 0x95_9697),
    Colour::new("light blue", 0x7E_BFF1),
    Colour::new("dark green", 0x10_6246),
    Colour::new("brown", 0x4E_2A04),
    Colour::new("maroon", 0x9B_0000),
    Colour::new("navy", 0x00_00C3),
    Colour::new("turquoise", 0x00_EAFF),
    Colour::new("violet", 0xBE_00FE),
    Colour::new("wheat", 0xEB_CD87),
    Colour::new("peach", 0xF8_A48B),
    Colour::new("mint", 0xBF_FF80),
    Colour::new("lavender", 0xDC_B9EB),
    Colour::new("coal", 0x28_2828),
    Colour::new("snow", 0xEB_F0FF),
    Colour::new("emerald", 0x00_781E),
    Colour::new("peanut", 0xA4_6F33),
];

fn race(bits: u8) -> Option<&'static str> {
    match bits & RACE_BITS {
        1 => Some("Human"),
        2 => Some("Orc"),
        4 => Some("Night Elf"),
        8 => Some("Undead"),
        _ => None,
    }
}

fn is_random(bits: u8) -> bool {
    bits & RACE_BITS == RANDOM_RACE
}

/// The name, if it ends in `#` and a number. Any other is unique only on its server.
fn battle_tag(name: &Text) -> Option<String> {
    let name = name.to_str()?;
    let (_, number) = name.rsplit_once('#')?;
    let is_number = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
    if is_number { Some(name.to_owned()) } else { None }
}

/// A seed alone could repeat, since one platform takes the time for it. So the map and the sides
/// count too. Names do not, and neither does what `convert` changes in an observer's slot.
pub(super) fn match_id(lobby: &Lobby, header: &Header) -> Option<MatchId> {
    let table = lobby.slots.as_ref()?;
    let map = lobby.game.as_ref()?.settings().ok()?.map_checksum;
    let playing = |slot: &&Slot| slot.is_taken() && slot.team != header.observers_team();
    let sides = table.slots.iter().filter(playing).map(|slot| {
        u32::from_le_bytes([slot.player.0, slot.team, slot.color, slot.race & RACE_BITS])
    });
    Some(MatchId::of_numbers([table.seed, map].into_iter().chain(sides).map(u64::from)))
}

/// A profile has the whole name, which the lobby may have cut.
pub(super) fn add_profiles(game: &mut Match, profile: &Profile) {
    for person in accounts::people(profile) {
        let name = clipped(&person.name, LONGEST_NAME, &mut game.problems);
        let clan = person.clan.map(|clan| clipped(&clan, LONGEST_NAME, &mut game.problems));
        if let Some(player) = game.player_mut(person.player) {
            player.account = battle_tag(&name);
            player.name = Some(name);
            player.clan = clan;
        }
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
        is_random: person.ladder_race().map(is_random),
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
        if header.has_profiles(false)
            && let Some(name) = &player.name
            && name.len() < LONGEST_IN_LOBBY
        {
            player.account = battle_tag(name);
        }
        player.role = Some(if plays { Role::Player } else { Role::Observer });
    }
    if plays {
        player.race = race(slot.race);
        player.is_random = Some(is_random(slot.race));
        player.colour = COLOURS.get(usize::from(slot.color)).copied();
        player.team = Some(Team(slot.team.saturating_add(1)));
    }
    player
}
