//! Events of the tracker. A side is a player as the tracker numbers them, and a tag is a unit.

use actionwire_formats::starcraft2::members::{
    PlayerSetup, Tracked, UnitBorn, UnitInit, UnitTypeChange,
};

/// Says which slot a side has.
pub fn setup(side: i64, slot: i64) -> Tracked {
    PlayerSetup::default().with_player_id(Some(side)).with_slot_id(Some(Some(slot))).into()
}

/// A unit appears on the map's diagonal.
pub fn born(side: i64, tag: i64, code: &str, at: i64) -> UnitBorn {
    UnitBorn::default()
        .with_unit_tag_index(Some(tag))
        .with_unit_type_name(Some(code.into()))
        .with_control_player_id(Some(side))
        .with_x(Some(at))
        .with_y(Some(at))
}

/// A unit appears, and the tracker names the ability that made it.
pub fn cast(side: i64, tag: i64, code: &str, ability: &str) -> UnitBorn {
    born(side, tag, code, 0).with_creator_ability_name(Some(Some(ability.into())))
}

/// A building or a warp-in is started on the map's diagonal.
pub fn started(side: i64, tag: i64, code: &str, at: i64) -> UnitInit {
    UnitInit::default()
        .with_unit_tag_index(Some(tag))
        .with_unit_type_name(Some(code.into()))
        .with_control_player_id(Some(side))
        .with_x(Some(at))
        .with_y(Some(at))
}

/// A unit becomes another.
pub fn changed(tag: i64, code: &str) -> UnitTypeChange {
    UnitTypeChange::default().with_unit_tag_index(Some(tag)).with_unit_type_name(Some(code.into()))
}
