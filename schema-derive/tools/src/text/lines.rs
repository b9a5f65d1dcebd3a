//! The one place that knows about line endings, and about byte-order marks inside a text.

use std::io::{self, BufRead};
use std::mem;

use actionwire_schema::{Error, Result};

use crate::limits::Limits;
use crate::syntax;

/// Reads UTF-8 one line at a time. A line ends with LF, CR or CR LF.
#[derive(Clone, Debug)]
pub(crate) struct TextLines<R> {
    input: R,
    limits: Limits,
    line: String,
    number: usize,
    /// Whether the latest line ended with CR, in which case an LF after it is part of that ending.
    ended_with_return: bool,
}

impl<R: BufRead> TextLines<R> {
    /// Starts before the first line of `input`.
    pub(crate) fn new(input: R, limits: Limits) -> Self {
        Self { input, limits, line: String::new(), number: 0, ended_with_return: false }
    }

    /// The current line, without its ending.
    pub(crate) fn line(&self) -> &str {
        &self.line
    }

    /// The number of the current line, counted from 1.
    pub(crate) fn number(&self) -> usize {
        self.number
    }

    /// Moves to the next line, and returns whether there is one.
    pub(crate) fn advance(&mut self) -> Result<bool> {
        let mut bytes = mem::take(&mut self.line).into_bytes();
        bytes.clear();
        let has_ending = self.read_up_to_ending(&mut bytes)?;
        if !has_ending && bytes.is_empty() {
            return Ok(false);
        }
        self.number += 1;
        self.line = into_text(bytes).map_err(|error| error.on_line(self.number))?;
        Ok(true)
    }

    /// Appends the next line to `bytes`. Returns false if the input ends before a line ending.
    fn read_up_to_ending(&mut self, bytes: &mut Vec<u8>) -> Result<bool> {
        loop {
            let piece = match self.input.fill_buf() {
                Ok([]) => return Ok(false),
                Ok(piece) => piece,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error.downcast::<Error>().unwrap_or_else(Error::from)),
            };
            if mem::take(&mut self.ended_with_return) && piece.starts_with(b"\n") {
                self.input.consume(1);
                continue;
            }
            let ending = memchr::memchr2(b'\n', b'\r', piece);
            let length = ending.unwrap_or(piece.len());
            self.limits
                .check_line_length(bytes.len() + length)
                .map_err(|error| error.on_line(self.number + 1))?;
            bytes.extend_from_slice(&piece[..length]);
            if ending.is_some() {
                self.ended_with_return = piece[length] == b'\r';
                self.input.consume(length + 1);
                return Ok(true);
            }
            self.input.consume(length);
        }
    }
}

fn into_text(bytes: Vec<u8>) -> Result<String> {
    let message = if memchr::memchr(0, &bytes).is_some() {
        "the text has a zero byte, as UTF-16 without a byte-order mark has"
    } else if let Ok(text) = String::from_utf8(bytes) {
        return Ok(text);
    } else {
        "the text is neither UTF-8 nor UTF-16"
    };
    Err(syntax(message).with_advice("save it as UTF-8"))
}

/// `text` without the spaces at its start. Files that were joined keep their byte-order marks, so a
/// mark counts as a space.
pub(crate) fn skip_blanks(text: &str) -> &str {
    text.trim_start_matches(|character: char| character.is_whitespace() || character == '\u{FEFF}')
}
