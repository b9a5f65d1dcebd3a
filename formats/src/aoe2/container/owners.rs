//! Who gave the orders to train that name no player.

use std::collections::HashMap;

use crate::PlayerId;
use crate::aoe2::{Action, ObjectId};

/// What the actions have shown of who owns what.
#[derive(Default)]
pub(super) struct Owners {
    /// `None` if several players have used it.
    known: HashMap<ObjectId, Option<PlayerId>>,
    /// The objects that were selected together with each, and so share its owner.
    links: HashMap<ObjectId, Vec<ObjectId>>,
}

impl Owners {
    pub(super) fn see(&mut self, action: &Action) {
        let objects = match action {
            Action::Research(own) => std::slice::from_ref(&own.building),
            Action::AiTrain(own) => std::slice::from_ref(&own.building),
            Action::Buy(own) => std::slice::from_ref(&own.market),
            Action::Sell(own) => std::slice::from_ref(&own.market),
            Action::Delete(own) => std::slice::from_ref(&own.object),
            Action::Order(own) => own.units.listed(),
            Action::Move(own) => own.units.listed(),
            Action::Waypoint(own) => own.units.listed(),
            Action::GatherPoint(own) => return self.link(&own.units),
            Action::MultiQueue(own) => return self.link(&own.units),
            _ => return,
        };
        let Some(player) = action.player().filter(|player| player.0 != 0) else { return };
        for object in objects {
            self.known.entry(*object).or_insert(Some(player)).take_if(|other| *other != player);
        }
    }

    fn link(&mut self, objects: &[ObjectId]) {
        for pair in objects.windows(2) {
            self.links.entry(pair[0]).or_default().push(pair[1]);
            self.links.entry(pair[1]).or_default().push(pair[0]);
        }
    }

    /// Spreads each owner over the objects that are linked, unless they show several.
    pub(super) fn settle(&mut self) {
        for start in self.links.keys().copied().collect::<Vec<_>>() {
            let (mut group, mut next) = (vec![start], 0);
            while let Some(object) = group.get(next).copied() {
                group.extend(self.links.remove(&object).unwrap_or_default());
                next += 1;
            }
            let mut owners = group.iter().filter_map(|object| self.of(*object));
            let owner = owners.next().filter(|first| owners.all(|other| other == *first));
            for object in group {
                self.known.entry(object).or_insert(owner);
            }
        }
    }

    pub(super) fn of(&self, object: ObjectId) -> Option<PlayerId> {
        *self.known.get(&object)?
    }
}
