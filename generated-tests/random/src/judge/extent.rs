//! How much of the input a value can take.

use crate::model::BYTE;

#[derive(Clone, Copy, Default)]
#[allow(clippy::struct_excessive_bools, reason = "each is found by itself")]
pub(super) struct Extent {
    /// The bits of the shortest value, without any that only align it.
    pub least_bits: u32,
    /// Whether any value has bits.
    pub takes_space: bool,
    /// Whether any value reads to the end of the input.
    pub is_open: bool,
    /// Whether one does that is not a `#[wire(last)]` variant.
    pub is_open_before_last: bool,
    /// Whether an offset may count from somewhere inside it.
    pub is_relative: bool,
    /// Whether it may have a field that lies elsewhere in the file around it.
    pub has_targets: bool,
}

impl Extent {
    pub const REST: Self = Self {
        least_bits: 0,
        takes_space: true,
        is_open: true,
        is_open_before_last: true,
        is_relative: false,
        has_targets: false,
    };

    pub fn bits(least_bits: u32) -> Self {
        Self { least_bits, takes_space: true, ..Self::default() }
    }

    pub fn then(self, next: Self) -> Self {
        Self { least_bits: self.least_bits + next.least_bits, ..self.or(next) }
    }

    pub fn or(self, other: Self) -> Self {
        Self {
            least_bits: self.least_bits.min(other.least_bits),
            takes_space: self.takes_space || other.takes_space,
            is_open: self.is_open || other.is_open,
            is_open_before_last: self.is_open_before_last || other.is_open_before_last,
            is_relative: self.is_relative || other.is_relative,
            has_targets: self.has_targets || other.has_targets,
        }
    }

    pub fn or_nothing(self) -> Self {
        self.or(Self::default())
    }

    pub fn times(self, count: usize) -> Self {
        (0..count).fold(Self::default(), |row, _| row.then(self))
    }

    pub fn with_open(self, is_open: bool) -> Self {
        Self { is_open, is_open_before_last: is_open, ..self }
    }

    pub fn in_whole_bytes(self) -> Self {
        Self { least_bits: self.least_bits.next_multiple_of(BYTE), ..self }
    }
}
