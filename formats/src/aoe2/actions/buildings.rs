//! Building, training and research.

use actionwire_schema::{Padding, layout};

use super::ids;
use super::revision::Revision;
use crate::PlayerId;
use crate::aoe2::{FlagBytes, ObjectId, Point, SaveVersion, Tail, Tile, TypeId};

/// Starts research in a building.
#[layout(SaveVersion)]
#[wire(order(V37.. => [player, size, building, count, technology, unique, flags, units]))]
pub struct Research {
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
    #[wire(count_of = units, since = V12_97, unlisted_at_end = 1)]
    count: u16,
    /// The technology.
    #[wire(repr(i16))]
    pub technology: TypeId,
    /// Padding.
    #[wire(since = V12_97)]
    pub pad3: Padding<2>,
    /// An id for the command; mostly -1.
    #[wire(default = -1)]
    pub unique: i32,
    /// Of unknown meaning.
    #[wire(since = V13_13, kept)]
    pub unknown: i32,
    /// Flags of unknown meaning.
    #[wire(kept, since = V37, repr(u8))]
    pub flags: FlagBytes,
    /// The selected buildings. The computer's research lists none, and nor do older editions.
    #[wire(since = V12_97)]
    pub units: Option<Vec<ObjectId>>,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// Makes villagers build.
#[layout(SaveVersion)]
#[wire(order(V37.. => [player, size, count, at, kind, unique, unknown, frame, flags, units]))]
#[wire(upgrade = Build::upgraded)]
#[example(V37, "66 03 2000 01000000 0000a041 0000f041 46000000 ffffffff ffffffff 02 000001 09000000", Self {
    player: PlayerId(3), at: Point::new(20.0, 30.0), kind: TypeId(70), unknown: -1, frame: 2,
    flags: FlagBytes([0, 0, 1, 0, 0, 0, 0, 0]), units: ids([9]), ..Self::default()
})]
pub struct Build {
    #[wire(since = V37, length_of_rest)]
    size: u16,
    #[wire(count_of = units, repr(..V37 => u8, _ => u32))]
    count: u8,
    /// The player.
    pub player: PlayerId,
    /// Padding.
    pub pad1: Padding<1>,
    /// The place.
    pub at: Point,
    /// The type of building.
    #[wire(repr(..V37 => i16, _ => i32))]
    pub kind: TypeId,
    /// Padding.
    pub pad2: Padding<2>,
    /// An id for the command; mostly -1.
    #[wire(default = -1)]
    pub unique: i32,
    /// The picture with which it is drawn.
    #[wire(default)]
    pub frame: u8,
    /// Flags of unknown meaning.
    #[wire(kept, repr(u24))]
    pub flags: FlagBytes,
    /// Of unknown meaning.
    #[wire(since = V13_17, kept, repr(..V37 => i16, _ => i32))]
    pub unknown: i32,
    /// Padding.
    #[wire(since = V13_17)]
    pub pad3: Padding<2>,
    /// The selected units.
    pub units: Vec<ObjectId>,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
    #[wire(retired)]
    #[serde(default = "Revision::released")]
    pub(super) revision: Revision,
}

/// Makes villagers build a wall.
#[layout(SaveVersion)]
#[wire(order(V37.. => [player, size, count, from, to, kind, unique, flags, units]))]
pub struct Wall {
    #[wire(since = V37, length_of_rest)]
    size: u16,
    #[wire(count_of = units, repr(..V37 => u8, _ => u32))]
    count: u8,
    /// The player.
    pub player: PlayerId,
    /// Padding.
    #[wire(since = V11_97)]
    pub pad1: Padding<1>,
    /// One end.
    pub from: Tile,
    /// The other end.
    pub to: Tile,
    /// Padding.
    #[wire(until = V11_97)]
    pub pad2: Padding<1>,
    /// The type of wall.
    #[wire(repr(..V37 => i16, _ => i32))]
    pub kind: TypeId,
    /// Padding.
    pub pad3: Padding<2>,
    /// An id for the command; mostly -1.
    #[wire(default = -1)]
    pub unique: i32,
    /// Flags of unknown meaning.
    #[wire(kept, since = V12_97, repr(u32))]
    pub flags: FlagBytes,
    /// The selected units.
    pub units: Vec<ObjectId>,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// Queues units in several buildings.
#[layout(SaveVersion)]
#[unconfirmed("Only UserPatch has samples of it; the late layout is aoe2rec's.")]
pub struct MultiQueue {
    /// The player, where the edition says.
    #[wire(since = V37)]
    pub player: Option<PlayerId>,
    #[wire(since = V37, length_of_rest)]
    size: u16,
    /// Padding.
    #[wire(until = V37)]
    pub pad1: Padding<3>,
    /// The type of unit.
    #[wire(repr(i16))]
    pub kind: TypeId,
    #[wire(count_of = units)]
    count: u8,
    /// How many.
    pub amount: u8,
    /// The buildings.
    pub units: Vec<ObjectId>,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// Queues units in one building, up to HD.
#[layout(SaveVersion)]
pub struct Queue {
    /// The player, where the edition says.
    #[wire(since = V37)]
    pub player: Option<PlayerId>,
    /// Padding.
    pub pad1: Padding<3>,
    /// The building.
    pub building: ObjectId,
    /// The type of unit.
    #[wire(repr(i16))]
    pub kind: TypeId,
    /// How many.
    pub amount: i16,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// Queues units in the selected buildings. It replaces [`Queue`] from save 12.50.
#[layout(SaveVersion)]
#[wire(order(V37.. => [player, size, count, pad2, building_kind, kind, amount, unknown, units]))]
pub struct QueueInBuildings {
    /// The player.
    pub player: PlayerId,
    #[wire(since = V37, length_of_rest)]
    size: u16,
    /// The type of the buildings.
    #[wire(repr(i16))]
    pub building_kind: TypeId,
    #[wire(count_of = units, repr(..V37 => u8, _ => u16))]
    count: u8,
    /// Padding.
    pub pad1: Padding<1>,
    /// Padding.
    #[wire(since = V37)]
    pub pad2: Padding<4>,
    /// The type of unit.
    #[wire(repr(i16))]
    pub kind: TypeId,
    /// How many.
    pub amount: i16,
    /// Of unknown meaning.
    #[wire(since = V66, kept)]
    pub unknown: i32,
    /// The buildings.
    pub units: Vec<ObjectId>,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// Sets where new units go.
#[layout(SaveVersion)]
#[wire(order(V37.. => [player, size, count, at, target, target_kind, flags, units]))]
pub struct GatherPoint {
    /// The player, where the edition says.
    #[wire(since = V37)]
    pub player: Option<PlayerId>,
    #[wire(since = V37, length_of_rest)]
    size: u16,
    #[wire(count_of = units, repr(..V37 => u8, _ => u32))]
    count: u8,
    /// Padding.
    pub pad1: Padding<2>,
    /// The target.
    #[wire(default = ObjectId::NONE)]
    pub target: ObjectId,
    /// The target's type, or -1.
    #[wire(repr(..V37 => i16, _ => i32))]
    pub target_kind: TypeId,
    /// Padding.
    pub pad2: Padding<2>,
    /// The place.
    pub at: Point,
    /// Flags of unknown meaning.
    #[wire(kept, since = V63, repr(u8))]
    pub flags: FlagBytes,
    /// The buildings.
    pub units: Vec<ObjectId>,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// Probably adds a further gather point.
#[layout(SaveVersion)]
#[unconfirmed("The name is mgz's guess.")]
pub struct MultiGatherPoint {
    /// The player.
    pub player: PlayerId,
    #[wire(length_of_rest)]
    size: u16,
    /// The target.
    #[wire(default = ObjectId::NONE)]
    pub target: ObjectId,
    /// The place.
    pub at: Point,
    #[wire(count_of = units)]
    count: u16,
    /// Flags of unknown meaning.
    #[wire(kept, repr(u16))]
    pub flags: FlagBytes,
    /// Of unknown meaning.
    pub unknown: i32,
    /// The buildings.
    pub units: Vec<ObjectId>,
}

/// Locks or unlocks a gate.
#[layout(SaveVersion)]
pub struct ToggleGate {
    /// The player, where the edition says.
    #[wire(since = V37)]
    pub player: Option<PlayerId>,
    #[wire(since = V37, length_of_rest)]
    size: u16,
    /// Padding.
    #[wire(until = V37)]
    pub pad1: Padding<3>,
    /// The gate.
    pub gate: ObjectId,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// Rings the town bell, or gives the all-clear.
#[layout(SaveVersion)]
#[unconfirmed("No sample has the late layout, which is aoe2rec's.")]
pub struct TownBell {
    /// The player, where the edition says.
    #[wire(since = V37)]
    pub player: Option<PlayerId>,
    #[wire(since = V37, length_of_rest)]
    size: u16,
    /// Padding.
    #[wire(until = V37)]
    pub pad1: Padding<3>,
    /// The town center.
    pub building: ObjectId,
    /// 1 for the alarm.
    pub on: u8,
    /// Padding.
    #[wire(until = V37)]
    pub pad2: Padding<3>,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// Sends the villagers in a building back to work.
#[layout(SaveVersion)]
pub struct BackToWork {
    /// The player, where the edition says.
    #[wire(since = V37)]
    pub player: Option<PlayerId>,
    #[wire(since = V37, length_of_rest)]
    size: u16,
    /// Padding.
    #[wire(until = V37)]
    pub pad1: Padding<3>,
    /// The building.
    pub building: ObjectId,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}
