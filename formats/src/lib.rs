//! The actions of Warcraft III, StarCraft II and Age of Empires II, read and written byte for byte.
//!
//! Each game is a module and a Cargo feature, and the three look alike: a version enum, an `Action`
//! enum with a struct per action, a `Replay` that is read lazily, and a `Document` that is edited
//! and saved. The [`prelude`] has the traits that they share.
//!
//! ```no_run
//! # #[cfg(feature = "warcraft3")]
//! # fn main() -> actionwire_formats::Result<()> {
//! use actionwire_formats::{prelude::*, warcraft3::Replay};
//!
//! for timed in Replay::open("game.w3g")?.actions() {
//!     let timed = timed?;
//!     println!("{} {:?} {:?}", timed.time, timed.player, timed.action);
//! }
//! # Ok(()) }
//! # #[cfg(not(feature = "warcraft3"))]
//! # fn main() {}
//! ```

#[cfg(not(any(feature = "warcraft3", feature = "starcraft2", feature = "aoe2")))]
compile_error!("enable at least one game: `warcraft3`, `starcraft2` or `aoe2`");

#[cfg(feature = "aoe2")]
pub mod aoe2;
#[cfg(feature = "starcraft2")]
pub mod starcraft2;
#[cfg(feature = "warcraft3")]
pub mod warcraft3;

pub mod files;
pub mod json;
pub mod stats;
pub mod verify;

mod format;
mod game;
mod inflate;
mod limits;
mod lookalike;
mod replay;
mod timed;
mod word;

pub use actionwire_schema::{self as schema, Bytes, Error, ErrorKind, Result, Text, Undecoded};

pub use crate::format::{Format, Resolved};
pub use crate::game::{Game, Task};
pub use crate::limits::Limits;
pub use crate::replay::{EditReplay, Info, Options, Participant, ReadReplay};
pub use crate::timed::{BlockIndex, PlayerId, Time, Timed};

/// The traits whose methods open, decode, encode and save.
pub mod prelude {
    pub use actionwire_schema::{Actions as _, Layout as _, Version as _};

    pub use crate::{EditReplay as _, Format as _, ReadReplay as _};
}
