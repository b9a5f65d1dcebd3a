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
#[cfg(feature = "warcraft3")]
mod container;
#[cfg(feature = "warcraft3")]
mod edit;
#[cfg(feature = "warcraft3")]
mod format;
#[cfg(feature = "warcraft3")]
mod replay;
#[cfg(feature = "warcraft3")]
mod summary;
mod version;

pub use actions::item::{ItemId, ItemKind, Race};
pub use actions::values::{AbilityFlags, ApmRule, ControlGroup, ObjectId, Point, SlotId};
pub use actions::*;
#[cfg(feature = "warcraft3")]
pub use container::{
    Audience, Chat, CommandBlock, Countdown, Desync, GameRecord, Header, Leave, Lobby, Notice,
    Player, PlayerRecord, Profile, Record, Settings, Slot, SlotTable, TimeSlot,
};
#[cfg(feature = "warcraft3")]
pub use edit::{convert::Unfit, document::Document};
#[cfg(feature = "warcraft3")]
pub use format::Warcraft3;
#[cfg(feature = "warcraft3")]
pub use replay::Replay;
pub use version::Patch;

/// Layouts that only the generated tests have a reason to name.
#[cfg(feature = "warcraft3")]
#[doc(hidden)]
pub mod __private {
    pub use super::container::{
        Block, BlockHeader, Blocks, File, NetEaseStart, Sizes, StatedHeader,
    };
}
