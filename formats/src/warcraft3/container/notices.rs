//! The records that are neither time slots nor checksums.
//!
//! They make up the lobby, mark the steps from the countdown to the start of the game, and after
//! that tell of chat and of players who leave. None has a length that the others share, so a notice
//! with an unknown id ends what can be read of a stream.

use actionwire_schema::binrw::helpers::until_eof;
use actionwire_schema::{Bytes, Text, choice, layout, open_enum};

use super::{GameRecord, PlayerRecord, Profile, SlotTable};
use crate::PlayerId;
use crate::warcraft3::Patch;

/// A record of the lobby, or of something that happens beside the actions.
#[choice(Patch, id = u8)]
#[serde(rename_all = "snake_case")]
pub enum Notice {
    /// The game, and its host.
    #[id(0x10)]
    Game(Box<GameRecord>),
    /// A further player.
    #[id(0x16)]
    Player(PlayerRecord),
    /// A player leaves.
    #[id(0x17)]
    Leave(Leave),
    /// The slots.
    #[id(0x19)]
    Slots(SlotTable),
    /// The countdown starts. The value is 1 in every replay.
    #[id(0x1A)]
    CountdownStarts(u32),
    /// Loading starts. The value is 1 in every replay.
    #[id(0x1B)]
    LoadingStarts(u32),
    /// The game starts. The value is 1 in every replay.
    #[id(0x1C)]
    GameStarts(u32),
    /// A chat message.
    #[id(0x20)]
    Chat(Chat),
    /// The players' states differ. No replay confirms the layout, which is Tinker's.
    #[id(0x23)]
    Desync(Desync),
    /// The game is about to be ended by force. No replay confirms the layout.
    #[id(0x2F)]
    ForcedEnd(Countdown),
    /// Account data, as 2.0.2 and later write it.
    #[id(0x38)]
    ShiftedProfile(Profile),
    /// Account data.
    #[id(0x39)]
    Profile(Profile),
}

/// A player leaves.
#[layout(Patch)]
pub struct Leave {
    /// How the connection ended.
    pub reason: u32,
    /// The player.
    pub player: PlayerId,
    /// Whether the player won, lost or left.
    pub result: u32,
    /// A number that counts upwards.
    pub counter: u32,
}

open_enum! {
    /// Who gets a chat message. From 3 on, it is the player in slot `n - 3`.
    pub struct Audience(u32) {
        /// Everyone.
        ALL = 0,
        /// The sender's allies.
        ALLIES = 1,
        /// The observers.
        OBSERVERS = 2,
    }
}

/// The `flag` of a message sent during the game.
const IN_GAME: u8 = 0x20;

/// A chat message.
#[layout(Patch)]
#[example(V1_07, "02 0800 20 00000000 676700", Self::default().with_player(PlayerId(2)).with_text("gg".into()))]
#[example(V1_07, "02 0400 10 676700", Self::default().with_player(PlayerId(2)).with_flag(0x10).with_audience(None).with_text("gg".into()))]
pub struct Chat {
    /// The sender.
    pub player: PlayerId,
    #[wire(length_of(flag..))]
    length: u16,
    /// 0x20 during the game, 0x10 while it loads.
    #[wire(default = IN_GAME)]
    pub flag: u8,
    /// Who gets it, during the game.
    #[br(if(flag == IN_GAME))]
    #[wire(default = Some(Audience::ALL))]
    pub audience: Option<Audience>,
    #[br(temp, parse_with = until_eof)]
    #[bw(ignore)]
    body: Vec<u8>,
    /// The message.
    #[br(calc = before_first_zero(&body).into())]
    #[bw(assert(!text.as_bytes().contains(&0), "a zero byte would end the text early"))]
    #[bw(map = |text: &Text| text.as_bytes().to_vec())]
    pub text: Text,
    /// The zero that ends the text, and whatever a few replays have after it.
    #[br(calc = body[text.len()..].into())]
    #[bw(assert(ending.first().is_none_or(|first| *first == 0), "it must start with a zero byte"))]
    #[bw(map = |ending: &Bytes| ending.to_vec())]
    #[wire(kept, default = vec![0].into())]
    pub ending: Bytes,
}

fn before_first_zero(bytes: &[u8]) -> &[u8] {
    let length = bytes.iter().position(|byte| *byte == 0).unwrap_or(bytes.len());
    &bytes[..length]
}

/// The players' states differ.
#[layout(Patch)]
pub struct Desync {
    /// When it was noticed.
    pub tick: u32,
    /// The state's checksum.
    #[wire(repr(Blob<u8>))]
    pub checksum: Bytes,
    /// The players who have that state.
    #[wire(repr(List<u8>))]
    pub players: Vec<PlayerId>,
}

/// The game is about to be ended by force.
#[layout(Patch)]
pub struct Countdown {
    /// 0 while the countdown runs, 1 when it is over.
    pub state: u32,
    /// The seconds left.
    pub seconds: u32,
}
