//! Seeded chance.

use std::ops::RangeInclusive;

pub struct Dice(fastrand::Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.count(1..=odds) == 1
    }

    pub fn flag(&mut self) -> bool {
        self.0.bool()
    }

    pub fn count(&mut self, range: RangeInclusive<usize>) -> usize {
        self.0.usize(range)
    }

    pub fn bits(&mut self, range: RangeInclusive<u32>) -> u32 {
        self.0.u32(range)
    }

    pub fn number(&mut self, range: RangeInclusive<i128>) -> i128 {
        self.0.i128(range)
    }

    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.0.usize(..options.len())].clone()
    }

    /// Picks each option as often as its weight says.
    pub fn weighted<T: Copy>(&mut self, options: &[(usize, T)]) -> T {
        let repeated = options.iter().flat_map(|(weight, option)| vec![*option; *weight]);
        self.pick(&repeated.collect::<Vec<_>>())
    }
}
