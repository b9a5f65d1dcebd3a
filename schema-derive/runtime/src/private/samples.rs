//! Test values for layouts and choices.
//!
//! A sampler may ask for one part of a value to be *spoiled*: made such that the version cannot hold
//! it. The tests then expect the value to be refused.

use std::any::TypeId;
use std::fmt::Debug;

use super::compare::looks_same;
use super::ids::holds_id;
use crate::repr::IntegerForm;
use crate::slices::encode_into;
use crate::{ActionId, Example, Layout, Sampler, Unrecognized, Version, Wire};

/// Real ids are mostly small, so a made-up one is mostly among the first so many of its form.
const SMALL_IDS: i128 = 300;

/// One made-up id in so many comes from the whole range of its form.
const LARGE_ID_ONE_IN: usize = 16;

/// How many random ids are tried for an unknown one, before the small ones are searched in turn.
const RANDOM_ID_ATTEMPTS: usize = 64;

/// The most bytes that follow a made-up id.
const MOST_UNKNOWN_BYTES: usize = 5;

/// Runs `sample` one level deeper, so that a layout which contains itself comes to an end.
pub fn sample_layout<T: 'static>(
    sampler: &mut Sampler,
    sample: impl FnOnce(&mut Sampler) -> Option<T>,
) -> Option<T> {
    sampler.nested(TypeId::of::<T>(), sample)
}

/// The same for a layout whose fields constrain each other, as a length does those in its run.
pub fn sample_fitting<T: Wire<V> + 'static, V: Version>(
    sampler: &mut Sampler,
    version: V,
    sample: impl Fn(&mut Sampler) -> Option<T>,
) -> Option<T> {
    sample_layout(sampler, |sampler| sample_writable(sampler, version, sample))
}

/// Runs `sample` for a layout that has examples, which can stand in for its values.
pub fn sample_or_example<T: Layout>(
    sampler: &mut Sampler,
    version: T::Version,
    sample: impl FnOnce(&mut Sampler) -> Option<T>,
) -> Option<T> {
    let examples = || {
        let mut values = Vec::new();
        for Example { value, .. } in T::examples() {
            // The example of another version serves only if this one can hold its value.
            if values.last() != Some(&value) && comes_back(&value, version) {
                values.push(value);
            }
        }
        values
    };
    sampler.or_example(examples, sample)
}

fn comes_back<T: Layout>(value: &T, version: T::Version) -> bool {
    let back = value.encode(version).and_then(|bytes| T::decode(&bytes, version));
    back.is_ok_and(|back| back == *value || looks_same(&back, value))
}

/// Runs `sample` until it gives a value that can be written.
pub fn sample_writable<T: Wire<V>, V: Version>(
    sampler: &mut Sampler,
    version: V,
    sample: impl Fn(&mut Sampler) -> Option<T>,
) -> Option<T> {
    sampler.fitting(sample, |value| encode_into(value, &mut Vec::new(), version).is_ok())
}

/// A value for the `#[id(_)]` variant.
pub fn sample_other<Form: IntegerForm>(
    sampler: &mut Sampler,
    known: &[Option<u32>],
) -> Option<Unrecognized> {
    let id = sample_unknown_id::<Form>(sampler, known)?;
    let length = sampler.below(MOST_UNKNOWN_BYTES + 1);
    Some(Unrecognized { id: ActionId(id), bytes: sampler.bytes(length).into() })
}

fn sample_unknown_id<Form: IntegerForm>(
    sampler: &mut Sampler,
    known: &[Option<u32>],
) -> Option<u32> {
    let is_unknown = |id: u32| !known.contains(&Some(id));
    let is_large = sampler.below(LARGE_ID_ONE_IN) == 0;
    let greatest = if is_large { Form::MAX } else { Form::MAX.min(Form::MIN + SMALL_IDS) };
    for _ in 0..RANDOM_ID_ATTEMPTS {
        if let Ok(id) = u32::try_from(sampler.integer(Form::MIN..=greatest))
            && is_unknown(id)
        {
            return Some(id);
        }
    }
    (0..=u16::MAX.into()).find(|id| holds_id::<Form>(*id) && is_unknown(*id))
}

/// Picks an arm that has an id or, to see it refused, one that has none.
///
/// `names`, `ids` and `sample` go by an arm's place, and `last_places` has the arms that end a list.
pub fn sample_choice<T: 'static>(
    sampler: &mut Sampler,
    names: &[&str],
    ids: &[Option<u32>],
    last_places: &[usize],
    sample: impl Fn(&mut Sampler, usize) -> Option<T>,
) -> Option<T> {
    if let Some(wanted) = sampler.wanted_variant(TypeId::of::<T>()) {
        let place = names.iter().position(|name| *name == wanted)?;
        return sample_layout(sampler, |sampler| sample(sampler, place));
    }
    let (mut present, absent): (Vec<_>, Vec<_>) =
        (0..ids.len()).partition(|place| ids[*place].is_some());
    // A list that is ended by its last item tells the sampler which kind of arm it needs next.
    if !last_places.is_empty()
        && let Some(wants_last) = sampler.take_wish()
    {
        let grants_wish = |place: &usize| last_places.contains(place) == wants_last;
        if present.iter().any(grants_wish) {
            present.retain(grants_wish);
        }
    }
    sample_layout(sampler, |sampler| {
        for place in absent {
            if sampler.spoil() {
                return sample(sampler, place);
            }
        }
        let first = sampler.below(present.len());
        present.rotate_left(first);
        sampler.shallow_enough(present.into_iter(), sample)
    })
}

/// Runs `sample` such that it spoils nothing.
pub fn sample_unspoiled<T>(sampler: &mut Sampler, sample: impl FnOnce(&mut Sampler) -> T) -> T {
    sampler.unspoiled(sample)
}

/// A tagged field is missing half of the time.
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
    match sampler.unspoiled(sample) {
        Some(other) if !looks_same(&other, &default) && sampler.spoil() => other,
        _ => default,
    }
}

/// Adds an `#[example]` once for each of its versions.
pub fn add_example<V: Copy, T: Clone>(
    all: &mut Vec<Example<V, T>>,
    versions: &[V],
    bytes: &'static [u8],
    value: T,
) {
    let values = std::iter::repeat_n(value, versions.len());
    for (&version, value) in versions.iter().zip(values) {
        all.push(Example { version, bytes, value });
    }
}

/// Adds the examples of an action's layout to those of its table.
pub fn add_examples<T: Layout, A>(all: &mut Vec<Example<T::Version, A>>, wrap: fn(T) -> A) {
    for Example { version, bytes, value } in T::examples() {
        all.push(Example { version, bytes, value: wrap(value) });
    }
}
