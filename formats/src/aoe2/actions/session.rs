//! The game as a whole.

use alloc::boxed::Box;
use alloc::vec::Vec;

use actionwire_schema::{ByteArray, Bytes, Padding, layout, open_enum};

use crate::PlayerId;
use crate::aoe2::actions::leftovers::SaveName;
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
#[example(..V12_97, "0b 02 04 01", Self { player: PlayerId(2), slot: 4, dropped: 1, ..Self::default() })]
#[example(V37, "0b 02 0100 01", Self { player: PlayerId(2), dropped: 1, ..Self::default() })]
pub struct Resign {
    /// Who gives the command.
    pub player: PlayerId,
    size: _,
    /// The seat in the lobby, which cooperating players do not share.
    #[wire(until = V37, default)]
    pub slot: u8,
    /// 1 if the connection was lost.
    pub dropped: u8,
    pub tail: _,
}

/// Saves the game.
#[layout(SaveVersion)]
#[example(V12_49, "1b 00 02 00 78563412", Self { slot: 2, name: vec![0].into(), unknown: 0x1234_5678, ..Self::default() })]
#[example(..V12_49, "1b 01 04 00*261 0b000000", Self { exit: 1, slot: 4, unknown: 11, ..Self::default() })]
#[example(V12_97, "1b 01 04 00*261 0b000000", Self { exit: 1, slot: 4, unknown: 11, ..Self::default() })]
pub struct SaveGame {
    pub player: _,
    /// 1 if the game then ends.
    pub exit: u8,
    /// The slot of the player who saves.
    pub slot: u8,
    /// The file name, a zero byte, and stale memory. Late HD may have one byte of padding instead.
    #[wire(repr(SaveName), default = vec![0; SaveName::WHOLE].into())]
    pub name: Bytes,
    /// A checksum of the game's state, by mgz's account.
    pub unknown: u32,
    pub tail: _,
}

/// Announces a saved chapter.
#[layout(SaveVersion)]
#[example(..V12_97, "20 04", Self { slot: 4, ..Self::default() })]
#[example(V37, "20 02 0000", Self { player: Some(PlayerId(2)), ..Self::default() })]
pub struct SaveChapter {
    pub player: _,
    size: _,
    /// The slot of the player who saves.
    #[wire(until = V37, default)]
    pub slot: u8,
    pub tail: _,
}

/// Changes a setting of the game or of a player.
#[layout(SaveVersion)]
#[example(..V12_97, "67 03 0200 0600 0000 0000003f 08000000", Self {
    kind: GameCommandKind(3), a: 2, b: 6, c: 0.5, d: 8, ..Self::default()
})]
#[example(V37, "67 02 1000 03000000 0200 0600 0000003f 08000000", Self {
    player: Some(PlayerId(2)), kind: GameCommandKind(3), a: 2, b: 6, c: 0.5, d: 8, ..Self::default()
})]
pub struct GameCommand {
    pub player: _,
    size: _,
    /// What is changed, which decides what the arguments mean.
    #[wire(repr(..V37 => u8, _ => i32))]
    pub kind: GameCommandKind,
    /// The first argument, mostly the player.
    pub a: i16,
    /// Its meaning depends on `kind`.
    pub b: i16,
    #[wire(until = V37)]
    pub pad1: Padding<2>,
    /// Its meaning depends on `kind`.
    pub c: f32,
    /// Its meaning depends on `kind`.
    pub d: i32,
    pub tail: _,
}

impl GameCommand {
    /// Who gives it: `player` in the late layout, and before that `a`, except in a quick build.
    pub fn sender(&self) -> Option<PlayerId> {
        if self.player.is_some() || self.kind == GameCommandKind::QUICK_BUILD {
            return self.player;
        }
        u8::try_from(self.a).ok().map(PlayerId)
    }
}

/// A signal on the map.
#[layout(SaveVersion)]
#[wire(order(V37.. => [player, size, target, at, to]))]
#[example(..V12_97, "73 000000 40000000 000100000000000000 000000 0000803f 00000040 02 04 0000", Self {
    target: ObjectId(64), to: vec![0, 1, 0, 0, 0, 0, 0, 0, 0], at: Point::new(1.0, 2.0), player: PlayerId(2),
    slot: 4, ..Self::default()
})]
#[example(V37, "73 02 0f00 40000000 0000803f 00000040 02 0001", Self {
    player: PlayerId(2), target: ObjectId(64), at: Point::new(1.0, 2.0), to: vec![0, 1], ..Self::default()
})]
pub struct Flare {
    size: _,
    pub pad1: Padding<3>,
    pub target: _,
    /// For each player number, 1 if that player sees it.
    #[wire(repr(..V37 => List<Exactly<9>>, _ => List<u8>), default = vec![0; 9])]
    pub to: Vec<u8>,
    pub pad2: Padding<3>,
    pub at: _,
    /// Who gives the command.
    pub player: PlayerId,
    /// The seat in the lobby, which cooperating players do not share.
    #[wire(default)]
    pub slot: u8,
    pub pad3: Padding<2>,
    pub tail: _,
}

/// UserPatch's summary of the game. It is the last operation.
#[layout(SaveVersion)]
#[example(V11_76..V11_97, "ff 000000 00*32 04 01 0000 58020000 00*32 00*2016 0b000000", Self {
    players: 4, computers: 1, seconds: 600, unknown: 11, ..Self::default()
})]
pub struct PostGame {
    pub player: _,
    pub pad1: Padding<3>,
    /// Its file name, filled up with zeros.
    pub scenario: ByteArray<32>,
    /// People and computers together.
    pub players: u8,
    /// How many of the players are.
    pub computers: u8,
    pub pad2: Padding<2>,
    /// On the game's clock.
    pub seconds: u32,
    /// Map, speed, victory and the like, undecoded.
    pub settings: ByteArray<32>,
    /// 252 bytes of results for each of eight players.
    pub results: Box<ByteArray<2016>>,
    /// Of unknown meaning.
    pub unknown: u32,
    pub tail: _,
}
