use std::ops::RangeInclusive;

/// A seeded source of test values that favours extremes.
///
/// The generated tests also use it to build values that must be refused: each call of
/// [`Sampler::spoil`] is an offer, and at most one offer per value is taken.
#[derive(Clone, Debug)]
pub struct Sampler {
    random: fastrand::Rng,
    offers_to_skip: Option<usize>,
    spoiled: bool,
}

impl Sampler {
    /// A sampler whose values depend on `seed` alone.
    pub fn new(seed: u64) -> Self {
        Self { random: fastrand::Rng::with_seed(seed), offers_to_skip: None, spoiled: false }
    }

    /// A number in `range`; one time in four it is an end of the range, or next to zero.
    pub fn integer(&mut self, range: RangeInclusive<i128>) -> i128 {
        let (least, greatest) = (*range.start(), *range.end().max(range.start()));
        match self.random.u8(..12) {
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

    #[cfg(feature = "testkit")]
    pub(crate) fn is_spoiled(&self) -> bool {
        self.spoiled
    }
}
