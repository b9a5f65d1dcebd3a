//! The one way through a decompressed stream: by records, by command blocks and by actions.

use actionwire_schema::{Actions, Undecoded};

use super::records::{Blocks, Frame, Framing, cut_slot};
use super::{CommandBlock, Header, Lobby, Notice, Record, STREAM, TimeSlot};
use crate::replay::VersionedHeader;
use crate::warcraft3::{Action, Patch};
use crate::{Error, ErrorKind, PlayerId, Result, Time, Timed};

/// A stream, and what is needed to read it.
#[derive(Clone, Copy)]
pub(crate) struct Stream<'a> {
    pub(crate) bytes: &'a [u8],
    pub(crate) header: &'a Header,
    /// Why it ends early, if it does.
    pub(crate) damage: Option<&'a Error>,
}

/// The offset after a stream's opening notices.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LobbyEnd(usize);

impl<'a> Stream<'a> {
    pub(crate) fn walk(self, patch: Patch) -> Walker<'a> {
        Walker {
            stream: self,
            patch,
            framing: Framing::of(self.header),
            rest: self.bytes,
            blocks: Blocks::default(),
            is_in_cut_slot: false,
            failure: self.damage.cloned(),
        }
    }

    pub(crate) fn actions(self, patch: Patch) -> impl Iterator<Item = Result<Timed<Action>>> {
        TimedActions(self.walk(patch))
    }

    /// Like [`Self::actions`], but does not decode the lobby again.
    pub(crate) fn actions_after(
        self,
        LobbyEnd(start): LobbyEnd,
        patch: Patch,
    ) -> impl Iterator<Item = Result<Timed<Action>>> {
        TimedActions(Walker { rest: &self.bytes[start..], ..self.walk(patch) })
    }

    /// The notices that come before any other record, each with the offset of its end.
    pub(crate) fn opening(self) -> impl Iterator<Item = (Notice, usize)> {
        let mut walker = self.walk(self.header.framing());
        std::iter::from_fn(move || match walker.next_frame()? {
            Ok(Frame::Notice(notice)) => Some((*notice, walker.offset())),
            _ => None,
        })
    }

    pub(crate) fn lobby(self) -> (Lobby, LobbyEnd) {
        let (mut lobby, mut end) = (Lobby::default(), 0);
        for (notice, offset) in self.opening() {
            end = offset;
            match notice {
                Notice::Game(game) => lobby.game = Some(*game),
                Notice::Player(record) if lobby.others.len() < usize::from(u8::MAX) => {
                    lobby.others.push(record.player);
                }
                Notice::Slots(slots) => lobby.slots = Some(slots),
                _ => {}
            }
        }
        (lobby, LobbyEnd(end))
    }

    /// The header's era or, where that leaves a choice, the one whose table splits the most blocks.
    pub(crate) fn era(self) -> Patch {
        let eras = self.header.eras();
        if let [only] = eras[..] {
            return only;
        }
        if eras.contains(&Patch::V2_0_2)
            && self.opening().any(|(notice, _)| matches!(notice, Notice::ShiftedProfile(_)))
        {
            return Patch::V2_0_2;
        }
        let mut best = (usize::MAX, Patch::V1_14b);
        for era in eras {
            let failures =
                self.actions(era).flatten().filter(|timed| timed.action.undecoded().is_some());
            best = std::cmp::min_by_key(
                best,
                (failures.take(best.0).count(), era),
                |(failures, _)| *failures,
            );
        }
        best.1
    }

    /// Whether two eras find the same actions in it.
    pub(crate) fn reads_alike(self, eras: [Patch; 2]) -> bool {
        let [left, right] = eras.map(|era| {
            self.actions(era).flatten().map(|timed| (timed.offset, timed.action.name()))
        });
        left.eq(right)
    }
}

/// A place in a stream. Each level is read to its end before the one above it moves on.
pub(crate) struct Walker<'a> {
    stream: Stream<'a>,
    patch: Patch,
    framing: Framing,
    rest: &'a [u8],
    blocks: Blocks<'a>,
    is_in_cut_slot: bool,
    /// The error that follows all that can be read.
    failure: Option<Error>,
}

impl<'a> Walker<'a> {
    /// The time after the latest slot's increment.
    pub(crate) fn time(&self) -> Time {
        self.blocks.time
    }

    #[inline]
    fn offset(&self) -> usize {
        self.stream.bytes.len() - self.rest.len()
    }

    /// Moves to the next record. If the stream ends inside a slot, its whole blocks come before
    /// the error.
    #[inline]
    pub(crate) fn next_frame(&mut self) -> Option<Result<Frame<'a>>> {
        if self.rest.is_empty() {
            return self.failure.take().map(Err);
        }
        let frame = self.framing.next(&mut self.rest).or_else(|error| self.recover(error));
        if let Ok(Frame::Slot { increment_ms, blocks, .. }) = frame {
            self.blocks.enter(increment_ms, blocks, self.offset());
        }
        Some(frame)
    }

    #[cold]
    fn recover(&mut self, error: Error) -> Result<Frame<'a>> {
        let slot = cut_slot(self.rest);
        let error = self.fail(error, self.offset());
        let Some((increment_ms, blocks)) = slot else { return Err(error) };
        self.failure = Some(error);
        self.is_in_cut_slot = true;
        Ok(Frame::Slot { increment_ms, overflow: false, blocks })
    }

    /// Ends the stream. Where the file is cut, that is the error, and the cut record only follows.
    #[cold]
    fn fail(&mut self, error: Error, offset: usize) -> Error {
        let follows = self.is_in_cut_slot || error.kind() == ErrorKind::Truncated;
        self.rest = &[];
        self.blocks.enter(0, &[], self.stream.bytes.len());
        self.failure.take().filter(|_| follows).unwrap_or_else(|| {
            error.in_stream(STREAM, offset).in_version(self.stream.header.release())
        })
    }

    #[inline]
    fn skip_to_slot(&mut self) -> Option<Result<()>> {
        loop {
            self.blocks.time.0 += self.framing.pass_idle(&mut self.rest);
            match self.next_frame()? {
                Ok(Frame::Slot { .. }) => return Some(Ok(())),
                Ok(Frame::Checksum(_) | Frame::Padding(_)) => {}
                // Moving it out spares every other frame a call to drop it.
                Ok(Frame::Notice(notice)) => drop(notice),
                Err(error) => return Some(Err(error)),
            }
        }
    }

    /// Moves to the slot's next block, and gives its player.
    #[inline]
    pub(crate) fn next_block(&mut self) -> Option<Result<PlayerId>> {
        Some(self.blocks.next_block()?.map_err(|error| self.fail(error, self.blocks.offset())))
    }

    /// The block's next action.
    #[inline]
    pub(crate) fn next_action(&mut self) -> Option<Timed<Action>> {
        if self.blocks.has_actions() { self.take_action(Some) } else { None }
    }

    #[inline]
    fn take_action<T>(&mut self, wrap: impl FnOnce(Timed<Action>) -> T) -> T {
        let (header, patch) = (self.stream.header, self.patch);
        self.blocks.take_action(patch, |cause| header.versioned(cause, patch), wrap)
    }

    /// The next record, decoded whole. `see` is shown each action with its place.
    pub(crate) fn next_record(
        &mut self,
        mut see: impl FnMut(Timed<&Action>),
    ) -> Option<Result<Record>> {
        Some(self.next_frame()?.and_then(|frame| match frame {
            Frame::Slot { increment_ms, overflow, .. } => {
                let mut blocks = Vec::new();
                while let Some(player) = self.next_block().transpose()? {
                    let timed = std::iter::from_fn(|| self.next_action());
                    let actions =
                        timed.inspect(|timed| see(timed.as_ref())).map(|timed| timed.action);
                    blocks.push(CommandBlock::new(player, actions.collect()));
                }
                let slot = Record::TimeSlot(TimeSlot { increment_ms, overflow, blocks });
                self.failure.take_if(|_| self.is_in_cut_slot).map_or(Ok(slot), Err)
            }
            Frame::Checksum(checksum) => Ok(Record::Checksum(checksum.into())),
            Frame::Padding(length) => Ok(Record::Padding(length)),
            Frame::Notice(notice) => Ok(Record::Notice(*notice)),
        }))
    }

    /// The records, with what lies after `damage` as bytes.
    pub(crate) fn all_records(
        mut self,
        damage: &mut Option<Error>,
    ) -> impl Iterator<Item = Record> {
        std::iter::from_fn(move || match (self.rest, self.next_record(|_| {})?) {
            (_, Ok(record)) => Some(record),
            (rest, Err(cause)) => {
                let cause = Some(damage.insert(cause).clone());
                (!rest.is_empty()).then(|| Record::Undecoded(Undecoded::new(rest, cause)))
            }
        })
    }
}

/// The actions of a stream, whatever block they are in.
struct TimedActions<'a>(Walker<'a>);

impl TimedActions<'_> {
    /// Moves to a block that has an action left.
    #[inline]
    fn advance(&mut self) -> Option<Result<()>> {
        while !self.0.blocks.has_actions() {
            let step = match self.0.next_block() {
                Some(player) => player.map(drop),
                None => self.0.skip_to_slot()?,
            };
            if step.is_err() {
                return Some(step);
            }
        }
        Some(Ok(()))
    }
}

impl Iterator for TimedActions<'_> {
    type Item = Result<Timed<Action>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        match self.advance()? {
            Ok(()) => self.0.take_action(|timed| Some(Ok(timed))),
            Err(error) => Some(Err(error)),
        }
    }
}
