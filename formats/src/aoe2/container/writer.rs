//! Appends operations to a file, and links its chapters.

use std::ops::Range;

use actionwire_schema::{Actions, Layout};

use super::Operation;
use super::frames::{LONGEST_POSSIBLE_SYNC_MS, RawOperation, RawOperations};
use super::front::FileStart;
use super::header::Parts;
use super::heads::{ChapterHead, Head};
use super::outline::Outline;
use crate::aoe2::{Action, SaveVersion};
use crate::{Error, Result, Rewritten, Warning, WarningKind};

#[expect(
    clippy::struct_excessive_bools,
    reason = "each says whether one kind of operation has come"
)]
pub(crate) struct Writer<'a> {
    pub(crate) outline: &'a Outline,
    file: Vec<u8>,
    parts: Parts,
    version: SaveVersion,
    pub(crate) time: u64,
    /// Where the latest chapter lies. Its head is blank until the next is announced.
    last_chapter: Option<Range<usize>>,
    follows_sync: bool,
    has_post_game: bool,
    has_gap: bool,
    has_impossible_sync: bool,
    /// The time and the end of each action that a reader might miss.
    at_risk: Vec<(u64, usize)>,
}

pub(crate) fn narrow(size: usize) -> Result<u32> {
    size.try_into().map_err(|_| Error::unrepresentable("a recording holds at most 4 GiB"))
}

/// The game's clock wraps.
pub(crate) fn low_word(time: u64) -> u32 {
    u32::try_from(time % (1 << u32::BITS)).unwrap_or(0)
}

impl<'a> Writer<'a> {
    pub(crate) fn new(outline: &'a Outline) -> Self {
        Self {
            outline,
            file: outline.extra.front.clone(),
            parts: outline.extra.parts,
            version: outline.version,
            time: 0,
            last_chapter: None,
            follows_sync: false,
            has_post_game: false,
            has_gap: false,
            has_impossible_sync: false,
            at_risk: Vec::new(),
        }
    }

    fn start(&mut self, head: Head) -> Result<()> {
        head.encode_into(&mut self.file)
    }

    /// Enters the offset of a chapter in the head of the one before it, or else in the file's start.
    fn announce_chapter(&mut self, next: u32) -> Result<()> {
        let (at, head) = if let Some(Range { start, end }) = self.last_chapter {
            (start, ChapterHead { end: narrow(end)?, next }.encode()?)
        } else {
            let framing = self.parts.framing();
            let start = FileStart::decode_next(&mut &self.file[..], framing)?;
            (0, FileStart { first_chapter: next, ..start }.encode(framing)?)
        };
        self.file[at..][..head.len()].copy_from_slice(&head);
        Ok(())
    }

    pub(crate) fn push(&mut self, operation: &Operation) -> Result<()> {
        self.append(operation).map_err(|error| self.outline.versioned(error))
    }

    fn append(&mut self, operation: &Operation) -> Result<()> {
        if self.has_post_game && !matches!(operation, Operation::Undecoded(_)) {
            return Err(Error::unrepresentable("no operation can follow the post-game block"));
        }
        match operation {
            Operation::Action(command) if matches!(command.action, Action::Undecoded(_)) => {
                return Err(Error::unrepresentable(
                    "undecoded bytes are an operation of their own, not an action",
                ));
            }
            Operation::Action(command) => {
                let action = command.action.encode(self.version)?;
                self.start(Head::Action(narrow(action.len())?))?;
                self.file.extend(action);
                let own_clock = low_word(self.time).wrapping_add(self.outline.extra.clock_offset);
                self.file.extend(command.clock.unwrap_or(own_clock).to_le_bytes());
                if (self.has_gap || self.outline.extra.missing_chapter != 0)
                    && command.action.undecoded().is_none()
                {
                    self.at_risk.push((self.time, self.file.len()));
                }
            }
            Operation::Sync(increment_ms) => {
                self.time += u64::from(*increment_ms);
                self.has_impossible_sync |= *increment_ms > LONGEST_POSSIBLE_SYNC_MS;
                self.start(Head::Sync(*increment_ms))?;
            }
            Operation::Checksum(checksum)
                if self.follows_sync && checksum.len() == self.parts.checksum_size =>
            {
                self.start(Head::Checksum)?;
                self.file.extend(checksum.iter());
            }
            Operation::Checksum(_) => {
                return Err(Error::unrepresentable(format!(
                    "a checksum follows a sync and has {} bytes",
                    self.parts.checksum_size
                )));
            }
            Operation::ViewLock(view) => {
                self.start(Head::ViewLock)?;
                view.encode_into(&mut self.file, self.version)?;
            }
            Operation::Chat(chat) => {
                self.start(Head::Chat)?;
                chat.encode_into(&mut self.file, self.version)?;
            }
            Operation::Chapter(_) if !self.parts.has_chapters => {
                return Err(Error::unrepresentable("Age of Kings has no chapters"));
            }
            Operation::Chapter(chapter) => {
                let start = self.file.len();
                self.announce_chapter(narrow(start)?)?;
                ChapterHead::default().encode_into(&mut self.file)?;
                self.file.extend(chapter.iter());
                self.last_chapter = Some(start..self.file.len());
            }
            Operation::PostGame(summary) => {
                self.start(Head::PostGame)?;
                self.file.extend(summary.iter());
            }
            Operation::Unexplained(words) if self.parts.is_definitive() => {
                self.start(Head::Unexplained(*words))?;
            }
            Operation::Unexplained(_) => {
                return Err(Error::unrepresentable(
                    "only the Definitive Edition has this operation",
                ));
            }
            Operation::Undecoded(rest) => self.file.extend(rest.bytes.iter()),
        }
        self.follows_sync = matches!(operation, Operation::Sync(_));
        self.has_post_game |= matches!(operation, Operation::PostGame(_));
        self.has_gap |= matches!(operation, Operation::Undecoded(_));
        Ok(())
    }

    /// The file, unless a reader would miss one of its actions.
    pub(crate) fn finish(mut self) -> Result<Rewritten> {
        if self.parts.has_chapters {
            self.announce_chapter(self.outline.extra.missing_chapter)?;
        }
        let mut frames = RawOperations::new(&self.file, self.parts);
        let mut unread = &self.at_risk[..];
        while let [(time, end), later @ ..] = unread {
            match frames.next() {
                Some(RawOperation::Action { .. }) if frames.position() == *end => unread = later,
                Some(_) if frames.position() < *end => {}
                _ => {
                    return Err(Error::unrepresentable(format!(
                        "an action at {time} would not be read again, for the damage before it; remove the `Undecoded` bytes and any `missing_chapter`"
                    )));
                }
            }
        }
        let mut warnings = Vec::new();
        if self.has_impossible_sync {
            warnings.push(Warning::new(WarningKind::Misread, format!(
                "a sync of more than {LONGEST_POSSIBLE_SYNC_MS} ms is read as damage, and adds no time"
            )));
        }
        Ok(Rewritten { file: self.file, warnings })
    }
}
