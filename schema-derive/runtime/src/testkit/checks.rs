//! What must hold of any value and its bytes.
//!
//! The values come from the declared examples and from a seeded [`Sampler`]. Each must survive a
//! round trip through bytes and through JSON, and have the size that is declared. Its bytes are then
//! cut and altered: whatever still decodes must encode to the same bytes. Last, values that are
//! spoiled on purpose must be refused.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::json::ThroughJson;
use crate::__private::looks_same;
use crate::hex::Hex;
use crate::{Example, Layout, Sampler};

/// Seeds per test.
const SEEDS: u64 = 32;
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

/// What sets one action of a table apart from a layout that stands alone.
pub(super) trait Specifics<A: Layout> {
    /// Invents a value, if the type can.
    fn sample(&self, sampler: &mut Sampler, version: A::Version) -> Option<A>;

    /// Whether a value is one of those under test.
    fn covers(&self, _value: &A) -> bool {
        true
    }

    /// Whether the refusal of a value has to name a field.
    fn has_fields(&self) -> bool {
        true
    }

    /// Whether an example is that of another action with the same layout.
    fn is_anothers(&self, _example: &Example<A::Version, A>) -> bool {
        false
    }

    /// Further checks of an example.
    fn check_example(&self, _example: &Example<A::Version, A>) -> Verdict {
        Ok(())
    }

    /// Further checks of a valid value and its bytes.
    fn check_value(&self, _value: &A, _bytes: &[u8], _version: A::Version) -> Verdict {
        Ok(())
    }
}

/// One action or layout in one version.
pub(super) struct Subject<'a, A: Layout> {
    pub(super) name: &'a str,
    pub(super) specifics: &'a dyn Specifics<A>,
    pub(super) version: A::Version,
    pub(super) json: Option<ThroughJson<A>>,
    /// The size that the model gives, unless it varies.
    pub(super) bits: Option<u64>,
    /// Whether a value may reach to the end of the input, so that a cut one can still be valid.
    pub(super) open_ended: bool,
}

impl<A: Layout> Subject<'_, A> {
    /// Runs every check, and panics if one fails.
    pub(super) fn check(&self) {
        let Self { name, version, .. } = *self;
        let mut examples = A::examples();
        examples.retain(|example| {
            self.specifics.covers(&example.value) && !self.specifics.is_anothers(example)
        });
        for example in &examples {
            self.run(format_args!("example {:#}", Hex(example.bytes)), &mut || {
                self.check_example(example)
            });
        }

        let first_seed: u64 = match std::env::var("ACTIONWIRE_SEED") {
            Ok(seed) => seed.parse().expect("ACTIONWIRE_SEED is a number"),
            Err(_) => 0,
        };
        let mut tried = 0;
        for turn in 0..SEEDS {
            let seed = first_seed.wrapping_add(turn);
            self.run(format_args!("seed {seed}"), &mut || {
                if self.check_seed(seed, &examples)? {
                    tried += 1;
                }
                if turn < SPOILED_SEEDS {
                    self.check_refusals(seed)?;
                }
                Ok(())
            });
        }
        assert!(
            tried >= FEWEST_FRUITFUL_SEEDS,
            "{name} in version {version}: only {tried} values could be tried. Name a generator with \
             `#[wire(sample = ..)]`, or declare an `#[example]` that still decodes when altered."
        );
    }

    /// Runs the checks of one `case`. If they fail or panic, it panics with the name of the case.
    fn run(&self, case: fmt::Arguments, checks: &mut dyn FnMut() -> Verdict) {
        let verdict = catch_unwind(AssertUnwindSafe(checks)).unwrap_or(Err("it panicked".into()));
        if let Err(failure) = verdict {
            panic!("{} in version {}, {case}: {failure}", self.name, self.version);
        }
    }

    fn check_example(&self, example: &Example<A::Version, A>) -> Verdict {
        self.specifics.check_example(example)?;
        if example.version != self.version {
            return Ok(());
        }
        same_bytes("the expected value", &self.check_value(&example.value)?, example.bytes)?;
        same_value("decoding", &self.decode(example.bytes)?, &example.value)
    }

    /// Tries an invented value or, failing that, altered examples. Returns whether there was a value.
    fn check_seed(&self, seed: u64, examples: &[Example<A::Version, A>]) -> Verdict<bool> {
        let mut sampler = Sampler::new(seed);
        if let Some(value) = self.specifics.sample(&mut sampler, self.version) {
            let bytes = self.check_value(&value)?;
            self.check_alterations(&bytes, &mut sampler)?;
            return Ok(true);
        }
        let mut decoded = Vec::new();
        for bytes in examples.iter().filter_map(|example| example.value.encode(self.version).ok()) {
            decoded.extend(self.check_alterations(&bytes, &mut sampler)?);
        }
        decoded.retain(|value| self.specifics.covers(value));
        for value in &decoded {
            self.check_value(value)?;
        }
        Ok(!decoded.is_empty())
    }

    /// Checks all that must hold of a valid value, and returns its bytes.
    fn check_value(&self, value: &A) -> Verdict<Vec<u8>> {
        let bytes = self.encode(value)?;
        let decoded = self.decode(&bytes)?;
        same_value("a round trip", &decoded, value)?;
        same_bytes("a round trip", &self.encode(&decoded)?, &bytes)?;
        self.check_size(value, &bytes)?;
        self.check_cuts(&bytes)?;
        if let Some(through_json) = self.json {
            let back =
                through_json(value).map_err(|error| format!("JSON fails on {value:?}: {error}"))?;
            same_value("JSON", &back, value)?;
            same_bytes("the value from JSON", &self.encode(&back)?, &bytes)?;
        }
        self.specifics.check_value(value, &bytes, self.version)?;
        Ok(bytes)
    }

    fn check_size(&self, value: &A, bytes: &[u8]) -> Verdict {
        if let Some(declared) = value.declared_size(self.version) {
            same_size("#[size]", declared as u64, bytes)?;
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
            match A::decode(cut, self.version) {
                Ok(value) if self.open_ended => {
                    same_bytes("a cut action", &self.encode(&value)?, cut)?;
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
    fn check_alterations(&self, bytes: &[u8], sampler: &mut Sampler) -> Verdict<Vec<A>> {
        let mut decoded = Vec::new();
        for _ in 0..ALTERATIONS {
            let altered = altered(bytes, sampler);
            let mut rest = altered.as_slice();
            if let Ok(value) = A::decode_next(&mut rest, self.version) {
                let read = &altered[..altered.len() - rest.len()];
                same_bytes("an altered action", &self.encode(&value)?, read)?;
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
            let Some(value) = self.specifics.sample(&mut sampler, self.version) else { break };
            if !sampler.is_spoiled() {
                // The value has made fewer offers than that, so each has been tried.
                break;
            }
            let mut buffer = EARLIER_BYTES.to_vec();
            match value.encode_into(&mut buffer, self.version) {
                Ok(()) => return Err(format!("this value should be refused: {value:?}")),
                Err(error) if error.field().is_none() && self.specifics.has_fields() => {
                    return Err(format!("a refusal names no field: {error}"));
                }
                Err(_) => same_bytes("the buffer after a refusal", &buffer, EARLIER_BYTES)?,
            }
        }
        Ok(())
    }

    fn encode(&self, value: &A) -> Verdict<Vec<u8>> {
        value.encode(self.version).map_err(|error| format!("{value:?} does not encode: {error}"))
    }

    fn decode(&self, bytes: &[u8]) -> Verdict<A> {
        A::decode(bytes, self.version)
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

pub(super) fn same_value<A: Layout>(what: &str, found: &A, expected: &A) -> Verdict {
    if found == expected || looks_same(found, expected) {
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
