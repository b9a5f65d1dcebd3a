//! Events of the tracker. A side is a player as the tracker numbers them, and a tag is a unit.

use actionwire_formats::starcraft2::members::{
    PlayerSetup, PlayerStats, Scores, Tracked, UnitBorn, UnitInit, UnitTypeChange, Upgrade,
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

/// Research is finished.
pub fn researched(side: i64, code: &str) -> Upgrade {
    Upgrade::default().with_player_id(Some(side)).with_upgrade_type_name(Some(code.into()))
}

/// A side's figures. Each worker brings 40 minerals and 10 gas a minute. Each half of supply beside
/// the workers is an army of 20 minerals and 5 gas.
pub fn figures(side: i64, workers: i64, army_halves: i64) -> PlayerStats {
    const HALF_OF_SUPPLY: i64 = 2048;
    let scores = Scores::default()
        .with_workers_active_count(Some(workers))
        .with_food_used(Some((2 * workers + army_halves) * HALF_OF_SUPPLY))
        .with_minerals_collection_rate(Some(40 * workers))
        .with_vespene_collection_rate(Some(10 * workers))
        .with_minerals_used_active_forces(Some(20 * army_halves))
        .with_vespene_used_active_forces(Some(5 * army_halves));
    PlayerStats::default().with_player_id(Some(side)).with_stats(Some(scores.into()))
}
