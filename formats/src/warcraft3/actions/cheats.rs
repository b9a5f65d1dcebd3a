//! Single-player cheats.

use actionwire_schema::{ByteArray, layout};

use crate::warcraft3::{ApmRule, Patch};

/// What a cheat for resources grants.
#[layout(Patch)]
pub struct Grant {
    /// 255 wherever it was seen.
    #[wire(default = 0xFF)]
    pub unknown: u8,
    /// The amount, which may be negative.
    pub amount: i32,
}

/// `TheDudeAbides`: ends all cooldowns.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("No replay has it.")]
#[size(1)]
#[example(V1_00, "20", Self {})]
pub struct CheatFastCooldown;

/// `SomebodySetUpUsTheBomb`: loses the game.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("No replay has it.")]
#[size(1)]
#[example(V1_00, "22", Self {})]
pub struct CheatDefeat;

/// `WarpTen`: builds faster.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("No replay has it.")]
#[size(1)]
#[example(V1_00, "23", Self {})]
pub struct CheatFastBuild;

/// `IocainePowder`: makes the dead decay faster.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("No replay has it.")]
#[size(1)]
#[example(V1_00, "24", Self {})]
pub struct CheatFastDecay;

/// `PointBreak`: lifts the food limit.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("No replay has it.")]
#[size(1)]
#[example(V1_00, "25", Self {})]
pub struct CheatNoFoodLimit;

/// `WhosYourDaddy`: makes units invincible.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("No replay has it.")]
#[size(1)]
#[example(V1_00, "26", Self {})]
pub struct CheatInvincible;

/// `KeyserSoze`: grants gold.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("No replay has it.")]
#[size(6)]
#[example(V1_00, "27 FF 0CFEFFFF", Self { grant: Grant { unknown: 0xFF, amount: -500 } })]
pub struct CheatGold {
    /// How much.
    pub grant: Grant,
}

/// `LeafItToMe`: grants lumber.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("No replay has it.")]
#[size(6)]
#[example(V1_00, "28 FF 0CFEFFFF", Self { grant: Grant { unknown: 0xFF, amount: -500 } })]
pub struct CheatLumber {
    /// How much.
    pub grant: Grant,
}

/// `ThereIsNoSpoon`: makes mana endless.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("No replay has it.")]
#[size(1)]
#[example(V1_00, "29", Self {})]
pub struct CheatUnlimitedMana;

/// `StrengthAndHonor`: prevents defeat.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[size(1)]
#[example(V1_00, "2A", Self {})]
pub struct CheatNoDefeat;

/// `ItVexesMe`: prevents victory.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("No replay has it.")]
#[size(1)]
#[example(V1_00, "2B", Self {})]
pub struct CheatNoVictory;

/// `WhoIsJohnGalt`: allows all research.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("No replay has it.")]
#[size(1)]
#[example(V1_00, "2C", Self {})]
pub struct CheatResearch;

/// `GreedIsGood`: grants gold and lumber.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("No replay has it.")]
#[size(6)]
#[example(V1_00, "2D FF 0CFEFFFF", Self { grant: Grant { unknown: 0xFF, amount: -500 } })]
pub struct CheatGoldAndLumber {
    /// How much.
    pub grant: Grant,
}

/// `DaylightSavings`: sets the time of day.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("No replay has it.")]
#[size(5)]
#[example(V1_00, "2E 00004041", Self { hour: 12.0 })]
pub struct CheatTimeOfDay {
    /// The hour.
    pub hour: f32,
}

/// `ISeeDeadPeople`: lifts the fog of war.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("No replay has it.")]
#[size(1)]
#[example(V1_00, "2F", Self {})]
pub struct CheatRevealMap;

/// `Synergy`: lifts the requirements of the tech tree.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("No replay has it.")]
#[size(1)]
#[example(V1_00, "30", Self {})]
pub struct CheatNoRequirements;

/// `SharpAndShiny`: grants upgrades.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("No replay has it.")]
#[size(1)]
#[example(V1_00, "31", Self {})]
pub struct CheatUpgrades;

/// `AllYourBaseAreBelongToUs`: wins the game.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("No replay has it.")]
#[size(1)]
#[example(V1_00, "32", Self {})]
pub struct CheatVictory;

/// A cheat of unknown effect.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("No replay has it; the size is w3gjs's.")]
#[size(15)]
pub struct CheatA0 {
    /// Its arguments.
    pub data: ByteArray<14>,
}

/// A cheat of unknown effect.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("No replay has it; the size is w3gjs's.")]
#[size(10)]
pub struct CheatA1 {
    /// Its arguments.
    pub data: ByteArray<9>,
}
