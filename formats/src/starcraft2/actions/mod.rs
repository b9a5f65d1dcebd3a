//! Every event, and the table of their ids.

pub(super) mod ability_class;
mod allies;
mod banks;
mod campaign;
mod commands;
pub(super) mod event;
mod input;
pub(super) mod mask;
mod media;
mod selection;
mod session;
pub(super) mod values;

use actionwire_schema::{Undecoded, actions};
pub use allies::*;
pub use banks::*;
pub use campaign::*;
pub use commands::*;
pub use input::*;
pub use media::*;
pub use selection::*;
pub use session::*;

use super::Build;

/// The id and the body of a StarCraft II game event, in any build.
#[actions(Build, id = u7)]
pub enum Action {
    #[id(5)]
    UserFinishedLoadingSync(UserFinishedLoadingSync),
    #[id(..B17266 => 11, ..B24247 => 12, _ => 7)]
    UserOptions(UserOptions),
    #[id(..B24247 => 7, _ => 9)]
    BankFile(BankFile),
    #[id(..B24247 => 8, _ => 10)]
    BankSection(BankSection),
    #[id(..B24247 => 9, _ => 11)]
    BankKey(BankKey),
    #[id(..B24247 => 10, _ => 12)]
    BankValue(BankValue),
    #[id(B17266..B24247 => 11, B24247.. => 13)]
    BankSignature(BankSignature),
    #[id(B24944.. => 14)]
    CameraSave(CameraSave),
    #[id(..B24247 => 22, _ => 21)]
    SaveGame(SaveGame),
    #[id(..B24247 => 23, _ => 22)]
    SaveGameDone(SaveGameDone),
    #[id(B24247.. => 23)]
    LoadGameDone(LoadGameDone),
    #[id(B34784.. => 25)]
    CommandManagerReset(CommandManagerReset),
    #[id(..B24247 => 25)]
    PlayerLeave(PlayerLeave),
    #[id(26)]
    GameCheat(GameCheat),
    #[id(27)]
    Cmd(Cmd),
    #[id(28)]
    SelectionDelta(SelectionDelta),
    #[id(29)]
    ControlGroupUpdate(ControlGroupUpdate),
    #[id(30)]
    SelectionSyncCheck(SelectionSyncCheck),
    #[id(31)]
    ResourceTrade(ResourceTrade),
    #[id(32)]
    TriggerChatMessage(TriggerChatMessage),
    #[id(33)]
    AICommunicate(AICommunicate),
    #[id(34)]
    SetAbsoluteGameSpeed(SetAbsoluteGameSpeed),
    #[id(35)]
    AddAbsoluteGameSpeed(AddAbsoluteGameSpeed),
    #[id(B21995.. => 36)]
    TriggerPing(TriggerPing),
    #[id(37)]
    BroadcastCheat(BroadcastCheat),
    #[id(38)]
    Alliance(Alliance),
    #[id(39)]
    UnitClick(UnitClick),
    #[id(40)]
    UnitHighlight(UnitHighlight),
    #[id(41)]
    TriggerReplySelected(TriggerReplySelected),
    #[id(B24247.. => 43)]
    HijackReplayGame(HijackReplayGame),
    #[id(44)]
    TriggerSkipped(TriggerSkipped),
    #[id(45)]
    TriggerSoundLengthQuery(TriggerSoundLengthQuery),
    #[id(46)]
    TriggerSoundOffset(TriggerSoundOffset),
    #[id(47)]
    TriggerTransmissionOffset(TriggerTransmissionOffset),
    #[id(48)]
    TriggerTransmissionComplete(TriggerTransmissionComplete),
    #[id(49)]
    CameraUpdate(CameraUpdate),
    #[id(50)]
    TriggerAbortMission(TriggerAbortMission),
    #[id(51)]
    TriggerPurchaseMade(TriggerPurchaseMade),
    #[id(52)]
    TriggerPurchaseExit(TriggerPurchaseExit),
    #[id(53)]
    TriggerPlanetMissionLaunched(TriggerPlanetMissionLaunched),
    #[id(54)]
    TriggerPlanetPanelCanceled(TriggerPlanetPanelCanceled),
    #[id(55)]
    TriggerDialogControl(TriggerDialogControl),
    #[id(56)]
    TriggerSoundLengthSync(TriggerSoundLengthSync),
    #[id(57)]
    TriggerConversationSkipped(TriggerConversationSkipped),
    #[id(58)]
    TriggerMouseClicked(TriggerMouseClicked),
    #[id(B17266.. => 59)]
    TriggerMouseMoved(TriggerMouseMoved),
    #[id(B21995.. => 60)]
    AchievementAwarded(AchievementAwarded),
    #[id(B34784.. => 61)]
    TriggerHotkeyPressed(TriggerHotkeyPressed),
    #[id(B24247.. => 62)]
    TriggerTargetModeUpdate(TriggerTargetModeUpdate),
    #[id(63)]
    TriggerPlanetPanelReplay(TriggerPlanetPanelReplay),
    #[id(64)]
    TriggerSoundtrackDone(TriggerSoundtrackDone),
    #[id(65)]
    TriggerPlanetMissionSelected(TriggerPlanetMissionSelected),
    #[id(66)]
    TriggerKeyPressed(TriggerKeyPressed),
    #[id(67)]
    TriggerMovieFunction(TriggerMovieFunction),
    #[id(68)]
    TriggerPlanetPanelBirthComplete(TriggerPlanetPanelBirthComplete),
    #[id(69)]
    TriggerPlanetPanelDeathComplete(TriggerPlanetPanelDeathComplete),
    #[id(70)]
    ResourceRequest(ResourceRequest),
    #[id(71)]
    ResourceRequestFulfill(ResourceRequestFulfill),
    #[id(72)]
    ResourceRequestCancel(ResourceRequestCancel),
    #[id(73)]
    TriggerResearchPanelExit(TriggerResearchPanelExit),
    #[id(74)]
    TriggerResearchPanelPurchase(TriggerResearchPanelPurchase),
    #[id(75)]
    TriggerResearchPanelSelectionChanged(TriggerResearchPanelSelectionChanged),
    #[id(B38215.. => 76)]
    TriggerCommandError(TriggerCommandError),
    #[id(..B24247 => 76)]
    LagMessage(LagMessage),
    #[id(77)]
    TriggerMercenaryPanelExit(TriggerMercenaryPanelExit),
    #[id(78)]
    TriggerMercenaryPanelPurchase(TriggerMercenaryPanelPurchase),
    #[id(79)]
    TriggerMercenaryPanelSelectionChanged(TriggerMercenaryPanelSelectionChanged),
    #[id(80)]
    TriggerVictoryPanelExit(TriggerVictoryPanelExit),
    #[id(81)]
    TriggerBattleReportPanelExit(TriggerBattleReportPanelExit),
    #[id(82)]
    TriggerBattleReportPanelPlayMission(TriggerBattleReportPanelPlayMission),
    #[id(83)]
    TriggerBattleReportPanelPlayScene(TriggerBattleReportPanelPlayScene),
    #[id(84)]
    TriggerBattleReportPanelSelectionChanged(TriggerBattleReportPanelSelectionChanged),
    #[id(85)]
    TriggerVictoryPanelPlayMissionAgain(TriggerVictoryPanelPlayMissionAgain),
    #[id(86)]
    TriggerMovieStarted(TriggerMovieStarted),
    #[id(87)]
    TriggerMovieFinished(TriggerMovieFinished),
    #[id(88)]
    DecrementGameTimeRemaining(DecrementGameTimeRemaining),
    #[id(89)]
    TriggerPortraitLoaded(TriggerPortraitLoaded),
    #[id(90)]
    TriggerCustomDialogDismissed(TriggerCustomDialogDismissed),
    #[id(91)]
    TriggerGameMenuItemSelected(TriggerGameMenuItemSelected),
    #[id(..B27950 => 92)]
    TriggerCameraMove(TriggerCameraMove),
    #[id(B38215.. => 92)]
    TriggerMouseWheel(TriggerMouseWheel),
    #[id(93)]
    TriggerPurchasePanelSelectedPurchaseItemChanged(
        TriggerPurchasePanelSelectedPurchaseItemChanged,
    ),
    #[id(94)]
    TriggerPurchasePanelSelectedPurchaseCategoryChanged(
        TriggerPurchasePanelSelectedPurchaseCategoryChanged,
    ),
    #[id(95)]
    TriggerButtonPressed(TriggerButtonPressed),
    #[id(96)]
    TriggerGameCreditsFinished(TriggerGameCreditsFinished),
    #[id(B21995.. => 97)]
    TriggerCutsceneBookmarkFired(TriggerCutsceneBookmarkFired),
    #[id(B21995.. => 98)]
    TriggerCutsceneEndSceneFired(TriggerCutsceneEndSceneFired),
    #[id(B21995.. => 99)]
    TriggerCutsceneConversationLine(TriggerCutsceneConversationLine),
    #[id(B21995.. => 100)]
    TriggerCutsceneConversationLineMissing(TriggerCutsceneConversationLineMissing),
    #[id(B24247.. => 101)]
    GameUserLeave(GameUserLeave),
    #[id(B24247.. => 102)]
    GameUserJoin(GameUserJoin),
    #[id(B34784.. => 103)]
    CommandManagerState(CommandManagerState),
    #[id(B34784.. => 104)]
    CmdUpdateTargetPoint(CmdUpdateTargetPoint),
    #[id(B34784.. => 105)]
    CmdUpdateTargetUnit(CmdUpdateTargetUnit),
    #[id(B34784.. => 106)]
    TriggerAnimLengthQueryByName(TriggerAnimLengthQueryByName),
    #[id(B34784.. => 107)]
    TriggerAnimLengthQueryByProps(TriggerAnimLengthQueryByProps),
    #[id(B34784.. => 108)]
    TriggerAnimOffset(TriggerAnimOffset),
    #[id(B34784.. => 109)]
    CatalogModify(CatalogModify),
    #[id(B34784.. => 110)]
    HeroTalentTreeSelected(HeroTalentTreeSelected),
    #[id(B34784.. => 111)]
    TriggerProfilerLoggingFinished(TriggerProfilerLoggingFinished),
    #[id(B34784.. => 112)]
    HeroTalentTreeSelectionPanelToggled(HeroTalentTreeSelectionPanelToggled),
    #[id(B65895.. => 116)]
    SetSyncLoadingTime(SetSyncLoadingTime),
    #[id(B65895.. => 117)]
    SetSyncPlayingTime(SetSyncPlayingTime),
    #[id(B65895.. => 118)]
    PeerSetSyncLoadingTime(PeerSetSyncLoadingTime),
    #[id(B65895.. => 119)]
    PeerSetSyncPlayingTime(PeerSetSyncPlayingTime),
    /// The rest of a stream, from the first event that could not be read.
    #[raw]
    Undecoded(Undecoded),
}
