//! What the code that all games share needs to know of this one.

use actionwire_schema::{Layout, Undecoded};

use super::{Action, Document, Replay, SaveVersion, container, version};
use crate::replay::document::DocumentReader;
use crate::replay::{Rewritten, Sealed};
use crate::{Format, Game, Resolved, Result, Time, Timed};

/// This game, as a [`Format`].
#[derive(Clone, Copy, Debug)]
pub enum Aoe2 {}

impl Sealed for Aoe2 {}

impl Aoe2 {
    pub(crate) fn pack(document: &mut DocumentReader<Self>) -> Result<Rewritten> {
        container::pack(document)
    }
}

impl Format for Aoe2 {
    const GAME: Game = Game::Aoe2;
    const SELF_DELIMITING: bool = false;

    type Version = SaveVersion;
    type Action = Action;
    type Replay = Replay;
    type Document = Document;

    fn resolve(patch: &str) -> Result<Resolved<SaveVersion>> {
        version::resolve(patch)
    }

    /// Takes all of `bytes`. What no layout fits becomes [`Action::Unknown`].
    fn decode_next(
        bytes: &mut &[u8],
        previous: Time,
        version: SaveVersion,
    ) -> Result<Timed<Action>> {
        let action = decode_or_keep(std::mem::take(bytes), version, |cause| cause);
        Ok(Timed::new(previous, action.player(), action))
    }

    fn encode_into(
        timed: &Timed<Action>,
        _: Time,
        bytes: &mut Vec<u8>,
        version: SaveVersion,
    ) -> Result<()> {
        check_player(timed)?;
        timed.action.encode_into(bytes, version)
    }
}

pub(super) fn check_player(timed: &Timed<Action>) -> Result<()> {
    match timed.player.zip(timed.action.player()) {
        Some((stated, own)) if stated != own => {
            let message = format!(
                "{stated} differs from the player in the action's fields, {own}; change both, or leave this one out"
            );
            Err(crate::Error::unrepresentable(message).in_field("player"))
        }
        _ => Ok(()),
    }
}

#[inline]
pub(super) fn decode_or_keep(
    bytes: &[u8],
    version: SaveVersion,
    place: impl FnOnce(crate::Error) -> crate::Error,
) -> Action {
    Action::decode(bytes, version).unwrap_or_else(|cause| {
        // Bytes left over show only after the action is complete, so the error lacks its name.
        let name = Action::decode_next(&mut { bytes }, version)
            .map(|action| actionwire_schema::Actions::name(&action));
        let cause = name.into_iter().fold(cause, crate::Error::in_action);
        Action::Unknown(Undecoded::new(bytes, Some(place(cause))))
    })
}
