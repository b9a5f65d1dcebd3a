//! The numbers that a condition names. A random `u16` is hardly ever `0x8100`, so the fields that a
//! condition tests are often given those.

use alloc::vec::Vec;

use crate::Sampler;

/// A number in a condition, or `None` for a constant that turns out to be no number.
#[derive(Clone, Copy)]
pub enum Hint {
    Exactly(Option<i128>),
    /// It is a bound, so its neighbours matter too.
    Around(Option<i128>),
    /// It stands beside an `&`, so the bits that it lacks may matter too.
    Mask(Option<i128>),
    /// The field goes into a count. Most sums agree on 0 and 1, so it needs other numbers.
    Count,
    /// It is no number, but a text that an argument is compared with.
    Text(&'static [u8]),
}

/// Runs `sample` for the field with this name, with a liking for some numbers.
pub fn sample_hinted<T>(
    sampler: &mut Sampler,
    field: &'static str,
    hints: &[Hint],
    sample: impl FnOnce(&mut Sampler) -> T,
) -> T {
    let text_of = |hint: &Hint| if let Hint::Text(text) = hint { Some(*text) } else { None };
    let sample = |sampler: &mut Sampler| sampler.hinted(field, numbers(hints), sample);
    sampler.with_texts(hints.iter().filter_map(text_of).collect(), |sampler| {
        if hints.iter().any(|hint| matches!(hint, Hint::Count)) {
            sampler.counting(sample)
        } else {
            sample(sampler)
        }
    })
}

fn numbers(hints: &[Hint]) -> Vec<i128> {
    const TELLING_COUNTS: [i128; 2] = [3, 19];
    let around = |bound: i128| [bound.saturating_sub(1), bound, bound.saturating_add(1)];
    let mut numbers = Vec::new();
    for hint in hints {
        match *hint {
            Hint::Count => numbers.extend(TELLING_COUNTS),
            Hint::Exactly(Some(number)) => numbers.push(number),
            Hint::Around(Some(bound)) => numbers.extend(around(bound)),
            Hint::Mask(Some(mask)) => {
                numbers.extend(around(mask));
                let whole_bytes = (i128::BITS - mask.leading_zeros()).next_multiple_of(u8::BITS);
                numbers.push(!mask & !(-1_i128).unbounded_shl(whole_bytes));
            }
            _ => {}
        }
    }
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}
