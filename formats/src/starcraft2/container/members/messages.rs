//! The member `replay.message.events`: chat, pings and the progress of loading.
//!
//! It is a row of messages that are packed into bits as the game events are. Each has the loops
//! since the one before, its sender, an id and its fields. It holds only what reached the recorder.

use actionwire_schema::{Text, actions, choice, layout};

use super::MemberBuild;
use crate::PlayerId;

/// One message, with its time and sender. It starts on a byte boundary.
#[layout(MemberBuild)]
#[example(B15405, "04 01 00 02 6767", Self {
    delta: MessageDelta::Tiny(1),
    sender: PlayerId(1),
    message: Chat { recipient: 0, text: "gg".into() }.into(),
})]
#[doc(hidden)]
pub struct MessageEvent {
    /// The game loops since the message before.
    pub delta: MessageDelta,
    /// The sender, numbered as in the game events.
    #[wire(repr(u5))]
    pub sender: PlayerId,
    /// The message.
    pub message: Message,
}

/// A number of game loops. Programs that edit replays do not always take the shortest form.
#[choice(MemberBuild, id = u2)]
#[doc(hidden)]
pub enum MessageDelta {
    /// 6 bits.
    #[id(0)]
    #[wire(repr(u6))]
    Tiny(u32),
    /// 14 bits.
    #[id(1)]
    #[wire(repr(u14))]
    Small(u32),
    /// 22 bits.
    #[id(2)]
    #[wire(repr(u22))]
    Large(u32),
    /// 32 bits.
    #[id(3)]
    Huge(u32),
}

impl MessageDelta {
    /// The shortest form of a number.
    pub fn new(loops: u32) -> Self {
        match loops {
            ..0x40 => Self::Tiny(loops),
            0x40..0x4000 => Self::Small(loops),
            0x4000..0x40_0000 => Self::Large(loops),
            _ => Self::Huge(loops),
        }
    }

    /// The number.
    pub fn loops(&self) -> u32 {
        let (Self::Tiny(loops) | Self::Small(loops) | Self::Large(loops) | Self::Huge(loops)) =
            self;
        *loops
    }
}

/// What users tell each other.
#[actions(MemberBuild, id = u4)]
pub enum Message {
    #[id(0)]
    Chat(Chat),
    #[id(1)]
    Ping(Ping),
    #[id(2)]
    LoadingProgress(LoadingProgress),
    #[id(B16561.. => 3)]
    ServerPing(ServerPing),
    #[id(B34784.. => 4)]
    ReconnectNotify(ReconnectNotify),
}

/// A line of chat.
#[layout(MemberBuild)]
pub struct Chat {
    /// 0 for all, 1 for allies, 4 for observers.
    #[wire(repr(..B21995 => u2, _ => u3))]
    pub recipient: u8,
    /// The line.
    #[wire(repr(Blob<u11>))]
    pub text: Text,
}

/// A signal on the minimap.
#[layout(MemberBuild)]
pub struct Ping {
    /// 0 for all, 1 for allies, 4 for observers.
    #[wire(repr(..B21995 => u2, _ => u3))]
    pub recipient: u8,
    /// Its place, in 4096ths.
    #[wire(repr(s32))]
    pub x: i32,
    /// The same, northwards.
    #[wire(repr(s32))]
    pub y: i32,
}

/// The map is loading.
#[layout(MemberBuild)]
pub struct LoadingProgress {
    /// How far, in percent.
    #[wire(repr(s32))]
    pub progress: i32,
}

/// The server is tested.
#[layout(MemberBuild)]
#[unconfirmed("No replay has it.")]
pub struct ServerPing {}

/// A user connects again.
#[layout(MemberBuild)]
#[unconfirmed("No replay has it.")]
pub struct ReconnectNotify {
    /// How that goes.
    #[wire(repr(u2))]
    pub status: u8,
}
