//! A match as JSON, in which each key has one type.

use std::borrow::Cow;
use std::time::Duration;

use actionwire_schema::Text;
use actionwire_schema::hex::Hex;
use serde::{Serialize, Serializer};

use super::model::{Age, ChatLine, Match, Moment, Outcome, Player, Role, Step, Team};
use super::names::Kind;
use crate::game::Game;
use crate::replay::ProblemList;
use crate::timed::{PlayerId, Time};

#[derive(Serialize)]
struct MatchKeys<'a> {
    game: Game,
    version: &'a str,
    map: Option<Cow<'a, str>>,
    map_hex: Option<String>,
    started_ms: u128,
    length_ms: u128,
    complete: bool,
    problems: &'a ProblemList,
    result_inferred: bool,
    period_ms: u128,
    players: Vec<&'a Player>,
    spectators: Vec<&'a Player>,
    chat: &'a [ChatLine],
}

#[derive(Serialize)]
struct PlayerKeys<'a> {
    player: Option<PlayerId>,
    name: Option<Cow<'a, str>>,
    name_hex: Option<String>,
    role: Option<Role>,
    race: Option<&'a str>,
    team: Option<Team>,
    result: Option<Outcome>,
    apm: Option<f64>,
    activity: &'a [u32],
    ages: &'a [Age],
    build: &'a [Step],
}

#[derive(Serialize)]
struct StepKeys<'a> {
    kind: Option<Kind>,
    name: Option<&'a str>,
    code: &'a str,
    time_ms: u128,
    moment: Moment,
}

#[derive(Serialize)]
struct AgeKeys {
    name: &'static str,
    ordered_ms: u128,
    reached_ms: Option<u128>,
}

#[derive(Serialize)]
struct ChatKeys<'a> {
    time: Time,
    time_ms: u128,
    player: Option<PlayerId>,
    text: Cow<'a, str>,
    text_hex: Option<String>,
}

/// The exact bytes of a text whose string does not give them: it was `stored` in a code page, or it
/// is not UTF-8.
fn exact_bytes(text: Option<&Text>, stored: Option<&Text>) -> Option<String> {
    let exact = stored.or(text.filter(|text| text.to_str().is_none()))?;
    Some(Hex(exact.as_bytes()).to_string())
}

fn to_one_decimal(number: f64) -> f64 {
    (number * 10.0).round() / 10.0
}

impl Serialize for Match {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_spectator =
            |player: &&Player| self.lists_observers_apart && player.role == Some(Role::Observer);
        let (spectators, players) = self.players.iter().partition(is_spectator);
        let keys = MatchKeys {
            game: self.game,
            version: &self.release,
            map: self.map.as_ref().map(Text::to_string_lossy),
            map_hex: exact_bytes(self.map.as_ref(), self.stored_map.as_ref()),
            started_ms: self.started.as_millis(),
            length_ms: self.length.as_millis(),
            complete: self.is_complete(),
            problems: &self.problems,
            result_inferred: self.is_result_inferred,
            period_ms: self.period().as_millis(),
            players,
            spectators,
            chat: &self.chat,
        };
        keys.serialize(serializer)
    }
}

impl Serialize for Player {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let keys = PlayerKeys {
            player: self.id,
            name: self.name.as_ref().map(Text::to_string_lossy),
            name_hex: exact_bytes(self.name.as_ref(), self.stored_name.as_ref()),
            role: self.role,
            race: self.race,
            team: self.team,
            result: self.result,
            apm: self.apm.map(to_one_decimal),
            activity: &self.activity,
            ages: &self.ages,
            build: &self.build,
        };
        keys.serialize(serializer)
    }
}

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let keys = StepKeys {
            kind: self.name.kind,
            name: self.name.english.as_deref(),
            code: &self.name.code,
            time_ms: self.duration.as_millis(),
            moment: self.moment,
        };
        keys.serialize(serializer)
    }
}

impl Serialize for Age {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let keys = AgeKeys {
            name: self.name,
            ordered_ms: self.ordered.as_millis(),
            reached_ms: self.reached.as_ref().map(Duration::as_millis),
        };
        keys.serialize(serializer)
    }
}

impl Serialize for ChatLine {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let keys = ChatKeys {
            time: self.time,
            time_ms: self.duration.as_millis(),
            player: self.player,
            text: self.text.to_string_lossy(),
            text_hex: exact_bytes(Some(&self.text), self.stored_text.as_ref()),
        };
        keys.serialize(serializer)
    }
}
