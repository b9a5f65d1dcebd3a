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
#[cfg(feature = "aoe2")]
mod container;
#[cfg(feature = "aoe2")]
mod edit;
#[cfg(feature = "aoe2")]
mod format;
#[cfg(feature = "aoe2")]
mod replay;
#[cfg(feature = "aoe2")]
mod summary;
mod version;

pub use actions::leftovers::{FlagBytes, Tail, UnusualSize};
pub use actions::selection::Selection;
pub use actions::selection_memory::SelectionMemory;
pub use actions::values::{ObjectId, Point, Resource, Tile, TypeId};
pub use actions::*;
#[cfg(feature = "aoe2")]
pub use container::{Chat, Command, Header, Operation, Stamp, ViewLock};
#[cfg(feature = "aoe2")]
pub use edit::document::Document;
#[cfg(feature = "aoe2")]
pub use format::Aoe2;
#[cfg(feature = "aoe2")]
pub use replay::Replay;
pub use version::SaveVersion;

/// Layouts that only the generated tests have a reason to name.
#[cfg(feature = "aoe2")]
#[doc(hidden)]
pub mod __private {
    pub use super::container::front::{FileStart, Preamble};
    pub use super::container::post_game::{PostGameSettings, Results, SlotResult};
    pub use super::container::post_game_block::{Leaderboards, PostGameBlock, Section};
    pub use super::container::snapshot::*;
    pub use super::container::{ChapterHead, ChatHead, Head};
}
