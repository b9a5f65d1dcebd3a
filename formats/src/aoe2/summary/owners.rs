//! Who gave the orders to train that name no player.

use std::collections::{BTreeSet, HashMap};

use crate::aoe2::{Action, ObjectId};
use crate::replay::bounds::{MOST_STEPS, too_many};
use crate::{PlayerId, ProblemList};

/// What the actions have shown of who owns what.
#[derive(Default)]
pub(super) struct Owners {
    /// `None` if several players have used it.
    known: HashMap<ObjectId, Option<PlayerId>>,
    /// Pairs of objects that were selected together, and so share their owner.
    links: BTreeSet<(ObjectId, ObjectId)>,
    has_overflowed: bool,
}

impl Owners {
    pub(super) fn see(&mut self, action: &Action, player: Option<PlayerId>) {
        let objects = match action {
            Action::Research(research) => std::slice::from_ref(&research.building),
            Action::AiTrain(train) => std::slice::from_ref(&train.building),
            Action::Buy(buy) => std::slice::from_ref(&buy.market),
            Action::Sell(sale) => std::slice::from_ref(&sale.market),
            Action::Delete(delete) => std::slice::from_ref(&delete.object),
            Action::Order(order) => order.units.listed(),
            Action::Move(order) => order.units.listed(),
            Action::Waypoint(order) => order.units.listed(),
            Action::GatherPoint(point) => return self.link(&point.units),
            Action::MultiQueue(queue) => return self.link(&queue.units),
            _ => return,
        };
        let Some(player) = player.filter(|player| player.0 != 0) else { return };
        for object in objects {
            if self.has_room() {
                self.known.entry(*object).or_insert(Some(player)).take_if(|other| *other != player);
            }
        }
    }

    fn link(&mut self, objects: &[ObjectId]) {
        for pair in objects.windows(2) {
            if self.has_room() {
                self.links.insert((pair[0], pair[1]));
            }
        }
    }

    fn has_room(&mut self) -> bool {
        self.has_overflowed |= self.known.len() + self.links.len() >= MOST_STEPS;
        !self.has_overflowed
    }

    /// Spreads each owner over the objects that are linked, unless they show several.
    pub(super) fn finish(
        mut self,
        problems: &mut ProblemList,
    ) -> HashMap<ObjectId, Option<PlayerId>> {
        if self.has_overflowed {
            problems.add(too_many("objects that were given orders", MOST_STEPS));
        }
        let mut neighbours = HashMap::<_, Vec<_>>::new();
        for (one, other) in &self.links {
            neighbours.entry(*one).or_default().push(*other);
            neighbours.entry(*other).or_default().push(*one);
        }
        for (start, _) in self.links {
            let mut group = vec![start];
            let mut next = 0;
            while let Some(object) = group.get(next) {
                group.extend(neighbours.remove(object).unwrap_or_default());
                next += 1;
            }
            let mut owners = group.iter().filter_map(|object| *self.known.get(object)?);
            let owner = owners.next().filter(|first| owners.all(|other| other == *first));
            for object in group {
                self.known.entry(object).or_insert(owner);
            }
        }
        self.known
    }
}
