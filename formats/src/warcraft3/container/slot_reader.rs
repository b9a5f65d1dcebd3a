//! Reads the command blocks of a time slot, and the actions in them.
//!
//! A command block is a player's number, a length of two bytes, and that player's actions. An
//! action has no length of its own. So after one that no layout fits, the rest of its block cannot
//! be split, and reading goes on at the next block.

use actionwire_schema::{Layout, Undecoded};

use super::framing::split_counted;
use super::{CommandBlock, STREAM};
use crate::warcraft3::{Action, Patch};
use crate::{BlockIndex, Error, PlayerId, Result, Time, Timed};

/// A place in a time slot. One reader serves all slots of a stream, and so knows the time.
#[derive(Default)]
pub(super) struct SlotReader<'a> {
    pub(super) time: Time,
    /// The slot's blocks after the current one.
    unread_blocks: &'a [u8],
    /// What is left of the current block.
    unread_actions: &'a [u8],
    /// The offset in the stream at which the slot ends.
    slot_end: usize,
    /// The player of the current block.
    player: PlayerId,
    /// The number of blocks so far, in all slots.
    blocks_seen: u32,
}

impl<'a> SlotReader<'a> {
    /// A reader of `blocks`, which end at the offset `slot_end`.
    pub(super) fn of(blocks: &'a [u8], slot_end: usize) -> Self {
        Self { unread_blocks: blocks, slot_end, ..Self::default() }
    }

    /// Moves to a slot whose `blocks` end at the offset `slot_end`.
    pub(super) fn enter(&mut self, increment_ms: u16, blocks: &'a [u8], slot_end: usize) {
        self.time.0 += u64::from(increment_ms);
        self.unread_blocks = blocks;
        self.slot_end = slot_end;
    }

    /// The offset of the next block.
    pub(super) fn offset(&self) -> usize {
        self.slot_end - self.unread_blocks.len()
    }

    /// Moves to the next block, and gives its player. An error does not move.
    #[inline]
    pub(super) fn next_block(&mut self) -> Option<Result<PlayerId>> {
        let (player, after_player) = self.unread_blocks.split_first()?;
        let Some((actions, later_blocks)) = split_counted(after_player) else {
            return Some(Err(overlong_block()));
        };
        self.unread_actions = actions;
        self.unread_blocks = later_blocks;
        self.player = PlayerId(*player);
        self.blocks_seen = self.blocks_seen.wrapping_add(1);
        Some(Ok(self.player))
    }

    /// Whether the current block has an action left.
    pub(super) fn has_actions(&self) -> bool {
        !self.unread_actions.is_empty()
    }

    /// Decodes the next action or, failing that, takes the rest of the block as an undecoded one,
    /// whose cause `name_version` may complete.
    ///
    /// The caller's `wrap` makes the result. It is called in each branch, because an action is
    /// large: joining the branches first would cost a copy that takes as long as the decoding.
    #[inline]
    pub(super) fn take_action<T>(
        &mut self,
        patch: Patch,
        name_version: impl FnOnce(Error) -> Error,
        wrap: impl FnOnce(Timed<Action>) -> T,
    ) -> T {
        let unread_before = self.unread_actions.len();
        let offset = self.offset() - unread_before;
        let timed = |reader: &Self, action| Timed {
            time: reader.time,
            player: Some(reader.player),
            offset,
            length: unread_before - reader.unread_actions.len(),
            block: Some(BlockIndex(reader.blocks_seen.wrapping_sub(1))),
            action,
        };
        match Action::decode_next(&mut self.unread_actions, patch) {
            Ok(action) => wrap(timed(self, action)),
            Err(cause) => {
                let action = self.take_undecoded(name_version(cause), offset);
                wrap(timed(self, action))
            }
        }
    }

    #[cold]
    fn take_undecoded(&mut self, cause: Error, offset: usize) -> Action {
        let bytes = std::mem::take(&mut self.unread_actions);
        Action::Undecoded(Undecoded::new(bytes, Some(cause.in_stream(STREAM, offset))))
    }

    /// The next block with all its actions, or `None` at the end of the slot.
    pub(super) fn decode_block(&mut self, patch: Patch) -> Result<Option<CommandBlock>> {
        let Some(player) = self.next_block().transpose()? else { return Ok(None) };
        let mut actions = Vec::new();
        while self.has_actions() {
            actions.push(self.take_action(patch, |cause| cause, |timed| timed.action));
        }
        Ok(Some(CommandBlock::new(player, actions)))
    }
}

#[cold]
pub(super) fn overlong_block() -> Error {
    Error::invalid("a command block is longer than its time slot")
}
