//! Actions per minute, by the standard in section 1.1 of blue and nagger's description.

use std::collections::BTreeMap;
use std::time::Duration;

use actionwire_schema::Meta;

use super::Lobby;
use crate::replay::{Apm, BlockIndex, PlayerId, Time, Timed};
use crate::warcraft3::{Action, ApmRule, SelectMode, SubgroupIndex};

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
pub(super) struct Counter {
    tallies: BTreeMap<PlayerId, Tally>,
    previous: Option<(Option<BlockIndex>, Action)>,
    paused_ms: u64,
    paused_at: Option<Time>,
}

impl Counter {
    pub(super) fn new(lobby: &Lobby) -> Self {
        let tallies = lobby.players().map(|player| (player.id, Tally::default())).collect();
        Self { tallies, previous: None, paused_ms: 0, paused_at: None }
    }

    fn played(&self, now: Time) -> Duration {
        Duration::from_millis(self.paused_at.unwrap_or(now).0 - self.paused_ms)
    }

    /// Lists a player whether or not an action follows.
    pub(super) fn meet(&mut self, player: PlayerId) {
        self.tallies.entry(player).or_default();
    }

    /// Gives whether the action counts.
    pub(super) fn count(
        &mut self,
        player: PlayerId,
        Timed { time, block, action, .. }: Timed<Action>,
    ) -> bool {
        match action {
            Action::Pause(_) => _ = self.paused_at.get_or_insert(time),
            Action::Resume(_) => self.paused_ms += time.0 - self.paused_at.take().unwrap_or(time).0,
            _ => {}
        }
        let previous = self.previous.as_ref().filter(|(own, _)| *own == block);
        let is_counted = counts(&action, previous.map(|(_, previous)| previous));
        self.tallies.entry(player).or_default().actions += u64::from(is_counted);
        self.previous = Some((block, action));
        is_counted
    }

    pub(super) fn leave(&mut self, player: PlayerId, now: Time) {
        let after = self.played(now);
        self.tallies.entry(player).or_default().left_after.get_or_insert(after);
    }

    pub(super) fn finish(self, end: Time) -> Vec<Apm> {
        let played = self.played(end);
        let figure = |(player, tally): (_, Tally)| Apm {
            player,
            actions: tally.actions,
            played: tally.left_after.unwrap_or(played),
        };
        self.tallies.into_iter().map(figure).collect()
    }
}
