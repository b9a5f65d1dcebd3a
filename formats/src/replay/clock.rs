//! The clock that the game shows.

use std::time::Duration;

use crate::timed::Time;

/// Turns a replay's own [`Time`] into the time that the game shows.
///
/// That clock stands still in a pause, and counts from the start of the match even if the recording
/// begins later.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clock {
    start: Duration,
    pace: Pace,
    /// In the order of their times.
    pauses: Vec<Pause>,
}

/// So many milliseconds pass in so many units of a replay's time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pace {
    pub(crate) milliseconds: u64,
    pub(crate) units: u64,
}

impl Pace {
    pub(crate) const MILLISECONDS: Self = Self { milliseconds: 1, units: 1 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Pause {
    from: Time,
    /// `None` while it lasts.
    until: Option<Time>,
    /// The units that had been played when it began.
    played: u64,
}

impl Clock {
    pub(crate) fn new(start: Duration, pace: Pace) -> Self {
        Self { start, pace, pauses: Vec::new() }
    }

    /// What the clock shows when the recording begins. It is zero unless the game was restored.
    pub fn start(&self) -> Duration {
        self.start
    }

    /// What the clock shows at `time`, in whole milliseconds.
    pub fn at(&self, time: Time) -> Duration {
        let passed = self.played(time).saturating_mul(self.pace.milliseconds) / self.pace.units;
        self.start + Duration::from_millis(passed)
    }

    /// The last time at which the clock shows no more than `limit`; `None` if it starts later.
    pub fn last_time(&self, limit: Duration) -> Option<Time> {
        if limit < self.start {
            return None;
        }
        // The clock never runs backwards, so the answer can be found bit by bit.
        let mut last = 0;
        for bit in (0..u64::BITS).rev() {
            if self.at(Time(last | 1 << bit)) <= limit {
                last |= 1 << bit;
            }
        }
        Some(Time(last))
    }

    /// Stops the clock, unless it stands already.
    pub(crate) fn pause(&mut self, now: Time) {
        if self.pauses.last().is_none_or(|last| last.until.is_some()) {
            self.pauses.push(Pause { from: now, until: None, played: self.played(now) });
        }
    }

    pub(crate) fn resume(&mut self, now: Time) {
        // A pause that took no time is not worth its memory.
        self.pauses.pop_if(|last| last.from == now);
        if let Some(last) = self.pauses.last_mut() {
            last.until.get_or_insert(now);
        }
    }

    /// The units up to `time` that lie in no pause.
    fn played(&self, time: Time) -> u64 {
        let begun = self.pauses.partition_point(|pause| pause.from <= time);
        let Some(pause) = self.pauses[..begun].last() else { return time.0 };
        pause.played + pause.until.map_or(0, |until| time.0.saturating_sub(until.0))
    }
}
