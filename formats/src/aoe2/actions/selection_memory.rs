use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use crate::PlayerId;
use crate::aoe2::{Action, Move, ObjectId, Order, Selection, Waypoint};

/// Resolves [`Selection::Previous`]: it means the last units that the same player listed in an
/// order, a move or a waypoint. No other action changes that.
///
/// ```no_run
/// use actionwire_formats::aoe2::{Replay, SelectionMemory};
/// use actionwire_formats::prelude::*;
///
/// # fn main() -> actionwire_formats::Result<()> {
/// for timed in SelectionMemory::resolving(Replay::open("game.mgx")?.actions()) {
///     println!("{:?}", timed?.action);
/// }
/// # Ok(()) }
/// ```
#[derive(Clone, Debug, Default)]
pub struct SelectionMemory {
    last_listed: BTreeMap<PlayerId, Vec<ObjectId>>,
}

impl SelectionMemory {
    /// Remembers the units that `action` lists, or fills them in. At the start of a restored game
    /// there may be none to fill in, and the selection stays `Previous`.
    pub fn resolve(&mut self, action: &mut Action) {
        let (Action::Order(Order { player, units, .. })
        | Action::Move(Move { player, units, .. })
        | Action::Waypoint(Waypoint { player, units, .. })) = action
        else {
            return;
        };
        match units {
            Selection::Units(listed) => {
                self.last_listed.entry(*player).or_default().clone_from(listed);
            }
            Selection::Previous => {
                if let Some(listed) = self.last_listed.get(player) {
                    *units = Selection::Units(listed.clone());
                }
            }
        }
    }

    /// The same actions, with their selections resolved.
    pub fn resolving<I>(actions: I) -> impl Iterator<Item = I::Item>
    where
        I: IntoIterator<Item = crate::Result<crate::Timed<Action>>>,
    {
        let mut memory = Self::default();
        actions.into_iter().map(move |mut timed| {
            if let Ok(timed) = &mut timed {
                memory.resolve(&mut timed.action);
            }
            timed
        })
    }
}
