//! The match that a replay records: who played, who won, what was said and what was built.

mod html;
mod json;
mod model;
mod names;
mod pulse;

pub use model::{Age, ChatLine, Match, Moment, Outcome, Player, Role, Step, Team};
pub(crate) use names::{Entry, entries};
pub use names::{Kind, Name};
pub(crate) use pulse::Pulses;
