//! Takes out of the first records whatever tells the result.

use std::time::Duration;

use super::rewrite::retain;
use crate::warcraft3::container::{Notice, Record};
use crate::warcraft3::{Action, CacheKey};
use crate::{Clock, Result, Time, Timed};

/// Some maps call every player a winner as the game starts, which tells nothing.
const OPENING: Duration = Duration::from_mins(1);

/// Whether a map tells a host bot with this key who has won, in W3MMD's way or in DotA's.
fn is_result_mark(CacheKey { file, mission, key }: &CacheKey) -> bool {
    let file = file.as_bytes();
    let key = key.as_bytes();
    if file.eq_ignore_ascii_case(b"MMD.Dat") {
        let endings = [&b" winner"[..], b" loser", b" drawer"];
        return key.starts_with(b"FlagP ") && endings.iter().any(|ending| key.ends_with(ending));
    }
    file.eq_ignore_ascii_case(b"dr.x")
        && mission.as_bytes().eq_ignore_ascii_case(b"Global")
        && key.eq_ignore_ascii_case(b"Winner")
}

/// Passes the records that a cut replay keeps.
pub(crate) struct Cutter {
    /// How many more leave records stay.
    leaves: usize,
    /// The place among all actions of the first mark that tells the result.
    first_mark: Option<usize>,
    actions_seen: usize,
}

impl Cutter {
    /// The first so many `leaves` stay.
    pub(crate) fn new(
        actions: impl Iterator<Item = Result<Timed<Action>>>,
        clock: &Clock,
        end: Time,
        leaves: usize,
    ) -> Self {
        let mut kept = actions.map_while(Result::ok).take_while(|timed| timed.time <= end);
        let first_mark = kept.position(|timed| {
            timed.action.cache_key().is_some_and(is_result_mark) && clock.at(timed.time) > OPENING
        });
        Self { leaves, first_mark, actions_seen: 0 }
    }

    /// Gives whether the record stays.
    pub(crate) fn record(&mut self, record: &mut Record) -> bool {
        match record {
            Record::Notice(Notice::Leave(_)) if self.leaves == 0 => return false,
            Record::Notice(Notice::Leave(_)) => self.leaves -= 1,
            Record::TimeSlot(slot) => retain(slot, |action| self.keeps(action)),
            _ => {}
        }
        true
    }

    fn keeps(&mut self, action: &Action) -> bool {
        let place = self.actions_seen;
        self.actions_seen += 1;
        let (Some(first_mark), Some(key)) = (self.first_mark, action.cache_key()) else {
            return true;
        };
        // A map writes its final statistics together with the result.
        place < first_mark && !is_result_mark(key)
    }
}
