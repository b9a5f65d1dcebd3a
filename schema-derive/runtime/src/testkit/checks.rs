//! What must hold of any value and its bytes.

use std::fmt::Display;
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::__private::looks_same;
use crate::hex::Hex;
use crate::{Example, Layout, Sampler};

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
/// Each cut is decoded anew, so a long encoding gets only as many as add up to these bytes.
const BYTES_FOR_CUTS: usize = 128 << 10;

/// Sends a value through JSON and back.
pub type ThroughJson<A> = fn(&A) -> serde_json::Result<A>;

/// The [`ThroughJson`] of a format that opted in to serde.
pub fn through_json<A: Serialize + DeserializeOwned>(value: &A) -> serde_json::Result<A> {
    serde_json::from_str(&serde_json::to_string(value)?)
}

/// `JsonOf::<T>::JSON` is the inherent constant where that applies, and otherwise the trait's.
pub struct JsonOf<T>(PhantomData<T>);

impl<T: Serialize + DeserializeOwned> JsonOf<T> {
    /// The way through JSON.
    pub const JSON: Option<ThroughJson<T>> = Some(through_json);
}

/// The other half of [`JsonOf`].
pub trait WithoutJson<T> {
    /// There is no way through JSON.
    const JSON: Option<ThroughJson<T>> = None;
}

impl<T> WithoutJson<T> for JsonOf<T> {}

pub(super) type Outcome<T = ()> = Result<T, String>;

/// What sets one action of a table apart from a layout that stands alone.
pub(super) trait Kind<A: Layout> {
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

    fn check_example(&self, _example: &Example<A::Version, A>) -> Outcome {
        Ok(())
    }

    fn check_value(&self, _value: &A, _bytes: &[u8], _version: A::Version) -> Outcome {
        Ok(())
    }
}

/// One action or layout in one version.
pub(super) struct Subject<'a, A: Layout> {
    pub(super) name: &'a str,
    pub(super) kind: &'a dyn Kind<A>,
    pub(super) version: A::Version,
    pub(super) json: Option<ThroughJson<A>>,
    pub(super) bits: Option<u64>,
    pub(super) open_ended: bool,
}

impl<A: Layout> Subject<'_, A> {
    /// Runs every check, and panics if one fails.
    pub(super) fn check(&self) {
        let Self { name, version, .. } = *self;
        let run = |case: &dyn Display, checks: &mut dyn FnMut() -> Outcome| {
            let outcome =
                catch_unwind(AssertUnwindSafe(checks)).unwrap_or(Err("it panicked".into()));
            if let Err(failure) = outcome {
                panic!("{name} in version {version}, {case}: {failure}");
            }
        };

        let mut examples = A::examples();
        examples
            .retain(|example| self.kind.covers(&example.value) && !self.kind.is_anothers(example));
        for example in &examples {
            run(&format_args!("example {:#}", Hex(example.bytes)), &mut || self.example(example));
        }
        let first_seed: u64 = std::env::var("ACTIONWIRE_SEED")
            .map_or(0, |seed| seed.parse().expect("ACTIONWIRE_SEED is a number"));
        let mut tried = 0;
        for turn in 0..SEEDS {
            let seed = first_seed.wrapping_add(turn);
            run(&format_args!("seed {seed}"), &mut || {
                tried += self.seeded(seed, &examples)?;
                if turn < SPOILED_SEEDS { self.refusals(seed) } else { Ok(()) }
            });
        }
        assert!(
            tried >= SEEDS / 4,
            "{name} in version {version}: only {tried} values could be tried. Name a generator with \
             `#[wire(sample = ..)]`, or declare an `#[example]` that still decodes when altered."
        );
    }

    fn example(&self, example: &Example<A::Version, A>) -> Outcome {
        self.kind.check_example(example)?;
        if example.version != self.version {
            return Ok(());
        }
        same_bytes("the expected value", &self.value(&example.value)?, example.bytes)?;
        same_value("decoding", &self.decode(example.bytes)?, &example.value)
    }

    /// Tries an invented value or, failing that, altered examples. Returns how many it tried.
    fn seeded(&self, seed: u64, examples: &[Example<A::Version, A>]) -> Outcome<u64> {
        let mut sampler = Sampler::new(seed);
        if let Some(value) = self.kind.sample(&mut sampler, self.version) {
            let bytes = self.value(&value)?;
            return self.alterations(&bytes, &mut sampler).map(|_| 1);
        }
        let mut decoded = Vec::new();
        for bytes in examples.iter().filter_map(|example| example.value.encode(self.version).ok()) {
            decoded.extend(self.alterations(&bytes, &mut sampler)?);
        }
        decoded.retain(|value| self.kind.covers(value));
        decoded.iter().try_for_each(|value| self.value(value).map(drop))?;
        Ok((!decoded.is_empty()).into())
    }

    /// Checks all that must hold of a valid value, and returns its bytes.
    fn value(&self, value: &A) -> Outcome<Vec<u8>> {
        let bytes = self.encode(value)?;
        let decoded = self.decode(&bytes)?;
        same_value("a round trip", &decoded, value)?;
        same_bytes("a round trip", &self.encode(&decoded)?, &bytes)?;
        self.size(value, &bytes)?;
        self.cuts(&bytes)?;
        if let Some(through_json) = self.json {
            let back =
                through_json(value).map_err(|error| format!("JSON fails on {value:?}: {error}"))?;
            same_value("JSON", &back, value)?;
            same_bytes("the value from JSON", &self.encode(&back)?, &bytes)?;
        }
        self.kind.check_value(value, &bytes, self.version).map(|()| bytes)
    }

    fn size(&self, value: &A, bytes: &[u8]) -> Outcome {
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
        let cuts = (BYTES_FOR_CUTS / bytes.len().max(1)).clamp(2, CUTS);
        for length in
            (0..bytes.len()).filter(|length| *length < cuts || bytes.len() - length < cuts)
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
            let value = self.kind.sample(&mut sampler, self.version);
            let Some(value) = value.filter(|_| sampler.is_spoiled()) else { break };
            let mut buffer = vec![0xAA];
            match value.encode_into(&mut buffer, self.version) {
                Ok(()) => return Err(format!("this value should be refused: {value:?}")),
                Err(error) if error.field().is_none() && self.kind.has_fields() => {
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

pub(super) fn same_value<A: Layout>(what: &str, found: &A, expected: &A) -> Outcome {
    if found == expected || looks_same(found, expected) {
        return Ok(());
    }
    Err(format!("{what} gives another value\n expected: {expected:?}\n    found: {found:?}"))
}

pub(super) fn same_bytes(what: &str, found: &[u8], expected: &[u8]) -> Outcome {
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
