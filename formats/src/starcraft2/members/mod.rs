//! The archive's members beside the game events: the details, the lobby, the messages and the tracker.
//!
//! They change at other builds than the events do, and so have an axis of their own. Names follow
//! Blizzard's s2protocol. [`Replay`](super::Replay) has a method for each.

mod details;
mod encoding;
mod lobby;
mod messages;
mod scores;
mod setup;
mod tracker;
mod values;
mod version;

pub use details::*;
pub use lobby::*;
pub use messages::*;
pub use scores::*;
pub use setup::*;
pub use tracker::*;
pub use values::*;
pub use version::MemberBuild;
