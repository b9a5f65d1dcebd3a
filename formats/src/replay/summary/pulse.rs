//! Counts actions over time.

use std::time::Duration;

use super::model::{Match, PERIOD, Role};
use crate::replay::PlayerId;

/// A day. No time in a file can make a chart longer.
const MOST_PERIODS: usize = 24 * 60;

#[derive(Clone, Default)]
struct Pulse {
    counts: Vec<u32>,
    total: u32,
    left: Option<Duration>,
}

/// Each player's actions, by their number.
pub(crate) struct Pulses(Vec<Pulse>);

impl Pulses {
    pub(crate) fn new() -> Self {
        Self(vec![Pulse::default(); 256])
    }

    #[inline]
    pub(crate) fn count(&mut self, player: PlayerId, time: Duration) {
        let pulse = &mut self.0[usize::from(player.0)];
        pulse.total = pulse.total.saturating_add(1);
        let period = usize::try_from(time.as_secs() / PERIOD.as_secs()).ok();
        if let Some(period) = period.filter(|period| *period < MOST_PERIODS) {
            pulse.counts.resize(pulse.counts.len().max(period + 1), 0);
            pulse.counts[period] = pulse.counts[period].saturating_add(1);
        }
    }

    pub(crate) fn leave(&mut self, player: PlayerId, time: Duration) {
        self.0[usize::from(player.0)].left.get_or_insert(time);
    }

    /// Gives each person who plays their activity and APM.
    pub(crate) fn finish(self, game: &mut Match) {
        let people =
            game.players.iter_mut().filter(|own| matches!(own.role, Some(Role::Player) | None));
        for player in people {
            let Some(pulse) = player.id.map(|id| &self.0[usize::from(id.0)]) else { continue };
            let played = Some(pulse.left.unwrap_or(game.length)).filter(|played| !played.is_zero());
            player.apm = played.map(|played| f64::from(pulse.total) * 60.0 / played.as_secs_f64());
            player.activity.clone_from(&pulse.counts);
        }
    }
}
