//! Who did what, and when.

use std::collections::BTreeMap;
use std::time::Duration;

use actionwire_schema::{Actions, Error, Text};

use super::{Apm, Format, KeptActions, PlayerId, ReadReplay, Time};

/// The number of equal parts into which [`PlayerStats::activity`] cuts the game.
const PERIODS: usize = 40;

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
        let known = replay.players();
        let new = |player: Option<PlayerId>| PlayerStats {
            player,
            name: known
                .iter()
                .find(|known| player.is_some() && known.id == player)
                .map(|known| known.name.clone()),
            by_action: BTreeMap::new(),
            activity: vec![0; PERIODS],
            apm: None,
        };
        let (mut players, mut timeline) = (BTreeMap::new(), Timeline::default());
        let mut kept = KeptActions::default();
        let (apm, error) = replay.__tally(|timed| {
            let player = players.entry(timed.player).or_insert_with(|| new(timed.player));
            *player.by_action.entry(timed.action.name()).or_default() += 1;
            timeline.push(timed.time, timed.player);
            kept.see(&timed.action);
        });
        for apm in apm {
            let player = Some(apm.player);
            players.entry(player).or_insert_with(|| new(player)).apm = Some(apm);
        }

        let (period, mut time) = (timeline.end.0 / PERIODS as u64 + 1, 0);
        for Burst { after, player, actions } in timeline.bursts {
            time += u64::from(after);
            let part = usize::try_from(time / period).ok();
            let count = part.and_then(|part| players.get_mut(&player)?.activity.get_mut(part));
            if let Some(count) = count {
                *count += u64::from(actions);
            }
        }
        let period = R::Format::duration(Time(period), replay.version());
        Self { players: players.into_values().collect(), period, kept, error }
    }
}

/// When each action was made, in little memory: the periods are only known at the end.
#[derive(Default)]
struct Timeline {
    bursts: Vec<Burst>,
    end: Time,
}

/// Actions of one player at one time.
struct Burst {
    /// The time since the burst before.
    after: u32,
    player: Option<PlayerId>,
    actions: u16,
}

impl Timeline {
    fn push(&mut self, time: Time, player: Option<PlayerId>) {
        loop {
            match self.bursts.last_mut() {
                Some(last)
                    if self.end >= time && last.player == player && last.actions < u16::MAX =>
                {
                    last.actions += 1;
                    return;
                }
                _ => {
                    let after = time.0.saturating_sub(self.end.0).try_into().unwrap_or(u32::MAX);
                    self.end.0 += u64::from(after);
                    self.bursts.push(Burst { after, player, actions: 0 });
                }
            }
        }
    }
}
