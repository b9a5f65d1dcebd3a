//! The actions of Warcraft III, StarCraft II and Age of Empires II, read and written byte for byte.
//!
//! Each game is a module and a Cargo feature, and the three look alike: a version enum, an `Action`
//! enum with a struct per action, a `Replay` that is read lazily, and a `Document` that is edited
//! and saved. The [`prelude`] has the traits that they share. A feature such as `aoe2-actions` builds
//! a game's actions without its files.
//!
//! [`AnyReplay`] holds a replay of any of them.
//!
//! ```no_run
//! # fn main() -> actionwire_formats::Result<()> {
//! for timed in actionwire_formats::AnyReplay::open("game.w3g")?.actions() {
//!     let timed = timed?;
//!     println!("{} {:?} {}", timed.time, timed.player, timed.action.name());
//! }
//! # Ok(()) }
//! ```

#![cfg_attr(
    not(all(feature = "warcraft3", feature = "starcraft2", feature = "aoe2")),
    allow(dead_code, unused_imports, reason = "only a whole build needs all that is shared")
)]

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
#[cfg(feature = "warcraft3-actions")]
pub mod warcraft3;

#[cfg(feature = "__replays")]
mod any;
#[cfg(feature = "__replays")]
mod replay;
mod timed;

pub use actionwire_schema::{self as schema, Bytes, Error, ErrorKind, Result, Text, Undecoded};
pub use actionwire_tools::{self as tools, Resolved};

pub use crate::timed::{BlockIndex, PlayerId, Time, Timed};
#[cfg(feature = "__replays")]
pub use crate::{
    any::{AnyAction, AnyReplay, Task},
    replay::{
        Anonymized, Clock, EditReplay, Format, Game, GameCodec, GameStamp, Info, KeptActions,
        Limits, Options, Participant, ProblemList, Problems, ReadReplay, Rewritten, Risk,
    },
};

/// The only file work in the library, and only on request.
#[cfg(feature = "__replays")]
pub mod files {
    #[cfg(feature = "archives")]
    pub use crate::replay::files::{Content, Contents, Expect, Found};
    pub use crate::replay::files::{Draft, Existing, has_replay_extension, read, read_all, write};
}

/// Actions and whole replays as JSON Lines. `docs/json.md` in the repository has the format.
#[cfg(feature = "__replays")]
pub mod json {
    pub use actionwire_tools::json::write_value;

    pub use crate::any::{Rows, pack};
    pub use crate::replay::{
        FORMAT_VERSION, FileKeys, Line, Reader, decode_text, fields, write_line,
    };
}

/// The match that a replay records: who played, who won, what was said and what was built.
#[cfg(feature = "__replays")]
pub mod summary {
    pub use crate::replay::summary::{
        Age, ChatLine, Kind, Match, Moment, Name, Outcome, Player, Role, Step, Team,
    };
}

/// Who did what, and when.
#[cfg(feature = "__replays")]
pub mod stats {
    pub use crate::replay::{Apm, PlayerStats, Stats};
}

/// Decodes every action of a replay, encodes it again, and compares the bytes.
#[cfg(feature = "__replays")]
pub mod verify {
    pub use crate::replay::{Fault, Finding, Report};
}

/// The traits whose methods open, decode, encode and save.
pub mod prelude {
    pub use actionwire_schema::{Actions as _, Layout as _, Version as _};

    #[cfg(feature = "__replays")]
    pub use crate::replay::{EditReplay as _, Format as _, ReadReplay as _};
}

/// The warning about a `release` that came after the `newest` one whose layouts are known.
fn newer_than_known(release: impl std::fmt::Display, newest: impl std::fmt::Display) -> Error {
    let message = format!(
        "{release} is newer than any known; it is read as {newest}, and its layouts are unverified"
    );
    Error::new(ErrorKind::Unsupported, message)
}
