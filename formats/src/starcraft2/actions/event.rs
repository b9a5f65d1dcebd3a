//! The header that every event has.

use actionwire_schema::repr::{Int, Shortest};
use actionwire_schema::{Integer, Result, layout};
use serde::{Deserialize, Serialize};

use crate::PlayerId;
use crate::starcraft2::{Action, Build};

/// One event of a stream. It starts on a byte boundary, and zero bits pad it to the next.
#[layout(Build, actions = action)]
#[wire(borrowed)]
pub struct Event {
    /// The game loops since the event before.
    pub delta: Delta,
    /// A player from 1 or, from build 24247, a user from 0. 16 stands for the game.
    #[wire(repr(u5))]
    pub sender: PlayerId,
    /// What happened.
    pub action: Action,
}

/// A number of game loops, stored in the shortest of four widths. A longer form than needed is
/// refused, since it would not be written back.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Delta(pub u32);

impl Integer<Build> for Delta {
    const MIN: i128 = 0;
    const MAX: i128 = u32::MAX as i128;

    fn from_wire(number: i128, build: Build) -> Self {
        Self(u32::from_wire(number, build))
    }

    fn to_wire(&self, _: Build) -> Result<i128> {
        Ok(self.0.into())
    }
}

type Loops = Shortest<Int<2>, (Int<6>, Int<14>, Int<22>, u32)>;

actionwire_schema::stored_as!(Delta, Build, Loops);

/// It is a number.
impl actionwire_schema::visit::Visit for Delta {}
