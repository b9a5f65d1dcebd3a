//! A decompressed stream, and what is learned from it before its actions are read.
//!
//! The notices at its start are the lobby. The layouts of its actions depend on the patch, which
//! the header mostly tells. But some patches kept the version of the one before, and some headers
//! have no version at all, and then the stream itself has to show which layouts fit.

use actionwire_schema::Actions;

use super::frames::Walker;
use super::framing::RawRecord;
use super::{Header, Lobby, Notice};
use crate::replay::VersionedHeader;
use crate::warcraft3::{Action, Patch};
use crate::{Error, Result, Timed};

/// A player's number is one byte, so no real lobby has more players beside its host.
const MOST_OTHER_PLAYERS: usize = u8::MAX as usize;

/// A stream, and what is needed to read it.
#[derive(Clone, Copy)]
pub(crate) struct Stream<'a> {
    pub(crate) bytes: &'a [u8],
    pub(crate) header: &'a Header,
    /// Why it ends early, if it does.
    pub(crate) damage: Option<&'a Error>,
}

/// The offset after a stream's opening notices.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LobbyEnd(usize);

impl<'a> Stream<'a> {
    pub(crate) fn walk(self, patch: Patch) -> Walker<'a> {
        Walker::new(self, 0, patch)
    }

    pub(crate) fn actions(self, patch: Patch) -> impl Iterator<Item = Result<Timed<Action>>> {
        self.walk(patch).into_actions()
    }

    /// Like [`Self::actions`], but does not decode the lobby again.
    pub(crate) fn actions_after(
        self,
        LobbyEnd(start): LobbyEnd,
        patch: Patch,
    ) -> impl Iterator<Item = Result<Timed<Action>>> {
        Walker::new(self, start, patch).into_actions()
    }

    /// The notices that come before any other record, each with the offset of its end.
    pub(crate) fn opening(self) -> impl Iterator<Item = (Notice, usize)> {
        let mut walker = self.walk(self.header.framing());
        std::iter::from_fn(move || match walker.next_raw_record()? {
            Ok(RawRecord::Notice(notice)) => Some((*notice, walker.offset())),
            _ => None,
        })
    }

    pub(crate) fn lobby(self) -> (Lobby, LobbyEnd) {
        let mut lobby = Lobby::default();
        let mut lobby_end = LobbyEnd(0);
        for (notice, notice_end) in self.opening() {
            lobby_end = LobbyEnd(notice_end);
            match notice {
                Notice::Game(game) => lobby.game = Some(*game),
                Notice::Player(record) if lobby.others.len() < MOST_OTHER_PLAYERS => {
                    lobby.others.push(record.player);
                }
                Notice::Slots(slots) => lobby.slots = Some(slots),
                _ => {}
            }
        }
        (lobby, lobby_end)
    }

    /// The header's era or, where that leaves a choice, the one whose table splits the most blocks.
    /// Of those that do equally well, it is the one that the header makes likeliest.
    pub(crate) fn era(self) -> Patch {
        let candidates = self.header.eras();
        if let [only] = candidates[..] {
            return only;
        }
        // Only 2.0.2 and later write this record, so it settles the question.
        if candidates.contains(&Patch::V2_0_2)
            && self.opening().any(|(notice, _)| matches!(notice, Notice::ShiftedProfile(_)))
        {
            return Patch::V2_0_2;
        }
        let mut best_era = Patch::V1_14b;
        let mut fewest_failures = usize::MAX;
        for era in candidates {
            let actions = self.actions(era).flatten();
            let undecoded = actions.filter(|timed| timed.action.undecoded().is_some());
            // An era that has failed as often as the best one cannot win, so counting stops there.
            let failures = undecoded.take(fewest_failures).count();
            if failures < fewest_failures {
                best_era = era;
                fewest_failures = failures;
            }
        }
        best_era
    }

    /// Whether two eras find the same actions in it.
    pub(crate) fn reads_alike(self, one: Patch, other: Patch) -> bool {
        let found_by =
            |era| self.actions(era).flatten().map(|timed| (timed.offset, timed.action.name()));
        found_by(one).eq(found_by(other))
    }
}
