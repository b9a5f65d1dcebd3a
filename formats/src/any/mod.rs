//! The one place that chooses between the games.

/// Evaluates `$body` on whichever variant `$value` is, with that game's type as `$format`.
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

/// Evaluates `$body` with the type of `$game` as `$format`.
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
mod document;
mod pack;
mod replay;
mod rows;

use actionwire_schema::{Resolved, Result, Version};
use actionwire_tools::Codec;

pub use self::action::AnyAction;
pub use self::document::AnyDocument;
pub use self::replay::AnyReplay;
pub use self::rows::Rows;
use crate::game::Game;

impl Game {
    /// Does what [`Version::resolve`] does on this game's axis, and gives the entry's label.
    pub fn resolve(self, patch: &str) -> Result<Resolved<&'static str>> {
        for_game!(self, F => {
            let found = <F as Codec>::Version::resolve(patch)?;
            Ok(Resolved::new(found.version.label(), found.warning))
        })
    }
}
