//! The actions of Warcraft III, StarCraft II and Age of Empires II, read and written byte for byte.
//!
//! Each game is a module and a Cargo feature, and the three look alike: a version enum, an `Action`
//! enum with a struct per action, a `Replay` that is read lazily, and a `Document` that is edited
//! and saved. The [`prelude`] has the traits that they share.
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

#[cfg(not(any(feature = "warcraft3", feature = "starcraft2", feature = "aoe2")))]
compile_error!("enable at least one game: `warcraft3`, `starcraft2` or `aoe2`");

#[cfg(feature = "aoe2")]
pub mod aoe2;
#[cfg(feature = "starcraft2")]
pub mod starcraft2;
#[cfg(feature = "warcraft3")]
pub mod warcraft3;

mod any;
mod replay;

pub use actionwire_schema::{self as schema, Bytes, Error, ErrorKind, Result, Text, Undecoded};
pub use actionwire_tools::{self as tools, Resolved};

pub use crate::any::{AnyAction, AnyReplay, Task};
pub use crate::replay::{
    Anonymized, BlockIndex, EditReplay, Format, Game, GameCodec, GameStamp, Info, KeptActions,
    Limits, Options, Participant, PlayerId, Problems, ReadReplay, Rewritten, Time, Timed,
};

/// The only file work in the library, and only on request.
pub mod files {
    pub use crate::replay::files::{Draft, Existing, read, read_all, write};
}

/// Actions and whole replays as JSON Lines. `docs/json.md` in the repository has the format.
pub mod json {
    pub use actionwire_tools::json::write_value;

    pub use crate::any::{Rows, pack};
    pub use crate::replay::{FORMAT_VERSION, Line, Reader, decode_text, fields, write_line};
}

/// The match that a replay records: who played, who won, what was said and what was built.
pub mod summary {
    pub use crate::replay::summary::{
        Age, ChatLine, Kind, Match, Moment, Name, Outcome, Player, Role, Step, Team,
    };
}

/// Who did what, and when.
pub mod stats {
    pub use crate::replay::{Apm, PlayerStats, Stats};
}

/// Decodes every action of a replay, encodes it again, and compares the bytes.
pub mod verify {
    pub use crate::replay::{Fault, Finding, Report};
}

/// The traits whose methods open, decode, encode and save.
pub mod prelude {
    pub use actionwire_schema::{Actions as _, Layout as _, Version as _};

    pub use crate::replay::{EditReplay as _, Format as _, ReadReplay as _};
}
