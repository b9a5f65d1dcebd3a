//! Who did what, and when.

use std::collections::BTreeMap;
use std::time::Duration;

use actionwire_schema::{Actions, Error, Text};

use super::{Apm, KeptActions, PlayerId, ProblemList, ReadReplay};

/// The number of equal parts into which [`PlayerStats::activity`] cuts the game.
const PERIODS: u32 = 40;

/// A replay's actions, counted.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// The players, by number.
    pub players: Vec<PlayerStats>,
    /// The length of one part of [`PlayerStats::activity`].
    pub period: Duration,
    /// The actions that no layout fits.
    pub kept: KeptActions,
    /// Why the counts may be incomplete or wrong, `kept` and `error` included.
    pub problems: ProblemList,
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
    /// The number of actions in each part of the recording.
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
        let (info, clock) = (replay.info(), replay.clock());
        let new = |player: Option<PlayerId>| {
            let known = info.players.iter().find(|known| player.is_some() && known.id == player);
            PlayerStats {
                player,
                name: known.map(|known| known.name.clone()),
                by_action: BTreeMap::new(),
                activity: vec![0; PERIODS as usize],
                apm: None,
            }
        };
        let recorded = info.length.saturating_sub(clock.start());
        let period_ms = (recorded / PERIODS).as_millis() + 1;
        let (mut players, mut kept) = (BTreeMap::new(), KeptActions::default());
        let mut problems = info.problems.clone();
        problems.add_all(&*ProblemList::among(replay.warnings()));

        let (apm, error) = replay.__tally(|timed| {
            let player = players.entry(timed.player).or_insert_with(|| new(timed.player));
            *player.by_action.entry(timed.action.name()).or_default() += 1;
            let passed = clock.at(timed.time).saturating_sub(clock.start());
            let part = usize::try_from(passed.as_millis() / period_ms).unwrap_or(usize::MAX);
            if let Some(count) = player.activity.get_mut(part) {
                *count += 1;
            }
            kept.see(&timed.action);
            problems.see(&timed.action);
        });
        problems.add_all(&error);
        for apm in apm {
            let player = Some(apm.player);
            players.entry(player).or_insert_with(|| new(player)).apm = Some(apm);
        }
        let period = Duration::from_millis(period_ms.try_into().unwrap_or(u64::MAX));
        Self { players: players.into_values().collect(), period, kept, problems, error }
    }
}
