//! The forms of integers.

use std::ops::RangeInclusive;

pub const BYTE: u32 = u8::BITS;

/// The numbers that a form or a type holds.
pub type Numbers = RangeInclusive<i128>;

/// `u12`, `i16` or `s7`.
#[derive(Clone, Copy, PartialEq)]
pub enum Width {
    Unsigned(u32),
    Signed(u32),
    Centred(u32),
}

impl Width {
    pub fn bits(self) -> u32 {
        let (Self::Unsigned(bits) | Self::Signed(bits) | Self::Centred(bits)) = self;
        bits
    }

    pub fn range(self) -> Numbers {
        let half = 1 << (self.bits() - 1);
        match self {
            Self::Unsigned(_) => 0..=2 * half - 1,
            Self::Signed(_) | Self::Centred(_) => -half..=half - 1,
        }
    }
}

#[derive(Clone, PartialEq)]
pub enum Number {
    Fixed(Width),
    Offset(Box<Number>, i128),
    Leb128(Width),
    Zigzag(Width),
    SignedLeb128(Width),
    Vlq(Width),
    Shortest { index: Width, tiers: Vec<Width> },
}

impl Number {
    pub fn range(&self) -> Numbers {
        match self {
            Self::Fixed(width)
            | Self::Leb128(width)
            | Self::Zigzag(width)
            | Self::SignedLeb128(width)
            | Self::Vlq(width) => width.range(),
            Self::Offset(base, offset) => {
                base.range().start() + offset..=base.range().end() + offset
            }
            Self::Shortest { tiers, .. } => tiers[tiers.len() - 1].range(),
        }
    }

    /// The sizes in bits that its numbers take, the least first. For a varint, the first two.
    pub fn sizes(&self) -> Vec<u32> {
        match self {
            Self::Fixed(width) => vec![width.bits()],
            Self::Offset(base, _) => base.sizes(),
            Self::Shortest { index, tiers } => {
                tiers.iter().map(|tier| index.bits() + tier.bits()).collect()
            }
            _ => vec![BYTE, 2 * BYTE],
        }
    }

    pub fn has_fixed_size(&self) -> bool {
        self.sizes().len() == 1
    }

    /// Whether it has a part that is not a whole number of bytes.
    pub fn needs_bits(&self) -> bool {
        let is_odd = |width: &Width| !width.bits().is_multiple_of(BYTE);
        match self {
            Self::Fixed(width) => is_odd(width),
            Self::Offset(base, _) => base.needs_bits(),
            Self::Shortest { index, tiers } => is_odd(index) || tiers.iter().any(is_odd),
            _ => false,
        }
    }
}
