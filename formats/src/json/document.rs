use std::fmt::Display;
use std::io::Write;

use actionwire_schema::{Actions, Version};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::reader::{Object, Reader, syntax};
use super::{Line, write_value};
use crate::{Error, ErrorKind, Format, Game, Limits, Result};

/// The version of the document format that this release writes, and the newest that it reads.
pub const FORMAT_VERSION: u64 = 2;

/// The key of the line that shows a document to be whole.
const END: &str = "end";

/// Checks the format version before anything else, since a newer one may mean anything.
pub(super) fn first_line(document: &mut Reader) -> Result<(Game, Object)> {
    let object = document.next_object()?.ok_or_else(|| syntax("the document is empty"))?;
    let game = match object.keys.get("format").map(|format| (format, super::value::parse(format))) {
        Some((_, Ok(1..=FORMAT_VERSION))) => {
            match object.keys.get("game").and_then(|game| game.as_str()) {
                Some(game) => game.parse(),
                None => Err(syntax("the first line does not name the `game`")),
            }
        }
        Some((format, Err(_))) => {
            Err(syntax(format!("`format` must be a whole number, not {format}")))
        }
        Some((format, Ok(_))) => Err(Error::new(
            ErrorKind::Unsupported,
            format!(
                "the document has format version {format}, and this release reads up to {FORMAT_VERSION}"
            ),
        )),
        None if object.keys.contains_key("action") => Err(syntax(
            "these are action lines, as `dump` writes them; a replay is packed from what `unpack` writes",
        )),
        None => Err(syntax("this is not an unpacked replay: its first line has no `format`")),
    };
    game.map_err(|error| error.on_line(object.line)).map(|game| (game, object))
}

/// A document's first line; `T` is what the game needs besides.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Head<T> {
    format: u64,
    game: String,
    patch: String,
    /// How many entries the writer's version axis had. Format 1 does not say.
    eras: Option<usize>,
    container: T,
}

pub(crate) fn write_head<F: Format>(
    output: &mut impl Write,
    version: F::Version,
    container: impl Serialize,
) -> Result<()> {
    let (game, patch) = (F::GAME.name().to_owned(), version.label().to_owned());
    let eras = Some(F::Version::ALL.len());
    write_value(output, &Head { format: FORMAT_VERSION, game, patch, eras, container })
}

#[cfg(any(feature = "warcraft3", feature = "aoe2"))]
pub(crate) fn write_end(output: &mut impl Write) -> Result<()> {
    Ok(writeln!(output, "{{\"{END}\":true}}")?)
}

/// Any later line of a document.
pub(crate) enum Entry<A, Frame> {
    Action(Line<A>),
    /// Framing, and the line that it is on.
    Frame(Frame, usize),
}

/// Reads a document's lines, and notes what is doubtful about them.
pub(crate) struct DocumentReader<F: Format> {
    input: Reader,
    pub(crate) version: F::Version,
    #[cfg(any(feature = "warcraft3", feature = "aoe2"))]
    pub(crate) is_format_1: bool,
    /// Whether the document is older than an entry of the version axis.
    knew_fewer_eras: bool,
    has_end: bool,
    /// The first line that is only bytes, and how many are.
    raw_lines: Option<(usize, u64)>,
    warnings: Vec<Error>,
}

impl<F: Format> DocumentReader<F> {
    /// Reads the first line. `eras_in_format_1` is the length that the game's axis had then.
    pub(crate) fn open<T: DeserializeOwned>(
        mut input: Reader,
        eras_in_format_1: usize,
    ) -> Result<(Self, T)> {
        let (game, object) = first_line(&mut input)?;
        let line = object.line;
        if game != F::GAME {
            let message = format!("this is a document of {game}, not of {}", F::GAME);
            return Err(Error::new(ErrorKind::Unsupported, message).on_line(line));
        }
        let head: Head<T> = object.parse()?;
        let in_patch = |error: Error| error.in_field("patch").on_line(line);
        let resolved = F::resolve(&head.patch).map_err(in_patch)?;
        let reader = Self {
            input,
            version: resolved.version,
            #[cfg(any(feature = "warcraft3", feature = "aoe2"))]
            is_format_1: head.format == 1,
            knew_fewer_eras: head.eras.unwrap_or(eras_in_format_1) < F::Version::ALL.len(),
            has_end: false,
            raw_lines: None,
            warnings: resolved.warning.map(in_patch).into_iter().collect(),
        };
        Ok((reader, head.container))
    }

    pub(crate) fn limits(&self) -> Limits {
        self.input.limits()
    }

    /// Refuses a `patch` that is none of the eras in which the replay's header has it read, unless
    /// the document's writer did not know those yet.
    pub(crate) fn check_patch(&self, eras: &[F::Version], release: impl Display) -> Result<()> {
        let version = self.version;
        if eras.contains(&version)
            || (self.knew_fewer_eras && eras.iter().any(|era| version < *era))
        {
            return Ok(());
        }
        let message = format!(
            "a replay whose header says {release} would not be read as {version}; change one of them, or add `\"forced\":true` to `container`"
        );
        Err(Error::unrepresentable(message).in_field("patch").on_line(1))
    }

    pub(crate) fn next<Frame: DeserializeOwned>(
        &mut self,
    ) -> Result<Option<Entry<F::Action, Frame>>> {
        while let Some(object) = self.input.next_object()? {
            let (number, keys) = (object.line, &object.keys);
            if keys.contains_key("action") || keys.contains_key("fields") {
                let line = Line::<F::Action>::parse(object)?;
                if line.action.undecoded().is_some() {
                    self.raw_lines.get_or_insert((number, 0)).1 += 1;
                }
                return Ok(Some(Entry::Action(line)));
            }
            if keys.len() != 1 {
                let keys: Vec<_> = keys.keys().map(|key| format!("`{key}`")).collect();
                let message = format!(
                    "expected an `action` key or a single other key, found [{}]",
                    keys.join(", ")
                );
                return Err(syntax(message).on_line(number));
            }
            if keys.get(END).is_none_or(|end| *end != true) {
                return object.parse().map(|frame| Some(Entry::Frame(frame, number)));
            }
            // Lines may be appended to a document, so this one need not be the last.
            self.has_end = true;
        }
        Ok(None)
    }

    /// The warnings. `is_whole` is what else shows that the document is not cut.
    pub(crate) fn finish(mut self, is_whole: bool) -> Vec<Error> {
        self.warnings.extend(self.raw_lines.map(|(first, count)| {
            let message = format!("bytes are written unchecked, here and in all on {count} `Unknown` or `Undecoded` lines");
            Error::new(ErrorKind::UnknownId, message).on_line(first)
        }));
        if !(is_whole || self.has_end) {
            let message = format!(
                "the document may be cut; if it is meant to stop there, add the line {{\"{END}\":true}}"
            );
            self.warnings.push(Error::new(ErrorKind::Truncated, message));
        }
        self.warnings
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
