//! The member `replay.tracker.events`: what happened in the game, from 2.0.8 on.
//!
//! The game events hold only what the players asked for. The tracker is the game's own account of
//! what came of it, written for other programs to read. It is a row of events in the self-describing
//! [encoding](super::encoding), each a number of loops, an id and a struct.

use actionwire_schema::{Text, Undecoded, Unrecognized, actions, choice, layout};

use super::MemberBuild;
use super::encoding::{
    Array, CHOICE, Fields, INTEGER, Integer, Marked, Natural, Optional, Str, Values, present,
};
use super::scores::Scores;

type Arm = Marked<CHOICE, Natural>;
type Id = Marked<INTEGER, Natural>;

/// One event of the tracker.
#[layout(MemberBuild, little)]
#[example(B27950, "0300 0902 090e 05 02 00 0904", Self {
    delta: TrackerDelta::Tiny(1),
    event: UnitDone::default().with_unit_tag_index(Some(2)).into(),
})]
#[doc(hidden)]
pub struct TrackerEvent {
    /// The game loops since the event before.
    pub delta: TrackerDelta,
    /// What happened.
    pub event: Tracked,
}

/// A number of game loops. They add up modulo 2³².
#[choice(MemberBuild, little, id = Arm)]
#[doc(hidden)]
pub enum TrackerDelta {
    /// Up to 6 bits.
    #[id(0)]
    #[wire(repr(Integer))]
    Tiny(i64),
    /// Up to 14.
    #[id(1)]
    #[wire(repr(Integer))]
    Small(i64),
    /// Up to 22.
    #[id(2)]
    #[wire(repr(Integer))]
    Large(i64),
    /// Up to 32.
    #[id(3)]
    #[wire(repr(Integer))]
    Huge(i64),
}

impl TrackerDelta {
    /// The form in which the game writes a number.
    pub fn new(loops: u32) -> Self {
        let number = i64::from(loops);
        match loops {
            ..0x40 => Self::Tiny(number),
            0x40..0x4000 => Self::Small(number),
            0x4000..0x40_0000 => Self::Large(number),
            _ => Self::Huge(number),
        }
    }

    /// The number.
    pub fn loops(&self) -> i64 {
        let (Self::Tiny(loops) | Self::Small(loops) | Self::Large(loops) | Self::Huge(loops)) =
            self;
        *loops
    }
}

/// What the tracker records.
#[actions(MemberBuild, little, id = Id)]
pub enum Tracked {
    #[id(0)]
    PlayerStats(PlayerStats),
    #[id(1)]
    UnitBorn(UnitBorn),
    #[id(2)]
    UnitDied(UnitDied),
    #[id(3)]
    UnitOwnerChange(UnitOwnerChange),
    #[id(4)]
    UnitTypeChange(UnitTypeChange),
    #[id(5)]
    Upgrade(Upgrade),
    #[id(6)]
    UnitInit(UnitInit),
    #[id(7)]
    UnitDone(UnitDone),
    #[id(8)]
    UnitPositions(UnitPositions),
    #[id(B27950.. => 9)]
    PlayerSetup(PlayerSetup),
    /// An event that no layout fits.
    #[raw]
    Unknown(Undecoded),
}

/// The form that every event has, whatever its id.
#[layout(MemberBuild, little)]
#[doc(hidden)]
pub struct AnyTrackerEvent {
    /// Its id.
    #[wire(repr(Integer))]
    pub id: i64,
    /// Its fields.
    #[wire(tags(Fields, Natural, Values))]
    pub fields: Vec<Unrecognized>,
}

/// A player's economy, every 160 loops.
#[layout(MemberBuild, little)]
pub struct PlayerStats {
    /// The player.
    #[wire(tag = 0, repr(Integer))]
    pub player_id: Option<i64>,
    /// The figures.
    #[wire(tag = 1)]
    pub stats: Option<Box<Scores>>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}

/// A unit is finished, or is there from the start.
#[layout(MemberBuild, little)]
pub struct UnitBorn {
    /// The unit's place in the game's table.
    #[wire(tag = 0, repr(Integer))]
    pub unit_tag_index: Option<i64>,
    /// How often that place has been used.
    #[wire(tag = 1, repr(Integer))]
    pub unit_tag_recycle: Option<i64>,
    /// Its type, as the catalogue names it.
    #[wire(tag = 2, repr(Str))]
    pub unit_type_name: Option<Text>,
    /// The player who controls it.
    #[wire(tag = 3, repr(Integer))]
    pub control_player_id: Option<i64>,
    /// The player who feeds it.
    #[wire(tag = 4, repr(Integer))]
    pub upkeep_player_id: Option<i64>,
    /// Its place; before build 27950, a quarter of that.
    #[wire(tag = 5, repr(Integer))]
    pub x: Option<i64>,
    /// The same, northwards.
    #[wire(tag = 6, repr(Integer))]
    pub y: Option<i64>,
    /// The place of the unit that made it.
    #[wire(tag = 7, since = B54724, repr(Optional<Integer>))]
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub creator_unit_tag_index: Option<Option<i64>>,
    /// That place's count.
    #[wire(tag = 8, since = B54724, repr(Optional<Integer>))]
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub creator_unit_tag_recycle: Option<Option<i64>>,
    /// The ability that made it.
    #[wire(tag = 9, since = B54724, repr(Optional<Str>))]
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub creator_ability_name: Option<Option<Text>>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}

/// A unit is gone.
#[layout(MemberBuild, little)]
pub struct UnitDied {
    /// The unit's place in the game's table.
    #[wire(tag = 0, repr(Integer))]
    pub unit_tag_index: Option<i64>,
    /// How often that place has been used.
    #[wire(tag = 1, repr(Integer))]
    pub unit_tag_recycle: Option<i64>,
    /// The player who killed it.
    #[wire(tag = 2, repr(Optional<Integer>))]
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub killer_player_id: Option<Option<i64>>,
    /// Its place; before build 27950, a quarter of that.
    #[wire(tag = 3, repr(Integer))]
    pub x: Option<i64>,
    /// The same, northwards.
    #[wire(tag = 4, repr(Integer))]
    pub y: Option<i64>,
    /// The place of the unit that killed it.
    #[wire(tag = 5, since = B27950, repr(Optional<Integer>))]
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub killer_unit_tag_index: Option<Option<i64>>,
    /// That place's count.
    #[wire(tag = 6, since = B27950, repr(Optional<Integer>))]
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub killer_unit_tag_recycle: Option<Option<i64>>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}

/// A unit changes hands.
#[layout(MemberBuild, little)]
pub struct UnitOwnerChange {
    /// The unit's place in the game's table.
    #[wire(tag = 0, repr(Integer))]
    pub unit_tag_index: Option<i64>,
    /// How often that place has been used.
    #[wire(tag = 1, repr(Integer))]
    pub unit_tag_recycle: Option<i64>,
    /// The player who controls it.
    #[wire(tag = 2, repr(Integer))]
    pub control_player_id: Option<i64>,
    /// The player who feeds it.
    #[wire(tag = 3, repr(Integer))]
    pub upkeep_player_id: Option<i64>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}

/// A unit has morphed, burrowed, lifted off or the like.
#[layout(MemberBuild, little)]
pub struct UnitTypeChange {
    /// The unit's place in the game's table.
    #[wire(tag = 0, repr(Integer))]
    pub unit_tag_index: Option<i64>,
    /// How often that place has been used.
    #[wire(tag = 1, repr(Integer))]
    pub unit_tag_recycle: Option<i64>,
    /// Its type, as the catalogue names it.
    #[wire(tag = 2, repr(Str))]
    pub unit_type_name: Option<Text>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}

/// Research is finished.
#[layout(MemberBuild, little)]
pub struct Upgrade {
    /// The player.
    #[wire(tag = 0, repr(Integer))]
    pub player_id: Option<i64>,
    /// The upgrade, as the catalogue names it.
    #[wire(tag = 1, repr(Str))]
    pub upgrade_type_name: Option<Text>,
    /// The levels gained.
    #[wire(tag = 2, repr(Integer))]
    pub count: Option<i64>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}

/// A building, add-on or warp-in is started.
#[layout(MemberBuild, little)]
pub struct UnitInit {
    /// The unit's place in the game's table.
    #[wire(tag = 0, repr(Integer))]
    pub unit_tag_index: Option<i64>,
    /// How often that place has been used.
    #[wire(tag = 1, repr(Integer))]
    pub unit_tag_recycle: Option<i64>,
    /// Its type, as the catalogue names it.
    #[wire(tag = 2, repr(Str))]
    pub unit_type_name: Option<Text>,
    /// The player who controls it.
    #[wire(tag = 3, repr(Integer))]
    pub control_player_id: Option<i64>,
    /// The player who feeds it.
    #[wire(tag = 4, repr(Integer))]
    pub upkeep_player_id: Option<i64>,
    /// Its place; before build 27950, a quarter of that.
    #[wire(tag = 5, repr(Integer))]
    pub x: Option<i64>,
    /// The same, northwards.
    #[wire(tag = 6, repr(Integer))]
    pub y: Option<i64>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}

/// What a [`UnitInit`] started is finished.
#[layout(MemberBuild, little)]
pub struct UnitDone {
    /// The unit's place in the game's table.
    #[wire(tag = 0, repr(Integer))]
    pub unit_tag_index: Option<i64>,
    /// How often that place has been used.
    #[wire(tag = 1, repr(Integer))]
    pub unit_tag_recycle: Option<i64>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}

/// Where the units that fought are.
#[layout(MemberBuild, little)]
pub struct UnitPositions {
    /// The place from which the items count.
    #[wire(tag = 0, repr(Integer))]
    pub first_unit_index: Option<i64>,
    /// For each unit: a step in places, x and y.
    #[wire(tag = 1, repr(Array<Integer>))]
    pub items: Option<Vec<i64>>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}

/// A player id is given to a slot.
#[layout(MemberBuild, little)]
pub struct PlayerSetup {
    /// The id.
    #[wire(tag = 0, repr(Integer))]
    pub player_id: Option<i64>,
    /// 1 for a human, 2 for a computer.
    #[wire(tag = 1, repr(Integer))]
    pub kind: Option<i64>,
    /// The user.
    #[wire(tag = 2, repr(Optional<Integer>))]
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub user_id: Option<Option<i64>>,
    /// The index of the slot.
    #[wire(tag = 3, repr(Optional<Integer>))]
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub slot_id: Option<Option<i64>>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}
