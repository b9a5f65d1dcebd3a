//! Players click a technology several times, and each click is an action.

use std::collections::HashMap;
use std::time::Duration;

use crate::PlayerId;
use crate::aoe2::TypeId;

/// A click that follows the last one within this time belongs to the same order.
const SAME_ORDER: Duration = Duration::from_secs(2);

/// When each player last clicked each technology.
#[derive(Default)]
pub(super) struct Repeats(HashMap<(PlayerId, TypeId), Duration>);

impl Repeats {
    /// Takes note of a click, and tells whether it only repeats the one before.
    pub(super) fn is_repeat(
        &mut self,
        player: PlayerId,
        technology: TypeId,
        now: Duration,
    ) -> bool {
        self.0.insert((player, technology), now).is_some_and(|last| now <= last + SAME_ORDER)
    }
}
