//! Actions per minute, by the standard in section 1.1 of blue and nagger's description.

use std::collections::BTreeMap;
use std::time::Duration;

use actionwire_schema::Meta;

use super::{Action, Notice, Record, Replay, SelectMode, SubgroupIndex};
use crate::stats::Apm;

/// Whether an action counts towards APM. Each layout declares it with `#[meta]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ApmRule {
    /// It counts.
    Always,
    /// It counts unless the game made it, which the action before it in its block shows.
    UnlessAutomatic,
    /// It does not count.
    #[default]
    Never,
}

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
    left_at: Option<Duration>,
}

/// Counts up to the end of the replay or its damage.
pub(super) fn of(replay: &Replay) -> Vec<Apm> {
    let mut tallies: BTreeMap<_, _> =
        replay.lobby().players().map(|player| (player.id, Tally::default())).collect();
    let (mut played, mut is_paused) = (Duration::ZERO, false);
    for record in replay.records().map_while(Result::ok) {
        match record {
            Record::TimeSlot(slot) => {
                // The increment has passed before the slot's actions take effect.
                if !is_paused {
                    played += Duration::from_millis(slot.increment_ms.into());
                }
                for block in &slot.blocks {
                    let (tally, mut previous) = (tallies.entry(block.player).or_default(), None);
                    for action in &block.actions {
                        match action {
                            Action::Pause(_) => is_paused = true,
                            Action::Resume(_) => is_paused = false,
                            _ => {}
                        }
                        tally.actions += u64::from(counts(action, previous.replace(action)));
                    }
                }
            }
            Record::Notice(Notice::Leave(leave)) => {
                tallies.entry(leave.player).or_default().left_at.get_or_insert(played);
            }
            _ => {}
        }
    }
    let figure = |(player, tally): (_, Tally)| Apm {
        player,
        actions: tally.actions,
        played: tally.left_at.unwrap_or(played),
    };
    tallies.into_iter().map(figure).collect()
}
