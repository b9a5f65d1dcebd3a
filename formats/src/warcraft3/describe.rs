//! The common actions in a few words, for the table of `actionwire dump`.

use super::{AbilityFlags, Action, ItemId, ItemKind, ObjectId, Order, Patch, Point, Race};

pub(super) fn action(action: &Action, patch: Patch) -> Option<String> {
    let order = |order: &Order, target: String| {
        let flags = Some(order.flags).filter(|flags| *flags != AbilityFlags::empty());
        let flags = flags.map(|flags| format!(" {flags:?}")).unwrap_or_default();
        format!("{}{target}{}{flags}", item(order.item, patch), object("from", order.source))
    };
    let key = |group: super::ControlGroup| group.key().map(|key| format!("key {key}"));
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
        Action::SelectSubgroup(select) => item(select.kind, patch) + &object("from", select.first),
        Action::Dequeue(dequeue) => {
            format!("{} in place {}", item(dequeue.item, patch), dequeue.place)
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

fn item(item: ItemId, patch: Patch) -> String {
    if let (Some(_), Some(english)) = (item.code(), item.name(patch).english) {
        return format!("{english} ({item})");
    }
    let (race, kind) = match (item.order_name(patch), item.kind()) {
        (Some(name), _) => return name.to_owned(),
        (_, None) => return item.to_string(),
        (_, Some(ItemKind::Unit(race))) => (Some(race), "unit"),
        (_, Some(ItemKind::Hero(race))) => (Some(race), "hero"),
        (_, Some(ItemKind::Ability(race))) => (race, "ability"),
        (_, Some(ItemKind::Research(race))) => (race, "research"),
        (_, Some(ItemKind::Item)) => (None, "item"),
    };
    let race = race.map_or("", |race| match race {
        Race::Human => "human ",
        Race::NightElf => "night elf ",
        Race::Orc => "orc ",
        Race::Undead => "undead ",
    });
    format!("{item} ({race}{kind})")
}
