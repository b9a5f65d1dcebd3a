//! What computer players do.

use actionwire_schema::{Padding, layout};

use crate::PlayerId;
use crate::aoe2::{FlagBytes, ObjectId, Point, SaveVersion, Tail, TypeId};

/// Sends the computer's units to work on a target.
#[layout(SaveVersion)]
#[wire(order(V37.. => [player, size, target, at, count, flags, units]))]
#[unconfirmed(
    "In the early Definitive Edition only save 13.08 has samples; elsewhere the flags are taken to be as wide as an order's. No sample from save 37 on has it; that layout is aoe2rec's."
)]
pub struct AiWork {
    /// The player, where the edition says.
    #[wire(since = V37)]
    pub player: Option<PlayerId>,
    #[wire(since = V37, length_of_rest)]
    size: u16,
    /// Padding.
    pub pad1: Padding<3>,
    /// The target.
    #[wire(default = ObjectId::NONE)]
    pub target: ObjectId,
    #[wire(count_of = units, repr(..V37 => u8, _ => i32))]
    count: u8,
    /// Padding.
    pub pad2: Padding<3>,
    /// The place.
    pub at: Point,
    /// Flags of unknown meaning.
    #[wire(kept, since = V12_97, repr(V13_07..V13_17 => u64, _ => u32))]
    pub flags: FlagBytes,
    /// The selected units.
    pub units: Vec<ObjectId>,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// An order to the computer's units.
#[layout(SaveVersion)]
#[wire(order(V37.. => [player, size, count, unknown, at, height, range, immediate, front, pad3, units]))]
#[unconfirmed(
    "No sample from save 37 on has it; that layout is aoe2rec's. The fields after the place are taken to mean what they meant before."
)]
pub struct AiOrder {
    #[wire(since = V37, length_of_rest)]
    size: u16,
    #[wire(count_of = units, repr(..V37 => u8, _ => i32), unlisted = 1)]
    count: u8,
    /// The player.
    pub player: PlayerId,
    /// The player who gives the order.
    #[wire(default)]
    pub issuer: PlayerId,
    /// The unit, if there is only one.
    #[wire(default)]
    pub first: ObjectId,
    /// The kind of order.
    #[wire(default)]
    pub order: u16,
    /// Its priority.
    #[wire(default)]
    pub priority: u8,
    /// Padding.
    pub pad1: Padding<1>,
    /// The target.
    #[wire(default = ObjectId::NONE)]
    pub target: ObjectId,
    /// The target's owner, or -1.
    #[wire(default)]
    pub target_player: i8,
    /// Padding.
    pub pad2: Padding<3>,
    /// The place.
    pub at: Point,
    /// The height there.
    pub height: f32,
    /// How near the units go.
    pub range: f32,
    /// 1 if it is obeyed at once.
    pub immediate: u8,
    /// 1 if it goes to the front of the queue.
    pub front: u8,
    /// Padding.
    pub pad3: Padding<2>,
    /// Of unknown meaning.
    #[wire(since = V37, default)]
    pub unknown: [i32; 4],
    /// The units, unless there is only `first`.
    pub units: Option<Vec<ObjectId>>,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// Gives the computer's units a route.
#[layout(SaveVersion)]
pub struct AiPath {
    /// The player, where the edition says.
    #[wire(since = V37)]
    pub player: Option<PlayerId>,
    #[wire(count_of = units)]
    count: u8,
    #[wire(count_of(xs, ys))]
    points: u8,
    /// The selected units.
    pub units: Vec<ObjectId>,
    /// The first coordinate of each tile.
    pub xs: Vec<u8>,
    /// The second coordinate of each tile.
    pub ys: Vec<u8>,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// A command of UserPatch's computer players.
#[layout(SaveVersion)]
#[unconfirmed("Any number of arguments fits, so the samples say little.")]
pub struct AiCommand {
    /// The command.
    pub kind: u8,
    /// The player.
    pub player: PlayerId,
    /// Padding.
    pub pad1: Padding<1>,
    /// Its arguments.
    #[wire(repr(List<ToEnd>))]
    pub arguments: Vec<i32>,
}

/// Makes the computer train a unit.
#[layout(SaveVersion)]
#[wire(order(V37.. => [player, size, building, unique, kind]))]
#[unconfirmed("No sample from save 37 on has it; that layout is aoe2rec's.")]
pub struct AiTrain {
    #[wire(since = V37, length_of_rest)]
    size: u16,
    /// Padding.
    pub pad1: Padding<3>,
    /// The building.
    pub building: ObjectId,
    /// The player.
    pub player: PlayerId,
    /// Padding.
    pub pad2: Padding<1>,
    /// The type of unit.
    #[wire(repr(..V37 => i16, _ => i32))]
    pub kind: TypeId,
    /// An id for the command; mostly -1.
    #[wire(default = -1)]
    pub unique: i32,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}
