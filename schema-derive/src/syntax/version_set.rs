//! Sets of versions.

use std::ops::{BitAnd, BitOr, Range, Sub};

/// Some of an axis's versions, as one bit for each index.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct VersionSet(u128);

impl VersionSet {
    pub(crate) const CAPACITY: usize = u128::BITS as usize;

    pub(crate) fn range(range: Range<usize>) -> Self {
        let mut bits = 0;
        for index in range.start..range.end.min(Self::CAPACITY) {
            bits |= 1 << index;
        }
        Self(bits)
    }

    pub(crate) fn one(index: usize) -> Self {
        Self::range(index..index + 1)
    }

    /// The set as the runtime has it.
    pub(crate) fn mask(self) -> u128 {
        self.0
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn has(self, index: usize) -> bool {
        index < Self::CAPACITY && self.0 >> index & 1 == 1
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub(crate) fn includes(self, other: Self) -> bool {
        (other - self).is_empty()
    }

    /// The set as ranges of neighbours, oldest first.
    pub(crate) fn ranges(self) -> Vec<Range<usize>> {
        let mut ranges: Vec<Range<usize>> = Vec::new();
        for index in self.iter() {
            match ranges.last_mut() {
                Some(range) if range.end == index => range.end += 1,
                _ => ranges.push(index..index + 1),
            }
        }
        ranges
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
        (0..Self::CAPACITY).filter(move |index| self.has(*index))
    }
}

impl BitOr for VersionSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for VersionSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for VersionSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
