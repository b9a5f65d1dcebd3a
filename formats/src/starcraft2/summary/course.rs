//! What the game events tell of the game as a whole: its length, and who took it over.
//!
//! The header states the length, but no checksum covers it, and one damaged delta moves all later
//! events by hours. So each is held against the other, and a long silence counts as damage.

use crate::replay::ProblemList;
use crate::starcraft2::{Action, HijackUser};
use crate::{Error, Time, Timed};

/// At the fastest speed, which nearly all games have.
const LOOPS_IN_A_MINUTE: u64 = 1344;
/// In real files the last event is seconds from the end, so this is far more than any of them needs.
const LONGEST_SILENCE: u64 = 20 * LOOPS_IN_A_MINUTE;
/// No game is resumed more often, so no more times are kept.
const MOST_TAKEOVERS: usize = 256;

/// The moment at which people resumed a game from its replay, and who they were.
#[derive(Clone, Debug)]
pub(super) struct Takeover {
    pub(super) time: Time,
    pub(super) users: Vec<HijackUser>,
}

#[derive(Clone, Debug)]
pub(crate) struct Course {
    /// The length that the header states.
    stated_length: Time,
    /// The time of the last event before any leap.
    last_event: Time,
    /// Whether an event has come both after the stated end and after a long silence.
    has_leapt: bool,
    /// The last one, if there are several.
    pub(super) takeover: Option<Takeover>,
    pub(super) takeover_times: Vec<Time>,
}

impl Course {
    pub(crate) fn new(stated_length: Time) -> Self {
        Self {
            stated_length,
            last_event: Time(0),
            has_leapt: false,
            takeover: None,
            takeover_times: Vec::new(),
        }
    }

    /// Gives whether the event's time is possible.
    #[inline]
    pub(crate) fn see(&mut self, event: &Timed<Action>) -> bool {
        if event.time > self.stated_length && event.time.0 - self.last_event.0 > LONGEST_SILENCE {
            self.has_leapt = true;
        }
        if self.has_leapt {
            return false;
        }
        self.last_event = event.time;
        if let Action::HijackReplayGame(hijack) = &event.action {
            self.takeover = Some(Takeover { time: event.time, users: hijack.user_infos.clone() });
            if self.takeover_times.len() < MOST_TAKEOVERS {
                self.takeover_times.push(event.time);
            }
        }
        true
    }

    /// The header's length or, where that is impossible, the time of the last event. `is_whole` says
    /// whether all events could be read.
    pub(crate) fn length(&self, is_whole: bool, problems: &mut ProblemList) -> Time {
        let stated = self.stated_length;
        let last = self.last_event;
        if self.has_leapt {
            let message = format!("the events after loop {last} lie far beyond the end");
            problems.add(Error::invalid(message));
            return stated.max(last);
        }
        // Silence before the end says nothing against the header if the last events are lost.
        let ends_in_silence = is_whole && stated.0.saturating_sub(last.0) > LONGEST_SILENCE;
        if last > stated || ends_in_silence {
            let message = format!("the header says {stated} loops, and the events end at {last}");
            problems.add(Error::invalid(message));
            return last;
        }
        stated
    }
}
