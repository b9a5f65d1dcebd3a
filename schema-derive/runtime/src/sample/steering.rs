//! Steers a sampler to the branches that chance would seldom take: by the numbers that conditions name,
//! by a wish for one variant, and by examples.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::any::TypeId;
use core::ops::RangeInclusive;

use super::{Restraint, Sampler};

/// A number that a condition names for a field.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FieldNumber {
    pub field: &'static str,
    pub number: i128,
}

/// One value in so many has a long length, at one of its first so many varints.
const LONG_VARINT_ODDS: u64 = 4;

/// How many varint lengths of this seed's value are short, before a long one.
pub(super) fn short_varints(seed: u64) -> Option<u64> {
    if seed % LONG_VARINT_ODDS == 1 {
        Some(seed / LONG_VARINT_ODDS % LONG_VARINT_ODDS)
    } else {
        None
    }
}

impl Sampler {
    /// Whether the length that is about to be invented should take more than a byte of its varint.
    pub(crate) fn wants_long_varint(&mut self) -> bool {
        if !self.may_be_long() {
            return false;
        }
        let is_due = self.short_varints_left == Some(0);
        self.short_varints_left = self.short_varints_left.and_then(|left| left.checked_sub(1));
        is_due
    }

    /// One time in two, one of the hints that lie in `range`.
    pub(super) fn hint(&mut self, range: RangeInclusive<i128>) -> Option<i128> {
        let mut usable = self.hints.clone();
        usable.retain(|hint| range.contains(&hint.number));
        self.usable_hints.extend(&usable);
        if usable.is_empty() || self.restraint == Restraint::Least || self.flag() {
            return None;
        }
        self.random.choice(usable).map(|hint| hint.number)
    }

    /// Runs `sample` with these numbers as further hints.
    pub(crate) fn hinted<T>(
        &mut self,
        field: &'static str,
        numbers: Vec<i128>,
        sample: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer_hints = self.hints.len();
        self.hints.extend(numbers.into_iter().map(|number| FieldNumber { field, number }));
        let value = sample(self);
        self.hints.truncate(outer_hints);
        value
    }

    /// Runs `sample` for a field that goes into a count. Where lists should be empty it is mostly zero,
    /// but not always, since another number may give the empty list.
    pub(crate) fn counting<T>(&mut self, sample: impl FnOnce(&mut Self) -> T) -> T {
        const ODDS_OF_ANY: usize = 8;
        let wants_zero = self.must_end() && !self.one_in(ODDS_OF_ANY);
        let outer_wish = core::mem::replace(&mut self.wanted_number, wants_zero.then_some(0));
        let value = sample(self);
        self.wanted_number = outer_wish;
        value
    }

    /// The hints that this sampler has taken or could have taken.
    #[doc(hidden)]
    pub fn usable_hints(&self) -> &BTreeSet<FieldNumber> {
        &self.usable_hints
    }

    /// Asks that the outermost value of a table be this variant.
    pub(crate) fn wish_variant(&mut self, table: TypeId, name: &'static str) {
        self.wanted_variant = Some((table, name));
    }

    /// The variant that is asked of the value of this type which is about to be invented.
    pub(crate) fn wanted_variant(&self, id: TypeId) -> Option<&'static str> {
        let (table, name) = self.wanted_variant?;
        let is_outermost = self.open_types.iter().all(|outer| outer.id != id);
        if table == id && is_outermost { Some(name) } else { None }
    }

    /// What `sample` gives, or one of the values that `examples` lists. An example stands in for a
    /// value that cannot be invented, and is now and then taken anyway for the branches that it has.
    pub(crate) fn or_example<T>(
        &mut self,
        examples: impl Fn() -> Vec<T>,
        sample: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        const EXAMPLE_ODDS: usize = 8;
        // An example may end a list where it should not, and it takes no offer.
        if self.wants_last.is_some() || self.spoiling.offers_to_skip.is_some() {
            return sample(self);
        }
        if self.one_in(EXAMPLE_ODDS)
            && let Some(example) = self.random.choice(examples())
        {
            return Some(example);
        }
        if let Some(value) = sample(self) {
            return Some(value);
        }
        let example = self.random.choice(examples())?;
        self.has_used_example = true;
        Some(example)
    }

    /// Whether an example has stood in for a value that could not be invented.
    #[cfg(feature = "testkit")]
    pub(crate) fn has_used_example(&self) -> bool {
        self.has_used_example
    }
}
