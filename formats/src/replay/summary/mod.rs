//! The match that a replay records: who played, who won, what was said and what was built.

mod activity;
mod chat;
mod html;
mod json;
mod model;
mod names;

pub(crate) use activity::Activity;
pub(crate) use chat::Chat;
pub(crate) use model::only_team;
pub use model::{Age, ChatLine, Match, Moment, Outcome, Player, Role, Step, Team};
pub(crate) use names::{Entry, entries};
pub use names::{Kind, Name};
