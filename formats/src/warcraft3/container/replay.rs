use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use actionwire_schema::{Actions, Layout, Undecoded};

use super::records::{Frame, Framing, cut_slot, next_block, undecoded};
use super::{Document, Header, Lobby, Notice, Record, STREAM, TimeSlot, blocks, header};
use crate::stats::Apm;
use crate::warcraft3::{Action, Patch, Warcraft3, apm};
use crate::{
    BlockIndex, Error, ErrorKind, Game, Info, Options, Participant, PlayerId, ReadReplay, Result,
    Time, Timed,
};

/// A Warcraft III replay that is being read: see [`ReadReplay`].
#[derive(Clone, Debug)]
pub struct Replay {
    stored: Arc<Stored>,
    patch: Patch,
    lobby: Lobby,
    warnings: Vec<Error>,
    damage: Option<Error>,
}

/// A file as it was opened.
pub(super) struct Stored {
    pub(super) file: Vec<u8>,
    /// Where the header and the blocks lie; platforms put their own data around them.
    pub(super) span: Range<usize>,
    pub(super) header: Header,
    pub(super) stream: Vec<u8>,
}

impl std::fmt::Debug for Stored {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Stored").field("header", &self.header).finish_non_exhaustive()
    }
}

impl Replay {
    /// The file's header.
    pub fn header(&self) -> &Header {
        &self.stored.header
    }

    /// The game, its players and its slots.
    pub fn lobby(&self) -> &Lobby {
        &self.lobby
    }

    /// Every record in order, chat and leaving included. An error is the last item.
    pub fn records(&self) -> impl Iterator<Item = Result<Record>> {
        let mut frames = self.frames();
        std::iter::from_fn(move || frames.next_record(self.patch))
    }

    fn frames(&self) -> Frames<'_> {
        let stream = &self.stored.stream;
        Frames {
            replay: self,
            framing: Framing::of(self.header()),
            rest: stream,
            damage: self.damage.clone(),
        }
    }

    fn actions_in(&self, patch: Patch) -> ActionIter<'_> {
        ActionIter {
            frames: self.frames(),
            patch,
            time: Time(0),
            blocks: &[],
            slot_end: 0,
            actions: &[],
            player: PlayerId(0),
            blocks_seen: 0,
            failure: None,
        }
    }

    /// Gathers the lobby. Returns whether it has a record that only 2.0.2 and later write.
    fn read_lobby(&mut self) -> bool {
        let (mut lobby, mut is_shifted) = (Lobby::default(), false);
        let mut frames = self.frames();
        while let Some(Ok(Frame::Notice(notice))) = frames.next() {
            match *notice {
                Notice::Game(game) => lobby.game = Some(*game),
                Notice::Player(record) if lobby.others.len() < usize::from(u8::MAX) => {
                    lobby.others.push(record.player);
                }
                Notice::Slots(slots) => lobby.slots = Some(slots),
                Notice::ShiftedProfile(_) => is_shifted = true,
                _ => {}
            }
        }
        self.lobby = lobby;
        is_shifted
    }

    /// Where the header leaves a choice, the era whose table splits the most blocks.
    fn find_era(&self, is_shifted: bool) -> Patch {
        let eras = self.header().eras();
        if is_shifted && eras.contains(&Patch::V2_0_2) {
            return Patch::V2_0_2;
        }
        if let [only] = eras[..] {
            return only;
        }
        let mut best = (usize::MAX, Patch::V1_14b);
        for era in eras {
            let failures =
                self.actions_in(era).flatten().filter(|timed| timed.action.undecoded().is_some());
            best = std::cmp::min_by_key(
                best,
                (failures.take(best.0).count(), era),
                |(failures, _)| *failures,
            );
        }
        best.1
    }
}

impl ReadReplay for Replay {
    type Format = Warcraft3;

    fn from_bytes_with(file: impl Into<Vec<u8>>, options: Options<Patch>) -> Result<Self> {
        let file = file.into();
        options.limits.check_file_size(file.len())?;
        let located = header::read(&file)?;
        let blocks::Inflated { stream, end, warnings, damage } =
            blocks::read(&file, &located, &options.limits)?;
        let newer = located.header.is_newer_than_known().then(|| {
            let message = format!(
                "{} is newer than any known patch; reading it as 2.0.2",
                located.header.release()
            );
            Error::new(ErrorKind::Unsupported, message)
        });
        let mut replay = Self {
            warnings: located
                .warning
                .into_iter()
                .chain(warnings)
                .chain(newer.filter(|_| options.version.is_none()))
                .collect(),
            stored: Arc::new(Stored {
                file,
                span: located.start..end,
                header: located.header,
                stream,
            }),
            patch: Patch::V1_14b,
            lobby: Lobby::default(),
            damage,
        };
        let is_shifted = replay.read_lobby();
        replay.patch = options.version.unwrap_or_else(|| replay.find_era(is_shifted));
        Ok(replay)
    }

    fn version(&self) -> Patch {
        self.patch
    }

    fn release(&self) -> String {
        format!("{} (build {})", self.header().release(), self.header().build)
    }

    fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    fn stream(&self) -> &[u8] {
        &self.stored.stream
    }

    fn actions(&self) -> impl Iterator<Item = Result<Timed<Action>>> {
        self.actions_in(self.patch)
    }

    fn info(&self) -> Info {
        let players = self
            .lobby
            .players()
            .map(|player| Participant { id: Some(player.id), name: player.name.clone() });
        Info {
            game: Game::Warcraft3,
            release: self.release(),
            length: Duration::from_millis(self.header().length_ms.into()),
            map: self
                .lobby
                .game
                .as_ref()
                .and_then(|game| game.settings().ok())
                .map(|settings| settings.map_path),
            players: players.collect(),
        }
    }

    fn apm(&self) -> Vec<Apm> {
        apm::of(self)
    }

    fn edit(&self) -> Document {
        let (mut frames, mut records) = (self.frames(), Vec::new());
        loop {
            let rest = frames.rest;
            match frames.next_record(self.patch) {
                Some(Ok(record)) => records.push(record),
                Some(Err(cause)) if !rest.is_empty() => {
                    records.push(Record::Undecoded(Undecoded::new(rest, Some(cause))));
                }
                _ => return Document::opened(Arc::clone(&self.stored), self.patch, records),
            }
        }
    }
}

/// The records of a stream, and after them the damage that cut it short.
struct Frames<'a> {
    replay: &'a Replay,
    framing: Framing,
    rest: &'a [u8],
    damage: Option<Error>,
}

impl<'a> Frames<'a> {
    #[inline]
    fn offset(&self) -> usize {
        self.replay.stored.stream.len() - self.rest.len()
    }

    #[inline]
    fn next(&mut self) -> Option<Result<Frame<'a>>> {
        if self.rest.is_empty() {
            return self.damage.take().map(Err);
        }
        Some(self.framing.next(&mut self.rest).map_err(|error| self.fail(error, self.offset())))
    }

    /// Ends the stream. Where the file is cut, that is the error, and the cut record only follows.
    #[cold]
    fn fail(&mut self, error: Error, offset: usize) -> Error {
        self.rest = &[];
        let damage = self.damage.take().filter(|_| error.kind() == ErrorKind::Truncated);
        damage.unwrap_or_else(|| {
            error.in_stream(STREAM, offset).in_version(self.replay.header().release())
        })
    }

    fn next_record(&mut self, patch: Patch) -> Option<Result<Record>> {
        let start = self.offset();
        Some(self.next()?.and_then(|frame| {
            Ok(match frame {
                Frame::Slot { increment_ms, overflow, blocks } => {
                    let blocks = TimeSlot::decode_blocks(blocks, self.offset(), patch)
                        .map_err(|error| self.fail(error, start))?;
                    Record::TimeSlot(TimeSlot { increment_ms, overflow, blocks })
                }
                Frame::Checksum(checksum) => Record::Checksum(checksum.into()),
                Frame::Padding(length) => Record::Padding(length),
                Frame::Notice(notice) => Record::Notice(*notice),
            })
        }))
    }
}

struct ActionIter<'a> {
    frames: Frames<'a>,
    patch: Patch,
    time: Time,
    /// The current slot's unread blocks, and the offset at which they end.
    blocks: &'a [u8],
    slot_end: usize,
    /// The current block's unread actions.
    actions: &'a [u8],
    player: PlayerId,
    blocks_seen: u32,
    /// The error that follows the whole blocks of a cut slot.
    failure: Option<Error>,
}

impl ActionIter<'_> {
    /// Moves to the next block that has actions.
    #[inline]
    fn refill(&mut self) -> Option<Result<()>> {
        while self.actions.is_empty() {
            if !self.blocks.is_empty() {
                match next_block(&mut self.blocks) {
                    Ok(block) => (self.player, self.actions) = block,
                    Err(error) => {
                        let offset = self.slot_end - std::mem::take(&mut self.blocks).len();
                        return Some(Err(self
                            .failure
                            .take()
                            .unwrap_or_else(|| self.frames.fail(error, offset))));
                    }
                }
                self.blocks_seen = self.blocks_seen.wrapping_add(1);
                continue;
            }
            let rest = self.frames.rest;
            let (increment_ms, blocks) = match self.frames.next() {
                Some(Ok(Frame::Slot { increment_ms, blocks, .. })) => (increment_ms, blocks),
                Some(Ok(Frame::Checksum(_) | Frame::Padding(_))) => continue,
                // Moving it out spares every other frame a call to drop it.
                Some(Ok(Frame::Notice(notice))) => {
                    drop(notice);
                    continue;
                }
                Some(Err(error)) => {
                    self.failure = Some(error);
                    cut_slot(rest).unwrap_or_default()
                }
                None => return self.failure.take().map(Err),
            };
            self.time.0 += u64::from(increment_ms);
            (self.blocks, self.slot_end) = (blocks, self.frames.offset());
        }
        Some(Ok(()))
    }
}

impl Iterator for ActionIter<'_> {
    type Item = Result<Timed<Action>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if let Err(error) = self.refill()? {
            return Some(Err(error));
        }
        let unread = self.actions.len();
        let offset = self.slot_end - self.blocks.len() - unread;
        let action = match Action::decode_next(&mut self.actions, self.patch) {
            Ok(action) => action,
            Err(cause) => undecoded(&mut self.actions, cause, offset),
        };
        let (length, block) =
            (unread - self.actions.len(), Some(BlockIndex(self.blocks_seen.wrapping_sub(1))));
        Some(Ok(Timed {
            time: self.time,
            player: Some(self.player),
            offset,
            length,
            block,
            action,
        }))
    }
}
