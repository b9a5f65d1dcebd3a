use actionwire_schema::{Actions, Error, Result};
use actionwire_tools::Stamp;
use actionwire_tools::json::Object;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{PlayerId, Time, Timed, syntax};

/// The keys that the games' action lines have beside the action: when it was made, and by whom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameStamp {
    pub(crate) time: Option<Time>,
    pub(crate) player: Option<PlayerId>,
    /// The byte in the action's fields, where that is a slot and not the player's number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) stored_player: Option<PlayerId>,
    /// What Age of Empires II stores after the action.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) clock: Option<u32>,
}

impl GameStamp {
    /// The keys of a line. Those that are `None` are written as `null`.
    pub fn new(time: impl Into<Option<Time>>, player: Option<PlayerId>) -> Self {
        Self { time: time.into(), player, stored_player: None, clock: None }
    }

    /// The keys of an action whose own fields have the byte `stored`.
    pub(crate) fn of_action(
        time: Time,
        player: Option<PlayerId>,
        stored: Option<PlayerId>,
    ) -> Self {
        let stored_player = stored.filter(|stored| Some(*stored) != player);
        Self { stored_player, ..Self::new(time, player) }
    }

    /// When the action was made, if its line says.
    pub fn time(&self) -> Option<Time> {
        self.time
    }

    /// Who made it, if its line says.
    pub fn player(&self) -> Option<PlayerId> {
        self.player
    }
}

impl Stamp for GameStamp {
    const KEYS: &'static [&'static str] = &["time", "player", "stored_player", "clock"];

    const IGNORED: &'static [&'static str] =
        &["file", "file_hex", "index", "time_ms", "code", "name", "strings"];

    fn advice(key: &str) -> Option<&'static str> {
        (key == "container").then_some(
            "this starts an unpacked document; `pack` takes one of those, and `encode` only action lines",
        )
    }
}

/// An action line that was read.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line<A> {
    /// The line of the input on which it starts, counted from 1.
    pub number: usize,
    /// Its `time`, if it has one.
    pub time: Option<Time>,
    /// Its `player`, if it has one.
    pub player: Option<PlayerId>,
    /// The action.
    pub action: A,
    pub(crate) clock: Option<u32>,
}

impl<A: Actions + DeserializeOwned> Line<A> {
    pub(super) fn parse(object: Object) -> Result<Self> {
        let actionwire_tools::Line { number, stamp, action, .. } = object.into_line()?;
        let GameStamp { time, player, clock, .. } = stamp;
        Ok(Self { number, time, player, action, clock })
    }
}

impl<A> Line<A> {
    /// The action at its time or, if the line gives none, at `previous`.
    pub fn into_timed(self, previous: Time) -> Timed<A> {
        Timed::new(self.time.unwrap_or(previous), self.player, self.action)
    }

    /// Refuses the key that only Age of Empires II has.
    pub(crate) fn check_no_clock(&self) -> Result<()> {
        self.clock.map_or(Ok(()), |_| {
            Err(syntax("this game's actions have no `clock`").on_line(self.number))
        })
    }

    /// Refuses a `time` or `player` that differs from what the line's place gives it.
    pub(crate) fn check_place(
        &self,
        time: Time,
        player: Option<PlayerId>,
        advice: &str,
    ) -> Result<()> {
        let mistake = match (self.time, self.player) {
            (Some(stated), _) if stated != time => {
                syntax(format!("this place in the document is at {time}, not {stated}; move the line, or leave the key out"))
                    .in_field("time")
            }
            (_, Some(stated)) if Some(stated) != player => {
                let player = player.map_or("no player".to_owned(), |player| format!("player {player}"));
                syntax(format!("this action belongs to {player}, not to {stated}; {advice}")).in_field("player")
            }
            _ => return Ok(()),
        };
        Err(mistake.on_line(self.number))
    }
}

/// The error for an action that is said to be of another player than its fields name.
pub(crate) fn other_player(stated: PlayerId, stored: PlayerId) -> Error {
    let message = format!(
        "{stated} differs from the player in the action's fields, {stored}; change both, or leave this one out"
    );
    Error::unrepresentable(message).in_field("player")
}
