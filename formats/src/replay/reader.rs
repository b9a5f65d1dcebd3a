//! Text that should be JSON, and may be a replay by mistake.

use std::io::{Cursor, Read};

use actionwire_schema::{Actions, Error, ErrorKind, Result};
use actionwire_tools::json;
use actionwire_tools::text::Decoded;
use serde::de::DeserializeOwned;

use super::{Game, Limits, Line, lookalike};

/// Refuses a replay or an archive, given its start.
pub(super) fn check_text(start: &[u8]) -> Result<()> {
    if start.starts_with(b"{\"") {
        return Ok(());
    }
    let replay = Game::detect(start)
        .map(|game| format!("a replay of {game}; `dump` and `unpack` read those"));
    let other = || lookalike::of_binary(start).filter(|_| start.contains(&0));
    replay.as_deref().ok().or_else(other).map_or(Ok(()), |what| {
        Err(Error::new(ErrorKind::Unsupported, format!("this is not text: it is {what}")))
    })
}

pub(crate) fn text_of<R: Read>(input: R, limits: Limits) -> Result<Decoded<R>> {
    let text = Decoded::new(input, limits.general())?;
    check_text(text.start()).map(|()| text)
}

/// Text as people save it: UTF-8 or UTF-16, with or without a byte-order mark.
#[allow(clippy::needless_pass_by_value, reason = "the signature is released")]
pub fn decode_text(bytes: Vec<u8>) -> Result<String> {
    let text = text_of(&bytes[..], Limits { file_size: usize::MAX, ..Limits::default() })?;
    Ok(std::io::read_to_string(text)?)
}

/// Splits text that is in memory into JSON objects, whether each has one line or is spread over
/// many. [`Rewritten::from_document`](crate::Rewritten::from_document) needs no whole text.
#[derive(Clone, Debug)]
pub struct Reader {
    pub(crate) objects: json::Reader<Cursor<String>>,
    pub(crate) limits: Limits,
}

impl Reader {
    /// Reads from text in any encoding that [`decode_text`] takes.
    pub fn new(bytes: impl Into<Vec<u8>>, limits: Limits) -> Result<Self> {
        let bytes = bytes.into();
        limits.check_file_size(bytes.len())?;
        let objects = json::Reader::new(Cursor::new(decode_text(bytes)?), limits.general());
        Ok(Self { objects, limits })
    }

    /// The next action line, or `None` at the end.
    pub fn next_line<A: Actions + DeserializeOwned>(&mut self) -> Result<Option<Line<A>>> {
        self.objects.next().map(|object| Line::parse(object?)).transpose()
    }
}
