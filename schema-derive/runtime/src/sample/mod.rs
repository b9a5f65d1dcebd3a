//! Invents the values of the generated tests.
//!
//! Each type and form invents its values from the numbers of a [`Sampler`]. The sampler also carries
//! what no single form can know:
//!
//! - **Whether to spoil the value.** A form that could make a value which must be refused offers to
//!   do so. A test takes the first offer, then the second and so on, and so sees each refusal.
//! - **How deep the value is.** A type that contains itself has to end, so lists grow empty and
//!   options absent as copies of one type pile up.
//! - **How small to make it.** A value may turn out too long for the length that frames it. It is
//!   then invented again under more and more restraint.
//! - **What would take a branch.** A field that a condition tests is often given a number that the
//!   condition names.

mod noise;
mod steering;

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::any::TypeId;
use core::ops::RangeInclusive;

pub use self::steering::FieldNumber;

/// From so many copies of a type inside each other, lists are empty and options absent.
const ENDING_DEPTH: usize = 3;
/// No value is invented that has more copies of a type inside each other.
const GREATEST_DEPTH: usize = 5;
/// A count is wide if it holds this number.
const WIDE_COUNT: i128 = 1 << 12;

/// A seeded source of test values that favours extremes.
///
/// The generated tests also use it to build values that must be refused: each call of
/// [`Sampler::spoil`] is an offer, and at most one offer per value is taken.
#[derive(Clone, Debug)]
pub struct Sampler {
    random: fastrand::Rng,
    spoiling: Spoiling,
    /// The layouts and choices being invented, from the outermost inwards.
    open_types: Vec<OpenType>,
    restraint: Restraint,
    /// Whether the latest attempt gave no value because it went beyond [`GREATEST_DEPTH`].
    was_too_deep: bool,
    /// Whether the latest attempt gave no value because what it had invented would not do.
    was_rejected: bool,
    /// Whether the next choice that has a `#[wire(last)]` variant is to give that variant.
    wants_last: Option<bool>,
    /// The number for a field that is being invented, if it counts a list which should be empty.
    wanted_number: Option<i128>,
    /// The variant that the outermost value of a table is to have.
    wanted_variant: Option<(TypeId, &'static str)>,
    /// The numbers that conditions name for the field which is being invented.
    hints: Vec<FieldNumber>,
    /// The texts that the layouts which get this field as an argument compare it with.
    texts: Vec<&'static [u8]>,
    /// All the hints that a number could have been.
    usable_hints: BTreeSet<FieldNumber>,

    /// Whether an example has stood in for a value that could not be invented.
    has_used_example: bool,
    /// How many varint lengths come before the one that is made long. With `None`, none is.
    short_varints_left: Option<u64>,
}

/// Which offer to spoil the value is taken.
#[derive(Clone, Copy, Debug, Default)]
struct Spoiling {
    /// With `None`, every offer is declined.
    offers_to_skip: Option<usize>,
    is_done: bool,
    /// Whether the next wide count may be overfilled. That takes long, so a value offers it at most once.
    may_overfill_wide: bool,
}

/// A layout or choice whose value is being invented.
#[derive(Clone, Copy, Debug)]
struct OpenType {
    id: TypeId,
    /// The most copies of any one type, from the outermost value down to this one.
    depth: usize,
}

/// How much smaller than usual values are made, after some did not fit a length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Restraint {
    None,
    /// No list is as long as its count allows.
    Brief,
    /// Besides, numbers are small.
    Small,
    /// Besides, lists are empty and options absent.
    Least,
}

impl Restraint {
    /// How many values are tried under this restraint before the next is used.
    fn attempts(self) -> usize {
        match self {
            Self::None | Self::Brief => 1,
            Self::Small => 24,
            Self::Least => 4,
        }
    }
}

impl Sampler {
    /// A sampler whose values depend on `seed` alone.
    pub fn new(seed: u64) -> Self {
        Self {
            random: fastrand::Rng::with_seed(seed),
            spoiling: Spoiling::default(),
            open_types: Vec::new(),
            restraint: Restraint::None,
            was_too_deep: false,
            was_rejected: false,
            wants_last: None,
            wanted_number: None,
            wanted_variant: None,
            hints: Vec::new(),
            texts: Vec::new(),
            usable_hints: BTreeSet::new(),

            has_used_example: false,
            short_varints_left: steering::short_varints(seed),
        }
    }

    /// The same, but it makes no list as long as its count allows.
    #[doc(hidden)]
    pub fn brief(seed: u64) -> Self {
        Self { restraint: Restraint::Brief, ..Self::new(seed) }
    }

    /// A number in `range`; one time in four it is an end of the range, or next to zero.
    pub fn integer(&mut self, range: RangeInclusive<i128>) -> i128 {
        /// Each of the three kinds of extreme comes up once in so many numbers.
        const ODDS: u8 = 12;
        const SMALL: RangeInclusive<i128> = 0..=3;
        let least = *range.start();
        let greatest = least.max(*range.end());
        if let Some(number) = self.wanted_number {
            return number.clamp(least, greatest);
        }
        if let Some(number) = self.hint(least..=greatest) {
            return number;
        }
        let roll = self.random.u8(..ODDS);
        if self.restraint >= Restraint::Small {
            return self.random.i128(SMALL).clamp(least, greatest);
        }
        match roll {
            0 => least,
            1 => greatest,
            2 => self.random.i128(-1..=1).clamp(least, greatest),
            _ => self.random.i128(least..=greatest),
        }
    }

    /// A number below `bound`, or 0 if there is none.
    pub fn below(&mut self, bound: usize) -> usize {
        self.random.usize(..bound.max(1))
    }

    /// True one time in two.
    pub fn flag(&mut self) -> bool {
        self.random.bool()
    }

    /// That many bytes: printable ones or any at all.
    pub fn bytes(&mut self, length: usize) -> Vec<u8> {
        let range = if self.flag() { b' '..=b'~' } else { 0..=u8::MAX };
        (0..length).map(|_| self.random.u8(range.clone())).collect()
    }

    /// Offers to make the value one that cannot be written. If this returns true, do so.
    pub fn spoil(&mut self) -> bool {
        let Spoiling { offers_to_skip, is_done, .. } = &mut self.spoiling;
        match offers_to_skip {
            None => false,
            Some(0) => {
                *offers_to_skip = None;
                *is_done = true;
                true
            }
            Some(offers) => {
                *offers -= 1;
                false
            }
        }
    }

    /// True one time in `odds`.
    pub(crate) fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    fn depth(&self) -> usize {
        self.open_types.last().map_or(0, |innermost| innermost.depth)
    }

    /// Whether some type is being invented inside itself.
    pub(crate) fn is_recursing(&self) -> bool {
        self.depth() > 1
    }

    /// Whether lists should be empty and options absent from here on.
    pub(crate) fn must_end(&self) -> bool {
        self.depth() >= ENDING_DEPTH || self.restraint == Restraint::Least
    }

    /// Whether there is room for a list that is as long as its count allows.
    pub(crate) fn may_be_long(&self) -> bool {
        !self.is_recursing() && self.restraint == Restraint::None
    }

    /// Whether to offer a list that is too long for a count which holds up to `greatest`.
    pub(crate) fn may_overfill(&mut self, greatest: i128) -> bool {
        !self.is_recursing()
            && (greatest < WIDE_COUNT || core::mem::take(&mut self.spoiling.may_overfill_wide))
    }

    /// A length that other fields have decided, unless it is too long to invent.
    pub(crate) fn given_length(&mut self, length: Option<usize>) -> Option<usize> {
        const LONGEST: usize = 512;
        const LONGEST_IN_RECURSION: usize = 3;
        let longest = if self.is_recursing() { LONGEST_IN_RECURSION } else { LONGEST };
        if length.is_some_and(|length| length <= longest) {
            return length;
        }
        self.reject()
    }

    /// Gives no value, and asks the layouts around it to try again.
    pub(crate) fn reject<T>(&mut self) -> Option<T> {
        self.was_rejected = true;
        None
    }

    /// Invents ever smaller values until one `fits`, or is spoiled on purpose.
    pub(crate) fn fitting<T>(
        &mut self,
        sample: impl Fn(&mut Self) -> Option<T>,
        fits: impl Fn(&T) -> bool,
    ) -> Option<T> {
        let Self { spoiling, wants_last, restraint: outer_restraint, .. } = *self;
        for restraint in [Restraint::None, Restraint::Small, Restraint::Least] {
            for _ in 0..restraint.attempts() {
                // A value that is thrown away must not use up the offer or the wish.
                self.spoiling = spoiling;
                self.wants_last = wants_last;
                self.was_rejected = false;

                self.restraint = restraint.max(outer_restraint);
                let value = sample(self);
                self.restraint = outer_restraint;

                let is_newly_spoiled = self.is_spoiled() && !spoiling.is_done;
                match value {
                    Some(value) if is_newly_spoiled || fits(&value) => return Some(value),
                    None if !self.was_rejected => return None,
                    _ => {}
                }
            }
        }
        None
    }

    /// Runs `sample`. If it `is_wanted`, its numbers are small one time in two.
    pub(crate) fn small_if<T>(
        &mut self,
        is_wanted: bool,
        sample: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer_restraint = self.restraint;
        if is_wanted {
            self.restraint = if self.flag() { Restraint::Small } else { Restraint::Brief };
        }
        let value = sample(self);
        self.restraint = outer_restraint;
        value
    }

    /// Runs `sample` with the wish for a value that ends a list, or for one that does not.
    pub(crate) fn wanting_last<T>(
        &mut self,
        is_last: bool,
        sample: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.wants_last = Some(is_last);
        let value = sample(self);
        self.wants_last = None;
        value
    }

    /// The wish of [`Sampler::wanting_last`]. Only the first choice that asks is told.
    pub(crate) fn take_wish(&mut self) -> Option<bool> {
        self.wants_last.take()
    }

    /// Invents a value of a type that may contain itself.
    pub(crate) fn nested<T>(
        &mut self,
        id: TypeId,
        sample: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let copies = 1 + self.open_types.iter().filter(|outer| outer.id == id).count();
        if copies > GREATEST_DEPTH {
            self.was_too_deep = true;
            return None;
        }
        self.open_types.push(OpenType { id, depth: copies.max(self.depth()) });
        let value = sample(self);
        self.open_types.pop();
        value
    }

    /// The value of the first of `arms` that does not go too deep.
    pub(crate) fn shallow_enough<T>(
        &mut self,
        arms: impl Iterator<Item = usize>,
        sample: impl Fn(&mut Self, usize) -> Option<T>,
    ) -> Option<T> {
        let spoiling = self.spoiling;
        for arm in arms {
            // A value that is thrown away must not use up the offer.
            self.spoiling = spoiling;
            self.was_too_deep = false;
            let value = sample(self, arm);
            if value.is_some() || !self.was_too_deep {
                return value;
            }
        }
        None
    }

    /// Runs `sample` with every offer declined, for values that may be thrown away.
    pub(crate) fn unspoiled<T>(&mut self, sample: impl FnOnce(&mut Self) -> T) -> T {
        let offers_to_skip = self.spoiling.offers_to_skip.take();
        let value = sample(self);
        self.spoiling.offers_to_skip = offers_to_skip;
        value
    }

    /// A sampler that takes the offer with this index, counted from 0.
    #[cfg(feature = "testkit")]
    pub(crate) fn spoiling(seed: u64, offer: usize) -> Self {
        /// One seed in so many overfills a wide count. The tests spoil as many seeds in a row.
        const WIDE_COUNT_ODDS: u64 = 4;
        let may_overfill_wide = seed.is_multiple_of(WIDE_COUNT_ODDS);
        let spoiling = Spoiling { offers_to_skip: Some(offer), is_done: false, may_overfill_wide };
        Self { spoiling, ..Self::new(seed) }
    }

    /// Whether an offer has been taken.
    pub(crate) fn is_spoiled(&self) -> bool {
        self.spoiling.is_done
    }
}
