//! The one place that chooses between the games.

/// Evaluates `$body` on whichever variant `$value` is, with that game's [`Format`] as `$format`.
macro_rules! for_variant {
    ($value:expr, $any:ident($inner:pat) $(as $format:ident)? => $body:expr) => {
        match $value {
            #[cfg(feature = "warcraft3")]
            $any::Warcraft3($inner) => {
                $(type $format = crate::warcraft3::Warcraft3;)?
                $body
            }
            #[cfg(feature = "starcraft2")]
            $any::Starcraft2($inner) => {
                $(type $format = crate::starcraft2::Starcraft2;)?
                $body
            }
            #[cfg(feature = "aoe2")]
            $any::Aoe2($inner) => {
                $(type $format = crate::aoe2::Aoe2;)?
                $body
            }
        }
    };
}

/// Evaluates `$body` with the [`Format`] of `$game` as `$format`.
macro_rules! for_game {
    ($game:expr, $format:ident => $body:expr) => {
        match $game {
            #[cfg(feature = "warcraft3")]
            Game::Warcraft3 => {
                type $format = crate::warcraft3::Warcraft3;
                $body
            }
            #[cfg(feature = "starcraft2")]
            Game::Starcraft2 => {
                type $format = crate::starcraft2::Starcraft2;
                $body
            }
            #[cfg(feature = "aoe2")]
            Game::Aoe2 => {
                type $format = crate::aoe2::Aoe2;
                $body
            }
        }
    };
}

mod action;
mod pack;
mod replay;
mod rows;

pub use action::AnyAction;
use actionwire_schema::{Result, Version};
use actionwire_tools::Resolved;
pub use pack::pack;
pub use replay::AnyReplay;
pub use rows::Rows;

use crate::replay::{Format, Game};

/// Work that is generic over the games' types: see [`Game::run`].
pub trait Task {
    /// What it gives.
    type Output;

    /// Does the work for one game.
    fn run<F: Format>(self) -> Self::Output;
}

impl Game {
    /// Runs `task` with this game's types. For work on a file, [`AnyReplay`] is simpler.
    pub fn run<T: Task>(self, task: T) -> T::Output {
        for_game!(self, F => task.run::<F>())
    }

    /// Finds one of this game's patches, base builds or save versions. Gives the label of its era.
    pub fn resolve(self, patch: &str) -> Result<Resolved<&'static str>> {
        for_game!(self, F => F::resolve(patch).map(|found| {
            Resolved::new(found.version.label(), found.warning)
        }))
    }
}
