//! The English names of codes.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::summary::{Kind, Name, NameRow, name_rows};
use crate::warcraft3::{Action, ItemId, Order, Patch};

static TABLE: LazyLock<HashMap<ItemId, NameRow>> = LazyLock::new(|| {
    name_rows(include_str!("names.txt"))
        .filter_map(|entry| Some((entry.code.parse().ok()?, entry)))
        .collect()
});

impl ItemId {
    /// What it is called in English, and what sort of thing it is.
    pub fn name(self, patch: Patch) -> Name {
        match (TABLE.get(&self), self.order()) {
            (Some(entry), _) => Name::new(self.to_string(), entry.sort(), Some(entry.english)),
            (_, Some(_)) => {
                Name::new(self.0.to_string(), Some(Kind::Order), self.order_name(patch))
            }
            _ => Name::new(
                self.code().map_or_else(|| self.0.to_string(), |_| self.to_string()),
                None,
                None,
            ),
        }
    }
}

pub(crate) fn is_known(item: ItemId) -> bool {
    TABLE.contains_key(&item)
}

pub(super) fn row(item: ItemId) -> Option<&'static NameRow> {
    TABLE.get(&item)
}

/// The hero who can learn it, if it is a skill.
pub(super) fn hero_with(skill: &NameRow) -> Option<&'static NameRow> {
    if skill.sort() == Some(Kind::Skill) { row(skill.scope.parse().ok()?) } else { None }
}

/// How often a skill can be learnt.
pub(super) fn ranks(skill: &NameRow) -> usize {
    if skill.kind == "ultimate" { 1 } else { 3 }
}

/// The race that alone can order it.
pub(super) fn race(thing: &NameRow) -> Option<&'static str> {
    match hero_with(thing).unwrap_or(thing).scope {
        "Neutral" => None,
        race => Some(race),
    }
}

fn order_of(action: &Action) -> Option<&Order> {
    Some(match action {
        Action::Order(order) => order,
        Action::PointOrder(aimed) => &aimed.order,
        Action::ObjectOrder(aimed) => &aimed.order,
        Action::FoggedOrder(aimed) => &aimed.order,
        _ => return None,
    })
}

/// The thing or the order that an action is about.
pub(crate) fn subject(action: &Action) -> Option<ItemId> {
    Some(match action {
        Action::GiveItem(give) => give.order.item,
        Action::SelectSubgroup(select) => select.kind,
        Action::Dequeue(dequeue) => dequeue.item,
        other => order_of(other)?.item,
    })
}
