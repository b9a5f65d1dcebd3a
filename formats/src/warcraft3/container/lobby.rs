//! The records that come before the game starts.
//!
//! A stream opens with a [`GameRecord`], which names the game and its host and holds the map's
//! [`Settings`]. A [`PlayerRecord`] follows for each other person, from 1.32 on some [`Profile`]s,
//! and then the [`SlotTable`], which gives people and computers their teams, colours and races.

use actionwire_schema::{Bytes, Layout, Text, layout};

use crate::warcraft3::Patch;
use crate::{PlayerId, Result};

/// A human player or an observer.
#[layout(Patch)]
pub struct Player {
    /// The number that this player's command blocks carry.
    pub id: PlayerId,
    /// The name.
    pub name: Text,
    /// Data of the game type, such as the race in a ladder game.
    #[wire(repr(Blob<u8>))]
    pub extra: Bytes,
}

impl Player {
    /// In a ladder game, `extra` is how long the program has run and the race, in four bytes each.
    const LADDER_EXTRA: usize = 8;
    const RACE_AT: usize = 4;

    /// The race, in the bits of [`Slot::race`], where a ladder game has it in `extra`.
    pub(crate) fn ladder_race(&self) -> Option<u8> {
        if self.extra.len() == Self::LADDER_EXTRA { Some(self.extra[Self::RACE_AT]) } else { None }
    }

    /// An `extra` that has nothing but that race.
    pub(crate) fn extra_with_race_alone(&self) -> Bytes {
        let mut extra = vec![0; self.extra.len()];
        if let Some(race) = self.ladder_race() {
            extra[Self::RACE_AT] = race;
        }
        extra.into()
    }
}

/// The first record: the game, and its host.
#[layout(Patch)]
pub struct GameRecord {
    /// 1 in every replay.
    #[wire(default = 1)]
    pub unknown: u32,
    /// The host, who need not be the player who saved the replay.
    pub player: Player,
    /// The game's name.
    pub name: Text,
    /// The game's password.
    pub password: Text,
    /// The settings as they are stored: see [`GameRecord::settings`].
    pub encoded_settings: Text,
    /// The number of slots.
    pub slot_count: u32,
    /// The game type and its flags.
    pub game_type: u32,
    /// The language.
    pub language: u32,
}

/// The map and the options of a game.
#[layout(Patch)]
pub struct Settings {
    /// The options; the low two bits are the speed.
    pub flags: u32,
    /// 0 in every replay.
    pub unknown: u8,
    /// The map's width.
    pub map_width: u16,
    /// The map's height.
    pub map_height: u16,
    /// The map's checksum.
    pub map_checksum: u32,
    /// The path of the map's file.
    pub map_path: Text,
    /// The name of the host.
    pub host: Text,
    /// A zero byte and, in later patches, the map's SHA-1.
    #[wire(repr(Blob<ToEnd>), default = vec![0].into())]
    pub rest: Bytes,
}

/// The settings have never changed, so the first era stands for all. This says so in an error.
const EVERY_PATCH: &str = "1.00 or later";

impl GameRecord {
    /// Decodes the settings.
    pub fn settings(&self) -> Result<Settings> {
        let plain = restore_low_bits(self.encoded_settings.as_bytes());
        Settings::decode(&plain, Patch::V1_00).map_err(|error| {
            error.in_version(EVERY_PATCH).context("the game's settings do not decode")
        })
    }

    /// Encodes and stores the settings.
    pub fn set_settings(&mut self, settings: &Settings) -> Result<()> {
        let plain = settings.encode(Patch::V1_00).map_err(|error| error.in_version(EVERY_PATCH))?;
        self.encoded_settings = set_low_bits(&plain).into();
        Ok(())
    }
}

/// The settings are stored as a text, which a zero byte would end. So the lowest bit of each byte
/// is set, and before each group of this many bytes stands a mask, whose bits from the second on
/// are their true lowest bits.
const GROUP: usize = 7;

fn set_low_bits(plain: &[u8]) -> Vec<u8> {
    let mut encoded = Vec::new();
    for group in plain.chunks(GROUP) {
        let mut mask = 1;
        for (byte, bit) in group.iter().zip(1..) {
            mask |= (byte & 1) << bit;
        }
        encoded.push(mask);
        encoded.extend(group.iter().map(|byte| byte | 1));
    }
    encoded
}

fn restore_low_bits(encoded: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    for (mask, group) in encoded.chunks(1 + GROUP).filter_map(<[u8]>::split_first) {
        for (byte, bit) in group.iter().zip(1..) {
            let low_bit = (mask >> bit) & 1;
            plain.push((byte & !1) | low_bit);
        }
    }
    plain
}

/// A further player.
#[layout(Patch)]
pub struct PlayerRecord {
    /// The player.
    pub player: Player,
    /// Mostly 0.
    pub unknown: u32,
}

/// Reforged's data on accounts and skins.
#[layout(Patch)]
pub struct Profile {
    /// 3 for a profile, 4 for skins.
    pub subtype: u8,
    /// A protobuf message.
    #[wire(repr(Blob<u32>))]
    pub data: Bytes,
}

/// The bytes of a [`SlotTable`] that are not slots.
const TABLE_OVERHEAD: usize = 7;
/// The bytes that a [`Slot`] has in every patch.
const SLOT_CORE: usize = 7;

/// The size of each slot in a table of `length` bytes that has `count` of them.
fn slot_size(length: u16, count: u8) -> usize {
    usize::from(length).saturating_sub(TABLE_OVERHEAD) / usize::from(count.max(1))
}

/// The lobby's slots.
#[layout(Patch)]
#[example(V1_07, "1000 01 000000000000000164 07000000 00 02", Self {
    slots: vec![Slot { ai_level: Some(1), handicap: Some(100), ..Slot::default() }],
    seed: 7, select_mode: 0, start_spots: 2,
})]
#[example(V1_00, "0e00 01 00000000000000 07000000 00 02", Self {
    slots: vec![Slot::default()], seed: 7, select_mode: 0, start_spots: 2,
})]
pub struct SlotTable {
    #[br(temp)]
    #[bw(try_calc = u16::try_from(TABLE_OVERHEAD + slots.iter().map(Slot::size).sum::<usize>()))]
    length: u16,
    #[br(temp)]
    #[bw(try_calc = u8::try_from(slots.len()))]
    count: u8,
    /// The slots. Replays from Blizzard's site have none.
    #[br(count = count, args { inner: (slot_size(length, count),) })]
    pub slots: Vec<Slot>,
    /// The seed of the game's random numbers.
    pub seed: u32,
    /// Which of team and race the players may choose.
    pub select_mode: u8,
    /// The number of start locations.
    pub start_spots: u8,
}

/// One seat in the lobby. It grew by a byte in 1.03 and in 1.07; its table's length tells.
#[layout(Patch)]
#[br(import(size: usize))]
pub struct Slot {
    /// The player, or 0 for a computer.
    pub player: PlayerId,
    /// How much of the map was downloaded, in percent.
    pub download: u8,
    /// 0 if open, 1 if closed, 2 if taken.
    pub status: u8,
    /// 1 for a computer.
    pub computer: u8,
    /// The team, from 0.
    pub team: u8,
    /// The colour.
    pub color: u8,
    /// The race, one bit for each.
    pub race: u8,
    /// The computer's strength.
    #[br(if(size > SLOT_CORE))]
    pub ai_level: Option<u8>,
    /// The handicap, in percent.
    #[br(if(size > SLOT_CORE + 1))]
    pub handicap: Option<u8>,
}

impl Slot {
    /// The `status` of a slot that a person or a computer has.
    pub(crate) const TAKEN: u8 = 2;
    /// The `ai_level` of a computer that is neither easy nor insane, and of every person.
    pub(crate) const NORMAL_AI: u8 = 1;
    /// The `handicap` of a player who has none.
    pub(crate) const NO_HANDICAP: u8 = 100;

    pub(crate) fn is_taken(&self) -> bool {
        self.status == Self::TAKEN
    }

    fn size(&self) -> usize {
        SLOT_CORE + usize::from(self.ai_level.is_some()) + usize::from(self.handicap.is_some())
    }
}

/// The lobby's records, gathered. A damaged replay may lack any of them.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Lobby {
    /// The game, and its host.
    pub game: Option<GameRecord>,
    /// The other players.
    pub others: Vec<Player>,
    /// The slots.
    pub slots: Option<SlotTable>,
}

impl Lobby {
    /// Every human player and observer.
    pub fn players(&self) -> impl Iterator<Item = &Player> {
        let host = self.game.as_ref().map(|game| &game.player);
        host.into_iter().chain(&self.others)
    }
}
