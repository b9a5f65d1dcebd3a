//! The match, from the lobby and one pass through the records.

use std::time::Duration;

use super::apm::Counter;
use super::frames::Walker;
use super::records::Frame;
use super::{Header, Leave, Lobby, Notice, accounts};
use crate::replay::summary::{Match, Player, Pulses, Role, Step, Team};
use crate::warcraft3::{ItemId, Patch, names};
use crate::{Info, PlayerId, Result, Text, Time};

const TAKEN: u8 = 2;
/// The reason with which the recording machine closes a connection. Its result is then the saver's.
const CLOSED_HERE: u32 = 0x0C;
const DISCONNECTED: u32 = 1;
const WON: u32 = 9;
const WORKERS: [&str; 4] = ["hpea", "opeo", "ewsp", "uaco"];

pub(super) fn observers_team(header: &Header) -> u8 {
    if header.version < 29 { 12 } else { 24 }
}

fn race(bits: u8) -> Option<&'static str> {
    match bits & 0x3F {
        1 => Some("Human"),
        2 => Some("Orc"),
        4 => Some("Night Elf"),
        8 => Some("Undead"),
        _ => None,
    }
}

fn players(lobby: &Lobby, header: &Header) -> Vec<Player> {
    let slots = lobby.slots.as_ref().map_or(&[][..], |table| &table.slots);
    // Blizzard's site left out the slots.
    if slots.is_empty() {
        let player = |own: &super::Player| Player {
            id: Some(own.id),
            name: Some(own.name.clone()),
            role: Some(Role::Player),
            race: own.extra.get(4).copied().and_then(race),
            ..Player::default()
        };
        return lobby.players().map(player).collect();
    }
    let taken = slots.iter().filter(|slot| slot.status == TAKEN);
    taken
        .map(|slot| {
            let (id, plays) =
                ((slot.computer == 0).then_some(slot.player), slot.team != observers_team(header));
            Player {
                id,
                name: lobby.players().find(|own| Some(own.id) == id).map(|own| own.name.clone()),
                role: Some(match (plays, id) {
                    (_, None) => Role::Computer,
                    (true, _) => Role::Player,
                    (false, _) => Role::Observer,
                }),
                race: race(slot.race).filter(|_| plays),
                team: plays.then_some(Team(slot.team.saturating_add(1))),
                ..Player::default()
            }
        })
        .collect()
}

fn map_name(path: &Text) -> Text {
    let file = path.as_bytes().rsplit(|byte| b"\\/".contains(byte)).next().unwrap_or_default();
    match file.split_last_chunk::<4>() {
        Some((name, ending))
            if [b".w3m", b".w3x"].iter().any(|own| ending.eq_ignore_ascii_case(*own)) =>
        {
            name.into()
        }
        _ => file.into(),
    }
}

pub(super) fn of(
    info: Info,
    lobby: &Lobby,
    header: &Header,
    patch: Patch,
    mut walker: Walker,
) -> Match {
    let mut game = Match::new(info);
    (game.map, game.players) = (game.map.as_ref().map(map_name), players(lobby, header));
    let (mut counter, mut pulses, mut leaves) = (Counter::new(lobby), Pulses::new(), Vec::new());
    let mut read = || -> Result<()> {
        while let Some(frame) = walker.next_frame().transpose()? {
            let (time, duration) = (walker.time(), Duration::from_millis(walker.time().0));
            if let Frame::Notice(notice) = frame {
                match *notice {
                    Notice::Leave(leave) => {
                        counter.leave(leave.player, time);
                        leaves.push((time, leave));
                    }
                    Notice::Chat(chat) => game.say(time, duration, chat.player, chat.text),
                    Notice::Profile(profile) | Notice::ShiftedProfile(profile) => {
                        for (id, name) in accounts::names(&profile) {
                            game.player_mut(id)
                                .into_iter()
                                .for_each(|player| player.name = Some(name.clone()));
                        }
                    }
                    _ => {}
                }
            }
            while let Some(player) = walker.next_block().transpose()? {
                counter.meet(player);
                while let Some(timed) = walker.next_action() {
                    if let Some(order) = names::order_of(&timed.action) {
                        note_order(&mut game, player, order.item, duration, patch);
                    }
                    if counter.count(player, timed) {
                        pulses.count(player, duration);
                    }
                }
            }
        }
        Ok(())
    };
    let error = read().err();
    pulses.finish(&mut game);
    for apm in counter.finish(walker.time()) {
        if let Some(player) = game.player_mut(apm.player).filter(|player| player.apm.is_some()) {
            player.apm = Some(apm.per_minute());
        }
    }
    // Without slots the teams are unknown, but two players can only be opponents.
    let is_duel = game.players.len() == 2
        && game.players.iter().all(|own| (own.role, own.team) == (Some(Role::Player), None));
    for (player, team) in game.players.iter_mut().zip(1..).filter(|_| is_duel) {
        player.team = Some(Team(team));
    }
    if let Some((team, is_inferred)) = winner(&game, &leaves) {
        game.crown(team, is_inferred);
    }
    game.players.iter_mut().filter(|_| is_duel).for_each(|player| player.team = None);
    Match { error, ..game }
}

fn note_order(game: &mut Match, id: PlayerId, item: ItemId, time: Duration, patch: Patch) {
    let player = item.code().and_then(|_| game.player_mut(id));
    if let Some(player) = player.filter(|player| player.role != Some(Role::Observer)) {
        player.race = player.race.or_else(|| names::race(item));
        player.build.push(Step::ordered(time, item.name(patch)));
    }
}

/// No flag says so; but a custom map has codes of its own, or no workers.
fn is_melee(game: &Match) -> bool {
    let names = || game.players.iter().flat_map(|player| &player.build).map(|step| &step.name);
    names().any(|name| WORKERS.contains(&name.code.as_str()))
        && names().filter(|name| name.english.is_some()).count() * 100 >= names().count() * 95
}

/// The winning team, and whether it only follows from who left.
fn winner(game: &Match, leaves: &[(Time, Leave)]) -> Option<(Team, bool)> {
    let place = |id| game.players.iter().position(|player| player.id == Some(id));
    let team = |id| game.players[place(id)?].team;
    let remote = || leaves.iter().filter(|(_, leave)| leave.reason != CLOSED_HERE);
    let saver = leaves.last().filter(|(_, leave)| leave.reason == CLOSED_HERE);
    let has_saver_won =
        leaves.iter().any(|(_, leave)| (leave.reason, leave.result) == (CLOSED_HERE, WON));
    let stated =
        remote().filter(|(_, leave)| leave.result == WON).find_map(|(_, leave)| team(leave.player));
    if let Some(team) = stated.or_else(|| team(saver.filter(|_| has_saver_won)?.1.player)) {
        return Some((team, false));
    }
    let has_computer = game.players.iter().any(|player| player.role == Some(Role::Computer));
    if has_computer || !is_melee(game) || game.last_team(|_| true).is_some() {
        return None;
    }
    let has_quit = |(time, leave): &&(Time, Leave)| {
        leave.result != DISCONNECTED && remote().all(|(other, _)| other != time)
    };
    let mut is_in = vec![true; game.players.len()];
    remote().chain(saver.filter(has_quit)).find_map(|(_, leave)| {
        is_in[place(leave.player)?] = false;
        Some((game.last_team(|place| is_in[place])?, true))
    })
}
