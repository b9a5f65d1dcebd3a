//! Opening what the user named.

use std::path::Path;

use actionwire_formats::files::Content;
use actionwire_formats::{AnyReplay, Error, ErrorKind, Game, KeptActions, Limits, Options, Text};
use actionwire_tools::cli::{Console, Failure, Outcome};

use crate::search::{Candidate, no_replay, subject};

pub(crate) const OVERRIDE_HELP: &str =
    "Read the actions as this patch, base build or save version, whatever the file says";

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
    pub(crate) fn open(
        self,
        patch: Option<&str>,
        limits: Limits,
        console: &mut Console,
    ) -> Outcome<AnyReplay> {
        console.set_subject(subject(&self.name));
        if let Some(patch) = patch {
            let era = Game::detect(&self.file)?.resolve(patch).map_err(Failure::usage)?;
            era.warning.iter().for_each(|warning| console.warn(warning));
            console.call_era(era.version, patch);
        }
        let options = Options::default().with_version(patch).with_limits(limits);
        let replay = AnyReplay::from_bytes_with(self.file, options)?;
        replay.warnings().iter().for_each(|warning| console.warn(warning));
        Ok(replay)
    }
}

impl First {
    /// Reads a file or, for `-`, standard input.
    pub(crate) fn read(source: &Path, limits: Limits, console: &mut Console) -> Outcome<Self> {
        let mut contents = Candidate::named(source).contents(limits);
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
    limits: Limits,
    console: &mut Console,
) -> Outcome<AnyReplay> {
    First::read(source, limits, console)?.only(console)?.open(patch, limits, console)
}

/// Reports the actions that a pass has found to be only bytes.
pub(crate) fn report(kept: KeptActions, console: &mut Console) {
    kept.first.into_iter().for_each(|kept| console.warn_of_kept(kept));
    console.count_warnings(kept.more);
}
