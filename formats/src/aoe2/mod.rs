//! Age of Empires II, from Age of Kings to the Definitive Edition.
//!
//! One struct serves an action in every edition, though the late Definitive Edition orders the
//! fields differently. An action's length is declared outside it, so it is decoded from exactly
//! its own bytes.
//!
//! ```
//! use actionwire_formats::aoe2::{Action, Move, ObjectId, Point, SaveVersion};
//! use actionwire_formats::{PlayerId, prelude::*};
//!
//! # fn main() -> actionwire_formats::Result<()> {
//! let units = vec![ObjectId(7)].into();
//! let order = Move::default().with_player(PlayerId(1)).with_units(units).with_at(Point::new(5.0, 9.0));
//! let action = Action::from(order);
//! assert_eq!(action.encode(SaveVersion::V11_76)?.len(), 24);
//! assert_eq!(action.encode("63".parse()?)?.len(), 28);
//! # Ok(()) }
//! ```

mod actions;
mod container;
mod leftovers;
mod names;
mod selection;
mod selection_memory;
mod values;
mod version;

pub use actions::*;
use actionwire_schema::{Layout, Undecoded};
pub use container::{Chat, Command, Document, Header, Operation, Replay, ViewLock};
pub use leftovers::{FlagBytes, Tail, UnusualSize};
pub use selection::Selection;
pub use selection_memory::SelectionMemory;
pub use values::{ObjectId, Point, Resource, Tile, TypeId};
pub use version::SaveVersion;

use crate::replay::document::DocumentReader;
use crate::replay::{Rewritten, Sealed};
use crate::{Format, Game, Resolved, Result, Time, Timed};

/// Layouts that only the generated tests have a reason to name.
#[doc(hidden)]
pub mod __private {
    pub use super::container::{ChapterHead, Head};
}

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

fn check_player(timed: &Timed<Action>) -> Result<()> {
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
fn decode_or_keep(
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
