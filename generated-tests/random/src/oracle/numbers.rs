//! Writing integers and lengths.

use super::tape::Tape;
use super::{Outcome, refuse_if};
use crate::model::{BYTE, Length, Number, Width};

const GROUP_BITS: u32 = 7;
const GROUP_VALUES: i128 = 1 << GROUP_BITS;

pub(super) fn number(form: &Number, value: i128, tape: &mut Tape) -> Outcome {
    refuse_if(!form.range().contains(&value), "a number is outside the range of its form")?;
    match form {
        Number::Fixed(Width::Centred(bits)) => tape.put(value + (1 << (bits - 1)), *bits),
        Number::Fixed(width) => tape.put(value, width.bits()),
        Number::Offset(base, offset) => number(base, value - offset, tape)?,
        Number::Leb128(width) => put_groups(&groups(value.rem_euclid(1 << width.bits())), tape),
        Number::Zigzag(_) if value < 0 => put_groups(&groups(-2 * value - 1), tape),
        Number::Zigzag(_) => put_groups(&groups(2 * value), tape),
        Number::SignedLeb128(_) => put_groups(&signed_groups(value), tape),
        Number::Vlq(_) => put_groups(&groups(value).into_iter().rev().collect::<Vec<_>>(), tape),
        Number::Shortest { index, tiers } => {
            let first_fit = (0..).zip(tiers).find(|(_, tier)| tier.range().contains(&value));
            let (place, tier) = first_fit.expect("the widest holds the whole range");
            tape.put(place, index.bits());
            tape.put(value, tier.bits());
        }
    }
    Ok(())
}

pub(super) fn length(form: &Length, length: usize, tape: &mut Tape) -> Outcome {
    match form {
        Length::Stored(count) => number(count, length as i128, tape),
        Length::Exactly(needed) => refuse_if(length != *needed, "the length is not the exact one"),
        Length::ToEnd | Length::Given => Ok(()),
    }
}

/// The fewest groups that hold an unsigned number, the lowest first.
fn groups(value: i128) -> Vec<i128> {
    split(value, Width::Unsigned)
}

/// The same where the highest bit of the last group is the sign.
fn signed_groups(value: i128) -> Vec<i128> {
    split(value, Width::Signed)
}

fn split(value: i128, width: impl Fn(u32) -> Width) -> Vec<i128> {
    let mut count = 1;
    while !width(count * GROUP_BITS).range().contains(&value) {
        count += 1;
    }
    (0..count).map(|index| (value >> (index * GROUP_BITS)).rem_euclid(GROUP_VALUES)).collect()
}

/// Writes each group as a byte, whose high bit says that another follows.
fn put_groups(groups: &[i128], tape: &mut Tape) {
    for (index, group) in groups.iter().enumerate() {
        let more = if index + 1 < groups.len() { GROUP_VALUES } else { 0 };
        tape.put(group + more, BYTE);
    }
}
