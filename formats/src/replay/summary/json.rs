//! A match as JSON, in which each key has one type.

use std::time::Duration;

use actionwire_schema::Text;
use actionwire_schema::hex::Hex;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::model::{Age, ChatLine, Match, Player, Role, Step};
use crate::replay::Game;

fn ms(time: Duration) -> u128 {
    time.as_millis()
}

/// A string under the first key and, if that is not what the file has, the bytes under the second.
fn text<M: SerializeMap>(
    map: &mut M,
    [key, exact]: [&str; 2],
    text: Option<&Text>,
    stored: Option<&Text>,
) -> Result<(), M::Error> {
    map.serialize_entry(key, &text.map(Text::to_string_lossy))?;
    let stored = stored.or(text.filter(|text| text.to_str().is_none()));
    map.serialize_entry(exact, &stored.map(|stored| Hex(stored.as_bytes()).to_string()))
}

impl Game {
    /// Other readers of Age of Empires II leave its spectators out of the players, and so do we.
    fn lists_spectators_apart(self) -> bool {
        match self {
            #[cfg(feature = "aoe2")]
            Self::Aoe2 => true,
            #[allow(unreachable_patterns, reason = "it may be the only game")]
            _ => false,
        }
    }
}

impl Serialize for Match {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("game", &self.game)?;
        map.serialize_entry("version", &self.release)?;
        text(&mut map, ["map", "map_hex"], self.map.as_ref(), self.stored_map.as_ref())?;
        map.serialize_entry("started_ms", &ms(self.started))?;
        map.serialize_entry("length_ms", &ms(self.length))?;
        map.serialize_entry("complete", &self.is_complete())?;
        map.serialize_entry("problems", &self.problems)?;
        map.serialize_entry("result_inferred", &self.is_result_inferred)?;
        map.serialize_entry("period_ms", &ms(self.period()))?;
        let is_apart = |player: &&Player| {
            self.game.lists_spectators_apart() && player.role == Some(Role::Observer)
        };
        let (spectators, players): (Vec<_>, Vec<_>) = self.players.iter().partition(is_apart);
        map.serialize_entry("players", &players)?;
        map.serialize_entry("spectators", &spectators)?;
        map.serialize_entry("chat", &self.chat)?;
        map.end()
    }
}

impl Serialize for Player {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("player", &self.id)?;
        text(&mut map, ["name", "name_hex"], self.name.as_ref(), self.stored_name.as_ref())?;
        map.serialize_entry("role", &self.role)?;
        map.serialize_entry("race", &self.race)?;
        map.serialize_entry("team", &self.team)?;
        map.serialize_entry("result", &self.result)?;
        map.serialize_entry("apm", &self.apm.map(|apm| (apm * 10.0).round() / 10.0))?;
        map.serialize_entry("activity", &self.activity)?;
        map.serialize_entry("ages", &self.ages)?;
        map.serialize_entry("build", &self.build)?;
        map.end()
    }
}

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("kind", &self.name.kind)?;
        map.serialize_entry("name", &self.name.english)?;
        map.serialize_entry("code", &self.name.code)?;
        map.serialize_entry("time_ms", &ms(self.duration))?;
        map.serialize_entry("moment", &self.moment)?;
        map.end()
    }
}

impl Serialize for Age {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("name", self.name)?;
        map.serialize_entry("ordered_ms", &ms(self.ordered))?;
        map.serialize_entry("reached_ms", &self.reached.map(ms))?;
        map.end()
    }
}

impl Serialize for ChatLine {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("time", &self.time)?;
        map.serialize_entry("time_ms", &ms(self.duration))?;
        map.serialize_entry("player", &self.player)?;
        text(&mut map, ["text", "text_hex"], Some(&self.text), self.stored_text.as_ref())?;
        map.end()
    }
}
