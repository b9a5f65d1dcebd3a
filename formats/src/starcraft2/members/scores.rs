//! The figures in the tracker's `PlayerStats`.

use actionwire_schema::{Unrecognized, layout};

use super::MemberBuild;
use super::encoding::{Fields, Natural, Values};
use super::values::Whole;

/// A player's resources at one time.
#[layout(MemberBuild, little)]
pub struct Scores {
    /// Minerals in the bank.
    #[wire(tag = 0)]
    pub minerals_current: Option<Whole>,
    /// Gas in the bank.
    #[wire(tag = 1)]
    pub vespene_current: Option<Whole>,
    /// Minerals a minute.
    #[wire(tag = 2)]
    pub minerals_collection_rate: Option<Whole>,
    /// Gas a minute.
    #[wire(tag = 3)]
    pub vespene_collection_rate: Option<Whole>,
    /// Workers.
    #[wire(tag = 4)]
    pub workers_active_count: Option<Whole>,
    /// Minerals in unfinished parts of the army.
    #[wire(tag = 5)]
    pub minerals_used_in_progress_army: Option<Whole>,
    /// Minerals in unfinished parts of the economy.
    #[wire(tag = 6)]
    pub minerals_used_in_progress_economy: Option<Whole>,
    /// Minerals in unfinished parts of technology.
    #[wire(tag = 7)]
    pub minerals_used_in_progress_technology: Option<Whole>,
    /// Gas in unfinished parts of the army.
    #[wire(tag = 8)]
    pub vespene_used_in_progress_army: Option<Whole>,
    /// Gas in unfinished parts of the economy.
    #[wire(tag = 9)]
    pub vespene_used_in_progress_economy: Option<Whole>,
    /// Gas in unfinished parts of technology.
    #[wire(tag = 10)]
    pub vespene_used_in_progress_technology: Option<Whole>,
    /// Minerals in finished parts of the army.
    #[wire(tag = 11)]
    pub minerals_used_current_army: Option<Whole>,
    /// Minerals in finished parts of the economy.
    #[wire(tag = 12)]
    pub minerals_used_current_economy: Option<Whole>,
    /// Minerals in finished parts of technology.
    #[wire(tag = 13)]
    pub minerals_used_current_technology: Option<Whole>,
    /// Gas in finished parts of the army.
    #[wire(tag = 14)]
    pub vespene_used_current_army: Option<Whole>,
    /// Gas in finished parts of the economy.
    #[wire(tag = 15)]
    pub vespene_used_current_economy: Option<Whole>,
    /// Gas in finished parts of technology.
    #[wire(tag = 16)]
    pub vespene_used_current_technology: Option<Whole>,
    /// Minerals lost from the army.
    #[wire(tag = 17)]
    pub minerals_lost_army: Option<Whole>,
    /// Minerals lost from the economy.
    #[wire(tag = 18)]
    pub minerals_lost_economy: Option<Whole>,
    /// Minerals lost from technology.
    #[wire(tag = 19)]
    pub minerals_lost_technology: Option<Whole>,
    /// Gas lost from the army.
    #[wire(tag = 20)]
    pub vespene_lost_army: Option<Whole>,
    /// Gas lost from the economy.
    #[wire(tag = 21)]
    pub vespene_lost_economy: Option<Whole>,
    /// Gas lost from technology.
    #[wire(tag = 22)]
    pub vespene_lost_technology: Option<Whole>,
    /// Minerals destroyed in the enemy's share of the army.
    #[wire(tag = 23)]
    pub minerals_killed_army: Option<Whole>,
    /// Minerals destroyed in the enemy's share of the economy.
    #[wire(tag = 24)]
    pub minerals_killed_economy: Option<Whole>,
    /// Minerals destroyed in the enemy's share of technology.
    #[wire(tag = 25)]
    pub minerals_killed_technology: Option<Whole>,
    /// Gas destroyed in the enemy's share of the army.
    #[wire(tag = 26)]
    pub vespene_killed_army: Option<Whole>,
    /// Gas destroyed in the enemy's share of the economy.
    #[wire(tag = 27)]
    pub vespene_killed_economy: Option<Whole>,
    /// Gas destroyed in the enemy's share of technology.
    #[wire(tag = 28)]
    pub vespene_killed_technology: Option<Whole>,
    /// Supply in use, times 4096.
    #[wire(tag = 29)]
    pub food_used: Option<Whole>,
    /// Supply provided, times 4096.
    #[wire(tag = 30)]
    pub food_made: Option<Whole>,
    /// Minerals in the forces on the field.
    #[wire(tag = 31)]
    pub minerals_used_active_forces: Option<Whole>,
    /// Gas in those.
    #[wire(tag = 32)]
    pub vespene_used_active_forces: Option<Whole>,
    /// Minerals lost to friendly fire in the army.
    #[wire(tag = 33, since = B26490)]
    pub minerals_friendly_fire_army: Option<Whole>,
    /// Minerals lost to friendly fire in the economy.
    #[wire(tag = 34, since = B26490)]
    pub minerals_friendly_fire_economy: Option<Whole>,
    /// Minerals lost to friendly fire in technology.
    #[wire(tag = 35, since = B26490)]
    pub minerals_friendly_fire_technology: Option<Whole>,
    /// Gas lost to friendly fire in the army.
    #[wire(tag = 36, since = B26490)]
    pub vespene_friendly_fire_army: Option<Whole>,
    /// Gas lost to friendly fire in the economy.
    #[wire(tag = 37, since = B26490)]
    pub vespene_friendly_fire_economy: Option<Whole>,
    /// Gas lost to friendly fire in technology.
    #[wire(tag = 38, since = B26490)]
    pub vespene_friendly_fire_technology: Option<Whole>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}
