//! Chooses a few witnesses that together show all that an item can do.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use actionwire_schema::__private::{Branch, Coverage, FieldNumber, FieldValue, Trace};
use actionwire_schema::Sampler;

use super::witness::{Examiner, Witness, values_in_words, without_indices};

/// So many values are always invented, to choose the short ones from.
const FEWEST_SEEDS: u64 = 24;

/// What a witness can show.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Fact {
    Takes(Branch),
    /// A field has a number that a condition names, so a change of that number is noticed.
    Has(FieldNumber),
    /// The field with this path, less its indices, has a value that is not empty or zero.
    Fills(String),
    /// That field has a value which shows as a word, such as a variant of a hand-written enum.
    Names(String, String),
    /// It is an example with a length beyond one byte, which no invented witness has.
    IsLong,
}

impl Fact {
    /// Whether it is up to chance that an invented value shows it. A lock should not change with that.
    fn is_by_chance(&self) -> bool {
        matches!(self, Self::Fills(_) | Self::Names(..))
    }
}

/// Bytes that could be a witness.
struct Candidate {
    bytes: Vec<u8>,
    trace: Trace,
    is_example: bool,
}

impl Candidate {
    fn facts(&self, hints: &BTreeSet<FieldNumber>) -> BTreeSet<Fact> {
        const BLANK: [&str; 5] = ["0", "false", "None", "[]", "\"\""];
        let mut facts: BTreeSet<_> = self.trace.branches().map(Fact::Takes).collect();
        for value in &self.trace.values {
            facts.extend(hints.iter().filter(|hint| has(value, hint)).copied().map(Fact::Has));
            if !BLANK.contains(&value.text.as_str()) {
                facts.insert(Fact::Fills(without_indices(&value.path)));
            }
            if is_word(&value.text) {
                facts.insert(Fact::Names(without_indices(&value.path), value.text.clone()));
            }
        }
        if self.is_example && self.bytes.len() > u8::MAX.into() {
            facts.insert(Fact::IsLong);
        }
        facts
    }

    fn witness(&self) -> Witness {
        Witness { bytes: self.bytes.clone(), values: values_in_words(&self.trace.values) }
    }
}

fn has(value: &FieldValue, hint: &FieldNumber) -> bool {
    value.path.split(['.', '[']).any(|step| step == hint.field)
        && value.text == hint.number.to_string()
}

fn is_word(text: &str) -> bool {
    text.starts_with(char::is_uppercase) && text.chars().all(char::is_alphanumeric)
}

/// Invented values of an item.
struct Pool {
    candidates: Vec<Candidate>,
    /// The numbers that conditions name.
    hints: BTreeSet<FieldNumber>,
}

impl Pool {
    /// Invents values until they have every branch and hint, or no further one is in sight.
    fn of(examiner: &Examiner) -> Self {
        let mut pool = Self { candidates: Vec::new(), hints: BTreeSet::new() };
        let probe = examiner.probe;
        let shape = LazyCell::new(|| probe.layout.shape(probe.setting.version));
        let mut coverage = Coverage::default();
        let mut found = BTreeSet::new();
        let mut idle_seeds = 0;
        for seed in 0.. {
            let has_all = !pool.candidates.is_empty()
                && coverage.missing().next().is_none()
                && pool.hints.iter().all(|hint| found.contains(&Fact::Has(*hint)));
            if seed >= FEWEST_SEEDS && (has_all || idle_seeds >= coverage.patience()) {
                break;
            }
            idle_seeds += 1;
            let mut sampler = Sampler::brief(seed);
            let Some(value) =
                probe.sample(&mut sampler).or_else(|| probe.read_noise(&mut sampler, &shape))
            else {
                continue;
            };
            let Ok(bytes) = probe.encode(&*value) else { continue };
            let candidate = Candidate { trace: examiner.trace(&bytes), bytes, is_example: false };
            pool.hints.extend(sampler.usable_hints());
            coverage.add(&candidate.trace);

            let found_before = found.len();
            found.extend(candidate.facts(&pool.hints));
            if found.len() > found_before {
                idle_seeds = 0;
            } else if seed >= FEWEST_SEEDS {
                continue;
            }
            // A definition that does not read what it writes is for the generated tests to report.
            if examiner.change_of_bytes(&candidate.witness()).is_none() {
                pool.candidates.push(candidate);
            }
        }
        pool.add_examples(examiner);
        pool
    }

    fn add_examples(&mut self, examiner: &Examiner) {
        let probe = examiner.probe;
        for example in probe.layout.examples() {
            if example.version == probe.setting.version
                && probe.covers(&*example.value)
                && let Ok(bytes) = probe.encode(&*example.value)
            {
                let candidate =
                    Candidate { trace: examiner.trace(&bytes), bytes, is_example: true };
                if examiner.change_of_bytes(&candidate.witness()).is_none() {
                    self.candidates.push(candidate);
                }
            }
        }
    }

    /// What the candidates show, and these witnesses do not.
    fn facts_beyond(&self, witnesses: &[Witness], examiner: &Examiner) -> BTreeSet<Fact> {
        let mut facts: BTreeSet<_> =
            self.candidates.iter().flat_map(|candidate| candidate.facts(&self.hints)).collect();
        for Witness { bytes, .. } in witnesses {
            let known =
                Candidate { bytes: bytes.clone(), trace: examiner.trace(bytes), is_example: true };
            facts = &facts - &known.facts(&self.hints);
        }
        facts
    }

    /// Takes out the candidate that shows the most of `wanted` for its length, and strikes those off.
    fn take_best(&mut self, wanted: &mut BTreeSet<Fact>) -> Option<Witness> {
        /// A line costs the reader as much as so many further bytes.
        const LINE_COST: usize = 32;
        const PRECISION: usize = 1 << 20;
        let worth = |candidate: &Candidate| {
            let shown = candidate.facts(&self.hints).intersection(wanted).count();
            shown * PRECISION / (candidate.bytes.len() + LINE_COST)
        };
        let (_, best) = self.candidates.iter().map(worth).zip(0..).max()?;
        let best = self.candidates.swap_remove(best);
        self.candidates.retain(|other| other.bytes != best.bytes);
        *wanted = &*wanted - &best.facts(&self.hints);
        Some(best.witness())
    }
}

/// The witnesses for an item: those that it has `already`, and what they lack.
pub(super) fn choose(examiner: &Examiner, already: Vec<Witness>) -> Vec<Witness> {
    // One value can fit a wrong reading by chance.
    const FEWEST: usize = 2;
    let mut pool = Pool::of(examiner);
    let all_facts = pool.facts_beyond(&[], examiner);
    let mut wanted = pool.facts_beyond(&already, examiner);
    let is_fresh = already.is_empty();
    if !is_fresh {
        wanted.retain(|fact| !fact.is_by_chance());
    }
    let mut witnesses = already;
    while !wanted.is_empty()
        && let Some(witness) = pool.take_best(&mut wanted)
    {
        witnesses.push(witness);
    }
    while is_fresh
        && witnesses.len() < FEWEST
        && let Some(witness) = pool.take_best(&mut all_facts.clone())
    {
        witnesses.push(witness);
    }
    witnesses
}

/// Whether the witnesses take every branch of the item as it is now, and have every number that its
/// conditions name.
pub(super) fn are_complete(examiner: &Examiner, witnesses: &[Witness]) -> bool {
    let lacking = Pool::of(examiner).facts_beyond(witnesses, examiner);
    !witnesses.is_empty() && lacking.iter().all(Fact::is_by_chance)
}
