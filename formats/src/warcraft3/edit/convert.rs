//! Rewrites records for another patch.

use std::collections::BTreeMap;

use actionwire_schema::{Actions, Layout, Numbered, VersionNumber};

use super::rewrite::retain;
use crate::warcraft3::container::disguise::is_alliance_as_payload;
use crate::warcraft3::container::{Header, Notice, Profile, Record, Slot, SlotTable};
use crate::warcraft3::{Action, Patch};
use crate::{Error, Result, Time, Warning, WarningKind};

/// What [`Replay::convert`](crate::warcraft3::Replay::convert) does with an action or a chat message that the target
/// cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unfit {
    /// It fails, and names the first.
    Refuse,
    /// It leaves them out, and counts them in a warning.
    Drop,
}

/// The subtype of a record that marks the ids of 2.0.2 and says nothing else.
const SKINS: u8 = 4;

pub(crate) struct Converter {
    pub(crate) header: Header,
    patch: Patch,
    old_observers: u8,
    unfit: Unfit,
    has_profile: bool,
    dropped: BTreeMap<&'static str, usize>,
}

impl Converter {
    /// `typed` names a release of `patch`.
    pub(crate) fn new(old: &Header, typed: &str, patch: Patch, unfit: Unfit) -> Self {
        let mut header = Header::typical(patch);
        match (patch, Patch::parse_number(typed).as_ref().map(VersionNumber::parts)) {
            (Patch::V1_14b, Some([1, minor @ (32..), ..])) => {
                (header.version, header.build) = (10_000 + minor, 6105);
            }
            (Patch::V1_14b, Some([2, ..])) => (header.version, header.build) = (10_100, 6114),
            (_, Some([1, minor, ..])) => header.version = *minor,
            _ => {}
        }
        if header.product.is_some() && old.product.is_some() {
            header.product = old.product;
        }
        header.flags = old.flags;
        header.length_ms = old.length_ms;
        Self {
            header,
            patch,
            old_observers: old.observers_team(),
            unfit,
            has_profile: false,
            dropped: BTreeMap::new(),
        }
    }

    pub(crate) fn record(
        &mut self,
        time: Time,
        mut record: Record,
        output: &mut Vec<Record>,
    ) -> Result<()> {
        let is_shifted = self.patch >= Patch::V2_0_2;
        match &mut record {
            Record::TimeSlot(slot) => {
                let mut outcome = Ok(());
                retain(slot, |action| {
                    let Err(error) = self.check(action) else { return true };
                    if outcome.is_ok() {
                        outcome = self.leave_out(action.name(), time, error);
                    }
                    false
                });
                outcome?;
            }
            Record::Notice(Notice::Chat(_)) if !self.header.has_chat() => {
                return self.leave_out(
                    "Chat",
                    time,
                    Error::unrepresentable("replays before 1.07 have no chat"),
                );
            }
            Record::Notice(Notice::Profile(profile) | Notice::ShiftedProfile(profile)) => {
                let notice = if is_shifted { Notice::ShiftedProfile } else { Notice::Profile };
                self.has_profile = self.header.has_profiles(is_shifted);
                if self.has_profile {
                    output.push(Record::Notice(notice(std::mem::take(profile))));
                } else {
                    *self.dropped.entry("account records").or_default() += 1;
                }
                return Ok(());
            }
            Record::Notice(Notice::Slots(table)) => {
                // Readers learn of the new ids from such a record alone, so there has to be one.
                if is_shifted && !self.has_profile {
                    let mark = Profile { subtype: SKINS, ..Profile::default() };
                    output.push(Record::Notice(Notice::ShiftedProfile(mark)));
                }
                self.slots(table)?;
            }
            _ => {}
        }
        output.push(record);
        Ok(())
    }

    fn check(&self, action: &Action) -> Result<()> {
        if action.undecoded().is_some() || is_alliance_as_payload(action, self.patch) {
            return Err(Error::unrepresentable("its bytes would mean something else there"));
        }
        action.encode(self.patch).map(drop)
    }

    fn leave_out(&mut self, name: &'static str, time: Time, cause: Error) -> Result<()> {
        if self.unfit == Unfit::Refuse {
            let release = self.header.release();
            return Err(cause.context(format!("{release} cannot hold the {name} at {time} ms")));
        }
        *self.dropped.entry(name).or_default() += 1;
        Ok(())
    }

    fn slots(&self, table: &mut SlotTable) -> Result<()> {
        let observers = self.header.observers_team();
        for slot in &mut table.slots {
            slot.team = match slot.team {
                team if team == self.old_observers => observers,
                team if team == observers && slot.is_taken() => {
                    return Err(Error::invalid(format!(
                        "before 1.29, team {} is that of the observers",
                        team + 1
                    )));
                }
                team => team,
            };
            slot.ai_level =
                self.header.has_ai_levels().then_some(slot.ai_level.unwrap_or(Slot::NORMAL_AI));
            slot.handicap =
                self.header.has_handicaps().then_some(slot.handicap.unwrap_or(Slot::NO_HANDICAP));
        }
        Ok(())
    }

    pub(crate) fn warning(&self) -> Option<Warning> {
        if self.dropped.is_empty() {
            return None;
        }
        let counts: Vec<_> =
            self.dropped.iter().map(|(name, count)| format!("{name} ({count})")).collect();
        let release = self.header.release();
        let message = format!("left out, since {release} cannot hold them: {}", counts.join(", "));
        Some(Warning::new(WarningKind::LeftOut, message))
    }
}
