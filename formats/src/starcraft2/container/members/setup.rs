//! The part of the lobby that describes the game.

use actionwire_schema::{ByteArray, Text, layout};

use super::MemberBuild;

/// The map and the options.
#[layout(MemberBuild)]
pub struct Setup {
    /// A random number that names the game.
    pub random_value: u32,
    /// The name of its cache.
    #[wire(repr(Blob<u10>))]
    pub game_cache_name: Text,
    /// The options.
    pub options: Rules,
    /// From 0, slower, to 4, faster.
    #[wire(repr(u3))]
    pub game_speed: u8,
    /// The kind of game.
    #[wire(repr(u3))]
    pub game_type: u8,
    /// The most users.
    #[wire(repr(u5))]
    pub max_users: u8,
    /// The most observers.
    #[wire(repr(u5))]
    pub max_observers: u8,
    /// The most players.
    #[wire(repr(u5))]
    pub max_players: u8,
    /// The most teams.
    #[wire(repr(Offset<u4, 1>))]
    pub max_teams: u8,
    /// The number of colours.
    #[wire(repr(..B17266 => Offset<u5, 1>, _ => u6))]
    pub max_colors: u8,
    /// The number of races.
    #[wire(repr(Offset<u8, 1>))]
    pub max_races: u16,
    /// The number of kinds of control.
    #[wire(repr(..B26490 => Offset<u8, 1>, _ => u8))]
    pub max_controls: u16,
    /// The map's width.
    pub map_size_x: u8,
    /// Its height.
    pub map_size_y: u8,
    /// Its checksum.
    pub map_file_sync_checksum: u32,
    /// Its file, if that is local.
    #[wire(repr(Blob<u11>))]
    pub map_file_name: Text,
    /// Its author's account.
    #[wire(repr(Blob<u8>))]
    pub map_author_name: Text,
    /// The mods' checksum.
    pub mod_file_sync_checksum: u32,
    /// What each slot may choose.
    #[wire(repr(List<u5>))]
    pub slot_descriptions: Vec<Allowed>,
    /// The computers' default strength.
    #[wire(repr(u6))]
    pub default_difficulty: u8,
    /// Their default opening.
    #[wire(since = B23925, default, repr(..B38749 => u7, _ => u8))]
    pub default_ai_build: u8,
    /// The map and mods, as the game's cache names them.
    #[wire(repr(..B21995 => List<u4>, _ => List<u6>))]
    pub cache_handles: Vec<ByteArray<40>>,
    /// Whether a mod extends the map.
    #[wire(since = B27950, default)]
    pub has_extension_mod: bool,
    /// Whether that mod is another maker's.
    #[wire(since = B42932, default)]
    pub has_non_blizzard_extension_mod: bool,
    /// Whether Blizzard made the map.
    pub is_blizzard_map: bool,
    /// Whether a party set up a free-for-all.
    pub is_premade_ffa: bool,
    /// Whether it is played against the computer together.
    #[wire(since = B23925, default)]
    pub is_coop_mode: bool,
    /// Whether it runs in real time.
    #[wire(since = B54518, default)]
    pub is_realtime_mode: bool,
}

/// A game's options.
#[layout(MemberBuild)]
pub struct Rules {
    /// Alliances cannot change.
    pub lock_teams: bool,
    /// Allies start side by side.
    pub teams_together: bool,
    /// Allies can spend each other's resources.
    pub advanced_shared_control: bool,
    /// Every race is drawn by lot.
    pub random_races: bool,
    /// It was played online.
    pub battle_net: bool,
    /// Matchmaking made it.
    pub amm: bool,
    /// It counts for a league.
    #[wire(only(B34784..B38215), default)]
    pub ranked: bool,
    /// It counts for a rating.
    pub competitive: bool,
    /// It is for practice.
    #[wire(since = B34784, default)]
    pub practice: bool,
    /// It is a co-op mission.
    #[wire(since = B34784, default)]
    pub cooperative: bool,
    /// Nobody can win.
    pub no_victory_or_defeat: bool,
    /// Two players may have one hero.
    #[wire(since = B34784, default)]
    pub hero_duplicates_allowed: bool,
    /// The kind of fog of war.
    #[wire(repr(u2))]
    pub fog: u8,
    /// Who may watch.
    #[wire(repr(u2))]
    pub observers: u8,
    /// How the difficulty is chosen.
    #[wire(repr(u2))]
    pub user_difficulty: u8,
    /// Switches for debugging.
    #[wire(since = B22612, default)]
    pub client_debug_flags: u64,
    /// The build coach is on.
    #[wire(since = B59587, default)]
    pub build_coach_enabled: bool,
}

/// What a slot may choose: a bit for each possibility, in the order of the wire.
#[layout(MemberBuild)]
pub struct Allowed {
    /// The colours.
    #[wire(repr(List<u6>))]
    pub colors: Vec<bool>,
    /// The races.
    #[wire(repr(List<u8>))]
    pub races: Vec<bool>,
    /// A computer's strengths.
    #[wire(repr(List<u6>))]
    pub difficulties: Vec<bool>,
    /// The kinds of control.
    #[wire(repr(List<u8>))]
    pub controls: Vec<bool>,
    /// The ways to watch.
    #[wire(repr(List<u2>))]
    pub observe_types: Vec<bool>,
    /// A computer's openings.
    #[wire(since = B23925, default, repr(..B38749 => List<u7>, _ => List<u8>))]
    pub ai_builds: Vec<bool>,
}
