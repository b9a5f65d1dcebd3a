//! What units do where they are.

use alloc::vec::Vec;

use actionwire_schema::{Padding, layout, open_enum};

use super::{FIRST_FLAG, ids};
use crate::PlayerId;
use crate::aoe2::{FlagBytes, ObjectId, Point, SaveVersion, Tail};

open_enum! {
    /// How units answer an enemy.
    pub struct StanceKind(i32) {
        /// They attack and pursue.
        AGGRESSIVE = 0,
        /// They attack and return.
        DEFENSIVE = 1,
        /// They attack without moving.
        STAND_GROUND = 2,
        /// They do not attack.
        PASSIVE = 3,
    }

    /// A formation, as the game numbers them.
    pub struct FormationKind(i32) {}

    /// Which units come out. Kind 1 also occurs, with what is probably a player as `release`.
    pub struct UngarrisonKind(u32) {
        /// All.
        ALL = 0,
        /// The one that was clicked.
        ONE = 3,
        /// Those of its type.
        SAME_TYPE = 4,
        /// All but the one that was clicked.
        ALL_BUT_ONE = 5,
        /// Those of other types.
        OTHER_TYPES = 6,
    }

    /// What a [`Garrison`] does. The Definitive Edition also has kinds 7 and 8.
    pub struct GarrisonKind(u8) {
        /// Packs a trebuchet.
        PACK = 1,
        /// Unpacks a trebuchet.
        UNPACK = 2,
        /// Cancels an entry of a building's queue.
        CANCEL_QUEUED = 4,
        /// Sends units into a building, a ram or a ship.
        GARRISON = 5,
    }
}

/// The names are mgz's. In JSON a formation is its number.
impl FormationKind {
    /// A line.
    pub const LINE: Self = Self(2);
    /// A box.
    pub const BOX: Self = Self(4);
    /// A staggered line.
    pub const STAGGERED: Self = Self(7);
    /// Two groups apart.
    pub const FLANK: Self = Self(8);
}

/// Sets the stance of units.
#[layout(SaveVersion)]
#[example(..V12_97, "12 02 01 08000000 09000000", Self {
    stance: StanceKind(1), units: ids([8, 9]), ..Self::default()
})]
#[example(V37, "12 02 1000 02000000 01000000 08000000 09000000", Self {
    player: Some(PlayerId(2)), stance: StanceKind(1), units: ids([8, 9]), ..Self::default()
})]
pub struct Stance {
    pub player: _,
    size: _,
    count: _,
    /// How they answer an enemy from now on.
    #[wire(repr(..V37 => u8, _ => i32))]
    pub stance: StanceKind,
    pub units: _,
    pub tail: _,
}

/// Sets the formation of units.
#[layout(SaveVersion)]
#[wire(order(V37.. => [player, size, count, formation, units]))]
#[example(..V12_97, "17 02 02 00 07000000 08000000 09000000", Self {
    player: PlayerId(2), formation: FormationKind(7), units: ids([8, 9]), ..Self::default()
})]
#[example(V37, "17 02 1000 02000000 07000000 08000000 09000000", Self {
    player: PlayerId(2), formation: FormationKind(7), units: ids([8, 9]), ..Self::default()
})]
pub struct Formation {
    size: _,
    count: _,
    /// Who gives the command.
    pub player: PlayerId,
    pub pad1: Padding<1>,
    /// How they line up from now on.
    pub formation: FormationKind,
    pub units: _,
    pub tail: _,
}

/// Deletes a unit or a building.
#[layout(SaveVersion)]
#[wire(order(V37.. => [player, size, object]))]
#[size(..V37 => 12 + tail.len(), _ => 8)]
#[example(V11_76, "6a 000000 9f060000 02 000000", Self::default().with_object(ObjectId(1695)).with_player(PlayerId(2)))]
#[example(V37, "6a 02 0400 9f060000", Self::default().with_object(ObjectId(1695)).with_player(PlayerId(2)))]
#[example(UserPatch..V12_97, "6a 000000 41000000 02 000000", Self {
    object: ObjectId(65), player: PlayerId(2), ..Self::default()
})]
pub struct Delete {
    size: _,
    pub pad1: Padding<3>,
    /// What is deleted.
    pub object: ObjectId,
    /// Who gives the command.
    pub player: PlayerId,
    pub pad2: Padding<3>,
    pub tail: _,
}

/// Makes siege units fire at a place.
#[layout(SaveVersion)]
#[size(..V12_97 => 12 + 4 * units.len() + tail.len(), ..V37 => 16 + 4 * units.len(), _ => 20 + 4 * units.len())]
#[example(V11_76, "6b 02 0000 ab0ad341 ab3e2243 3d1a0000 421a0000",
    Self::default().with_at(Point::new(26.380_209, 162.244_8)).with_units(ids([6717, 6722])))]
#[example(UserPatch..V12_97, "6b 02 0000 0000803f 00000040 08000000 09000000", Self {
    at: Point::new(1.0, 2.0), units: ids([8, 9]), ..Self::default()
})]
#[example(V12_97, "6b 02 0000 0000803f 00000040 01000000 08000000 09000000", Self {
    at: Point::new(1.0, 2.0), flags: FIRST_FLAG, units: ids([8, 9]), ..Self::default()
})]
#[example(V37, "6b 02 1800 02000000 0000803f 00000040 01000000 08000000 09000000", Self {
    player: Some(PlayerId(2)), at: Point::new(1.0, 2.0), flags: FIRST_FLAG, units: ids([8, 9]),
    ..Self::default()
})]
pub struct AttackGround {
    pub player: _,
    size: _,
    count: _,
    #[wire(until = V37)]
    pub pad1: Padding<2>,
    pub at: _,
    /// Flags of unknown meaning.
    #[wire(kept, since = V12_97, repr(u32))]
    pub flags: FlagBytes,
    pub units: _,
    pub tail: _,
}

/// Makes villagers repair something.
#[layout(SaveVersion)]
#[example(..V12_97, "6e 02 0000 40000000 08000000 09000000", Self {
    target: ObjectId(64), units: ids([8, 9]), ..Self::default()
})]
#[example(V12_97, "6e 02 0000 40000000 01000000 08000000 09000000", Self {
    target: ObjectId(64), flags: FIRST_FLAG, units: ids([8, 9]), ..Self::default()
})]
#[example(V37, "6e 02 1400 02000000 40000000 01000000 08000000 09000000", Self {
    player: Some(PlayerId(2)), target: ObjectId(64), flags: FIRST_FLAG, units: ids([8, 9]), ..Self::default()
})]
pub struct Repair {
    pub player: _,
    size: _,
    count: _,
    #[wire(until = V37)]
    pub pad1: Padding<2>,
    pub target: _,
    /// Flags of unknown meaning.
    #[wire(kept, since = V12_97, repr(u32))]
    pub flags: FlagBytes,
    pub units: _,
    pub tail: _,
}

/// Lets units out of buildings, rams or ships.
#[layout(SaveVersion)]
#[wire(order(V37.. => [player, size, count, at, release, kind, flags, units]))]
#[size(..V37 => 20 + 4 * units.len() + tail.len(), ..V66 => 24 + 4 * units.len(), _ => 25 + 4 * units.len())]
#[example(V11_76, "6f 01 0000 00c0c741 554d3f43 00 000000 ffffffff 4c1a0000",
    Self::default().with_at(Point::new(24.968_75, 191.302_08)).with_units(ids([6732])))]
#[example(V11_76, "6f 01 0000 000080bf 000080bf 00 000000 ffffffff 4b170000",
    Self::default().with_at(Point::new(-1.0, -1.0)).with_units(ids([5963])))]
#[example(V11_76, "6f 01 0000 000080bf 000080bf 06 000000 5a1a0000 4b170000", Self {
    at: Point::new(-1.0, -1.0), kind: UngarrisonKind::OTHER_TYPES, release: ObjectId(6746), units: ids([5963]), ..Self::default()
})]
#[example(UserPatch..V12_97, "6f 02 0000 0000803f 00000040 03 000000 46000000 08000000 09000000", Self {
    at: Point::new(1.0, 2.0), kind: UngarrisonKind(3), release: ObjectId(70), units: ids([8, 9]),
    ..Self::default()
})]
#[example(V37, "6f 02 1c00 02000000 0000803f 00000040 46000000 03000000 08000000 09000000", Self {
    player: Some(PlayerId(2)), at: Point::new(1.0, 2.0), release: ObjectId(70), kind: UngarrisonKind(3),
    units: ids([8, 9]), ..Self::default()
})]
#[example(V66, "6f 02 1d00 02000000 0000803f 00000040 46000000 03000000 01 08000000 09000000", Self {
    player: Some(PlayerId(2)), at: Point::new(1.0, 2.0), release: ObjectId(70), kind: UngarrisonKind(3),
    flags: FIRST_FLAG, units: ids([8, 9]), ..Self::default()
})]
pub struct Ungarrison {
    pub player: _,
    size: _,
    count: _,
    pub pad1: Padding<2>,
    /// Where they go; both -1 for a building.
    pub at: Point,
    /// Which of them.
    #[wire(repr(..V37 => u8, _ => u32))]
    pub kind: UngarrisonKind,
    pub pad2: Padding<3>,
    /// The unit that was clicked, if any.
    #[wire(default = ObjectId::NONE)]
    pub release: ObjectId,
    /// Flags of unknown meaning.
    #[wire(kept, since = V66, repr(u8))]
    pub flags: FlagBytes,
    /// What they come out of.
    pub units: Vec<ObjectId>,
    pub tail: _,
}

/// Garrisons units, packs or unpacks trebuchets, or cancels an entry of a queue.
#[layout(SaveVersion)]
#[wire(order(V37.. => [player, size, count, target, at, unique, parameter, kind, flags, units]))]
#[size(..V12_97 => 24 + 4 * units.len() + tail.len(), ..V37 => 28 + 4 * units.len(), ..V61_5 => 32 + 4 * units.len(), _ => 33 + 4 * units.len())]
#[example(V11_76, "75 01 0000 ffffffff 01 000000 00000000 00000000 ffffffff 651a0000",
    Self::default().with_kind(GarrisonKind::PACK).with_units(ids([6757])))]
#[example(V11_76, "75 01 0000 ffffffff 02 000000 000080bf 000080bf ffffffff 651a0000",
    Self::default().with_kind(GarrisonKind::UNPACK).with_at(Point::new(-1.0, -1.0)).with_units(ids([6757])))]
#[example(V11_76, "75 02 0000 46170000 05 000000 000080bf 000080bf ffffffff 6f1a0000 6d1a0000", Self {
    target: ObjectId(5958), kind: GarrisonKind::GARRISON, at: Point::new(-1.0, -1.0), units: ids([6767, 6765]), ..Self::default()
})]
#[example(UserPatch..V12_97, "75 02 0000 40000000 03 05 0000 0000803f 00000040 09000000 08000000 09000000", Self {
    target: ObjectId(64), kind: GarrisonKind(3), parameter: 5, at: Point::new(1.0, 2.0), unique: 9,
    units: ids([8, 9]), ..Self::default()
})]
#[example(V12_97, "75 02 0000 40000000 03 05 0000 0000803f 00000040 09000000 01000000 08000000 09000000", Self {
    target: ObjectId(64), kind: GarrisonKind(3), parameter: 5, at: Point::new(1.0, 2.0), unique: 9,
    flags: FIRST_FLAG, units: ids([8, 9]), ..Self::default()
})]
#[example(V37, "75 02 2400 02000000 40000000 0000803f 00000040 09000000 05000000 03 010000 08000000 09000000", Self {
    player: Some(PlayerId(2)), target: ObjectId(64), at: Point::new(1.0, 2.0), unique: 9, parameter: 5,
    kind: GarrisonKind(3), flags: FIRST_FLAG, units: ids([8, 9]), ..Self::default()
})]
#[example(V61_5, "75 02 2500 02000000 40000000 0000803f 00000040 09000000 05000000 03 01000000 08000000 09000000", Self {
    player: Some(PlayerId(2)), target: ObjectId(64), at: Point::new(1.0, 2.0), unique: 9, parameter: 5,
    kind: GarrisonKind(3), flags: FIRST_FLAG, units: ids([8, 9]), ..Self::default()
})]
pub struct Garrison {
    pub player: _,
    size: _,
    count: _,
    pub pad1: Padding<2>,
    /// What they enter, if anything.
    #[wire(default = ObjectId::NONE)]
    pub target: ObjectId,
    /// What is done.
    pub kind: GarrisonKind,
    /// The place in the queue, when cancelling.
    #[wire(repr(..V37 => u8, _ => i32))]
    pub parameter: i32,
    pub pad2: Padding<2>,
    /// Both 0 or both -1, by the kind. In the Definitive Edition it can be a place.
    pub at: Point,
    pub unique: _,
    /// Flags of unknown meaning.
    #[wire(kept, since = V12_97, repr(V37..V61_5 => u24, _ => u32))]
    pub flags: FlagBytes,
    /// The units or buildings that obey.
    pub units: Vec<ObjectId>,
    pub tail: _,
}

/// Makes a monk drop a relic.
#[layout(SaveVersion)]
#[unconfirmed("Only The Conquerors has samples of it; the late layout is aoe2rec's and mgz's.")]
#[size(8 + tail.len())]
#[example(V11_76, "7e 000000 171b0000", Self::default().with_monk(ObjectId(6935)))]
#[example(UserPatch..V12_97, "7e 000000 44000000", Self { monk: ObjectId(68), ..Self::default() })]
#[example(V37, "7e 02 0400 44000000", Self { player: Some(PlayerId(2)), monk: ObjectId(68), ..Self::default() })]
pub struct DropRelic {
    pub player: _,
    size: _,
    #[wire(until = V37)]
    pub pad1: Padding<3>,
    /// The one that carries it.
    pub monk: ObjectId,
    pub tail: _,
}

/// Probably turns a unit into another form.
#[layout(SaveVersion)]
#[unconfirmed("The name is mgz's guess.")]
#[example(V12_97, "29 02 0000 41000000 0b000000", Self {
    player: PlayerId(2), object: ObjectId(65), unknown: 11, ..Self::default()
})]
#[example(V37, "29 02 0800 41000000 0b000000", Self {
    player: PlayerId(2), object: ObjectId(65), unknown: 11, ..Self::default()
})]
pub struct Transform {
    /// Who gives the command.
    pub player: PlayerId,
    size: _,
    #[wire(until = V37)]
    pub pad1: Padding<2>,
    /// What changes its form.
    pub object: ObjectId,
    /// Of unknown meaning.
    pub unknown: i32,
}

/// Switches a Ratha's weapon.
#[layout(SaveVersion)]
#[unconfirmed("No sample has it. This is aoe2rec's layout; mgz has one word fewer.")]
#[size(12 + 4 * units.len())]
pub struct SwitchWeapon {
    /// Who gives the command.
    pub player: PlayerId,
    #[wire(length_of_rest)]
    size: u16,
    #[wire(count_of = units)]
    count: u32,
    /// Of unknown meaning.
    pub unknown: u32,
    pub units: _,
}
