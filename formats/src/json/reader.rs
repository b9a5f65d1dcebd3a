use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::{Error, ErrorKind, Game, Limits, Result, lookalike};

/// Text as people save it: UTF-8 or UTF-16, with or without a byte-order mark.
pub fn decode_text(mut bytes: Vec<u8>) -> Result<String> {
    if !bytes.starts_with(b"{\"") {
        let replay = Game::detect(&bytes)
            .ok()
            .map(|game| format!("a replay of {game}; `dump` and `unpack` read those"));
        if let Some(what) = replay
            .as_deref()
            .or_else(|| lookalike::of_binary(&bytes).filter(|_| bytes.contains(&0)))
        {
            return Err(Error::new(
                ErrorKind::Unsupported,
                format!("this is not text: it is {what}"),
            ));
        }
    }
    let from_pair = match bytes[..] {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => u16::from_le_bytes,
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => u16::from_be_bytes,
        _ => {
            if bytes.starts_with("\u{feff}".as_bytes()) {
                bytes.drain(..3);
            }
            return String::from_utf8(bytes).map_err(|error| {
                let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
                syntax("the text is neither UTF-8 nor UTF-16; save it as UTF-8")
                    .on_line(valid.split(|byte| *byte == b'\n').count())
            });
        }
    };
    let (pairs, odd) = bytes.as_chunks();
    let text: Result<String, _> =
        char::decode_utf16(pairs.iter().copied().map(from_pair)).collect();
    let text = text
        .ok()
        .filter(|_| odd.is_empty())
        .ok_or_else(|| syntax("the text starts as UTF-16, but is not"))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

pub(super) fn syntax(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Syntax, message.into())
}

/// Splits text into JSON objects, whether each has one line or is spread over many.
#[derive(Clone, Debug)]
pub struct Reader {
    text: String,
    limits: Limits,
    position: usize,
    /// The line at `position`.
    line: usize,
}

/// A JSON object and the line on which it starts.
pub(crate) struct Object {
    pub(crate) line: usize,
    pub(crate) keys: Map<String, Value>,
}

impl Reader {
    /// Reads from text in any encoding that [`decode_text`] takes.
    pub fn new(bytes: impl Into<Vec<u8>>, limits: Limits) -> Result<Self> {
        let bytes = bytes.into();
        limits.check_file_size(bytes.len())?;
        let mut text = decode_text(bytes)?;
        if !text.contains('\n') && text.contains('\r') {
            text = text.replace('\r', "\n");
        }
        Ok(Self { text, limits, position: 0, line: 1 })
    }

    pub(crate) fn limits(&self) -> Limits {
        self.limits
    }

    pub(crate) fn rewind(&mut self) {
        (self.position, self.line) = (0, 1);
    }

    pub(crate) fn next_object(&mut self) -> Result<Option<Object>> {
        // Files that were joined may have a byte-order mark in the middle.
        let rest = self.text[self.position..]
            .trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        self.advance(self.text.len() - rest.len());
        let (line, rest) = (self.line, &self.text[self.position..]);
        let parsed = match rest.as_bytes().first() {
            None => return Ok(None),
            Some(b'{') => {
                self.extent(rest).and_then(|length| Ok((length, parse(&rest[..length], line)?)))
            }
            Some(b'[') => {
                Err(syntax("expected one object per line, not an array; `jq -c '.[]'` converts it"))
            }
            Some(_) => Err(syntax("expected a JSON object, which starts with `{`")),
        };
        // Nothing after a mistake can be trusted to start at an object.
        self.advance(parsed.as_ref().map_or(self.text.len(), |(length, _)| self.position + length));
        parsed.map(|(_, keys)| Some(Object { line, keys })).map_err(|error| error.on_line(line))
    }

    fn advance(&mut self, to: usize) {
        self.line += self.text[self.position..to].matches('\n').count();
        self.position = to;
    }

    /// The length of the object at the start of `text`, or of as much as shows it to be faulty.
    fn extent(&self, text: &str) -> Result<usize> {
        let (mut depth, mut items, mut in_string, mut escaped) = (0, 0, false, false);
        for (index, byte) in text.bytes().enumerate() {
            self.limits.check_line_length(index + 1)?;
            match byte {
                b'\n' if in_string => return Ok(index + 1),
                _ if escaped => escaped = false,
                b'\\' => escaped = in_string,
                b'"' => in_string = !in_string,
                _ if in_string => {}
                b'{' if index > 0
                    && text.as_bytes()[index - 1] == b'\n'
                    && !text[..index].trim_end().ends_with([':', ',', '[']) =>
                {
                    return Err(syntax("this object is not closed before the next one starts"));
                }
                b'{' | b'[' => {
                    (depth, items) = (depth + 1, items + 1);
                    self.limits.check_nesting(depth)?;
                }
                b',' => {
                    items += 1;
                    self.limits.check_items(items)?;
                }
                b'}' | b']' if depth == 1 => return Ok(index + 1),
                b'}' | b']' => depth -= 1,
                _ => {}
            }
        }
        Ok(text.len())
    }
}

fn parse(text: &str, first_line: usize) -> Result<Map<String, Value>> {
    let parsed =
        serde_json::from_str(text).and_then(|super::unique::UniqueKeys| serde_json::from_str(text));
    parsed.map_err(|error| {
        let message = error.to_string();
        let what = message.rsplit_once(" at line ").map_or(message.as_str(), |(what, _)| what);
        syntax(format!("{what}, in column {}", error.column()))
            .on_line(first_line + error.line().saturating_sub(1))
    })
}

impl Object {
    pub(crate) fn parse<T: DeserializeOwned>(self) -> Result<T> {
        super::value::parse(&Value::Object(self.keys)).map_err(|error| error.on_line(self.line))
    }
}
