//! What must hold of any value and its bytes.
//!
//! The values come from the declared examples and from a seeded [`Sampler`]. Each must survive a
//! round trip through bytes and through JSON, and have the size that is declared. Its bytes are then
//! cut and altered: whatever still decodes must encode to the same bytes. Last, values that are
//! spoiled on purpose must be refused. If these values have left a branch out, further seeds are searched
//! for values that take it.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::subjects::{AnyExample, Subject};
use crate::__private::looks_same;
use crate::Sampler;
use crate::hex::Hex;
use crate::probe::{AnyValue, Coverage, Detail, Probe, Setting};

/// Seeds per test.
pub(super) const SEEDS: u64 = 32;
/// A test fails if fewer of its seeds give a value to try.
const FEWEST_FRUITFUL_SEEDS: u64 = SEEDS / 4;
/// Seeds for which every way to spoil the value is tried.
const SPOILED_SEEDS: u64 = 4;
/// Ways to spoil one value; the rest repeat the first ones, in later items of a list.
const MOST_OFFERS: usize = 48;
/// Altered copies of each encoding.
const ALTERATIONS: usize = 6;
/// The most bytes that are added to the end of an altered copy.
const MOST_ADDED_BYTES: usize = 16;
/// Cuts tried at each end of even the longest encoding.
const FEWEST_CUTS: usize = 2;
/// Cuts tried at each end of an encoding, which for all but the longest is every cut.
const MOST_CUTS: usize = 128;
/// Each cut is decoded anew, so a long encoding gets only as many as add up to these bytes.
const BYTES_FOR_CUTS: usize = 128 << 10;

/// The result of a check. The error says what does not hold.
pub(super) type Verdict<T = ()> = Result<T, String>;

fn first_seed() -> u64 {
    match std::env::var("ACTIONWIRE_SEED") {
        Ok(seed) => seed.parse().expect("ACTIONWIRE_SEED is a number"),
        Err(_) => 0,
    }
}

impl Subject<'_> {
    /// Runs every check. Gives the branches that the values took.
    pub(super) fn check(&self) -> Verdict<Coverage> {
        self.check_examples()?;
        self.demand_values(self.check_seeds(SEEDS)?)?;
        self.check_branches()
    }

    pub(super) fn check_examples(&self) -> Verdict {
        self.examples.iter().try_for_each(|example| self.check_example(example))
    }

    pub(super) fn check_example(&self, example: &AnyExample) -> Verdict {
        self.run(format_args!("example {:#}", Hex(example.bytes)), || {
            if example.version == self.probe.setting.version {
                let written = self.check_value(&*example.value)?;
                same_bytes("the expected value", &written, example.bytes)?;
                return same_value("decoding", &*self.decode(example.bytes)?, &*example.value);
            }
            // An action has no test in a version that lacks it, so an example there is noticed here.
            let setting = Setting { version: example.version, ..self.probe.setting };
            match (Probe { setting, ..self.probe }).encode(&*example.value) {
                Ok(_) => Ok(()),
                Err(error) => Err(format!("{:?} does not encode: {error}", example.value)),
            }
        })
    }

    /// Tries so many seeds, and counts those that gave a value.
    pub(super) fn check_seeds(&self, seeds: u64) -> Verdict<u64> {
        let mut fruitful = 0;
        for turn in 0..seeds {
            let seed = first_seed().wrapping_add(turn);
            self.run(format_args!("seed {seed}"), || {
                if self.check_seed(seed)? {
                    fruitful += 1;
                }
                if turn < SPOILED_SEEDS {
                    self.check_refusals(seed)?;
                }
                Ok(())
            })?;
        }
        Ok(fruitful)
    }

    pub(super) fn demand_values(&self, fruitful_seeds: u64) -> Verdict {
        if fruitful_seeds >= FEWEST_FRUITFUL_SEEDS {
            return Ok(());
        }
        Err(format!(
            "{self}: only {fruitful_seeds} values could be tried. Declare an `#[example]`, or name a \
             generator with `#[wire(sample = ..)]`."
        ))
    }

    /// Searches for values until each branch is taken or none is in sight, and checks those that
    /// take one first.
    pub(super) fn check_branches(&self) -> Verdict<Coverage> {
        let mut coverage = Coverage::default();
        for example in &self.examples {
            if let Ok(bytes) = self.probe.encode(&*example.value) {
                coverage.add(&self.probe.trace(&bytes, Detail::Branches));
            }
        }
        let mut turn = 0;
        let mut idle_turns = 0;
        while turn < SEEDS
            || (coverage.missing().next().is_some() && idle_turns < coverage.patience())
        {
            let seed = first_seed().wrapping_add(turn);
            turn += 1;
            idle_turns += 1;
            self.run(format_args!("seed {seed}"), || {
                let Some(value) = self.probe.sample(&mut Sampler::new(seed)) else { return Ok(()) };
                if coverage.add(&self.probe.trace(&self.encode(&*value)?, Detail::Branches)) {
                    idle_turns = 0;
                    self.check_seed(seed)?;
                }
                Ok(())
            })?;
        }
        Ok(coverage)
    }

    /// Runs the checks of one `case`. If they fail or panic, the error has the name of the case.
    fn run(&self, case: fmt::Arguments, checks: impl FnOnce() -> Verdict) -> Verdict {
        let verdict = catch_unwind(AssertUnwindSafe(checks)).unwrap_or(Err("it panicked".into()));
        verdict.map_err(|failure| format!("{self}, {case}: {failure}"))
    }

    /// Tries an invented value or, failing that, altered examples. Returns whether there was a value.
    fn check_seed(&self, seed: u64) -> Verdict<bool> {
        let mut sampler = Sampler::new(seed);
        let invented = self.probe.sample(&mut sampler);
        let mut altered = Vec::new();
        if let Some(value) = &invented {
            altered = self.check_alterations(&self.check_value(&**value)?, &mut sampler)?;
            if !sampler.has_used_example() {
                return Ok(true);
            }
        } else {
            for example in &self.examples {
                if let Ok(bytes) = self.probe.encode(&*example.value) {
                    altered.extend(self.check_alterations(&bytes, &mut sampler)?);
                }
            }
        }
        altered.retain(|value| self.probe.covers(&**value));
        for value in &altered {
            self.check_value(&**value)?;
        }
        Ok(invented.is_some() || !altered.is_empty())
    }

    /// Checks all that must hold of a valid value, and returns its bytes.
    fn check_value(&self, value: &dyn AnyValue) -> Verdict<Vec<u8>> {
        let bytes = self.encode(value)?;
        let decoded = self.decode(&bytes)?;
        same_value("a round trip", &*decoded, value)?;
        same_bytes("a round trip", &self.encode(&*decoded)?, &bytes)?;
        self.check_size(value, &bytes)?;
        self.check_cuts(&bytes)?;
        if let Some(check_typed) = self.check_typed {
            check_typed(value, &bytes)?;
        }
        Ok(bytes)
    }

    fn check_size(&self, value: &dyn AnyValue, bytes: &[u8]) -> Verdict {
        let version = self.probe.setting.version;
        if let Some(declared) = value.declared_size(version) {
            same_size("#[size]", declared as u64, bytes)?;
        }
        if self.action_sizes_count_all
            && let Some(action) = value.action()
            && let Some(declared) = action.value.declared_size(version)
        {
            same_size("the action's #[size]", declared as u64, bytes)?;
        }
        if let Some(bits) = self.bits {
            same_size("the model", bits.div_ceil(8), bytes)?;
        }
        Ok(())
    }

    /// Checks that the bytes do not decode when their end is missing, unless the value is open-ended.
    fn check_cuts(&self, bytes: &[u8]) -> Verdict {
        let cuts = (BYTES_FOR_CUTS / bytes.len().max(1)).clamp(FEWEST_CUTS, MOST_CUTS);
        let is_near_an_end = |length: &usize| *length < cuts || bytes.len() - length < cuts;
        for length in (0..bytes.len()).filter(is_near_an_end) {
            let cut = &bytes[..length];
            match self.probe.decode(cut) {
                // Without its sub-id, an action may be another one that has the same id.
                Ok(value) if self.open_ended || !self.probe.covers(&*value) => {
                    same_bytes("a cut action", &self.encode(&*value)?, cut)?;
                }
                Ok(value) => {
                    return Err(format!("cut to {length} bytes, it still decodes: {value:?}"));
                }
                Err(_) => {}
            }
        }
        Ok(())
    }

    /// Checks that altered bytes, if they decode, encode to themselves. Returns those values.
    fn check_alterations(
        &self,
        bytes: &[u8],
        sampler: &mut Sampler,
    ) -> Verdict<Vec<Box<dyn AnyValue>>> {
        let mut decoded = Vec::new();
        for _ in 0..ALTERATIONS {
            let altered = altered(bytes, sampler);
            let mut rest = altered.as_slice();
            if let Ok(value) = self.probe.layout.decode_next(&mut rest, self.probe.setting) {
                let read = &altered[..altered.len() - rest.len()];
                same_bytes("an altered action", &self.encode(&*value)?, read)?;
                decoded.push(value);
            }
        }
        Ok(decoded)
    }

    /// Spoils the seed's value in each way that is offered. Writing must refuse it, name the field,
    /// and leave the buffer as it was.
    fn check_refusals(&self, seed: u64) -> Verdict {
        const EARLIER_BYTES: &[u8] = &[0xAA];
        for offer in 0..MOST_OFFERS {
            let mut sampler = Sampler::spoiling(seed, offer);
            let Some(value) = self.probe.sample(&mut sampler) else { break };
            if !sampler.is_spoiled() {
                // The value has made fewer offers than that, so each has been tried.
                break;
            }
            let mut buffer = EARLIER_BYTES.to_vec();
            match value.encode_into(&mut buffer, self.probe.setting) {
                Ok(()) => return Err(format!("this value should be refused: {value:?}")),
                Err(error) if error.field().is_none() && self.has_fields => {
                    return Err(format!("a refusal names no field: {error}"));
                }
                Err(_) => same_bytes("the buffer after a refusal", &buffer, EARLIER_BYTES)?,
            }
        }
        Ok(())
    }

    fn encode(&self, value: &dyn AnyValue) -> Verdict<Vec<u8>> {
        self.probe.encode(value).map_err(|error| format!("{value:?} does not encode: {error}"))
    }

    fn decode(&self, bytes: &[u8]) -> Verdict<Box<dyn AnyValue>> {
        self.probe
            .decode(bytes)
            .map_err(|error| format!("{:#} does not decode: {error}", Hex(bytes)))
    }
}

/// A copy in which one bit or one byte is changed. One time in two, it also has bytes added.
fn altered(bytes: &[u8], sampler: &mut Sampler) -> Vec<u8> {
    let mut altered = bytes.to_vec();
    if let Some(byte) = altered.get_mut(sampler.below(bytes.len())) {
        let flipped_bits = if sampler.flag() { 1 << sampler.below(8) } else { sampler.bytes(1)[0] };
        *byte ^= flipped_bits;
    }
    if sampler.flag() {
        let length = sampler.below(MOST_ADDED_BYTES + 1);
        altered.extend(sampler.bytes(length));
    }
    altered
}

fn same_size(who: &str, size: u64, bytes: &[u8]) -> Verdict {
    if size == bytes.len() as u64 {
        return Ok(());
    }
    Err(format!("{who} says {size} bytes, but {} are written: {:#}", bytes.len(), Hex(bytes)))
}

pub(super) fn same_value(what: &str, found: &dyn AnyValue, expected: &dyn AnyValue) -> Verdict {
    if found.equals(expected) || looks_same(&found, &expected) {
        return Ok(());
    }
    Err(format!("{what} gives another value\n expected: {expected:?}\n    found: {found:?}"))
}

pub(super) fn same_bytes(what: &str, found: &[u8], expected: &[u8]) -> Verdict {
    if found == expected {
        return Ok(());
    }
    let first =
        found.iter().zip(expected).take_while(|(found, expected)| found == expected).count();
    Err(format!(
        "{what} gives other bytes, first at byte {first}\n expected: {:#}\n    found: {:#}",
        Hex(expected),
        Hex(found)
    ))
}
