use std::ops::{BitAnd, BitOr, Sub};

/// Some of an axis's versions, by index.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct VersionSet(u128);

impl VersionSet {
    pub(crate) const CAPACITY: usize = 128;

    pub(crate) fn range(range: std::ops::Range<usize>) -> Self {
        Self(
            range
                .take_while(|index| *index < Self::CAPACITY)
                .fold(0, |set, index| set | 1 << index),
        )
    }

    pub(crate) fn one(index: usize) -> Self {
        Self::range(index..index + 1)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn has(self, index: usize) -> bool {
        index < Self::CAPACITY && self.0 >> index & 1 == 1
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
