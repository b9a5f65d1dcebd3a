//! The actions of Warcraft III, StarCraft II and Age of Empires II, read and written byte for byte.
//!
//! Each game is a module and a Cargo feature, and the three look alike: a version enum, an `Action`
//! enum with a struct per action, a `Replay` that is read lazily, and a `Document` that is edited
//! and saved. The [`prelude`] has the traits that they share, and [`AnyReplay`] holds a replay of any
//! of them.
//!
//! ```no_run
//! # fn main() -> actionwire_formats::Result<()> {
//! for timed in actionwire_formats::AnyReplay::open("game.w3g")?.actions() {
//!     let timed = timed?;
//!     println!("{} {:?} {}", timed.time, timed.player, timed.action.name());
//! }
//! # Ok(()) }
//! ```
//!
//! # Features
//!
//! | Feature | Gives |
//! |---|---|
//! | `warcraft3`, `starcraft2`, `aoe2` | That game's actions and replays. All three are on by default. |
//! | `warcraft3-actions` and the like | That game's actions alone, without files or compression. They need only `alloc`. |
//! | `std` | The module `tools`, and all of the toolkit. A whole game implies it. |
//! | `archives` | `files::Contents`, which finds the replays in zip and gzip archives. |
//! | `testkit` | `schema::generated_tests!`, for a crate that has the toolkit through this one. |

#![cfg_attr(not(feature = "std"), no_std)]
#![cfg_attr(
    not(all(feature = "warcraft3", feature = "starcraft2", feature = "aoe2")),
    allow(dead_code, unused_imports, reason = "only a whole build needs all that is shared")
)]

#[cfg_attr(not(feature = "std"), macro_use)]
extern crate alloc;

#[cfg(not(any(
    feature = "warcraft3-actions",
    feature = "starcraft2-actions",
    feature = "aoe2-actions"
)))]
compile_error!("enable at least one game: `warcraft3`, `starcraft2` or `aoe2`");

#[cfg(feature = "aoe2-actions")]
pub mod aoe2;
#[cfg(feature = "starcraft2-actions")]
pub mod starcraft2;
#[cfg(feature = "__replays")]
pub mod summary;
#[cfg(feature = "warcraft3-actions")]
pub mod warcraft3;

#[cfg(feature = "__replays")]
mod any;
#[cfg(feature = "__replays")]
mod document;
#[cfg(feature = "__replays")]
mod game;
#[cfg(feature = "__replays")]
mod migrate;
#[cfg(feature = "__replays")]
mod replay;
mod timed;

pub use actionwire_schema::{
    self as schema, Bytes, Error, ErrorKind, Limit, Resolved, Result, Text, Undecoded, Warning,
    WarningKind,
};
#[cfg(feature = "std")]
pub use actionwire_tools::{self as tools, Limits};

pub use crate::timed::{BlockIndex, PlayerId, Time, Timed};
#[cfg(feature = "__replays")]
pub use crate::{
    any::{AnyAction, AnyDocument, AnyReplay},
    game::Game,
    replay::{
        Anonymized, Clock, EditReplay, Format, GameCodec, GameStamp, Info, Options, Participant,
        ProblemList, RawActions, ReadReplay, Rewritten, Risk, Unpacked,
    },
};

/// The only file work in the library, and only on request.
#[cfg(feature = "__replays")]
pub mod files {
    #[cfg(feature = "archives")]
    pub use crate::replay::files::{Content, Contents, Expect, Found};
    pub use crate::replay::files::{Draft, Existing, has_replay_extension, read, read_all, write};
}

/// What the games add to the JSON lines of [`tools::json`].
#[cfg(feature = "__replays")]
pub mod json {
    pub use crate::any::Rows;
    pub use crate::document::FORMAT_VERSION;
    pub use crate::replay::FileKeys;
}

/// Who did what, and when.
#[cfg(feature = "__replays")]
pub mod stats {
    pub use crate::replay::{Apm, PlayerStats, Stats};
}

/// Decodes every action of a replay, encodes it again, and compares the bytes.
#[cfg(feature = "__replays")]
pub mod verify {
    pub use crate::replay::{Fault, Finding, Report, Total};
}

/// The traits whose methods open, decode, encode and save.
pub mod prelude {
    pub use actionwire_schema::{Actions as _, Layout as _, Version as _};

    #[cfg(feature = "__replays")]
    pub use crate::{
        replay::{EditReplay as _, Format as _, ReadReplay as _},
        summary::Summarize as _,
    };
}
