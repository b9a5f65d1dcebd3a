//! Which lines `dump` lists.

use std::ops::RangeInclusive;
use std::time::Duration;

use actionwire_formats::schema::ActionId;
use actionwire_formats::{PlayerId, Result};
use actionwire_tools::Selector;
use actionwire_tools::cli::{Failure, Outcome, entries};

/// An empty list admits all.
pub(super) struct Filter<'a> {
    pub(super) players: Vec<PlayerId>,
    /// As they were typed, since each stream has a table of its own.
    pub(super) actions: &'a [String],
    /// On the game's clock.
    pub(super) span: RangeInclusive<Duration>,
}

pub(super) struct Selectors(Vec<Selector>);

impl Filter<'_> {
    pub(super) fn admits(&self, time: Duration, player: Option<PlayerId>) -> bool {
        self.span.contains(&time)
            && (self.players.is_empty()
                || player.is_some_and(|player| self.players.contains(&player)))
    }

    pub(super) fn selectors(&self, parse: impl Fn(&str) -> Result<Selector>) -> Outcome<Selectors> {
        let selectors = entries(self.actions).map(parse).collect::<Result<_>>();
        selectors.map(Selectors).map_err(Failure::usage)
    }
}

impl Selectors {
    pub(super) fn pick(&self, name: &str, id: impl Fn() -> Option<ActionId>) -> bool {
        self.0.is_empty() || self.0.iter().any(|selector| selector.picks(name, id()))
    }
}
