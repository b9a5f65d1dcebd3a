//! How numbers are stored.

use std::fmt;

use crate::BitOrder;

/// How an integer is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Width {
    /// The number of bits: on the wire or, with an `encoding`, in the greatest number.
    pub bits: u32,
    /// Whether it is two's complement.
    pub signed: bool,
    /// What is added to the stored number.
    pub offset: i128,
    /// The name of an encoding whose size depends on the number, such as `leb128`.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub encoding: Option<&'static str>,
}

impl Width {
    /// A plain unsigned integer.
    pub const fn unsigned(bits: u32) -> Self {
        Self { bits, signed: false, offset: 0, encoding: None }
    }

    /// A plain integer in two's complement.
    pub const fn signed(bits: u32) -> Self {
        Self { signed: true, ..Self::unsigned(bits) }
    }

    /// The same numbers in an encoding whose size varies.
    #[must_use]
    pub const fn encoded_as(self, encoding: &'static str) -> Self {
        Self { encoding: Some(encoding), ..self }
    }

    /// The size in bits, unless it varies.
    pub(crate) fn size(self) -> Option<u64> {
        self.encoding.is_none().then_some(self.bits.into())
    }
}

impl fmt::Display for Width {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { bits, signed, offset, encoding } = *self;
        if let Some(encoding) = encoding {
            write!(f, "{encoding} ")?;
        }
        let letter = if signed { 'i' } else { 'u' };
        match offset {
            0 => write!(f, "{letter}{bits}"),
            _ if !signed && offset == -(1 << bits >> 1) => write!(f, "s{bits}"),
            _ => write!(f, "{letter}{bits}{offset:+}"),
        }
    }
}

/// The order of a number's bytes or bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Packing {
    /// Whole bytes, the least significant first.
    Little,
    /// Whole bytes, the most significant first.
    Big,
    /// Bits, without regard to bytes.
    Bits(BitOrder),
    /// Whole bytes, in an order that a binrw directive decides.
    Undetermined,
}

impl Packing {
    pub(crate) fn is_bits(self) -> bool {
        matches!(self, Self::Bits(_))
    }
}

impl fmt::Display for Packing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Little => f.write_str("little-endian"),
            Self::Big => f.write_str("big-endian"),
            Self::Bits(order) => write!(f, "bit-packed, {order:?}"),
            Self::Undetermined => f.write_str("in either byte order"),
        }
    }
}
