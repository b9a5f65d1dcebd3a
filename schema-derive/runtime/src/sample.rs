use std::any::TypeId;
use std::ops::RangeInclusive;

/// From so many copies of a type inside each other, lists are empty and options absent.
const ENDING_DEPTH: usize = 3;
/// No value is invented that has more.
const GREATEST_DEPTH: usize = 5;

/// A seeded source of test values that favours extremes.
///
/// The generated tests also use it to build values that must be refused: each call of
/// [`Sampler::spoil`] is an offer, and at most one offer per value is taken.
#[derive(Clone, Debug)]
pub struct Sampler {
    random: fastrand::Rng,
    offers_to_skip: Option<usize>,
    spoiled: bool,
    /// The layouts and choices being invented, each with the most copies of a type up to it.
    open: Vec<(TypeId, usize)>,
    was_too_deep: bool,
    restraint: Restraint,
    was_too_long: bool,
    /// What the next choice with a `#[wire(last)]` variant is to give.
    wants_last: Option<bool>,
}

/// How much smaller than usual values are made, after some did not fit a length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Restraint {
    None,
    Small,
    Least,
}

impl Sampler {
    /// A sampler whose values depend on `seed` alone.
    pub fn new(seed: u64) -> Self {
        Self {
            random: fastrand::Rng::with_seed(seed),
            offers_to_skip: None,
            spoiled: false,
            open: Vec::new(),
            was_too_deep: false,
            restraint: Restraint::None,
            was_too_long: false,
            wants_last: None,
        }
    }

    /// A number in `range`; one time in four it is an end of the range, or next to zero.
    pub fn integer(&mut self, range: RangeInclusive<i128>) -> i128 {
        let (least, greatest) = (*range.start(), *range.end().max(range.start()));
        match self.random.u8(..12) {
            _ if self.restraint > Restraint::None => self.random.i128(0..=3).clamp(least, greatest),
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
        let taken = self.offers_to_skip == Some(0);
        self.offers_to_skip = self.offers_to_skip.and_then(|left| left.checked_sub(1));
        self.spoiled |= taken;
        taken
    }

    fn depth(&self) -> usize {
        self.open.last().map_or(0, |(_, depth)| *depth)
    }

    pub(crate) fn is_recursing(&self) -> bool {
        self.depth() > 1
    }

    /// Whether a recursive value is as deep as it should get.
    pub(crate) fn must_end(&self) -> bool {
        self.depth() >= ENDING_DEPTH || self.restraint == Restraint::Least
    }

    pub(crate) fn may_be_long(&self) -> bool {
        !self.is_recursing() && self.restraint == Restraint::None
    }

    /// A length that other fields have decided, unless it is too long to invent.
    pub(crate) fn given_length(&mut self, length: Option<usize>) -> Option<usize> {
        const LONGEST: usize = 512;
        let length =
            length.filter(|length| *length <= if self.is_recursing() { 3 } else { LONGEST });
        self.was_too_long |= length.is_none();
        length
    }

    /// Invents ever smaller values until one `fits`, or is spoiled on purpose.
    pub(crate) fn fitting<T>(
        &mut self,
        sample: impl Fn(&mut Self) -> Option<T>,
        fits: impl Fn(&T) -> bool,
    ) -> Option<T> {
        let (offers, outer, wants_last) =
            ((self.offers_to_skip, self.spoiled), self.restraint, self.wants_last);
        let attempts = [(Restraint::None, 1), (Restraint::Small, 24), (Restraint::Least, 4)];
        for restraint in
            attempts.into_iter().flat_map(|(own, times)| std::iter::repeat_n(own, times))
        {
            ((self.offers_to_skip, self.spoiled), self.was_too_long) = (offers, false);
            (self.restraint, self.wants_last) = (restraint.max(outer), wants_last);
            let value = sample(self);
            self.restraint = outer;
            match value {
                Some(value) if self.spoiled != offers.1 || fits(&value) => return Some(value),
                None if !self.was_too_long => return None,
                _ => {}
            }
        }
        None
    }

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

    pub(crate) fn take_wish(&mut self) -> Option<bool> {
        self.wants_last.take()
    }

    /// Invents a value of a type that may contain itself.
    pub(crate) fn nested<T>(
        &mut self,
        ty: TypeId,
        sample: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let copies = 1 + self.open.iter().filter(|(open, _)| *open == ty).count();
        if copies > GREATEST_DEPTH {
            self.was_too_deep = true;
            return None;
        }
        self.open.push((ty, copies.max(self.depth())));
        let value = sample(self);
        self.open.pop();
        value
    }

    /// The value of the first of `arms` that does not go too deep.
    pub(crate) fn shallow_enough<T>(
        &mut self,
        arms: impl Iterator<Item = usize>,
        sample: impl Fn(&mut Self, usize) -> Option<T>,
    ) -> Option<T> {
        let offers = (self.offers_to_skip, self.spoiled);
        for arm in arms {
            ((self.offers_to_skip, self.spoiled), self.was_too_deep) = (offers, false);
            let value = sample(self, arm);
            if value.is_some() || !self.was_too_deep {
                return value;
            }
        }
        None
    }

    /// Runs `sample` with every offer declined, for values that may be thrown away.
    pub(crate) fn unspoiled<T>(&mut self, sample: impl FnOnce(&mut Self) -> T) -> T {
        let offers = self.offers_to_skip.take();
        let value = sample(self);
        self.offers_to_skip = offers;
        value
    }

    #[cfg(feature = "testkit")]
    pub(crate) fn spoiling(seed: u64, offer: usize) -> Self {
        Self { offers_to_skip: Some(offer), ..Self::new(seed) }
    }

    pub(crate) fn is_spoiled(&self) -> bool {
        self.spoiled
    }
}
