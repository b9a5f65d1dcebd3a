use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::__private::looks_same;
use crate::hex::Hex;
use crate::model::Shape;
use crate::{ActionId, Actions, Example, Sampler, Version};

/// Seeds per test.
const SEEDS: u64 = 32;
/// Seeds for which every way to spoil the value is tried.
const SPOILED_SEEDS: u64 = 4;
/// Ways to spoil one value; the rest repeat the first ones, in later items of a list.
const SPOILS: usize = 48;
/// Altered copies of each encoding.
const ALTERATIONS: usize = 6;
/// Cuts tried at each end of an encoding, which for all but the longest is every cut.
const CUTS: usize = 128;

/// Sends a value through JSON and back.
pub type ThroughJson<A> = fn(&A) -> serde_json::Result<A>;

/// The [`ThroughJson`] of a format that opted in to serde.
pub fn through_json<A: Serialize + DeserializeOwned>(value: &A) -> serde_json::Result<A> {
    serde_json::from_str(&serde_json::to_string(value)?)
}

/// Runs every check on one action in one version.
///
/// # Panics
///
/// If one fails.
pub fn check<A: Actions>(name: &str, version_index: usize, json: Option<ThroughJson<A>>) {
    let version = A::Version::ALL[version_index];
    let schema = A::shape(version);
    let Shape::Choice { id, packed, arms } = schema else { panic!("{name} is not in a table") };
    let arm = arms.into_iter().find(|arm| arm.name == name).expect("the action exists here");
    let bits = arm.bits(id, packed);
    let shape = arm.shape.expect("an action has a layout");
    let subject = Subject {
        name,
        version,
        json,
        id: ActionId(arm.id),
        bits,
        open_ended: shape.is_open_ended(),
    };
    let run = |case: &dyn Display, checks: &mut dyn FnMut() -> Outcome| {
        let outcome = catch_unwind(AssertUnwindSafe(checks)).unwrap_or(Err("it panicked".into()));
        if let Err(failure) = outcome {
            panic!("{name} in version {version}, {case}: {failure}");
        }
    };

    let examples: Vec<_> =
        A::examples().into_iter().filter(|example| example.value.name() == name).collect();
    for example in &examples {
        run(&format_args!("example {:#}", Hex(example.bytes)), &mut || subject.example(example));
    }
    let first_seed: u64 = std::env::var("ACTIONWIRE_SEED")
        .map_or(0, |seed| seed.parse().expect("ACTIONWIRE_SEED is a number"));
    let mut tried = 0;
    for turn in 0..SEEDS {
        let seed = first_seed.wrapping_add(turn);
        run(&format_args!("seed {seed}"), &mut || {
            tried += subject.seeded(seed, &examples)?;
            if turn < SPOILED_SEEDS { subject.refusals(seed) } else { Ok(()) }
        });
    }
    assert!(
        tried >= SEEDS / 4,
        "{name} in version {version}: only {tried} values could be tried. Name a generator with \
         `#[wire(sample = ..)]`, or declare an `#[example]` that still decodes when altered."
    );
}

type Outcome<T = ()> = Result<T, String>;

struct Subject<'a, A: Actions> {
    name: &'a str,
    version: A::Version,
    json: Option<ThroughJson<A>>,
    id: ActionId,
    bits: Option<u64>,
    open_ended: bool,
}

impl<A: Actions> Subject<'_, A> {
    fn example(&self, example: &Example<A::Version, A>) -> Outcome {
        if example.value.id(example.version).is_none() {
            return Err(format!("the action has no id in version {}", example.version));
        }
        if example.version != self.version {
            return Ok(());
        }
        same_bytes("the expected value", &self.value(&example.value)?, example.bytes)?;
        same_value("decoding", &self.decode(example.bytes)?, &example.value)
    }

    /// Tries an invented value or, failing that, altered examples. Returns how many it tried.
    fn seeded(&self, seed: u64, examples: &[Example<A::Version, A>]) -> Outcome<u64> {
        let mut sampler = Sampler::new(seed);
        if let Some(value) = A::sample_named(self.name, &mut sampler, self.version) {
            let bytes = self.value(&value)?;
            return self.alterations(&bytes, &mut sampler).map(|_| 1);
        }
        let mut decoded = Vec::new();
        for bytes in examples.iter().filter_map(|example| example.value.encode(self.version).ok()) {
            decoded.extend(self.alterations(&bytes, &mut sampler)?);
        }
        decoded.retain(|value| value.name() == self.name);
        decoded.iter().try_for_each(|value| self.value(value).map(drop))?;
        Ok((!decoded.is_empty()).into())
    }

    /// Checks all that must hold of a valid value, and returns its bytes.
    fn value(&self, value: &A) -> Outcome<Vec<u8>> {
        let bytes = self.encode(value)?;
        let decoded = self.decode(&bytes)?;
        same_value("a round trip", &decoded, value)?;
        same_bytes("a round trip", &self.encode(&decoded)?, &bytes)?;
        self.id_and_size(value, &bytes)?;
        self.cuts(&bytes)?;
        if let Some(through_json) = self.json {
            let back =
                through_json(value).map_err(|error| format!("JSON fails on {value:?}: {error}"))?;
            same_value("JSON", &back, value)?;
            same_bytes("the value from JSON", &self.encode(&back)?, &bytes)?;
        }
        if let Some(outcome) = A::through_era(&bytes, self.version) {
            let (widened, written) =
                outcome.map_err(|error| format!("the era variant fails: {error}"))?;
            same_value("the era variant", &widened, value)?;
            same_bytes("the era variant", &written, &bytes)?;
        }
        for &other in A::Version::ALL.iter().filter(|other| value.id(**other).is_none()) {
            if value.encode(other).is_ok() {
                return Err(format!("it is written in version {other}, where it has no id"));
            }
        }
        Ok(bytes)
    }

    fn id_and_size(&self, value: &A, bytes: &[u8]) -> Outcome {
        let written = A::explain(bytes, self.version).spans.first().map(|span| span.value.clone());
        if value.id(self.version) != Some(self.id) || written != Some(self.id.0.to_string()) {
            return Err(format!("the id is {}, but {written:?} is written", self.id));
        }
        let modelled = self.bits.and_then(|bits| usize::try_from(bits.div_ceil(8)).ok());
        for (source, size) in
            [("#[size]", value.declared_size(self.version)), ("the model", modelled)]
        {
            if let Some(size) = size.filter(|size| *size != bytes.len()) {
                return Err(format!(
                    "{source} says {size} bytes, but {} are written: {:#}",
                    bytes.len(),
                    Hex(bytes)
                ));
            }
        }
        Ok(())
    }

    fn cuts(&self, bytes: &[u8]) -> Outcome {
        for length in
            (0..bytes.len()).filter(|length| *length < CUTS || bytes.len() - length < CUTS)
        {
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
    fn alterations(&self, bytes: &[u8], sampler: &mut Sampler) -> Outcome<Vec<A>> {
        let mut decoded = Vec::new();
        for _ in 0..ALTERATIONS {
            let mut altered = bytes.to_vec();
            if let Some(byte) = altered.get_mut(sampler.below(bytes.len())) {
                *byte ^= if sampler.flag() { 1 << sampler.below(8) } else { sampler.bytes(1)[0] };
            }
            let extra = sampler.below(2) * sampler.below(17);
            altered.extend(sampler.bytes(extra));
            let mut rest = altered.as_slice();
            if let Ok(value) = A::decode_next(&mut rest, self.version) {
                same_bytes(
                    "an altered action",
                    &self.encode(&value)?,
                    &altered[..altered.len() - rest.len()],
                )?;
                decoded.push(value);
            }
        }
        Ok(decoded)
    }

    fn refusals(&self, seed: u64) -> Outcome {
        for offer in 0..SPOILS {
            let mut sampler = Sampler::spoiling(seed, offer);
            let value = A::sample_named(self.name, &mut sampler, self.version);
            let Some(value) = value.filter(|_| sampler.is_spoiled()) else { break };
            let mut buffer = vec![0xAA];
            match value.encode_into(&mut buffer, self.version) {
                Ok(()) => return Err(format!("this value should be refused: {value:?}")),
                Err(error) if error.field().is_none() => {
                    return Err(format!("a refusal names no field: {error}"));
                }
                Err(_) => same_bytes("the buffer after a refusal", &buffer, &[0xAA])?,
            }
        }
        Ok(())
    }

    fn encode(&self, value: &A) -> Outcome<Vec<u8>> {
        value.encode(self.version).map_err(|error| format!("{value:?} does not encode: {error}"))
    }

    fn decode(&self, bytes: &[u8]) -> Outcome<A> {
        A::decode(bytes, self.version)
            .map_err(|error| format!("{:#} does not decode: {error}", Hex(bytes)))
    }
}

fn same_value<A: Actions>(what: &str, found: &A, expected: &A) -> Outcome {
    if found == expected || looks_same(found, expected) {
        return Ok(());
    }
    Err(format!("{what} gives another value\n expected: {expected:?}\n    found: {found:?}"))
}

fn same_bytes(what: &str, found: &[u8], expected: &[u8]) -> Outcome {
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
