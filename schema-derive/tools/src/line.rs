use serde::Serialize;
use serde::de::DeserializeOwned;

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
}

/// The keys that a format's lines have beside `id`, `action` and `fields`. Mostly there are none.
pub trait Stamp: Copy + Default + Serialize + DeserializeOwned {
    /// Their names.
    const KEYS: &'static [&'static str];

    /// Further keys that a line may have for information, and that reading passes over.
    const IGNORED: &'static [&'static str] = &[];

    /// What to tell someone whose line has this foreign key, if it shows a known mix-up.
    #[doc(hidden)]
    fn advice(_key: &str) -> Option<&'static str> {
        None
    }
}

impl Stamp for () {
    const KEYS: &'static [&'static str] = &[];
}
