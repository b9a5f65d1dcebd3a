//! The game as a whole: pauses, speed, saving, and dealings between players.

use actionwire_schema::{Text, flags, layout, open_enum};

use crate::warcraft3::{ApmRule, ObjectId, Patch, Point, SlotId};

/// Pauses the game. Pauses do not stack, and time increments go on during one.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[size(1)]
#[example(V1_00, "01", Self {})]
pub struct Pause;

/// Ends a pause.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[size(1)]
#[example(V1_00, "02", Self {})]
pub struct Resume;

open_enum! {
    /// How fast the game runs.
    pub struct GameSpeed(u8) {
        /// 0.6 of full speed.
        SLOW = 0,
        /// 0.8 of full speed.
        NORMAL = 1,
        /// Full speed.
        FAST = 2,
    }
}

/// Sets the speed of a single-player game from the menu.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("No replay has it.")]
#[size(2)]
#[example(V1_00, "03 02", Self { speed: GameSpeed::FAST })]
pub struct SetSpeed {
    /// The new speed.
    pub speed: GameSpeed,
}

/// Speeds a single-player game up by one step.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("No replay has it.")]
#[size(1)]
#[example(V1_00, "04", Self {})]
pub struct IncreaseSpeed;

/// Slows a single-player game down by one step.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("No replay has it.")]
#[size(1)]
#[example(V1_00, "05", Self {})]
pub struct DecreaseSpeed;

/// Saves the game.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed(
    "Measured in 1.26 only. w3gjs expects a second string and a byte, which later patches may write."
)]
#[size(2 + name.len())]
#[example(V1_00, "06 6869 00", Self { name: "hi".into() })]
pub struct SaveGame {
    /// The name of the saved game.
    pub name: Text,
}

/// Reports that saving is over.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[size(5)]
#[example(V1_00, "07 01000000", Self { result: 1 })]
pub struct SaveFinished {
    /// 0 or 1.
    pub result: u32,
}

/// What a player shares with another.
#[flags(Patch, u32)]
pub enum AllyFlags {
    /// The first of the five bits that make an alliance: no attacks.
    #[bit(0)]
    Passive,
    /// Asks for help when attacked.
    #[bit(1)]
    HelpRequest,
    /// Answers calls for help.
    #[bit(2)]
    HelpResponse,
    /// Shares experience.
    #[bit(3)]
    SharedExperience,
    /// Counts as friendly for spells.
    #[bit(4)]
    SharedSpells,
    /// Shares vision.
    #[bit(5)]
    SharedVision,
    /// Shares control of units.
    #[bit(6)]
    SharedControl,
    /// Shares control of buildings and resources too.
    #[bit(7)]
    FullSharedControl,
    /// Can be rescued.
    #[bit(8)]
    Rescuable,
    /// Shares vision whatever the player chooses.
    #[bit(V1_07.. => 9)]
    ForcedSharedVision,
    /// Wins together with allies.
    #[bit(..V1_07 => 9, _ => 10)]
    AlliedVictory,
}

impl AllyFlags {
    /// The five flags that the "Ally" box sets together.
    pub const ALLIED: Self = Self::PASSIVE
        .union(Self::HELP_REQUEST)
        .union(Self::HELP_RESPONSE)
        .union(Self::SHARED_EXPERIENCE)
        .union(Self::SHARED_SPELLS);
}

/// Sets all the ally options towards one player.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed(
    "The description names bits 0 to 4 only together; their own names follow the alliance types of map scripts. No replay has the three flags from bit 7 on, whose names are Tinker's."
)]
#[size(6)]
#[example(V1_00, "50 03 1F020000", Self { slot: SlotId(3), flags: AllyFlags::ALLIED | AllyFlags::ALLIED_VICTORY })]
#[example(V1_07, "50 03 1F040000", Self { slot: SlotId(3), flags: AllyFlags::ALLIED | AllyFlags::ALLIED_VICTORY })]
#[example(V1_07, "50 00 20000000", Self { slot: SlotId(0), flags: AllyFlags::SHARED_VISION })]
#[example(V1_07, "50 00 40000000", Self { slot: SlotId(0), flags: AllyFlags::SHARED_CONTROL })]
pub struct ChangeAlliance {
    /// The other player. From 1.14b to 2.0.1, slot 255 reads back as a `PrivatePayload`.
    pub slot: SlotId,
    /// The options as they now stand.
    pub flags: AllyFlags,
}

/// Sends resources to one player.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[size(10)]
#[example(V1_00, "51 01 64000000 32000000", Self { slot: SlotId(1), gold: 100, lumber: 50 })]
pub struct TransferResources {
    /// The receiver.
    pub slot: SlotId,
    /// The gold.
    pub gold: u32,
    /// The lumber.
    pub lumber: u32,
}

/// A signal on the minimap.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[size(13)]
#[example(V1_00, "67 0000803F 00000040 0000A040", Self { at: Point::new(1.0, 2.0), seconds: 5.0 })]
#[example(V1_07, "68 0000803F 00000040 0000A040", Self { at: Point::new(1.0, 2.0), seconds: 5.0 })]
pub struct Ping {
    /// The place.
    pub at: Point,
    /// How long it shows; 5 in every replay.
    #[wire(default = 5.0)]
    pub seconds: f32,
}

/// An action of unknown meaning.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("No replay has it; the description found it in 1.04 and 1.05.")]
#[size(9)]
#[example(V1_00, "21 F0640000 F0640000", Self { object: ObjectId([0x64F0; 2]) })]
pub struct Unexplained21 {
    /// Two numbers that look like an object id.
    pub object: ObjectId,
}
