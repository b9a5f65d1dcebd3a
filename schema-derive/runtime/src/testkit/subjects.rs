//! What is checked: one action of a table, or a layout that stands alone.

use binrw::Endian;

use super::checks::{Specifics, Subject, Verdict, same_bytes, same_value};
use super::json::ThroughJson;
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
    let Shape::Choice { id, packed, arms, .. } = A::shape(version) else {
        panic!("{name} is not in a table")
    };
    let arm = arms.into_iter().find(|arm| arm.name == name).expect("the action exists here");
    let bits = arm.bits(id, packed);
    let open_ended = arm.shape.as_ref().is_some_and(Shape::is_open_ended);
    let specifics = &TableAction { arm, id_width: id };
    Subject { name, specifics, version, json, bits, open_ended }.check();
}

/// Runs every check on a layout or choice, in every version.
///
/// # Panics
///
/// If one fails.
pub fn check_layout<T: Layout>(name: &str, json: Option<ThroughJson<T>>) {
    for &version in T::Version::ALL {
        let shape = T::shape(version);
        if matches!(&shape, Shape::Choice { arms, .. } if arms.is_empty()) {
            // No variant exists in this version, so there is no value to check.
            continue;
        }
        let specifics = &Alone { is_choice: matches!(shape, Shape::Choice { .. }) };
        let bits = shape.bits(false);
        let open_ended = shape.is_open_ended();
        Subject { name, specifics, version, json, bits, open_ended }.check();
    }
}

/// A layout or choice that stands alone.
struct Alone {
    is_choice: bool,
}

impl<T: Layout> Specifics<T> for Alone {
    fn sample(&self, sampler: &mut Sampler, version: T::Version) -> Option<T> {
        T::sample(sampler, version)
    }

    fn has_fields(&self) -> bool {
        !self.is_choice
    }
}

/// One action of a table.
struct TableAction {
    arm: Arm,
    id_width: Width,
}

impl TableAction {
    /// Whether `bytes` start with the id, going by the model and not by the table's own reader.
    fn has_id(&self, bytes: &[u8]) -> Result<bool> {
        let Arm { id, sub_id, packing, .. } = self.arm;
        let Width { bits, offset, letters, .. } = self.id_width;
        let endian = if packing == Packing::Big || letters { Endian::Big } else { Endian::Little };
        let mut input = Input::new(bytes);
        let mut source = ByteSource::new(&mut input, endian);
        let stored = match packing {
            Packing::Bits(order) if !letters => source.open_bits(order)?.unsigned(bits)?,
            _ => source.unsigned(bits)?,
        };
        let has_sub_id = sub_id.is_none_or(|sub_id| input.rest().first() == Some(&sub_id));
        Ok(i128::from(stored) + offset == i128::from(id) && has_sub_id)
    }
}

impl<A: Actions> Specifics<A> for TableAction {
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

    fn check_example(&self, Example { value, version, .. }: &Example<A::Version, A>) -> Verdict {
        if value.id(*version).is_none() {
            return Err(format!("the action has no id in version {version}"));
        }
        Ok(())
    }

    fn check_value(&self, value: &A, bytes: &[u8], version: A::Version) -> Verdict {
        let id = ActionId(self.arm.id);
        // The model knows an encoding only by its name, so an encoded id cannot be read from it.
        let is_written = self.id_width.encoding.is_some() || self.has_id(bytes) == Ok(true);
        if value.id(version) != Some(id) || !is_written {
            return Err(format!("the id is {id}, but these bytes are written: {:#}", Hex(bytes)));
        }
        if let Some(through_era) = A::through_era(bytes, version) {
            let (widened, written) =
                through_era.map_err(|error| format!("the era variant fails: {error}"))?;
            same_value("the era variant", &widened, value)?;
            same_bytes("the era variant", &written, bytes)?;
        }
        for &other in A::Version::ALL {
            if value.id(other).is_none() && value.encode(other).is_ok() {
                return Err(format!("it is written in version {other}, where it has no id"));
            }
        }
        Ok(())
    }
}
