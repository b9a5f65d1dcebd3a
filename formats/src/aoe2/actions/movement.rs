//! Sending units somewhere.

use alloc::vec::Vec;

use actionwire_schema::{Padding, layout};

use super::{FIRST_FLAG, ids, route};
use crate::PlayerId;
use crate::aoe2::{FlagBytes, ObjectId, Point, SaveVersion, Selection, Tail, Tile};

/// Sends units to act on a target, as a right click does.
#[layout(SaveVersion)]
#[wire(order(V37.. => [player, size, target, at, count, flags, units]))]
#[example(..V12_97, "00 02 0000 40000000 02 000000 0000803f 00000040 08000000 09000000", Self {
    player: PlayerId(2), target: ObjectId(64), at: Point::new(1.0, 2.0), units: ids([8, 9]).into(),
    ..Self::default()
})]
#[example(V12_97, "00 02 0000 40000000 02 000000 0000803f 00000040 01000000 08000000 09000000", Self {
    player: PlayerId(2), target: ObjectId(64), at: Point::new(1.0, 2.0), flags: FIRST_FLAG,
    units: ids([8, 9]).into(), ..Self::default()
})]
#[example(V13_07, "00 02 0000 40000000 02 000000 0000803f 00000040 0100000000000000 08000000 09000000", Self {
    player: PlayerId(2), target: ObjectId(64), at: Point::new(1.0, 2.0), flags: FIRST_FLAG,
    units: ids([8, 9]).into(), ..Self::default()
})]
#[example(V13_17, "00 02 0000 40000000 02 000000 0000803f 00000040 01000000 08000000 09000000", Self {
    player: PlayerId(2), target: ObjectId(64), at: Point::new(1.0, 2.0), flags: FIRST_FLAG,
    units: ids([8, 9]).into(), ..Self::default()
})]
#[example(V37, "00 02 1a00 40000000 0000803f 00000040 0200 01000000 08000000 09000000", Self {
    player: PlayerId(2), target: ObjectId(64), at: Point::new(1.0, 2.0), flags: FIRST_FLAG,
    units: ids([8, 9]).into(), ..Self::default()
})]
#[example(V60_1, "00 02 1c00 40000000 0000803f 00000040 0200 010000000000 08000000 09000000", Self {
    player: PlayerId(2), target: ObjectId(64), at: Point::new(1.0, 2.0), flags: FIRST_FLAG,
    units: ids([8, 9]).into(), ..Self::default()
})]
pub struct Order {
    /// Who gives the command.
    pub player: PlayerId,
    size: _,
    pub pad1: Padding<2>,
    pub target: _,
    #[wire(count_of = units, repr(..V37 => u8, _ => i16), unlisted(..V37 => 255, _ => -1))]
    count: u8,
    pub pad2: Padding<3>,
    pub at: _,
    /// Flags of unknown meaning.
    #[wire(kept, since = V12_97, repr(V13_07..V13_17 => u64, V60_1.. => u48, _ => u32))]
    pub flags: FlagBytes,
    /// Those that were selected, and obey.
    pub units: Selection,
    pub tail: _,
}

/// Stops units, or the research in a building.
#[layout(SaveVersion)]
#[size(..V37 => 2 + 4 * units.len() + tail.len(), _ => 8 + 4 * units.len())]
#[example(V11_76, "01 03 99060000 98060000 97060000", Self::default().with_units(ids([1689, 1688, 1687])))]
#[example(V11_76, "01 01 5b070000", Self::default().with_units(ids([1883])))]
#[example(V37, "01 02 0800 01000000 07000000", Self { player: Some(PlayerId(2)), units: ids([7]), ..Self::default() })]
#[example(UserPatch..V12_97, "01 02 08000000 09000000", Self { units: ids([8, 9]), ..Self::default() })]
pub struct Stop {
    pub player: _,
    size: _,
    count: _,
    pub units: _,
    pub tail: _,
}

/// Sends units to a place.
#[layout(SaveVersion)]
#[wire(order(V37.. => [player, size, target, at, count, flags, units]))]
#[size(4 * units.listed().len() + tail.len() + match version {
    SaveVersion::V13_07 | SaveVersion::V13_13 => 28,
    _ if version < SaveVersion::V12_97 => 20,
    SaveVersion::V37 => 22,
    _ => 24,
})]
#[example(V11_76, "03 02 0000 ffffffff 02000000 00402243 abaa5143 621a0000 5e1a0000", Self {
    player: PlayerId(2), at: Point::new(162.25, 209.666_67), units: ids([6754, 6750]).into(), ..Self::default()
})]
#[example(V11_76, "03 02 0000 ffffffff ff000000 00782743 55cd3943", Self {
    player: PlayerId(2), at: Point::new(167.468_75, 185.802_08), units: Selection::Previous, ..Self::default()
})]
#[example(V37, "03 02 1200 ffffffff 0000803f 00000040 ffff 00000000", Self {
    player: PlayerId(2), at: Point::new(1.0, 2.0), units: Selection::Previous, ..Self::default()
})]
#[example(V60_1, "03 02 1400 ffffffff 0000803f 00000040 ffff 000000000000", Self {
    player: PlayerId(2), at: Point::new(1.0, 2.0), units: Selection::Previous, ..Self::default()
})]
#[example(UserPatch..V12_97, "03 02 0000 40000000 02 000000 0000803f 00000040 08000000 09000000", Self {
    player: PlayerId(2), target: ObjectId(64), at: Point::new(1.0, 2.0), units: ids([8, 9]).into(),
    ..Self::default()
})]
#[example(V12_97, "03 02 0000 40000000 02 000000 0000803f 00000040 01000000 08000000 09000000", Self {
    player: PlayerId(2), target: ObjectId(64), at: Point::new(1.0, 2.0), flags: FIRST_FLAG,
    units: ids([8, 9]).into(), ..Self::default()
})]
#[example(V13_07, "03 02 0000 40000000 02 000000 0000803f 00000040 0100000000000000 08000000 09000000", Self {
    player: PlayerId(2), target: ObjectId(64), at: Point::new(1.0, 2.0), flags: FIRST_FLAG,
    units: ids([8, 9]).into(), ..Self::default()
})]
#[example(V13_17, "03 02 0000 40000000 02 000000 0000803f 00000040 01000000 08000000 09000000", Self {
    player: PlayerId(2), target: ObjectId(64), at: Point::new(1.0, 2.0), flags: FIRST_FLAG,
    units: ids([8, 9]).into(), ..Self::default()
})]
pub struct Move {
    /// Who gives the command.
    pub player: PlayerId,
    size: _,
    pub pad1: Padding<2>,
    /// No object, in every classic replay.
    #[wire(default = ObjectId::NONE)]
    pub target: ObjectId,
    #[wire(count_of = units, repr(..V37 => u8, _ => i16), unlisted(..V37 => 255, _ => -1))]
    count: u8,
    pub pad2: Padding<3>,
    pub at: _,
    /// Flags of unknown meaning.
    #[wire(kept, since = V12_97, repr(V13_07..V13_17 => u64, V60_1.. => u48, _ => u32))]
    pub flags: FlagBytes,
    /// Those that were selected, and obey.
    pub units: Selection,
    pub tail: _,
}

/// Adds a waypoint to the units' route.
#[layout(SaveVersion)]
#[unconfirmed("No sample of Age of Kings or the Definitive Edition has it.")]
#[size(..V11_97 => 5 + 4 * units.listed().len() + tail.len(), _ => 8 + 4 * units.listed().len() + tail.len())]
#[example(V11_76, "10 01 01 34 16 a0060000", Self { player: PlayerId(1), at: Tile::new(52, 22), units: ids([1696]).into(), ..Self::default() })]
#[example(V11_76, "10 01 ff 31 17", Self { player: PlayerId(1), at: Tile::new(49, 23), units: Selection::Previous, ..Self::default() })]
#[example(UserPatch, "10 02 02 01 02 08000000 09000000", Self {
    player: PlayerId(2), at: Tile::new(1, 2), units: ids([8, 9]).into(), ..Self::default()
})]
#[example(V11_97..V12_97, "10 02 02 00 0100 0200 08000000 09000000", Self {
    player: PlayerId(2), at: Tile::new(1, 2), units: ids([8, 9]).into(), ..Self::default()
})]
pub struct Waypoint {
    /// Who gives the command.
    pub player: PlayerId,
    #[wire(count_of = units, unlisted = 255)]
    count: u8,
    #[wire(since = V11_97)]
    pub pad1: Padding<1>,
    /// Where on the map, in tiles.
    pub at: Tile,
    /// Those that were selected, and obey.
    pub units: Selection,
    pub tail: _,
}

/// Makes units guard another.
#[layout(SaveVersion)]
#[example(..V12_97, "13 02 0000 40000000 08000000 09000000", Self {
    target: ObjectId(64), units: ids([8, 9]), ..Self::default()
})]
#[example(V37, "13 02 1000 02000000 40000000 08000000 09000000", Self {
    player: Some(PlayerId(2)), target: ObjectId(64), units: ids([8, 9]), ..Self::default()
})]
pub struct Guard {
    pub player: _,
    size: _,
    count: _,
    #[wire(until = V37)]
    pub pad1: Padding<2>,
    pub target: _,
    pub units: _,
    pub tail: _,
}

/// Makes units follow another.
#[layout(SaveVersion)]
#[example(..V12_97, "14 02 0000 40000000 08000000 09000000", Self {
    target: ObjectId(64), units: ids([8, 9]), ..Self::default()
})]
#[example(V37, "14 02 1000 02000000 40000000 08000000 09000000", Self {
    player: Some(PlayerId(2)), target: ObjectId(64), units: ids([8, 9]), ..Self::default()
})]
pub struct Follow {
    pub player: _,
    size: _,
    count: _,
    #[wire(until = V37)]
    pub pad1: Padding<2>,
    pub target: _,
    pub units: _,
    pub tail: _,
}

/// Makes units patrol a route.
#[layout(SaveVersion)]
#[example(..V12_97, "15 02 01 00 0000803f 00*36 00000040 00*36 08000000 09000000", Self {
    points: 1, xs: route(1.0), ys: route(2.0), units: ids([8, 9]), ..Self::default()
})]
#[example(V37, "15 02 6000 02000000 0100 0100 0000803f 00*36 00000040 00*36 08000000 09000000", Self {
    player: Some(PlayerId(2)), points: 1, flags: FIRST_FLAG, xs: route(1.0), ys: route(2.0), units: ids([8, 9]),
    ..Self::default()
})]
pub struct Patrol {
    pub player: _,
    size: _,
    count: _,
    /// How many of the ten places are used.
    #[wire(repr(..V37 => u8, _ => u16))]
    pub points: u16,
    /// Flags of unknown meaning.
    #[wire(kept, repr(..V37 => u8, _ => u16))]
    pub flags: FlagBytes,
    /// The first coordinate of each place.
    pub xs: [f32; 10],
    /// The second coordinate of each place.
    pub ys: [f32; 10],
    pub units: _,
    pub tail: _,
}

/// Sends units along a route, attacking on the way.
#[layout(SaveVersion)]
#[example(V11_97..V12_97, "21 02 01 00 0000803f 00*36 00000040 00*36 08000000 09000000", Self {
    points: 1, xs: route(1.0), ys: route(2.0), units: ids([8, 9]), ..Self::default()
})]
#[example(V26_16, "21 02 01 01 0000803f 00*36 00000040 00*36 01000000 08000000 09000000", Self {
    points: 1, flags: FIRST_FLAG, xs: route(1.0), ys: route(2.0), flags2: FIRST_FLAG, units: ids([8, 9]),
    ..Self::default()
})]
#[example(V37, "21 02 6000 02000000 0100 0100 0000803f 00*36 00000040 00*36 08000000 09000000", Self {
    player: Some(PlayerId(2)), points: 1, flags: FIRST_FLAG, xs: route(1.0), ys: route(2.0), units: ids([8, 9]),
    ..Self::default()
})]
pub struct AttackMove {
    pub player: _,
    size: _,
    count: _,
    /// How many of the ten places are used.
    #[wire(repr(..V37 => u8, _ => u16))]
    pub points: u16,
    /// Flags of unknown meaning.
    #[wire(kept, repr(..V37 => u8, _ => u16))]
    pub flags: FlagBytes,
    /// The first coordinate of each place.
    pub xs: [f32; 10],
    /// The second coordinate of each place.
    pub ys: [f32; 10],
    /// Flags of unknown meaning.
    #[wire(kept, only(V26_16), repr(u32))]
    pub flags2: FlagBytes,
    pub units: _,
    pub tail: _,
}

/// Makes units explore by themselves.
#[layout(SaveVersion)]
#[example(V12_97, "26 02 08000000 09000000", Self { units: ids([8, 9]), ..Self::default() })]
#[example(V37, "26 02 0c00 02000000 08000000 09000000", Self { player: Some(PlayerId(2)), units: ids([8, 9]) })]
pub struct AutoScout {
    pub player: _,
    size: _,
    count: _,
    pub units: _,
}

/// Probably makes the computer's units retreat.
#[layout(SaveVersion)]
#[unconfirmed("Two actions are the only samples; the name is mgz's guess.")]
#[size(V13_07..V13_17 => 28 + 4 * units.len(), _ => 24 + 4 * units.len())]
#[example(V12_97, "23 000000 40000000 02 000000 0000803f 00000040 01000000 08000000 09000000", Self {
    target: ObjectId(64), at: Point::new(1.0, 2.0), flags: FIRST_FLAG, units: ids([8, 9]), ..Self::default()
})]
#[example(V13_07, "23 000000 40000000 02 000000 0000803f 00000040 0100000000000000 08000000 09000000", Self {
    target: ObjectId(64), at: Point::new(1.0, 2.0), flags: FIRST_FLAG, units: ids([8, 9]), ..Self::default()
})]
#[example(V13_17, "23 000000 40000000 02 000000 0000803f 00000040 01000000 08000000 09000000", Self {
    target: ObjectId(64), at: Point::new(1.0, 2.0), flags: FIRST_FLAG, units: ids([8, 9]), ..Self::default()
})]
pub struct Retreat {
    pub player: _,
    pub pad1: Padding<3>,
    pub target: _,
    #[wire(count_of = units)]
    count: u8,
    pub pad2: Padding<3>,
    pub at: _,
    /// Flags of unknown meaning.
    #[wire(kept, repr(V13_07..V13_17 => u64, _ => u32))]
    pub flags: FlagBytes,
    pub units: _,
}
