//! What is checked: one action of a table, or a layout that stands alone.

use binrw::Endian;

use super::checks::{Kind, Outcome, Subject, ThroughJson, same_bytes, same_value};
use crate::hex::Hex;
use crate::io::{ByteSource, Input};
use crate::model::{Arm, Packing, Shape, Width};
use crate::{ActionId, Actions, Example, Layout, Result, Sampler, Source, Version};

/// Runs every check on one action in one version.
///
/// # Panics
///
/// If one fails.
pub fn check<A: Actions>(name: &str, version_index: usize, json: Option<ThroughJson<A>>) {
    let version = A::Version::ALL[version_index];
    let Shape::Choice { id, packed, arms } = A::shape(version) else {
        panic!("{name} is not in a table")
    };
    let arm = arms.into_iter().find(|arm| arm.name == name).expect("the action exists here");
    let (bits, open_ended) = (arm.bits(id, packed), arm.shape.iter().any(Shape::is_open_ended));
    Subject { name, kind: &Action { arm, width: id }, version, json, bits, open_ended }.check();
}

/// Runs every check on a layout or choice, in every version.
///
/// # Panics
///
/// If one fails.
pub fn check_layout<T: Layout>(name: &str, json: Option<ThroughJson<T>>) {
    for &version in T::Version::ALL {
        let shape = T::shape(version);
        let is_choice = match &shape {
            Shape::Choice { arms, .. } if arms.is_empty() => continue,
            shape => matches!(shape, Shape::Choice { .. }),
        };
        let (bits, open_ended) = (shape.bits(false), shape.is_open_ended());
        Subject { name, kind: &Alone { is_choice }, version, json, bits, open_ended }.check();
    }
}

struct Alone {
    is_choice: bool,
}

impl<T: Layout> Kind<T> for Alone {
    fn sample(&self, sampler: &mut Sampler, version: T::Version) -> Option<T> {
        T::sample(sampler, version)
    }

    fn has_fields(&self) -> bool {
        !self.is_choice
    }
}

struct Action {
    arm: Arm,
    width: Width,
}

impl Action {
    /// Whether `bytes` start with the id, going by the model and not by the table's own reader.
    fn has_id(&self, bytes: &[u8]) -> Result<bool> {
        let (Arm { id, sub_id, packing, .. }, Width { bits, offset, .. }) = (&self.arm, self.width);
        let endian = if *packing == Packing::Big || self.width.letters {
            Endian::Big
        } else {
            Endian::Little
        };
        let mut input = Input::new(bytes);
        let mut source = ByteSource::new(&mut input, endian);
        let stored = match packing {
            Packing::Bits(order) if !self.width.letters => source.open_bits(*order)?.unsigned(bits),
            _ => source.unsigned(bits),
        }?;
        let next = input.rest().first();
        Ok(i128::from(stored) + offset == i128::from(*id)
            && sub_id.is_none_or(|byte| Some(&byte) == next))
    }
}

impl<A: Actions> Kind<A> for Action {
    fn sample(&self, sampler: &mut Sampler, version: A::Version) -> Option<A> {
        A::sample_named(self.arm.name, sampler, version)
    }

    fn covers(&self, value: &A) -> bool {
        value.name() == self.arm.name
    }

    fn is_anothers(&self, example: &Example<A::Version, A>) -> bool {
        let Ok(read) = A::decode(example.bytes, example.version) else { return false };
        let is_twin = |other: &Example<_, A>| {
            other.bytes == example.bytes && other.value.name() == read.name()
        };
        !self.covers(&read) && A::examples().iter().any(is_twin)
    }

    fn check_example(&self, Example { value, version, .. }: &Example<A::Version, A>) -> Outcome {
        value
            .id(*version)
            .map(drop)
            .ok_or_else(|| format!("the action has no id in version {version}"))
    }

    fn check_value(&self, value: &A, bytes: &[u8], version: A::Version) -> Outcome {
        let id = ActionId(self.arm.id);
        // Of an encoding, the model knows only the name.
        let is_written = self.width.encoding.is_some() || self.has_id(bytes) == Ok(true);
        if value.id(version) != Some(id) || !is_written {
            return Err(format!("the id is {id}, but these bytes are written: {:#}", Hex(bytes)));
        }
        if let Some(outcome) = A::through_era(bytes, version) {
            let (widened, written) =
                outcome.map_err(|error| format!("the era variant fails: {error}"))?;
            same_value("the era variant", &widened, value)?;
            same_bytes("the era variant", &written, bytes)?;
        }
        let mut others = A::Version::ALL.iter().filter(|other| value.id(**other).is_none());
        match others.find(|other| value.encode(**other).is_ok()) {
            Some(other) => Err(format!("it is written in version {other}, where it has no id")),
            None => Ok(()),
        }
    }
}
