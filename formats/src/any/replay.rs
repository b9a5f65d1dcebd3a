use std::io::Write;
use std::path::Path;
use std::time::Duration;

use actionwire_schema::model::Schema;
use actionwire_schema::{ActionId, Actions, Error, Result, Version};
use actionwire_tools::infer::Samples;
use actionwire_tools::{Selector, json};

use super::action::{AnyAction, Variant};
use crate::replay::summary::{Match, Name};
use crate::replay::{
    Anonymized, Clock, Format, Game, GameCodec, GameStamp, Info, Limits, Options, Problems,
    ReadReplay, Report, Rewritten, Risk, Stats, Time, Timed, files,
};

/// A replay of any game, which is found from the file's content.
///
/// It has those methods of [`ReadReplay`] that need no type of one game. A `match` leads to the game's own types.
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
        for_variant!(self, Self(_) as F => F::GAME)
    }

    /// The label of the version whose layouts are used.
    pub fn version(&self) -> &'static str {
        for_variant!(self, Self(replay) => replay.version().label())
    }

    /// What is wrong with the file and does not stop reading: see [`ReadReplay::warnings`].
    pub fn warnings(&self) -> &[Error] {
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

    /// The match: see [`ReadReplay::summary`].
    pub fn summary(&self) -> Match {
        for_variant!(self, Self(replay) => replay.summary())
    }

    /// The unit, building, upgrade or order that one of its actions is about.
    pub fn name_of(&self, action: &AnyAction) -> Option<Name> {
        for_variant!(self, Self(replay) => replay.name_of(Variant::find(action).ok()?))
    }

    /// Counts each player's actions.
    pub fn stats(&self) -> Stats {
        for_variant!(self, Self(replay) => Stats::of(replay))
    }

    /// Decodes every action, encodes it again, and compares the bytes.
    pub fn verify(&self) -> Report {
        for_variant!(self, Self(replay) => Report::of(replay))
    }

    /// Adds what [`Samples::infer`] learns from: command blocks, the stream of events, or actions.
    /// They do not depend on the layouts in use. Damage is an error, after what lies before it.
    pub fn add_samples(&self, samples: &mut Samples) -> Result<()> {
        if for_variant!(self, Self(_) as F => F::TIMED) {
            samples.add(self.stream());
            return Ok(());
        }
        let (mut run, mut block) = (0..0, None);
        let mut add = |run| samples.add(self.stream().get(run).unwrap_or_default());
        let outcome = self.actions().try_for_each(|timed| {
            let timed = timed?;
            if timed.block.is_none() || timed.block != block {
                add(std::mem::replace(&mut run, timed.offset..timed.offset));
            }
            (run.end, block) = (timed.offset + timed.length, timed.block);
            Ok(())
        });
        add(run);
        outcome
    }

    /// Writes the replay as a JSON Lines document: see [`ReadReplay::unpack`].
    pub fn unpack(&self, output: impl Write) -> Result<Problems> {
        for_variant!(self, Self(replay) => replay.unpack(output))
    }

    /// Makes a new file, with whatever `edit` returns in the place of each action: see
    /// [`ReadReplay::rewrite`].
    pub fn rewrite<I: IntoIterator<Item = Timed<AnyAction>>>(
        &self,
        mut edit: impl FnMut(Timed<AnyAction>) -> I,
    ) -> Result<Rewritten> {
        for_variant!(self, Self(replay) => replay.try_rewrite(|timed, output| {
            for new in edit(timed.map(AnyAction::from)) {
                let place = new.as_ref().map(drop);
                let action = Variant::take(new.action)?;
                output.push(place.map(|()| action));
            }
            Ok(())
        }))
    }

    /// The game up to a time: see [`ReadReplay::cut`].
    pub fn cut(&self, to: Duration) -> Result<Rewritten> {
        for_variant!(self, Self(replay) => replay.cut(to))
    }

    /// A time to which a damaged replay can still be [cut](Self::cut): just before its last sound
    /// action. `None` if its actions meet no damage.
    #[doc(hidden)]
    pub fn sound_until(&self) -> Option<Duration> {
        let error = self.actions().find_map(Result::err)?;
        let is_sound = |timed: &Timed<AnyAction>| {
            timed.action.undecoded().is_none_or(|own| own.cause.as_ref() != Some(&error))
        };
        let last = self.actions().map_while(Result::ok).take_while(is_sound).last();
        Some(self.clock().at(Time(last.map_or(0, |timed| timed.time.0.saturating_sub(1)))))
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
        for_variant!(self, Self(replay) as F => <F as Format>::Action::schema().at(replay.version()))
    }

    /// Finds what a person means by an action's name or id.
    pub fn selector(&self, text: &str) -> Result<Selector> {
        for_variant!(self, Self(replay) as F => {
            Selector::parse::<GameCodec<F>>(text, Some(replay.version()))
        })
    }

    /// The wire id that `action` has in this replay.
    pub fn id_of(&self, action: &AnyAction) -> Option<ActionId> {
        for_variant!(self, Self(replay) as F => F::id(Variant::find(action).ok()?, replay.version()))
    }

    /// A short description of `action` for people, where the fields alone would say less.
    pub fn describe(&self, action: &AnyAction) -> Option<String> {
        for_variant!(self, Self(replay) => replay.describe(Variant::find(action).ok()?))
    }

    /// Writes one of its actions as a line of JSON.
    pub fn write_line(&self, output: &mut impl Write, timed: &Timed<AnyAction>) -> Result<()> {
        for_variant!(self, Self(replay) as F => {
            let action = Variant::find(&timed.action)?;
            let stamp = GameStamp::of_action(timed.time, timed.player, F::stored_player(action));
            json::write_line::<GameCodec<F>>(output, stamp, action, replay.version())
        })
    }
}

fn open<R: ReadReplay>(file: Vec<u8>, Options { version, limits }: Options<&str>) -> Result<R> {
    let version = version.map(R::Format::resolve).transpose()?.map(|found| found.version);
    R::from_bytes_with(file, Options { version, limits })
}

impl Report {
    /// Verifies the content of a file of any game.
    pub fn of_file(file: Vec<u8>, limits: Limits) -> Result<Self> {
        Self::of_file_with(file, None, limits)
    }

    /// The same with the layouts of `patch`, if one is given, whatever the file says.
    pub fn of_file_with(file: Vec<u8>, patch: Option<&str>, limits: Limits) -> Result<Self> {
        let mut report =
            AnyReplay::from_bytes_with(file, Options { version: patch, limits })?.verify();
        report.warnings.extend(patch.and_then(|patch| report.game.resolve(patch).ok()?.warning));
        Ok(report)
    }
}
