//! A match as JSON, in which each key has one type.

use std::borrow::Cow;
use std::time::Duration;

use actionwire_schema::Text;
use actionwire_schema::hex::Hex;
use serde::{Serialize, Serializer};

use super::identity::{MatchId, Timestamp};
use super::model::{Age, Audience, ChatLine, Match, Moment, Outcome, Player, Role, Step, Team};
use super::names::Kind;
use super::progress::{Hero, Sample, Skill, Supply};
use crate::game::Game;
use crate::replay::ProblemList;
use crate::timed::{PlayerId, Time};

#[derive(Serialize)]
struct MatchKeys<'a> {
    game: Game,
    id: Option<MatchId>,
    version: &'a str,
    release: Option<&'a str>,
    played_at: Option<Timestamp>,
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
    account: Option<&'a str>,
    clan: Option<Cow<'a, str>>,
    clan_hex: Option<String>,
    rating: Option<u32>,
    colour: Option<&'a str>,
    partner: bool,
    role: Option<Role>,
    race: Option<&'a str>,
    random: Option<bool>,
    team: Option<Team>,
    result: Option<Outcome>,
    left_ms: Option<u128>,
    apm: Option<f64>,
    activity: &'a [u32],
    ages: &'a [Age],
    heroes: Option<&'a [Hero]>,
    economy: Option<&'a [Sample]>,
    build: &'a [Step],
}

#[derive(Serialize)]
struct StepKeys<'a> {
    kind: Option<Kind>,
    name: Option<&'a str>,
    code: &'a str,
    time_ms: u128,
    moment: Moment,
    supply: Option<Supply>,
    amount: Option<u32>,
}

#[derive(Serialize)]
struct HeroKeys<'a> {
    name: &'static str,
    code: &'static str,
    level: usize,
    skills: &'a [Skill],
}

#[derive(Serialize)]
struct SkillKeys {
    name: &'static str,
    code: &'static str,
    time_ms: u128,
}

#[derive(Serialize)]
struct SampleKeys {
    time_ms: u128,
    workers: Option<u32>,
    supply: Option<Supply>,
    income: Option<u32>,
    army: Option<u32>,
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
    audience: Option<Audience>,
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
            id: self.id,
            version: &self.release,
            release: self.release_number.as_deref(),
            played_at: self.played_at,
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
            account: self.account.as_deref(),
            clan: self.clan.as_ref().map(Text::to_string_lossy),
            clan_hex: exact_bytes(self.clan.as_ref(), None),
            rating: self.rating,
            colour: self.colour.and_then(|colour| colour.name),
            partner: self.is_partner,
            role: self.role,
            race: self.race,
            random: self.is_random,
            team: self.team,
            result: self.result,
            left_ms: self.left.as_ref().map(Duration::as_millis),
            apm: self.apm.map(to_one_decimal),
            activity: &self.activity,
            ages: &self.ages,
            heroes: self.heroes.as_deref(),
            economy: self.economy.as_deref(),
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
            supply: self.supply,
            amount: self.amount,
        };
        keys.serialize(serializer)
    }
}

impl Serialize for Hero {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { name, code, skills } = self;
        HeroKeys { name, code, level: self.level(), skills }.serialize(serializer)
    }
}

impl Serialize for Skill {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { name, code, duration } = *self;
        SkillKeys { name, code, time_ms: duration.as_millis() }.serialize(serializer)
    }
}

impl Serialize for Sample {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { duration, workers, supply, income, army } = *self;
        let time_ms = duration.as_millis();
        SampleKeys { time_ms, workers, supply, income, army }.serialize(serializer)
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
            audience: self.audience,
            text: self.text.to_string_lossy(),
            text_hex: exact_bytes(Some(&self.text), self.stored_text.as_ref()),
        };
        keys.serialize(serializer)
    }
}
