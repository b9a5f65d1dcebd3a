//! What the code that all games share needs to know of this one.

use super::payload::decode_or_keep;
use super::{Action, Aoe2, Document, Replay, SaveVersion, container, version};
use crate::replay::document::DocumentReader;
use crate::replay::{Rewritten, Sealed};
use crate::{Format, Game, PlayerId, Resolved, Result, Time, Timed};

impl Sealed for Aoe2 {}

impl Aoe2 {
    pub(crate) fn pack(document: &mut DocumentReader<Self>) -> Result<Rewritten> {
        container::unpacked::pack(document)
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

    fn stored_player(action: &Action) -> Option<PlayerId> {
        action.player()
    }
}
