//! How a player's heroes and economy grew.

use std::fmt;
use std::time::Duration;

use serde::{Serialize, Serializer};

/// One of a player's heroes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hero {
    /// The English name.
    pub name: &'static str,
    /// The game's code, such as `Obla`.
    pub code: &'static str,
    /// The skills that the hero has at the end, with one entry for each rank, as they were learnt.
    pub skills: Vec<Skill>,
}

impl Hero {
    /// The number of skill points spent. No file states a level, so the real one may be higher.
    pub fn level(&self) -> usize {
        self.skills.len()
    }
}

/// One rank of a [`Hero`]'s skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skill {
    /// The English name.
    pub name: &'static str,
    /// The game's code, such as `AOwk`.
    pub code: &'static str,
    /// When it was learnt, on the game's clock.
    pub duration: Duration,
}

/// A player's economy at one time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sample {
    /// When, on the game's clock.
    pub duration: Duration,
    /// The number of workers.
    pub workers: Option<u32>,
    /// The supply in use.
    pub supply: Option<Supply>,
    /// Minerals and gas, a minute.
    pub income: Option<u32>,
    /// What the army has cost in minerals and gas.
    pub army: Option<u32>,
}

/// An amount of supply. It need not be whole, since a small unit may take a half.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Supply {
    pub(crate) in_4096ths: u32,
}

impl From<Supply> for f64 {
    fn from(supply: Supply) -> Self {
        Self::from(supply.in_4096ths) / 4096.0
    }
}

impl fmt::Display for Supply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}

impl Serialize for Supply {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64((*self).into())
    }
}
