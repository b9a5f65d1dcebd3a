//! Actions per minute, by the standard in section 1.1 of blue and nagger's description.

use std::collections::BTreeMap;
use std::time::Duration;

use actionwire_schema::Meta;

use crate::replay::Apm;
use crate::warcraft3::container::frames::Walker;
use crate::warcraft3::container::framing::RawRecord;
use crate::warcraft3::{Action, ApmRule, Lobby, Notice, SelectMode, SubgroupIndex};
use crate::{BlockIndex, Clock, PlayerId, Result, Timed};

fn counts(action: &Action, previous: Option<&Action>) -> bool {
    match action.meta() {
        ApmRule::Always => true,
        ApmRule::UnlessAutomatic => !is_automatic(action, previous),
        ApmRule::Never => false,
    }
}

fn is_automatic(action: &Action, previous: Option<&Action>) -> bool {
    match (previous, action) {
        (Some(Action::ChangeSelection(before)), Action::ChangeSelection(change)) => {
            before.mode == SelectMode::REMOVE && change.mode != SelectMode::REMOVE
        }
        (_, Action::SelectSubgroupByIndex(select)) => {
            let follows_update = matches!(previous, Some(Action::SelectSubgroupByIndex(before)) if before.index == SubgroupIndex::UPDATE);
            follows_update || [SubgroupIndex(0), SubgroupIndex::UPDATE].contains(&select.index)
        }
        _ => false,
    }
}

#[derive(Default)]
struct Tally {
    actions: u64,
    left_after: Option<Duration>,
}

/// Counts a replay's actions as they go by.
pub(crate) struct Counter {
    tallies: BTreeMap<PlayerId, Tally>,
    previous: Option<(Option<BlockIndex>, Action)>,
}

impl Counter {
    pub(crate) fn new(lobby: &Lobby) -> Self {
        let tallies = lobby.players().map(|player| (player.id, Tally::default())).collect();
        Self { tallies, previous: None }
    }

    /// Counts all that is left of a stream, and shows each action to `see`.
    pub(crate) fn count_all(
        &mut self,
        walker: &mut Walker,
        clock: &Clock,
        mut see: impl FnMut(&Timed<Action>),
    ) -> Result<()> {
        while let Some(frame) = walker.next_raw_record().transpose()? {
            if let RawRecord::Notice(notice) = frame
                && let Notice::Leave(leave) = *notice
            {
                self.leave(leave.player, clock.at(walker.time()));
            }
            while let Some(player) = walker.next_block().transpose()? {
                self.meet(player);
                while let Some(timed) = walker.next_action() {
                    see(&timed);
                    self.count(player, timed);
                }
            }
        }
        Ok(())
    }

    /// Lists a player whether or not an action follows.
    pub(crate) fn meet(&mut self, player: PlayerId) {
        self.tallies.entry(player).or_default();
    }

    /// Gives whether the action counts.
    pub(crate) fn count(
        &mut self,
        player: PlayerId,
        Timed { block, action, .. }: Timed<Action>,
    ) -> bool {
        let previous =
            self.previous.as_ref().filter(|(previous_block, _)| *previous_block == block);
        let is_counted = counts(&action, previous.map(|(_, previous)| previous));
        self.tallies.entry(player).or_default().actions += u64::from(is_counted);
        self.previous = Some((block, action));
        is_counted
    }

    pub(crate) fn leave(&mut self, player: PlayerId, now: Duration) {
        self.tallies.entry(player).or_default().left_after.get_or_insert(now);
    }

    pub(crate) fn finish(self, length: Duration) -> Vec<Apm> {
        let figure = |(player, tally): (_, Tally)| Apm {
            player,
            actions: tally.actions,
            played: tally.left_after.unwrap_or(length),
        };
        self.tallies.into_iter().map(figure).collect()
    }
}
