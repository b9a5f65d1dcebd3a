//! The match, from the lobby, the messages, the tracker and the game events.
//!
//! No one member tells the whole match. The lobby and the details say who plays ([`players`]). The
//! game events give the length ([`course`]) and each person's activity. The tracker says what each
//! side has made ([`builds`]), and [`sides`] joins that to the people. A replay from before the
//! tracker has only what was ordered, which then stands in for what was made.

mod accounts;
mod builds;
pub(super) mod catalogue;
mod colours;
pub(super) mod course;
mod economy;
mod hallucinations;
pub(super) mod names;
pub(super) mod owners;
mod players;
mod races;
mod side_id;
mod sides;
mod unit_tag;

use std::time::Duration;

use actionwire_schema::Layout;

use self::builds::Builds;
use self::course::Course;
use self::players::Entrant;
use super::container::frames::Events;
use super::container::member_reader::{DETAILS, LOBBY, Members, TRACKER};
use super::members::{Details, Lobby, MemberBuild, Message};
use super::{Action, Build, Header};
use crate::replay::bounds::Capped;
use crate::summary::{Activity, Audience, Chat, Match, MatchId, Step, Timestamp};
use crate::{Clock, Info, PlayerId, Timed};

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

/// What one pass over the game events finds.
struct Play {
    course: Course,
    activity: Activity,
    /// The steps that each player ordered. They are collected only where there is no tracker.
    orders: Capped<(PlayerId, Step)>,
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

/// A resumed game has the lobby of the one that it was taken from, so its takeovers count too.
fn match_id(lobby: &Lobby, course: &Course) -> MatchId {
    let start = [lobby.random_seed, lobby.setup.map_file_sync_checksum].map(u64::from);
    MatchId::of_numbers(start.into_iter().chain(course.takeover_times.iter().map(|time| time.0)))
}

/// The details count in steps of 100 ns from 1601, as Windows does.
fn played_at(details: &Details) -> Option<Timestamp> {
    const STEPS_IN_A_SECOND: i64 = 10_000_000;
    const SECONDS_UNTIL_1970: i64 = 11_644_473_600;
    Timestamp::of_unix_seconds(details.time_utc? / STEPS_IN_A_SECOND - SECONDS_UNTIL_1970)
}

fn audience(recipient: u8) -> Option<Audience> {
    match recipient {
        0 => Some(Audience::All),
        1 => Some(Audience::Allies),
        2 => Some(Audience::Private),
        4 => Some(Audience::Observers),
        _ => None,
    }
}

impl Sources<'_> {
    /// `is_whole` says whether the `course` has seen all events.
    pub(super) fn info(&self, mut game: Match, course: &Course, is_whole: bool) -> Info {
        let roster = self.begin(&mut game, course, is_whole);
        game.seat(roster.entrants.into_iter().map(|entrant| entrant.player));
        game.into_info()
    }

    /// Sets the id, the times and the map, and finds those who take part.
    fn begin(&self, game: &mut Match, course: &Course, is_whole: bool) -> Roster {
        game.length = self.clock.at(course.length(is_whole, &mut game.problems));
        let details = self.usable::<Details>(DETAILS, game);
        let lobby = self.usable::<Lobby>(LOBBY, game);
        game.set_map(details.as_ref().and_then(|details| details.title.as_ref()));
        game.played_at = details.as_ref().and_then(played_at);
        game.id = lobby.as_ref().map(|lobby| match_id(lobby, course));

        let mut entrants = players::of(lobby.as_ref(), details.as_ref(), self.build);
        if let Some(takeover) = &course.takeover {
            game.started = self.clock.at(takeover.time);
            players::hand_over(&mut entrants, &takeover.users);
        }
        Roster { entrants, is_cooperative: lobby.as_ref().is_some_and(players::is_cooperative) }
    }

    /// The member `name`, if it could be decoded. That it could not is a problem of the match. So
    /// is a checksum that it does not match, but most of it is then still right, and it is used.
    fn usable<T: Layout<Version = MemberBuild>>(&self, name: &str, game: &mut Match) -> Option<T> {
        match self.members.decode_and_check(name) {
            Ok((member, mismatch)) => {
                game.problems.add_all(&mismatch);
                Some(member)
            }
            Err(failure) => {
                game.problems.add(failure);
                None
            }
        }
    }

    pub(super) fn summary(&self, mut game: Match, events: Events) -> Match {
        let Play { course, activity, orders } = self.read_events(&mut game, events);
        let is_whole = game.error.is_none();
        let Roster { mut entrants, is_cooperative } = self.begin(&mut game, &course, is_whole);
        for (sender, step) in orders.finish(&mut game.problems) {
            let mut players = entrants.iter_mut().map(|entrant| &mut entrant.player);
            if let Some(player) = players.find(|player| player.id == Some(sender)) {
                player.build.push(step);
            }
        }

        let builds = self.read_tracker(&mut game, is_cooperative);
        let metadata = self.members.metadata().unwrap_or_else(|error| {
            game.problems.add(error);
            None
        });
        let may_have_casters = !is_cooperative && course.takeover.is_none();
        let evidence = sides::Evidence { builds, metadata, may_have_casters };
        evidence.apply(&mut entrants, &mut game.problems);

        game.seat(entrants.into_iter().map(|entrant| entrant.player));
        for player in &mut game.players {
            player.left = player.id.and_then(|id| activity.left(id));
        }
        // A resumed game has the events of the first one before its own, so activity counts from zero.
        activity.finish(&mut game, Duration::ZERO);
        self.read_chat(&mut game);
        game.drop_impossible_times();
        game
    }

    fn read_events(&self, game: &mut Match, events: Events) -> Play {
        let has_tracker = self.members.archive.has(TRACKER);
        let mut course = Course::new(self.header.loops);
        let mut activity = Activity::new();
        let mut orders = Capped::steps();
        for event in events {
            let event = match event {
                Ok(event) => event,
                Err(damage) => {
                    game.set_damage(Some(damage));
                    break;
                }
            };
            let has_possible_time = course.see(&event);
            if !has_possible_time {
                continue;
            }
            let Some(player) = event.player else { continue };
            // Most events only move the camera, and need no time.
            let now = || self.clock.at(event.time);
            if counts_for_apm(&event.action) {
                activity.count(player, now());
            } else if matches!(event.action, Action::GameUserLeave(_) | Action::PlayerLeave(_)) {
                activity.leave(player, now());
            }
            if !has_tracker
                && let Some(name) = names::of(&event.action, self.header.base_build)
                && name.kind.is_some()
            {
                orders.push((player, Step::ordered(now(), name)));
            }
        }
        Play { course, activity, orders }
    }

    fn read_tracker(&self, game: &mut Match, is_cooperative: bool) -> Builds<'_> {
        let is_melee = !is_cooperative;
        let mut builds =
            Builds::new(self.clock, self.header.base_build, self.members.build, is_melee);
        for event in self.members.tracker() {
            match event {
                Ok(event) => builds.see(&event),
                Err(damage) => game.problems.add(damage),
            }
        }
        builds
    }

    fn read_chat(&self, game: &mut Match) {
        let mut chat = Chat::new();
        for message in self.members.messages() {
            match message {
                Ok(Timed { time, player: Some(player), action: Message::Chat(line), .. }) => {
                    let audience = audience(line.recipient);
                    chat.say(time, self.clock.at(time), player, audience, line.text);
                }
                Ok(_) => {}
                Err(damage) => game.problems.add(damage),
            }
        }
        chat.finish(game);
    }
}
