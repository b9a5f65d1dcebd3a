//! What the code that all games share needs to know of this one.

use actionwire_schema::Layout;

use super::container::seats::{Seating, names_a_slot};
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

    /// Refuses a player that the action's fields contradict. Where those hold a slot, any may be right.
    fn encode_into(
        timed: &Timed<Action>,
        _previous: Time,
        bytes: &mut Vec<u8>,
        version: SaveVersion,
    ) -> Result<()> {
        if version >= SaveVersion::V37 || !names_a_slot(&timed.action) {
            Seating::LATE.check(timed)?;
        }
        timed.action.encode_into(bytes, version)
    }

    fn stored_player(action: &Action) -> Option<PlayerId> {
        action.player()
    }
}
