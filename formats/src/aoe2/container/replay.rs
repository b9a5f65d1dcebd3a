use std::time::Duration;

use actionwire_schema::{Layout, Undecoded};

use super::header::Parts;
use super::operations::{Frame, Frames};
use super::{Chat, Command, Document, Header, Operation, STREAM, ViewLock};
use crate::aoe2::{Action, Aoe2, SaveVersion, decode_or_keep};
use crate::{Error, ErrorKind, Game, Info, Options, ReadReplay, Resolved, Result, Time, Timed};

/// The bytes of the clock that follows an action.
const CLOCK_SIZE: usize = 4;

/// An Age of Empires II recording that is being read: see [`ReadReplay`].
#[derive(Clone)]
pub struct Replay {
    file: Vec<u8>,
    header: Header,
    parts: Parts,
    version: SaveVersion,
    warnings: Vec<Error>,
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

    /// Every operation in order. An error is the last item.
    pub fn operations(&self) -> impl Iterator<Item = Result<Operation>> {
        let mut frames = self.frames();
        std::iter::from_fn(move || self.next_operation(&mut frames))
    }

    fn frames(&self) -> Frames<'_> {
        Frames::new(&self.file, self.parts)
    }

    #[inline]
    fn action(&self, bytes: &[u8], offset: usize) -> Action {
        decode_or_keep(bytes, self.version, |cause| cause.in_stream(STREAM, offset))
    }

    fn next_operation(&self, frames: &mut Frames) -> Option<Result<Operation>> {
        Some(frames.next()?.and_then(|frame| {
            Ok(match frame {
                Frame::Action { bytes, clock } => {
                    let action = self.action(bytes, frames.offset() - CLOCK_SIZE - bytes.len());
                    Operation::Action(Box::new(Command { action, clock: Some(clock) }))
                }
                Frame::Sync(increment_ms) => Operation::Sync(increment_ms),
                Frame::Checksum(bytes) => Operation::Checksum(bytes.into()),
                Frame::ViewLock(bytes) => {
                    Operation::ViewLock(ViewLock::decode(bytes, self.version)?)
                }
                Frame::Chat(bytes) => Operation::Chat(Chat::decode(bytes, self.version)?),
                Frame::Chapter(bytes) => Operation::Chapter(bytes.into()),
                Frame::PostGame(bytes) => Operation::PostGame(bytes.into()),
            })
        }))
    }

    /// Whether the first action repeats its length, as every one in the late layout does.
    fn has_late_prefix(&self) -> bool {
        let first = self.frames().map_while(Result::ok).find_map(|frame| match frame {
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
        let mut replay =
            Self { file, header, parts, version, warnings: warning.into_iter().collect() };
        if options.version.is_none()
            && replay.header.is_between_layouts()
            && replay.has_late_prefix()
        {
            replay.version = SaveVersion::V37;
        }
        if replay.frames().chapter as usize >= replay.file.len() {
            replay.warnings.push(Error::new(
                ErrorKind::Truncated,
                "a saved chapter lies beyond the end: the file may be cut",
            ));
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
        &self.warnings
    }

    fn stream(&self) -> &[u8] {
        &self.file[self.parts.body..]
    }

    fn actions(&self) -> impl Iterator<Item = Result<Timed<Action>>> {
        let (mut frames, mut time) = (self.frames(), Time(0));
        std::iter::from_fn(move || {
            let bytes = loop {
                match frames.next()? {
                    Ok(Frame::Sync(increment_ms)) => time.0 += u64::from(increment_ms),
                    Ok(Frame::Action { bytes, .. }) => break bytes,
                    Ok(_) => {}
                    Err(error) => return Some(Err(error)),
                }
            };
            let offset = frames.offset() - CLOCK_SIZE - bytes.len();
            let action = self.action(bytes, offset);
            Some(Ok(Timed {
                time,
                player: action.player(),
                offset,
                length: bytes.len(),
                block: None,
                action,
            }))
        })
    }

    fn info(&self) -> Info {
        let increments = self.frames().map(|frame| {
            if let Ok(Frame::Sync(increment_ms)) = frame { increment_ms.into() } else { 0_u64 }
        });
        let length = Duration::from_millis(increments.sum());
        Info { game: Game::Aoe2, release: self.release(), length, map: None, players: Vec::new() }
    }

    fn edit(&self) -> Document {
        let (mut frames, mut operations) = (self.frames(), Vec::new());
        while let (rest, Some(operation)) = (frames.rest, self.next_operation(&mut frames)) {
            operations.push(
                operation.unwrap_or_else(|cause| {
                    Operation::Undecoded(Undecoded::new(rest, Some(cause)))
                }),
            );
        }
        let front = self.file[..self.parts.operations].to_vec();
        Document::new(front, self.parts, self.version, operations, frames.chapter)
    }
}
