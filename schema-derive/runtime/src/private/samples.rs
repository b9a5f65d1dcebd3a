//! Test values for layouts and choices.

use std::any::TypeId;
use std::fmt::Debug;

use super::{holds_id, looks_same};
use crate::repr::IntegerForm;
use crate::slices::encode_into;
use crate::{ActionId, Example, Layout, Sampler, Unrecognized, Version, Wire};

pub fn sample_layout<T: 'static>(
    sampler: &mut Sampler,
    sample: impl FnOnce(&mut Sampler) -> Option<T>,
) -> Option<T> {
    sampler.nested(TypeId::of::<T>(), sample)
}

/// The same for a layout with a length, which its values must not outgrow.
pub fn sample_fitting<T: Wire<V> + 'static, V: Version>(
    sampler: &mut Sampler,
    version: V,
    sample: impl Fn(&mut Sampler) -> Option<T>,
) -> Option<T> {
    let fits = |value: &T| encode_into(value, &mut Vec::new(), version).is_ok();
    sample_layout(sampler, |sampler| sampler.fitting(sample, fits))
}

/// A value for the `#[id(_)]` variant.
pub fn sample_other<Form: IntegerForm>(
    sampler: &mut Sampler,
    known: &[Option<u32>],
) -> Option<Unrecognized> {
    // Real ones are mostly small.
    let greatest = if sampler.below(16) == 0 { Form::MAX } else { Form::MAX.min(Form::MIN + 300) };
    let id = (0..64).find_map(|_| {
        u32::try_from(sampler.integer(Form::MIN..=greatest))
            .ok()
            .filter(|id| !known.contains(&Some(*id)))
    });
    let id = id.or_else(|| {
        (0..=u16::MAX.into()).find(|id| holds_id::<Form>(*id) && !known.contains(&Some(*id)))
    })?;
    let length = sampler.below(6);
    Some(Unrecognized { id: ActionId(id), bytes: sampler.bytes(length).into() })
}

/// Picks an arm that has an id or, to see it refused, one that has none.
pub fn sample_choice<T: 'static>(
    sampler: &mut Sampler,
    ids: &[Option<u32>],
    last: &[usize],
    sample: impl Fn(&mut Sampler, usize) -> Option<T>,
) -> Option<T> {
    let (mut present, absent): (Vec<_>, Vec<_>) =
        (0..ids.len()).partition(|arm| ids[*arm].is_some());
    if let Some(is_last) = last.first().and_then(|_| sampler.take_wish())
        && present.iter().any(|arm| last.contains(arm) == is_last)
    {
        present.retain(|arm| last.contains(arm) == is_last);
    }
    sample_layout(sampler, |sampler| {
        if let Some(spoiled) = absent.iter().find(|_| sampler.spoil()) {
            return sample(sampler, *spoiled);
        }
        let first = sampler.below(present.len());
        present.rotate_left(first);
        sampler.shallow_enough(present.into_iter(), sample)
    })
}

pub fn sample_unspoiled<T>(sampler: &mut Sampler, sample: impl FnOnce(&mut Sampler) -> T) -> T {
    sampler.unspoiled(sample)
}

pub fn sample_tagged<T: Default>(
    sampler: &mut Sampler,
    sample: impl FnOnce(&mut Sampler) -> Option<T>,
) -> Option<T> {
    if sampler.must_end() || sampler.flag() {
        Some(T::default())
    } else {
        sampler.unspoiled(sample)
    }
}

/// The default of an absent field or, to see it refused, some other value.
pub fn sample_absent<T: Debug>(
    sampler: &mut Sampler,
    default: T,
    sample: impl FnOnce(&mut Sampler) -> Option<T>,
) -> T {
    let other = sampler.unspoiled(sample).filter(|other| !looks_same(other, &default));
    other.filter(|_| sampler.spoil()).unwrap_or(default)
}

pub fn add_example<V: Copy, T: Clone>(
    all: &mut Vec<Example<V, T>>,
    versions: &[V],
    bytes: &'static [u8],
    value: T,
) {
    all.extend(versions.iter().zip(std::iter::repeat(value)).map(|(&version, value)| Example {
        version,
        bytes,
        value,
    }));
}

pub fn add_examples<T: Layout, A>(all: &mut Vec<Example<T::Version, A>>, wrap: fn(T) -> A) {
    for own in T::examples() {
        all.push(Example { version: own.version, bytes: own.bytes, value: wrap(own.value) });
    }
}
