//! Sending units somewhere.

use actionwire_schema::{Padding, layout};

use super::ids;
use super::revision::Revision;
use crate::PlayerId;
use crate::aoe2::{FlagBytes, ObjectId, Point, SaveVersion, Selection, Tail, Tile};

/// Sends units to act on a target, as a right click does.
#[layout(SaveVersion)]
#[wire(order(V37.. => [player, size, target, at, count, flags, units]))]
pub struct Order {
    /// The player.
    pub player: PlayerId,
    #[wire(since = V37, length_of_rest)]
    size: u16,
    /// Padding.
    pub pad1: Padding<2>,
    /// The target.
    #[wire(default = ObjectId::NONE)]
    pub target: ObjectId,
    #[wire(count_of = units, repr(..V37 => u8, _ => i16), unlisted(..V37 => 255, _ => -1))]
    count: u8,
    /// Padding.
    pub pad2: Padding<3>,
    /// The place.
    pub at: Point,
    /// Flags of unknown meaning.
    #[wire(kept, since = V12_97, repr(V13_07..V13_17 => u64, V60_1.. => u48, _ => u32))]
    pub flags: FlagBytes,
    /// The selected units.
    pub units: Selection,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// Stops units, or the research in a building.
#[layout(SaveVersion)]
#[size(..V37 => 2 + 4 * units.len() + tail.len(), _ => 8 + 4 * units.len())]
#[example(V11_76, "01 03 99060000 98060000 97060000", Self::default().with_units(ids([1689, 1688, 1687])))]
#[example(V11_76, "01 01 5b070000", Self::default().with_units(ids([1883])))]
#[example(V37, "01 02 0800 01000000 07000000", Self { player: Some(PlayerId(2)), units: ids([7]), ..Self::default() })]
pub struct Stop {
    /// The player, where the edition says.
    #[wire(since = V37)]
    pub player: Option<PlayerId>,
    #[wire(since = V37, length_of_rest)]
    size: u16,
    #[wire(count_of = units, repr(..V37 => u8, _ => u32))]
    count: u8,
    /// The selected units.
    pub units: Vec<ObjectId>,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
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
pub struct Move {
    /// The player.
    pub player: PlayerId,
    #[wire(since = V37, length_of_rest)]
    size: u16,
    /// Padding.
    pub pad1: Padding<2>,
    /// No object, in every classic replay.
    #[wire(default = ObjectId::NONE)]
    pub target: ObjectId,
    #[wire(count_of = units, repr(..V37 => u8, _ => i16), unlisted(..V37 => 255, _ => -1))]
    count: u8,
    /// Padding.
    pub pad2: Padding<3>,
    /// The place.
    pub at: Point,
    /// Flags of unknown meaning.
    #[wire(kept, since = V12_97, repr(V13_07..V13_17 => u64, V60_1.. => u48, _ => u32))]
    pub flags: FlagBytes,
    /// The selected units.
    pub units: Selection,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// Adds a waypoint to the units' route.
#[layout(SaveVersion)]
#[unconfirmed("No sample of Age of Kings or the Definitive Edition has it.")]
#[size(..V11_97 => 5 + 4 * units.listed().len() + tail.len(), _ => 8 + 4 * units.listed().len() + tail.len())]
#[example(V11_76, "10 01 01 34 16 a0060000", Self { player: PlayerId(1), at: Tile::new(52, 22), units: ids([1696]).into(), ..Self::default() })]
#[example(V11_76, "10 01 ff 31 17", Self { player: PlayerId(1), at: Tile::new(49, 23), units: Selection::Previous, ..Self::default() })]
pub struct Waypoint {
    /// The player.
    pub player: PlayerId,
    #[wire(count_of = units, unlisted = 255)]
    count: u8,
    /// Padding.
    #[wire(since = V11_97)]
    pub pad1: Padding<1>,
    /// The place.
    pub at: Tile,
    /// The selected units.
    pub units: Selection,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// Makes units guard another.
#[layout(SaveVersion)]
pub struct Guard {
    /// The player, where the edition says.
    #[wire(since = V37)]
    pub player: Option<PlayerId>,
    #[wire(since = V37, length_of_rest)]
    size: u16,
    #[wire(count_of = units, repr(..V37 => u8, _ => u32))]
    count: u8,
    /// Padding.
    #[wire(until = V37)]
    pub pad1: Padding<2>,
    /// The target.
    #[wire(default = ObjectId::NONE)]
    pub target: ObjectId,
    /// The selected units.
    pub units: Vec<ObjectId>,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// Makes units follow another.
#[layout(SaveVersion)]
pub struct Follow {
    /// The player, where the edition says.
    #[wire(since = V37)]
    pub player: Option<PlayerId>,
    #[wire(since = V37, length_of_rest)]
    size: u16,
    #[wire(count_of = units, repr(..V37 => u8, _ => u32))]
    count: u8,
    /// Padding.
    #[wire(until = V37)]
    pub pad1: Padding<2>,
    /// The target.
    #[wire(default = ObjectId::NONE)]
    pub target: ObjectId,
    /// The selected units.
    pub units: Vec<ObjectId>,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// Makes units patrol a route.
#[layout(SaveVersion)]
pub struct Patrol {
    /// The player, where the edition says.
    #[wire(since = V37)]
    pub player: Option<PlayerId>,
    #[wire(since = V37, length_of_rest)]
    size: u16,
    #[wire(count_of = units, repr(..V37 => u8, _ => u32))]
    count: u8,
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
    /// The selected units.
    pub units: Vec<ObjectId>,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// Sends units along a route, attacking on the way.
#[layout(SaveVersion)]
pub struct AttackMove {
    /// The player, where the edition says.
    #[wire(since = V37)]
    pub player: Option<PlayerId>,
    #[wire(since = V37, length_of_rest)]
    size: u16,
    #[wire(count_of = units, repr(..V37 => u8, _ => u32))]
    count: u8,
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
    /// The selected units.
    pub units: Vec<ObjectId>,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// Makes units explore by themselves.
#[layout(SaveVersion)]
pub struct AutoScout {
    /// The player, where the edition says.
    #[wire(since = V37)]
    pub player: Option<PlayerId>,
    #[wire(since = V37, length_of_rest)]
    size: u16,
    #[wire(count_of = units, repr(..V37 => u8, _ => u32))]
    count: u8,
    /// The selected units.
    pub units: Vec<ObjectId>,
}

/// Probably makes the computer's units retreat.
#[layout(SaveVersion)]
#[unconfirmed("Two actions are the only samples; the name is mgz's guess.")]
#[wire(upgrade = Retreat::upgraded)]
#[size(V13_07..V13_17 => 28 + 4 * units.len(), _ => 24 + 4 * units.len())]
pub struct Retreat {
    /// The player, where the edition says.
    #[wire(since = V37)]
    pub player: Option<PlayerId>,
    /// Padding.
    pub pad1: Padding<3>,
    /// The target.
    #[wire(default = ObjectId::NONE)]
    pub target: ObjectId,
    #[wire(count_of = units)]
    count: u8,
    /// Padding.
    pub pad2: Padding<3>,
    /// The place.
    pub at: Point,
    /// Flags of unknown meaning.
    #[wire(kept, repr(V13_07..V13_17 => u64, _ => u32))]
    pub flags: FlagBytes,
    /// The selected units.
    pub units: Vec<ObjectId>,
    #[wire(retired)]
    #[serde(default = "Revision::released")]
    pub(super) revision: Revision,
}
