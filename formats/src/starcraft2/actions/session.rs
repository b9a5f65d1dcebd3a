//! Joining, leaving, saving, speed and cheats.

use alloc::vec::Vec;

use actionwire_schema::{ByteArray, Text, layout};

use crate::PlayerId;
use crate::starcraft2::{Build, Link, Point2};

/// All have loaded, and the game starts.
#[layout(Build)]
#[size(1)]
#[example(B15405, "05", Self {})]
pub struct UserFinishedLoadingSync;

/// A user's options, sent once at the start.
#[layout(Build)]
#[example(B15405, "8b02", Self {
    development_cheats_enabled: true, multiplayer_cheats_enabled: false, sync_checksumming_enabled: true,
    is_map_to_map_transition: false,
})]
#[example(B17266, "8c02", Self {
    development_cheats_enabled: true, multiplayer_cheats_enabled: false, sync_checksumming_enabled: true,
    is_map_to_map_transition: false,
})]
#[example(B21995, "8c0a", Self {
    game_fully_downloaded: true, development_cheats_enabled: false, multiplayer_cheats_enabled: true,
    sync_checksumming_enabled: false, is_map_to_map_transition: true, use_ai_beacons: false,
})]
#[example(B23925, "8c2a00000008", Self {
    game_fully_downloaded: true, development_cheats_enabled: false, multiplayer_cheats_enabled: true,
    sync_checksumming_enabled: false, is_map_to_map_transition: true, use_ai_beacons: false,
    starting_rally: true, base_build_num: 8,
})]
#[example(B24247, "870a00000007", Self {
    game_fully_downloaded: true, development_cheats_enabled: false, multiplayer_cheats_enabled: true,
    sync_checksumming_enabled: false, is_map_to_map_transition: true, starting_rally: false, base_build_num: 7,
})]
#[example(B26490, "872a00000008", Self {
    game_fully_downloaded: true, development_cheats_enabled: false, multiplayer_cheats_enabled: true,
    sync_checksumming_enabled: false, is_map_to_map_transition: true, starting_rally: false,
    debug_pause_enabled: true, base_build_num: 8,
})]
#[example(B34784, "87aa020000030000 0003010000030201 6f", Self {
    game_fully_downloaded: true, development_cheats_enabled: false, test_cheats_enabled: true,
    multiplayer_cheats_enabled: false, sync_checksumming_enabled: true, is_map_to_map_transition: false,
    starting_rally: true, debug_pause_enabled: false, use_galaxy_asserts: true, platform_mac: false,
    camera_follow: true, base_build_num: 12, build_num: 13, version_flags: 14, hotkey_profile: "o".into(),
})]
#[example(B38215, "87aa000000050100 0006000000060101 6e", Self {
    game_fully_downloaded: true, development_cheats_enabled: false, test_cheats_enabled: true,
    multiplayer_cheats_enabled: false, sync_checksumming_enabled: true, is_map_to_map_transition: false,
    debug_pause_enabled: true, use_galaxy_asserts: false, platform_mac: true, camera_follow: false,
    base_build_num: 11, build_num: 12, version_flags: 13, hotkey_profile: "n".into(),
})]
pub struct UserOptions {
    /// The game's data is complete.
    #[wire(since = B21995, default)]
    pub game_fully_downloaded: bool,
    /// Development cheats are on.
    pub development_cheats_enabled: bool,
    /// Test cheats are on.
    #[wire(since = B34784, default)]
    pub test_cheats_enabled: bool,
    /// Multiplayer cheats are on.
    pub multiplayer_cheats_enabled: bool,
    /// Checksums of the state are exchanged.
    pub sync_checksumming_enabled: bool,
    /// The game continues from another map.
    pub is_map_to_map_transition: bool,
    /// Beacons direct computer allies.
    #[wire(since = B21995, until = B24247, default)]
    pub use_ai_beacons: bool,
    /// Workers start with a rally point.
    #[wire(since = B23925, until = B38215, default)]
    pub starting_rally: bool,
    /// The debugger may pause.
    #[wire(since = B26490, default)]
    pub debug_pause_enabled: bool,
    /// Assertions in scripts are checked.
    #[wire(since = B34784, default)]
    pub use_galaxy_asserts: bool,
    /// The user is on a Mac.
    #[wire(since = B34784, default)]
    pub platform_mac: bool,
    /// The camera follows units.
    #[wire(since = B34784, default)]
    pub camera_follow: bool,
    /// The user's base build.
    #[wire(since = B23925, default)]
    pub base_build_num: u32,
    /// The user's build.
    #[wire(since = B34784, default)]
    pub build_num: u32,
    /// The flags of that version.
    #[wire(since = B34784, default)]
    pub version_flags: u32,
    /// The name of the hotkey profile.
    #[wire(since = B34784, default, repr(Blob<u9>))]
    pub hotkey_profile: Text,
}

/// A player leaves.
#[layout(Build)]
#[size(1)]
#[example(B15405, "19", Self {})]
pub struct PlayerLeave;

/// A user leaves.
#[layout(Build)]
#[example(B24247, "65", Self::default())]
#[example(B34784, "6501", Self { leave_reason: 1 })]
pub struct GameUserLeave {
    /// Why.
    #[wire(since = B34784, default, repr(u4))]
    pub leave_reason: u8,
}

/// A user joins a game in progress.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct GameUserJoin {
    /// 0 to play, otherwise the kind of observer.
    #[wire(repr(u2))]
    pub observe: u8,
    /// The user's name.
    #[wire(repr(Blob<u8>))]
    pub name: Text,
    /// The user's account.
    #[wire(repr(Maybe<Blob<u7>>))]
    pub toon_handle: Option<Text>,
    /// The user's clan.
    #[wire(since = B24944, repr(Maybe<Blob<u8>>))]
    pub clan_tag: Option<Text>,
    /// The handle of the clan's logo.
    #[wire(since = B27950, repr(Maybe))]
    pub clan_logo: Option<ByteArray<40>>,
    /// The user takes over from a replay.
    #[wire(since = B34784, default)]
    pub hijack: bool,
    /// The user whose place is taken.
    #[wire(since = B34784, repr(Maybe<u4>))]
    pub hijack_clone_game_user_id: Option<PlayerId>,
}

/// A user who takes over from a replay.
#[layout(Build)]
pub struct HijackUser {
    /// The user's number.
    #[wire(repr(u4))]
    pub game_user_id: PlayerId,
    /// 0 to play, otherwise the kind of observer.
    #[wire(since = B24944, default, repr(u2))]
    pub observe: u8,
    /// The user's name.
    #[wire(repr(Blob<u8>))]
    pub name: Text,
    /// The user's account.
    #[wire(repr(Maybe<Blob<u7>>))]
    pub toon_handle: Option<Text>,
    /// The user's clan.
    #[wire(repr(Maybe<Blob<u8>>))]
    pub clan_tag: Option<Text>,
    /// The handle of the clan's logo.
    #[wire(since = B27950, repr(Maybe))]
    pub clan_logo: Option<ByteArray<40>>,
}

/// A game is resumed from a replay.
#[layout(Build)]
#[example(B24247, "2b11016203630101 64", Self {
    user_infos: vec![HijackUser { game_user_id: PlayerId(1), name: "b".into(), toon_handle: Some("c".into()), clan_tag: Some("d".into()), ..HijackUser::default() }],
})]
#[example(B24944, "2b11020163036401 016501", Self {
    user_infos: vec![HijackUser { game_user_id: PlayerId(1), observe: 2, name: "c".into(), toon_handle: Some("d".into()), clan_tag: Some("e".into()), ..HijackUser::default() }],
    method: 1,
})]
#[example(B27950, "2b11020163036401 0165010000000000 0000000000000000 0000000000000000 0000000000000000 \
    0000000000000000 00000001", Self {
    user_infos: vec![HijackUser { game_user_id: PlayerId(1), observe: 2, name: "c".into(), toon_handle: Some("d".into()), clan_tag: Some("e".into()), clan_logo: Some(ByteArray::default()) }],
    method: 1,
})]
pub struct HijackReplayGame {
    /// The users.
    #[wire(repr(List<u5>))]
    pub user_infos: Vec<HijackUser>,
    /// Whether it is taken over or recovered.
    #[wire(since = B24944, default, repr(u1))]
    pub method: u8,
}

/// Saves the game.
#[layout(Build)]
#[example(B15405, "1600016102016400 0165", Self {
    file_name: "a".into(), automatic: false, overwrite: true, name: "d".into(), description: "e".into(),
})]
#[example(B24247, "1500016102016400 0165", Self {
    file_name: "a".into(), automatic: false, overwrite: true, name: "d".into(), description: "e".into(),
})]
pub struct SaveGame {
    /// The file.
    #[wire(repr(Blob<u11>))]
    pub file_name: Text,
    /// The game saves by itself.
    pub automatic: bool,
    /// An existing file is replaced.
    pub overwrite: bool,
    /// The name of the saved game.
    #[wire(repr(Blob<u8>))]
    pub name: Text,
    /// Its description.
    #[wire(repr(Blob<u10>))]
    pub description: Text,
}

/// Saving is over.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct SaveGameDone;

/// Loading a saved game is over.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct LoadGameDone;

/// A cheat.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct GameCheat {
    /// The place under the pointer.
    pub point: Point2,
    /// When it was entered.
    #[wire(repr(s32))]
    pub time: i32,
    /// The cheat.
    #[wire(repr(Blob<u10>))]
    pub verb: Text,
    /// Its arguments.
    #[wire(repr(Blob<u10>))]
    pub arguments: Text,
}

/// A cheat that goes to all players.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct BroadcastCheat {
    /// The cheat.
    #[wire(repr(Blob<u10>))]
    pub verb: Text,
    /// Its arguments.
    #[wire(repr(Blob<u10>))]
    pub arguments: Text,
}

/// Sets the game's speed.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct SetAbsoluteGameSpeed {
    /// From 0, the slowest, to 4.
    #[wire(repr(u3))]
    pub speed: u8,
}

/// Changes the game's speed.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
#[size(2)]
#[example(B19458, "23 01", Self { delta: -127 })]
#[example(B19458, "A3 01", Self { delta: 1 })]
pub struct AddAbsoluteGameSpeed {
    /// The number of steps.
    #[wire(repr(s8))]
    pub delta: i8,
}

/// A player is slowing the game down.
#[layout(Build)]
#[example(B15405, "4c01", Self { lagging_player_id: PlayerId(1) })]
pub struct LagMessage {
    /// That player.
    #[wire(repr(u4))]
    pub lagging_player_id: PlayerId,
}

/// Takes time off the game's clock.
#[layout(Build)]
#[example(B15405, "5800000001", Self { decrement_ms: 1 })]
#[example(B16561, "58000001", Self { decrement_ms: 1 })]
#[example(B41743, "58ffffff7f", Self { decrement_seconds: -1 })]
pub struct DecrementGameTimeRemaining {
    /// The milliseconds.
    #[wire(until = B41743, default, repr(..B16561 => u32, _ => u19))]
    pub decrement_ms: u32,
    /// The seconds.
    #[wire(since = B41743, default, repr(s32))]
    pub decrement_seconds: i32,
}

/// The player earns an achievement.
#[layout(Build)]
#[example(B21995, "3c0001", Self { achievement_link: Link(1) })]
pub struct AchievementAwarded {
    /// The achievement.
    pub achievement_link: Link,
}

/// Sets the network delay while loading.
#[layout(Build)]
#[example(B65895, "7400000001", Self { sync_time: 1 })]
pub struct SetSyncLoadingTime {
    /// The delay.
    pub sync_time: u32,
}

/// Sets the network delay while playing.
#[layout(Build)]
#[example(B65895, "7500000001", Self { sync_time: 1 })]
pub struct SetSyncPlayingTime {
    /// The delay.
    pub sync_time: u32,
}

/// Sets a peer's network delay while loading.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct PeerSetSyncLoadingTime {
    /// The delay.
    pub sync_time: u32,
}

/// Sets a peer's network delay while playing.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct PeerSetSyncPlayingTime {
    /// The delay.
    pub sync_time: u32,
}
