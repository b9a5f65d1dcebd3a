//! Guesses where an action of a fixed size has changed, from how plausible its values look.

use actionwire_schema::model::{Meaning, Packing, Row, Shape};

use super::table::Entry;

const MOST_SAMPLES: usize = 256;
/// Two places whose doubts differ by less are as likely.
const NOISE: f64 = 0.05;

/// The offsets at which `by` bytes were most likely added or removed, in order. `None` is the end.
pub(super) fn likeliest(entry: &Entry, by: isize, actions: &[&[u8]]) -> Vec<Option<usize>> {
    let stride = actions.len().div_ceil(MOST_SAMPLES).max(1);
    let actions: Vec<_> = actions.iter().step_by(stride).copied().collect();
    let (size, removed) = (entry.size.unwrap_or(0), by.min(0).unsigned_abs());
    let inner = entry.placed().map(|(at, _)| at).filter(|at| at + removed < size);
    let doubts: Vec<_> = (inner.map(Some).chain([None]))
        .map(|place| {
            let at = place.unwrap_or(size.saturating_sub(removed));
            let doubt_of = |(offset, row): (usize, &Row)| {
                let length = usize::try_from(row.shape.bits(false)? / 8).ok()?;
                let is_before = offset + length <= at;
                let start = if is_before { offset } else { offset.checked_add_signed(by)? };
                let values = actions.iter().filter_map(|action| action.get(start..start + length));
                (is_before || offset >= at + removed)
                    .then(|| doubt(&row.shape, row.packing, &values.collect::<Vec<_>>()))
            };
            (place, entry.placed().filter_map(doubt_of).sum::<f64>())
        })
        .collect();
    let least = doubts.iter().map(|(_, doubt)| *doubt).fold(f64::INFINITY, f64::min);
    doubts
        .into_iter()
        .filter(|(_, doubt)| *doubt <= least + NOISE)
        .map(|(place, _)| place)
        .collect()
}

/// From 0, for values that suit the shape, to about 1 for each number that does not.
fn doubt(shape: &Shape, packing: Packing, values: &[&[u8]]) -> f64 {
    let number = |bytes: &[u8]| {
        let add = |number: u64, byte: &u8| number << 8 | u64::from(*byte);
        if packing == Packing::Big {
            bytes.iter().fold(0, add)
        } else {
            bytes.iter().rev().fold(0, add)
        }
    };
    let fraction = |is_odd: &dyn Fn(u64) -> bool| {
        let odd = values.iter().map(|bytes| f64::from(u8::from(is_odd(number(bytes)))));
        odd.sum::<f64>() / values.iter().map(|_| 1.0).sum::<f64>().max(1.0)
    };
    match shape {
        // People's numbers lie between about a millionth and some millions.
        Shape::Float { bits: 32 } => {
            fraction(&|bits| bits << 33 != 0 && !(107..152).contains(&(bits >> 23 & 0xFF)))
        }
        Shape::Float { .. } => {
            fraction(&|bits| bits << 1 != 0 && !(990..1070).contains(&(bits >> 52 & 0x7FF)))
        }
        Shape::Bool => fraction(&|value| value > 1),
        Shape::Integer { meaning: Meaning::Names(names), .. } if names.len() > 1 => {
            fraction(&|value| names.iter().all(|named| named.value != value.into()))
        }
        // The lower bytes of a number vary at least as much as the higher.
        Shape::Integer { width, .. } if width.bits <= 64 => {
            let variety = |byte: u32| {
                let mut seen = [false; 256];
                for bytes in values {
                    seen[usize::from((number(bytes) >> (8 * byte)).to_le_bytes()[0])] = true;
                }
                seen.iter()
                    .map(|is_seen| f64::from(u8::from(*is_seen)))
                    .sum::<f64>()
                    .max(1.0)
                    .log2()
            };
            (1..width.bits / 8)
                .map(|byte| (variety(byte) - variety(byte - 1) - 1.0).max(0.0) / 4.0)
                .sum()
        }
        Shape::List { item, .. } => {
            let size = item.bits(false).and_then(|bits| usize::try_from(bits / 8).ok());
            let items = |size: usize| {
                values.iter().flat_map(|bytes| bytes.chunks(size)).collect::<Vec<_>>()
            };
            size.filter(|size| *size > 0).map_or(0.0, |size| doubt(item, packing, &items(size)))
        }
        _ => 0.0,
    }
}
