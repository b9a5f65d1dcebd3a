use std::io::Write;
use std::sync::OnceLock;
use std::time::Duration;

use actionwire_schema::{Layout, Undecoded};

use super::container::STREAM;
use super::container::frames::{RawOperation, RawOperations};
use super::container::header::Parts;
use super::container::outline::{Extra, Outline};
use super::container::payload::decode_or_keep;
use super::container::records::with_times;
use super::container::seats::Seating;
use super::container::snapshot::{Snapshot, WrittenPart};
use super::container::unpacked;
use super::container::writer::low_word;
use super::edit::rewrite::{Placed, rewrite};
use super::edit::{anonymize, cut};
use super::summary::lobby::Lobby;
use super::summary::names::Subject;
use super::{
    Action, Aoe2, Chat, Command, Document, Header, Operation, SaveVersion, ViewLock, summary,
};
use crate::replay::VersionedHeader;
use crate::summary::{Match, Name, Summarize};
use crate::{
    Anonymized, Clock, Error, ErrorKind, Game, Info, Limits, Options, ReadReplay, Resolved, Result,
    Rewritten, Risk, Time, Timed, Unpacked, Warning,
};

/// The bytes of the clock that follows an action.
const CLOCK_SIZE: usize = 4;
/// The bytes of the code with which an operation starts.
const CODE_SIZE: usize = 4;

/// An Age of Empires II recording that is being read: see [`ReadReplay`].
#[derive(Clone)]
pub struct Replay {
    file: Vec<u8>,
    header: Header,
    parts: Parts,
    version: SaveVersion,
    limits: Limits,
    /// Set if the version is newer than any known.
    unverified: Option<Warning>,
    warnings: OnceLock<Vec<Warning>>,
    /// With the reason why the header does not inflate, if there is one.
    lobby: OnceLock<(Lobby, Option<Error>)>,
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
        self.placed().map(|placed| Ok(placed?.operation))
    }

    /// The inflated header and its parts written anew, which the corpus's tests compare.
    #[doc(hidden)]
    pub fn __header_parts(&self) -> Result<(Vec<u8>, Vec<WrittenPart>)> {
        let header = self.header.inflate_front(&self.file[..self.parts.body], &self.limits)?;
        let parts = Snapshot::read(&header, self.header.save()).written_parts()?;
        Ok((header, parts))
    }

    fn read_header(&self) -> &(Lobby, Option<Error>) {
        self.lobby.get_or_init(|| {
            match self.header.inflate_front(&self.file[..self.parts.body], &self.limits) {
                Ok(header) => {
                    (Lobby::of(&Snapshot::read(&header, self.header.save()), self.version), None)
                }
                Err(damage) => (Lobby::unknown(&damage, self.version), Some(damage)),
            }
        })
    }

    fn lobby(&self) -> &Lobby {
        &self.read_header().0
    }

    fn seating(&self) -> Seating {
        Seating::at_hand(&self.header, &self.file[..self.parts.body], self.version)
            .unwrap_or_else(|| self.lobby().seating)
    }

    /// A match that has only what the header tells.
    fn blank_match(&self) -> Match {
        let warnings: Vec<_> = self.unverified.iter().cloned().chain(self.lost_chapter()).collect();
        let mut game = Match::new(Game::Aoe2, self.release(), &warnings);
        let save = self.header.save_version;
        game.release_number = if save.is_finite() { Some(save.to_string()) } else { None };
        self.lobby().describe(&mut game);
        game
    }

    fn lost_chapter(&self) -> Option<Warning> {
        let message = "a saved chapter lies beyond the end: the file may be cut";
        let is_lost = self.frames().pending_chapter() as usize >= self.file.len();
        is_lost.then(|| Warning::damage(Error::new(ErrorKind::Truncated, message)))
    }

    fn placed(&self) -> impl Iterator<Item = Result<Placed>> {
        let mut frames = self.frames();
        std::iter::from_fn(move || match frames.next() {
            Some(RawOperation::Cut(_)) | None => frames.damage.take().map(Err),
            Some(frame) => Some(Ok(self.operation(frame, &mut frames))),
        })
    }

    /// The operations, with a cut one as bytes and no error.
    fn all_operations(&self, frames: &mut RawOperations) -> impl Iterator<Item = Operation> {
        std::iter::from_fn(move || {
            frames.next().map(|frame| self.operation(frame, frames).operation)
        })
    }

    fn outline(&self) -> Outline {
        let extra = Extra {
            front: self.file[..self.parts.operations].to_vec(),
            parts: self.parts,
            seating: self.seating(),
            clock_offset: self.clock_offset().unwrap_or(0),
            missing_chapter: self.missing_chapter(),
        };
        Outline::new(self.header.clone(), self.version, extra)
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

    fn frames(&self) -> RawOperations<'_> {
        RawOperations::new(&self.file, self.parts)
    }

    #[inline]
    fn action(&self, bytes: &[u8], offset: usize) -> Action {
        decode_or_keep(bytes, self.version, |cause| {
            self.header.versioned(cause, self.version).in_stream(STREAM, offset)
        })
    }

    /// `frames` has just given `frame`.
    fn operation(&self, frame: RawOperation, frames: &mut RawOperations) -> Placed {
        let end = RawOperations::position(frames);
        let undecoded = |bytes: &[u8], cause| {
            let with_code = &self.file[end - bytes.len() - CODE_SIZE..end];
            Operation::Undecoded(Undecoded::new(with_code, Some(cause)))
        };
        let operation = match frame {
            RawOperation::Action { bytes, clock } => {
                let offset = frames.offset() - CLOCK_SIZE - bytes.len();
                let command = Command { action: self.action(bytes, offset), clock: Some(clock) };
                let operation = Operation::Action(Box::new(command));
                return Placed { operation, place: offset..offset + bytes.len() };
            }
            RawOperation::Sync(increment_ms) => Operation::Sync(increment_ms),
            RawOperation::Checksum(bytes) => Operation::Checksum(bytes.into()),
            RawOperation::ViewLock(bytes) => ViewLock::decode(bytes, self.version)
                .map_or_else(|cause| undecoded(bytes, cause), Operation::ViewLock),
            RawOperation::Chat(bytes) => Chat::decode(bytes, self.version)
                .map_or_else(|cause| undecoded(bytes, cause), Operation::Chat),
            RawOperation::Unexplained(words) => Operation::Unexplained(words),
            RawOperation::Chapter(bytes) => Operation::Chapter(bytes.into()),
            RawOperation::PostGame(bytes) => Operation::PostGame(bytes.into()),
            RawOperation::Skipped(bytes) | RawOperation::Cut(bytes) => {
                Operation::Undecoded(Undecoded::new(bytes, frames.cause.take()))
            }
        };
        Placed { operation, place: 0..0 }
    }

    /// Whether the first action repeats its length, as every one in the late layout does.
    fn has_late_prefix(&self) -> bool {
        let first = self.frames().find_map(|frame| match frame {
            RawOperation::Action { bytes, .. } => Some(bytes),
            _ => None,
        });
        matches!(first, Some([_, _, low, high, rest @ ..]) if usize::from(u16::from_le_bytes([*low, *high])) == rest.len())
    }
}

impl Summarize for Replay {
    fn summary(&self) -> Match {
        let mut game = self.blank_match();
        summary::fill(&mut game, self.lobby(), self.operations());
        game
    }

    fn name_of(&self, action: &Action) -> Option<Name> {
        Some(Subject::of(action)?.name(self.lobby().data_set, self.version))
    }
}

impl ReadReplay for Replay {
    type Format = Aoe2;

    fn from_bytes_with(file: impl Into<Vec<u8>>, options: Options<SaveVersion>) -> Result<Self> {
        let file = file.into();
        options.limits.check_file_size(file.len())?;
        let header = Header::of(&file)?;
        let parts = header.parts(&file, &options.limits)?;
        let Resolved { version, warning, .. } = match options.version {
            Some(forced) => Resolved::new(forced, None),
            None => header.version()?,
        };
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

    fn warnings(&self) -> &[Warning] {
        self.warnings.get_or_init(|| {
            let header = self.read_header().1.clone().map(Warning::damage);
            [self.unverified.clone(), header, self.lost_chapter()].into_iter().flatten().collect()
        })
    }

    fn stream(&self) -> &[u8] {
        &self.file[self.parts.body..]
    }

    fn actions(&self) -> impl Iterator<Item = Result<Timed<Action>>> {
        let mut frames = self.frames();
        let mut time = Time(0);
        let seating = self.seating();
        std::iter::from_fn(move || {
            let (offset, length, action) = loop {
                time.0 += frames.pass_idle();
                match frames.next() {
                    Some(RawOperation::Sync(increment_ms)) => time.0 += u64::from(increment_ms),
                    Some(RawOperation::Action { bytes, .. }) => {
                        let offset = frames.offset() - CLOCK_SIZE - bytes.len();
                        break (offset, bytes.len(), self.action(bytes, offset));
                    }
                    Some(RawOperation::Skipped(bytes)) => {
                        let skipped = Action::Undecoded(Undecoded::new(bytes, frames.cause.take()));
                        break (frames.offset() - bytes.len(), bytes.len(), skipped);
                    }
                    Some(_) => {}
                    None => return frames.damage.take().map(Err),
                }
            };
            let player = seating.player(&action);
            Some(Ok(Timed { time, player, offset, length, block: None, action }))
        })
    }

    fn info(&self) -> Info {
        let mut game = self.blank_match();
        let mut frames = self.frames();
        let mut end = Time(0);
        for frame in &mut frames {
            if let RawOperation::Sync(increment_ms) = frame {
                end.0 += u64::from(increment_ms);
            }
        }
        game.length = self.clock().at(end);
        game.set_damage(frames.damage);
        game.into_info()
    }

    fn clock(&self) -> &Clock {
        &self.lobby().clock
    }

    fn try_rewrite(
        &self,
        mut edit: impl FnMut(Timed<Action>, &mut Vec<Timed<Action>>) -> Result<()>,
    ) -> Result<Rewritten> {
        rewrite(&mut self.placed(), &self.outline(), &mut edit)
    }

    fn cut(&self, to: Duration) -> Result<Rewritten> {
        let end = self.clock().last_time(to).ok_or_else(|| {
            let start = self.clock().start().as_secs();
            let minutes = start / 60;
            let seconds = start % 60;
            Error::invalid(format!(
                "this game was restored, and its recording begins after {minutes}:{seconds:02}"
            ))
        })?;
        cut::at(end, self.operations(), self.outline(), self.lobby())
    }

    fn anonymize_with(&self, risk: Risk) -> Result<Anonymized> {
        anonymize::all(self.operations(), self.outline(), self.lobby(), &self.limits, risk)
    }

    fn edit(&self) -> Document {
        let operations = self.all_operations(&mut self.frames()).collect();
        Document { operations, outline: self.outline() }
    }

    fn unpack(&self, mut output: impl Write) -> Result<Unpacked> {
        let mut frames = self.frames();
        let raw = unpacked::write(&self.outline(), self.all_operations(&mut frames), &mut output)?;
        Ok(Unpacked { raw, error: frames.damage })
    }
}
