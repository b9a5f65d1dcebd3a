//! What the code that all games share needs to know of this one.

use actionwire_schema::{ActionId, Actions, Layout};
use actionwire_tools::{Codec, Line, Revision};
use serde_json::{Map, Value};

use super::container::payload::decode_or_keep;
use super::container::seats::other_player;
use super::{Action, Document, Replay, SaveVersion, Stamp, container};
use crate::document::DocumentReader;
use crate::{Format, Game, Result, Rewritten, Timed, migrate};

/// This game, as a [`Format`] and a [`Codec`].
#[derive(Clone, Copy, Debug)]
pub enum Aoe2 {}

impl Aoe2 {
    /// No field has a type that JSON has as either a code or a number.
    pub(crate) const CODE_FIELDS: &[&str] = &[];

    pub(crate) fn pack(document: &mut DocumentReader<Self>) -> Result<Rewritten> {
        container::packer::pack(document)
    }
}

impl Codec for Aoe2 {
    type Version = SaveVersion;
    type Action = Action;
    type Stamp = Stamp;

    const SELF_DELIMITING: bool = false;
    const REVISIONS: &'static [(&'static str, Revision)] = migrate::aoe2::REVISIONS;

    /// Takes all of `bytes`. What no layout fits becomes [`Action::Unknown`].
    fn decode_line(
        bytes: &mut &[u8],
        _: Stamp,
        version: SaveVersion,
    ) -> Result<Line<Action, Stamp>> {
        let action = decode_or_keep(std::mem::take(bytes), version, |cause| cause);
        Ok(Line::new(Stamp { player: action.player(), ..Stamp::default() }, action))
    }

    /// Refuses a player that the action's fields contradict.
    fn encode_line(
        Line { stamp, action, .. }: Line<&Action, Stamp>,
        _: Stamp,
        bytes: &mut Vec<u8>,
        version: SaveVersion,
    ) -> Result<Stamp> {
        // Outside a replay nothing tells which player a slot stands for, so the line has to say it.
        if let Some(stated) = stamp.stored_player.or(stamp.player)
            && let Some(stored) = action.player()
            && stated != stored
        {
            return Err(other_player(stated, stored));
        }
        action.encode_into(bytes, version)?;
        Ok(stamp)
    }

    /// An action that no layout fits is still one whole action, and so starts with its id.
    fn id_of(action: &Action, version: SaveVersion) -> Option<ActionId> {
        match action {
            Action::Unknown(raw) => raw.bytes.first().map(|id| ActionId((*id).into())),
            _ => action.id(version),
        }
    }

    fn migrate(
        line: &mut Map<String, Value>,
        revision: Revision,
        version: SaveVersion,
    ) -> Result<()> {
        migrate::aoe2::line::<Action>(line, revision, version)
    }

    fn check_text(start: &[u8]) -> Result<()> {
        Game::check_text(start)
    }
}

impl Format for Aoe2 {
    const GAME: Game = Game::Aoe2;

    type Replay = Replay;
    type Document = Document;

    fn stamp(timed: Timed<&Action>) -> Stamp {
        Stamp::of(&timed)
    }
}
