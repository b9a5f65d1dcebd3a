//! Who did what, and when.

use std::collections::BTreeMap;
use std::time::Duration;

use actionwire_schema::Actions;

use crate::{Error, Format, PlayerId, ReadReplay, Text};

/// The number of equal parts into which [`PlayerStats::activity`] cuts the game.
const PERIODS: usize = 40;

/// A player's figure by the standard rule of Warcraft III.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Apm {
    /// The player.
    pub player: PlayerId,
    /// The actions that count.
    pub actions: u64,
    /// The time until the player left, without pauses.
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

/// A replay's actions, counted.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// The players, by number.
    pub players: Vec<PlayerStats>,
    /// The length of one part of [`PlayerStats::activity`].
    pub period: Duration,
    /// The damage at which counting stopped, if any.
    pub error: Option<Error>,
}

/// One player's actions, counted.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayerStats {
    /// The player, or `None` for the actions that name none.
    pub player: Option<PlayerId>,
    /// The name, where known.
    pub name: Option<Text>,
    /// The number of actions of each kind.
    pub by_action: BTreeMap<&'static str, u64>,
    /// The number of actions in each part of the game, up to its last action.
    pub activity: Vec<u64>,
    /// The standard figure, in Warcraft III.
    pub apm: Option<Apm>,
}

impl PlayerStats {
    /// The number of actions of all kinds.
    pub fn total(&self) -> u64 {
        self.by_action.values().sum()
    }
}

impl Stats {
    /// Counts the actions of `replay`.
    pub fn of<R: ReadReplay>(replay: &R) -> Self {
        let (info, apm) = (replay.info(), replay.apm());
        let new = |player: Option<PlayerId>| PlayerStats {
            player,
            name: info
                .players
                .iter()
                .find(|known| player.is_some() && known.id == player)
                .map(|known| known.name.clone()),
            by_action: BTreeMap::new(),
            activity: vec![0; PERIODS],
            apm: apm.iter().copied().find(|apm| Some(apm.player) == player),
        };
        let mut players: BTreeMap<_, _> =
            apm.iter().map(|apm| (Some(apm.player), new(Some(apm.player)))).collect();

        let end = replay.actions().map_while(Result::ok).last().map_or(0, |timed| timed.time.0);
        let period = end / PERIODS as u64 + 1;
        let error = replay.actions().try_for_each(|timed| {
            let timed = timed?;
            let player = players.entry(timed.player).or_insert_with(|| new(timed.player));
            *player.by_action.entry(timed.action.name()).or_default() += 1;
            let part = usize::try_from(timed.time.0 / period)
                .ok()
                .and_then(|part| player.activity.get_mut(part));
            if let Some(count) = part {
                *count += 1;
            }
            Ok(())
        });
        let period = R::Format::duration(crate::Time(period), replay.version());
        Self { players: players.into_values().collect(), period, error: error.err() }
    }
}
