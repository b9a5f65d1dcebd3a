//! Every action, and the table of their ids.

mod cache;
mod cheats;
mod interface;
pub(super) mod item;
pub(super) mod order_names;
mod orders;
mod selection;
mod session;
mod triggers;
pub(super) mod values;

use actionwire_schema::{Undecoded, actions};
pub use cache::*;
pub use cheats::*;
pub use interface::*;
pub use orders::*;
pub use selection::*;
pub use session::*;
pub use triggers::*;

use super::{ApmRule, Patch};

/// A Warcraft III action, in any patch.
#[actions(Patch, id = u8, meta(ApmRule), reexport, nested(crate::warcraft3::actions::values::Point, FoggedObject, Grant, CacheKey, StoredUnit, StoredItem, StoredSkill))]
pub enum Action {
    #[id(0x01)]
    Pause(Pause),
    #[id(0x02)]
    Resume(Resume),
    #[id(0x03)]
    SetSpeed(SetSpeed),
    #[id(0x04)]
    IncreaseSpeed(IncreaseSpeed),
    #[id(0x05)]
    DecreaseSpeed(DecreaseSpeed),
    #[id(0x06)]
    SaveGame(SaveGame),
    #[id(0x07)]
    SaveFinished(SaveFinished),
    #[id(0x10)]
    Order(Order),
    #[id(0x11)]
    PointOrder(PointOrder),
    #[id(0x12)]
    ObjectOrder(ObjectOrder),
    #[id(0x13)]
    GiveItem(GiveItem),
    #[id(0x14)]
    FoggedOrder(FoggedOrder),
    #[id(V1_14b.. => 0x15)]
    FoggedItemOrder(FoggedItemOrder),
    #[id(0x16)]
    ChangeSelection(ChangeSelection),
    #[id(0x17)]
    AssignGroup(AssignGroup),
    #[id(0x18)]
    SelectGroup(SelectGroup),
    #[id(..V1_14b => 0x19)]
    SelectSubgroupByIndex(SelectSubgroupByIndex),
    #[id(V1_14b.. => 0x19)]
    SelectSubgroup(SelectSubgroup),
    #[id(V1_14b.. => 0x1A)]
    PreSubselection(PreSubselection),
    #[id(..V1_14b => 0x1A, _ => 0x1B)]
    SelectionEvent(SelectionEvent),
    #[id(..V1_14b => 0x1B, _ => 0x1C)]
    SelectGroundItem(SelectGroundItem),
    #[id(..V1_14b => 0x1C, _ => 0x1D)]
    CancelRevival(CancelRevival),
    #[id(..V1_14b => 0x1D, _ => 0x1E)]
    Dequeue(Dequeue),
    #[id(0x20)]
    CheatFastCooldown(CheatFastCooldown),
    #[id(0x21)]
    Unexplained21(Unexplained21),
    #[id(0x22)]
    CheatDefeat(CheatDefeat),
    #[id(0x23)]
    CheatFastBuild(CheatFastBuild),
    #[id(0x24)]
    CheatFastDecay(CheatFastDecay),
    #[id(0x25)]
    CheatNoFoodLimit(CheatNoFoodLimit),
    #[id(0x26)]
    CheatInvincible(CheatInvincible),
    #[id(0x27)]
    CheatGold(CheatGold),
    #[id(0x28)]
    CheatLumber(CheatLumber),
    #[id(0x29)]
    CheatUnlimitedMana(CheatUnlimitedMana),
    #[id(0x2A)]
    CheatNoDefeat(CheatNoDefeat),
    #[id(0x2B)]
    CheatNoVictory(CheatNoVictory),
    #[id(0x2C)]
    CheatResearch(CheatResearch),
    #[id(0x2D)]
    CheatGoldAndLumber(CheatGoldAndLumber),
    #[id(0x2E)]
    CheatTimeOfDay(CheatTimeOfDay),
    #[id(0x2F)]
    CheatRevealMap(CheatRevealMap),
    #[id(0x30)]
    CheatNoRequirements(CheatNoRequirements),
    #[id(0x31)]
    CheatUpgrades(CheatUpgrades),
    #[id(0x32)]
    CheatVictory(CheatVictory),
    #[id(0x50)]
    ChangeAlliance(ChangeAlliance),
    #[id(V1_14b => 0x50)]
    #[sub_id(0xFF)]
    PrivatePayload(PrivatePayload),
    #[id(0x51)]
    TransferResources(TransferResources),
    #[id(0x60)]
    TriggerChat(TriggerChat),
    #[id(0x61)]
    Escape(Escape),
    #[id(0x62)]
    TriggerResume(TriggerResume),
    #[id(V1_07.. => 0x63)]
    TriggerSyncReady(TriggerSyncReady),
    #[id(V1_07.. => 0x64)]
    TrackableClick(TrackableClick),
    #[id(V1_07.. => 0x65)]
    TrackableTouch(TrackableTouch),
    #[id(..V1_07 => 0x65, _ => 0x66)]
    OpenSkillMenu(OpenSkillMenu),
    #[id(..V1_07 => 0x66, _ => 0x67)]
    OpenBuildMenu(OpenBuildMenu),
    #[id(..V1_07 => 0x67, _ => 0x68)]
    Ping(Ping),
    #[id(..V1_07 => 0x68, _ => 0x69)]
    DialogButtonClick(DialogButtonClick),
    #[id(..V1_07 => 0x69, _ => 0x6A)]
    DialogClick(DialogClick),
    #[id(V1_07.. => 0x6B)]
    CacheInteger(CacheInteger),
    #[id(V1_07.. => 0x6C)]
    CacheReal(CacheReal),
    #[id(V1_07.. => 0x6D)]
    CacheBoolean(CacheBoolean),
    #[id(V1_07.. => 0x6E)]
    CacheUnit(CacheUnit),
    #[id(V1_07.. => 0x70)]
    CacheNoInteger(CacheKey),
    #[id(V1_07.. => 0x71)]
    CacheNoValue71(CacheKey),
    #[id(V1_07.. => 0x72)]
    CacheNoValue72(CacheKey),
    #[id(V1_07.. => 0x73)]
    CacheNoValue73(CacheKey),
    #[id(V1_07.. => 0x74)]
    CacheNoValue74(CacheKey),
    #[id(0x75)]
    ArrowKey(ArrowKey),
    #[id(V1_14b.. => 0x76)]
    MouseEvent(MouseEvent),
    #[id(V1_14b => 0x77)]
    PlatformCall(PlatformCall),
    #[id(V1_14b => 0x78, V2_0_2.. => 0x77)]
    SyncData(SyncData),
    #[id(V1_14b => 0x79, V2_0_2.. => 0x78)]
    FrameEvent(FrameEvent),
    #[id(V1_14b => 0x7A, V2_0_2.. => 0x79)]
    KeyEvent(KeyEvent),
    #[id(V1_14b => 0x7B, V2_0_2.. => 0x7A)]
    CommandButton(CommandButton),
    #[id(V1_14b.. => 0x92)]
    NetEase92(NetEase),
    #[id(V1_14b.. => 0x93)]
    NetEase93(NetEase),
    #[id(V1_14b.. => 0x94)]
    NetEase94(NetEase),
    #[id(V1_14b.. => 0xA0)]
    CheatA0(CheatA0),
    #[id(V1_14b.. => 0xA1)]
    CheatA1(CheatA1),
    /// The rest of a command block that could not be split into actions.
    #[raw]
    Undecoded(Undecoded),
}

impl Action {
    /// The place in the game cache that it is about, if it is one of the cache's actions.
    pub fn cache_key(&self) -> Option<&CacheKey> {
        match self {
            Self::CacheInteger(CacheInteger { key, .. })
            | Self::CacheReal(CacheReal { key, .. })
            | Self::CacheBoolean(CacheBoolean { key, .. })
            | Self::CacheUnit(CacheUnit { key, .. })
            | Self::CacheNoInteger(key)
            | Self::CacheNoValue71(key)
            | Self::CacheNoValue72(key)
            | Self::CacheNoValue73(key)
            | Self::CacheNoValue74(key) => Some(key),
            _ => None,
        }
    }
}
