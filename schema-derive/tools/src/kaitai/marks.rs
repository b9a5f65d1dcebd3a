//! The bytes of an end mark.
//!
//! A mark is compared as bytes. As a number it could be too wide for JavaScript, and a varint would
//! also match in a longer spelling, which is the start of an item.

use actionwire_schema::Result;
use actionwire_schema::model::{Packing, Width};

use super::refusal;
use super::stored::{GROUP_BITS, order_suffix};

const MORE_FOLLOW: u8 = 1 << GROUP_BITS;

/// The bytes that store `number` in this form.
pub(super) fn bytes_of(number: i128, form: Width, packing: Packing) -> Result<Vec<u8>> {
    let stored = number - form.offset;
    let unsigned = stored & ((1 << form.bits) - 1);
    let groups = match form.encoding {
        None if form.bits.is_multiple_of(u8::BITS) => {
            let mut bytes = unsigned.to_le_bytes()[..form.bits as usize / 8].to_vec();
            if form.letters || (bytes.len() > 1 && order_suffix(packing)? == "be") {
                bytes.reverse();
            }
            return Ok(bytes);
        }
        Some("leb128") => groups_of(unsigned, 0),
        Some("sleb128") => groups_of(stored, 1),
        Some("zigzag") => groups_of(if stored < 0 { -2 * stored - 1 } else { 2 * stored }, 0),
        Some("vlq") => groups_of(unsigned, 0).into_iter().rev().collect(),
        _ => return Err(refusal(format_args!("an end mark stored as {form}"))),
    };
    let mut bytes: Vec<_> = groups.iter().map(|group| group | MORE_FOLLOW).collect();
    if let Some(last) = bytes.last_mut() {
        *last &= !MORE_FOLLOW;
    }
    Ok(bytes)
}

/// The fewest groups that hold `number` and its `sign_bits`, the lowest first.
fn groups_of(number: i128, sign_bits: u32) -> Vec<u8> {
    let without_sign = if number < 0 { !number } else { number };
    let bits = i128::BITS - without_sign.leading_zeros() + sign_bits;
    let group = |index: u32| (number >> (index * GROUP_BITS)).to_le_bytes()[0] & !MORE_FOLLOW;
    (0..bits.div_ceil(GROUP_BITS).max(1)).map(group).collect()
}
