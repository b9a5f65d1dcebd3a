//! The common actions in a few words, for the table of `actionwire dump`.

use crate::summary::Name;
use crate::warcraft3::{AbilityFlags, Action, ItemId, ObjectId, Order, Point};

/// `name_of` names things as the replay's map does.
pub(crate) fn action(action: &Action, name_of: impl Fn(ItemId) -> Name) -> Option<String> {
    let item = |id: ItemId| item(id, &name_of(id));
    let order = |order: &Order, target: String| {
        let flags = Some(order.flags).filter(|flags| *flags != AbilityFlags::empty());
        let flags = flags.map(|flags| format!(" {flags:?}")).unwrap_or_default();
        format!("{}{target}{}{flags}", item(order.item), object("from", order.source))
    };
    let key = |group: crate::warcraft3::ControlGroup| group.key().map(|key| format!("key {key}"));
    Some(match action {
        Action::Order(plain) => order(plain, String::new()),
        Action::PointOrder(point) => order(&point.order, at(point.at)),
        Action::ObjectOrder(target) => {
            order(&target.order, at(target.at) + &object("on", target.target))
        }
        Action::GiveItem(give) => {
            order(&give.order, object("of", give.item) + &at(give.at) + &object("to", give.target))
        }
        Action::FoggedOrder(fogged) => {
            order(&fogged.order, format!("{} on {} in the fog", at(fogged.at), fogged.target.kind))
        }
        Action::ChangeSelection(change) => format!("{} {:?}", change.mode, change.units),
        Action::AssignGroup(assign) => format!("{} = {:?}", key(assign.group)?, assign.units),
        Action::SelectGroup(select) => key(select.group)?,
        Action::SelectSubgroup(select) => item(select.kind) + &object("from", select.first),
        Action::Dequeue(dequeue) => {
            format!("{} in place {}", item(dequeue.item), dequeue.place)
        }
        Action::Ping(ping) => at(ping.at).trim_start().to_owned(),
        _ => return None,
    })
}

fn at(Point { x, y }: Point) -> String {
    format!(" at ({x:.0}, {y:.0})")
}

fn object(preposition: &str, object: ObjectId) -> String {
    if object == ObjectId::NONE { String::new() } else { format!(" {preposition} {object:?}") }
}

fn item(item: ItemId, name: &Name) -> String {
    match (&name.english, item.code()) {
        (Some(english), Some(_)) => format!("{english} ({item})"),
        (Some(order), None) => order.to_string(),
        (None, _) => item.to_string(),
    }
}
