//! The game as a whole.

use actionwire_schema::{ByteArray, Bytes, Padding, layout, open_enum};

use crate::PlayerId;
use crate::aoe2::leftovers::SaveName;
use crate::aoe2::{ObjectId, Point, SaveVersion, Tail};

open_enum! {
    /// What a [`GameCommand`] does. The names are mgz's and genie-rs's.
    pub struct GameCommandKind(i32) {
        /// Changes diplomacy.
        DIPLOMACY = 0,
        /// Sets the speed.
        SPEED = 1,
        /// Switches quick building.
        QUICK_BUILD = 4,
        /// Switches allied victory.
        ALLIED_VICTORY = 5,
        /// Enters a cheat.
        CHEAT = 6,
        /// Sets a strategic number of the computer.
        STRATEGIC_NUMBER = 11,
        /// Queues the reseeding of a farm.
        QUEUE_FARM = 13,
        /// Takes a reseeding out of the queue.
        UNQUEUE_FARM = 14,
        /// Switches the automatic reseeding of farms.
        AUTO_FARM = 16,
        /// Switches the automatic rebuilding of fish traps.
        AUTO_FISH_TRAP = 19,
        /// Sets the stance of new units.
        DEFAULT_STANCE = 20,
    }
}

/// Kinds that are numbers in JSON.
impl GameCommandKind {
    /// Researches spies or treason.
    pub const SPIES: Self = Self(10);
    /// Queues the rebuilding of a fish trap.
    pub const QUEUE_FISH_TRAP: Self = Self(17);
    /// Takes a fish trap out of the queue.
    pub const UNQUEUE_FISH_TRAP: Self = Self(18);
}

/// A player resigns or is dropped.
#[layout(SaveVersion)]
pub struct Resign {
    /// The player.
    pub player: PlayerId,
    #[wire(since = V37, length_of_rest)]
    size: u16,
    /// The player's slot.
    #[wire(until = V37, default)]
    pub slot: u8,
    /// 1 if the connection was lost.
    pub dropped: u8,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// Saves the game.
#[layout(SaveVersion)]
#[example(V12_49, "1b 00 02 00 78563412", Self { slot: 2, name: vec![0].into(), unknown: 0x1234_5678, ..Self::default() })]
pub struct SaveGame {
    /// The player, where the edition says.
    #[wire(since = V37)]
    pub player: Option<PlayerId>,
    /// 1 if the game then ends.
    pub exit: u8,
    /// The slot of the player who saves.
    pub slot: u8,
    /// The file name, a zero byte, and stale memory. Late HD may have one byte of padding instead.
    #[wire(repr(SaveName), default = vec![0; SaveName::WHOLE].into())]
    pub name: Bytes,
    /// A checksum of the game's state, by mgz's account.
    pub unknown: u32,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// Announces a saved chapter.
#[layout(SaveVersion)]
pub struct SaveChapter {
    /// The player, where the edition says.
    #[wire(since = V37)]
    pub player: Option<PlayerId>,
    #[wire(since = V37, length_of_rest)]
    size: u16,
    /// The slot of the player who saves.
    #[wire(until = V37, default)]
    pub slot: u8,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// Changes a setting of the game or of a player.
#[layout(SaveVersion)]
pub struct GameCommand {
    /// The player, where the edition says.
    #[wire(since = V37)]
    pub player: Option<PlayerId>,
    #[wire(since = V37, length_of_rest)]
    size: u16,
    /// The setting.
    #[wire(repr(..V37 => u8, _ => i32))]
    pub kind: GameCommandKind,
    /// The first argument, mostly the player.
    pub a: i16,
    /// The second argument.
    pub b: i16,
    /// Padding.
    #[wire(until = V37)]
    pub pad1: Padding<2>,
    /// The third argument.
    pub c: f32,
    /// The fourth argument.
    pub d: i32,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

impl GameCommand {
    /// Who gives it: `player` in the late layout, and before that `a`, except in a quick build.
    pub fn sender(&self) -> Option<PlayerId> {
        let argument =
            u8::try_from(self.a).ok().filter(|_| self.kind != GameCommandKind::QUICK_BUILD);
        self.player.or(argument.map(PlayerId))
    }
}

/// A signal on the map.
#[layout(SaveVersion)]
#[wire(order(V37.. => [player, size, target, at, to]))]
pub struct Flare {
    #[wire(since = V37, length_of_rest)]
    size: u16,
    /// Padding.
    pub pad1: Padding<3>,
    /// The target.
    #[wire(default = ObjectId::NONE)]
    pub target: ObjectId,
    /// For each player number, 1 if that player sees it.
    #[wire(repr(..V37 => List<Exactly<9>>, _ => List<u8>), default = vec![0; 9])]
    pub to: Vec<u8>,
    /// Padding.
    pub pad2: Padding<3>,
    /// The place.
    pub at: Point,
    /// The player.
    pub player: PlayerId,
    /// The player's slot.
    #[wire(default)]
    pub slot: u8,
    /// Padding.
    pub pad3: Padding<2>,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// UserPatch's summary of the game. It is the last operation.
#[layout(SaveVersion)]
pub struct PostGame {
    /// The player, where the edition says.
    #[wire(since = V37)]
    pub player: Option<PlayerId>,
    /// Padding.
    pub pad1: Padding<3>,
    /// The scenario's file name.
    pub scenario: ByteArray<32>,
    /// The number of players.
    pub players: u8,
    /// The number of computers.
    pub computers: u8,
    /// Padding.
    pub pad2: Padding<2>,
    /// The length of the game.
    pub seconds: u32,
    /// The game's settings.
    pub settings: ByteArray<32>,
    /// 252 bytes of results for each of eight players.
    pub results: Box<ByteArray<2016>>,
    /// Of unknown meaning.
    pub unknown: u32,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}
