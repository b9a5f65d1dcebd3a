//! The match, from the lobby, the messages, the tracker and the game events.

mod builds;
pub(super) mod course;
mod hallucinations;
mod players;
mod sides;
mod unit_tag;

use std::time::Duration;

use self::builds::Builds;
use self::course::Course;
use self::players::Entrant;
use super::container::frames::Events;
use super::container::members::{DETAILS, LOBBY, Members, TRACKER};
use super::members::Message;
use super::{Action, Build, Header, names};
use crate::replay::bounds::Capped;
use crate::summary::{Activity, Chat, Match, Step};
use crate::{Clock, Error, Info, Timed};

/// What a summary is made from, beside the game events.
pub(super) struct Sources<'a> {
    pub(super) members: Members<'a>,
    pub(super) header: &'a Header,
    pub(super) build: Build,
    pub(super) clock: &'a Clock,
}

/// Those who take part, before anything is known of their play.
struct Roster {
    entrants: Vec<Entrant>,
    is_cooperative: bool,
}

/// Orders, selections and control groups count; the camera and what the map triggers do not.
fn counts_for_apm(action: &Action) -> bool {
    matches!(
        action,
        Action::Cmd(_)
            | Action::SelectionDelta(_)
            | Action::ControlGroupUpdate(_)
            | Action::CommandManagerState(_)
    )
}

impl Sources<'_> {
    /// `is_whole` says whether the `course` has seen all events.
    pub(super) fn info(&self, mut game: Match, course: &Course, is_whole: bool) -> Info {
        let roster = self.begin(&mut game, course, is_whole);
        game.seat(roster.entrants.into_iter().map(|entrant| entrant.player));
        game.into_info()
    }

    /// Sets the times and the map.
    fn begin(&self, game: &mut Match, course: &Course, is_whole: bool) -> Roster {
        game.length = self.clock.at(course.length(is_whole, &mut game.problems));
        let (details, lobby) = (self.members.details(), self.members.lobby());
        for (name, failure) in [(DETAILS, details.as_ref().err()), (LOBBY, lobby.as_ref().err())] {
            let mismatch = || self.members.checked(&self.members.original_or_backup(name)).err();
            game.problems.add_all(&failure.cloned().or_else(mismatch));
        }
        let (details, lobby) = (details.ok(), lobby.ok());
        let title = details.as_ref().and_then(|details| details.title.as_ref());
        game.set_map(title.map(|title| &title.text));

        let mut entrants = players::of(lobby.as_ref(), details.as_ref(), self.build);
        if let Some((time, users)) = &course.takeover {
            game.started = self.clock.at(*time);
            players::hand_over(&mut entrants, users);
        }
        Roster { entrants, is_cooperative: lobby.as_ref().is_some_and(players::is_cooperative) }
    }

    pub(super) fn summary(&self, mut game: Match, events: Events) -> Match {
        let (mut course, mut activity) = (Course::new(self.header.loops), Activity::new());
        let (mut orders, has_tracker) = (Capped::steps(), self.members.archive.has(TRACKER));
        for event in events {
            let event = match event {
                Ok(event) => event,
                Err(damage) => {
                    game.set_damage(Some(damage));
                    break;
                }
            };
            let (true, Some(player)) = (course.see(&event), event.player) else { continue };
            let now = self.clock.at(event.time);
            if counts_for_apm(&event.action) {
                activity.count(player, now);
            } else if matches!(event.action, Action::GameUserLeave(_) | Action::PlayerLeave(_)) {
                activity.leave(player, now);
            }
            if !has_tracker
                && let Some(name) = names::of(&event.action, self.header.base_build)
                && name.kind.is_some()
            {
                orders.push((player, Step::ordered(now, name)));
            }
        }
        let is_whole = game.error.is_none();
        let Roster { mut entrants, is_cooperative } = self.begin(&mut game, &course, is_whole);
        for (id, step) in orders.finish(&mut game.problems) {
            if let Some(entrant) = entrants.iter_mut().find(|entrant| entrant.player.id == Some(id))
            {
                entrant.player.build.push(step);
            }
        }

        let builds = self.read_tracker(&mut game, is_cooperative);
        let metadata = self.members.metadata().unwrap_or_else(|error| {
            game.problems.add(error);
            None
        });
        let may_have_casters = !is_cooperative && course.takeover.is_none();
        let evidence = sides::Evidence { builds, metadata, clock: self.clock, may_have_casters };
        evidence.apply(&mut entrants, &mut game.problems);

        game.seat(entrants.into_iter().map(|entrant| entrant.player));
        // The events of a resumed game start with those of the first.
        activity.finish(&mut game, Duration::ZERO);
        self.read_chat(&mut game);
        game.drop_impossible_times();
        game
    }

    fn read_tracker(&self, game: &mut Match, is_cooperative: bool) -> Builds {
        let mut builds = Builds::new(self.header.base_build, self.members.build, !is_cooperative);
        for event in self.members.tracker() {
            event.map_or_else(|damage: Error| game.problems.add(damage), |event| builds.see(event));
        }
        builds
    }

    fn read_chat(&self, game: &mut Match) {
        let mut chat = Chat::new();
        for message in self.members.messages() {
            match message {
                Ok(Timed { time, player: Some(player), action: Message::Chat(line), .. }) => {
                    chat.say(time, self.clock.at(time), player, line.text);
                }
                Ok(_) => {}
                Err(damage) => game.problems.add(damage),
            }
        }
        chat.finish(game);
    }
}
