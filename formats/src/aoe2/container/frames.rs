//! Splits a body into operations, and finds them again after damage.

use std::ops::Range;
use std::sync::OnceLock;

use super::STREAM;
use super::header::{FIRST_CHAPTER_AT, Parts};
use super::heads::{ChapterHead, Head};
use crate::replay::word;
use crate::{Error, ErrorKind};

const POST_GAME_MAGIC: [u8; 8] = [0xCE, 0xA4, 0x59, 0xB1, 0x05, 0xDB, 0x7B, 0x43];
const VIEW_LOCK_SIZE: usize = 12;
/// Twice the longest increment of any sound recording.
const LONGEST_SYNC_MS: u32 = 1000;
/// A longer one is damage, whatever follows it.
pub(super) const LONGEST_POSSIBLE_SYNC_MS: u32 = 10_000;
/// Twice UserPatch's summary, the longest action known.
const LONGEST_PAYLOAD: usize = 4208;
/// So many plausible operations in a row are no accident; fewer do if they end with the file.
const RUN: usize = 8;
const RUN_TO_END: usize = 3;

/// An operation that is still bytes.
#[derive(Clone, Copy)]
pub(crate) enum Frame<'a> {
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
    /// Bytes that are no operation; [`Frames::cause`] says why.
    Skipped(&'a [u8]),
    /// The start of an operation in which the file ends.
    Cut(&'a [u8]),
}

impl Frame<'_> {
    /// Whether a game would write it. What is not may still be sound, but needs a second look.
    #[inline]
    fn is_plausible(self) -> bool {
        match self {
            Self::Sync(increment_ms) => increment_ms <= LONGEST_SYNC_MS,
            Self::Action { bytes, .. } | Self::Chat(bytes) => {
                (1..=LONGEST_PAYLOAD).contains(&bytes.len())
            }
            Self::PostGame(_) => false,
            _ => true,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fault {
    Cut,
    UnknownCode(u32),
    Other(&'static str),
}

/// A place between two operations.
#[derive(Clone, Copy)]
struct Cursor {
    position: usize,
    /// The file offset of the next chapter, which has no code of its own; 0 if there is none.
    chapter: u32,
    follows_sync: bool,
}

type Split<'a> = Result<(Frame<'a>, Cursor), Fault>;

/// The operations of a body. Every byte of it is in one of them.
pub(crate) struct Frames<'a> {
    file: &'a [u8],
    parts: Parts,
    cursor: Cursor,
    post_game: OnceLock<Option<Range<usize>>>,
    /// Why the latest bytes were skipped or cut.
    pub(crate) cause: Option<Error>,
    /// The first such cause.
    pub(crate) damage: Option<Error>,
}

impl<'a> Frames<'a> {
    pub(crate) fn new(file: &'a [u8], parts: Parts) -> Self {
        let chapter = word(file, FIRST_CHAPTER_AT).filter(|_| parts.has_chapters).unwrap_or(0);
        let cursor = Cursor { position: parts.operations, chapter, follows_sync: false };
        Self { file, parts, cursor, post_game: OnceLock::new(), cause: None, damage: None }
    }

    /// The offset in the file.
    #[inline]
    pub(crate) fn position(&self) -> usize {
        self.cursor.position
    }

    /// The offset in the body.
    #[inline]
    pub(crate) fn offset(&self) -> usize {
        self.cursor.position - self.parts.body
    }

    /// The file offset of a chapter that is announced and has not come, or 0.
    pub(crate) fn pending_chapter(&self) -> u32 {
        self.cursor.chapter
    }

    /// Passes over syncs and view locks, which are nearly all of a body. Gives the milliseconds
    /// that pass.
    #[inline]
    pub(crate) fn pass_idle(&mut self) -> u64 {
        const SYNC: usize = 8;
        const VIEW_LOCK: usize = 4 + VIEW_LOCK_SIZE;
        let Cursor { position, chapter, mut follows_sync } = self.cursor;
        let before_chapter = self.file.get(position..chapter as usize);
        let open = before_chapter.unwrap_or(&self.file[position..]);
        let (mut rest, mut passed) = (open, 0);
        // They mostly come in pairs, which one turn takes together.
        while let Some(pair) = rest.first_chunk::<{ SYNC + VIEW_LOCK }>() {
            let (Some(Head::SYNC), Some(increment_ms @ ..=LONGEST_SYNC_MS)) =
                (word(pair, 0), word(pair, 4))
            else {
                if word(pair, 0) != Some(Head::VIEW_LOCK) {
                    break;
                }
                (rest, follows_sync) = (&rest[VIEW_LOCK..], false);
                continue;
            };
            passed += u64::from(increment_ms);
            if word(pair, SYNC) == Some(Head::VIEW_LOCK) {
                (rest, follows_sync) = (&rest[pair.len()..], false);
            } else {
                // A branch lets the processor run ahead. A choice of lengths would make it wait.
                std::hint::cold_path();
                (rest, follows_sync) = (&rest[SYNC..], true);
            }
        }
        self.cursor =
            Cursor { position: position + open.len() - rest.len(), chapter, follows_sync };
        passed
    }

    #[inline]
    fn split(&self, at: Cursor) -> Split<'a> {
        if at.position == at.chapter as usize {
            return self.split_chapter(at);
        }
        let mut rest = &self.file[at.position..];
        match word(rest, 0).ok_or(Fault::Cut)? {
            // Nearly all operations are these two. Through their layout, a body takes a third longer.
            Head::SYNC => {
                self.split_after(Head::Sync(word(rest, 4).ok_or(Fault::Cut)?), &rest[8..], at)
            }
            Head::VIEW_LOCK => self.split_after(Head::ViewLock, &rest[4..], at),
            code if Head::CODES.contains(&code) => {
                let head = Head::decode_next(&mut rest).map_err(|_| Fault::Cut)?;
                self.split_after(head, rest, at)
            }
            code => Err(Fault::UnknownCode(code)),
        }
    }

    /// `rest` is the file after the `head` of the operation `at`.
    #[allow(clippy::inline_always, reason = "it runs for each of millions of syncs")]
    #[inline(always)]
    fn split_after(&self, head: Head, rest: &'a [u8], at: Cursor) -> Split<'a> {
        let word = |at| word(rest, at).ok_or(Fault::Cut);
        let first = |length: usize| rest.get(..length).ok_or(Fault::Cut);
        let (frame, size) = match head {
            Head::Sync(increment_ms) => (Frame::Sync(increment_ms), 0),
            Head::ViewLock => (Frame::ViewLock(first(VIEW_LOCK_SIZE)?), VIEW_LOCK_SIZE),
            Head::Action(length) => {
                let bytes = first(length as usize)?;
                (Frame::Action { bytes, clock: word(bytes.len())? }, bytes.len() + 4)
            }
            // Without this condition, any run of zeros would pass for checksums.
            Head::Checksum if at.follows_sync => {
                (Frame::Checksum(first(self.parts.checksum_size)?), self.parts.checksum_size)
            }
            Head::Chat => {
                let chat = first((word(4)? as usize).saturating_add(8))?;
                (Frame::Chat(chat), chat.len())
            }
            Head::Unexplained(words) if self.parts.is_definitive() => {
                (Frame::Unexplained(words), 0)
            }
            Head::PostGame => {
                let own = self.post_game().filter(|found| found.start == at.position);
                let summary = first(own.map_or(rest.len(), |found| found.len() - 4))?;
                (Frame::PostGame(summary), summary.len())
            }
            Head::Checksum | Head::Unexplained(_) => {
                return Err(Fault::UnknownCode(self.file[at.position].into()));
            }
        };
        let (position, follows_sync) =
            (self.file.len() - rest.len() + size, matches!(head, Head::Sync(_)));
        Ok((frame, Cursor { position, follows_sync, ..at }))
    }

    #[cold]
    fn split_chapter(&self, at: Cursor) -> Split<'a> {
        let mut rest = &self.file[at.position..];
        let ChapterHead { end, next } =
            ChapterHead::decode_next(&mut rest).map_err(|_| Fault::Cut)?;
        let (start, position) = (self.file.len() - rest.len(), end as usize);
        if position < start {
            return Err(Fault::Other("a saved chapter ends before it starts"));
        }
        let bytes = self.file.get(start..position).ok_or(Fault::Cut)?;
        Ok((Frame::Chapter(bytes), Cursor { position, chapter: next, follows_sync: false }))
    }

    /// Where a well-formed post-game block lies, code included. It is read from its end.
    #[cold]
    fn post_game(&self) -> Option<Range<usize>> {
        let find = || {
            let body = &self.file[self.parts.operations..];
            let magic = body
                .windows(POST_GAME_MAGIC.len())
                .rposition(|window| window == POST_GAME_MAGIC)?;
            let mut start = magic.checked_sub(8)?;
            for _ in 0..word(body, start)? {
                start = start.checked_sub(8)?;
                start = start.checked_sub(word(body, start)? as usize)?;
            }
            let (start, base) = (start.checked_sub(4)?, self.parts.operations);
            (Head::decode_next(&mut &body[start..]) == Ok(Head::PostGame))
                .then_some(base + start..base + magic + POST_GAME_MAGIC.len())
        };
        self.post_game.get_or_init(find).clone()
    }

    /// Whether a run of plausible operations starts here, or one of `fewest` that ends the game.
    fn starts_run(&self, mut at: Cursor, fewest: usize) -> bool {
        for count in 0..RUN {
            if at.position == self.file.len() {
                return count >= fewest;
            }
            match self.split(at) {
                Ok((frame, next)) if frame.is_plausible() => at = next,
                Ok((Frame::PostGame(_), _)) => {
                    return self.post_game().is_some_and(|found| found.start == at.position);
                }
                _ => return false,
            }
        }
        true
    }

    /// The first place after the cursor at which sound operations begin again.
    fn resumption(&self) -> Option<Cursor> {
        let places = self.cursor.position + 1..self.file.len();
        let mut cursors =
            places.map(|position| Cursor { position, follows_sync: false, ..self.cursor });
        cursors.find(|at| self.starts_run(*at, RUN_TO_END))
    }

    /// Why an operation that no game would write is damage, if it is.
    fn second_look(&self, frame: Frame, next: Cursor) -> Option<Fault> {
        if matches!(frame, Frame::Sync(increment_ms) if increment_ms > LONGEST_POSSIBLE_SYNC_MS) {
            return Some(Fault::Other("a sync has an impossible increment"));
        }
        if !matches!(frame, Frame::PostGame(_)) {
            let leads_on = next.position == self.file.len() || self.split(next).is_ok();
            return (!leads_on)
                .then_some(Fault::Other("an operation has an impossible length or increment"));
        }
        let located = self.post_game().filter(|found| found.start >= self.cursor.position);
        if located.as_ref().is_some_and(|found| found.start == self.cursor.position) {
            return None;
        }
        // Would the bytes after the code be sound under another?
        let after = &self.file[self.cursor.position + 4..];
        let (number, rest) = (word(after, 0).unwrap_or(0), after.get(4..).unwrap_or_default());
        let others = [
            (Head::Action(number), rest),
            (Head::Sync(number), rest),
            (Head::ViewLock, after),
            (Head::Chat, after),
        ];
        let is_sound = |(head, rest)| {
            self.split_after(head, rest, self.cursor)
                .is_ok_and(|(frame, next)| frame.is_plausible() && self.starts_run(next, 0))
        };
        if located.is_some()
            || (after.len() >= 4 && others.into_iter().any(is_sound))
            || self.resumption().is_some()
        {
            return Some(Fault::Other("the post-game code stands in the middle of the game"));
        }
        (self.parts.is_definitive() && !self.file.ends_with(&POST_GAME_MAGIC)).then_some(Fault::Cut)
    }

    #[cold]
    fn next_doubtful(&mut self) -> Frame<'a> {
        let fault = match self.split(self.cursor) {
            Ok((frame, next)) => {
                let Some(fault) = self.second_look(frame, next) else {
                    self.cursor = next;
                    return frame;
                };
                fault
            }
            Err(fault) => fault,
        };
        let resumed = self.resumption();
        let is_cut = fault == Fault::Cut && resumed.is_none();
        let cause = match fault {
            _ if is_cut => Error::new(ErrorKind::Truncated, "the file is cut inside an operation"),
            Fault::Cut => Error::invalid("an operation is longer than the file"),
            Fault::UnknownCode(code) => {
                Error::new(ErrorKind::UnknownId, format!("unknown operation {code}"))
            }
            Fault::Other(why) => Error::invalid(why),
        };
        let cause =
            self.cause.insert(cause.in_stream(STREAM, self.cursor.position - self.parts.body));
        self.damage.get_or_insert_with(|| cause.clone());

        let start = self.cursor.position;
        self.cursor = resumed.unwrap_or(Cursor { position: self.file.len(), ..self.cursor });
        let bytes = &self.file[start..self.cursor.position];
        if is_cut { Frame::Cut(bytes) } else { Frame::Skipped(bytes) }
    }
}

impl<'a> Iterator for Frames<'a> {
    type Item = Frame<'a>;

    #[inline]
    fn next(&mut self) -> Option<Frame<'a>> {
        match self.split(self.cursor) {
            Ok((frame, next)) if frame.is_plausible() => {
                self.cursor = next;
                Some(frame)
            }
            _ if self.cursor.position == self.file.len() => None,
            _ => Some(self.next_doubtful()),
        }
    }
}
