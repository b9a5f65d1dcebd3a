//! Lines of hex, each with the bytes of some actions.

use std::io::BufRead;

use actionwire_schema::{Result, hex};

use super::lines::{TextLines, skip_blanks};
use crate::limits::Limits;
use crate::syntax;

/// The bytes that each line of UTF-8 spells in hex. An error is the last item.
#[derive(Clone, Debug)]
pub(crate) struct HexLines<R> {
    lines: TextLines<R>,
    has_ended: bool,
}

impl<R: BufRead> HexLines<R> {
    /// Reads from the start of `input`.
    pub(crate) fn new(input: R, limits: Limits) -> Self {
        Self { lines: TextLines::new(input, limits), has_ended: false }
    }

    fn next_bytes(&mut self) -> Result<Option<Vec<u8>>> {
        if !self.lines.advance()? {
            return Ok(None);
        }
        parse_line(self.lines.line()).map(Some).map_err(|error| error.on_line(self.lines.number()))
    }
}

impl<R: BufRead> Iterator for HexLines<R> {
    type Item = Result<Vec<u8>>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let item = self.next_bytes().transpose();
        self.has_ended = !matches!(item, Some(Ok(_)));
        item
    }
}

/// Parses a line of hex, refusing one from a hex dump, whose offset would pass for bytes.
fn parse_line(line: &str) -> Result<Vec<u8>> {
    if let Some(offset) = dump_offset(line) {
        let error = syntax(format!("`{offset}` looks like the offset of a hex dump"));
        return Err(error.with_advice("give only the bytes, as `xxd -p` prints them"));
    }
    hex::parse(line)
}

/// The first word of `line`, if it looks like the offset with which a hex dump starts its lines.
fn dump_offset(line: &str) -> Option<&str> {
    const FEWEST_DIGITS_BEFORE_COLON: usize = 4;
    const FEWEST_ZEROS: usize = 6;

    let (first, rest) = skip_blanks(line).trim_end().split_once(char::is_whitespace)?;
    let is_offset = if let Some(number) = first.strip_suffix(':') {
        // `xxd` and debuggers put a colon after the offset.
        let digits = number.strip_prefix("0x").unwrap_or(number);
        digits.len() >= FEWEST_DIGITS_BEFORE_COLON
            && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
    } else {
        // `hexdump` and `od` start at zero, then show single bytes, and then text after `|` or `>`.
        let is_zero = first.len() >= FEWEST_ZEROS && first.bytes().all(|digit| digit == b'0');
        let mut bytes = rest.split_whitespace().take_while(|word| !word.starts_with(['|', '>']));
        is_zero && bytes.all(|word| word.len() == 2)
    };
    is_offset.then_some(first)
}
