//! The records of a replay's stream, decoded.
//!
//! After the lobby's notices, the stream is mostly time slots. Each moves the clock on by some
//! milliseconds and holds a command block for each player who acted, and a checksum of the game's
//! state usually follows it. Chat, and players who leave, are notices between the slots.

use actionwire_schema::{Actions, Bytes, Undecoded};

use super::Notice;
use super::disguise::encode_stored;
use super::framing::{ends_inside, split_counted};
use super::slot_reader::{SlotReader, overlong_block};
use crate::warcraft3::{Action, Patch};
use crate::{Error, PlayerId, Result};

/// One record of a replay's stream.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Record {
    /// Time passes, and players act.
    TimeSlot(TimeSlot),
    /// The checksum of the game's state.
    Checksum(Bytes),
    /// Lobby data, chat, a player leaving and the like.
    Notice(Notice),
    /// This many zero bytes.
    Padding(usize),
    /// The rest of a damaged stream.
    Undecoded(Undecoded),
}

/// A step of the clock, and the actions that take effect after it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TimeSlot {
    /// The milliseconds that pass.
    pub increment_ms: u16,
    /// Whether the next slot completes this one, which then has the other of the two slot ids.
    pub overflow: bool,
    /// What each player did.
    pub blocks: Vec<CommandBlock>,
}

/// Actions of one player.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CommandBlock {
    /// The player.
    pub player: PlayerId,
    /// The actions. If the block does not split, the last is [`Action::Undecoded`].
    pub actions: Vec<Action>,
}

impl CommandBlock {
    /// A block with these actions.
    pub fn new(player: PlayerId, actions: Vec<Action>) -> Self {
        Self { player, actions }
    }

    /// Decodes a block from the front of `bytes` and moves past it.
    pub fn decode_next(bytes: &mut &[u8], patch: Patch) -> Result<Self> {
        let mut reader = SlotReader::of(bytes, bytes.len());
        let block = reader.decode_block(patch)?.ok_or_else(overlong_block)?;
        *bytes = &bytes[reader.offset()..];
        Ok(block)
    }

    /// Appends the player, the length and the actions to `bytes`, which an error leaves as they were.
    pub fn encode_into(&self, bytes: &mut Vec<u8>, patch: Patch) -> Result<()> {
        if let [all_but_last @ .., _] = &self.actions[..]
            && all_but_last.iter().any(|action| action.undecoded().is_some())
        {
            return Err(Error::unrepresentable(
                "an action after undecoded bytes could not be read again",
            ));
        }
        write_all_or_nothing(bytes, |bytes| {
            bytes.push(self.player.0);
            write_counted(bytes, "a command block", |bytes| {
                self.actions.iter().try_for_each(|action| encode_stored(action, bytes, patch))
            })
        })
    }
}

impl TimeSlot {
    /// A slot with these blocks.
    pub fn new(increment_ms: u16, blocks: Vec<CommandBlock>) -> Self {
        Self { increment_ms, overflow: false, blocks }
    }

    /// Decodes what follows a slot's record id from the front of `bytes`, and moves past it.
    pub fn decode_next(bytes: &mut &[u8], patch: Patch) -> Result<Self> {
        let cut = || ends_inside("a time slot");
        let (body, rest) = split_counted(bytes).ok_or_else(cut)?;
        let (increment, raw_blocks) = body.split_first_chunk().ok_or_else(cut)?;
        let mut reader = SlotReader::of(raw_blocks, bytes.len() - rest.len());
        let mut blocks = Vec::new();
        while let Some(block) = reader.decode_block(patch)? {
            blocks.push(block);
        }
        *bytes = rest;
        Ok(Self::new(u16::from_le_bytes(*increment), blocks))
    }

    /// Appends the length, the increment and the blocks to `bytes`, which an error leaves as they were.
    pub fn encode_into(&self, bytes: &mut Vec<u8>, patch: Patch) -> Result<()> {
        write_all_or_nothing(bytes, |bytes| {
            write_counted(bytes, "a time slot", |bytes| {
                bytes.extend(self.increment_ms.to_le_bytes());
                self.blocks.iter().try_for_each(|block| block.encode_into(bytes, patch))
            })
        })
    }
}

/// Lets `write` append to `bytes`, and takes back what it has appended if it fails.
fn write_all_or_nothing(
    bytes: &mut Vec<u8>,
    write: impl FnOnce(&mut Vec<u8>) -> Result<()>,
) -> Result<()> {
    let start = bytes.len();
    let outcome = write(bytes);
    if outcome.is_err() {
        bytes.truncate(start);
    }
    outcome
}

/// Appends a length of two bytes, and then the bytes that it counts, which `write` appends.
fn write_counted(
    bytes: &mut Vec<u8>,
    what: &str,
    write: impl FnOnce(&mut Vec<u8>) -> Result<()>,
) -> Result<()> {
    let length_at = bytes.len();
    bytes.extend(0_u16.to_le_bytes());
    let body_at = bytes.len();
    write(bytes)?;
    let length = bytes.len() - body_at;
    let Ok(stored_length) = u16::try_from(length) else {
        let message = format!("{what} holds at most 65535 bytes, and this one has {length}");
        return Err(Error::unrepresentable(message));
    };
    bytes[length_at..body_at].copy_from_slice(&stored_length.to_le_bytes());
    Ok(())
}
