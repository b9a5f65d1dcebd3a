//! The panels between the missions of a campaign.

use actionwire_schema::layout;

use crate::starcraft2::Build;

/// The mission is given up.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerAbortMission;

/// An upgrade is bought in the armory.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerPurchaseMade {
    /// The upgrade.
    #[wire(repr(s32))]
    pub purchase_item_id: i32,
}

/// The armory is closed.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerPurchaseExit;

/// An upgrade is chosen in the armory.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerPurchasePanelSelectedPurchaseItemChanged {
    /// The upgrade.
    #[wire(repr(s32))]
    pub purchase_item_id: i32,
}

/// A category is chosen in the armory.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerPurchasePanelSelectedPurchaseCategoryChanged {
    /// The category.
    #[wire(repr(s32))]
    pub purchase_category_id: i32,
}

/// A mission is launched from the star map.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerPlanetMissionLaunched {
    /// Its difficulty.
    #[wire(repr(s32))]
    pub difficulty_level: i32,
}

/// A planet is chosen on the star map.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerPlanetMissionSelected {
    /// The planet.
    #[wire(repr(s32))]
    pub planet_id: i32,
}

/// The star map is cancelled.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerPlanetPanelCanceled;

/// The star map's briefing is played again.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerPlanetPanelReplay;

/// The star map has opened.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerPlanetPanelBirthComplete;

/// The star map has closed.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerPlanetPanelDeathComplete;

/// The laboratory is closed.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerResearchPanelExit;

/// Research is bought in the laboratory.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerResearchPanelPurchase;

/// Research is chosen in the laboratory.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerResearchPanelSelectionChanged {
    /// The research.
    #[wire(repr(s32))]
    pub research_item_id: i32,
}

/// The panel of mercenaries is closed.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerMercenaryPanelExit;

/// Mercenaries are hired.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerMercenaryPanelPurchase;

/// Mercenaries are chosen.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerMercenaryPanelSelectionChanged {
    /// The mercenaries.
    #[wire(repr(s32))]
    pub mercenary_id: i32,
}

/// The victory screen is closed.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerVictoryPanelExit;

/// The mission is played again from the victory screen.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerVictoryPanelPlayMissionAgain {
    /// Its difficulty.
    #[wire(repr(s32))]
    pub difficulty_level: i32,
}

/// The archive is closed.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerBattleReportPanelExit;

/// A mission is played from the archive.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerBattleReportPanelPlayMission {
    /// The mission.
    #[wire(repr(s32))]
    pub battle_report_id: i32,
    /// Its difficulty.
    #[wire(repr(s32))]
    pub difficulty_level: i32,
}

/// A scene is played from the archive.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerBattleReportPanelPlayScene {
    /// The scene.
    #[wire(repr(s32))]
    pub battle_report_id: i32,
}

/// An entry of the archive is chosen.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerBattleReportPanelSelectionChanged {
    /// The entry.
    #[wire(repr(s32))]
    pub battle_report_id: i32,
}
