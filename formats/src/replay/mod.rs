//! What the games share. It calls into none of them.

pub(crate) mod bounds;
pub(crate) mod document;
pub(crate) mod files;
pub(crate) mod inflate;
pub(crate) mod privacy;
pub(crate) mod signature;
pub(crate) mod summary;

mod clock;
mod codec;
mod file_keys;
mod game;
mod info;
mod limits;
mod line;
mod lookalike;
mod options;
mod outline;
mod problems;
mod reader;
mod rewrite;
mod stats;
mod traits;
mod verify;
mod word;

use actionwire_schema::{Error, ErrorKind};

pub use self::clock::Clock;
pub(crate) use self::clock::Pace;
pub use self::codec::{GameCodec, fields, write_line};
pub use self::document::FORMAT_VERSION;
pub use self::file_keys::FileKeys;
pub use self::game::Game;
pub use self::info::{Apm, Info, Participant};
pub use self::limits::Limits;
pub(crate) use self::line::other_player;
pub use self::line::{GameStamp, Line};
pub use self::options::Options;
pub(crate) use self::outline::{Dated, Outline};
pub use self::privacy::{Anonymized, Risk};
pub use self::problems::{KeptActions, ProblemList, Problems};
pub(crate) use self::reader::text_of;
pub use self::reader::{Reader, decode_text};
pub use self::rewrite::Rewritten;
pub(crate) use self::rewrite::{Edit, Editor, after_the_end};
pub use self::stats::{PlayerStats, Stats};
pub(crate) use self::traits::Sealed;
pub use self::traits::{EditReplay, Format, ReadReplay};
pub use self::verify::{Fault, Finding, Report};
pub(crate) use self::word::word;
pub(crate) use crate::timed::{BlockIndex, PlayerId, Time, Timed};

pub(crate) fn syntax(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Syntax, message.into())
}
