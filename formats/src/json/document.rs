use std::io::Write;

use actionwire_schema::{Actions, Version};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::reader::{Object, Reader, syntax};
use super::{Line, write_value};
use crate::{EditReplay, Error, ErrorKind, Format, Game, Result, Task};

/// The version of the document format that this release writes, and the newest that it reads.
pub const FORMAT_VERSION: u64 = 1;

/// Turns a document of any game into the content of a replay file.
pub fn pack(mut document: Reader) -> Result<Vec<u8>> {
    struct Pack(Reader);

    impl Task for Pack {
        type Output = Result<Vec<u8>>;

        fn run<F: Format>(self) -> Result<Vec<u8>> {
            F::Document::pack(self.0)?.to_bytes()
        }
    }

    let (game, _) = first_line(&mut document)?;
    document.rewind();
    game.run(Pack(document))
}

/// Checks the format version before anything else, since a newer one may mean anything.
fn first_line(document: &mut Reader) -> Result<(Game, Object)> {
    let object = document.next_object()?.ok_or_else(|| syntax("the document is empty"))?;
    let game = match object.keys.get("format").map(|format| (format, format.as_u64())) {
        Some((_, Some(FORMAT_VERSION))) => {
            match object.keys.get("game").and_then(|game| game.as_str()) {
                Some(game) => game.parse(),
                None => Err(syntax("the first line does not name the `game`")),
            }
        }
        Some((format, None)) => {
            Err(syntax(format!("`format` must be a whole number, not {format}")))
        }
        Some((format, Some(_))) => Err(Error::new(
            ErrorKind::Unsupported,
            format!(
                "the document has format version {format}, and this release reads version {FORMAT_VERSION}"
            ),
        )),
        None => Err(syntax("this is not an unpacked replay: its first line has no `format`")),
    };
    game.map_err(|error| error.on_line(object.line)).map(|game| (game, object))
}

/// A document's first line; `T` is what the game needs besides.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Head<T> {
    format: u64,
    game: String,
    patch: String,
    container: T,
}

impl<T> Head<T> {
    pub(crate) fn write<F: Format>(
        output: &mut impl Write,
        version: F::Version,
        container: T,
    ) -> Result<()>
    where
        T: Serialize,
    {
        let (game, patch) = (F::GAME.name().to_owned(), version.label().to_owned());
        write_value(output, &Self { format: FORMAT_VERSION, game, patch, container })
    }

    pub(crate) fn read<F: Format>(document: &mut Reader) -> Result<(F::Version, T)>
    where
        T: DeserializeOwned,
    {
        let (game, object) = first_line(document)?;
        let line = object.line;
        if game != F::GAME {
            let message = format!("this is a document of {game}, not of {}", F::GAME);
            return Err(Error::new(ErrorKind::Unsupported, message).on_line(line));
        }
        let head: Self = object.parse()?;
        let resolved =
            F::resolve(&head.patch).map_err(|error| error.in_field("patch").on_line(line))?;
        Ok((resolved.version, head.container))
    }
}

/// Any later line of a document.
pub(crate) enum Entry<A, Frame> {
    Action(Line<A>),
    /// Framing, and the line that it is on.
    Frame(Frame, usize),
}

impl Reader {
    pub(crate) fn next_entry<A, Frame>(&mut self) -> Result<Option<Entry<A, Frame>>>
    where
        A: Actions + DeserializeOwned,
        Frame: DeserializeOwned,
    {
        let Some(object) = self.next_object()? else { return Ok(None) };
        let line = object.line;
        if object.keys.contains_key("action") || object.keys.contains_key("fields") {
            return Line::parse(object).map(|line| Some(Entry::Action(line)));
        }
        if object.keys.len() != 1 {
            let keys: Vec<_> = object.keys.keys().map(|key| format!("`{key}`")).collect();
            let message = format!(
                "expected an `action` key or a single other key, found [{}]",
                keys.join(", ")
            );
            return Err(syntax(message).on_line(line));
        }
        object.parse().map(|frame| Some(Entry::Frame(frame, line)))
    }
}

/// Bytes that nobody edits by hand, as base64.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Blob(pub(crate) Vec<u8>);

impl Serialize for Blob {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Blob {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let decoded = BASE64_STANDARD.decode(String::deserialize(deserializer)?);
        decoded.map(Self).map_err(|error| D::Error::custom(format!("this is not base64: {error}")))
    }
}
