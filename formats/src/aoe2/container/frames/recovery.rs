//! Tells damage from an odd operation, and finds the operations again after it.
//!
//! An operation that no game would write gets a second look, and stays if what follows it bears it
//! out. Otherwise the bytes are skipped up to the first place at which a run of plausible
//! operations starts, since random bytes hardly ever form one.

use super::{Cursor, Fault, Head, LONGEST_POSSIBLE_SYNC_MS, RawOperation, RawOperations, WORD};
use crate::aoe2::container::{STREAM, post_game_block};
use crate::replay::word;
use crate::{Error, ErrorKind};

/// So many plausible operations in a row are no accident.
const RUN: usize = 8;
/// Fewer will do if the last of them ends exactly with the file.
const RUN_TO_END: usize = 3;

impl<'a> RawOperations<'a> {
    /// Moves on from an operation that is not plausible, or cannot be split off at all.
    #[cold]
    pub(super) fn next_doubtful(&mut self) -> RawOperation<'a> {
        match self.split_with_second_look() {
            Ok((operation, after)) => {
                self.cursor = after;
                operation
            }
            Err(fault) => self.skip_damage(fault),
        }
    }

    fn split_with_second_look(&self) -> super::Split<'a> {
        let (operation, after) = self.split(self.cursor)?;
        match operation {
            RawOperation::Sync(increment_ms) if increment_ms > LONGEST_POSSIBLE_SYNC_MS => {
                return Err(Fault::Other("a sync has an impossible increment"));
            }
            RawOperation::PostGame(_) => self.check_post_game()?,
            _ => {
                let leads_on = after.position == self.file.len() || self.split(after).is_ok();
                if !leads_on {
                    return Err(Fault::Other("an operation has an impossible length or increment"));
                }
            }
        }
        Ok((operation, after))
    }

    /// Fails unless the post-game code at the cursor really ends the game.
    fn check_post_game(&self) -> Result<(), Fault> {
        const MISPLACED: Fault =
            Fault::Other("the post-game code stands in the middle of the game");
        if let Some(block) = self.post_game() {
            if block.start == self.cursor.position {
                return Ok(());
            }
            if block.start > self.cursor.position {
                return Err(MISPLACED);
            }
        }
        // No well-formed block lies ahead. One that has another form is accepted, unless the game
        // seems to go on after the code.
        if self.is_sound_under_another_code() || self.find_resumption().is_some() {
            return Err(MISPLACED);
        }
        if self.parts.is_definitive() && !self.file.ends_with(&post_game_block::MAGIC) {
            return Err(Fault::Cut);
        }
        Ok(())
    }

    /// Whether the bytes at the cursor would be sound operations if only their code were another.
    fn is_sound_under_another_code(&self) -> bool {
        let after_code = &self.file[self.cursor.position + Head::CODE_SIZE..];
        let Some(number) = word(after_code, 0) else { return false };
        let after_number = &after_code[WORD..];
        let is_sound = |head, rest| match self.split_after(head, rest, self.cursor) {
            Ok((operation, after)) => operation.is_plausible() && self.starts_run(after, 0),
            Err(_) => false,
        };
        is_sound(Head::Action(number), after_number)
            || is_sound(Head::Sync(number), after_number)
            || is_sound(Head::ViewLock, after_code)
            || is_sound(Head::Chat, after_code)
    }

    /// Whether a [`RUN`] of plausible operations starts `at`. A shorter one counts if it leads to
    /// the post-game block, or if it ends with the file and has at least `fewest_to_end`.
    fn starts_run(&self, mut at: Cursor, fewest_to_end: usize) -> bool {
        for count in 0..RUN {
            if at.position == self.file.len() {
                return count >= fewest_to_end;
            }
            match self.split(at) {
                Ok((operation, after)) if operation.is_plausible() => at = after,
                Ok((RawOperation::PostGame(_), _)) => {
                    return self.post_game().is_some_and(|block| block.start == at.position);
                }
                _ => return false,
            }
        }
        true
    }

    /// The first place after the cursor at which sound operations begin again.
    fn find_resumption(&self) -> Option<Cursor> {
        (self.cursor.position + 1..self.file.len())
            .map(|position| Cursor { position, follows_sync: false, ..self.cursor })
            .find(|at| self.starts_run(*at, RUN_TO_END))
    }

    /// Notes the fault at the cursor, and gives the bytes from there to the next sound operation.
    fn skip_damage(&mut self, fault: Fault) -> RawOperation<'a> {
        let resumption = self.find_resumption();
        // An operation that is longer than the file means a cut, unless sound ones follow it.
        let is_cut = fault == Fault::Cut && resumption.is_none();
        let cause = match fault {
            Fault::Cut if is_cut => {
                Error::new(ErrorKind::Truncated, "the file is cut inside an operation")
            }
            Fault::Cut => Error::invalid("an operation is longer than the file"),
            Fault::UnknownCode(code) => {
                Error::new(ErrorKind::UnknownId, format!("unknown operation {code}"))
            }
            Fault::Other(why) => Error::invalid(why),
        };
        let cause = cause.in_stream(STREAM, self.offset());
        if self.damage.is_none() {
            self.damage = Some(cause.clone());
        }
        self.cause = Some(cause);

        let start = self.cursor.position;
        self.cursor = resumption.unwrap_or(Cursor { position: self.file.len(), ..self.cursor });
        let bytes = &self.file[start..self.cursor.position];
        if is_cut { RawOperation::Cut(bytes) } else { RawOperation::Skipped(bytes) }
    }
}
