//! Guesses where an action of a fixed size has changed, from how plausible its values look.
//!
//! If bytes were added at some place, the fields before it lie where they did and those after it have
//! shifted. For each place, every field is read from where it would then lie, and gets a *doubt*. A
//! field that is read from the wrong bytes tends to hold absurd floats, unnamed values, or integers
//! whose high bytes vary more than their low ones. The places with the least doubt win.

use std::collections::BTreeSet;
use std::ops::Range;

use actionwire_schema::model::{Meaning, Packing, Shape};

use super::reading::Place;
use super::report::spread;
use super::table::{KnownAction, size_of_shape};

const MOST_SAMPLES: usize = 256;
/// Two places whose doubts differ by less are as likely.
const NOISE: f64 = 0.05;

/// The places at which `by` bytes were most likely added or removed, from front to back.
pub(super) fn likeliest(action: &KnownAction, by: isize, occurrences: &[&[u8]]) -> Vec<Place> {
    let samples: Vec<_> = spread(occurrences, MOST_SAMPLES).copied().collect();
    let old_end = action.fields_end.unwrap_or(0);
    let removed = by.min(0).unsigned_abs();

    let mut doubts = Vec::new();
    for (offset, _) in action.placed_fields() {
        if offset + removed < old_end {
            doubts.push((Place::At(offset), doubt_of_change(action, offset, by, &samples)));
        }
    }
    doubts
        .push((Place::End, doubt_of_change(action, old_end.saturating_sub(removed), by, &samples)));

    let least = doubts.iter().map(|(_, doubt)| *doubt).fold(f64::INFINITY, f64::min);
    doubts.retain(|(_, doubt)| *doubt <= least + NOISE);
    doubts.into_iter().map(|(place, _)| place).collect()
}

/// The doubts of all fields, if `by` bytes were added or removed at the offset `change`.
fn doubt_of_change(action: &KnownAction, change: usize, by: isize, samples: &[&[u8]]) -> f64 {
    let removed = by.min(0).unsigned_abs();
    let mut total = 0.0;
    for (offset, row) in action.placed_fields() {
        let Some(size) = size_of_shape(&row.shape) else { continue };
        let start = if offset + size <= change {
            offset
        } else if offset >= change + removed {
            offset.saturating_add_signed(by)
        } else {
            // The field has lost bytes, so it has no value to judge.
            continue;
        };
        let values: Vec<_> =
            samples.iter().filter_map(|sample| sample.get(start..start + size)).collect();
        total += doubt(&row.shape, row.packing, &values);
    }
    total
}

/// From 0, for values that suit the shape, to about 1 for each number that does not.
fn doubt(shape: &Shape, packing: Packing, values: &[&[u8]]) -> f64 {
    let numbers: Vec<_> = values.iter().map(|bytes| number(bytes, packing)).collect();
    match shape {
        Shape::Float { bits: 32 } => share(&numbers, |bits| SINGLE.is_absurd(bits)),
        Shape::Float { .. } => share(&numbers, |bits| DOUBLE.is_absurd(bits)),
        Shape::Bool => share(&numbers, |value| value > 1),
        Shape::Integer { meaning: Meaning::Names(names), .. } if names.len() > 1 => {
            share(&numbers, |value| names.iter().all(|named| named.value != value.into()))
        }
        Shape::Integer { width, .. } if width.bits <= u64::BITS => {
            doubt_of_integers(&numbers, width.bits as usize / 8)
        }
        Shape::List { item, .. } => match size_of_shape(item) {
            None | Some(0) => 0.0,
            Some(size) => {
                let items: Vec<_> = values.iter().flat_map(|bytes| bytes.chunks(size)).collect();
                doubt(item, packing, &items)
            }
        },
        _ => 0.0,
    }
}

fn number(bytes: &[u8], packing: Packing) -> u64 {
    let append = |number: u64, byte: &u8| number << u8::BITS | u64::from(*byte);
    if packing == Packing::Big {
        bytes.iter().fold(0, append)
    } else {
        bytes.iter().rev().fold(0, append)
    }
}

/// The lower bytes of a number vary at least as much as the higher. A byte that varies more than the
/// one below it is therefore doubtful.
fn doubt_of_integers(numbers: &[u64], size: usize) -> f64 {
    /// A byte may have this many bits of variety more than the one below without any doubt.
    const TOLERATED_BITS: f64 = 1.0;
    /// Each so many bits beyond that count as one wrong number.
    const BITS_PER_DOUBT: f64 = 4.0;

    let variety_in_bits = |index: usize| {
        let distinct: BTreeSet<_> =
            numbers.iter().map(|number| number.to_le_bytes()[index]).collect();
        as_float(distinct.len().max(1)).log2()
    };
    let excess = |index| variety_in_bits(index) - variety_in_bits(index - 1) - TOLERATED_BITS;
    (1..size).map(|index| excess(index).max(0.0) / BITS_PER_DOUBT).sum()
}

/// The share of `numbers` that are odd, from 0 to 1.
fn share(numbers: &[u64], is_odd: impl Fn(u64) -> bool) -> f64 {
    let odd = numbers.iter().filter(|number| is_odd(**number)).count();
    as_float(odd) / as_float(numbers.len().max(1))
}

fn as_float(count: usize) -> f64 {
    u32::try_from(count).unwrap_or(u32::MAX).into()
}

/// The parts of an IEEE 754 number.
struct FloatForm {
    exponent_bits: u32,
    fraction_bits: u32,
    /// The stored exponents of the numbers that people use.
    usual_exponents: Range<u64>,
}

/// The usual numbers lie between about a millionth and some tens of millions.
const SINGLE: FloatForm =
    FloatForm { exponent_bits: 8, fraction_bits: 23, usual_exponents: 107..152 };
/// The usual numbers lie between about 10^-10 and 10^14.
const DOUBLE: FloatForm =
    FloatForm { exponent_bits: 11, fraction_bits: 52, usual_exponents: 990..1070 };

impl FloatForm {
    fn is_absurd(&self, bits: u64) -> bool {
        let without_sign = bits & ((1 << (self.exponent_bits + self.fraction_bits)) - 1);
        without_sign != 0 && !self.usual_exponents.contains(&(without_sign >> self.fraction_bits))
    }
}
