//! Finds the parts that follow a stretch with no layout.
//!
//! Computer scripts, the map, the objects and the selections change with nearly every update, and
//! nothing states their sizes. So each part after one of them has an anchor, which gives candidates,
//! and the first candidate from which the layout reads through to its check is taken.

use std::io::Cursor;
use std::ops::Range;

use actionwire_schema::binrw::BinRead;
use actionwire_schema::{Layout, Position, Text};
use memchr::memchr_iter;

use super::Save;
use super::ending::Ending;
use super::scenario::ScenarioTexts;
use super::world::{RecordBody, RecordHead, RecordName, World, WorldStart};
use crate::Error;
use crate::replay::bounds::LONGEST_NAME;

/// No real part has a tenth of this.
const LONGEST_PART: usize = 16 << 20;
/// The bytes that may be read in vain, so that false candidates cannot take much time.
const BUDGET: usize = 4 * LONGEST_PART;
const COST_OF_A_TRY: usize = 1024;

/// The name of the place in which the offsets of errors count.
const STREAM: &str = "inflated header";

/// A value, and the bytes of the header that it was read from.
#[derive(Clone, Debug)]
pub(crate) struct Part<T> {
    pub(crate) place: Range<usize>,
    pub(crate) value: T,
}

/// The start of a player's record.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub(crate) head: RecordHead,
    pub(crate) name: Part<RecordName>,
    pub(crate) body: Option<RecordBody>,
}

impl Record {
    pub(crate) fn name(&self) -> &Text {
        &self.name.value.text
    }
}

/// An inflated header that is being read.
pub(super) struct Reader<'a> {
    header: &'a [u8],
    pub(super) save: Save,
    budget: usize,
    /// Of the candidates for the current part that do not fit, the one that was read furthest.
    best_miss: Option<Miss>,
}

/// A candidate that does not fit.
struct Miss {
    /// The bytes that were read before that showed.
    size: usize,
    cause: Error,
}

impl<'a> Reader<'a> {
    pub(super) fn new(header: &'a [u8], save: Save) -> Self {
        Self { header, save, budget: BUDGET, best_miss: None }
    }

    fn note_miss(&mut self, start: usize, size: usize, cause: Error) {
        if self.best_miss.as_ref().is_none_or(|best| best.size < size) {
            self.best_miss = Some(Miss { size, cause: cause.in_stream(STREAM, start) });
        }
    }

    /// Why the likeliest candidate since the last call did not fit.
    pub(super) fn take_miss(&mut self) -> Option<Error> {
        self.best_miss.take().map(|miss| miss.cause)
    }

    /// The part that begins at `start`, if its layout fits there.
    pub(super) fn read<T: Layout<Version = Save>>(&mut self, start: usize) -> Option<Part<T>> {
        self.budget = self.budget.checked_sub(COST_OF_A_TRY)?;
        let rest = self.header.get(start..)?;
        let window = &rest[..rest.len().min(LONGEST_PART)];
        let mut unread = window;
        let outcome = T::decode_next(&mut unread, self.save);
        let size = match &outcome {
            Ok(_) => window.len() - unread.len(),
            Err(error) => error.offset().map_or(0, Position::byte),
        };
        self.budget = self.budget.saturating_sub(size);
        match outcome {
            Ok(value) => Some(Part { place: start..start + size, value }),
            Err(cause) => {
                self.note_miss(start, size, cause);
                None
            }
        }
    }

    /// The game's state, which follows the computer scripts.
    pub(super) fn world(&mut self, from: usize) -> Option<Part<World>> {
        let header = self.header;
        let save = self.save;
        let is_candidate = |start: &usize| {
            WorldStart::decode_next(&mut &header[*start..], save)
                .is_ok_and(|world| world.is_plausible())
        };
        let candidates = (from..header.len()).filter(is_candidate);
        candidates
            .filter_map(|start| self.read::<World>(start))
            .find(|part| part.value.is_plausible())
    }

    /// The records, if there are as many as the game's state says.
    pub(super) fn records(&mut self, from: usize, count: u16) -> Option<Vec<Record>> {
        let header = self.header;
        // A name's final zero is followed by the number of resources, which lies between two marks.
        let marks = memchr_iter(0x21, &header[from..]).map(|found| from + found);
        let name_ends = marks.filter_map(|mark| match header[..mark] {
            [.., 0, 0x16, _, _, 0, 0] => Some(mark - 5),
            _ => None,
        });
        let records = name_ends.filter_map(|name_end| self.record(name_end, count));
        let records: Vec<_> = records.take(usize::from(count) + 1).collect();
        (records.len() == usize::from(count)).then_some(records)
    }

    fn record(&mut self, name_end: usize, count: u16) -> Option<Record> {
        self.budget = self.budget.checked_sub(COST_OF_A_TRY)?;
        // The name is the shortest that the number before it is the length of.
        let name_start = (1..=u16::try_from(LONGEST_NAME).ok()?).find_map(|length| {
            let start = name_end.checked_sub(usize::from(length) + size_of::<u16>())?;
            self.header[start..].starts_with(&length.to_le_bytes()).then_some(start)
        })?;
        let head_start = name_start.checked_sub(RecordHead::size(count, self.save))?;
        let mut head_bytes = Cursor::new(&self.header[head_start..name_start]);
        let head = RecordHead::read_le_args(&mut head_bytes, (self.save, count)).ok()?;
        let name = self.read(name_start)?;
        Some(Record { head, name, body: self.read(name_end).map(|body| body.value) })
    }

    /// The scenario's texts, which follow the last player's objects and start with their version.
    pub(super) fn scenario_texts(&mut self, from: usize) -> Option<Part<ScenarioTexts>> {
        const BEFORE: &[u8] = b"\xFF\xFF\xFF\xFF\0\0\0\0";
        /// The last byte of every float from 1 up to 2. The bytes of `BEFORE` are far commoner.
        const TOP_OF_VERSION: u8 = 0x3F;
        let header = self.header;
        let is_candidate = |start: &usize| {
            let version = header[*start..].first_chunk().map(|bytes| f32::from_le_bytes(*bytes));
            header[from..*start].ends_with(BEFORE)
                && version.is_some_and(|version| is_whole(f64::from(version) * 100.0, 110.0..200.0))
        };
        let tops = memchr_iter(TOP_OF_VERSION, &header[from..]);
        let starts = tops.filter_map(|top| Some(from + top.checked_sub(size_of::<f32>() - 1)?));
        starts.filter(is_candidate).find_map(|start| self.read(start))
    }

    /// The triggers, which follow the selections and start with their version.
    pub(super) fn ending(&mut self, from: usize) -> Option<Part<Ending>> {
        let header = self.header;
        let save = self.save;
        let tenths = if save.is_definitive() { 21.0..200.0 } else { 16.0..17.0 };
        let is_candidate = |start: &usize| {
            let version = header[*start..].first_chunk().map(|bytes| f64::from_le_bytes(*bytes));
            version.is_some_and(|version| is_whole(version * 10.0, tenths.clone()))
        };
        let starts = from.max(header.len().saturating_sub(LONGEST_PART))..header.len();
        for start in starts.filter(is_candidate) {
            let Some(part) = self.read::<Ending>(start) else { continue };
            if !part.value.is_plausible(save) {
                continue;
            }
            if part.place.end == header.len() {
                return Some(part);
            }
            let size = part.place.len();
            let cause = Error::invalid("the header goes on after its last field");
            self.note_miss(start, size, cause.at(Position::from_bytes(size)));
        }
        None
    }
}

/// Whether a float stands for a whole number in the range.
fn is_whole(number: f64, range: Range<f64>) -> bool {
    const TOLERANCE: f64 = 1e-4;
    range.contains(&(number + TOLERANCE)) && (number - number.round()).abs() < TOLERANCE
}
