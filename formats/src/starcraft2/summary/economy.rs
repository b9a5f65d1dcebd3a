//! A side's economy over time, from the figures that the tracker has every 160 loops.

use std::time::Duration;

use crate::starcraft2::members::Scores;
use crate::summary::{Sample, Supply};

/// A day has fewer samples, even at the fastest speed.
pub(super) const MOST_SAMPLES: usize = 1 << 14;

#[derive(Default)]
pub(super) struct Economy {
    /// In the order of their times.
    pub(super) samples: Vec<Sample>,
}

impl Economy {
    /// Gives whether there was room for the sample.
    pub(super) fn add(&mut self, duration: Duration, scores: &Scores) -> bool {
        // Figures come twice when a player leaves, and a game that is loaded from a save goes back
        // in time. In both cases the later ones hold.
        self.samples.truncate(self.samples.partition_point(|sample| sample.duration < duration));
        if self.samples.len() == MOST_SAMPLES {
            return false;
        }
        self.samples.push(Sample {
            duration,
            workers: count(scores.workers_active_count),
            supply: count(scores.food_used).map(|in_4096ths| Supply { in_4096ths }),
            income: sum(scores.minerals_collection_rate, scores.vespene_collection_rate),
            army: sum(scores.minerals_used_active_forces, scores.vespene_used_active_forces),
        });
        true
    }

    /// The supply in use, as it was last sampled.
    pub(super) fn supply(&self) -> Option<Supply> {
        self.samples.last()?.supply
    }
}

fn count(figure: Option<i64>) -> Option<u32> {
    figure?.try_into().ok()
}

fn sum(minerals: Option<i64>, gas: Option<i64>) -> Option<u32> {
    count(minerals?.checked_add(gas?))
}
