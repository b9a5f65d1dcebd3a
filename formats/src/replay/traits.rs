//! The three traits that each game implements.

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use actionwire_schema::model::Schema;
use actionwire_schema::{ActionId, Actions, Result, Warning};
use actionwire_tools::infer::Samples;
use actionwire_tools::{Codec, Limits, Selector};

use super::files::{self, Existing};
use super::verify::Verifier;
use super::{
    Anonymized, Clock, Info, Options, Report, Rewritten, Risk, Stats, StatsCounter, Unpacked,
};
use crate::game::Game;
use crate::timed::{Time, Timed};

type ActionOf<F> = <F as Codec>::Action;
type VersionOf<F> = <F as Codec>::Version;

/// A game as a [`Codec`], for the functions of the [tools](crate::tools). Each game's type is one.
pub type GameCodec<F> = F;

/// One game's types, for code that works on any. Its version axis and its table are those of its
/// [`Codec`].
pub trait Format: Codec + Sized {
    /// The game.
    const GAME: Game;

    /// A replay that is being read.
    type Replay: ReadReplay<Format = Self>;

    /// A replay that is being edited.
    type Document: EditReplay<Format = Self>;

    /// The keys that the line of one of a replay's actions has beside the action.
    fn stamp(timed: Timed<&Self::Action>) -> Self::Stamp;
}

/// A replay that is read lazily.
///
/// Opening fails only if nothing can be read. Damage further in is the last item of
/// [`ReadReplay::actions`], so an iterator that ends without an error has met a clean end.
pub trait ReadReplay: Sized {
    /// The game.
    type Format: Format<Replay = Self>;

    /// Opens the content of a file.
    fn from_bytes_with(
        file: impl Into<Vec<u8>>,
        options: Options<VersionOf<Self::Format>>,
    ) -> Result<Self>;

    /// Opens the content of a file, with default options.
    fn from_bytes(file: impl Into<Vec<u8>>) -> Result<Self> {
        Self::from_bytes_with(file, Options::default())
    }

    /// Opens a file, with default options.
    fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_bytes(files::read(&path, &Limits::default())?)
            .map_err(|error| error.in_file(path))
    }

    /// Its game.
    fn game(&self) -> Game {
        Self::Format::GAME
    }

    /// The version whose layouts are used.
    fn version(&self) -> VersionOf<Self::Format>;

    /// The release that wrote the file, in the game's own terms.
    fn release(&self) -> String;

    /// What is wrong with the file and does not stop reading, such as a checksum. The first call
    /// also checks the parts that hold no actions, which may take as long as reading these.
    fn warnings(&self) -> &[Warning];

    /// The uncompressed bytes that hold the actions, in which offsets count.
    fn stream(&self) -> &[u8];

    /// Every action in order. Bytes that no layout fits are an action too: see
    /// [`Actions::undecoded`](actionwire_schema::Actions::undecoded). An error is the last item.
    fn actions(&self) -> impl Iterator<Item = Result<Timed<ActionOf<Self::Format>>>>;

    /// The game, its length, and where known the players and the map.
    fn info(&self) -> Info;

    /// The clock that the game shows. Finding its pauses may take a pass through the actions.
    fn clock(&self) -> &Clock;

    /// The layouts of its version.
    fn schema(&self) -> Schema {
        ActionOf::<Self::Format>::schema().at(self.version())
    }

    /// Finds what a person means by an action's name or id.
    fn selector(&self, text: &str) -> Result<Selector> {
        Selector::parse::<Self::Format>(text, Some(self.version()))
    }

    /// The wire id that an action has in this replay.
    fn id_of(&self, action: &ActionOf<Self::Format>) -> Option<ActionId> {
        Self::Format::id_of(action, self.version())
    }

    /// Counts each player's actions.
    fn stats(&self) -> Stats {
        let mut counter = StatsCounter::new(self.info(), self.clock(), self.warnings());
        let outcome = self.actions().try_for_each(|timed| timed.map(|timed| counter.count(&timed)));
        counter.finish(Vec::new(), outcome.err())
    }

    /// Decodes every action, encodes it again, and compares the bytes.
    fn verify(&self) -> Report {
        let mut verifier = Verifier::<Self::Format>::new(self.stream(), self.version());
        let outcome = self.actions().try_for_each(|timed| {
            let timed = timed?;
            verifier.check(&timed, Self::Format::stamp(timed.as_ref()));
            Ok(())
        });
        verifier.finish(self.game(), self.release(), self.warnings(), outcome.err())
    }

    /// Adds what [`Samples::infer`] learns from: the runs of bytes that hold whole actions, whatever
    /// layouts are in use. Damage is an error, after what lies before it.
    fn add_samples(&self, samples: &mut Samples) -> Result<()> {
        // The actions of one block form a run. Any other action is a run of its own.
        let mut add = |run| samples.add(self.stream().get(run).unwrap_or_default());
        let mut run = 0..0;
        let mut block = None;
        let outcome = self.actions().try_for_each(|timed| {
            let timed = timed?;
            if timed.block.is_none() || timed.block != block {
                add(std::mem::replace(&mut run, timed.offset..timed.offset));
                block = timed.block;
            }
            run.end = timed.offset + timed.length;
            Ok(())
        });
        add(run);
        outcome
    }

    /// Makes a new file in one pass, with whatever `edit` returns in the place of each action:
    /// `None` drops it, `Some` keeps or changes it, and a list adds to it.
    ///
    /// An action with a later time is held back until then, as by [`EditReplay::insert`]. One with an
    /// earlier time is an error, and so is a damaged replay. If nothing changes, the file is the same.
    fn rewrite<I: IntoIterator<Item = Timed<ActionOf<Self::Format>>>>(
        &self,
        mut edit: impl FnMut(Timed<ActionOf<Self::Format>>) -> I,
    ) -> Result<Rewritten> {
        self.try_rewrite(|timed, output| {
            output.extend(edit(timed));
            Ok(())
        })
    }

    /// The same for an `edit` that can fail. It pushes its actions onto an empty list.
    fn try_rewrite(
        &self,
        edit: impl FnMut(
            Timed<ActionOf<Self::Format>>,
            &mut Vec<Timed<ActionOf<Self::Format>>>,
        ) -> Result<()>,
    ) -> Result<Rewritten>;

    /// The game up to a time on its [clock](Self::clock), as a replay of that length with no result.
    /// Damage before that time is an error; damage after it is left behind.
    fn cut(&self, to: Duration) -> Result<Rewritten>;

    /// A time to which a damaged replay can still be [cut](Self::cut): just before its last sound
    /// action. `None` if its actions meet no damage.
    fn sound_until(&self) -> Option<Duration> {
        let damage = self.actions().find_map(Result::err)?;
        // The bytes at which reading gave up come as an action, before the error.
        let is_sound = |timed: &Timed<ActionOf<Self::Format>>| {
            timed.action.undecoded().is_none_or(|raw| raw.cause.as_ref() != Some(&damage))
        };
        let last = self.actions().map_while(Result::ok).take_while(is_sound).last();
        Some(self.clock().at(Time(last.map_or(0, |timed| timed.time.0.saturating_sub(1)))))
    }

    /// The same game with only the text and bytes that are known to be harmless. It is an error if
    /// the replay is damaged, or holds something that can be neither judged nor removed.
    fn anonymize(&self) -> Result<Anonymized> {
        self.anonymize_with(Risk::Refuse)
    }

    /// The same, with a choice of what becomes of a map's own data and of what cannot be judged.
    fn anonymize_with(&self, risk: Risk) -> Result<Anonymized>;

    /// Reads the whole replay into a form that can be changed and saved. What lies after damage is
    /// kept as it is.
    fn edit(&self) -> <Self::Format as Format>::Document;

    /// Writes the replay as a JSON Lines document, without holding its actions in memory. What could
    /// not be decoded is in it as bytes, and is listed in the result.
    fn unpack(&self, output: impl Write) -> Result<Unpacked>;
}

/// A whole replay in memory. Lengths, counts, offsets and checksums are worked out when it is saved.
pub trait EditReplay: Sized {
    /// The game.
    type Format: Format<Document = Self>;

    /// Every action in order, to be changed in place.
    fn actions_mut(&mut self) -> impl Iterator<Item = &mut ActionOf<Self::Format>>;

    /// Removes the actions for which `keep` is false. The others keep their times.
    fn retain(&mut self, mut keep: impl FnMut(&ActionOf<Self::Format>) -> bool) {
        self.retain_timed(|timed| keep(timed.action));
    }

    /// The same, where `keep` also sees each action's time and player.
    fn retain_timed(&mut self, keep: impl FnMut(Timed<&ActionOf<Self::Format>>) -> bool);

    /// Adds an action at its time, after those that are there already.
    fn insert(&mut self, timed: Timed<ActionOf<Self::Format>>) -> Result<()>;

    /// The version in which the actions are written.
    fn version(&self) -> VersionOf<Self::Format>;

    /// What is doubtful and does not stop saving, such as a signature that an edit has broken.
    fn warnings(&self) -> Vec<Warning>;

    /// The content of the file. If nothing was changed, it is the file that was opened. An edit
    /// that would not read back, or that contradicts the replay's version, is an error.
    fn to_bytes(&self) -> Result<Vec<u8>>;

    /// Writes the file. A failure never damages one that exists.
    fn save(&self, path: impl AsRef<Path>, existing: Existing) -> Result<()> {
        files::write(path, &self.to_bytes()?, existing)
    }
}
