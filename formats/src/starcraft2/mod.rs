//! StarCraft II's game events, from 1.0 to 5.0.
//!
//! Events and fields have the names of Blizzard's s2protocol. An [`Event`] is what the stream holds:
//! a time delta, a sender and an [`Action`], packed in bits.
//!
//! ```
//! use actionwire_formats::prelude::*;
//! use actionwire_formats::starcraft2::{Action, Event};
//!
//! # fn main() -> actionwire_formats::Result<()> {
//! let event = Event::decode(&[0x00, 0x10, 0x05], "1.4.3".parse()?)?;
//! assert!(matches!(event.action, Action::UserFinishedLoadingSync(_)));
//! # Ok(()) }
//! ```

mod actions;
#[cfg(feature = "starcraft2")]
mod container;
#[cfg(feature = "starcraft2")]
mod edit;
#[cfg(feature = "starcraft2")]
mod format;
#[cfg(feature = "starcraft2")]
mod replay;
#[cfg(feature = "starcraft2")]
mod summary;
mod version;

pub use actions::ability_class::AbilityClass;
pub use actions::event::{Delta, Event};
pub use actions::mask::{Mask, UnitMask};
pub use actions::values::{
    CameraPoint, Link, MapPoint, Point2, Point3, Rotation, UiPoint, UnitTag,
};
pub use actions::*;
#[cfg(feature = "starcraft2")]
pub use container::{Header, members};
#[cfg(feature = "starcraft2")]
pub use edit::document::Document;
#[cfg(feature = "starcraft2")]
pub use format::Starcraft2;
#[cfg(feature = "starcraft2")]
pub use replay::Replay;
pub use version::Build;

/// Layouts that only the generated tests have a reason to name.
#[cfg(feature = "starcraft2")]
#[doc(hidden)]
pub mod __private {
    pub use super::container::mpq::bet::BetTable;
    pub use super::container::mpq::compression::Method;
    pub use super::container::mpq::header::{ArchiveStart, SoundArchive, StatedHeader};
    pub use super::container::mpq::sectors::{SectorSums, SectorTable};
    pub use super::container::mpq::tables::{Block, BlockTable, HashRow, HashTable};
    pub use super::container::{
        Content, HeaderFields, ResumableRecord, SmartcamRecord, SyncRecord, UserData,
    };
}
