use std::time::Duration;

use actionwire_schema::Text;

use super::ProblemList;
use crate::game::Game;
use crate::timed::PlayerId;

/// What a replay says about its game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The game.
    pub game: Game,
    /// The release that wrote the file, in the game's own terms.
    pub release: String,
    /// What the game's clock shows at the end.
    pub length: Duration,
    /// The map, where known.
    pub map: Option<Text>,
    /// The players, where known.
    pub players: Vec<Participant>,
    /// Why the length, the map or the players may be missing or wrong.
    pub problems: ProblemList,
}

/// A player in [`Info`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Participant {
    /// The number that this player's actions carry, where known.
    pub id: Option<PlayerId>,
    /// The name.
    pub name: Text,
}

/// A player's actions per minute, and what the figure is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Apm {
    /// The player.
    pub player: PlayerId,
    /// The actions that count.
    pub actions: u64,
    /// The time on the game's clock until the player left.
    pub played: Duration,
}

impl Apm {
    /// Actions per minute; 0 if no time was played.
    #[allow(clippy::cast_precision_loss, reason = "no replay has 2^52 actions")]
    pub fn per_minute(&self) -> f64 {
        if self.played.is_zero() {
            0.0
        } else {
            self.actions as f64 * 60.0 / self.played.as_secs_f64()
        }
    }
}
