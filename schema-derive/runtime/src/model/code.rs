//! The author's code, which the model has as text.

use alloc::vec::Vec;

/// These are one token each, and come before the shorter ones that they start with.
const LONG_OPERATORS: [&str; 11] =
    ["..=", "..", "::", "==", "!=", "<=", ">=", "&&", "||", "<<", ">>"];

/// Splits code into words, numbers, quoted text and operators. How it is spaced depends on the
/// compiler's release, and its tokens do not.
pub fn tokens(code: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = code.trim_start();
    while let Some(first) = rest.chars().next() {
        let length = if is_in_a_word(first) {
            rest.find(|character| !is_in_a_word(character)).unwrap_or(rest.len())
        } else if first == '"' || first == '\'' {
            quoted_length(rest, first).unwrap_or(1)
        } else {
            let operator = LONG_OPERATORS.iter().find(|operator| rest.starts_with(**operator));
            operator.map_or(first.len_utf8(), |operator| operator.len())
        };
        let (token, later) = rest.split_at(length);
        tokens.push(token);
        rest = later.trim_start();
    }
    tokens
}

/// Whether a name or a number can have this character.
pub fn is_in_a_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The length of the quotation with which `text` starts, if that is closed.
fn quoted_length(text: &str, quote: char) -> Option<usize> {
    let mut characters = text.char_indices().skip(1);
    while let Some((place, character)) = characters.next() {
        if character == quote {
            return Some(place + 1);
        }
        if character == '\\' {
            characters.next();
        }
    }
    None
}

/// The value of an integer that is written out, such as `0x10_u8`.
pub fn literal(token: &str) -> Option<i128> {
    if !token.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    let (digits, suffix) = token.split_at(token.find(['u', 'i']).unwrap_or(token.len()));
    if !suffix.chars().all(is_in_a_word) {
        return None;
    }
    let digits = digits.replace('_', "");
    let (radix, digits) = match digits.split_at_checked(2) {
        Some(("0x", digits)) => (16, digits),
        Some(("0o", digits)) => (8, digits),
        Some(("0b", digits)) => (2, digits),
        _ => (10, digits.as_str()),
    };
    i128::from_str_radix(digits, radix).ok()
}
