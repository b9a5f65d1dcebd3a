//! The values that many parts of a header share.

use actionwire_schema::repr::ByteString;
use actionwire_schema::visit::Visit;
use actionwire_schema::{Text, layout, open_enum};

use super::Save;

/// It stands between the pieces of the lobby block.
pub(super) const SEPARATOR: u32 = 0x0002_5FA3;
/// It stands between the pieces of a scenario.
pub(super) const SCENARIO_SEPARATOR: i32 = -99;
const STRING_MARK: u16 = 0x0A60;

/// Numbers of the game's own, whose meaning is not needed here. They are never text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct State(Vec<u8>);

impl From<Vec<u8>> for State {
    fn from(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }
}

impl AsRef<[u8]> for State {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl ByteString for State {}

impl Visit for State {}

open_enum! {
    /// Who sits in a slot. It is empty with any other value.
    pub struct SlotKind(u32) {
        /// A person who plays.
        PERSON = 2,
        /// A computer.
        COMPUTER = 4,
        /// A person who watches, in HD.
        SPECTATOR = 6,
    }

    /// The rules of a game.
    pub struct GameType(i32) {
        /// A game that starts with great stocks.
        DEATH_MATCH = 2,
        /// A scenario.
        SCENARIO = 3,
        /// A scenario of a campaign.
        CAMPAIGN = 5,
    }

    /// A map, as the lobby numbers them.
    pub struct MapId(i32) {}

    /// A civilisation, as the game's data numbers them.
    pub struct CivilisationId(i32) {}
}

/// A string of HD or of the Definitive Edition.
#[layout(Save)]
#[example(V12_49, "0200 600a 6869", Self { text: "hi".into() })]
#[example(V12_97.., "600a 0200 6869", Self { text: "hi".into() })]
pub struct Marked {
    #[wire(since = V12_97, constant = STRING_MARK)]
    mark_before: u16,
    #[wire(length_of = text)]
    length: u16,
    #[wire(until = V12_97, constant = STRING_MARK)]
    mark_after: u16,
    #[wire(repr(Blob<ToEnd>))]
    pub(crate) text: Text,
}
