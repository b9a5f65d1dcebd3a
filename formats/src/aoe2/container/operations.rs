//! The framing of the body.

use actionwire_schema::{Bytes, Layout, Text, Undecoded, layout};

use super::STREAM;
use super::header::{FIRST_CHAPTER_AT, Parts};
use crate::aoe2::{Action, Point, SaveVersion};
use crate::word::word;
use crate::{Error, ErrorKind, Result};

const CHECKSUM: u32 = 0;
const ACTION: u32 = 1;
const SYNC: u32 = 2;
const VIEW_LOCK: u32 = 3;
const CHAT: u32 = 4;
const POST_GAME: u32 = 6;

/// One operation of a recording's body.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Operation {
    /// A player acts.
    Action(Box<Command>),
    /// This many milliseconds pass.
    Sync(u32),
    /// The checksum of the game's state. It follows every 500th sync.
    Checksum(Bytes),
    /// Where the recording player looks.
    ViewLock(ViewLock),
    /// A chat message.
    Chat(Chat),
    /// A saved chapter: a whole new header, compressed.
    Chapter(Bytes),
    /// The Definitive Edition's summary, which ends the file.
    PostGame(Bytes),
    /// The rest of a damaged body.
    Undecoded(Undecoded),
}

/// An action and the clock that is stored after it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Command {
    /// The action.
    pub action: Action,
    /// The time plus a constant of the file. If `None`, it is worked out when saving.
    pub clock: Option<u32>,
}

impl From<Action> for Operation {
    fn from(action: Action) -> Self {
        Self::Action(Box::new(Command { action, clock: None }))
    }
}

/// Where the recording player looks.
#[layout(SaveVersion)]
#[derive(Copy)]
pub struct ViewLock {
    /// The middle of the screen.
    pub at: Point,
    /// The player.
    pub player: u32,
}

/// A chat message.
#[layout(SaveVersion)]
pub struct Chat {
    /// -1 in every replay.
    #[wire(kept, default = -1)]
    pub marker: i32,
    /// The text, in a legacy code page or, from save 20.16, as JSON. Older editions end it with a
    /// zero byte, which is part of it here.
    #[wire(repr(Blob<u32>))]
    pub text: Text,
}

/// An operation that is still bytes.
pub(super) enum Frame<'a> {
    Action { bytes: &'a [u8], clock: u32 },
    Sync(u32),
    Checksum(&'a [u8]),
    ViewLock(&'a [u8]),
    Chat(&'a [u8]),
    Chapter(&'a [u8]),
    PostGame(&'a [u8]),
}

/// Splits a body into operations. After an error there are no more.
pub(super) struct Frames<'a> {
    file: &'a [u8],
    parts: Parts,
    pub(super) rest: &'a [u8],
    /// The file offset of the next chapter, which has no code of its own; 0 if there is none.
    pub(super) chapter: u32,
    follows_sync: bool,
}

impl<'a> Frames<'a> {
    pub(super) fn new(file: &'a [u8], parts: Parts) -> Self {
        let chapter = word(file, FIRST_CHAPTER_AT).filter(|_| parts.has_chapters).unwrap_or(0);
        Self { file, parts, rest: &file[parts.operations..], chapter, follows_sync: false }
    }

    /// The offset in the body.
    #[inline]
    pub(super) fn offset(&self) -> usize {
        self.file.len() - self.rest.len() - self.parts.body
    }

    /// `None` if the operation is cut.
    #[inline]
    fn split(&mut self) -> Option<Result<(Frame<'a>, usize)>> {
        let (rest, position) = (self.rest, self.file.len() - self.rest.len());
        let after = |start: usize, length: usize| rest.get(start..)?.get(..length);
        if position == self.chapter as usize {
            let Some(length) = (word(rest, 0)? as usize).checked_sub(position + 8) else {
                return Some(Err(Error::invalid("a saved chapter ends before it starts")));
            };
            let chapter = after(8, length)?;
            self.chapter = word(rest, 4)?;
            return Some(Ok((Frame::Chapter(chapter), 8 + length)));
        }
        Some(Ok(match word(rest, 0)? {
            SYNC => (Frame::Sync(word(rest, 4)?), 8),
            VIEW_LOCK => (Frame::ViewLock(after(4, 12)?), 16),
            ACTION => {
                let bytes = after(8, word(rest, 4)? as usize)?;
                (Frame::Action { bytes, clock: word(rest, 8 + bytes.len())? }, 12 + bytes.len())
            }
            // Without this condition, any run of zeros would pass for checksums.
            CHECKSUM if self.follows_sync => {
                (Frame::Checksum(after(4, self.parts.checksum_size)?), 4 + self.parts.checksum_size)
            }
            CHAT => {
                let length = after(12, word(rest, 8)? as usize)?.len();
                (Frame::Chat(after(4, 8 + length)?), 12 + length)
            }
            POST_GAME => (Frame::PostGame(&rest[4..]), rest.len()),
            code => {
                return Some(Err(Error::new(
                    ErrorKind::UnknownId,
                    format!("unknown operation {code}"),
                )));
            }
        }))
    }

    #[cold]
    fn fail(&mut self, error: Option<Error>) -> Error {
        let error = error.unwrap_or_else(|| {
            Error::new(ErrorKind::Truncated, "the file is cut inside an operation")
        });
        let error = error.in_stream(STREAM, self.offset());
        self.rest = &[];
        error
    }
}

impl<'a> Iterator for Frames<'a> {
    type Item = Result<Frame<'a>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            return None;
        }
        Some(match self.split() {
            Some(Ok((frame, size))) => {
                (self.rest, self.follows_sync) =
                    (&self.rest[size..], matches!(frame, Frame::Sync(_)));
                Ok(frame)
            }
            failure => Err(self.fail(failure.and_then(Result::err))),
        })
    }
}

/// Appends operations to a file, and links its chapters.
pub(super) struct Writer {
    file: Vec<u8>,
    parts: Parts,
    version: SaveVersion,
    pub(super) time: u64,
    /// What is added to the time for an action that has no clock.
    clock_offset: u32,
    /// Where the offset of the next chapter goes.
    link: usize,
    follows_sync: bool,
    is_closed: bool,
}

fn narrow(size: usize) -> Result<u32> {
    size.try_into().map_err(|_| Error::unrepresentable("a recording holds at most 4 GiB"))
}

/// The game's clock wraps.
pub(super) fn low_word(time: u64) -> u32 {
    u32::try_from(time % (1 << u32::BITS)).unwrap_or(0)
}

impl Writer {
    pub(super) fn new(
        front: Vec<u8>,
        parts: Parts,
        version: SaveVersion,
        clock_offset: u32,
    ) -> Self {
        Self {
            file: front,
            parts,
            version,
            time: 0,
            clock_offset,
            link: FIRST_CHAPTER_AT,
            follows_sync: false,
            is_closed: false,
        }
    }

    fn put(&mut self, word: u32) {
        self.file.extend(word.to_le_bytes());
    }

    fn patch(&mut self, at: usize, word: u32) {
        self.file[at..at + 4].copy_from_slice(&word.to_le_bytes());
    }

    pub(super) fn push(&mut self, operation: &Operation) -> Result<()> {
        if self.is_closed {
            return Err(Error::unrepresentable(
                "nothing can follow the post-game block or undecoded bytes",
            ));
        }
        match operation {
            Operation::Action(command) => {
                self.put(ACTION);
                let start = self.file.len();
                self.put(0);
                command.action.encode_into(&mut self.file, self.version)?;
                self.patch(start, narrow(self.file.len() - start - 4)?);
                self.put(
                    command.clock.unwrap_or(low_word(self.time).wrapping_add(self.clock_offset)),
                );
            }
            Operation::Sync(increment_ms) => {
                self.time += u64::from(*increment_ms);
                self.put(SYNC);
                self.put(*increment_ms);
            }
            Operation::Checksum(checksum)
                if self.follows_sync && checksum.len() == self.parts.checksum_size =>
            {
                self.put(CHECKSUM);
                self.file.extend(checksum.iter());
            }
            Operation::Checksum(_) => {
                return Err(Error::unrepresentable(format!(
                    "a checksum follows a sync and has {} bytes",
                    self.parts.checksum_size
                )));
            }
            Operation::ViewLock(view) => {
                self.put(VIEW_LOCK);
                view.encode_into(&mut self.file, self.version)?;
            }
            Operation::Chat(chat) => {
                self.put(CHAT);
                chat.encode_into(&mut self.file, self.version)?;
            }
            Operation::Chapter(_) if !self.parts.has_chapters => {
                return Err(Error::unrepresentable("Age of Kings has no chapters"));
            }
            Operation::Chapter(chapter) => {
                self.patch(self.link, narrow(self.file.len())?);
                self.put(narrow(self.file.len() + 8 + chapter.len())?);
                self.link = self.file.len();
                self.put(0);
                self.file.extend(chapter.iter());
            }
            Operation::PostGame(summary) => {
                self.put(POST_GAME);
                self.file.extend(summary.iter());
            }
            Operation::Undecoded(rest) => self.file.extend(rest.bytes.iter()),
        }
        self.follows_sync = matches!(operation, Operation::Sync(_));
        self.is_closed = matches!(operation, Operation::PostGame(_) | Operation::Undecoded(_));
        Ok(())
    }

    /// `last_link` is 0, unless the file that was read pointed to a chapter that it lacked.
    pub(super) fn finish(mut self, last_link: u32) -> Vec<u8> {
        if self.parts.has_chapters {
            self.patch(self.link, last_link);
        }
        self.file
    }
}
