use std::io::Write;
use std::sync::OnceLock;
use std::time::Duration;

use actionwire_schema::{Layout, Undecoded};

use super::frames::{Frame, Frames};
use super::header::Parts;
use super::lobby::Lobby;
use super::outline::{Outline, Own};
use super::records::with_times;
use super::rewrite::{Placed, rewrite};
use super::writer::low_word;
use super::{
    Chat, Command, Document, Header, Operation, STREAM, ViewLock, edits, summary, unpacked,
};
use crate::aoe2::payload::decode_or_keep;
use crate::aoe2::{Action, Aoe2, SaveVersion, names};
use crate::replay::Dated;
use crate::replay::summary::{Match, Name};
use crate::{
    Anonymized, Error, ErrorKind, Game, Info, Limits, Options, Participant, Problems, ReadReplay,
    Resolved, Result, Rewritten, Time, Timed,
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
    lobby: OnceLock<Lobby>,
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
        self.placed().map(|placed| Ok(placed?.0))
    }

    fn lobby(&self) -> &Lobby {
        self.lobby.get_or_init(|| {
            let header = self.header.inflated(&self.file[..self.parts.body], &self.limits);
            Lobby::of(header, self.header.save(), self.version)
        })
    }

    fn info_with(&self, length: Duration) -> Info {
        let Lobby { map, warning, .. } = self.lobby();
        let (map, warnings) = (map.map(Into::into), warning.iter().cloned().collect());
        Info {
            game: Game::Aoe2,
            release: self.release(),
            length,
            map,
            players: self.players(),
            warnings,
        }
    }

    fn placed(&self) -> impl Iterator<Item = Result<Placed>> {
        let mut frames = self.frames();
        std::iter::from_fn(move || match frames.next() {
            Some(Frame::Cut(_)) | None => frames.damage.take().map(Err),
            Some(frame) => Some(Ok(self.operation(frame, &mut frames))),
        })
    }

    /// The operations, with a cut one as bytes and no error.
    fn all_operations(&self, frames: &mut Frames) -> impl Iterator<Item = Operation> {
        std::iter::from_fn(move || frames.next().map(|frame| self.operation(frame, frames).0))
    }

    fn outline(&self) -> Outline {
        let own = Own {
            front: self.file[..self.parts.operations].to_vec(),
            parts: self.parts,
            clock_offset: self.clock_offset().unwrap_or(0),
            missing_chapter: self.missing_chapter(),
        };
        Outline::new(self.header.clone(), self.version, own)
    }

    /// How far the clock of the first action is ahead of its time.
    fn clock_offset(&self) -> Option<u32> {
        with_times(self.all_operations(&mut self.frames())).find_map(|(time, operation)| {
            match operation {
                // UserPatch's summary has something else in the clock's place.
                Operation::Action(command) if !matches!(command.action, Action::PostGame(_)) => {
                    Some(command.clock?.wrapping_sub(low_word(time)))
                }
                _ => None,
            }
        })
    }

    /// The offset of a chapter that the file announces and lacks, or 0. Most announce none.
    fn missing_chapter(&self) -> u32 {
        let mut frames = self.frames();
        while frames.pending_chapter() != 0 && frames.next().is_some() {}
        frames.pending_chapter()
    }

    fn frames(&self) -> Frames<'_> {
        Frames::new(&self.file, self.parts)
    }

    #[inline]
    fn action(&self, bytes: &[u8], offset: usize) -> Action {
        decode_or_keep(bytes, self.version, |cause| {
            self.header.versioned(cause, self.version).in_stream(STREAM, offset)
        })
    }

    /// `frames` has just given `frame`.
    fn operation(&self, frame: Frame, frames: &mut Frames) -> Placed {
        // The framing has measured views and chat, so they always decode.
        let operation = match frame {
            Frame::Action { bytes, clock } => {
                let offset = frames.offset() - CLOCK_SIZE - bytes.len();
                let command = Command { action: self.action(bytes, offset), clock: Some(clock) };
                return (Operation::Action(Box::new(command)), [offset, bytes.len()]);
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
        };
        (operation, [0; 2])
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
        let forced = options.version.map(|version| Ok(Resolved::new(version, None)));
        let Resolved { version, warning, .. } = forced.unwrap_or_else(|| header.version())?;
        let mut replay = Self {
            file,
            header,
            parts,
            version,
            limits: options.limits,
            unverified: warning,
            warnings: OnceLock::new(),
            lobby: OnceLock::new(),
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
                time.0 += frames.pass_idle();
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
        self.info_with(Duration::from_millis(increments.sum()))
    }

    fn players(&self) -> Vec<Participant> {
        let players = self.lobby().seats.iter().map(|(_, player)| player);
        players
            .map(|own| Participant { id: own.id, name: own.name.clone().unwrap_or_default() })
            .collect()
    }

    fn summary(&self) -> Match {
        let mut game = Match::new(self.info_with(Duration::ZERO));
        game.warnings.extend(self.unverified.clone());
        summary::fill(&mut game, self.lobby(), self.version, self.operations());
        game
    }

    fn name_of(&self, action: &Action) -> Option<Name> {
        names::of(action, self.version)
    }

    fn try_rewrite(
        &self,
        mut edit: impl FnMut(Timed<Action>, &mut Vec<Timed<Action>>) -> Result<()>,
    ) -> Result<Rewritten> {
        rewrite(&mut self.placed(), &self.outline(), &mut edit)
    }

    fn cut(&self, to: Duration) -> Result<Rewritten> {
        let end = Time(to.as_millis().try_into().unwrap_or(u64::MAX));
        edits::cut(self.operations(), self.outline(), end)
    }

    fn anonymize(&self) -> Result<Anonymized> {
        edits::anonymize(self.operations(), self.outline(), &self.limits)
    }

    fn edit(&self) -> Document {
        let operations = self.all_operations(&mut self.frames()).collect();
        Document { operations, outline: self.outline() }
    }

    fn unpack(&self, mut output: impl Write) -> Result<Problems> {
        let mut frames = self.frames();
        let kept = unpacked::write(&self.outline(), self.all_operations(&mut frames), &mut output)?;
        Ok(Problems { kept, error: frames.damage })
    }
}
