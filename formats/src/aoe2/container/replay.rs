use std::io::Write;
use std::sync::OnceLock;
use std::time::Duration;

use actionwire_schema::{Layout, Undecoded};

use super::frames::{Frame, Frames};
use super::header::Parts;
use super::{Chat, Command, Document, Header, Operation, STREAM, ViewLock, unpacked};
use crate::aoe2::{Action, Aoe2, SaveVersion, decode_or_keep};
use crate::{
    Error, ErrorKind, Game, Info, Limits, Options, ReadReplay, Resolved, Result, Time, Timed,
};

/// The bytes of the clock that follows an action.
const CLOCK_SIZE: usize = 4;

/// An Age of Empires II recording that is being read: see [`ReadReplay`].
#[derive(Clone)]
pub struct Replay {
    file: Vec<u8>,
    header: Header,
    parts: Parts,
    version: SaveVersion,
    limits: Limits,
    /// Set if the version is newer than any known.
    unverified: Option<Error>,
    warnings: OnceLock<Vec<Error>>,
}

impl std::fmt::Debug for Replay {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Replay").field("header", &self.header).finish_non_exhaustive()
    }
}

impl Replay {
    /// What the header says of the edition.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Every operation in order. Reading goes on after damage, and the first is the last item.
    pub fn operations(&self) -> impl Iterator<Item = Result<Operation>> {
        let mut frames = self.frames();
        std::iter::from_fn(move || match frames.next() {
            Some(Frame::Cut(_)) | None => frames.damage.take().map(Err),
            Some(frame) => Some(Ok(self.operation(frame, &mut frames))),
        })
    }

    /// The same, with a cut operation as bytes and no error.
    fn all_operations(&self) -> impl Iterator<Item = Operation> {
        let mut frames = self.frames();
        std::iter::from_fn(move || frames.next().map(|frame| self.operation(frame, &mut frames)))
    }

    /// The document without its operations.
    fn outline(&self) -> Document {
        let mut frames = self.frames();
        frames.by_ref().for_each(drop);
        let front = self.file[..self.parts.operations].to_vec();
        let clock_offset = super::document::clock_offset(self.all_operations());
        Document::empty(front, self.parts, self.version, clock_offset, frames.pending_chapter())
    }

    fn frames(&self) -> Frames<'_> {
        Frames::new(&self.file, self.parts)
    }

    #[inline]
    fn action(&self, bytes: &[u8], offset: usize) -> Action {
        decode_or_keep(bytes, self.version, |cause| {
            cause.in_stream(STREAM, offset).in_version(self.header.name_of(self.version))
        })
    }

    /// `frames` has just given `frame`.
    fn operation(&self, frame: Frame, frames: &mut Frames) -> Operation {
        // The framing has measured views and chat, so they always decode.
        match frame {
            Frame::Action { bytes, clock } => {
                let action = self.action(bytes, frames.offset() - CLOCK_SIZE - bytes.len());
                Operation::Action(Box::new(Command { action, clock: Some(clock) }))
            }
            Frame::Sync(increment_ms) => Operation::Sync(increment_ms),
            Frame::Checksum(bytes) => Operation::Checksum(bytes.into()),
            Frame::ViewLock(bytes) => {
                Operation::ViewLock(ViewLock::decode(bytes, self.version).unwrap_or_default())
            }
            Frame::Chat(bytes) => {
                Operation::Chat(Chat::decode(bytes, self.version).unwrap_or_default())
            }
            Frame::Unexplained(words) => Operation::Unexplained(words),
            Frame::Chapter(bytes) => Operation::Chapter(bytes.into()),
            Frame::PostGame(bytes) => Operation::PostGame(bytes.into()),
            Frame::Skipped(bytes) | Frame::Cut(bytes) => {
                Operation::Undecoded(Undecoded::new(bytes, frames.cause.take()))
            }
        }
    }

    /// Whether the first action repeats its length, as every one in the late layout does.
    fn has_late_prefix(&self) -> bool {
        let first = self.frames().find_map(|frame| match frame {
            Frame::Action { bytes, .. } => Some(bytes),
            _ => None,
        });
        matches!(first, Some([_, _, low, high, rest @ ..]) if usize::from(u16::from_le_bytes([*low, *high])) == rest.len())
    }
}

impl ReadReplay for Replay {
    type Format = Aoe2;

    fn from_bytes_with(file: impl Into<Vec<u8>>, options: Options<SaveVersion>) -> Result<Self> {
        let file = file.into();
        options.limits.check_file_size(file.len())?;
        let header = Header::of(&file)?;
        let parts = header.parts(&file, &options.limits)?;
        let forced = options.version.map(|version| Ok(Resolved { version, warning: None }));
        let Resolved { version, warning } = forced.unwrap_or_else(|| header.version())?;
        let mut replay = Self {
            file,
            header,
            parts,
            version,
            limits: options.limits,
            unverified: warning,
            warnings: OnceLock::new(),
        };
        if options.version.is_none()
            && replay.header.is_between_layouts()
            && replay.has_late_prefix()
        {
            replay.version = SaveVersion::V37;
        }
        Ok(replay)
    }

    fn version(&self) -> SaveVersion {
        self.version
    }

    fn release(&self) -> String {
        format!(
            "{} ({}, save {:.2})",
            self.header.edition(),
            self.header.tag,
            self.header.save_version
        )
    }

    fn warnings(&self) -> &[Error] {
        self.warnings.get_or_init(|| {
            let lacks_chapter = self.frames().pending_chapter() as usize >= self.file.len();
            let chapter = lacks_chapter.then(|| {
                Error::new(
                    ErrorKind::Truncated,
                    "a saved chapter lies beyond the end: the file may be cut",
                )
            });
            let header = self.header.check(&self.file, self.parts, &self.limits).err();
            [self.unverified.clone(), header, chapter].into_iter().flatten().collect()
        })
    }

    fn stream(&self) -> &[u8] {
        &self.file[self.parts.body..]
    }

    fn actions(&self) -> impl Iterator<Item = Result<Timed<Action>>> {
        let (mut frames, mut time) = (self.frames(), Time(0));
        std::iter::from_fn(move || {
            let (offset, length, action) = loop {
                match frames.next() {
                    Some(Frame::Sync(increment_ms)) => time.0 += u64::from(increment_ms),
                    Some(Frame::Action { bytes, .. }) => {
                        let offset = frames.offset() - CLOCK_SIZE - bytes.len();
                        break (offset, bytes.len(), self.action(bytes, offset));
                    }
                    Some(Frame::Skipped(bytes)) => {
                        let skipped = Action::Undecoded(Undecoded::new(bytes, frames.cause.take()));
                        break (frames.offset() - bytes.len(), bytes.len(), skipped);
                    }
                    Some(_) => {}
                    None => return frames.damage.take().map(Err),
                }
            };
            Some(Ok(Timed { time, player: action.player(), offset, length, block: None, action }))
        })
    }

    fn info(&self) -> Info {
        let increments = self.frames().map(|frame| {
            if let Frame::Sync(increment_ms) = frame { increment_ms.into() } else { 0_u64 }
        });
        let length = Duration::from_millis(increments.sum());
        Info { game: Game::Aoe2, release: self.release(), length, map: None, players: Vec::new() }
    }

    fn edit(&self) -> Document {
        Document { operations: self.all_operations().collect(), ..self.outline() }
    }

    fn unpack(&self, mut output: impl Write) -> Result<()> {
        unpacked::write(&self.outline(), self.all_operations(), &mut output)
    }
}
