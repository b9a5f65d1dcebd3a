//! The member `replay.tracker.events`: what happened in the game, from 2.0.8 on.

use actionwire_schema::{Undecoded, Unrecognized, actions, choice, layout};

use super::MemberBuild;
use super::encoding::{CHOICE, Fields, INTEGER, Marked, Natural, Values};
use super::scores::Scores;
use super::values::{Array, Optional, Whole, Words};

type Arm = Marked<CHOICE, Natural>;
type Id = Marked<INTEGER, Natural>;

/// One event of the tracker.
#[layout(MemberBuild, little)]
#[example(B27950, "0300 0902 090e 05 02 00 0904", Self {
    delta: TrackerDelta::Tiny(Whole { value: 1 }),
    event: UnitDone::default().with_unit_tag_index(Some(Whole { value: 2 })).into(),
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
    Tiny(Whole),
    /// Up to 14.
    #[id(1)]
    Small(Whole),
    /// Up to 22.
    #[id(2)]
    Large(Whole),
    /// Up to 32.
    #[id(3)]
    Huge(Whole),
}

impl TrackerDelta {
    /// The form in which the game writes a number.
    pub fn new(loops: u32) -> Self {
        let number = Whole { value: loops.into() };
        match loops {
            ..0x40 => Self::Tiny(number),
            0x40..0x4000 => Self::Small(number),
            0x4000..0x40_0000 => Self::Large(number),
            _ => Self::Huge(number),
        }
    }

    /// The number.
    pub fn loops(&self) -> i64 {
        let (Self::Tiny(own) | Self::Small(own) | Self::Large(own) | Self::Huge(own)) = self;
        own.value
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
    pub id: Whole,
    /// Its fields.
    #[wire(tags(Fields, Natural, Values))]
    pub fields: Vec<Unrecognized>,
}

/// A player's economy, every 160 loops.
#[layout(MemberBuild, little)]
pub struct PlayerStats {
    /// The player.
    #[wire(tag = 0)]
    pub player_id: Option<Whole>,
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
    #[wire(tag = 0)]
    pub unit_tag_index: Option<Whole>,
    /// How often that place has been used.
    #[wire(tag = 1)]
    pub unit_tag_recycle: Option<Whole>,
    /// Its type, as the catalogue names it.
    #[wire(tag = 2)]
    pub unit_type_name: Option<Words>,
    /// The player who controls it.
    #[wire(tag = 3)]
    pub control_player_id: Option<Whole>,
    /// The player who feeds it.
    #[wire(tag = 4)]
    pub upkeep_player_id: Option<Whole>,
    /// Its place; before build 27950, a quarter of that.
    #[wire(tag = 5)]
    pub x: Option<Whole>,
    /// The same, northwards.
    #[wire(tag = 6)]
    pub y: Option<Whole>,
    /// The place of the unit that made it.
    #[wire(tag = 7, since = B54724)]
    pub creator_unit_tag_index: Option<Optional<Whole>>,
    /// That place's count.
    #[wire(tag = 8, since = B54724)]
    pub creator_unit_tag_recycle: Option<Optional<Whole>>,
    /// The ability that made it.
    #[wire(tag = 9, since = B54724)]
    pub creator_ability_name: Option<Optional<Words>>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}

/// A unit is gone.
#[layout(MemberBuild, little)]
pub struct UnitDied {
    /// The unit's place in the game's table.
    #[wire(tag = 0)]
    pub unit_tag_index: Option<Whole>,
    /// How often that place has been used.
    #[wire(tag = 1)]
    pub unit_tag_recycle: Option<Whole>,
    /// The player who killed it.
    #[wire(tag = 2)]
    pub killer_player_id: Option<Optional<Whole>>,
    /// Its place; before build 27950, a quarter of that.
    #[wire(tag = 3)]
    pub x: Option<Whole>,
    /// The same, northwards.
    #[wire(tag = 4)]
    pub y: Option<Whole>,
    /// The place of the unit that killed it.
    #[wire(tag = 5, since = B27950)]
    pub killer_unit_tag_index: Option<Optional<Whole>>,
    /// That place's count.
    #[wire(tag = 6, since = B27950)]
    pub killer_unit_tag_recycle: Option<Optional<Whole>>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}

/// A unit changes hands.
#[layout(MemberBuild, little)]
pub struct UnitOwnerChange {
    /// The unit's place in the game's table.
    #[wire(tag = 0)]
    pub unit_tag_index: Option<Whole>,
    /// How often that place has been used.
    #[wire(tag = 1)]
    pub unit_tag_recycle: Option<Whole>,
    /// The player who controls it.
    #[wire(tag = 2)]
    pub control_player_id: Option<Whole>,
    /// The player who feeds it.
    #[wire(tag = 3)]
    pub upkeep_player_id: Option<Whole>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}

/// A unit has morphed, burrowed, lifted off or the like.
#[layout(MemberBuild, little)]
pub struct UnitTypeChange {
    /// The unit's place in the game's table.
    #[wire(tag = 0)]
    pub unit_tag_index: Option<Whole>,
    /// How often that place has been used.
    #[wire(tag = 1)]
    pub unit_tag_recycle: Option<Whole>,
    /// Its type, as the catalogue names it.
    #[wire(tag = 2)]
    pub unit_type_name: Option<Words>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}

/// Research is finished.
#[layout(MemberBuild, little)]
pub struct Upgrade {
    /// The player.
    #[wire(tag = 0)]
    pub player_id: Option<Whole>,
    /// The upgrade, as the catalogue names it.
    #[wire(tag = 1)]
    pub upgrade_type_name: Option<Words>,
    /// The levels gained.
    #[wire(tag = 2)]
    pub count: Option<Whole>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}

/// A building, add-on or warp-in is started.
#[layout(MemberBuild, little)]
pub struct UnitInit {
    /// The unit's place in the game's table.
    #[wire(tag = 0)]
    pub unit_tag_index: Option<Whole>,
    /// How often that place has been used.
    #[wire(tag = 1)]
    pub unit_tag_recycle: Option<Whole>,
    /// Its type, as the catalogue names it.
    #[wire(tag = 2)]
    pub unit_type_name: Option<Words>,
    /// The player who controls it.
    #[wire(tag = 3)]
    pub control_player_id: Option<Whole>,
    /// The player who feeds it.
    #[wire(tag = 4)]
    pub upkeep_player_id: Option<Whole>,
    /// Its place; before build 27950, a quarter of that.
    #[wire(tag = 5)]
    pub x: Option<Whole>,
    /// The same, northwards.
    #[wire(tag = 6)]
    pub y: Option<Whole>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}

/// What a [`UnitInit`] started is finished.
#[layout(MemberBuild, little)]
pub struct UnitDone {
    /// The unit's place in the game's table.
    #[wire(tag = 0)]
    pub unit_tag_index: Option<Whole>,
    /// How often that place has been used.
    #[wire(tag = 1)]
    pub unit_tag_recycle: Option<Whole>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}

/// Where the units that fought are.
#[layout(MemberBuild, little)]
pub struct UnitPositions {
    /// The place from which the items count.
    #[wire(tag = 0)]
    pub first_unit_index: Option<Whole>,
    /// For each unit: a step in places, x and y.
    #[wire(tag = 1)]
    pub items: Option<Array<Whole>>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}

/// A player id is given to a slot.
#[layout(MemberBuild, little)]
pub struct PlayerSetup {
    /// The id.
    #[wire(tag = 0)]
    pub player_id: Option<Whole>,
    /// 1 for a human, 2 for a computer.
    #[wire(tag = 1)]
    pub kind: Option<Whole>,
    /// The user.
    #[wire(tag = 2)]
    pub user_id: Option<Optional<Whole>>,
    /// The index of the slot.
    #[wire(tag = 3)]
    pub slot_id: Option<Optional<Whole>>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}
