use core::fmt::{self, Display};

/// A place in a stream, exact to the bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(u64);

impl Position {
    /// The place after this many bits.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The place after this many bytes.
    pub const fn from_bytes(bytes: usize) -> Self {
        Self((bytes as u64).wrapping_mul(8))
    }

    /// The number of bits before this place.
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// This place in a slice, as a place in a stream in which the slice starts at `base`.
    pub(crate) const fn after(self, base: Self) -> Self {
        Self(self.0.saturating_add(base.0))
    }

    /// The first byte boundary at or after this place.
    #[must_use]
    pub const fn rounded_up(self) -> Self {
        Self(self.0.div_ceil(8).saturating_mul(8))
    }

    /// The index of the byte that holds this place.
    #[inline]
    pub fn byte(self) -> usize {
        usize::try_from(self.0 / 8).unwrap_or(usize::MAX)
    }
}

impl Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 % 8 {
            0 => write!(f, "byte {}", self.byte()),
            _ => write!(f, "bit {} (byte {})", self.0, self.byte()),
        }
    }
}
