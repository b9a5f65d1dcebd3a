//! Small matches of our own making, with a lobby, play, chat and a result. All names are invented.
//!
//! Each game has a `duel`, which a test changes before it asks for the `file`.

#![allow(clippy::missing_panics_doc, reason = "a match that cannot be written fails its test")]

#[cfg(feature = "aoe2")]
pub mod aoe2;
#[cfg(feature = "starcraft2")]
pub mod starcraft2;
#[cfg(feature = "warcraft3")]
pub mod warcraft3;

/// The name of the first player, who wins each duel.
pub const WINNER: &str = "Marigold";
/// The name of the second player.
pub const LOSER: &str = "Thistledown";
/// What the loser types.
pub const TYPED: &str = "ring me on 555 0199";
