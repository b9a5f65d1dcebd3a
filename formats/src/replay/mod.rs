//! What is done with the replays of every game. It names none of them.

pub(crate) mod bounds;
pub(crate) mod files;
pub(crate) mod inflate;
pub(crate) mod privacy;

mod clock;
mod file_keys;
mod info;
mod options;
mod outline;
mod problems;
mod rewrite;
mod stamp;
mod stats;
mod traits;
mod verify;
mod word;

use actionwire_schema::{Error, ErrorKind};

pub use self::clock::Clock;
pub(crate) use self::clock::Pace;
pub use self::file_keys::FileKeys;
pub use self::info::{Apm, Info, Participant};
pub use self::options::Options;
pub(crate) use self::outline::{Outline, VersionedHeader};
pub use self::privacy::{Anonymized, Risk};
pub(crate) use self::problems::warning_of;
pub use self::problems::{ProblemList, RawActions, Unpacked};
pub use self::rewrite::Rewritten;
pub(crate) use self::rewrite::{Edit, Editor, after_the_end};
pub use self::stamp::GameStamp;
pub(crate) use self::stats::StatsCounter;
pub use self::stats::{PlayerStats, Stats};
pub use self::traits::{EditReplay, Format, GameCodec, ReadReplay};
pub use self::verify::{Fault, Finding, Report, Total};
pub(crate) use self::word::word;

pub(crate) fn syntax(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Syntax, message.into())
}
