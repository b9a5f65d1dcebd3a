//! Actions whose lengths are measured and whose meanings are not known.

use actionwire_schema::{Padding, layout};

use crate::PlayerId;
use crate::aoe2::{ObjectId, SaveVersion, Tail};

/// An action on units, seen in HD.
#[layout(SaveVersion)]
#[unconfirmed("Nine actions are the only samples.")]
pub struct Unexplained34 {
    /// The player, where the edition says.
    #[wire(since = V37)]
    pub player: Option<PlayerId>,
    #[wire(count_of = units)]
    count: u8,
    /// Padding.
    pub pad1: Padding<2>,
    /// Of unknown meaning.
    pub unknown: i32,
    /// Padding.
    pub pad2: Padding<84>,
    /// The selected units.
    pub units: Vec<ObjectId>,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// An action seen in games against the computer.
#[layout(SaveVersion)]
#[size(..V37 => 12, _ => 9)]
pub struct Unexplained37 {
    /// The player, where the edition says.
    #[wire(since = V37)]
    pub player: Option<PlayerId>,
    #[wire(since = V37, length_of_rest)]
    size: u16,
    /// Padding.
    #[wire(until = V37)]
    pub pad1: Padding<3>,
    /// Of unknown meaning.
    pub unknown: i32,
    /// Of unknown meaning.
    #[wire(repr(..V37 => i32, _ => u8))]
    pub unknown2: i32,
}

/// An action seen in save 13.17.
#[layout(SaveVersion)]
pub struct Unexplained39 {
    /// The player, where the edition says.
    #[wire(since = V37)]
    pub player: Option<PlayerId>,
    /// Of unknown meaning.
    pub unknown: u8,
}

/// An action on units, seen in save 61.5.
#[layout(SaveVersion)]
#[unconfirmed("One action is the only sample.")]
pub struct Unexplained44 {
    /// The player.
    pub player: PlayerId,
    #[wire(length_of_rest)]
    size: u16,
    #[wire(count_of = units)]
    count: u32,
    /// The selected units.
    pub units: Vec<ObjectId>,
}

/// An action on units, seen in games against the computer.
#[layout(SaveVersion)]
#[size(..V37 => 3 + 4 * units.len(), _ => 9 + 4 * units.len())]
pub struct Unexplained130 {
    /// The player, where the edition says.
    #[wire(since = V37)]
    pub player: Option<PlayerId>,
    #[wire(since = V37, length_of_rest)]
    size: u16,
    #[wire(count_of = units, repr(..V37 => u8, _ => u32))]
    count: u8,
    /// Of unknown meaning.
    pub unknown: u8,
    /// The selected units.
    pub units: Vec<ObjectId>,
}

/// An action seen in saves 20.06 and 26.21.
#[layout(SaveVersion)]
#[unconfirmed("Seven actions are the only samples; that the first byte is the player is a guess.")]
#[size(44)]
pub struct Unexplained135 {
    /// The player.
    pub player: PlayerId,
    /// Zero in every sample.
    pub pad1: Padding<42>,
}

/// An action of one word.
#[layout(SaveVersion)]
#[unconfirmed("No sample has it; the layout is aoe2rec's.")]
#[size(8)]
pub struct UnexplainedWord {
    /// The player.
    pub player: PlayerId,
    #[wire(length_of_rest)]
    size: u16,
    /// Of unknown meaning.
    pub unknown: u32,
}
