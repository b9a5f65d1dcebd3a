//! Walks a decompressed stream: record by record, or action by action.

use actionwire_schema::{Actions, Layout, Undecoded};

use super::records::{Frame, Framing, cut_slot, next_block, undecoded};
use super::{Header, Lobby, Notice, Record, STREAM, TimeSlot};
use crate::warcraft3::{Action, Patch};
use crate::{BlockIndex, Error, ErrorKind, PlayerId, Result, Time, Timed};

/// A stream, and what is needed to read it.
#[derive(Clone, Copy)]
pub(super) struct Stream<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) header: &'a Header,
    /// Why it ends early, if it does.
    pub(super) damage: Option<&'a Error>,
}

impl<'a> Stream<'a> {
    fn frames(self) -> Frames<'a> {
        Frames {
            stream: self,
            framing: Framing::of(self.header),
            rest: self.bytes,
            damage: self.damage.cloned(),
        }
    }

    pub(super) fn records(self, patch: Patch) -> impl Iterator<Item = Result<Record>> {
        let mut frames = self.frames();
        std::iter::from_fn(move || frames.next_record(patch))
    }

    /// The records, with what lies after damage as bytes.
    pub(super) fn all_records(self, patch: Patch) -> impl Iterator<Item = Record> {
        let mut frames = self.frames();
        std::iter::from_fn(move || match (frames.rest, frames.next_record(patch)?) {
            (_, Ok(record)) => Some(record),
            ([], Err(_)) => None,
            (rest, Err(cause)) => Some(Record::Undecoded(Undecoded::new(rest, Some(cause)))),
        })
    }

    pub(super) fn actions(self, patch: Patch) -> impl Iterator<Item = Result<Timed<Action>>> {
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

    /// The notices that come before any other record.
    fn opening(self) -> impl Iterator<Item = Notice> {
        let mut frames = self.frames();
        std::iter::from_fn(move || match frames.next()? {
            Ok(Frame::Notice(notice)) => Some(*notice),
            _ => None,
        })
    }

    pub(super) fn lobby(self) -> Lobby {
        let mut lobby = Lobby::default();
        for notice in self.opening() {
            match notice {
                Notice::Game(game) => lobby.game = Some(*game),
                Notice::Player(record) if lobby.others.len() < usize::from(u8::MAX) => {
                    lobby.others.push(record.player);
                }
                Notice::Slots(slots) => lobby.slots = Some(slots),
                _ => {}
            }
        }
        lobby
    }

    /// The header's era or, where that leaves a choice, the one whose table splits the most blocks.
    pub(super) fn era(self) -> Patch {
        let eras = self.header.eras();
        if let [only] = eras[..] {
            return only;
        }
        if eras.contains(&Patch::V2_0_2)
            && self.opening().any(|notice| matches!(notice, Notice::ShiftedProfile(_)))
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
    pub(super) fn reads_alike(self, eras: [Patch; 2]) -> bool {
        let [left, right] = eras.map(|era| {
            self.actions(era).flatten().map(|timed| (timed.offset, timed.action.name()))
        });
        left.eq(right)
    }
}

/// The records of a stream, and after them the damage that cut it short.
struct Frames<'a> {
    stream: Stream<'a>,
    framing: Framing,
    rest: &'a [u8],
    damage: Option<Error>,
}

impl<'a> Frames<'a> {
    #[inline]
    fn offset(&self) -> usize {
        self.stream.bytes.len() - self.rest.len()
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
            error.in_stream(STREAM, offset).in_version(self.stream.header.release())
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
            Err(cause) => {
                let cause = cause.in_version(self.frames.stream.header.name_of(self.patch));
                undecoded(&mut self.actions, cause, offset)
            }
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
