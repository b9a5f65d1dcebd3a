//! Descriptions that differ only in how Rust wants a thing to be written.
//!
//! A key of `#[wire]` sees fields by reference and wants a `usize` as a count, while a directive of
//! binrw sees values and takes any integer. Neither shows on the wire.

use actionwire_schema::model::code::{is_in_a_word, literal, tokens};

use super::contents::MAGIC;

/// Whether two descriptions are sure to stand for the same bytes.
pub(super) fn say_the_same(was: &str, is: &str) -> bool {
    was == is || essence(without_type_of_magic(was)) == essence(without_type_of_magic(is))
}

/// Whether both are the same words around numbers, of which some have another value.
pub(super) fn differ_only_in_numbers(was: &str, is: &str) -> bool {
    let (was, is) = (essence(was), essence(is));
    if was.len() != is.len() {
        return false;
    }
    let mut has_other_number = false;
    for (was, is) in was.into_iter().zip(is) {
        match (literal(was), literal(is)) {
            (Some(was), Some(is)) => has_other_number |= was != is,
            _ if was != is => return false,
            _ => {}
        }
    }
    has_other_number
}

/// A constant of whole bytes that is always there, and in line, is those bytes, whichever type has given them.
fn without_type_of_magic(wire: &str) -> &str {
    let Some(start) = wire.find(MAGIC) else { return wire };
    let (form, bytes) = wire.split_at(start);
    let form_matters = [" if ", "bit-packed", "either", " at ", " right before ", " by `"]
        .iter()
        .any(|words| form.contains(words));
    if form_matters { wire } else { bytes }
}

/// The tokens of a description, without references and conversions to `usize`.
pub(super) fn essence(wire: &str) -> Vec<&str> {
    let mut kept = Vec::new();
    for token in tokens(wire) {
        let follows_operand = kept.last().is_some_and(|last: &&str| {
            *last != "if" && last.ends_with(|end| is_in_a_word(end) || ")]\"'?".contains(end))
        });
        if follows_operand || !matches!(token, "*" | "&") {
            kept.push(token);
        }
        match kept[..] {
            [.., "as", "usize"] => kept.truncate(kept.len() - 2),
            [.., "usize", "::", "from", "(", name, ")"] => {
                kept.truncate(kept.len() - 6);
                kept.push(name);
            }
            _ => {}
        }
    }
    kept
}
