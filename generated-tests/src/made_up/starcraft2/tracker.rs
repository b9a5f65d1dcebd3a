//! Events of the tracker. A side is a player as the tracker numbers them, and a tag is a unit.

use actionwire_formats::starcraft2::members::{
    Optional, PlayerSetup, Tracked, UnitBorn, UnitInit, UnitTypeChange, Whole, Words,
};

#[allow(clippy::unnecessary_wraps, reason = "every field of these events is optional")]
pub(super) fn number(value: i64) -> Option<Whole> {
    Some(Whole::default().with_value(value))
}

#[allow(clippy::unnecessary_wraps, reason = "every field of these events is optional")]
pub(super) fn text(text: &str) -> Option<Words> {
    Some(Words::default().with_text(text.into()))
}

/// Says which slot a side has.
pub fn setup(side: i64, slot: i64) -> Tracked {
    let slot = Optional::default().with_value(number(slot));
    PlayerSetup::default().with_player_id(number(side)).with_slot_id(Some(slot)).into()
}

/// A unit appears on the map's diagonal.
pub fn born(side: i64, tag: i64, code: &str, at: i64) -> UnitBorn {
    UnitBorn::default()
        .with_unit_tag_index(number(tag))
        .with_unit_type_name(text(code))
        .with_control_player_id(number(side))
        .with_x(number(at))
        .with_y(number(at))
}

/// A unit appears, and the tracker names the ability that made it.
pub fn cast(side: i64, tag: i64, code: &str, ability: &str) -> UnitBorn {
    let ability = Optional::default().with_value(text(ability));
    born(side, tag, code, 0).with_creator_ability_name(Some(ability))
}

/// A building or a warp-in is started on the map's diagonal.
pub fn started(side: i64, tag: i64, code: &str, at: i64) -> UnitInit {
    UnitInit::default()
        .with_unit_tag_index(number(tag))
        .with_unit_type_name(text(code))
        .with_control_player_id(number(side))
        .with_x(number(at))
        .with_y(number(at))
}

/// A unit becomes another.
pub fn changed(tag: i64, code: &str) -> UnitTypeChange {
    UnitTypeChange::default().with_unit_tag_index(number(tag)).with_unit_type_name(text(code))
}
