//! The match that a replay records: who played, who won, what was said and what was built.

mod activity;
mod chat;
mod clock_text;
mod identity;
mod json;
mod model;
mod names;
#[cfg(feature = "page")]
mod page;
mod progress;

use actionwire_tools::Codec;

pub(crate) use self::activity::Activity;
pub(crate) use self::chat::Chat;
pub use self::clock_text::clock_text;
pub use self::identity::{MatchId, Timestamp};
pub(crate) use self::model::only_team;
pub use self::model::{
    Age, Audience, ChatLine, Colour, Match, Moment, Outcome, Player, Role, Step, Team,
};
pub use self::names::{Kind, Name};
pub(crate) use self::names::{NameRow, name_rows};
pub use self::progress::{Hero, Sample, Skill, Supply};
use crate::replay::ReadReplay;

/// A replay that can say what its actions mean.
pub trait Summarize: ReadReplay {
    /// The match: players, result, chat and build orders. It reads only the parts that tell those,
    /// so it may miss what [`ReadReplay::warnings`] finds in others.
    fn summary(&self) -> Match;

    /// The unit, building, upgrade or order that an action is about.
    fn name_of(&self, action: &<Self::Format as Codec>::Action) -> Option<Name>;

    /// A short description of an action for people, where the fields alone would say less.
    fn describe(&self, _action: &<Self::Format as Codec>::Action) -> Option<String> {
        None
    }
}
