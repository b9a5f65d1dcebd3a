use std::io::Write;
use std::path::Path;
use std::time::Duration;

use actionwire_schema::model::Schema;
use actionwire_schema::{ActionId, Result, Version, Warning};
use actionwire_tools::infer::Samples;
use actionwire_tools::{Limits, Selector};

use super::action::{AnyAction, Variant};
use super::document::AnyDocument;
use crate::game::Game;
use crate::replay::{
    Anonymized, Clock, Info, Options, ReadReplay, Report, Rewritten, Risk, Stats, Unpacked, files,
};
use crate::summary::{Match, Name, Summarize};
use crate::timed::Timed;

/// A replay of any game, which is found from the file's content.
///
/// It has every method of [`ReadReplay`] and of [`Summarize`], which say more about each. A `match`
/// leads to the game's own types.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "each holds a whole file anyway")]
pub enum AnyReplay {
    /// A replay of Warcraft III.
    #[cfg(feature = "warcraft3")]
    Warcraft3(crate::warcraft3::Replay),
    /// A replay of StarCraft II.
    #[cfg(feature = "starcraft2")]
    Starcraft2(crate::starcraft2::Replay),
    /// A recording of Age of Empires II.
    #[cfg(feature = "aoe2")]
    Aoe2(crate::aoe2::Replay),
}

impl AnyReplay {
    /// Opens a file, with default limits.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_bytes(files::read(&path, &Limits::default())?)
            .map_err(|error| error.in_file(path))
    }

    /// Opens the content of a file, with default limits.
    pub fn from_bytes(file: impl Into<Vec<u8>>) -> Result<Self> {
        Self::from_bytes_with(file, Options::default())
    }

    /// Opens the content of a file. A version is given as the game's own number, such as `1.26`.
    pub fn from_bytes_with(file: impl Into<Vec<u8>>, options: Options<&str>) -> Result<Self> {
        let file = file.into();
        match Game::detect(&file)? {
            #[cfg(feature = "warcraft3")]
            Game::Warcraft3 => open(file, options).map(Self::Warcraft3),
            #[cfg(feature = "starcraft2")]
            Game::Starcraft2 => open(file, options).map(Self::Starcraft2),
            #[cfg(feature = "aoe2")]
            Game::Aoe2 => open(file, options).map(Self::Aoe2),
        }
    }

    /// Its game.
    pub fn game(&self) -> Game {
        for_variant!(self, Self(replay) => replay.game())
    }

    /// The label of the version whose layouts are used.
    pub fn version(&self) -> &'static str {
        for_variant!(self, Self(replay) => replay.version().label())
    }

    /// The release that wrote the file, in the game's own terms.
    pub fn release(&self) -> String {
        for_variant!(self, Self(replay) => replay.release())
    }

    /// What is wrong with the file and does not stop reading: see [`ReadReplay::warnings`].
    pub fn warnings(&self) -> &[Warning] {
        for_variant!(self, Self(replay) => replay.warnings())
    }

    /// The uncompressed bytes that hold the actions, in which offsets count.
    pub fn stream(&self) -> &[u8] {
        for_variant!(self, Self(replay) => replay.stream())
    }

    /// Every action in order. An error is the last item.
    pub fn actions(&self) -> impl Iterator<Item = Result<Timed<AnyAction>>> {
        let actions: Box<dyn Iterator<Item = _> + Send + Sync> = for_variant!(self, Self(replay) => {
            Box::new(replay.actions().map(|timed| Ok(timed?.map(AnyAction::from))))
        });
        actions
    }

    /// The game, its length, and where known the players and the map.
    pub fn info(&self) -> Info {
        for_variant!(self, Self(replay) => replay.info())
    }

    /// The clock that the game shows: see [`ReadReplay::clock`].
    pub fn clock(&self) -> &Clock {
        for_variant!(self, Self(replay) => replay.clock())
    }

    /// The match: see [`Summarize::summary`].
    pub fn summary(&self) -> Match {
        for_variant!(self, Self(replay) => replay.summary())
    }

    /// The unit, building, upgrade or order that one of its actions is about.
    pub fn name_of(&self, action: &AnyAction) -> Option<Name> {
        for_variant!(self, Self(replay) => replay.name_of(Variant::find(action).ok()?))
    }

    /// Counts each player's actions.
    pub fn stats(&self) -> Stats {
        for_variant!(self, Self(replay) => replay.stats())
    }

    /// Decodes every action, encodes it again, and compares the bytes.
    pub fn verify(&self) -> Report {
        for_variant!(self, Self(replay) => replay.verify())
    }

    /// Adds what [`Samples::infer`] learns from: see [`ReadReplay::add_samples`].
    pub fn add_samples(&self, samples: &mut Samples) -> Result<()> {
        for_variant!(self, Self(replay) => replay.add_samples(samples))
    }

    /// Writes the replay as a JSON Lines document: see [`ReadReplay::unpack`].
    pub fn unpack(&self, output: impl Write) -> Result<Unpacked> {
        for_variant!(self, Self(replay) => replay.unpack(output))
    }

    /// Makes a new file, with whatever `edit` returns in the place of each action: see
    /// [`ReadReplay::rewrite`].
    pub fn rewrite<I: IntoIterator<Item = Timed<AnyAction>>>(
        &self,
        mut edit: impl FnMut(Timed<AnyAction>) -> I,
    ) -> Result<Rewritten> {
        self.try_rewrite(|timed, output| {
            output.extend(edit(timed));
            Ok(())
        })
    }

    /// The same for an `edit` that can fail. It pushes its actions onto an empty list.
    pub fn try_rewrite(
        &self,
        mut edit: impl FnMut(Timed<AnyAction>, &mut Vec<Timed<AnyAction>>) -> Result<()>,
    ) -> Result<Rewritten> {
        let mut replacements = Vec::new();
        for_variant!(self, Self(replay) => replay.try_rewrite(|timed, output| {
            edit(timed.map(AnyAction::from), &mut replacements)?;
            for replacement in replacements.drain(..) {
                output.push(Variant::take_timed(replacement)?);
            }
            Ok(())
        }))
    }

    /// Reads the whole replay into a form that can be changed and saved.
    pub fn edit(&self) -> AnyDocument {
        match self {
            #[cfg(feature = "warcraft3")]
            Self::Warcraft3(replay) => AnyDocument::Warcraft3(replay.edit()),
            #[cfg(feature = "starcraft2")]
            Self::Starcraft2(replay) => AnyDocument::Starcraft2(replay.edit()),
            #[cfg(feature = "aoe2")]
            Self::Aoe2(replay) => AnyDocument::Aoe2(replay.edit()),
        }
    }

    /// The game up to a time: see [`ReadReplay::cut`].
    pub fn cut(&self, to: Duration) -> Result<Rewritten> {
        for_variant!(self, Self(replay) => replay.cut(to))
    }

    /// A time to which a damaged replay can still be cut: see [`ReadReplay::sound_until`].
    pub fn sound_until(&self) -> Option<Duration> {
        for_variant!(self, Self(replay) => replay.sound_until())
    }

    /// The same game without personal data: see [`ReadReplay::anonymize`].
    pub fn anonymize(&self) -> Result<Anonymized> {
        for_variant!(self, Self(replay) => replay.anonymize())
    }

    /// The same with a choice of risk: see [`ReadReplay::anonymize_with`].
    pub fn anonymize_with(&self, risk: Risk) -> Result<Anonymized> {
        for_variant!(self, Self(replay) => replay.anonymize_with(risk))
    }

    /// The layouts of its version.
    pub fn schema(&self) -> Schema {
        for_variant!(self, Self(replay) => replay.schema())
    }

    /// Finds what a person means by an action's name or id.
    pub fn selector(&self, text: &str) -> Result<Selector> {
        for_variant!(self, Self(replay) => replay.selector(text))
    }

    /// The wire id that an action has in this replay.
    pub fn id_of(&self, action: &AnyAction) -> Option<ActionId> {
        for_variant!(self, Self(replay) => replay.id_of(Variant::find(action).ok()?))
    }

    /// A short description of an action for people, where the fields alone would say less.
    pub fn describe(&self, action: &AnyAction) -> Option<String> {
        for_variant!(self, Self(replay) => replay.describe(Variant::find(action).ok()?))
    }
}

fn open<R: ReadReplay>(file: Vec<u8>, Options { version, limits }: Options<&str>) -> Result<R> {
    let version = version.map(Version::resolve).transpose()?.map(|found| found.version);
    R::from_bytes_with(file, Options { version, limits })
}
