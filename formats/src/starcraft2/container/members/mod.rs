//! The archive's members beside the game events: the details, the lobby, the messages and the tracker.
//!
//! They change at other builds than the events do, and so have an axis of their own. Names follow
//! Blizzard's s2protocol. [`Replay`](crate::starcraft2::Replay) has a method for each.
//!
//! In the details and the tracker, any field may be missing, and so each is an `Option`. A few can
//! also be there and empty, which is `Some(None)`; `flatten` gives their value. In JSON, such a
//! field has no key where it is missing, and is `null` where it is empty.

pub(super) mod any_value;
mod details;
pub(super) mod encoding;
mod lobby;
mod messages;
mod scores;
mod setup;
mod tracker;
mod version;

pub use details::*;
pub use lobby::*;
pub use messages::*;
pub use scores::*;
pub use setup::*;
pub use tracker::*;
pub use version::MemberBuild;
