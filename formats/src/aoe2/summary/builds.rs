//! Build orders. They list what was ordered, which may have failed or been cancelled.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use super::lobby::Lobby;
use super::owners::Owners;
use crate::PlayerId;
use crate::aoe2::summary::names::Subject;
use crate::aoe2::{Action, ObjectId, SaveVersion};
use crate::replay::bounds::Capped;
use crate::summary::{Match, Role, Step};

/// Who gave an order, as far as the action itself tells.
#[derive(Clone, Copy)]
enum Giver {
    Player(PlayerId),
    /// Before the Definitive Edition, a queue names only its building.
    OwnerOf {
        building: Option<ObjectId>,
        has_tail: bool,
    },
}

struct Order {
    time: Duration,
    giver: Giver,
    subject: Subject,
    amount: Option<u32>,
}

/// How many units an action orders. It is the same however many buildings are selected.
fn amount(action: &Action) -> Option<u32> {
    match action {
        Action::Queue(queue) => queue.amount.try_into().ok(),
        Action::MultiQueue(queue) => Some(queue.amount.into()),
        Action::QueueInBuildings(queue) => queue.amount.try_into().ok(),
        Action::AiTrain(_) => Some(1),
        _ => None,
    }
}

pub(super) struct Builds {
    orders: Capped<Order>,
    owners: Owners,
    version: SaveVersion,
}

impl Builds {
    pub(super) fn new(version: SaveVersion) -> Self {
        Self { orders: Capped::steps(), owners: Owners::default(), version }
    }

    pub(super) fn see(&mut self, action: &Action, player: Option<PlayerId>, time: Duration) {
        if self.version < SaveVersion::V12_97 {
            self.owners.see(action, player);
        }
        let Some(subject) = Subject::of(action) else { return };
        let giver = match (player, action) {
            (Some(player), _) => Giver::Player(player),
            (None, Action::Queue(queue)) => {
                Giver::OwnerOf { building: Some(queue.building), has_tail: !queue.tail.is_empty() }
            }
            (None, Action::MultiQueue(queue)) => Giver::OwnerOf {
                building: queue.units.first().copied(),
                has_tail: !queue.tail.is_empty(),
            },
            (None, _) => return,
        };
        self.orders.push(Order { time, giver, subject, amount: amount(action) });
    }

    pub(super) fn finish(self, game: &mut Match, lobby: &Lobby) {
        let orders = self.orders.finish(&mut game.problems);
        let owners = self.owners.finish(&mut game.problems);
        let senders = Senders::of(lobby, &orders);
        let mut builds = HashMap::<_, Vec<_>>::new();
        for Order { time, giver, subject, amount } in orders {
            let player = match giver {
                Giver::Player(player) => Some(player),
                Giver::OwnerOf { building, has_tail } => {
                    let sender = if has_tail { senders.with_tail } else { senders.without_tail };
                    sender.or_else(|| *owners.get(&building?)?)
                }
            };
            let Some(player) = player else { continue };
            let step = Step::ordered(time, subject.name(lobby.data_set, self.version));
            builds.entry(player).or_default().push(Step { amount, ..step });
        }
        // Those who share a civilisation share its orders.
        for player in &mut game.players {
            player.build = player.id.and_then(|id| builds.get(&id)).cloned().unwrap_or_default();
        }
    }
}

/// Whose the queues are that name no player, where the seats alone tell.
struct Senders {
    with_tail: Option<PlayerId>,
    without_tail: Option<PlayerId>,
}

impl Senders {
    fn of(lobby: &Lobby, orders: &[Order]) -> Self {
        let people = lobby.seats.iter().filter(|seat| seat.role == Some(Role::Player));
        let people: Vec<_> = people.filter_map(|seat| seat.number).collect();
        let numbers: BTreeSet<_> = people.iter().copied().collect();
        if numbers.len() == 1 {
            let only = numbers.first().copied();
            return Self { with_tail: only, without_tail: only };
        }
        // In the editions that have tails, an action has one if it came from another machine.
        let has_tails =
            orders.iter().any(|order| matches!(order.giver, Giver::OwnerOf { has_tail: true, .. }));
        let Some(owner) = lobby.owner.filter(|owner| has_tails && numbers.contains(owner)) else {
            return Self { with_tail: None, without_tail: None };
        };
        // The orders of the owner's partner come from another machine too.
        let has_partner = people.iter().filter(|number| **number == owner).count() > 1;
        let knows_all_slots = lobby.seats.iter().all(|seat| seat.slot.is_some());
        let other = numbers.iter().copied().find(|number| *number != owner);
        let is_duel = numbers.len() == 2 && !has_partner && knows_all_slots;
        Self { with_tail: if is_duel { other } else { None }, without_tail: Some(owner) }
    }
}
