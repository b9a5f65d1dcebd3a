use std::io::BufRead;

use actionwire_schema::Result;
use serde_json::{Map, Value};

use super::object::Object;
use super::unique::UniqueKeys;
use crate::limits::Limits;
use crate::syntax;
use crate::text::scanner::Scanner;

/// Splits UTF-8 into JSON objects, whether each has one line or is spread over many. It holds one
/// at a time, and an error is the last item. [`Decoded`](crate::text::Decoded) admits other text.
#[derive(Clone, Debug)]
pub struct Reader<R> {
    input: Scanner<R>,
    limits: Limits,
    text: Vec<u8>,
    has_failed: bool,
}

impl<R: BufRead> Reader<R> {
    /// Reads from the start of `input`.
    pub fn new(input: R, limits: Limits) -> Self {
        Self { input: Scanner::new(input), limits, text: Vec::new(), has_failed: false }
    }

    /// The next character that is no space. Files that were joined may have a byte-order mark here.
    fn first_character(&mut self) -> Result<Option<char>> {
        let (mut found, pending) = (None, &mut self.text);
        pending.clear();
        self.input.scan(|byte| {
            pending.push(byte);
            found = match str::from_utf8(pending) {
                Ok(text) => text.chars().find(|own| !own.is_whitespace() && *own != '\u{feff}'),
                Err(error) if error.error_len().is_none() => return Ok(false),
                Err(_) => Some(char::REPLACEMENT_CHARACTER),
            };
            pending.clear();
            Ok(found.is_some())
        })?;
        Ok(found.or((!pending.is_empty()).then_some(char::REPLACEMENT_CHARACTER)))
    }

    fn next_object(&mut self) -> Result<Option<Object>> {
        let Some(first) = self.first_character()? else { return Ok(None) };
        let line = self.input.line;
        if first != '{' {
            let message = if first == '[' {
                "expected one object per line, not an array; `jq -c '.[]'` converts it"
            } else {
                "expected a JSON object, which starts with `{`"
            };
            return Err(syntax(message).on_line(line));
        }
        self.text.push(b'{');
        let mut extent = Extent { depth: 1, items: 1, keys: 0, place: Place::Between };
        self.input.scan(|byte| {
            let has_ended = extent.take(byte, &self.text, &self.limits);
            self.text.push(byte);
            has_ended.map_err(|error| error.on_line(line))
        })?;
        parse(&self.text, extent.keys, line).map(|keys| Some(Object { line, keys }))
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Object>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        // Nothing after a mistake can be trusted to start at an object.
        self.next_object().inspect_err(|_| self.has_failed = true).transpose()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Between,
    InString,
    AfterBackslash,
}

/// Finds an object's end, or enough of it to show a fault, before any of it is parsed.
struct Extent {
    depth: usize,
    items: usize,
    keys: usize,
    place: Place,
}

impl Extent {
    /// Whether `byte`, which follows `before`, is the last.
    #[inline]
    fn take(&mut self, byte: u8, before: &[u8], limits: &Limits) -> Result<bool> {
        limits.check_line_length(before.len() + 1)?;
        match (self.place, byte) {
            (Place::InString | Place::AfterBackslash, b'\n') => return Ok(true),
            (Place::InString, b'\\') => self.place = Place::AfterBackslash,
            (Place::InString, b'"') => self.place = Place::Between,
            (Place::AfterBackslash, _) | (Place::Between, b'"') => self.place = Place::InString,
            (Place::Between, b'{')
                if before.ends_with(b"\n")
                    && !matches!(before.trim_ascii_end(), [.., b':' | b',' | b'[']) =>
            {
                return Err(syntax("this object is not closed before the next one starts"));
            }
            (Place::Between, b'{' | b'[') => {
                (self.depth, self.items) = (self.depth + 1, self.items + 1);
                limits.check_nesting(self.depth)?;
            }
            (Place::Between, b',') => {
                self.items += 1;
                limits.check_items(self.items)?;
            }
            (Place::Between, b':') => self.keys += 1,
            (Place::Between, b'}' | b']') => self.depth -= 1,
            _ => {}
        }
        Ok(self.depth == 0)
    }
}

/// `written` is the number of keys in the text. A `Value` has fewer if one is repeated.
fn parse(text: &[u8], written: usize, first_line: usize) -> Result<Map<String, Value>> {
    let parsed = serde_json::from_slice(text).and_then(|keys| {
        if key_count(&keys) != written {
            serde_json::from_slice::<UniqueKeys>(text)?;
        }
        Ok(keys)
    });
    parsed.map_err(|error| {
        let message = error.to_string();
        let what = message.rsplit_once(" at line ").map_or(message.as_str(), |(what, _)| what);
        syntax(format!("{what}, in column {}", error.column()))
            .on_line(first_line + error.line().saturating_sub(1))
    })
}

fn key_count(keys: &Map<String, Value>) -> usize {
    fn within(value: &Value) -> usize {
        match value {
            Value::Object(keys) => key_count(keys),
            Value::Array(items) => items.iter().map(within).sum(),
            _ => 0,
        }
    }
    keys.len() + keys.values().map(within).sum::<usize>()
}
