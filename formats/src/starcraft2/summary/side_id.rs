//! How the tracker and the metadata number the players, and which slot each number stands for.

use std::collections::BTreeMap;

use crate::starcraft2::members::PlayerSetup;

/// A player as the tracker and the metadata number them, which is not as events do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SideId(pub(super) i64);

impl SideId {
    const NEUTRAL: i64 = 0;
    const HOSTILE: i64 = 16;

    /// The side that a field of the tracker names, if there can be one with that number.
    pub(super) fn of(number: Option<i64>) -> Option<Self> {
        match number? {
            number @ Self::NEUTRAL..=Self::HOSTILE => Some(Self(number)),
            _ => None,
        }
    }
}

/// The index of each side's slot in the lobby, which the tracker's first events give.
#[derive(Default)]
pub(super) struct Placing(BTreeMap<SideId, i64>);

impl Placing {
    pub(super) fn see(&mut self, setup: &PlayerSetup) {
        if let Some((side, slot)) = SideId::of(setup.player_id).zip(setup.slot_id.flatten()) {
            self.0.insert(side, slot);
        }
    }

    /// The side that has this slot.
    pub(super) fn side_of(&self, slot_index: usize) -> Option<SideId> {
        let slot = i64::try_from(slot_index).ok()?;
        // An early tracker gives no side its slot, and older replays have no tracker at all. The
        // sides are then numbered from 1 in the order of the slots.
        if self.0.is_empty() {
            return Some(SideId(slot + 1));
        }
        self.0.iter().find(|(_, placed)| **placed == slot).map(|(side, _)| *side)
    }
}
