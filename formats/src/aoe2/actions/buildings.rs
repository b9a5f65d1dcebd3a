//! Building, training and research.

use alloc::vec::Vec;

use actionwire_schema::{Padding, layout};

use super::{FIRST_FLAG, ids};
use crate::PlayerId;
use crate::aoe2::{FlagBytes, ObjectId, Point, SaveVersion, Tail, Tile, TypeId};

/// Starts research in a building.
#[layout(SaveVersion)]
#[wire(order(V37.. => [player, size, building, count, technology, unique, flags, units]))]
#[example(..V12_97, "65 000000 42000000 02 00 1600 09000000", Self {
    building: ObjectId(66), player: PlayerId(2), technology: TypeId(22), unique: 9, ..Self::default()
})]
#[example(V12_97, "65 000000 42000000 02 00 0200 1600 0000 09000000 08000000 09000000", Self {
    building: ObjectId(66), player: PlayerId(2), technology: TypeId(22), unique: 9, units: Some(ids([8, 9])),
    ..Self::default()
})]
#[example(V13_13, "65 000000 42000000 02 00 0200 1600 0000 09000000 0b000000 08000000 09000000", Self {
    building: ObjectId(66), player: PlayerId(2), technology: TypeId(22), unique: 9, unknown: 11,
    units: Some(ids([8, 9])), ..Self::default()
})]
#[example(V37, "65 02 1500 42000000 0200 1600 09000000 01 08000000 09000000", Self {
    player: PlayerId(2), building: ObjectId(66), technology: TypeId(22), unique: 9, flags: FIRST_FLAG,
    units: Some(ids([8, 9])), ..Self::default()
})]
pub struct Research {
    size: _,
    pub pad1: Padding<3>,
    /// The one that does it.
    pub building: ObjectId,
    /// Who gives the command.
    pub player: PlayerId,
    pub pad2: Padding<1>,
    #[wire(count_of = units, since = V12_97, unlisted_at_end = 1)]
    count: u16,
    /// Its number in the game's data.
    #[wire(repr(i16))]
    pub technology: TypeId,
    #[wire(since = V12_97)]
    pub pad3: Padding<2>,
    pub unique: _,
    /// Of unknown meaning.
    #[wire(since = V13_13, kept)]
    pub unknown: i32,
    /// Flags of unknown meaning.
    #[wire(kept, since = V37, repr(u8))]
    pub flags: FlagBytes,
    /// The selected buildings. The computer's research lists none, and nor do older editions.
    #[wire(since = V12_97)]
    pub units: Option<Vec<ObjectId>>,
    pub tail: _,
}

/// Makes villagers build.
#[layout(SaveVersion)]
#[wire(order(V37.. => [player, size, count, at, kind, unique, unknown, frame, flags, units]))]
#[example(V37, "66 03 2000 01000000 0000a041 0000f041 46000000 ffffffff ffffffff 02 000001 09000000", Self {
    player: PlayerId(3), at: Point::new(20.0, 30.0), kind: TypeId(70), unknown: -1, frame: 2,
    flags: FlagBytes([0, 0, 1, 0, 0, 0, 0, 0]), units: ids([9]), ..Self::default()
})]
#[example(..V12_97, "66 02 02 00 0000803f 00000040 4600 0000 09000000 02 000000 08000000 09000000", Self {
    player: PlayerId(2), at: Point::new(1.0, 2.0), kind: TypeId(70), unique: 9, frame: 2, units: ids([8, 9]),
    ..Self::default()
})]
#[example(V13_17, "66 02 02 00 0000803f 00000040 4600 0000 09000000 02 010000 0b00 0000 08000000 09000000", Self {
    player: PlayerId(2), at: Point::new(1.0, 2.0), kind: TypeId(70), unique: 9, frame: 2, flags: FIRST_FLAG,
    unknown: 11, units: ids([8, 9]), ..Self::default()
})]
pub struct Build {
    size: _,
    count: _,
    /// Who gives the command.
    pub player: PlayerId,
    pub pad1: Padding<1>,
    pub at: _,
    /// What is built.
    #[wire(repr(..V37 => i16, _ => i32))]
    pub kind: TypeId,
    pub pad2: Padding<2>,
    pub unique: _,
    /// The picture with which it is drawn.
    #[wire(default)]
    pub frame: u8,
    /// Flags of unknown meaning.
    #[wire(kept, repr(u24))]
    pub flags: FlagBytes,
    /// Of unknown meaning.
    #[wire(since = V13_17, kept, repr(..V37 => i16, _ => i32))]
    pub unknown: i32,
    #[wire(since = V13_17)]
    pub pad3: Padding<2>,
    pub units: _,
    pub tail: _,
}

/// Makes villagers build a wall.
#[layout(SaveVersion)]
#[wire(order(V37.. => [player, size, count, from, to, kind, unique, flags, units]))]
#[example(..V11_97, "69 02 02 0a 0b 0c 0d 00 4600 0000 09000000 08000000 09000000", Self {
    player: PlayerId(2), from: Tile::new(10, 11), to: Tile::new(12, 13), kind: TypeId(70), unique: 9,
    units: ids([8, 9]), ..Self::default()
})]
#[example(V11_97..V12_97, "69 02 02 00 0a00 0b00 0c00 0d00 4600 0000 09000000 08000000 09000000", Self {
    player: PlayerId(2), from: Tile::new(10, 11), to: Tile::new(12, 13), kind: TypeId(70), unique: 9,
    units: ids([8, 9]), ..Self::default()
})]
#[example(V12_97, "69 02 02 00 0a00 0b00 0c00 0d00 4600 0000 09000000 01000000 08000000 09000000", Self {
    player: PlayerId(2), from: Tile::new(10, 11), to: Tile::new(12, 13), kind: TypeId(70), unique: 9,
    flags: FIRST_FLAG, units: ids([8, 9]), ..Self::default()
})]
#[example(V37, "69 02 2000 02000000 0a00 0b00 0c00 0d00 46000000 09000000 01000000 08000000 09000000", Self {
    player: PlayerId(2), from: Tile::new(10, 11), to: Tile::new(12, 13), kind: TypeId(70), unique: 9,
    flags: FIRST_FLAG, units: ids([8, 9]), ..Self::default()
})]
pub struct Wall {
    size: _,
    count: _,
    /// Who gives the command.
    pub player: PlayerId,
    #[wire(since = V11_97)]
    pub pad1: Padding<1>,
    /// One end.
    pub from: Tile,
    /// The other end.
    pub to: Tile,
    #[wire(until = V11_97)]
    pub pad2: Padding<1>,
    /// What is built.
    #[wire(repr(..V37 => i16, _ => i32))]
    pub kind: TypeId,
    pub pad3: Padding<2>,
    pub unique: _,
    /// Flags of unknown meaning.
    #[wire(kept, since = V12_97, repr(u32))]
    pub flags: FlagBytes,
    pub units: _,
    pub tail: _,
}

/// Queues units in several buildings.
#[layout(SaveVersion)]
#[unconfirmed("Only UserPatch has samples of it; the late layout is aoe2rec's.")]
#[example(V11_76..V11_97, "70 000000 5300 02 05 08000000 09000000", Self {
    kind: TypeId(83), amount: 5, units: ids([8, 9]), ..Self::default()
})]
#[example(V37, "70 02 0c00 5300 02 05 08000000 09000000", Self {
    player: Some(PlayerId(2)), kind: TypeId(83), amount: 5, units: ids([8, 9]), ..Self::default()
})]
pub struct MultiQueue {
    pub player: _,
    size: _,
    #[wire(until = V37)]
    pub pad1: Padding<3>,
    /// What is trained.
    #[wire(repr(i16))]
    pub kind: TypeId,
    #[wire(count_of = units)]
    count: u8,
    /// How many are added to the queue.
    pub amount: u8,
    /// The selected buildings.
    pub units: Vec<ObjectId>,
    pub tail: _,
}

/// Queues units in one building, up to HD.
#[layout(SaveVersion)]
#[example(..V12_97, "77 000000 42000000 5300 0500", Self {
    building: ObjectId(66), kind: TypeId(83), amount: 5, ..Self::default()
})]
pub struct Queue {
    pub player: _,
    pub pad1: Padding<3>,
    /// The one that does it.
    pub building: ObjectId,
    /// What is trained.
    #[wire(repr(i16))]
    pub kind: TypeId,
    /// How many are added to the queue.
    pub amount: i16,
    pub tail: _,
}

/// Queues units in the selected buildings. It replaces [`Queue`] from save 12.50.
#[layout(SaveVersion)]
#[wire(order(V37.. => [player, size, count, pad2, building_kind, kind, amount, unknown, units]))]
#[example(V11_97..V12_97, "81 02 4600 02 00 5300 0500 08000000 09000000", Self {
    player: PlayerId(2), building_kind: TypeId(70), kind: TypeId(83), amount: 5, units: ids([8, 9]),
    ..Self::default()
})]
#[example(V37, "81 02 1400 0200 00000000 4600 5300 0500 08000000 09000000", Self {
    player: PlayerId(2), building_kind: TypeId(70), kind: TypeId(83), amount: 5, units: ids([8, 9]),
    ..Self::default()
})]
#[example(V66, "81 02 1800 0200 00000000 4600 5300 0500 0b000000 08000000 09000000", Self {
    player: PlayerId(2), building_kind: TypeId(70), kind: TypeId(83), amount: 5, unknown: 11,
    units: ids([8, 9]), ..Self::default()
})]
pub struct QueueInBuildings {
    /// Who gives the command.
    pub player: PlayerId,
    size: _,
    /// The type of the buildings.
    #[wire(repr(i16))]
    pub building_kind: TypeId,
    #[wire(count_of = units, repr(..V37 => u8, _ => u16))]
    count: u8,
    pub pad1: Padding<1>,
    #[wire(since = V37)]
    pub pad2: Padding<4>,
    /// What is trained.
    #[wire(repr(i16))]
    pub kind: TypeId,
    /// How many are added to the queue.
    pub amount: i16,
    /// Of unknown meaning.
    #[wire(since = V66, kept)]
    pub unknown: i32,
    /// The selected buildings.
    pub units: Vec<ObjectId>,
    pub tail: _,
}

/// Sets where new units go.
#[layout(SaveVersion)]
#[wire(order(V37.. => [player, size, count, at, target, target_kind, flags, units]))]
#[example(..V12_97, "78 02 0000 40000000 3b00 0000 0000803f 00000040 08000000 09000000", Self {
    target: ObjectId(64), target_kind: TypeId(59), at: Point::new(1.0, 2.0), units: ids([8, 9]),
    ..Self::default()
})]
#[example(V37, "78 02 1c00 02000000 0000803f 00000040 40000000 3b000000 08000000 09000000", Self {
    player: Some(PlayerId(2)), at: Point::new(1.0, 2.0), target: ObjectId(64), target_kind: TypeId(59),
    units: ids([8, 9]), ..Self::default()
})]
#[example(V63, "78 02 1d00 02000000 0000803f 00000040 40000000 3b000000 01 08000000 09000000", Self {
    player: Some(PlayerId(2)), at: Point::new(1.0, 2.0), target: ObjectId(64), target_kind: TypeId(59),
    flags: FIRST_FLAG, units: ids([8, 9]), ..Self::default()
})]
pub struct GatherPoint {
    pub player: _,
    size: _,
    count: _,
    pub pad1: Padding<2>,
    pub target: _,
    /// The target's type, or -1.
    #[wire(repr(..V37 => i16, _ => i32))]
    pub target_kind: TypeId,
    pub pad2: Padding<2>,
    pub at: _,
    /// Flags of unknown meaning.
    #[wire(kept, since = V63, repr(u8))]
    pub flags: FlagBytes,
    /// The selected buildings.
    pub units: Vec<ObjectId>,
    pub tail: _,
}

/// Probably adds a further gather point.
#[layout(SaveVersion)]
#[unconfirmed("The name is mgz's guess.")]
#[example(V37, "2d 02 1c00 40000000 0000803f 00000040 0200 0100 0b000000 08000000 09000000", Self {
    player: PlayerId(2), target: ObjectId(64), at: Point::new(1.0, 2.0), flags: FIRST_FLAG, unknown: 11,
    units: ids([8, 9]),
})]
pub struct MultiGatherPoint {
    /// Who gives the command.
    pub player: PlayerId,
    #[wire(length_of_rest)]
    size: u16,
    pub target: _,
    pub at: _,
    #[wire(count_of = units)]
    count: u16,
    /// Flags of unknown meaning.
    #[wire(kept, repr(u16))]
    pub flags: FlagBytes,
    /// Of unknown meaning.
    pub unknown: i32,
    /// The selected buildings.
    pub units: Vec<ObjectId>,
}

/// Locks or unlocks a gate.
#[layout(SaveVersion)]
#[example(..V12_97, "72 000000 43000000", Self { gate: ObjectId(67), ..Self::default() })]
#[example(V37, "72 02 0400 43000000", Self { player: Some(PlayerId(2)), gate: ObjectId(67), ..Self::default() })]
pub struct ToggleGate {
    pub player: _,
    size: _,
    #[wire(until = V37)]
    pub pad1: Padding<3>,
    /// One of the player's own.
    pub gate: ObjectId,
    pub tail: _,
}

/// Rings the town bell, or gives the all-clear.
#[layout(SaveVersion)]
#[unconfirmed("No sample has the late layout, which is aoe2rec's.")]
#[example(..V12_97, "7f 000000 42000000 01 000000", Self { building: ObjectId(66), on: 1, ..Self::default() })]
#[example(V37, "7f 02 0500 42000000 01", Self {
    player: Some(PlayerId(2)), building: ObjectId(66), on: 1, ..Self::default()
})]
pub struct TownBell {
    pub player: _,
    size: _,
    #[wire(until = V37)]
    pub pad1: Padding<3>,
    /// Where the bell is rung.
    pub building: ObjectId,
    /// 1 for the alarm.
    pub on: u8,
    #[wire(until = V37)]
    pub pad2: Padding<3>,
    pub tail: _,
}

/// Sends the villagers in a building back to work.
#[layout(SaveVersion)]
#[example(..V12_97, "80 000000 42000000", Self { building: ObjectId(66), ..Self::default() })]
#[example(V37, "80 02 0400 42000000", Self { player: Some(PlayerId(2)), building: ObjectId(66), ..Self::default() })]
pub struct BackToWork {
    pub player: _,
    size: _,
    #[wire(until = V37)]
    pub pad1: Padding<3>,
    /// The one that does it.
    pub building: ObjectId,
    pub tail: _,
}
