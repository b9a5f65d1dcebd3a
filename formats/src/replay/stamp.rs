use actionwire_schema::Result;
use actionwire_tools::Stamp;
use serde::{Deserialize, Serialize};

use super::syntax;
use crate::timed::{PlayerId, Time, Timed};

/// The keys that every game's action lines have beside the action. One that is `None` is `null`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameStamp {
    /// When the action was made.
    pub time: Option<Time>,
    /// Who made it.
    pub player: Option<PlayerId>,
}

impl GameStamp {
    /// The time and the player of one of a replay's actions.
    pub fn of<A>(timed: &Timed<A>) -> Self {
        Self { time: Some(timed.time), player: timed.player }
    }

    /// Refuses a time or a player that differs from what the line's place in a document gives it.
    /// `advice` says what to do about another player.
    pub(crate) fn check_place(
        self,
        time: Time,
        player: Option<PlayerId>,
        advice: &'static str,
    ) -> Result<()> {
        if let Some(stated) = self.time
            && stated != time
        {
            let mistake = syntax(format!("this place in the document is at {time}, not {stated}"));
            return Err(mistake
                .in_field("time")
                .with_advice("move the line, or leave the key out"));
        }
        if let Some(stated) = self.player
            && Some(stated) != player
        {
            let owner = player.map_or("no player".to_owned(), |player| format!("player {player}"));
            let mistake = syntax(format!("this action belongs to {owner}, not to {stated}"));
            return Err(mistake.in_field("player").with_advice(advice));
        }
        Ok(())
    }
}

impl Stamp for GameStamp {
    const KEYS: &'static [&'static str] = &["time", "player"];

    const IGNORED: &'static [&'static str] =
        &["file", "file_hex", "index", "time_ms", "code", "name", "strings"];

    fn advice(key: &str) -> Option<&'static str> {
        (key == "container").then_some(
            "this starts an unpacked document; `pack` takes one of those, and `encode` only action lines",
        )
    }
}
