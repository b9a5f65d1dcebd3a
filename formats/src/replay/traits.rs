//! The three traits that each game implements.

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use actionwire_schema::model::Shape;
use actionwire_schema::{
    ActionId, Actions, Error, Explanation, Layout, Result, SerializeFields, Version, Wire,
};
use actionwire_tools::Resolved;
use serde::de::DeserializeOwned;

use super::files::{self, Existing};
use super::summary::{Match, Name};
use super::{
    Anonymized, Apm, Clock, Game, Info, Limits, Options, PlayerId, Problems, Reader, Rewritten,
    Risk, Time, Timed,
};

type ActionOf<F> = <F as Format>::Action;
type VersionOf<F> = <F as Format>::Version;

#[allow(unreachable_pub, reason = "a public trait requires it")]
pub trait Sealed {}

/// One game's types, for code that is generic over the three.
pub trait Format: Sealed + Sized {
    /// The game.
    const GAME: Game;

    /// Whether an action's bytes carry their time and player, as StarCraft II's events do.
    const TIMED: bool = false;

    /// Whether actions can follow each other with nothing between them.
    const SELF_DELIMITING: bool = true;

    /// The names of the fields that hold a code, which JSON shows as a string or a number.
    #[doc(hidden)]
    const __CODES: &'static [&'static str] = &[];

    /// Its version axis.
    type Version: Version;

    /// Its action table.
    type Action: Actions<Version = Self::Version> + SerializeFields + DeserializeOwned;

    /// A replay that is being read.
    type Replay: ReadReplay<Format = Self>;

    /// A replay that is being edited.
    type Document: EditReplay<Format = Self>;

    /// Finds the version for the game's own number, such as `1.26a`, `19679` or `11.76`.
    fn resolve(patch: &str) -> Result<Resolved<Self::Version>>;

    /// Decodes one action from the front of `bytes`. `previous` is the time of the one before.
    fn decode_next(
        bytes: &mut &[u8],
        previous: Time,
        version: Self::Version,
    ) -> Result<Timed<Self::Action>> {
        Self::Action::decode_next(bytes, version).map(|action| Timed::new(previous, None, action))
    }

    /// Appends one action to `bytes`. `previous` is the time of the one before.
    fn encode_into(
        timed: &Timed<Self::Action>,
        _previous: Time,
        bytes: &mut Vec<u8>,
        version: Self::Version,
    ) -> Result<()> {
        timed.action.encode_into(bytes, version)
    }

    /// Decodes as [`Format::decode_next`] does, noting which bits each field took.
    fn explain(bytes: &[u8], version: Self::Version) -> Explanation<Self::Action> {
        Self::Action::explain(bytes, version)
    }

    /// The shape of what [`Format::decode_next`] reads.
    #[doc(hidden)]
    fn __line_shape(version: Self::Version) -> Shape {
        Self::Action::shape(version)
    }

    /// The id that `bytes` start with, whether or not an action has it.
    fn peek_id(bytes: &[u8], _version: Self::Version) -> Option<ActionId> {
        bytes.first().map(|id| ActionId((*id).into()))
    }

    /// The `id` of an action's JSON line: its own, or the one that an `Unknown` action starts with.
    #[inline]
    fn id(action: &Self::Action, version: Self::Version) -> Option<ActionId> {
        action.id(version).or_else(|| {
            let first = action.undecoded().filter(|_| is_unknown(action))?.bytes.first()?;
            Some(ActionId((*first).into()))
        })
    }

    /// The player byte in an action's own fields, in a game whose actions have one.
    fn stored_player(_action: &Self::Action) -> Option<PlayerId> {
        None
    }
}

/// Whether this is one whole action that no layout fits, and not bytes that could not be split.
pub(super) fn is_unknown(action: &impl Actions) -> bool {
    action.undecoded().is_some() && action.name() == "Unknown"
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

    /// The version whose layouts are used.
    fn version(&self) -> VersionOf<Self::Format>;

    /// The release that wrote the file, in the game's own terms.
    fn release(&self) -> String;

    /// What is wrong with the file and does not stop reading, such as a checksum. The first call
    /// also checks the parts that hold no actions, which may take as long as reading these.
    fn warnings(&self) -> &[Error];

    /// The uncompressed bytes that hold the actions, in which offsets count.
    fn stream(&self) -> &[u8];

    /// Every action in order. Bytes that no layout fits are an action too: see
    /// [`Actions::undecoded`](actionwire_schema::Actions::undecoded). An error is the last item.
    fn actions(&self) -> impl Iterator<Item = Result<Timed<ActionOf<Self::Format>>>>;

    /// The game, its length, and where known the players and the map.
    fn info(&self) -> Info;

    /// The clock that the game shows. Finding its pauses may take a pass through the actions.
    fn clock(&self) -> &Clock;

    /// The match: players, result, chat and build orders. It reads only the parts that tell those,
    /// so it may miss what [`ReadReplay::warnings`] finds in others.
    fn summary(&self) -> Match;

    /// The unit, building, upgrade or order that an action is about.
    fn name_of(&self, action: &ActionOf<Self::Format>) -> Option<Name>;

    /// A short description of an action for people, where the fields alone would say less.
    fn describe(&self, _action: &ActionOf<Self::Format>) -> Option<String> {
        None
    }

    /// Each player's standard APM, in the one game that has such a standard.
    fn apm(&self) -> Vec<Apm> {
        Vec::new()
    }

    /// Shows each action to `see`, and gives what [`ReadReplay::apm`] does and any damage.
    #[doc(hidden)]
    fn __tally(
        &self,
        mut see: impl FnMut(&Timed<ActionOf<Self::Format>>),
    ) -> (Vec<Apm>, Option<Error>) {
        (Vec::new(), self.actions().try_for_each(|timed| timed.map(|timed| see(&timed))).err())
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

    /// Writes the same document as [`EditReplay::unpack`], without holding the actions in memory.
    /// What could not be decoded is in it as bytes, and is listed in the result.
    fn unpack(&self, output: impl Write) -> Result<Problems>;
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

    /// What is doubtful and does not stop saving, such as a document that may be cut or a signature
    /// that an edit has broken.
    fn warnings(&self) -> Vec<Error>;

    /// The content of the file. If nothing was changed, it is the file that was opened. An edit
    /// that would not read back, or that contradicts the replay's version, is an error.
    fn to_bytes(&self) -> Result<Vec<u8>>;

    /// Writes the file. A failure never damages one that exists.
    fn save(&self, path: impl AsRef<Path>, existing: Existing) -> Result<()> {
        files::write(path, &self.to_bytes()?, existing)
    }

    /// Writes the replay as a JSON Lines document.
    fn unpack(&self, output: impl Write) -> Result<()>;

    /// Reads a document that [`EditReplay::unpack`] wrote.
    fn pack(document: Reader) -> Result<Self>;
}
