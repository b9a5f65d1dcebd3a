//! Actions whose lengths are measured and whose meanings are not known.

use alloc::vec::Vec;

use actionwire_schema::{Padding, layout};

use super::ids;
use crate::PlayerId;
use crate::aoe2::{ObjectId, SaveVersion, Tail};

/// An action on units, seen in HD.
#[layout(SaveVersion)]
#[unconfirmed("Nine actions are the only samples.")]
pub struct Unexplained34 {
    pub player: _,
    #[wire(count_of = units)]
    count: u8,
    pub pad1: Padding<2>,
    /// Of unknown meaning.
    pub unknown: i32,
    pub pad2: Padding<84>,
    pub units: _,
    pub tail: _,
}

/// An action seen in games against the computer.
#[layout(SaveVersion)]
#[size(..V37 => 12, _ => 9)]
#[example(V12_97, "25 000000 0b000000 0c000000", Self { unknown: 11, unknown2: 12, ..Self::default() })]
#[example(V37, "25 02 0500 0b000000 0c", Self {
    player: Some(PlayerId(2)), unknown: 11, unknown2: 12, ..Self::default()
})]
pub struct Unexplained37 {
    pub player: _,
    size: _,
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
#[example(V12_97, "27 0b", Self { unknown: 11, ..Self::default() })]
pub struct Unexplained39 {
    pub player: _,
    /// Of unknown meaning.
    pub unknown: u8,
}

/// An action on units, seen in save 61.5.
#[layout(SaveVersion)]
#[unconfirmed("One action is the only sample.")]
pub struct Unexplained44 {
    /// Who gives the command.
    pub player: PlayerId,
    #[wire(length_of_rest)]
    size: u16,
    #[wire(count_of = units)]
    count: u32,
    pub units: _,
}

/// An action on units, seen in games against the computer.
#[layout(SaveVersion)]
#[size(..V37 => 3 + 4 * units.len(), _ => 9 + 4 * units.len())]
#[example(V12_97, "82 02 0b 08000000 09000000", Self { unknown: 11, units: ids([8, 9]), ..Self::default() })]
#[example(V37, "82 02 0d00 02000000 0b 08000000 09000000", Self {
    player: Some(PlayerId(2)), unknown: 11, units: ids([8, 9]),
})]
pub struct Unexplained130 {
    pub player: _,
    size: _,
    count: _,
    /// Of unknown meaning.
    pub unknown: u8,
    pub units: _,
}

/// An action of unknown purpose, in saves 20.06 and 26.21.
#[layout(SaveVersion)]
#[unconfirmed("Seven actions are the only samples; that the first byte is the player is a guess.")]
#[size(44)]
#[example(V12_97, "87 02 00*42", Self { player: PlayerId(2), ..Self::default() })]
pub struct Unexplained135 {
    /// Who gives the command.
    pub player: PlayerId,
    /// Unused.
    pub pad1: Padding<42>,
}

/// An action of one word.
#[layout(SaveVersion)]
#[unconfirmed("No sample has it; the layout is aoe2rec's.")]
#[size(8)]
pub struct UnexplainedWord {
    /// Who gives the command.
    pub player: PlayerId,
    #[wire(length_of_rest)]
    size: u16,
    /// Of unknown meaning.
    pub unknown: u32,
}
