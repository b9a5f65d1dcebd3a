//! For actions that carry their length, so that each sample is one action.
//!
//! No search for their ends is needed. The samples that do not decode are grouped by id. If all of a
//! group miss their layout by the same number of bytes, the action has grown or shrunk. Every other
//! layout is tried on the group too, and the nearest is named, since the action may have moved.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use actionwire_schema::model::{Extent, Row, Shape};
use actionwire_schema::{ActionId, ErrorKind};

use super::reading::{MOST_ADDED, MOST_REMOVED, Place, Reading};
use super::report::{Change, Inference, Kind, Nearest, amount, excerpts, spread};
use super::table::{KnownAction, Table};
use super::{paste, place};

const MOST_COMPARED: usize = 64;
const MOST_SIZES_SHOWN: usize = 8;
const MOST_ALTERNATIVES: usize = 2;

/// One action that fails.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Message<'a> {
    /// As it was in the samples.
    pub(super) whole: &'a [u8],
    /// As the table reads it, which may be without its frame.
    pub(super) searched: Cow<'a, [u8]>,
}

pub(super) fn infer(table: &Table, messages: &[&[u8]]) -> Inference {
    let mut sound_ids = BTreeSet::new();
    let mut failing_by_id = BTreeMap::<_, Vec<_>>::new();
    let mut failing_before = 0;
    for message in messages {
        let is_sound = table.length(message).is_ok_and(|length| length == message.len());
        if !is_sound {
            failing_before += 1;
        }
        let Some(id) = table.id(message) else { continue };
        if is_sound {
            sound_ids.insert(id);
        } else {
            failing_by_id
                .entry(id)
                .or_default()
                .push(Message { whole: message, searched: Cow::Borrowed(message) });
        }
    }
    let changes: Vec<_> = failing_by_id
        .iter()
        .map(|(id, failing)| change(table, *id, &Vec::from_iter(failing), &sound_ids))
        .collect();
    let explained = changes.iter().filter(|change| change.kind != Kind::Altered);
    let failing_after = failing_before - explained.map(|change| change.evidence).sum::<usize>();
    Inference { failing_before, failing_after, changes, ..Inference::default() }
}

/// What has happened to `id`, given its messages that fail.
pub(super) fn change(
    table: &Table,
    id: ActionId,
    failing: &[&Message],
    sound_ids: &BTreeSet<ActionId>,
) -> Change {
    let wholes: Vec<_> = failing.iter().map(|message| message.whole).collect();
    let messages: &Vec<_> = &failing.iter().map(|message| &*message.searched).collect();
    let mut sizes = BTreeMap::new();
    for message in &wholes {
        *sizes.entry(message.len()).or_default() += 1;
    }
    let size = only(sizes.keys().copied());
    let change = if let Some(action) = table.actions.get(&id) {
        altered(table, action, messages)
    } else {
        let lengths = messages.iter().map(|message| message.len());
        let fields = only(lengths).map(|length| length.saturating_sub(table.empty_size(id)));
        paste::added(table, id, size, fields)
    };

    let ranked = rank_layouts(table, id, messages, sound_ids);
    let nearest =
        ranked.first().map(|fit| Nearest { action: fit.action.name, distance: fit.distance });
    let closeness = match nearest {
        None => String::new(),
        Some(Nearest { action, distance: 0 }) => format!("; the layout of {action} fits"),
        Some(Nearest { action, distance }) => {
            format!("; the nearest layout is that of {action}, {} off", amount(distance, "byte"))
        }
    };
    // An action that fits, and is not met under its old id, may have moved here.
    let alternatives = ranked
        .iter()
        .filter(|fit| fit.distance == 0 && !sound_ids.contains(&fit.action.id))
        .take(MOST_ALTERNATIVES)
        .map(|fit| format!("{} moved from {} to {id}", fit.action.name, fit.action.id))
        .collect();
    Change {
        description: format!("{}. Sizes: {}{closeness}", change.description, list_sizes(&sizes)),
        evidence: messages.len(),
        samples: excerpts(&wholes),
        size,
        sizes,
        nearest,
        alternatives,
        ..change
    }
}

/// The value that all have, if they agree.
fn only<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    let first = values.next()?;
    if values.all(|value| value == first) { Some(first) } else { None }
}

fn list_sizes(sizes: &BTreeMap<usize, usize>) -> String {
    let mut shown: Vec<_> = sizes
        .iter()
        .take(MOST_SIZES_SHOWN)
        .map(|(size, count)| format!("{size} (×{count})"))
        .collect();
    if sizes.len() > MOST_SIZES_SHOWN {
        shown.push("…".into());
    }
    shown.join(", ")
}

/// How well a layout suits some messages.
struct Fit<'a> {
    action: &'a KnownAction,
    /// By how many bytes it misses them on average, rounded up.
    distance: usize,
}

/// The layouts, the nearest first. Among equals, the id's layout comes first, then those of absent
/// actions, then those of close ids.
fn rank_layouts<'a>(
    table: &'a Table,
    id: ActionId,
    messages: &[&[u8]],
    sound_ids: &BTreeSet<ActionId>,
) -> Vec<Fit<'a>> {
    let compared: Vec<_> = spread(messages, MOST_COMPARED).collect();
    let mut ranked = Vec::new();
    for action in table.actions.values().filter(|action| !fits_anything(action)) {
        let misses = compared.iter().map(|message| match surplus(table, action, message) {
            Some(surplus) => surplus.unsigned_abs(),
            None => message.len(),
        });
        ranked.push(Fit { action, distance: misses.sum::<usize>().div_ceil(compared.len()) });
    }
    ranked.sort_by_key(|&Fit { action, distance }| {
        (distance, action.id != id, sound_ids.contains(&action.id), action.id.0.abs_diff(id.0))
    });
    ranked
}

fn fits_anything(action: &KnownAction) -> bool {
    fn takes_any_rest(shape: &Shape) -> bool {
        match shape {
            Shape::Bytes { extent } => matches!(extent, Extent::ToEnd | Extent::Unclaimed),
            Shape::Framed { extent: Extent::AllBut(_), inner } | Shape::Trailing { inner } => {
                takes_any_rest(inner)
            }
            _ => false,
        }
    }

    action.rows.iter().any(|row| takes_any_rest(&row.shape))
}

/// The bits of the fields of a fixed size that an action has in line.
fn fixed_bits(rows: &[Row]) -> u64 {
    /// Whether the sizes of the rows inside it are no further part of the action's.
    fn stands_for_its_parts(shape: &Shape) -> bool {
        match shape {
            Shape::Trailing { .. }
            | Shape::Displaced { .. }
            | Shape::Shared { .. }
            | Shape::Transformed { .. }
            | Shape::Alternatives { .. }
            | Shape::Framed { extent: Extent::Exactly(_), .. } => true,
            wrapper => wrapper.inner().is_some_and(stands_for_its_parts),
        }
    }

    let wholes = rows.iter().filter(|row| stands_for_its_parts(&row.shape));
    let prefixes: Vec<_> = wholes.map(|row| format!("{}.", row.path)).collect();
    let is_counted = |row: &&Row| {
        !row.path.contains("[]") && !prefixes.iter().any(|prefix| row.path.starts_with(prefix))
    };
    rows.iter().filter(is_counted).filter_map(|row| row.shape.bits(false)).sum()
}

/// How many more bytes `message` has than the action's layout takes; `None` if a value is wrong.
fn surplus(table: &Table, action: &KnownAction, message: &[u8]) -> Option<isize> {
    let least_size =
        table.empty_size(action.id) + usize::try_from(fixed_bits(&action.rows) / 8).ok()?;
    match table.length_as(message, action.id) {
        Ok(length) => message.len().checked_signed_diff(length),
        // The fixed fields are all there, so it is a count that asks for too much.
        Err(error) if error.kind() == ErrorKind::Truncated && message.len() >= least_size => None,
        Err(_) if message.len() == least_size => None,
        Err(_) => message.len().checked_signed_diff(least_size),
    }
}

/// The change to a known action whose messages fail.
fn altered(table: &Table, action: &KnownAction, messages: &[&[u8]]) -> Change {
    if let Some(Some(by)) = only(messages.iter().map(|message| surplus(table, action, message))) {
        let places = if action.fields_end.is_some() {
            place::likeliest(action, by, messages)
        } else {
            vec![Place::End]
        };
        return paste::resized(action, by, &places, messages);
    }
    if let Some((by, places)) = resized_inside(table, action, messages) {
        return paste::resized(action, by, &places, messages);
    }
    let description = format!("{}, {}, no longer fits its layout", action.name, action.id);
    Change {
        was: Some(action.id),
        action: Some(action.name),
        ..Change::new(action.id, Kind::Altered, description)
    }
}

/// The fewest bytes that, added or removed before some field, explain every message, and the places
/// where they do. Such a change shifts a count or a text, so each message misses by another amount.
fn resized_inside(
    table: &Table,
    action: &KnownAction,
    messages: &[&[u8]],
) -> Option<(isize, Vec<Place>)> {
    let amounts = (1..=MOST_ADDED).flat_map(|count| [count, -count]);
    amounts.filter(|by| *by >= -MOST_REMOVED).find_map(|by| {
        let explains_all = |&place: &Place| {
            messages.iter().all(|message| {
                Reading::Resized { place, by }.length(table, action.id, message)
                    == Some(message.len())
            })
        };
        let fields = action.placed_fields().map(|(offset, _)| Place::At(offset));
        let places: Vec<_> = fields.filter(explains_all).collect();
        if places.is_empty() { None } else { Some((by, places)) }
    })
}
