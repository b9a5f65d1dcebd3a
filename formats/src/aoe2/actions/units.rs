//! What units do where they are.

use actionwire_schema::{Padding, layout, open_enum};

use super::ids;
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
pub struct Stance {
    /// The player, where the edition says.
    #[wire(since = V37)]
    pub player: Option<PlayerId>,
    #[wire(since = V37, length_of_rest)]
    size: u16,
    #[wire(count_of = units, repr(..V37 => u8, _ => u32))]
    count: u8,
    /// The stance.
    #[wire(repr(..V37 => u8, _ => i32))]
    pub stance: StanceKind,
    /// The selected units.
    pub units: Vec<ObjectId>,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// Sets the formation of units.
#[layout(SaveVersion)]
#[wire(order(V37.. => [player, size, count, formation, units]))]
pub struct Formation {
    #[wire(since = V37, length_of_rest)]
    size: u16,
    #[wire(count_of = units, repr(..V37 => u8, _ => u32))]
    count: u8,
    /// The player.
    pub player: PlayerId,
    /// Padding.
    pub pad1: Padding<1>,
    /// The formation.
    pub formation: FormationKind,
    /// The selected units.
    pub units: Vec<ObjectId>,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// Deletes a unit or a building.
#[layout(SaveVersion)]
#[wire(order(V37.. => [player, size, object]))]
#[size(..V37 => 12 + tail.len(), _ => 8)]
#[example(V11_76, "6a 000000 9f060000 02 000000", Self::default().with_object(ObjectId(1695)).with_player(PlayerId(2)))]
#[example(V37, "6a 02 0400 9f060000", Self::default().with_object(ObjectId(1695)).with_player(PlayerId(2)))]
pub struct Delete {
    #[wire(since = V37, length_of_rest)]
    size: u16,
    /// Padding.
    pub pad1: Padding<3>,
    /// What is deleted.
    pub object: ObjectId,
    /// The player.
    pub player: PlayerId,
    /// Padding.
    pub pad2: Padding<3>,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// Makes siege units fire at a place.
#[layout(SaveVersion)]
#[size(..V12_97 => 12 + 4 * units.len() + tail.len(), ..V37 => 16 + 4 * units.len(), _ => 20 + 4 * units.len())]
#[example(V11_76, "6b 02 0000 ab0ad341 ab3e2243 3d1a0000 421a0000",
    Self::default().with_at(Point::new(26.380_209, 162.244_8)).with_units(ids([6717, 6722])))]
pub struct AttackGround {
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
    /// The place.
    pub at: Point,
    /// Flags of unknown meaning.
    #[wire(kept, since = V12_97, repr(u32))]
    pub flags: FlagBytes,
    /// The selected units.
    pub units: Vec<ObjectId>,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// Makes villagers repair something.
#[layout(SaveVersion)]
pub struct Repair {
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
    /// Flags of unknown meaning.
    #[wire(kept, since = V12_97, repr(u32))]
    pub flags: FlagBytes,
    /// The selected units.
    pub units: Vec<ObjectId>,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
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
pub struct Ungarrison {
    /// The player, where the edition says.
    #[wire(since = V37)]
    pub player: Option<PlayerId>,
    #[wire(since = V37, length_of_rest)]
    size: u16,
    #[wire(count_of = units, repr(..V37 => u8, _ => u32))]
    count: u8,
    /// Padding.
    pub pad1: Padding<2>,
    /// Where they go; both -1 for a building.
    pub at: Point,
    /// Which of them.
    #[wire(repr(..V37 => u8, _ => u32))]
    pub kind: UngarrisonKind,
    /// Padding.
    pub pad2: Padding<3>,
    /// The unit that was clicked, if any.
    #[wire(default = ObjectId::NONE)]
    pub release: ObjectId,
    /// Flags of unknown meaning.
    #[wire(kept, since = V66, repr(u8))]
    pub flags: FlagBytes,
    /// What they come out of.
    pub units: Vec<ObjectId>,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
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
pub struct Garrison {
    /// The player, where the edition says.
    #[wire(since = V37)]
    pub player: Option<PlayerId>,
    #[wire(since = V37, length_of_rest)]
    size: u16,
    #[wire(count_of = units, repr(..V37 => u8, _ => u32))]
    count: u8,
    /// Padding.
    pub pad1: Padding<2>,
    /// What they enter, if anything.
    #[wire(default = ObjectId::NONE)]
    pub target: ObjectId,
    /// What is done.
    pub kind: GarrisonKind,
    /// The place in the queue, when cancelling.
    #[wire(repr(..V37 => u8, _ => i32))]
    pub parameter: i32,
    /// Padding.
    pub pad2: Padding<2>,
    /// Both 0 or both -1, by the kind. In the Definitive Edition it can be a place.
    pub at: Point,
    /// An id for the command; mostly -1.
    #[wire(default = -1)]
    pub unique: i32,
    /// Flags of unknown meaning.
    #[wire(kept, since = V12_97, repr(V37..V61_5 => u24, _ => u32))]
    pub flags: FlagBytes,
    /// The units or buildings that obey.
    pub units: Vec<ObjectId>,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// Makes a monk drop a relic.
#[layout(SaveVersion)]
#[unconfirmed("Only The Conquerors has samples of it; the late layout is aoe2rec's and mgz's.")]
#[size(8 + tail.len())]
#[example(V11_76, "7e 000000 171b0000", Self::default().with_monk(ObjectId(6935)))]
pub struct DropRelic {
    /// The player, where the edition says.
    #[wire(since = V37)]
    pub player: Option<PlayerId>,
    #[wire(since = V37, length_of_rest)]
    size: u16,
    /// Padding.
    #[wire(until = V37)]
    pub pad1: Padding<3>,
    /// The monk.
    pub monk: ObjectId,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// Probably turns a unit into another form.
#[layout(SaveVersion)]
#[unconfirmed("The name is mgz's guess.")]
pub struct Transform {
    /// The player.
    pub player: PlayerId,
    #[wire(since = V37, length_of_rest)]
    size: u16,
    /// Padding.
    #[wire(until = V37)]
    pub pad1: Padding<2>,
    /// The unit.
    pub object: ObjectId,
    /// Of unknown meaning.
    pub unknown: i32,
}

/// Switches a Ratha's weapon.
#[layout(SaveVersion)]
#[unconfirmed("No sample has it. This is aoe2rec's layout; mgz has one word fewer.")]
#[size(12 + 4 * units.len())]
pub struct SwitchWeapon {
    /// The player.
    pub player: PlayerId,
    #[wire(length_of_rest)]
    size: u16,
    #[wire(count_of = units)]
    count: u32,
    /// Of unknown meaning.
    pub unknown: u32,
    /// The selected units.
    pub units: Vec<ObjectId>,
}
