//! The figures in the tracker's `PlayerStats`.

use actionwire_schema::{Unrecognized, layout};

use super::MemberBuild;
use super::encoding::{Fields, Integer, Natural, Values};

/// A player's resources at one time.
#[layout(MemberBuild, little)]
pub struct Scores {
    /// Minerals in the bank.
    #[wire(tag = 0, repr(Integer))]
    pub minerals_current: Option<i64>,
    /// Gas in the bank.
    #[wire(tag = 1, repr(Integer))]
    pub vespene_current: Option<i64>,
    /// Minerals a minute.
    #[wire(tag = 2, repr(Integer))]
    pub minerals_collection_rate: Option<i64>,
    /// Gas a minute.
    #[wire(tag = 3, repr(Integer))]
    pub vespene_collection_rate: Option<i64>,
    /// Workers.
    #[wire(tag = 4, repr(Integer))]
    pub workers_active_count: Option<i64>,
    /// Minerals in unfinished parts of the army.
    #[wire(tag = 5, repr(Integer))]
    pub minerals_used_in_progress_army: Option<i64>,
    /// Minerals in unfinished parts of the economy.
    #[wire(tag = 6, repr(Integer))]
    pub minerals_used_in_progress_economy: Option<i64>,
    /// Minerals in unfinished parts of technology.
    #[wire(tag = 7, repr(Integer))]
    pub minerals_used_in_progress_technology: Option<i64>,
    /// Gas in unfinished parts of the army.
    #[wire(tag = 8, repr(Integer))]
    pub vespene_used_in_progress_army: Option<i64>,
    /// Gas in unfinished parts of the economy.
    #[wire(tag = 9, repr(Integer))]
    pub vespene_used_in_progress_economy: Option<i64>,
    /// Gas in unfinished parts of technology.
    #[wire(tag = 10, repr(Integer))]
    pub vespene_used_in_progress_technology: Option<i64>,
    /// Minerals in finished parts of the army.
    #[wire(tag = 11, repr(Integer))]
    pub minerals_used_current_army: Option<i64>,
    /// Minerals in finished parts of the economy.
    #[wire(tag = 12, repr(Integer))]
    pub minerals_used_current_economy: Option<i64>,
    /// Minerals in finished parts of technology.
    #[wire(tag = 13, repr(Integer))]
    pub minerals_used_current_technology: Option<i64>,
    /// Gas in finished parts of the army.
    #[wire(tag = 14, repr(Integer))]
    pub vespene_used_current_army: Option<i64>,
    /// Gas in finished parts of the economy.
    #[wire(tag = 15, repr(Integer))]
    pub vespene_used_current_economy: Option<i64>,
    /// Gas in finished parts of technology.
    #[wire(tag = 16, repr(Integer))]
    pub vespene_used_current_technology: Option<i64>,
    /// Minerals lost from the army.
    #[wire(tag = 17, repr(Integer))]
    pub minerals_lost_army: Option<i64>,
    /// Minerals lost from the economy.
    #[wire(tag = 18, repr(Integer))]
    pub minerals_lost_economy: Option<i64>,
    /// Minerals lost from technology.
    #[wire(tag = 19, repr(Integer))]
    pub minerals_lost_technology: Option<i64>,
    /// Gas lost from the army.
    #[wire(tag = 20, repr(Integer))]
    pub vespene_lost_army: Option<i64>,
    /// Gas lost from the economy.
    #[wire(tag = 21, repr(Integer))]
    pub vespene_lost_economy: Option<i64>,
    /// Gas lost from technology.
    #[wire(tag = 22, repr(Integer))]
    pub vespene_lost_technology: Option<i64>,
    /// Minerals destroyed in the enemy's share of the army.
    #[wire(tag = 23, repr(Integer))]
    pub minerals_killed_army: Option<i64>,
    /// Minerals destroyed in the enemy's share of the economy.
    #[wire(tag = 24, repr(Integer))]
    pub minerals_killed_economy: Option<i64>,
    /// Minerals destroyed in the enemy's share of technology.
    #[wire(tag = 25, repr(Integer))]
    pub minerals_killed_technology: Option<i64>,
    /// Gas destroyed in the enemy's share of the army.
    #[wire(tag = 26, repr(Integer))]
    pub vespene_killed_army: Option<i64>,
    /// Gas destroyed in the enemy's share of the economy.
    #[wire(tag = 27, repr(Integer))]
    pub vespene_killed_economy: Option<i64>,
    /// Gas destroyed in the enemy's share of technology.
    #[wire(tag = 28, repr(Integer))]
    pub vespene_killed_technology: Option<i64>,
    /// Supply in use, times 4096.
    #[wire(tag = 29, repr(Integer))]
    pub food_used: Option<i64>,
    /// Supply provided, times 4096.
    #[wire(tag = 30, repr(Integer))]
    pub food_made: Option<i64>,
    /// Minerals in the forces on the field.
    #[wire(tag = 31, repr(Integer))]
    pub minerals_used_active_forces: Option<i64>,
    /// Gas in those.
    #[wire(tag = 32, repr(Integer))]
    pub vespene_used_active_forces: Option<i64>,
    /// Minerals lost to friendly fire in the army.
    #[wire(tag = 33, since = B26490, repr(Integer))]
    pub minerals_friendly_fire_army: Option<i64>,
    /// Minerals lost to friendly fire in the economy.
    #[wire(tag = 34, since = B26490, repr(Integer))]
    pub minerals_friendly_fire_economy: Option<i64>,
    /// Minerals lost to friendly fire in technology.
    #[wire(tag = 35, since = B26490, repr(Integer))]
    pub minerals_friendly_fire_technology: Option<i64>,
    /// Gas lost to friendly fire in the army.
    #[wire(tag = 36, since = B26490, repr(Integer))]
    pub vespene_friendly_fire_army: Option<i64>,
    /// Gas lost to friendly fire in the economy.
    #[wire(tag = 37, since = B26490, repr(Integer))]
    pub vespene_friendly_fire_economy: Option<i64>,
    /// Gas lost to friendly fire in technology.
    #[wire(tag = 38, since = B26490, repr(Integer))]
    pub vespene_friendly_fire_technology: Option<i64>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}
