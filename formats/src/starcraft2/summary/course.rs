//! What the game events tell of the game as a whole: its length, and who took it over.

use crate::replay::ProblemList;
use crate::starcraft2::{Action, HijackUser};
use crate::{Error, Time, Timed};

/// Twenty minutes at the fastest speed. In real files the last event is seconds from the end.
const LONGEST_SILENCE: u64 = 20 * 60 * 224 / 10;

#[derive(Clone, Debug)]
pub(crate) struct Course {
    /// The length that the header states. No checksum covers it.
    stated: Time,
    last_event: Time,
    has_leapt: bool,
    /// When the game was last resumed, and by whom.
    pub(super) takeover: Option<(Time, Vec<HijackUser>)>,
}

impl Course {
    pub(crate) fn new(stated: Time) -> Self {
        Self { stated, last_event: Time(0), has_leapt: false, takeover: None }
    }

    /// Gives whether the event's time is possible.
    #[inline]
    pub(crate) fn see(&mut self, Timed { time, action, .. }: &Timed<Action>) -> bool {
        self.has_leapt |= *time > self.stated && time.0 - self.last_event.0 > LONGEST_SILENCE;
        if self.has_leapt {
            return false;
        }
        self.last_event = *time;
        if let Action::HijackReplayGame(hijack) = action {
            self.takeover = Some((*time, hijack.user_infos.clone()));
        }
        true
    }

    /// The header's length or, where that is impossible, the time of the last event. `is_whole` says
    /// whether all events could be read.
    pub(crate) fn length(&self, is_whole: bool, problems: &mut ProblemList) -> Time {
        let (stated, last) = (self.stated, self.last_event);
        if self.has_leapt {
            problems.add(Error::invalid(format!(
                "the events after loop {last} lie far beyond the end"
            )));
            return stated.max(last);
        }
        if last > stated || (is_whole && stated.0 - last.0 > LONGEST_SILENCE) {
            let message = format!("the header says {stated} loops, and the events end at {last}");
            problems.add(Error::invalid(message));
            return last;
        }
        stated
    }
}
