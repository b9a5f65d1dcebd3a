use std::io::Write;
use std::path::Path;
use std::time::Duration;

use crate::files::{self, Existing};
use crate::json::Reader;
use crate::stats::Apm;
use crate::{Error, Format, Game, Limits, PlayerId, Result, Text, Timed};

pub(crate) type ActionOf<F> = <F as Format>::Action;
pub(crate) type VersionOf<F> = <F as Format>::Version;

/// How to open a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options<V> {
    /// The version whose layouts to use, whatever the file says.
    pub version: Option<V>,
    /// How much input to accept.
    pub limits: Limits,
}

impl<V> Default for Options<V> {
    fn default() -> Self {
        Self { version: None, limits: Limits::default() }
    }
}

impl<V> Options<V> {
    /// Sets the version.
    #[must_use]
    pub fn with_version(mut self, version: impl Into<Option<V>>) -> Self {
        self.version = version.into();
        self
    }

    /// Sets the limits.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }
}

/// What a replay says about its game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The game.
    pub game: Game,
    /// The release that wrote the file, in the game's own terms.
    pub release: String,
    /// How long the game lasted.
    pub length: Duration,
    /// The map, where known.
    pub map: Option<Text>,
    /// The players, where known.
    pub players: Vec<Participant>,
}

/// A player in [`Info`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Participant {
    /// The number that this player's actions carry, where known.
    pub id: Option<PlayerId>,
    /// The name.
    pub name: Text,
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

    /// Each player's standard APM, in the one game that has such a standard.
    fn apm(&self) -> Vec<Apm> {
        Vec::new()
    }

    /// Reads the whole replay into a form that can be changed and saved. What lies after damage is
    /// kept as it is.
    fn edit(&self) -> <Self::Format as Format>::Document;

    /// Writes the same document as [`EditReplay::unpack`], without holding the actions in memory.
    fn unpack(&self, output: impl Write) -> Result<()>;
}

/// A whole replay in memory. Lengths, counts, offsets and checksums are worked out when it is saved.
pub trait EditReplay: Sized {
    /// The game.
    type Format: Format<Document = Self>;

    /// Every action in order, to be changed in place.
    fn actions_mut(&mut self) -> impl Iterator<Item = &mut ActionOf<Self::Format>>;

    /// Removes the actions for which `keep` is false. The others keep their times.
    fn retain(&mut self, keep: impl FnMut(&ActionOf<Self::Format>) -> bool);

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
