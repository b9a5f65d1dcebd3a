//! Test values for layouts and choices.

use std::any::TypeId;
use std::fmt::Debug;

use super::looks_same;
use crate::{Example, Layout, Sampler};

pub fn sample_layout<T: 'static>(
    sampler: &mut Sampler,
    sample: impl FnOnce(&mut Sampler) -> Option<T>,
) -> Option<T> {
    sampler.nested(TypeId::of::<T>(), sample)
}

/// Picks an arm that has an id or, to see it refused, one that has none.
pub fn sample_choice<T: 'static>(
    sampler: &mut Sampler,
    ids: &[Option<u32>],
    sample: impl Fn(&mut Sampler, usize) -> Option<T>,
) -> Option<T> {
    let (mut present, absent): (Vec<_>, Vec<_>) =
        (0..ids.len()).partition(|arm| ids[*arm].is_some());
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

/// The default of an absent field or, to see it refused, some other value.
pub fn sample_absent<T: Debug>(
    sampler: &mut Sampler,
    default: T,
    sample: impl FnOnce(&mut Sampler) -> Option<T>,
) -> T {
    let other = sampler.unspoiled(sample).filter(|other| !looks_same(other, &default));
    other.filter(|_| sampler.spoil()).unwrap_or(default)
}

pub fn example<V, T>(version: V, bytes: &'static [u8], value: T) -> Example<V, T> {
    Example { version, bytes, value }
}

pub fn add_examples<T: Layout, A>(all: &mut Vec<Example<T::Version, A>>, wrap: fn(T) -> A) {
    for own in T::examples() {
        all.push(example(own.version, own.bytes, wrap(own.value)));
    }
}
