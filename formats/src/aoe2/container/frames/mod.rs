//! Splits a recording's body into operations.
//!
//! The body is a row of operations with nothing between them. Nearly all are syncs, which move the
//! clock on, and view locks, which say where the recorder was looking. The players' actions, their
//! chat and checksums of the game's state lie between those. Each starts with a [`Head`], except
//! for a saved chapter, whose offset the file's start or the chapter before it announces. A block
//! of results may end the file.
//!
//! No checksum covers the body, so damage shows only as an operation that no game would write.
//! This file has the usual path, and [`recovery`] what happens at such an operation.

mod recovery;

use std::ops::Range;
use std::sync::OnceLock;

use super::header::Parts;
use super::heads::{ChapterHead, ChatHead, Head};
use super::post_game_block;
use crate::Error;
use crate::replay::word;

/// The size of the numbers in operations.
const WORD: usize = size_of::<u32>();
/// The size of a whole sync: its code and its increment.
const SYNC_SIZE: usize = Head::CODE_SIZE + WORD;
/// The size of a view lock after its code.
const VIEW_SIZE: usize = 12;
const VIEW_LOCK_SIZE: usize = Head::CODE_SIZE + VIEW_SIZE;

/// Twice the longest increment of any sound recording.
const LONGEST_SYNC_MS: u32 = 1000;
/// A longer one is damage, whatever follows it.
pub(super) const LONGEST_POSSIBLE_SYNC_MS: u32 = 10_000;
/// Twice UserPatch's summary, the longest action known.
const LONGEST_PAYLOAD: usize = 4208;

/// An operation that is still bytes.
#[derive(Clone, Copy)]
pub(crate) enum RawOperation<'a> {
    Action {
        bytes: &'a [u8],
        clock: u32,
    },
    Sync(u32),
    Checksum(&'a [u8]),
    ViewLock(&'a [u8]),
    Chat(&'a [u8]),
    Unexplained([i32; 2]),
    Chapter(&'a [u8]),
    PostGame(&'a [u8]),
    /// Bytes that are no operation; [`RawOperations::cause`] says why.
    Skipped(&'a [u8]),
    /// The start of an operation in which the file ends.
    Cut(&'a [u8]),
}

impl RawOperation<'_> {
    /// Whether it can be taken as it is. One that cannot may still be sound, but needs a second look.
    #[inline]
    fn is_plausible(self) -> bool {
        match self {
            Self::Sync(increment_ms) => increment_ms <= LONGEST_SYNC_MS,
            Self::Action { bytes, .. } | Self::Chat(bytes) => {
                (1..=LONGEST_PAYLOAD).contains(&bytes.len())
            }
            // It may take all the rest of the file, so a false one would hide the rest of the game.
            Self::PostGame(_) => false,
            _ => true,
        }
    }
}

/// Why no operation can be split off. A search meets many of these, and an [`Error`] allocates.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fault {
    Cut,
    UnknownCode(u32),
    Other(&'static str),
}

/// A place between two operations.
#[derive(Clone, Copy)]
struct Cursor {
    /// The offset in the file.
    position: usize,
    /// The file offset of the next chapter, or 0 if there is none.
    next_chapter: u32,
    follows_sync: bool,
}

/// An operation, and the place after it.
type Split<'a> = Result<(RawOperation<'a>, Cursor), Fault>;

/// The operations of a body. Every byte of it is in one of them.
pub(crate) struct RawOperations<'a> {
    file: &'a [u8],
    parts: Parts,
    cursor: Cursor,
    /// Where among the operations the post-game block lies, once that has been needed.
    post_game: OnceLock<Option<Range<usize>>>,
    /// Why the latest bytes were skipped or cut.
    pub(crate) cause: Option<Error>,
    /// The first such cause.
    pub(crate) damage: Option<Error>,
}

impl<'a> RawOperations<'a> {
    pub(crate) fn new(file: &'a [u8], parts: Parts) -> Self {
        let next_chapter = parts.first_chapter(file);
        let cursor = Cursor { position: parts.operations, next_chapter, follows_sync: false };
        Self { file, parts, cursor, post_game: OnceLock::new(), cause: None, damage: None }
    }

    /// The offset in the file.
    pub(crate) fn position(&self) -> usize {
        self.cursor.position
    }

    /// The offset in the body.
    pub(crate) fn offset(&self) -> usize {
        self.cursor.position - self.parts.body
    }

    /// The file offset of a chapter that is announced and has not come, or 0.
    pub(crate) fn pending_chapter(&self) -> u32 {
        self.cursor.next_chapter
    }

    /// Passes over syncs and view locks, which are nearly all of a body. Gives the milliseconds
    /// that pass.
    #[inline]
    pub(crate) fn pass_idle(&mut self) -> u64 {
        const PAIR_SIZE: usize = SYNC_SIZE + VIEW_LOCK_SIZE;
        let Cursor { position, next_chapter, mut follows_sync } = self.cursor;
        // A chapter has no code, so its first bytes could pass for one. The loop stops before it.
        let before_chapter = self.file.get(position..next_chapter as usize);
        let stretch = before_chapter.unwrap_or(&self.file[position..]);
        let mut rest = stretch;
        let mut passed_ms = 0;
        // A view lock follows most syncs, so one turn takes both with one check of the bounds.
        while let Some(pair) = rest.first_chunk::<PAIR_SIZE>() {
            let code = word(pair, 0);
            if code == Some(Head::SYNC)
                && let Some(increment_ms @ ..=LONGEST_SYNC_MS) = word(pair, Head::CODE_SIZE)
            {
                passed_ms += u64::from(increment_ms);
                if word(pair, SYNC_SIZE) == Some(Head::VIEW_LOCK) {
                    rest = &rest[PAIR_SIZE..];
                    follows_sync = false;
                } else {
                    // Without this hint the compiler computes the step from the code, and each
                    // turn must wait for that. Past a branch, the processor runs ahead.
                    std::hint::cold_path();
                    rest = &rest[SYNC_SIZE..];
                    follows_sync = true;
                }
            } else if code == Some(Head::VIEW_LOCK) {
                rest = &rest[VIEW_LOCK_SIZE..];
                follows_sync = false;
            } else {
                break;
            }
        }
        let position = position + stretch.len() - rest.len();
        self.cursor = Cursor { position, next_chapter, follows_sync };
        passed_ms
    }

    /// Splits off the operation that starts `at`, whether it is plausible or not.
    #[inline]
    fn split(&self, at: Cursor) -> Split<'a> {
        if at.position == at.next_chapter as usize {
            return self.split_chapter(at);
        }
        let mut rest = &self.file[at.position..];
        match word(rest, 0).ok_or(Fault::Cut)? {
            // Nearly all operations are these two, and reading their heads through the layout
            // would make a body take a third longer.
            Head::SYNC => {
                let increment_ms = word(rest, Head::CODE_SIZE).ok_or(Fault::Cut)?;
                self.split_after(Head::Sync(increment_ms), &rest[SYNC_SIZE..], at)
            }
            Head::VIEW_LOCK => self.split_after(Head::ViewLock, &rest[Head::CODE_SIZE..], at),
            code if Head::CODES.contains(&code) => {
                let head = Head::decode_next(&mut rest).map_err(|_| Fault::Cut)?;
                self.split_after(head, rest, at)
            }
            code => Err(Fault::UnknownCode(code)),
        }
    }

    /// Splits off the operation that starts `at`, given its `head` and the `rest` of the file.
    #[allow(clippy::inline_always, reason = "it runs for each of millions of syncs")]
    #[inline(always)]
    fn split_after(&self, head: Head, rest: &'a [u8], at: Cursor) -> Split<'a> {
        let word_at = |offset| word(rest, offset).ok_or(Fault::Cut);
        let take = |length: usize| rest.get(..length).ok_or(Fault::Cut);
        let (operation, size) = match head {
            Head::Sync(increment_ms) => (RawOperation::Sync(increment_ms), 0),
            Head::ViewLock => (RawOperation::ViewLock(take(VIEW_SIZE)?), VIEW_SIZE),
            Head::Action(length) => {
                let bytes = take(length as usize)?;
                let clock = word_at(bytes.len())?;
                (RawOperation::Action { bytes, clock }, bytes.len() + WORD)
            }
            // A checksum's code is 0, so any run of zeros would pass for checksums. But the game
            // writes one only after a sync.
            Head::Checksum if at.follows_sync => {
                let checksum = take(self.parts.checksum_size)?;
                (RawOperation::Checksum(checksum), checksum.len())
            }
            Head::Chat => {
                let mut text = rest;
                let head = ChatHead::decode_next(&mut text).map_err(|_| Fault::Cut)?;
                let after = text.get(head.text_length as usize..).ok_or(Fault::Cut)?;
                let chat = take(rest.len() - after.len())?;
                (RawOperation::Chat(chat), chat.len())
            }
            Head::Unexplained(words) if self.parts.is_definitive() => {
                (RawOperation::Unexplained(words), 0)
            }
            Head::PostGame => {
                let results = match self.post_game() {
                    Some(block) if block.start == at.position => {
                        take(block.len() - Head::CODE_SIZE)?
                    }
                    _ => rest,
                };
                (RawOperation::PostGame(results), results.len())
            }
            Head::Checksum | Head::Unexplained(_) => {
                return Err(Fault::UnknownCode(self.file[at.position].into()));
            }
        };
        let position = self.file.len() - rest.len() + size;
        let follows_sync = matches!(head, Head::Sync(_));
        Ok((operation, Cursor { position, follows_sync, ..at }))
    }

    #[cold]
    fn split_chapter(&self, at: Cursor) -> Split<'a> {
        let mut rest = &self.file[at.position..];
        let head = ChapterHead::decode_next(&mut rest).map_err(|_| Fault::Cut)?;
        let start = self.file.len() - rest.len();
        let end = head.end as usize;
        if end < start {
            return Err(Fault::Other("a saved chapter ends before it starts"));
        }
        let bytes = self.file.get(start..end).ok_or(Fault::Cut)?;
        let after = Cursor { position: end, next_chapter: head.next, follows_sync: false };
        Ok((RawOperation::Chapter(bytes), after))
    }

    /// Where in the file a well-formed post-game block lies, its code included.
    #[cold]
    fn post_game(&self) -> Option<Range<usize>> {
        let base = self.parts.operations;
        let block = self.post_game.get_or_init(|| post_game_block::find(&self.file[base..]));
        block.as_ref().map(|block| base + block.start..base + block.end)
    }
}

impl<'a> Iterator for RawOperations<'a> {
    type Item = RawOperation<'a>;

    #[inline]
    fn next(&mut self) -> Option<RawOperation<'a>> {
        match self.split(self.cursor) {
            Ok((operation, after)) if operation.is_plausible() => {
                self.cursor = after;
                Some(operation)
            }
            _ if self.cursor.position == self.file.len() => None,
            _ => Some(self.next_doubtful()),
        }
    }
}
