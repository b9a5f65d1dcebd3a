//! Who did what, and when.

use std::collections::BTreeMap;
use std::time::Duration;

use actionwire_schema::{Actions, Error, Text, Warning};

use super::{Apm, Clock, Info, Participant, ProblemList, RawActions};
use crate::timed::{PlayerId, Timed};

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
    pub raw: RawActions,
    /// Why the counts may be incomplete or wrong, `raw` and `error` included.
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
    /// The standard figure, in a game that has such a standard.
    pub apm: Option<Apm>,
}

impl PlayerStats {
    /// The number of actions of all kinds.
    pub fn total(&self) -> u64 {
        self.by_action.values().sum()
    }
}

/// Counts a replay's actions as they go by.
pub(crate) struct StatsCounter<'a> {
    clock: &'a Clock,
    participants: Vec<Participant>,
    period: Duration,
    players: BTreeMap<Option<PlayerId>, PlayerStats>,
    raw: RawActions,
    problems: ProblemList,
}

impl<'a> StatsCounter<'a> {
    pub(crate) fn new(info: Info, clock: &'a Clock, warnings: &[Warning]) -> Self {
        let Info { length, players: participants, mut problems, .. } = info;
        problems.add_damage(warnings);
        // A period is whole milliseconds, and rounded up so that the last action falls into the last.
        let exact_period = length.saturating_sub(clock.start()) / PERIODS;
        let period_ms = u64::try_from(exact_period.as_millis() + 1).unwrap_or(u64::MAX);
        Self {
            clock,
            participants,
            period: Duration::from_millis(period_ms),
            players: BTreeMap::new(),
            raw: RawActions::default(),
            problems,
        }
    }

    fn player(&mut self, player: Option<PlayerId>) -> &mut PlayerStats {
        self.players.entry(player).or_insert_with(|| {
            let mut participants = self.participants.iter();
            let named = participants.find(|known| player.is_some() && known.id == player);
            PlayerStats {
                player,
                name: named.map(|known| known.name.clone()),
                by_action: BTreeMap::new(),
                activity: vec![0; PERIODS as usize],
                apm: None,
            }
        })
    }

    pub(crate) fn count(&mut self, timed: &Timed<impl Actions>) {
        let passed = self.clock.at(timed.time).saturating_sub(self.clock.start());
        let part = usize::try_from(passed.as_millis() / self.period.as_millis());
        let player = self.player(timed.player);
        *player.by_action.entry(timed.action.name()).or_default() += 1;
        if let Some(count) = player.activity.get_mut(part.unwrap_or(usize::MAX)) {
            *count += 1;
        }
        self.raw.see(&timed.action);
        self.problems.see(&timed.action);
    }

    /// `figures` are the game's standard ones, and `error` is the damage at which counting stopped.
    pub(crate) fn finish(mut self, figures: Vec<Apm>, error: Option<Error>) -> Stats {
        self.problems.add_all(&error);
        for apm in figures {
            self.player(Some(apm.player)).apm = Some(apm);
        }
        let Self { players, period, raw, problems, .. } = self;
        Stats { players: players.into_values().collect(), period, raw, problems, error }
    }
}
