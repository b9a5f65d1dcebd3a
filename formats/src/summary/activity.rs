//! Counts actions over time.

use std::time::Duration;

use super::model::{Match, PERIOD, Role};
use crate::replay::Apm;
use crate::timed::PlayerId;

/// A day. No time in a file can make a chart longer.
const MOST_PERIODS: usize = 24 * 60;

#[derive(Clone, Default)]
struct Tally {
    periods: Vec<u32>,
    total: u32,
    left: Option<Duration>,
}

/// Each player's actions, by their number.
pub(crate) struct Activity(Vec<Tally>);

impl Activity {
    pub(crate) fn new() -> Self {
        Self(vec![Tally::default(); 1 << u8::BITS])
    }

    pub(crate) fn count(&mut self, player: PlayerId, time: Duration) {
        let tally = &mut self.0[usize::from(player.0)];
        tally.total = tally.total.saturating_add(1);
        let period = usize::try_from(time.as_secs() / PERIOD.as_secs()).unwrap_or(usize::MAX);
        if period < MOST_PERIODS {
            tally.periods.resize(tally.periods.len().max(period + 1), 0);
            tally.periods[period] = tally.periods[period].saturating_add(1);
        }
    }

    pub(crate) fn leave(&mut self, player: PlayerId, time: Duration) {
        self.0[usize::from(player.0)].left.get_or_insert(time);
    }

    /// When a player first left.
    pub(crate) fn left(&self, player: PlayerId) -> Option<Duration> {
        self.0[usize::from(player.0)].left
    }

    /// Gives each person who plays their activity and, unless the file states one, their APM.
    /// Actions were recorded `since` that time.
    pub(crate) fn finish(self, game: &mut Match, since: Duration) {
        for player in &mut game.players {
            let (Some(id), Some(Role::Player) | None) = (player.id, player.role) else { continue };
            let tally = &self.0[usize::from(id.0)];
            let played = tally.left.unwrap_or(game.length).saturating_sub(since);
            if player.apm.is_none() && !played.is_zero() {
                let apm = Apm { player: id, actions: tally.total.into(), played };
                player.apm = Some(apm.per_minute());
            }
            player.activity.clone_from(&tally.periods);
        }
    }
}
