//! Warcraft III, from 1.00 to 2.0.
//!
//! [`Action`] serves every patch. The modules [`v1_00`] to [`v2_0_2`] have each era's own types.
//!
//! ```
//! use actionwire_formats::prelude::*;
//! use actionwire_formats::warcraft3::{Action, ItemId, Patch};
//!
//! # fn main() -> actionwire_formats::Result<()> {
//! let action = Action::decode(b"\x10\x40oepo", "1.06".parse()?)?;
//! let Action::Order(order) = &action else { panic!() };
//! assert_eq!(order.item, ItemId::from_code(*b"opeo"));
//! assert_eq!(action.encode(Patch::V1_14b)?.len(), 15);
//! # Ok(()) }
//! ```

mod actions;
mod container;
mod describe;
mod item;
mod names;
mod order_names;
mod values;
mod version;

pub use actions::*;
pub use container::{
    Audience, Chat, CommandBlock, Countdown, Desync, Document, GameRecord, Header, Leave, Lobby,
    Notice, Player, PlayerRecord, Profile, Record, Replay, Settings, Slot, SlotTable, TimeSlot,
    Unfit,
};
pub use item::{ItemId, ItemKind, Race};
pub use values::{AbilityFlags, ApmRule, ControlGroup, ObjectId, Point, SlotId};
pub use version::Patch;

use crate::replay::document::DocumentReader;
use crate::replay::{Rewritten, Sealed};
use crate::{Format, Game, Resolved, Result};

/// Layouts that only the generated tests have a reason to name.
#[doc(hidden)]
pub mod __private {
    pub use super::container::{BlockHeader, Sizes};
}

/// This game, as a [`Format`].
#[derive(Clone, Copy, Debug)]
pub enum Warcraft3 {}

impl Sealed for Warcraft3 {}

impl Warcraft3 {
    pub(crate) fn pack(document: &mut DocumentReader<Self>) -> Result<Rewritten> {
        container::pack(document)
    }
}

impl Format for Warcraft3 {
    const GAME: Game = Game::Warcraft3;
    const __CODES: &'static [&'static str] = &["item", "kind", "ability", "order"];

    type Version = Patch;
    type Action = Action;
    type Replay = Replay;
    type Document = Document;

    fn resolve(patch: &str) -> Result<Resolved<Patch>> {
        version::resolve(patch)
    }

    fn describe(action: &Action, patch: Patch) -> Option<String> {
        describe::action(action, patch)
    }
}
