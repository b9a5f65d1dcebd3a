use std::io::BufRead;

use actionwire_schema::{Result, hex};

use super::scanner::Scanner;
use crate::limits::Limits;
use crate::syntax;

/// The bytes that each line of UTF-8 spells in hex. An error is the last item.
#[derive(Clone, Debug)]
pub(crate) struct HexLines<R> {
    input: Scanner<R>,
    limits: Limits,
    has_ended: bool,
}

impl<R: BufRead> HexLines<R> {
    /// Reads from the start of `input`.
    pub(crate) fn new(input: R, limits: Limits) -> Self {
        Self { input: Scanner::new(input), limits, has_ended: false }
    }
}

impl<R: BufRead> Iterator for HexLines<R> {
    type Item = Result<Vec<u8>>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let (number, mut line) = (self.input.line, Vec::new());
        let goes_on = self.input.scan(|byte| {
            line.extend((byte != b'\n').then_some(byte));
            self.limits.check_line_length(line.len()).map_err(|error| error.on_line(number))?;
            Ok(byte == b'\n')
        });
        let bytes = goes_on.and_then(|goes_on| {
            self.has_ended = !goes_on;
            parse_line(&String::from_utf8_lossy(&line)).map_err(|error| error.on_line(number))
        });
        let is_past_end = self.has_ended && line.is_empty();
        self.has_ended |= bytes.is_err();
        (!is_past_end).then_some(bytes)
    }
}

/// Parses a line of hex, refusing one from a hex dump, whose offset would pass for bytes.
fn parse_line(line: &str) -> Result<Vec<u8>> {
    let mut words = line.split_whitespace().peekable();
    let first = words.next().unwrap_or_default();
    let is_number = |digits: &str| {
        let digits = digits.strip_prefix("0x").unwrap_or(digits);
        digits.len() >= 4 && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
    };
    let is_zero = first.len() >= 6 && first.bytes().all(|digit| digit == b'0');
    let has_offset = words.peek().is_some()
        && (first.strip_suffix(':').is_some_and(is_number)
            || (is_zero
                && words
                    .take_while(|word| !word.starts_with(['|', '>']))
                    .all(|word| word.len() == 2)));
    if has_offset {
        let message = format!(
            "`{first}` looks like the offset of a hex dump; give only the bytes, as `xxd -p` prints them"
        );
        return Err(syntax(message));
    }
    hex::parse(line)
}
