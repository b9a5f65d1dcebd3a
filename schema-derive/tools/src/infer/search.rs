//! A greedy search for the readings under which most blocks split exactly.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use actionwire_schema::ActionId;

use super::table::{Reading, Table};

const MOST_STEPS: usize = 64;
/// In each step, only the ids that most failing blocks have are tried.
const MOST_SUSPECTS: usize = 24;
/// A guess is first tried on so many failing and so many sound blocks.
const TRIAL_BLOCKS: usize = 96;
const MOST_ADDED: isize = 32;
const MOST_REMOVED: isize = 16;
const LARGEST_TRIED: usize = 64;

pub(super) type Readings = BTreeMap<ActionId, Reading>;

/// A guess at an id; `None` is the table's own reading.
pub(super) type Guess = (ActionId, Option<Reading>);

/// How the blocks fare under some readings.
pub(super) struct State<'a> {
    table: &'a Table,
    blocks: &'a [&'a [u8]],
    pub(super) readings: Readings,
    pub(super) failing: usize,
    pub(super) met: BTreeMap<ActionId, Met<'a>>,
}

/// The blocks in which an id is met, each from its first place there.
#[derive(Default)]
pub(super) struct Met<'a> {
    pub(super) sound: Vec<&'a [u8]>,
    pub(super) failing: Vec<&'a [u8]>,
}

impl<'a> State<'a> {
    pub(super) fn new(table: &'a Table, blocks: &'a [&'a [u8]], readings: Readings) -> Self {
        let mut state = Self { table, blocks, readings, failing: 0, met: BTreeMap::new() };
        let mut firsts = BTreeMap::new();
        for block in blocks {
            let is_sound = state.walk(block, None, |id, rest| {
                firsts.entry(id).or_insert(rest);
            });
            state.failing += usize::from(!is_sound);
            for (id, rest) in std::mem::take(&mut firsts) {
                let met = state.met.entry(id).or_default();
                if is_sound { &mut met.sound } else { &mut met.failing }.push(rest);
            }
        }
        state
    }

    /// Whether `block` splits. `see` is shown each id, with the block's bytes from there on.
    pub(super) fn walk(
        &self,
        mut block: &'a [u8],
        guess: Option<Guess>,
        mut see: impl FnMut(ActionId, &'a [u8]),
    ) -> bool {
        while let Some((id, _)) = self.table.id(block) {
            see(id, block);
            let reading = match guess {
                Some((guessed, reading)) if guessed == id => reading,
                _ => self.readings.get(&id).copied(),
            };
            let Some(length) = self.table.length(block, id, reading) else { return false };
            block = &block[length..];
        }
        block.is_empty()
    }

    pub(super) fn with(&self, (id, reading): Guess) -> Self {
        let mut readings = self.readings.clone();
        readings.remove(&id);
        readings.extend(reading.map(|reading| (id, reading)));
        Self::new(self.table, self.blocks, readings)
    }

    /// Takes the best step until none helps.
    fn descend(mut self, steps: &mut usize) -> Self {
        while *steps < MOST_STEPS {
            let mut suspects = BTreeSet::from_iter(self.suspects());
            suspects.extend(self.readings.keys());
            let guesses = suspects.into_iter().filter_map(|id| {
                let (gain, readings) = self.best(id);
                let guess = (id, *readings.first()?);
                let saving = self.cost((id, self.readings.get(&id).copied())) - self.cost(guess);
                Some(((gain, saving), guess))
            });
            match guesses.max() {
                Some((worth, guess)) if worth > (0, 0) => self = self.with(guess),
                _ => break,
            }
            *steps += 1;
        }
        self
    }

    fn badness(&self) -> (usize, i64) {
        (self.failing, self.readings.iter().map(|(id, own)| self.cost((*id, Some(*own)))).sum())
    }

    pub(super) fn search(mut self) -> Self {
        let steps = &mut 0;
        self = self.descend(steps);
        // An early step may have covered for several changes, so each is taken anew among the others.
        for id in self.readings.keys().copied().collect::<Vec<_>>() {
            let retaken = self.with((id, None)).descend(steps);
            if retaken.badness() < self.badness() {
                self = retaken;
            }
        }
        // Among random bytes, any size fits now and then.
        while let Some(id) = self.readings.keys().copied().find(|id| self.is_vacant(*id)) {
            self = self.with((id, None));
        }
        self
    }

    pub(super) fn suspects(&self) -> Vec<ActionId> {
        let mut ids: Vec<_> = self.met.iter().filter(|(_, met)| !met.failing.is_empty()).collect();
        ids.sort_by_key(|(_, met)| Reverse(met.failing.len()));
        ids.into_iter().take(MOST_SUSPECTS).map(|(id, _)| *id).collect()
    }

    /// How many more blocks the best readings of `id` split, and those readings, cheapest first.
    pub(super) fn best(&self, id: ActionId) -> (i64, Vec<Option<Reading>>) {
        let Some(met) = self.met.get(&id) else { return (0, vec![None]) };
        let mut best = (0, self.candidates(id, met));
        for most in [TRIAL_BLOCKS, usize::MAX] {
            let gains: Vec<_> = best.1.iter().map(|own| self.gain((id, *own), met, most)).collect();
            let top = gains.iter().copied().max().unwrap_or(0);
            // A trial can miss the few blocks that tell two readings apart.
            let slack = if most == TRIAL_BLOCKS { top / 16 } else { 0 };
            let is_kept = |own: &Option<Reading>, gain| {
                let is_cheaper =
                    self.cost((id, *own)) < self.cost((id, self.readings.get(&id).copied()));
                gain >= top - slack && (gain > 0 || (gain == 0 && is_cheaper))
            };
            let kept = best.1.iter().zip(gains).filter(|(own, gain)| is_kept(own, *gain));
            best = (top, kept.map(|(own, _)| *own).collect());
        }
        best.1.sort_by_key(|own| self.cost((id, *own)));
        best
    }

    /// Estimated from at most `most` blocks of each kind.
    fn gain(&self, guess: Guess, met: &Met<'a>, most: usize) -> i64 {
        let count = |blocks: &[&'a [u8]], outcome| {
            let stride = blocks.len().div_ceil(most).max(1);
            let trial = blocks.iter().step_by(stride);
            let changed = trial.filter(|block| self.walk(block, Some(guess), |_, _| {}) == outcome);
            i64::try_from(changed.count() * stride).unwrap_or(i64::MAX)
        };
        match count(&met.failing, true) {
            0 if !self.readings.contains_key(&guess.0) => -1,
            mended => mended - count(&met.sound, false),
        }
    }

    fn candidates(&self, id: ActionId, met: &Met) -> Vec<Option<Reading>> {
        let entry = self.table.entries.get(&id);
        let least = self.table.id_bytes(id).len();
        let largest = entry.and_then(|entry| entry.size?.checked_add_signed(MOST_ADDED));
        let whole = met.failing.iter().take(8).map(|block| block.len());
        let known = self.table.entries.values().filter_map(|entry| entry.size);
        let sizes = (least..=largest.unwrap_or(0).max(LARGEST_TRIED)).chain(whole).chain(known);
        let mut readings: BTreeSet<_> = sizes.map(Reading::Sized).collect();
        let varying = self.table.entries.values().filter(|own| own.size.is_none() && own.id != id);
        readings.extend(varying.map(|own| Reading::Like(own.id)));
        if let Some(entry) = entry.filter(|entry| entry.size.is_none()) {
            for at in entry.placed().map(|(at, _)| Some(at)).chain([None]) {
                let changes = (-MOST_REMOVED..=MOST_ADDED).filter(|by| *by != 0);
                readings.extend(changes.map(|by| Reading::Resized { at, by }));
            }
        }
        readings.into_iter().map(Some).chain([None]).collect()
    }

    /// How much a guess claims. Of two that split as much, the cheaper is taken: actions grow more
    /// often than they shrink, and a neighbour moves in more often than a stranger.
    fn cost(&self, (id, reading): Guess) -> i64 {
        let entry = self.table.entries.get(&id);
        let cost = match (reading, entry.and_then(|entry| entry.size)) {
            (None, _) => 0,
            (Some(Reading::Sized(size)), Some(old)) => {
                100 + size.abs_diff(old) + usize::from(size < old)
            }
            (Some(Reading::Resized { by, .. }), _) => 100 + by.unsigned_abs(),
            (Some(Reading::Like(other)), _) => {
                // An action that is still found under its old id has not moved.
                let has_stayed = !self.is_vacant(other) && !self.readings.contains_key(&other);
                let is_near = other.0.abs_diff(id.0) <= 2;
                if is_near && !has_stayed { 100 } else { 150 + 200 * usize::from(has_stayed) }
            }
            (Some(Reading::Sized(size)), None)
                if self
                    .table
                    .entries
                    .values()
                    .any(|own| own.size == Some(size) && own.id.0.abs_diff(id.0) == 1)
                    && entry.is_some() =>
            {
                101
            }
            (Some(Reading::Sized(size)), None) => 160 + size.min(100),
        };
        i64::try_from(cost).unwrap_or(i64::MAX)
    }

    /// Whether no sound block has `id`, or so few that they may be misread.
    pub(super) fn is_vacant(&self, id: ActionId) -> bool {
        self.met.get(&id).is_none_or(|met| met.sound.len() <= met.failing.len())
    }
}
