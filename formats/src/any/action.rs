use actionwire_schema::{Actions, Error, Result, Undecoded, Warning};
use actionwire_tools::{json, raw_warning};
use serde_json::Value;

use crate::game::Game;
use crate::replay::Format;
use crate::timed::Timed;

/// An action of any game. `From` leads here, and a `match` back.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum AnyAction {
    /// An action of Warcraft III.
    #[cfg(feature = "warcraft3")]
    Warcraft3(crate::warcraft3::Action),
    /// An event of StarCraft II.
    #[cfg(feature = "starcraft2")]
    Starcraft2(crate::starcraft2::Action),
    /// An action of Age of Empires II.
    #[cfg(feature = "aoe2")]
    Aoe2(crate::aoe2::Action),
}

impl AnyAction {
    /// Its game.
    pub fn game(&self) -> Game {
        for_variant!(self, Self(_) as F => F::GAME)
    }

    /// The name of its variant in the game's table.
    pub fn name(&self) -> &'static str {
        for_variant!(self, Self(action) => action.name())
    }

    /// Its bytes, if no layout fits them.
    pub fn undecoded(&self) -> Option<&Undecoded> {
        for_variant!(self, Self(action) => action.undecoded())
    }

    /// The warning about it, if it is only bytes.
    pub fn raw_warning(&self) -> Option<Warning> {
        for_variant!(self, Self(action) => raw_warning(action))
    }

    /// The `fields` of its JSON line.
    pub fn fields(&self) -> Result<Value> {
        for_variant!(self, Self(action) => json::fields(action))
    }
}

/// One game's action table, as a variant of [`AnyAction`].
pub(super) trait Variant: Sized {
    fn find(any: &AnyAction) -> Result<&Self>;

    fn take(any: AnyAction) -> Result<Self>;

    /// The same for an action that has a time and a player, which stay.
    fn take_timed(timed: Timed<AnyAction>) -> Result<Timed<Self>> {
        let place = timed.as_ref().map(drop);
        let action = Self::take(timed.action)?;
        Ok(place.map(|()| action))
    }
}

macro_rules! variant {
    ($feature:literal, $game:ident, $action:ty) => {
        #[cfg(feature = $feature)]
        impl From<$action> for AnyAction {
            fn from(action: $action) -> Self {
                Self::$game(action)
            }
        }

        #[cfg(feature = $feature)]
        #[allow(unreachable_patterns, reason = "it may be the only game")]
        impl Variant for $action {
            fn find(any: &AnyAction) -> Result<&Self> {
                match any {
                    AnyAction::$game(action) => Ok(action),
                    other => Err(foreign(other, Game::$game)),
                }
            }

            fn take(any: AnyAction) -> Result<Self> {
                match any {
                    AnyAction::$game(action) => Ok(action),
                    other => Err(foreign(&other, Game::$game)),
                }
            }
        }
    };
}

variant!("warcraft3", Warcraft3, crate::warcraft3::Action);
variant!("starcraft2", Starcraft2, crate::starcraft2::Action);
variant!("aoe2", Aoe2, crate::aoe2::Action);

#[cold]
fn foreign(action: &AnyAction, game: Game) -> Error {
    let message = format!("this is an action of {}, not of {game}", action.game());
    Error::unrepresentable(message).in_action(action.name())
}
