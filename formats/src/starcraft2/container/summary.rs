//! The match, from the lobby, the messages, the tracker and the game events.

use serde_json::Value;

use super::Header;
use super::builds::{Builds, race_of};
use super::frames::Events;
use super::members::{METADATA, Members, TRACKER};
use super::seats::{RACES, Seat};
use crate::replay::summary::{Match, Pulses, Role, Step};
use crate::starcraft2::members::Message;
use crate::starcraft2::{Action, Build, Starcraft2, names};
use crate::{Format, Timed};

/// Orders, selections and control groups count; the camera and what the map triggers do not.
fn counts(action: &Action) -> bool {
    matches!(
        action,
        Action::Cmd(_)
            | Action::SelectionDelta(_)
            | Action::ControlGroupUpdate(_)
            | Action::CommandManagerState(_)
    )
}

pub(super) fn fill(
    game: &mut Match,
    seats: &[Seat],
    members: &Members,
    header: &Header,
    build: Build,
    events: Events,
) {
    let duration = |time| Starcraft2::duration(time, build);
    let (mut pulses, has_tracker) = (Pulses::new(), members.archive.has(TRACKER));
    for event in events {
        let event = event.map_err(|error| game.error = Some(error));
        let Ok(Timed { time, player: Some(player), action, .. }) = event else { continue };
        if counts(&action) {
            pulses.count(player, duration(time));
        } else if matches!(action, Action::GameUserLeave(_) | Action::PlayerLeave(_)) {
            pulses.leave(player, duration(time));
        }
        let name = if has_tracker { None } else { names::of(&action, header.base_build) };
        if let Some((name, player)) =
            name.filter(|name| name.english.is_some()).zip(game.player_mut(player))
        {
            player.build.push(Step::ordered(duration(time), name));
        }
    }
    pulses.finish(game);
    for message in members.messages() {
        match message {
            Ok(Timed { time, player: Some(player), action: Message::Chat(chat), .. }) => {
                game.say(time, duration(time), player, chat.text);
            }
            other => game.warnings.extend(other.err()),
        }
    }
    let mut builds = Builds::default();
    for event in members.tracker() {
        game.warnings.extend(event.map(|event| builds.see(event, build)).err());
    }
    let metadata: Value =
        serde_json::from_slice(&members.content(METADATA).bytes).unwrap_or_default();
    let players =
        game.players.iter_mut().zip(seats).filter(|(own, _)| own.role != Some(Role::Observer));
    for (player, Seat { slot, races: [asked, worded], .. }) in players {
        let id = builds
            .sides
            .iter()
            .find(|(_, side)| side.slot == Some(*slot))
            .map_or(slot + 1, |(id, _)| *id);
        let side = builds.sides.get_mut(&id);
        let ordered = player.build.iter().find_map(|step| race_of(step.name.english.as_deref()?));
        let born = side.as_ref().and_then(|side| side.race);
        player.race = assigned_race(&metadata, id).or(born).or(*asked).or(ordered).or(*worded);
        player.build.extend(side.into_iter().flat_map(|side| side.steps.drain(..)));
    }
}

fn assigned_race(metadata: &Value, player: i64) -> Option<&'static str> {
    let own = metadata["Players"].as_array()?.iter().find(|own| own["PlayerID"] == player)?;
    RACES.into_iter().find(|race| own["AssignedRace"].as_str() == race.get(..4))
}
