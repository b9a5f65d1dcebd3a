//! The parts of UserPatch's summary that a [`PostGame`] action holds as bytes.

use actionwire_schema::repr::Padded;
use actionwire_schema::{Padding, Text, layout};

use crate::Result;
use crate::aoe2::PostGame;

/// How the game was set up, and whether it came to its end.
#[layout(crate = crate::schema)]
#[size(32)]
pub struct PostGameSettings {
    pub(crate) cheats: u8,
    /// 1 if the game was played to its end.
    pub(crate) finished: u8,
    pub(crate) rest: Padding<30>,
}

/// The result of each slot, empty ones included.
#[layout(crate = crate::schema)]
#[size(2016)]
pub struct Results {
    pub(crate) by_slot: [SlotResult; 8],
}

/// One slot's score and achievements.
#[layout(crate = crate::schema)]
#[size(252)]
pub struct SlotResult {
    #[wire(repr(Padded<16>))]
    pub(crate) name: Text,
    pub(crate) score: u16,
    pub(crate) all_scores: [u16; 8],
    /// 1 for a winner.
    pub(crate) won: u8,
    pub(crate) civilisation: u8,
    pub(crate) colour: u8,
    pub(crate) team: u8,
    pub(crate) pad1: Padding<10>,
    pub(crate) military: Padding<48>,
    pub(crate) economy: Padding<44>,
    pub(crate) technology_score: u16,
    pub(crate) pad2: Padding<2>,
    /// When the Feudal, the Castle and the Imperial Age were reached, or -1.
    pub(crate) age_seconds: [i32; 3],
    pub(crate) rest: Padding<96>,
}

impl PostGame {
    pub(crate) fn is_finished(&self) -> Result<bool> {
        Ok(PostGameSettings::decode(&self.settings.0)?.finished == 1)
    }

    pub(crate) fn decode_results(&self) -> Result<Results> {
        Results::decode(&self.results.0)
    }
}
