//! The one way through a decompressed stream.
//!
//! A stream has three levels: it is a row of records, a time slot among them holds command blocks,
//! and a block holds actions. A [`Walker`] has a method that moves on at each level. It decodes
//! only what its caller asks for, so that skipping a slot or a block costs next to nothing.
//!
//! A fault in a record or a block ends the walk, since nothing marks where the next one starts.
//! What lies before the fault is delivered first.

use actionwire_schema::Undecoded;

use super::framing::{Framing, RawRecord, cut_slot};
use super::slot_reader::SlotReader;
use super::stream::Stream;
use super::{CommandBlock, Record, STREAM, TimeSlot};
use crate::replay::VersionedHeader;
use crate::warcraft3::{Action, Patch};
use crate::{Error, ErrorKind, PlayerId, Result, Time, Timed};

/// A place in a stream. Each level is read to its end before the one above it moves on.
pub(crate) struct Walker<'a> {
    stream: Stream<'a>,
    patch: Patch,
    framing: Framing,
    /// The stream from the next record on.
    unread: &'a [u8],
    slot: SlotReader<'a>,
    /// Whether the stream ends inside the current slot.
    is_in_cut_slot: bool,
    /// The error that follows all that can be read.
    final_error: Option<Error>,
}

impl<'a> Walker<'a> {
    /// A walker before the record at the offset `start`, which lies before the first slot.
    pub(super) fn new(stream: Stream<'a>, start: usize, patch: Patch) -> Self {
        Self {
            stream,
            patch,
            framing: Framing::of(stream.header),
            unread: &stream.bytes[start..],
            slot: SlotReader::default(),
            is_in_cut_slot: false,
            final_error: stream.damage.cloned(),
        }
    }

    /// The time after the latest slot's increment.
    pub(crate) fn time(&self) -> Time {
        self.slot.time
    }

    /// The offset of the next record.
    pub(super) fn offset(&self) -> usize {
        self.stream.bytes.len() - self.unread.len()
    }

    /// Moves to the next record. If the stream ends inside a slot, its whole blocks come before
    /// the error.
    #[inline]
    pub(crate) fn next_raw_record(&mut self) -> Option<Result<RawRecord<'a>>> {
        if self.unread.is_empty() {
            return self.final_error.take().map(Err);
        }
        let record = self.framing.next(&mut self.unread).or_else(|error| self.salvage_slot(error));
        if let Ok(RawRecord::Slot { increment_ms, blocks, .. }) = record {
            self.slot.enter(increment_ms, blocks, self.offset());
        }
        Some(record)
    }

    /// Ends the walk at a record that cannot be split off. If that is a slot whose end is missing,
    /// this gives what is there of it, and keeps the error for later.
    #[cold]
    fn salvage_slot(&mut self, error: Error) -> Result<RawRecord<'a>> {
        let partial_slot = cut_slot(self.unread);
        let error = self.fail(error, self.offset());
        let Some(partial_slot) = partial_slot else { return Err(error) };
        self.final_error = Some(error);
        self.is_in_cut_slot = true;
        Ok(partial_slot)
    }

    /// Ends the walk because of `error`, and gives the error to report.
    #[cold]
    fn fail(&mut self, error: Error, offset: usize) -> Error {
        self.unread = &[];
        self.slot.enter(0, &[], self.stream.bytes.len());
        // A damaged file has a short stream, whose last record is then cut. The damage is the
        // cause and the cut record only its effect, so the damage is what is reported.
        let is_effect_of_cut = self.is_in_cut_slot || error.kind() == ErrorKind::Truncated;
        match self.final_error.take() {
            Some(cause) if is_effect_of_cut => cause,
            _ => error.in_stream(STREAM, offset).in_version(self.stream.header.release()),
        }
    }

    /// Moves to the next slot in which somebody acts. Gives `None` at the end of the stream.
    #[inline]
    fn skip_to_slot(&mut self) -> Option<Result<()>> {
        loop {
            self.slot.time.0 += self.framing.pass_idle(&mut self.unread);
            match self.next_raw_record()? {
                Ok(RawRecord::Slot { .. }) => return Some(Ok(())),
                Ok(RawRecord::Checksum(_) | RawRecord::Padding(_)) => {}
                // Only a notice owns memory. If it is dropped here by name, the compiler has no
                // need to call the code that drops a record for each of the other kinds.
                Ok(RawRecord::Notice(notice)) => drop(notice),
                Err(error) => return Some(Err(error)),
            }
        }
    }

    /// Moves to the slot's next block, and gives its player.
    #[inline]
    pub(crate) fn next_block(&mut self) -> Option<Result<PlayerId>> {
        let player = self.slot.next_block()?;
        Some(player.map_err(|error| self.fail(error, self.slot.offset())))
    }

    /// The block's next action.
    pub(crate) fn next_action(&mut self) -> Option<Timed<Action>> {
        if self.slot.has_actions() { self.take_action(Some) } else { None }
    }

    #[inline]
    fn take_action<T>(&mut self, wrap: impl FnOnce(Timed<Action>) -> T) -> T {
        let header = self.stream.header;
        let patch = self.patch;
        self.slot.take_action(patch, |cause| header.versioned(cause, patch), wrap)
    }

    /// The next record, decoded whole. `see` is shown each action with its place.
    pub(crate) fn next_record(
        &mut self,
        see: impl FnMut(Timed<&Action>),
    ) -> Option<Result<Record>> {
        let record = match self.next_raw_record()? {
            Ok(RawRecord::Slot { increment_ms, overflow, .. }) => self
                .decode_blocks(see)
                .map(|blocks| Record::TimeSlot(TimeSlot { increment_ms, overflow, blocks })),
            Ok(RawRecord::Checksum(checksum)) => Ok(Record::Checksum(checksum.into())),
            Ok(RawRecord::Padding(length)) => Ok(Record::Padding(length)),
            Ok(RawRecord::Notice(notice)) => Ok(Record::Notice(*notice)),
            Err(error) => Err(error),
        };
        Some(record)
    }

    /// All blocks of the current slot. A cut slot could not be written again, so it is an error.
    fn decode_blocks(&mut self, mut see: impl FnMut(Timed<&Action>)) -> Result<Vec<CommandBlock>> {
        let mut blocks = Vec::new();
        while let Some(player) = self.next_block().transpose()? {
            let mut actions = Vec::new();
            while let Some(timed) = self.next_action() {
                see(timed.as_ref());
                actions.push(timed.action);
            }
            blocks.push(CommandBlock::new(player, actions));
        }
        if self.is_in_cut_slot
            && let Some(error) = self.final_error.take()
        {
            return Err(error);
        }
        Ok(blocks)
    }

    /// All records. A fault is stored in `damage`, and the bytes from there on are the last record.
    pub(crate) fn all_records(
        mut self,
        damage: &mut Option<Error>,
    ) -> impl Iterator<Item = Record> {
        std::iter::from_fn(move || {
            let rest = self.unread;
            match self.next_record(|_| {})? {
                Ok(record) => Some(record),
                Err(cause) => {
                    *damage = Some(cause.clone());
                    if rest.is_empty() {
                        return None;
                    }
                    Some(Record::Undecoded(Undecoded::new(rest, Some(cause))))
                }
            }
        })
    }

    /// The actions from here on, whatever block they are in.
    pub(super) fn into_actions(self) -> impl Iterator<Item = Result<Timed<Action>>> {
        TimedActions { walker: self }
    }
}

struct TimedActions<'a> {
    walker: Walker<'a>,
}

impl Iterator for TimedActions<'_> {
    type Item = Result<Timed<Action>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let walker = &mut self.walker;
        while !walker.slot.has_actions() {
            let moved = match walker.next_block() {
                Some(player) => player.map(drop),
                None => walker.skip_to_slot()?,
            };
            if let Err(error) = moved {
                return Some(Err(error));
            }
        }
        walker.take_action(|timed| Some(Ok(timed)))
    }
}
