//! A greedy search for the readings under which most blocks split exactly.
//!
//! A block is a run of actions with nothing between them. It is *sound* if, going from one action to
//! the next, the last one ends with the block. One wrong length nearly always spoils that, so the
//! number of failing blocks measures how wrong a table is.
//!
//! The search starts from the table as it is. In each step it looks at the ids that occur in failing
//! blocks, tries many [`Reading`]s of each, and adopts the one that gains most sound blocks. Of two
//! that gain as many, it adopts the one with the lower *cost*, which is the likelier change in a
//! patch. When no step helps, it drops each adopted reading in turn and searches again, since an early
//! step may have covered for several changes at once.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use actionwire_schema::ActionId;

use super::reading::{MOST_ADDED, MOST_REMOVED, Place, Reading};
use super::table::Table;

const MOST_STEPS: usize = 64;
/// In each step, only the ids that most failing blocks have are tried.
const MOST_SUSPECTS: usize = 24;
/// A guess is first tried on so many failing and so many sound blocks.
const TRIAL_BLOCKS: usize = 96;
/// A trial can miss the few blocks that tell two readings apart. So a reading passes it unless it
/// falls short of the best gain by more than that gain divided by this.
const TRIAL_SLACK_DIVISOR: i64 = 16;
/// Every size up to this is tried for every suspect.
const LARGEST_TRIED: usize = 64;
/// A long action may be the last of its block, so the rest of so many blocks is tried as a size.
const BLOCK_ENDS_TRIED: usize = 8;
/// Ids that differ by at most this are neighbours.
pub(super) const NEAR_IDS: u32 = 2;

/// What each kind of change costs. Only the order of the sums matters.
mod cost {
    /// An action has another size. Each byte of difference adds one.
    pub(super) const RESIZED: usize = 100;
    pub(super) const MOVED_NEARBY: usize = 100;
    /// An action whose size varied has the fixed size of the id next to it, which may have moved in.
    pub(super) const SIZE_OF_NEIGHBOUR: usize = 101;
    pub(super) const MOVED_FAR: usize = 150;
    /// An action is new. Each of its bytes adds one, up to `MOST_FOR_SIZE`.
    pub(super) const NEW: usize = 160;
    pub(super) const MOST_FOR_SIZE: usize = 100;
    /// An id has the layout of an action that is still found under its old id too.
    pub(super) const COPIED: usize = 350;
}

/// A reading to try for an id.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Guess {
    pub(super) id: ActionId,
    pub(super) reading: Reading,
}

/// A guess and what it is worth. The greater step is the better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    /// How many more blocks are sound.
    gain: i64,
    /// By how much the cost falls.
    saving: i64,
    guess: Guess,
}

/// The readings of one id that gain most.
pub(super) struct BestReadings {
    /// How many more blocks are sound with one of them.
    pub(super) gain: i64,
    /// The cheapest is first.
    pub(super) readings: Vec<Reading>,
}

/// The blocks in which an id is met, each from the id's first place there.
#[derive(Default)]
pub(super) struct Sightings<'a> {
    pub(super) sound: Vec<&'a [u8]>,
    pub(super) failing: Vec<&'a [u8]>,
}

/// Some changes to the table, and how the blocks fare under them.
pub(super) struct Hypothesis<'a> {
    pub(super) table: &'a Table,
    blocks: &'a [&'a [u8]],
    /// The ids that are not read as the table says.
    pub(super) readings: BTreeMap<ActionId, Reading>,
    /// The number of blocks that are not sound.
    pub(super) failing: usize,
    pub(super) sightings: BTreeMap<ActionId, Sightings<'a>>,
}

impl<'a> Hypothesis<'a> {
    /// That nothing has changed.
    pub(super) fn unchanged(table: &'a Table, blocks: &'a [&'a [u8]]) -> Self {
        Self::new(table, blocks, BTreeMap::new())
    }

    fn new(
        table: &'a Table,
        blocks: &'a [&'a [u8]],
        readings: BTreeMap<ActionId, Reading>,
    ) -> Self {
        let mut hypothesis =
            Self { table, blocks, readings, failing: 0, sightings: BTreeMap::new() };
        for block in blocks {
            let mut first_places = BTreeMap::new();
            let is_sound = hypothesis.walk(block, None, |id, rest| {
                first_places.entry(id).or_insert(rest);
            });
            if !is_sound {
                hypothesis.failing += 1;
            }
            for (id, rest) in first_places {
                let sightings = hypothesis.sightings.entry(id).or_default();
                if is_sound {
                    sightings.sound.push(rest);
                } else {
                    sightings.failing.push(rest);
                }
            }
        }
        hypothesis
    }

    fn with(&self, guess: Guess) -> Self {
        let mut readings = self.readings.clone();
        if guess.reading == Reading::Unchanged {
            readings.remove(&guess.id);
        } else {
            readings.insert(guess.id, guess.reading);
        }
        Self::new(self.table, self.blocks, readings)
    }

    /// The same, but with `id` read as the table says.
    pub(super) fn without(&self, id: ActionId) -> Self {
        self.with(Guess { id, reading: Reading::Unchanged })
    }

    pub(super) fn reading_of(&self, id: ActionId) -> Reading {
        self.readings.get(&id).copied().unwrap_or(Reading::Unchanged)
    }

    /// Whether `block` is sound, if `guess` overrides the reading of its id. `see` is shown each id,
    /// with the block's bytes from there on.
    pub(super) fn walk(
        &self,
        mut block: &'a [u8],
        guess: Option<Guess>,
        mut see: impl FnMut(ActionId, &'a [u8]),
    ) -> bool {
        while let Some(id) = self.table.id(block) {
            see(id, block);
            let reading = match guess {
                Some(guess) if guess.id == id => guess.reading,
                _ => self.reading_of(id),
            };
            let Some(length) = reading.length(self.table, id, block) else { return false };
            block = &block[length..];
        }
        block.is_empty()
    }

    /// The best hypothesis that can be reached from this one.
    pub(super) fn search(self) -> Self {
        let mut steps_left = MOST_STEPS;
        let mut best = self.descend(&mut steps_left);
        let changed_ids: Vec<_> = best.readings.keys().copied().collect();
        for id in changed_ids {
            let retaken = best.without(id).descend(&mut steps_left);
            if (retaken.failing, retaken.total_cost()) < (best.failing, best.total_cost()) {
                best = retaken;
            }
        }
        // Among random bytes any size fits now and then, so a reading that mostly fails is dropped.
        while let Some(id) = best.readings.keys().copied().find(|id| best.is_vacant(*id)) {
            best = best.without(id);
        }
        best
    }

    /// Takes the best step until none helps.
    fn descend(mut self, steps_left: &mut usize) -> Self {
        while *steps_left > 0 {
            let mut ids = BTreeSet::from_iter(self.suspects());
            ids.extend(self.readings.keys());
            let Some(step) = ids.into_iter().filter_map(|id| self.best_step(id)).max() else {
                break;
            };
            let helps = step.gain > 0 || (step.gain == 0 && step.saving > 0);
            if !helps {
                break;
            }
            self = self.with(step.guess);
            *steps_left -= 1;
        }
        self
    }

    fn best_step(&self, id: ActionId) -> Option<Step> {
        let best = self.best_readings(id);
        let reading = *best.readings.first()?;
        let saving = self.cost(id, self.reading_of(id)) - self.cost(id, reading);
        Some(Step { gain: best.gain, saving, guess: Guess { id, reading } })
    }

    /// The ids that occur in failing blocks, the most frequent first.
    pub(super) fn suspects(&self) -> Vec<ActionId> {
        let mut suspects: Vec<_> =
            self.sightings.iter().filter(|(_, sightings)| !sightings.failing.is_empty()).collect();
        suspects.sort_by_key(|(_, sightings)| Reverse(sightings.failing.len()));
        suspects.into_iter().take(MOST_SUSPECTS).map(|(id, _)| *id).collect()
    }

    /// Tries every candidate on a few blocks, and those that do well on all blocks.
    pub(super) fn best_readings(&self, id: ActionId) -> BestReadings {
        let Some(sightings) = self.sightings.get(&id) else {
            return BestReadings { gain: 0, readings: vec![Reading::Unchanged] };
        };
        let candidates = self.candidates(id, sightings);
        let finalists = self.keep_best(id, &candidates, sightings, TRIAL_BLOCKS);
        let mut best = self.keep_best(id, &finalists.readings, sightings, usize::MAX);
        best.readings.sort_by_key(|reading| self.cost(id, *reading));
        best
    }

    fn keep_best(
        &self,
        id: ActionId,
        candidates: &[Reading],
        sightings: &Sightings<'a>,
        most_blocks: usize,
    ) -> BestReadings {
        let gain_of = |&reading: &Reading| self.gain(Guess { id, reading }, sightings, most_blocks);
        let gains: Vec<_> = candidates.iter().map(gain_of).collect();
        let top_gain = gains.iter().copied().max().unwrap_or(0);
        let slack = if most_blocks == TRIAL_BLOCKS { top_gain / TRIAL_SLACK_DIVISOR } else { 0 };
        let present_cost = self.cost(id, self.reading_of(id));

        let mut readings = Vec::new();
        for (&reading, gain) in candidates.iter().zip(gains) {
            let helps = gain > 0 || (gain == 0 && self.cost(id, reading) < present_cost);
            if helps && gain >= top_gain - slack {
                readings.push(reading);
            }
        }
        BestReadings { gain: top_gain, readings }
    }

    /// The blocks that `guess` mends less those that it spoils, estimated from at most `most_blocks`
    /// of each kind.
    fn gain(&self, guess: Guess, sightings: &Sightings<'a>, most_blocks: usize) -> i64 {
        let is_sound = |block: &'a [u8]| self.walk(block, Some(guess), |_, _| {});
        let mended = estimate(&sightings.failing, most_blocks, is_sound);
        // A first change to an id that mends nothing is a loss, however few blocks it spoils.
        if mended == 0 && !self.readings.contains_key(&guess.id) {
            return -1;
        }
        mended - estimate(&sightings.sound, most_blocks, |block| !is_sound(block))
    }

    fn candidates(&self, id: ActionId, sightings: &Sightings) -> Vec<Reading> {
        let smallest = self.table.empty_size(id);
        let grown = self.table.fixed_size(id).and_then(|size| size.checked_add_signed(MOST_ADDED));
        let largest = grown.unwrap_or(0).max(LARGEST_TRIED);

        let mut readings: BTreeSet<_> = (smallest..=largest).map(Reading::Sized).collect();
        for rest in sightings.failing.iter().take(BLOCK_ENDS_TRIED) {
            readings.insert(Reading::Sized(rest.len()));
        }
        for action in self.table.actions.values() {
            if let Some(size) = action.size {
                readings.insert(Reading::Sized(size));
            } else if action.id != id {
                readings.insert(Reading::Like(action.id));
            } else {
                let fields = action.placed_fields().map(|(offset, _)| Place::At(offset));
                for place in fields.chain([Place::End]) {
                    let changes = (-MOST_REMOVED..=MOST_ADDED).filter(|by| *by != 0);
                    readings.extend(changes.map(|by| Reading::Resized { place, by }));
                }
            }
        }
        readings.into_iter().chain([Reading::Unchanged]).collect()
    }

    fn total_cost(&self) -> i64 {
        self.readings.iter().map(|(id, reading)| self.cost(*id, *reading)).sum()
    }

    /// How much a reading claims. Actions grow more often than they shrink, and a neighbour moves in
    /// more often than a stranger.
    fn cost(&self, id: ActionId, reading: Reading) -> i64 {
        let cost = match reading {
            Reading::Unchanged => 0,
            Reading::Sized(size) => self.cost_of_size(id, size),
            Reading::Resized { by, .. } => cost::RESIZED + by.unsigned_abs(),
            Reading::Like(other)
                if !self.is_vacant(other) && !self.readings.contains_key(&other) =>
            {
                cost::COPIED
            }
            Reading::Like(other) if other.0.abs_diff(id.0) <= NEAR_IDS => cost::MOVED_NEARBY,
            Reading::Like(_) => cost::MOVED_FAR,
        };
        i64::try_from(cost).unwrap_or(i64::MAX)
    }

    fn cost_of_size(&self, id: ActionId, size: usize) -> usize {
        if let Some(old_size) = self.table.fixed_size(id) {
            let has_shrunk = size < old_size;
            return cost::RESIZED + size.abs_diff(old_size) + usize::from(has_shrunk);
        }
        let mut neighbours =
            self.table.actions.values().filter(|action| action.id.0.abs_diff(id.0) == 1);
        if self.table.actions.contains_key(&id)
            && neighbours.any(|action| action.size == Some(size))
        {
            cost::SIZE_OF_NEIGHBOUR
        } else {
            cost::NEW + size.min(cost::MOST_FOR_SIZE)
        }
    }

    /// Whether no sound block has `id`, or so few that they may be misread.
    pub(super) fn is_vacant(&self, id: ActionId) -> bool {
        self.sightings
            .get(&id)
            .is_none_or(|sightings| sightings.sound.len() <= sightings.failing.len())
    }
}

/// How many of `blocks` pass `test`, judging by at most `most` of them.
fn estimate<'a>(blocks: &[&'a [u8]], most: usize, test: impl Fn(&'a [u8]) -> bool) -> i64 {
    let stride = blocks.len().div_ceil(most).max(1);
    let passed = blocks.iter().step_by(stride).filter(|block| test(block)).count();
    i64::try_from(passed * stride).unwrap_or(i64::MAX)
}
