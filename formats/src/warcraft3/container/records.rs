//! The framing of the stream: records, time slots and command blocks.

use actionwire_schema::{Actions, Bytes, Layout, Undecoded};

use super::{Header, Notice, STREAM};
use crate::warcraft3::{Action, Patch};
use crate::{BlockIndex, Error, ErrorKind, PlayerId, Result, Time, Timed};

const SLOT: u8 = 0x1F;
const OVERFLOW_SLOT: u8 = 0x1E;
const CHECKSUM: u8 = 0x22;
const FIRST_CHECKSUM: u8 = 0x20;
/// The texts in a notice have no length of their own. The longest real notice has a few kilobytes.
const LONGEST_NOTICE: usize = 2 << 20;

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

/// A record whose bulk is still bytes.
pub(crate) enum Frame<'a> {
    Slot { increment_ms: u16, overflow: bool, blocks: &'a [u8] },
    Checksum(&'a [u8]),
    Padding(usize),
    Notice(Box<Notice>),
}

/// The record ids that a file uses.
#[derive(Clone, Copy)]
pub(crate) struct Framing {
    slot: u8,
    checksum: u8,
    patch: Patch,
}

impl Framing {
    pub(crate) fn of(header: &Header) -> Self {
        let (slot, checksum) =
            if header.has_first_ids() { (OVERFLOW_SLOT, FIRST_CHECKSUM) } else { (SLOT, CHECKSUM) };
        Self { slot, checksum, patch: header.framing() }
    }

    /// Splits a record off the front of `rest`, which is not empty. An error leaves `rest` alone.
    #[inline]
    pub(crate) fn next<'a>(self, rest: &mut &'a [u8]) -> Result<Frame<'a>> {
        let (frame, after) = match **rest {
            [id @ (SLOT | OVERFLOW_SLOT), ref after @ ..] => {
                let (body, after) = split_counted(after).ok_or_else(|| cut("a time slot"))?;
                let (increment, blocks) = body
                    .split_first_chunk()
                    .ok_or_else(|| Error::invalid("a time slot has no increment"))?;
                (
                    Frame::Slot {
                        increment_ms: u16::from_le_bytes(*increment),
                        overflow: id != self.slot,
                        blocks,
                    },
                    after,
                )
            }
            [id, ref after @ ..] if id == self.checksum => {
                let split = after
                    .split_first()
                    .and_then(|(length, after)| after.split_at_checked((*length).into()));
                split
                    .map(|(checksum, after)| (Frame::Checksum(checksum), after))
                    .ok_or_else(|| cut("a checksum"))?
            }
            _ => return self.next_rare(rest),
        };
        *rest = after;
        Ok(frame)
    }

    /// Passes over checksums and slots in which nobody acts, which are most of the records. Gives
    /// the milliseconds that pass.
    #[inline]
    pub(crate) fn pass_idle(self, rest: &mut &[u8]) -> u64 {
        let (mut unread, mut passed) = (*rest, 0);
        loop {
            unread = match *unread {
                [SLOT, 2, 0, low, high, ref after @ ..] => {
                    passed += u64::from(u16::from_le_bytes([low, high]));
                    after
                }
                [CHECKSUM, 4, _, _, _, _, ref after @ ..] if self.checksum == CHECKSUM => after,
                _ => break,
            };
        }
        *rest = unread;
        passed
    }

    #[cold]
    fn next_rare<'a>(self, rest: &mut &'a [u8]) -> Result<Frame<'a>> {
        let zeros = rest.iter().take_while(|byte| **byte == 0).count();
        if zeros > 0 {
            *rest = &rest[zeros..];
            return Ok(Frame::Padding(zeros));
        }
        let window = rest.len().min(LONGEST_NOTICE);
        let mut unread = &rest[..window];
        match Notice::decode_next(&mut unread, self.patch) {
            Ok(notice) => {
                *rest = &rest[window - unread.len()..];
                Ok(Frame::Notice(notice.into()))
            }
            Err(error) if error.kind() == ErrorKind::Truncated && window < rest.len() => {
                Err(overlong_notice())
            }
            Err(error) => Err(error.in_field("record")),
        }
    }

    /// Whether the records of `stream` go on past `end`, with more than padding.
    pub(crate) fn reaches_beyond(self, stream: &[u8], end: usize) -> bool {
        let mut rest = stream;
        while !rest.is_empty()
            && let Ok(frame) = self.next(&mut rest)
        {
            if stream.len() - rest.len() > end && !matches!(frame, Frame::Padding(_)) {
                return true;
            }
        }
        false
    }

    pub(crate) fn write(self, record: &Record, stream: &mut Vec<u8>, patch: Patch) -> Result<()> {
        match record {
            Record::TimeSlot(slot) => {
                stream.push(if slot.overflow {
                    SLOT + OVERFLOW_SLOT - self.slot
                } else {
                    self.slot
                });
                return slot.encode_into(stream, patch);
            }
            Record::Checksum(checksum) => {
                let length = u8::try_from(checksum.len())
                    .map_err(|_| Error::unrepresentable("a checksum holds at most 255 bytes"))?;
                stream.extend([self.checksum, length]);
                stream.extend(checksum.iter());
            }
            Record::Notice(Notice::Chat(_)) if self.checksum == FIRST_CHECKSUM => {
                return Err(Error::unrepresentable("replays up to 1.02 have no chat"));
            }
            Record::Notice(notice) => {
                let bytes = notice.encode(self.patch)?;
                if bytes.len() > LONGEST_NOTICE {
                    return Err(overlong_notice());
                }
                stream.extend(bytes);
            }
            Record::Padding(length) if u32::try_from(*length).is_ok() => {
                stream.resize(stream.len() + length, 0);
            }
            Record::Padding(_) => {
                return Err(Error::unrepresentable("a replay holds at most 4 GiB"));
            }
            Record::Undecoded(rest) => stream.extend(rest.bytes.iter()),
        }
        Ok(())
    }
}

#[cold]
fn overlong_notice() -> Error {
    Error::new(ErrorKind::Limit, format!("a record has more than {LONGEST_NOTICE} bytes"))
}

#[cold]
fn cut(what: &str) -> Error {
    Error::new(ErrorKind::Truncated, format!("the stream ends inside {what}"))
}

/// Splits off a `u16` length and that many bytes.
#[inline]
fn split_counted(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    rest.split_at_checked(u16::from_le_bytes(*length).into())
}

/// Appends a `u16` length and what `write` appends; an error leaves `bytes` as they were.
fn write_counted(
    bytes: &mut Vec<u8>,
    what: &str,
    write: impl FnOnce(&mut Vec<u8>) -> Result<()>,
) -> Result<()> {
    let start = bytes.len();
    bytes.extend([0; 2]);
    let length = write(bytes).and_then(|()| {
        let length = bytes.len() - start - 2;
        u16::try_from(length).map_err(|_| {
            Error::unrepresentable(format!(
                "{what} holds at most 65535 bytes, and this one has {length}"
            ))
        })
    });
    let length = length.inspect_err(|_| bytes.truncate(start))?;
    bytes[start..start + 2].copy_from_slice(&length.to_le_bytes());
    Ok(())
}

/// What is unread of a time slot: its command blocks, and the actions of the current one.
#[derive(Default)]
pub(crate) struct Blocks<'a> {
    pub(crate) time: Time,
    unread: &'a [u8],
    /// The offset at which the slot ends.
    end: usize,
    actions: &'a [u8],
    player: PlayerId,
    /// The number of blocks so far, in all slots.
    count: u32,
}

impl<'a> Blocks<'a> {
    /// Moves to a slot whose `blocks` end at the offset `end`.
    #[inline]
    pub(crate) fn enter(&mut self, increment_ms: u16, blocks: &'a [u8], end: usize) {
        self.time.0 += u64::from(increment_ms);
        (self.unread, self.end) = (blocks, end);
    }

    fn of(blocks: &'a [u8], end: usize) -> Self {
        Self { unread: blocks, end, ..Self::default() }
    }

    /// The offset of the next block.
    pub(crate) fn offset(&self) -> usize {
        self.end - self.unread.len()
    }

    /// Moves to the next block, and gives its player. An error does not move.
    #[inline]
    pub(crate) fn next_block(&mut self) -> Option<Result<PlayerId>> {
        let (player, rest) = self.unread.split_first()?;
        let Some(split) = split_counted(rest) else { return Some(Err(overlong())) };
        (self.actions, self.unread) = split;
        (self.player, self.count) = (PlayerId(*player), self.count.wrapping_add(1));
        Some(Ok(self.player))
    }

    #[inline]
    pub(crate) fn has_actions(&self) -> bool {
        !self.actions.is_empty()
    }

    /// Decodes the next action or, failing that, takes the rest of the block. `wrap` gets it in each
    /// branch: joining the two first would cost a copy that takes as long as the decoding.
    #[inline]
    pub(crate) fn take_action<T>(
        &mut self,
        patch: Patch,
        reword: impl FnOnce(Error) -> Error,
        wrap: impl FnOnce(Timed<Action>) -> T,
    ) -> T {
        let unread = self.actions.len();
        let offset = self.offset() - unread;
        let place = |blocks: &Self, action| Timed {
            time: blocks.time,
            player: Some(blocks.player),
            offset,
            length: unread - blocks.actions.len(),
            block: Some(BlockIndex(blocks.count.wrapping_sub(1))),
            action,
        };
        match Action::decode_next(&mut self.actions, patch) {
            Ok(action) => wrap(place(self, action)),
            Err(cause) => {
                let action = self.undecoded(reword(cause), offset);
                wrap(place(self, action))
            }
        }
    }

    #[cold]
    fn undecoded(&mut self, cause: Error, offset: usize) -> Action {
        let bytes = std::mem::take(&mut self.actions);
        Action::Undecoded(Undecoded::new(bytes, Some(cause.in_stream(STREAM, offset))))
    }

    fn decode_block(&mut self, patch: Patch) -> Option<Result<CommandBlock>> {
        Some(self.next_block()?.map(|player| {
            let next = || {
                self.has_actions()
                    .then(|| self.take_action(patch, |cause| cause, |timed| timed.action))
            };
            CommandBlock::new(player, std::iter::from_fn(next).collect())
        }))
    }
}

#[cold]
fn overlong() -> Error {
    Error::invalid("a command block is longer than its time slot")
}

impl CommandBlock {
    /// A block with these actions.
    pub fn new(player: PlayerId, actions: Vec<Action>) -> Self {
        Self { player, actions }
    }

    /// Decodes a block from the front of `bytes` and moves past it.
    pub fn decode_next(bytes: &mut &[u8], patch: Patch) -> Result<Self> {
        let mut blocks = Blocks::of(bytes, bytes.len());
        let block = blocks.decode_block(patch).ok_or_else(overlong)??;
        *bytes = blocks.unread;
        Ok(block)
    }

    /// Appends the player, the length and the actions to `bytes`, which an error leaves as they were.
    pub fn encode_into(&self, bytes: &mut Vec<u8>, patch: Patch) -> Result<()> {
        if self.actions.iter().rev().skip(1).any(|action| action.undecoded().is_some()) {
            return Err(Error::unrepresentable(
                "an action after undecoded bytes could not be read again",
            ));
        }
        let start = bytes.len();
        bytes.push(self.player.0);
        let write = |bytes: &mut Vec<u8>| {
            self.actions.iter().try_for_each(|action| action.encode_into(bytes, patch))
        };
        write_counted(bytes, "a command block", write).inspect_err(|_| bytes.truncate(start))
    }
}

impl TimeSlot {
    /// A slot with these blocks.
    pub fn new(increment_ms: u16, blocks: Vec<CommandBlock>) -> Self {
        Self { increment_ms, overflow: false, blocks }
    }

    /// Decodes what follows a slot's record id from the front of `bytes`, and moves past it.
    pub fn decode_next(bytes: &mut &[u8], patch: Patch) -> Result<Self> {
        let (body, rest) = split_counted(bytes).ok_or_else(|| cut("a time slot"))?;
        let (increment, blocks) = body.split_first_chunk().ok_or_else(|| cut("a time slot"))?;
        let mut blocks = Blocks::of(blocks, bytes.len() - rest.len());
        let blocks = std::iter::from_fn(|| blocks.decode_block(patch)).collect::<Result<_>>()?;
        *bytes = rest;
        Ok(Self::new(u16::from_le_bytes(*increment), blocks))
    }

    /// Appends the length, the increment and the blocks to `bytes`, which an error leaves as they were.
    pub fn encode_into(&self, bytes: &mut Vec<u8>, patch: Patch) -> Result<()> {
        write_counted(bytes, "a time slot", |bytes| {
            bytes.extend(self.increment_ms.to_le_bytes());
            self.blocks.iter().try_for_each(|block| block.encode_into(bytes, patch))
        })
    }
}

/// What is there of the slot that `rest` starts with, if that is a slot whose end is missing.
pub(crate) fn cut_slot(rest: &[u8]) -> Option<(u16, &[u8])> {
    match *rest {
        [SLOT | OVERFLOW_SLOT, length_low, length_high, low, high, ref blocks @ ..]
            if usize::from(u16::from_le_bytes([length_low, length_high])) > blocks.len() + 2 =>
        {
            Some((u16::from_le_bytes([low, high]), blocks))
        }
        _ => None,
    }
}
