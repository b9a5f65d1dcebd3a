//! For actions that carry their length: each id that no layout fits, and the layout nearest to it.

use std::collections::{BTreeMap, BTreeSet};

use actionwire_schema::model::{Extent, Shape};
use actionwire_schema::{ActionId, ErrorKind};

use super::report::{Change, Inference, Kind, Nearest, amount, excerpt};
use super::table::{Entry, Table};
use super::{paste, place};

const MOST_COMPARED: usize = 64;
const MOST_SIZES_SHOWN: usize = 8;

pub(super) fn infer(table: &Table, messages: &[&[u8]]) -> Inference {
    let (mut strangers, mut sound) = (BTreeMap::<_, Vec<_>>::new(), BTreeSet::new());
    let mut found = Inference::default();
    for message in messages {
        let id = table.id(message).map(|(id, _)| id);
        if table.decode(message).is_ok_and(|length| length == message.len()) {
            sound.extend(id);
            continue;
        }
        found.failing_before += 1;
        if let Some(id) = id {
            strangers.entry(id).or_default().push(*message);
        }
    }
    found.changes = strangers.iter().map(|(id, own)| change(table, *id, own, &sound)).collect();
    let explained = found.changes.iter().filter(|change| change.kind != Kind::Altered);
    found.failing_after =
        found.failing_before - explained.map(|change| change.evidence).sum::<usize>();
    found
}

/// How many more bytes `message` has than the entry's layout takes; `None` if a value is wrong.
fn surplus(table: &Table, entry: &Entry, message: &[u8]) -> Option<isize> {
    let fixed = entry
        .rows
        .iter()
        .filter(|row| !row.path.contains("[]"))
        .filter_map(|row| row.shape.bits(false));
    let least = table.id_bytes(entry.id).len() + usize::try_from(fixed.sum::<u64>() / 8).ok()?;
    match table.length_as(message, entry.id) {
        Ok(length) => message.len().checked_signed_diff(length),
        Err(error) if error.kind() == ErrorKind::Truncated && message.len() >= least => None,
        Err(_) => message.len().checked_signed_diff(least).filter(|surplus| *surplus != 0),
    }
}

fn fits_anything(entry: &Entry) -> bool {
    entry.rows.iter().any(|row| matches!(row.shape, Shape::Bytes { extent: Extent::ToEnd }))
}

fn change(table: &Table, id: ActionId, messages: &[&[u8]], sound: &BTreeSet<ActionId>) -> Change {
    let compared: Vec<_> =
        messages.iter().step_by(messages.len().div_ceil(MOST_COMPARED)).copied().collect();
    let distance = |entry: &Entry| {
        let miss = |own: &&[u8]| surplus(table, entry, own).map_or(own.len(), isize::unsigned_abs);
        compared.iter().map(miss).sum::<usize>().div_ceil(compared.len())
    };
    let mut ranked: Vec<_> = table
        .entries
        .values()
        .filter(|entry| !fits_anything(entry))
        .map(|entry| (distance(entry), entry))
        .collect();
    ranked.sort_by_key(|(distance, entry)| {
        (*distance, entry.id != id, sound.contains(&entry.id), entry.id.0.abs_diff(id.0))
    });
    let mut sizes = BTreeMap::new();
    for message in messages {
        *sizes.entry(message.len()).or_default() += 1;
    }
    let size = sizes.keys().next().copied().filter(|_| sizes.len() == 1);
    let mut change = match table.entries.get(&id) {
        Some(entry) => altered(table, entry, messages),
        None => paste::added(table, id, size),
    };
    let shown: Vec<_> = sizes
        .iter()
        .take(MOST_SIZES_SHOWN)
        .map(|(size, count)| format!("{size} (×{count})"))
        .collect();
    let more = if sizes.len() > MOST_SIZES_SHOWN { ", …" } else { "" };
    let nearest =
        ranked.first().map(|(distance, entry)| Nearest { action: entry.name, distance: *distance });
    let closeness = nearest.as_ref().map(|Nearest { action, distance }| match distance {
        0 => format!("; the layout of {action} fits"),
        _ => format!("; the nearest layout is that of {action}, {} off", amount(distance, "byte")),
    });
    change.description = format!(
        "{}. Sizes: {}{more}{}",
        change.description,
        shown.join(", "),
        closeness.unwrap_or_default()
    );
    let absent =
        ranked.iter().filter(|(distance, entry)| *distance == 0 && !sound.contains(&entry.id));
    change.alternatives = absent
        .take(2)
        .map(|(_, entry)| format!("{} moved from {} to {id}", entry.name, entry.id))
        .collect();
    let samples =
        messages.iter().step_by(messages.len().div_ceil(3)).map(|own| excerpt(own)).collect();
    Change { size, sizes, nearest, samples, evidence: messages.len(), ..change }
}

fn altered(table: &Table, entry: &Entry, messages: &[&[u8]]) -> Change {
    let surpluses: BTreeSet<_> = messages.iter().map(|own| surplus(table, entry, own)).collect();
    if let (1, Some(Some(by))) = (surpluses.len(), surpluses.first()) {
        let places =
            if entry.size.is_some() { place::likeliest(entry, *by, messages) } else { vec![None] };
        return paste::resized(entry, *by, &places, messages);
    }
    let description = format!("{}, {}, no longer fits its layout", entry.name, entry.id);
    Change {
        was: Some(entry.id),
        action: Some(entry.name),
        ..Change::new(entry.id, Kind::Altered, description)
    }
}
