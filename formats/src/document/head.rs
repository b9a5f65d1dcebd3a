//! A document's first line.

use std::ops::Not;

use actionwire_schema::{Error, ErrorKind, Result};
use actionwire_tools::json::Object;
use serde::{Deserialize, Serialize};

use crate::game::Game;
use crate::replay::syntax;

/// The version of the document format that this release writes, and the newest that it reads.
pub const FORMAT_VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Head<T> {
    pub(super) format: u64,
    pub(super) game: String,
    pub(super) patch: String,
    /// How many entries the writer's version axis had.
    pub(super) eras: usize,
    pub(super) container: T,
}

/// The keys that a game needs besides, and the one that all have.
#[derive(Serialize, Deserialize)]
pub(super) struct Container<T> {
    #[serde(flatten)]
    pub(super) game_keys: T,
    /// Whether the patch was chosen against the header's word.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) forced: bool,
}

/// A first line whose format version is known.
pub(crate) struct FirstLine {
    pub(crate) game: Game,
    pub(super) object: Object,
}

impl FirstLine {
    /// Checks the format version before anything else, since a newer one may mean anything.
    pub(crate) fn read(objects: &mut dyn Iterator<Item = Result<Object>>) -> Result<Self> {
        let object = objects.next().ok_or_else(|| syntax("the document is empty"))??;
        let game = game_of(&object).map_err(|error| error.on_line(object.line))?;
        Ok(Self { game, object })
    }
}

fn game_of(Object { keys, .. }: &Object) -> Result<Game> {
    let Some(format) = keys.get("format") else {
        let message = if keys.contains_key("action") {
            "these are action lines, as `dump` writes them; a replay is packed from what `unpack` writes"
        } else {
            "this is not an unpacked replay: its first line has no `format`"
        };
        return Err(syntax(message));
    };
    match actionwire_tools::json::parse(format) {
        Ok(1..=FORMAT_VERSION) => {
            let game = keys.get("game").and_then(|game| game.as_str());
            game.ok_or_else(|| syntax("the first line does not name the `game`"))?.parse()
        }
        Ok(_) => Err(Error::new(
            ErrorKind::Unsupported,
            format!(
                "the document has format version {format}, and this release reads up to {FORMAT_VERSION}"
            ),
        )),
        Err(_) => Err(syntax(format!("`format` must be a whole number, not {format}"))),
    }
}
