use actionwire_tools as tools;
use serde::{Deserialize, Serialize};

use crate::aoe2::Action;
use crate::{GameStamp, PlayerId, Time, Timed};

/// The keys that this game's action lines have beside the action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stamp {
    /// When the action was made.
    pub time: Option<Time>,
    /// The number of the player who made it.
    pub player: Option<PlayerId>,
    /// The byte in the action's fields, where that is a slot and not the player's number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stored_player: Option<PlayerId>,
    /// The time that the file stores after the action. Only a document has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<u32>,
}

impl Stamp {
    pub(crate) fn of(timed: &Timed<&Action>) -> Self {
        let stored_player = timed.action.player().filter(|stored| Some(*stored) != timed.player);
        Self { time: Some(timed.time), player: timed.player, stored_player, clock: None }
    }
}

impl tools::Stamp for Stamp {
    const KEYS: &'static [&'static str] = &["time", "player", "stored_player", "clock"];
    const IGNORED: &'static [&'static str] = GameStamp::IGNORED;

    fn advice(key: &str) -> Option<&'static str> {
        GameStamp::advice(key)
    }
}
