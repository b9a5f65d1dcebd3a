use std::path::Path;

use actionwire_schema::{Result, Warning};

use super::action::{AnyAction, Variant};
use crate::replay::EditReplay;
use crate::replay::files::Existing;
use crate::timed::Timed;

/// A whole replay of any game, in memory: see [`EditReplay`]. A `match` leads to the game's own type,
/// in which actions, players and chat can be changed in place.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "each holds a whole replay anyway")]
pub enum AnyDocument {
    /// A replay of Warcraft III.
    #[cfg(feature = "warcraft3")]
    Warcraft3(crate::warcraft3::Document),
    /// A replay of StarCraft II.
    #[cfg(feature = "starcraft2")]
    Starcraft2(crate::starcraft2::Document),
    /// A recording of Age of Empires II.
    #[cfg(feature = "aoe2")]
    Aoe2(crate::aoe2::Document),
}

impl AnyDocument {
    /// Removes the actions for which `keep` is false. The others keep their times.
    pub fn retain(&mut self, mut keep: impl FnMut(&AnyAction) -> bool) {
        self.retain_timed(|timed| keep(timed.action));
    }

    /// The same, where `keep` also sees each action's time and player.
    pub fn retain_timed(&mut self, mut keep: impl FnMut(Timed<&AnyAction>) -> bool) {
        for_variant!(self, Self(document) => document.retain_timed(|timed| {
            keep(timed.map(|action| AnyAction::from(action.clone())).as_ref())
        }));
    }

    /// Adds an action at its time, after those that are there already.
    pub fn insert(&mut self, timed: Timed<AnyAction>) -> Result<()> {
        for_variant!(self, Self(document) => document.insert(Variant::take_timed(timed)?))
    }

    /// What is doubtful and does not stop saving.
    pub fn warnings(&self) -> Vec<Warning> {
        for_variant!(self, Self(document) => document.warnings())
    }

    /// The content of the file: see [`EditReplay::to_bytes`].
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        for_variant!(self, Self(document) => document.to_bytes())
    }

    /// Writes the file. A failure never damages one that exists.
    pub fn save(&self, path: impl AsRef<Path>, existing: Existing) -> Result<()> {
        for_variant!(self, Self(document) => document.save(path, existing))
    }
}
