//! Which games there are, what people call them, and how their files are recognised.
//!
//! A game that is given another's file says whose it is, so each needs the signatures of all. They
//! are therefore here, below the games, and not in each game's container.

pub(crate) mod lookalike;
pub(crate) mod signature;

use std::fmt;
use std::str::FromStr;

use actionwire_schema::{Error, ErrorKind, Result};

/// A game whose feature is enabled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Game {
    /// Warcraft III.
    #[cfg(feature = "warcraft3")]
    Warcraft3,
    /// StarCraft II.
    #[cfg(feature = "starcraft2")]
    Starcraft2,
    /// Age of Empires II.
    #[cfg(feature = "aoe2")]
    Aoe2,
}

/// What people call a game, and how its files are recognised.
struct Profile {
    /// The first is the name in JSON and on the command line.
    names: &'static [&'static str],
    title: &'static str,
    /// The first is the usual one.
    extensions: &'static [&'static str],
    recognises: fn(&[u8]) -> bool,
}

impl Game {
    /// Every game.
    pub const ALL: &[Self] = &[
        #[cfg(feature = "warcraft3")]
        Self::Warcraft3,
        #[cfg(feature = "starcraft2")]
        Self::Starcraft2,
        #[cfg(feature = "aoe2")]
        Self::Aoe2,
    ];

    fn profile(self) -> Profile {
        match self {
            #[cfg(feature = "warcraft3")]
            Self::Warcraft3 => Profile {
                names: &["warcraft3", "warcraftiii", "wc3", "w3"],
                title: "Warcraft III",
                extensions: &["w3g", "nwg"],
                recognises: signature::is_warcraft3,
            },
            #[cfg(feature = "starcraft2")]
            Self::Starcraft2 => Profile {
                names: &["starcraft2", "starcraftii", "sc2"],
                title: "StarCraft II",
                extensions: &["SC2Replay"],
                recognises: signature::is_starcraft2,
            },
            #[cfg(feature = "aoe2")]
            Self::Aoe2 => Profile {
                names: &["aoe2", "ageofempires2", "ageofempiresii", "aoeii"],
                title: "Age of Empires II",
                extensions: &["aoe2record", "mgl", "mgx", "mgx2", "mgz", "msx", "msx2"],
                recognises: |file| signature::aoe2_opening(file).is_some(),
            },
        }
    }

    /// The name in JSON and on the command line, such as `warcraft3`.
    pub fn name(self) -> &'static str {
        self.profile().names[0]
    }

    /// The extension that most of its replays have, without the dot.
    pub fn usual_extension(self) -> &'static str {
        self.profile().extensions[0]
    }

    /// The extension of a file's name as the game spells it, if it is one that its replays have.
    pub fn extension_of(self, name: &[u8]) -> Option<&'static str> {
        let ending = &name[name.iter().rposition(|byte| *byte == b'.')? + 1..];
        let mut known = self.profile().extensions.iter().copied();
        known.find(|known| ending.eq_ignore_ascii_case(known.as_bytes()))
    }

    /// Finds the game from a file's content. The error says what the file is instead.
    pub fn detect(file: &[u8]) -> Result<Self> {
        let game = Self::ALL.iter().copied().find(|game| (game.profile().recognises)(file));
        game.ok_or_else(|| {
            let titles: Vec<_> = Self::ALL.iter().map(ToString::to_string).collect();
            not_a_replay(file, &titles.join(" or "))
        })
    }

    /// Refuses an input that should be text, if its start is that of a replay or an archive.
    pub(crate) fn check_text(start: &[u8]) -> Result<()> {
        if start.starts_with(b"{\"") {
            return Ok(());
        }
        let what = match (Self::detect(start), lookalike::of_binary(start)) {
            (Ok(game), _) => format!("a replay of {game}; `dump` and `unpack` read those"),
            // Some magic numbers are plain letters, with which a text might start too.
            (Err(_), Some(other)) if start.contains(&0) => other.to_owned(),
            (Err(_), _) => return Ok(()),
        };
        Err(Error::new(ErrorKind::Unsupported, format!("this is not text: it is {what}")))
    }

    /// The error for a file that is not one of this game's replays.
    pub(crate) fn mismatch(self, file: &[u8]) -> Error {
        match Self::detect(file) {
            Ok(other) if other != self => Error::new(
                ErrorKind::Unsupported,
                format!("this is a replay of {other}, not of {self}"),
            ),
            _ => not_a_replay(file, self.profile().title),
        }
    }
}

fn not_a_replay(file: &[u8], games: &str) -> Error {
    let message = match lookalike::of(file) {
        _ if file.is_empty() => format!("the file is empty, not a replay of {games}"),
        Some(what) => format!("this is not a replay of {games}: it is {what}"),
        None => format!("this is not a replay of {games}"),
    };
    Error::new(ErrorKind::Unsupported, message)
}

/// The title, such as "Warcraft III".
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.profile().title)
    }
}

/// Takes the name, the title or a usual abbreviation, in any case.
impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let plain = text.to_lowercase().replace([' ', '-', '_'], "");
        let game =
            Self::ALL.iter().copied().find(|game| game.profile().names.contains(&plain.as_str()));
        game.ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|game| game.name()).collect();
            Error::new(
                ErrorKind::Syntax,
                format!("unknown game `{text}`; the games are {}", names.join(", ")),
            )
        })
    }
}
