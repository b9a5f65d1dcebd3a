//! What the code that all games share needs to know of this one.

use actionwire_tools::{Codec, Line, Revision};
use serde_json::{Map, Value};

use super::{Action, Document, Patch, Replay, container};
use crate::document::DocumentReader;
use crate::{Format, Game, GameStamp, Result, Rewritten, Timed, migrate};

/// This game, as a [`Format`] and a [`Codec`].
#[derive(Clone, Copy, Debug)]
pub enum Warcraft3 {}

impl Warcraft3 {
    /// The fields that hold an [`ItemId`](super::ItemId), which JSON has as a string or a number.
    pub(crate) const CODE_FIELDS: &[&str] = &["item", "kind", "ability", "order"];

    pub(crate) fn pack(document: &mut DocumentReader<Self>) -> Result<Rewritten> {
        container::packer::pack(document)
    }
}

impl Codec for Warcraft3 {
    type Version = Patch;
    type Action = Action;
    type Stamp = GameStamp;

    fn encode_line(
        line: Line<&Action, GameStamp>,
        _: GameStamp,
        bytes: &mut Vec<u8>,
        patch: Patch,
    ) -> Result<GameStamp> {
        container::disguise::encode_stored(line.action, bytes, patch)?;
        Ok(line.stamp)
    }

    fn migrate(line: &mut Map<String, Value>, _: Revision, _: Patch) -> Result<()> {
        migrate::warcraft3::line(line);
        Ok(())
    }

    fn check_text(start: &[u8]) -> Result<()> {
        Game::check_text(start)
    }
}

impl Format for Warcraft3 {
    const GAME: Game = Game::Warcraft3;

    type Replay = Replay;
    type Document = Document;

    fn stamp(timed: Timed<&Action>) -> GameStamp {
        GameStamp::of(&timed)
    }
}
