use std::time::Duration;

use actionwire_schema::{ActionId, Actions, Explanation, Layout, SerializeFields, Version};
use serde::de::DeserializeOwned;

use crate::{EditReplay, Error, Game, ReadReplay, Result, Time, Timed};

pub(crate) mod sealed {
    pub trait Sealed {}
}

/// A version found from what a person typed or a file says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resolved<V> {
    /// The entry of the version axis that covers it.
    pub version: V,
    /// Set if it is newer than any release whose layouts are known.
    pub warning: Option<Error>,
}

/// One game's types, for code that works with all three. [`Game::run`] picks one at run time.
pub trait Format: sealed::Sealed + Sized {
    /// The game.
    const GAME: Game;

    /// Whether an action's bytes carry their time and player, as StarCraft II's events do.
    const TIMED: bool = false;

    /// Whether actions can follow each other with nothing between them.
    const SELF_DELIMITING: bool = true;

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

    /// The id that `bytes` start with, whether or not an action has it.
    fn peek_id(bytes: &[u8], _version: Self::Version) -> Option<ActionId> {
        bytes.first().map(|id| ActionId((*id).into()))
    }

    /// The `id` of an action's JSON line: its own, or the one that an `Unknown` action starts with.
    fn id(action: &Self::Action, version: Self::Version) -> Option<ActionId> {
        wire_id(action, version)
    }

    /// The time that the game's own clock would show.
    fn duration(time: Time, _version: Self::Version) -> Duration {
        Duration::from_millis(time.0)
    }

    /// A short description for people, where the fields alone would say less.
    fn describe(_action: &Self::Action, _version: Self::Version) -> Option<String> {
        None
    }
}

/// Whether this is one whole action that no layout fits, and not bytes that could not be split.
pub(crate) fn is_unknown(action: &impl Actions) -> bool {
    action.undecoded().is_some() && action.name() == "Unknown"
}

/// The id of an action in `version`, or the one that an `Unknown` action starts with.
#[inline]
pub(crate) fn wire_id<A: Actions>(action: &A, version: A::Version) -> Option<ActionId> {
    action.id(version).or_else(|| {
        let first = action.undecoded().filter(|_| is_unknown(action))?.bytes.first()?;
        Some(ActionId((*first).into()))
    })
}
