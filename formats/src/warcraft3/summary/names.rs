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

/// The race that alone can order it.
pub(crate) fn race(item: ItemId) -> Option<&'static str> {
    TABLE.get(&item).map(|entry| entry.scope).filter(|race| *race != "Neutral")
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
