//! Test values for layouts and choices.
//!
//! A sampler may ask for one part of a value to be *spoiled*: made such that the version cannot hold
//! it. The tests then expect the value to be refused.

use alloc::vec::Vec;
use core::any::TypeId;
use core::fmt::Debug;

use super::compare::looks_same;
use super::ids::holds_id;
use super::trials::{TrialSource, on_trial};
use crate::context::Context;
use crate::io::{Buffer, ByteSource, Input};
use crate::repr::{IntegerForm, Repr};
use crate::slices::{append, encode_into};
use crate::{ActionId, Example, Layout, Result, Sampler, Unrecognized, Unversioned, Version, Wire};

/// Real ids are mostly small, so a made-up one is mostly among the first so many of its form.
const SMALL_IDS: i128 = 300;

/// One made-up id in so many comes from the whole range of its form.
const LARGE_ID_ONE_IN: usize = 16;

/// How many random ids are tried for an unknown one, before the small ones are searched in turn.
const RANDOM_ID_ATTEMPTS: usize = 64;

/// How many values are tried for one field, before its layout starts over.
const ATTEMPTS_AT_A_FIELD: usize = 32;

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
    sampler.fitting(sample, |value| may_be_written(&encode_into(value, &mut Vec::new(), version)))
}

/// A part of a file cannot be tried by itself, and is left to the file to try.
fn may_be_written(outcome: &Result<()>) -> bool {
    outcome.as_ref().err().is_none_or(crate::file::is_outside_a_file)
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

/// Picks among the variants of an enum that `exist` in the version and `fit` its arguments. To see
/// it refused, it may pick one that does not exist.
pub fn sample_variant<T>(
    sampler: &mut Sampler,
    exist: &[Option<u32>],
    fit: &[bool],
    sample: impl Fn(&mut Sampler, usize) -> Option<T>,
) -> Option<T> {
    let mut places = Vec::new();
    for place in (0..exist.len()).filter(|place| fit[*place]) {
        if exist[place].is_some() {
            places.push(place);
        } else if sampler.spoil() {
            return sample(sampler, place);
        }
    }
    let first = sampler.below(places.len());
    places.rotate_left(first);
    let value = sampler.shallow_enough(places.into_iter(), sample);
    or_reject(value, sampler)
}

/// Runs `sample` for a layout with arguments, until it gives a value that `write` takes.
///
/// `write` is told whether to go by the reader's arguments. A value need not suit those, since the
/// layout around it may calculate them from the value.
pub fn sample_importing<T: 'static>(
    sampler: &mut Sampler,
    sample: impl Fn(&mut Sampler) -> Option<T>,
    write: impl Fn(&T, &mut Buffer<'_>, bool) -> Result<()>,
) -> Option<T> {
    let fits = |value: &T| {
        let outcome =
            |is_told| append(&mut Vec::new(), Unversioned, |sink| write(value, sink, is_told));
        may_be_written(&outcome(true)) || may_be_written(&outcome(false))
    };
    let value = sample_layout(sampler, |sampler| sampler.fitting(sample, fits));
    or_reject(value, sampler)
}

/// Passes a value on. Without one, the layouts around it are asked to try again with other values.
pub fn or_reject<T>(value: Option<T>, sampler: &mut Sampler) -> Option<T> {
    value.or_else(|| sampler.reject())
}

/// Runs `sample` until its value `holds` for a field's assertions or, to see that refused, does not.
pub fn sample_asserted<T>(
    sampler: &mut Sampler,
    sample: impl Fn(&mut Sampler) -> Option<T>,
    holds: impl Fn(&T) -> Result<bool>,
) -> Option<T> {
    for _ in 0..ATTEMPTS_AT_A_FIELD {
        let value = sampler.unspoiled(&sample)?;
        if holds(&value) == Ok(true) || sampler.spoil() {
            return Some(value);
        }
    }
    sampler.reject()
}

/// The value that `convert` makes of one of the numbers from `sample`.
pub fn sample_converted<Raw, T>(
    sampler: &mut Sampler,
    sample: impl Fn(&mut Sampler) -> Option<Raw>,
    convert: impl Fn(Raw) -> Result<T>,
) -> Option<T> {
    for attempt in 0..ATTEMPTS_AT_A_FIELD {
        // A conversion that fails for most numbers mostly takes the small ones.
        let raw = sampler.unspoiled(|sampler| sampler.small_if(attempt > 0, &sample))?;
        if let Ok(value) = convert(raw) {
            return Some(value);
        }
    }
    sampler.reject()
}

/// A value that `read` finds in random bytes. They often start with one of `texts`.
pub fn sample_by_reading<T>(
    sampler: &mut Sampler,
    texts: &[&[u8]],
    read: impl Fn(&mut TrialSource<'_, '_>) -> Result<T>,
) -> Option<T> {
    sample_by_reading_many(sampler, texts, 0, read)
}

/// The same for a `read` that takes so many items. Zeros follow the noise, enough for the widest numbers.
pub fn sample_by_reading_many<T>(
    sampler: &mut Sampler,
    texts: &[&[u8]],
    count: i128,
    read: impl Fn(&mut TrialSource<'_, '_>) -> Result<T>,
) -> Option<T> {
    let zeros = usize::from(u16::try_from(count).unwrap_or(u16::MAX)) * size_of::<u64>();
    for _ in 0..ATTEMPTS_AT_A_FIELD {
        let mut noise = sampler.steered_noise(texts);
        noise.resize(noise.len() + zeros, 0);
        // The value need not come from these very bytes, so nothing is held against them.
        if let Ok(value) = read_untried(&noise, &read) {
            return Some(value);
        }
    }
    sampler.reject()
}

fn read_untried<T>(
    bytes: &[u8],
    read: impl Fn(&mut TrialSource<'_, '_>) -> Result<T>,
) -> Result<T> {
    let context = &Context::current();
    on_trial(context, || read(&mut ByteSource::little(&mut Input::new(bytes), context)))
}

/// What `sample` gives, or what `read` finds if the field has been given texts as hints.
pub fn sample_or_read<T>(
    sampler: &mut Sampler,
    sample: impl FnOnce(&mut Sampler) -> Option<T>,
    read: impl Fn(&mut TrialSource<'_, '_>) -> Result<T>,
) -> Option<T> {
    if sampler.has_texts()
        && let Some(value) = sample_by_reading(sampler, &[], read)
    {
        return Some(value);
    }
    sample(sampler)
}

/// A list that `read` finds in the bytes of invented items. Noise would seldom have the one that ends it.
pub fn sample_by_reading_items<Form: Repr<Item, V>, Item, T, V: Version>(
    sampler: &mut Sampler,
    version: V,
    read: impl Fn(&mut TrialSource<'_, '_>) -> Result<T>,
) -> Option<T> {
    /// How many items are added before each further attempt to read.
    const BATCH: usize = 8;

    let mut bytes = Vec::new();
    for _ in 0..ATTEMPTS_AT_A_FIELD {
        for _ in 0..BATCH {
            let sample = |sampler: &mut Sampler| Form::sample(sampler, version);
            let item = sampler.unspoiled(|sampler| sampler.small_if(true, sample))?;
            append(&mut bytes, version, |sink| Form::write(&item, sink, version)).ok()?;
        }
        if let Ok(list) = read_untried(&bytes, &read) {
            return Some(list);
        }
    }
    sampler.reject()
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
    let values = core::iter::repeat_n(value, versions.len());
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
