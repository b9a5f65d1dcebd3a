use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// An action, as one line of JSON holds it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line<A, S = ()> {
    /// The line of the text on which it starts, counted from 1; 0 if it was not read from text.
    pub number: usize,
    /// The line's other keys.
    pub stamp: S,
    /// The action.
    pub action: A,
}

impl<A, S> Line<A, S> {
    /// A line that was not read from text.
    pub fn new(stamp: S, action: A) -> Self {
        Self { number: 0, stamp, action }
    }

    /// The same line, with the action borrowed.
    pub fn as_ref(&self) -> Line<&A, S>
    where
        S: Copy,
    {
        Line { number: self.number, stamp: self.stamp, action: &self.action }
    }
}

/// Counts the meanings that an action's fields have had in stored lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Revision(pub u32);

impl Revision {
    /// That of a line which does not say.
    pub const FIRST: Self = Self(1);

    /// The key among a line's fields.
    pub(crate) const KEY: &str = "revision";

    /// Today's revision of an action, if it is among the `revised` ones.
    pub(crate) fn of(action: &str, revised: &[(&str, Self)]) -> Option<Self> {
        revised.iter().find(|(name, _)| *name == action).map(|(_, revision)| *revision)
    }
}

/// The keys that a format's lines have beside `id`, `action` and `fields`. Mostly there are none.
pub trait Stamp: Copy + Default + Serialize + DeserializeOwned {
    /// Their names.
    const KEYS: &'static [&'static str];

    /// Further keys that a line may have for information, and that reading passes over.
    const IGNORED: &'static [&'static str] = &[];

    /// What to tell someone whose line has this foreign key, if it shows a known mix-up.
    fn advice(_key: &str) -> Option<&'static str> {
        None
    }
}

impl Stamp for () {
    const KEYS: &'static [&'static str] = &[];
}
