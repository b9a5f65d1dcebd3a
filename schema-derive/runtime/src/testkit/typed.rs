//! What the generated tests call, and the checks that need to know the type.

use alloc::vec::Vec;
use core::any::{Any, TypeId};

use binrw::Endian;

use super::checks::{SEEDS, Verdict, same_bytes, same_value};
use super::json::ThroughJson;
use super::reach::Reach;
use super::subjects::Subject;
use super::tables::Table;
use crate::context::Context;
use crate::hex::Hex;
use crate::io::{ByteSource, Input};
use crate::model::{Arm, Packing, Width};
use crate::probe::{AnyLayout, AnyValue, Probe, Setting, any_layout};
use crate::{ActionId, Actions, Layout, Result, Source, Version};

/// Runs every check on the actions of one version: on all, or on the `only` one with this name.
///
/// # Panics
///
/// If one fails.
pub fn check_actions<A: Actions>(only: Option<&str>, index: usize, json: Option<ThroughJson<A>>) {
    let version = A::Version::ALL[index];
    let Some(table) = Table::of(any_layout::<A>(), Setting::outermost(index)) else { return };
    let mut failures = Vec::new();
    for arm in table.arms.iter().filter(|arm| only.is_none_or(|name| name == arm.name)) {
        let check_typed = |value: &dyn AnyValue, bytes: &[u8]| {
            let value = typed::<A>(value)?;
            check_json(value, bytes, version, json)?;
            check_action(value, bytes, version, &table, arm)
        };
        let verdict = table.subjects(arm).and_then(|mut subjects| {
            subjects[0].check_typed = Some(&check_typed);
            subjects.iter().try_for_each(|subject| subject.check().map(drop))
        });
        failures.extend(verdict.err());
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

/// Checks all that lies inside a table's actions, and that values take every branch.
///
/// # Panics
///
/// If a check fails.
pub fn check_reach<A: Actions>(left_out: &[TypeId]) {
    pass(check_reach_of(any_layout::<A>(), left_out));
}

fn check_reach_of(layout: &'static dyn AnyLayout, left_out: &[TypeId]) -> Verdict {
    let reach = Reach::of(layout, left_out);
    let mut coverage = reach.check_nested()?;
    for version in 0..layout.labels().len() {
        let Some(table) = Table::of(layout, Setting::outermost(version)) else { continue };
        for arm in &table.arms {
            for subject in table.subjects(arm)? {
                // The `#[id(_)]` variant is no action, and so has no test of its own.
                if arm.is_other {
                    subject.check_seeds(SEEDS)?;
                }
                coverage.merge(subject.check_branches()?);
            }
        }
    }
    reach.demand_all(&coverage)
}

/// Runs every check on a layout or choice and on all that lies inside it, in every version.
///
/// # Panics
///
/// If one fails.
pub fn check_layout<T: Layout>(json: Option<ThroughJson<T>>, left_out: &[TypeId]) {
    let check_typed = |value: &dyn AnyValue, bytes: &[u8], version: usize| {
        check_json(typed::<T>(value)?, bytes, T::Version::ALL[version], json)
    };
    pass(check_layout_of(any_layout::<T>(), &check_typed, left_out));
}

/// A check of a value and its bytes, in the version with this index.
type CheckInVersion<'a> = &'a dyn Fn(&dyn AnyValue, &[u8], usize) -> Verdict;

fn check_layout_of(
    layout: &'static dyn AnyLayout,
    check_typed: CheckInVersion,
    left_out: &[TypeId],
) -> Verdict {
    let reach = Reach::of(layout, left_out);
    let mut coverage = reach.check_nested()?;
    for version in 0..layout.labels().len() {
        let setting = Setting::outermost(version);
        let check_typed = |value: &dyn AnyValue, bytes: &[u8]| check_typed(value, bytes, version);
        let has_actions = layout.table().is_some_and(|table| !left_out.contains(&table.id()));
        if !has_actions
            && let Some(subject) = Subject::alone(Probe { layout, setting, action: None })
        {
            coverage.merge(Subject { check_typed: Some(&check_typed), ..subject }.check()?);
            continue;
        }
        let Some(table) = Table::of(layout, setting) else { continue };
        for arm in &table.arms {
            let mut subjects = table.subjects(arm)?;
            subjects[0].check_typed = Some(&check_typed);
            for subject in subjects {
                coverage.merge(subject.check()?);
            }
        }
    }
    reach.demand_all(&coverage)
}

#[track_caller]
fn pass(verdict: Verdict) {
    if let Err(failure) = verdict {
        panic!("{failure}");
    }
}

fn typed<T: Layout>(value: &dyn AnyValue) -> Verdict<&T> {
    (value as &dyn Any).downcast_ref().ok_or_else(|| format!("{value:?} is of another type"))
}

fn check_json<T: Layout>(
    value: &T,
    bytes: &[u8],
    version: T::Version,
    through_json: Option<ThroughJson<T>>,
) -> Verdict {
    let Some(through_json) = through_json else { return Ok(()) };
    let back = through_json(value).map_err(|error| format!("JSON fails on {value:?}: {error}"))?;
    same_value("JSON", &back, value)?;
    let written =
        back.encode(version).map_err(|error| format!("{back:?} does not encode: {error}"))?;
    same_bytes("the value from JSON", &written, bytes)
}

/// Checks an action's id, its era variant, and that versions which lack it refuse it.
fn check_action<A: Actions>(
    value: &A,
    bytes: &[u8],
    version: A::Version,
    table: &Table,
    arm: &Arm,
) -> Verdict {
    if arm.is_other {
        return Ok(());
    }
    let id = ActionId(arm.id);
    // The model knows an encoding only by its name, so an encoded id cannot be read from it. In a
    // layout around the table, the id may lie anywhere.
    let is_out_of_sight = table.id_width.encoding.is_some() || table.is_wrapped();
    let is_written = is_out_of_sight || starts_with_id(bytes, table.id_width, arm) == Ok(true);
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

/// Whether `bytes` start with the arm's id, going by the model and not by the table's own reader.
fn starts_with_id(bytes: &[u8], id_width: Width, arm: &Arm) -> Result<bool> {
    let Arm { id, sub_id, packing, .. } = *arm;
    let Width { bits, offset, letters, .. } = id_width;
    let endian = if packing == Packing::Big || letters { Endian::Big } else { Endian::Little };
    let mut input = Input::new(bytes);
    let context = Context::current();
    let mut source = ByteSource::new(&mut input, endian, &context);
    let stored = match packing {
        Packing::Bits(order) if !letters => source.open_bits(order)?.unsigned(bits)?,
        _ => source.unsigned(bits)?,
    };
    let has_sub_id = sub_id.is_none_or(|sub_id| input.rest().first() == Some(&sub_id));
    Ok(i128::from(stored) + offset == i128::from(id) && has_sub_id)
}
