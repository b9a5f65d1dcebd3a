//! Splits text into JSON objects.
//!
//! `serde_json` parses one object at a time, and stops at its closing brace. It reads through a
//! [`TextCursor`], which knows the line and bounds the object's length, and it hands the values to
//! [`Checks`], which bounds their number and depth.

use std::io::{self, BufRead, Read};

use actionwire_schema::{Error, ErrorKind, Result};
use serde::de::DeserializeSeed;
use serde_json::Value;

use super::checked::Checks;
use super::object::Object;
use crate::limits::Limits;
use crate::syntax;
use crate::text::{TextLines, skip_blanks};

/// Splits UTF-8 into JSON objects, whether each has one line or is spread over many. It holds one
/// at a time, and an error is the last item. [`Decoded`](crate::text::Decoded) admits other text.
#[derive(Clone, Debug)]
pub struct Reader<R> {
    cursor: TextCursor<R>,
    has_ended: bool,
}

impl<R: BufRead> Reader<R> {
    /// Reads from the start of `input`.
    pub fn new(input: R, limits: Limits) -> Self {
        let lines = TextLines::new(input, limits);
        Self { cursor: TextCursor { lines, limits, column: 0, object_length: 0 }, has_ended: false }
    }

    fn next_object(&mut self) -> Result<Option<Object>> {
        let Some(first) = self.cursor.start_object()? else { return Ok(None) };
        let line = self.cursor.lines.number();
        if first != '{' {
            return Err(not_an_object(first).on_line(line));
        }

        let mut checks = Checks::new(self.cursor.limits);
        let mut parser = serde_json::Deserializer::from_reader(&mut self.cursor);
        parser.disable_recursion_limit();
        match checks.deserialize(&mut parser) {
            Ok(Value::Object(keys)) => Ok(Some(Object { line, keys })),
            Ok(_) => Err(not_an_object(first).on_line(line)),
            Err(error) => Err(self.place(error, checks.refusal, line)),
        }
    }

    /// The error for an object that starts on `first_line`, and that the parser has given up on.
    #[cold]
    fn place(&self, error: serde_json::Error, refusal: Option<Error>, first_line: usize) -> Error {
        let lines = &self.cursor.lines;
        if let Some(refusal) = refusal {
            // A limit is exceeded by the whole object, whereas a repeated key has a line of its own.
            let line = if refusal.kind() == ErrorKind::Limit { first_line } else { lines.number() };
            return refusal.on_line(line);
        }
        if error.is_io() {
            let cause = io::Error::from(error).downcast::<Error>().unwrap_or_else(Error::from);
            return cause.on_line(first_line);
        }
        if error.line() > 1 && error.column() == 1 && lines.line().starts_with('{') {
            return syntax("this object is not closed before the next one starts")
                .on_line(first_line);
        }
        // The parser counts lines from the object's start. Where it refuses a line's ending, as in a
        // string that is not closed, it names column 0 of the line after.
        let lines_before = error.line().saturating_sub(if error.column() == 0 { 2 } else { 1 });
        syntax(format!("{error} of the object")).on_line(first_line + lines_before)
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Object>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let item = self.next_object().transpose();
        // Nothing after a mistake can be trusted to start at an object.
        self.has_ended = !matches!(item, Some(Ok(_)));
        item
    }
}

fn not_an_object(first: char) -> Error {
    if first == '[' {
        syntax("expected one object per line, not an array")
            .with_advice("`jq -c '.[]'` converts it")
    } else {
        syntax("expected a JSON object, which starts with `{`")
    }
}

/// A place in the text. It reads as the bytes from there on, with `\n` between lines.
#[derive(Clone, Debug)]
struct TextCursor<R> {
    lines: TextLines<R>,
    limits: Limits,
    /// How many bytes of the current line have been read.
    column: usize,
    /// The length of the current object, up to the end of the current line.
    object_length: usize,
}

impl<R: BufRead> TextCursor<R> {
    /// Moves to the next character that is not blank, and returns it.
    fn start_object(&mut self) -> Result<Option<char>> {
        loop {
            let line = self.lines.line();
            let rest = skip_blanks(line.get(self.column..).unwrap_or_default());
            if let Some(first) = rest.chars().next() {
                self.column = line.len() - rest.len();
                self.object_length = rest.len();
                return Ok(Some(first));
            }
            self.column = 0;
            if !self.lines.advance()? {
                return Ok(None);
            }
        }
    }

    /// Goes on to the object's next line, and returns the byte between the two, if there is one.
    #[cold]
    fn cross_line_ending(&mut self) -> Result<Option<u8>> {
        self.column = 0;
        if !self.lines.advance()? {
            return Ok(None);
        }
        self.object_length += 1 + self.lines.line().len();
        self.limits.check_line_length(self.object_length)?;
        Ok(Some(b'\n'))
    }
}

impl<R: BufRead> Read for TextCursor<R> {
    /// Gives one byte at a time, which is all that the parser asks for.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(slot) = buffer.first_mut() else { return Ok(0) };
        if let Some(byte) = self.lines.line().as_bytes().get(self.column) {
            *slot = *byte;
            self.column += 1;
            return Ok(1);
        }
        let Some(ending) = self.cross_line_ending().map_err(io::Error::other)? else {
            return Ok(0);
        };
        *slot = ending;
        Ok(1)
    }
}
