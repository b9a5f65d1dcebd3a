//! Opening what the user named.

use std::path::Path;

use actionwire_formats::files::Content;
use actionwire_formats::{
    AnyReplay, Error, ErrorKind, Game, Limits, Options, Resolved, Result, Text,
};
use actionwire_tools::cli::{Console, Failure, Outcome};

use crate::search::{Candidate, no_replay, subject};

pub(crate) const OVERRIDE_HELP: &str =
    "Read the actions as this patch, base build or save version, whatever the file says";

/// A replay that is about to be opened, with the version that was typed for it.
pub(crate) struct Opening<'a> {
    file: Vec<u8>,
    patch: Option<&'a str>,
    era: Option<Resolved<&'static str>>,
}

impl<'a> Opening<'a> {
    /// A `patch` that the file's game does not have is wrong usage, and no fault of the file.
    pub(crate) fn new(file: Vec<u8>, patch: Option<&'a str>) -> Outcome<Self> {
        let era = match patch {
            Some(patch) => Some(Game::detect(&file)?.resolve(patch).map_err(Failure::usage)?),
            None => None,
        };
        Ok(Self { file, patch, era })
    }

    /// The era that the typed version stands for.
    pub(crate) fn era(&self) -> Option<&Resolved<&'static str>> {
        self.era.as_ref()
    }

    pub(crate) fn open(self, limits: Limits) -> Result<AnyReplay> {
        let options = Options::default().with_version(self.patch).with_limits(limits);
        AnyReplay::from_bytes_with(self.file, options)
    }
}

/// The bytes of a replay, and what it is called.
pub(crate) struct Input {
    pub(crate) name: Text,
    file: Vec<u8>,
}

/// The first replay that a file is or holds, and whether it holds another.
pub(crate) struct First {
    pub(crate) input: Input,
    pub(crate) has_more: bool,
}

impl Input {
    /// `None` for what is no replay. Later messages are about it.
    pub(crate) fn of(name: Text, content: Content, console: &mut Console) -> Outcome<Option<Self>> {
        console.set_subject(subject(&name));
        match content {
            Content::Replay(file) => return Ok(Some(Self { name, file })),
            Content::Unreadable(error) => return Err(error.into()),
            Content::PassedOver(why) => console.warn(why),
            Content::Other => {}
        }
        Ok(None)
    }

    /// Opens the replay, and reports its warnings.
    pub(crate) fn open(self, patch: Option<&str>, console: &mut Console) -> Outcome<AnyReplay> {
        console.set_subject(subject(&self.name));
        let opening = Opening::new(self.file, patch)?;
        if let (Some(era), Some(typed)) = (opening.era(), patch) {
            console.warn_of_all(era.warning.clone());
            console.call_era(era.version, typed);
        }
        let replay = opening.open(console.limits())?;
        console.warn_of_all(replay.warnings().to_vec());
        Ok(replay)
    }
}

impl First {
    /// Reads a file or, for `-`, standard input.
    pub(crate) fn read(source: &Path, console: &mut Console) -> Outcome<Self> {
        let mut contents = Candidate::named(source).contents(console.limits());
        while let Some((name, content)) = contents.next() {
            if let Some(input) = Input::of(name, content, console)? {
                let is_replay =
                    |content| matches!(content, Content::Replay(_) | Content::Unreadable(_));
                return Ok(Self {
                    input,
                    has_more: contents.any(|(_, content)| is_replay(content)),
                });
            }
        }
        Err(no_replay().into())
    }

    /// Refuses an archive that holds several replays.
    pub(crate) fn only(self, console: &mut Console) -> Outcome<Input> {
        if !self.has_more {
            return Ok(self.input);
        }
        console.set_subject(None);
        let message = format!(
            "the archive holds several replays; name one of them, as in {}",
            self.input.name
        );
        Err(Error::new(ErrorKind::Unsupported, message).into())
    }
}

/// Opens the one replay that a file is or holds, and reports its warnings.
pub(crate) fn open(
    source: &Path,
    patch: Option<&str>,
    console: &mut Console,
) -> Outcome<AnyReplay> {
    First::read(source, console)?.only(console)?.open(patch, console)
}
