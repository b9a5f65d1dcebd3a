//! The member `replay.initData`: the users and their slots.
//!
//! It is one value, packed into bits with no tags or lengths, so it can be read only with the layout
//! of its own build. A user is a person at a machine, and a slot is a seat in the game. A slot names
//! the user who sits in it, or holds a computer, or is empty.

use actionwire_schema::{ByteArray, Text, layout};

use super::MemberBuild;
use super::setup::Setup;
use crate::PlayerId;

/// The lobby when the game started.
#[layout(MemberBuild)]
pub struct Lobby {
    /// The users, by their number.
    #[wire(repr(List<u5>))]
    pub users: Vec<User>,
    /// The map and the options.
    pub setup: Setup,
    /// How far the lobby had got.
    #[wire(repr(u3))]
    pub phase: u8,
    /// The most users.
    #[wire(repr(u5))]
    pub max_users: u8,
    /// The most observers.
    #[wire(repr(u5))]
    pub max_observers: u8,
    /// The slots.
    #[wire(repr(List<u5>))]
    pub slots: Vec<Slot>,
    /// The seed of the game's random numbers.
    pub random_seed: u32,
    /// The host.
    #[wire(repr(Maybe<u4>))]
    pub host_user_id: Option<PlayerId>,
    /// Whether it was played alone.
    pub is_single_player: bool,
    /// The map's entry in a pool.
    #[wire(since = B36442, default)]
    pub picked_map_tag: u8,
    /// The time limit, or 0.
    pub game_duration: u32,
    /// The computers' default strength.
    #[wire(repr(u6))]
    pub default_difficulty: u8,
    /// Their default opening.
    #[wire(since = B24764, default, repr(..B38749 => u7, _ => u8))]
    pub default_ai_build: u8,
}

/// A person at a machine.
#[layout(MemberBuild)]
pub struct User {
    /// The name, without clan or markup.
    #[wire(repr(Blob<u8>))]
    pub name: Text,
    /// The clan.
    #[wire(since = B24764, repr(Maybe<Blob<u8>>))]
    pub clan_tag: Option<Text>,
    /// The clan's picture, as the cache names it.
    #[wire(since = B27950, repr(Maybe))]
    pub clan_logo: Option<ByteArray<40>>,
    /// The best league reached.
    #[wire(since = B24764, repr(Maybe))]
    pub highest_league: Option<u8>,
    /// The sum of the levels in all races.
    #[wire(since = B24764, repr(Maybe))]
    pub combined_race_levels: Option<u32>,
    /// The user's share of the seed.
    pub random_seed: u32,
    /// The race asked for.
    #[wire(repr(Maybe))]
    pub race_preference: Option<u8>,
    /// The team asked for.
    #[wire(since = B16561, repr(Maybe))]
    pub team_preference: Option<u8>,
    /// Whether a map is being tested.
    pub test_map: bool,
    /// Whether that test is automatic.
    pub test_auto: bool,
    /// Whether the map is only being looked at.
    #[wire(since = B21995, default)]
    pub examine: bool,
    /// Whether another interface is loaded.
    #[wire(since = B24764, default)]
    pub custom_interface: bool,
    /// The kind of test.
    #[wire(since = B34784, default)]
    pub test_type: u32,
    /// 0 plays, 1 watches, 2 referees.
    #[wire(repr(u2))]
    pub observe: u8,
    /// The hero.
    #[wire(since = B34784, default, repr(Blob<u9>))]
    pub hero: Text,
    /// Its skin.
    #[wire(since = B34784, default, repr(Blob<u9>))]
    pub skin: Text,
    /// Its mount.
    #[wire(since = B34784, default, repr(Blob<u9>))]
    pub mount: Text,
    /// The account; empty in every replay.
    #[wire(since = B34784, default, repr(Blob<u7>))]
    pub toon_handle: Text,
    /// The rating.
    #[wire(since = B54518, repr(Maybe<s32>))]
    pub scaled_rating: Option<i32>,
}

/// A seat in the lobby.
#[layout(MemberBuild)]
pub struct Slot {
    /// 0 open, 1 closed, 2 a human, 3 a computer.
    pub control: u8,
    /// The user who sits there.
    #[wire(repr(Maybe<u4>))]
    pub user_id: Option<PlayerId>,
    /// The team, from 0.
    #[wire(repr(u4))]
    pub team_id: u8,
    /// The colour asked for.
    #[wire(repr(Maybe<u5>))]
    pub color_pref: Option<u8>,
    /// 0 Terran, 1 Zerg, 2 Protoss; none for random.
    #[wire(repr(Maybe))]
    pub race_pref: Option<u8>,
    /// A computer's strength.
    #[wire(repr(u6))]
    pub difficulty: u8,
    /// Its opening.
    #[wire(since = B23925, default, repr(..B38749 => u7, _ => u8))]
    pub ai_build: u8,
    /// The handicap, in percent.
    #[wire(repr(..B80669 => u7, _ => u32))]
    pub handicap: u32,
    /// 0 plays, 1 watches, 2 referees.
    #[wire(repr(u2))]
    pub observe: u8,
    /// The logo.
    #[wire(since = B32283, default)]
    pub logo_index: u32,
    /// The hero.
    #[wire(since = B34784, default, repr(Blob<u9>))]
    pub hero: Text,
    /// Its skin.
    #[wire(since = B34784, default, repr(Blob<u9>))]
    pub skin: Text,
    /// Its mount.
    #[wire(since = B34784, default, repr(Blob<u9>))]
    pub mount: Text,
    /// Its artifacts.
    #[wire(since = B34784, default, repr(List<u4, Blob<u9>>))]
    pub artifacts: Vec<Text>,
    /// The slot, as the lobby's screen numbers it.
    #[wire(since = B24764, repr(Maybe))]
    pub working_set_slot_id: Option<u8>,
    /// The portraits, decals and skins in use.
    #[wire(repr(..B24764 => List<u5>, ..B34784 => List<u6>, _ => List<u17>))]
    pub rewards: Vec<u32>,
    /// The account, such as `2-S2-1-123456`.
    #[wire(since = B17266, default, repr(Blob<u7>))]
    pub toon_handle: Text,
    /// What the account owns.
    #[wire(since = B19132, default, repr(..B70154 => List<u9>, ..B77379 => List<u13>, _ => List<u16>))]
    pub licenses: Vec<u32>,
    /// In Archon mode, the slot that leads.
    #[wire(since = B34784, repr(Maybe<u4>))]
    pub tandem_leader_id: Option<u8>,
    /// The co-op commander.
    #[wire(since = B34784, default, repr(Blob<u9>))]
    pub commander: Text,
    /// The commander's level.
    #[wire(since = B36442, default)]
    pub commander_level: u32,
    /// Whether the user may not chat.
    #[wire(since = B38215, default)]
    pub has_silence_penalty: bool,
    /// In Archon mode, the pair.
    #[wire(since = B39576, repr(Maybe<u4>))]
    pub tandem_id: Option<u8>,
    /// The commander's mastery.
    #[wire(since = B42932, default)]
    pub commander_mastery_level: u32,
    /// How its points are spent.
    #[wire(since = B42932, default, repr(List<u3>))]
    pub commander_mastery_talents: Vec<u32>,
    /// The trophy on show.
    #[wire(since = B75689, default)]
    pub trophy_id: u32,
    /// Rewards that replace others.
    #[wire(since = B47185, default, repr(List<u17>))]
    pub reward_overrides: Vec<RewardOverride>,
    /// The co-op level above Brutal.
    #[wire(since = B77379, default)]
    pub brutal_plus_difficulty: u32,
    /// The mutators to play again.
    #[wire(since = B77379, default, repr(List<u3>))]
    pub retry_mutation_indexes: Vec<u32>,
    /// The co-op enemy's race.
    #[wire(since = B77379, default)]
    pub enemy_race: u32,
    /// Its kind of attack.
    #[wire(since = B77379, default)]
    pub enemy_wave_type: u32,
    /// The commander's prestige.
    #[wire(since = B80949, default)]
    pub selected_commander_prestige: u32,
}

/// Rewards that replace another.
#[layout(MemberBuild)]
pub struct RewardOverride {
    /// What is replaced.
    pub key: u32,
    /// What replaces it.
    #[wire(repr(List<u17>))]
    pub rewards: Vec<u32>,
}
