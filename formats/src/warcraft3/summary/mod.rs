//! The match, from the lobby and one pass through the records.

pub(super) mod apm;
pub(super) mod builds;
pub(super) mod describe;
mod heroes;
pub(super) mod names;
mod players;
mod result;

use std::time::Duration;

use self::apm::Counter;
use self::builds::Click;
use self::result::{Departure, Referee};
use super::Patch;
use super::container::clock::{self, Timeline};
use super::container::frames::Walker;
use super::container::framing::RawRecord;
use super::container::{self, Header, Lobby, Notice};
use crate::replay::bounds::Capped;
use crate::summary::{Activity, Audience, Chat, Match, Player};
use crate::{Clock, Error, Info, Result, Text, Time};

/// How far the header's length may be from the records'. In real files it is within 0.2 s.
const LENGTH_TOLERANCE: Duration = Duration::from_secs(5);

/// The match up to some time.
pub(super) struct Reading {
    pub(super) game: Match,
    referee: Referee,
}

/// What a pass through the records gathers.
struct Summarizer {
    game: Match,
    clock: Clock,
    counter: Counter,
    activity: Activity,
    chat: Chat,
    clicks: Capped<Click>,
    departures: Capped<Departure>,
}

/// The length, the map's path, and the people as the lobby names them.
pub(super) fn info(mut game: Match, lobby: &Lobby, header: &Header, timeline: &Timeline) -> Info {
    game.set_map(map_path(lobby).as_ref());
    game.seat(lobby.players().map(|player| Player {
        id: Some(player.id),
        name: Some(player.name.clone()),
        ..Player::default()
    }));
    set_length(&mut game, header, timeline);
    game.into_info()
}

fn map_path(lobby: &Lobby) -> Option<Text> {
    Some(lobby.game.as_ref()?.settings().ok()?.map_path)
}

fn map_name(path: &Text) -> Text {
    let file = path.as_bytes().rsplit(|byte| b"\\/".contains(byte)).next().unwrap_or_default();
    let is_extension = |ending: &[u8]| {
        ending.eq_ignore_ascii_case(b".w3m") || ending.eq_ignore_ascii_case(b".w3x")
    };
    match file.split_last_chunk::<4>() {
        Some((name, ending)) if is_extension(ending) => name.into(),
        _ => file.into(),
    }
}

/// The records give the length, since some host bots count the pauses in the header's.
fn set_length(game: &mut Match, header: &Header, Timeline { clock, end, is_whole }: &Timeline) {
    game.length = clock.at(*end);
    let stated = Duration::from_millis(header.length_ms.into());
    if *is_whole && stated > Duration::from_millis(end.0) + LENGTH_TOLERANCE {
        let message =
            format!("the header says {} ms, and the records end at {end}", header.length_ms);
        game.problems.add(Error::invalid(message));
    }
}

/// Reads the records up to the time `until` into `game`.
pub(super) fn read(
    mut game: Match,
    lobby: &Lobby,
    header: &Header,
    patch: Patch,
    mut walker: Walker,
    until: Time,
) -> Reading {
    game.set_map(map_path(lobby).as_ref().map(map_name).as_ref());
    game.release_number = header.release_number(patch);
    game.id = players::match_id(lobby, header);
    players::seat(&mut game, lobby, header);
    let mut summarizer = Summarizer {
        game,
        clock: clock::start(lobby.game.as_ref()),
        counter: Counter::new(lobby),
        activity: Activity::new(),
        chat: Chat::new(),
        clicks: Capped::steps(),
        departures: Capped::new("leave records", 1 << u8::BITS),
    };
    let mut end = Time(0);
    let damage = summarizer.read(&mut walker, until, &mut end).err();
    let Summarizer { mut game, clock, counter, activity, chat, clicks, departures } = summarizer;

    let is_whole = damage.is_none() && walker.time() <= until;
    set_length(&mut game, header, &Timeline { clock, end, is_whole });
    game.set_damage(damage);
    chat.finish(&mut game);
    activity.finish(&mut game, Duration::ZERO);
    for apm in counter.finish(game.length) {
        if let Some(player) = game.player_mut(apm.player).filter(|player| player.apm.is_some()) {
            player.apm = Some(apm.per_minute());
        }
    }
    let clicks = clicks.finish(&mut game.problems);
    let is_melee = builds::fill(&mut game, clicks, patch);
    let departures = departures.finish(&mut game.problems);
    for departure in result::real_departures(&departures) {
        if let Some(player) = game.player_mut(departure.leave.player) {
            player.left.get_or_insert(departure.duration);
        }
    }
    let referee = Referee::new(&game.players, is_melee, departures);
    referee.decide(&mut game);
    Reading { game, referee }
}

impl Reading {
    /// How many of the first leave records can stay in a replay that is to tell no result.
    pub(super) fn harmless_leaves(&self) -> usize {
        self.referee.undecided_departures()
    }
}

impl Summarizer {
    /// Leaves the time of the last record that it has taken in `end`.
    fn read(&mut self, walker: &mut Walker, until: Time, end: &mut Time) -> Result<()> {
        while let Some(frame) = walker.next_raw_record().transpose()? {
            if walker.time() > until {
                break;
            }
            *end = walker.time();
            if let RawRecord::Notice(notice) = frame {
                self.see_notice(*notice, *end);
            }
            while let Some(player) = walker.next_block().transpose()? {
                let now = self.clock.at(*end);
                self.counter.meet(player);
                while let Some(timed) = walker.next_action() {
                    clock::follow(&mut self.clock, timed.time, &timed.action);
                    self.game.problems.see(&timed.action);
                    if let Some(click) = Click::of(&timed.action, player, now) {
                        self.clicks.push(click);
                    }
                    if self.counter.count(player, timed) {
                        self.activity.count(player, now);
                    }
                }
            }
        }
        Ok(())
    }

    fn see_notice(&mut self, notice: Notice, time: Time) {
        let now = self.clock.at(time);
        match notice {
            Notice::Leave(leave) => {
                self.counter.leave(leave.player, now);
                self.departures.push(Departure { time, duration: now, leave });
            }
            Notice::Chat(line) => {
                self.chat.say(time, now, line.player, line.audience.map(audience), line.text);
            }
            Notice::Profile(profile) | Notice::ShiftedProfile(profile) => {
                players::add_profiles(&mut self.game, &profile);
            }
            _ => {}
        }
    }
}

fn audience(stored: container::Audience) -> Audience {
    match stored {
        container::Audience::ALL => Audience::All,
        container::Audience::ALLIES => Audience::Allies,
        container::Audience::OBSERVERS => Audience::Observers,
        _ => Audience::Private,
    }
}
