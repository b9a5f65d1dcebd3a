//! Bytes as people type them.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Write};

use crate::{Error, ErrorKind, Result};

/// Displays bytes as lower-case hex; the alternate form, `{:#}`, puts spaces between them.
#[derive(Clone, Copy, Debug)]
pub struct Hex<'a>(pub &'a [u8]);

impl fmt::Display for Hex<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// Long input is written in pieces, so that its text is never in memory whole.
        const PIECE: usize = 4096;
        let spaced = f.alternate();
        if f.width().is_some() || f.precision().is_some() {
            return f.pad(&text(self.0, spaced));
        }
        for (index, piece) in self.0.chunks(PIECE).enumerate() {
            if spaced && index > 0 {
                f.write_char(' ')?;
            }
            f.write_str(&text(piece, spaced))?;
        }
        Ok(())
    }
}

fn text(bytes: &[u8], spaced: bool) -> String {
    const DIGITS: &[u8; 16] = b"0123456789abcdef";
    let mut text = String::with_capacity(bytes.len() * 2);
    for byte in bytes {
        if spaced && !text.is_empty() {
            text.push(' ');
        }
        text.push(DIGITS[usize::from(byte >> 4)].into());
        text.push(DIGITS[usize::from(byte & 0x0F)].into());
    }
    text
}

/// Parses hex in either case. Bytes may be set apart by white space, commas, colons or dashes,
/// and marked with `0x` or `\x`.
///
/// ```
/// # use actionwire_schema::hex;
/// assert_eq!(hex::parse(r"0x1A, \xff 0001").unwrap(), [0x1A, 0xFF, 0, 1]);
/// assert!(hex::parse("1A F").is_err());
/// ```
pub fn parse(text: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(text.len() / 2);
    let mut characters = text.chars().zip(1_usize..).peekable();
    while let Some((character, position)) = characters.next() {
        if is_separator(character) {
            continue;
        }
        let is_prefix = matches!(character, '0' | '\\')
            && characters.next_if(|(next, _)| matches!(next, 'x' | 'X')).is_some();
        if is_prefix {
            if characters.peek().is_none_or(|(next, _)| is_separator(*next)) {
                let message = format!("no digits follow the prefix at character {position}");
                return Err(mistake(message));
            }
            continue;
        }
        let high = digit(character, position)?;
        let low = match characters.next() {
            Some((next, position)) if !is_separator(next) && next != '\\' => digit(next, position)?,
            _ => {
                let message = format!(
                    "odd hex digit `{character}` at character {position}: a byte takes two"
                );
                return Err(mistake(message));
            }
        };
        bytes.push(high << 4 | low);
    }
    Ok(bytes)
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ':' | '-')
}

fn digit(character: char, position: usize) -> Result<u8> {
    match character.to_digit(16).map(u8::try_from) {
        Some(Ok(value)) => Ok(value),
        _ => Err(mistake(format!("{character:?} at character {position} is not a hex digit"))),
    }
}

fn mistake(message: String) -> Error {
    Error::new(ErrorKind::Syntax, message)
}
