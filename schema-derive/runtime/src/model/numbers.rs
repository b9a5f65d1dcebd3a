//! How numbers are stored.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use binrw::Endian;

use crate::BitOrder;

/// How an integer is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Width {
    /// The number of bits: on the wire or, with an `encoding`, in the greatest number.
    pub bits: u32,
    /// Whether it can be negative: in two's complement, unless its `encoding` has a way of its own.
    pub signed: bool,
    /// What is added to the stored number.
    pub offset: i128,
    /// The name of an encoding whose size depends on the number, such as `leb128`.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub encoding: Option<&'static str>,
    /// In the encoding `shortest`: the form of an index, and the forms that it picks from.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub tiers: Option<(&'static Self, &'static [Self])>,
    /// Whether its bytes are letters, which lie in their own order in any packing.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "core::ops::Not::not"))]
    pub letters: bool,
}

impl Width {
    /// A plain unsigned integer.
    pub const fn unsigned(bits: u32) -> Self {
        Self { bits, signed: false, offset: 0, encoding: None, tiers: None, letters: false }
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

    /// Whether the byte order changes its bytes.
    pub fn has_order(self) -> bool {
        let is_bytewise = matches!(self.encoding, Some("leb128" | "sleb128" | "zigzag" | "vlq"));
        self.bits > u8::BITS && !self.letters && !is_bytewise
    }

    /// An id as people write it in this form.
    pub(super) fn spell(self, id: u32) -> String {
        let bytes = id.to_be_bytes();
        let letter_count = self.bits as usize / 8;
        if self.letters && letter_count <= bytes.len() {
            let letters = &bytes[bytes.len() - letter_count..];
            return format!("\"{}\"", letters.escape_ascii());
        }
        id.to_string()
    }

    /// The size in bits, unless it varies.
    pub(crate) fn size(self) -> Option<u64> {
        if self.encoding.is_some() { None } else { Some(self.bits.into()) }
    }
}

impl fmt::Display for Width {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { bits, signed, offset, encoding, tiers, letters } = *self;
        if letters {
            return write!(f, "{} letters", bits / 8);
        }
        if let Some((index, [narrower @ .., widest])) = tiers {
            let narrower: Vec<_> = narrower.iter().map(ToString::to_string).collect();
            write!(f, "{index}, then {} or {widest}", narrower.join(", "))?;
            if offset != 0 {
                write!(f, ", {offset:+}")?;
            }
            return Ok(());
        }
        if let Some(encoding) = encoding {
            write!(f, "{encoding} ")?;
        }
        let letter = if signed { 'i' } else { 'u' };
        if offset == 0 {
            return write!(f, "{letter}{bits}");
        }
        let half_range = 1_i128 << bits >> 1;
        if !signed && offset == -half_range {
            write!(f, "s{bits}")
        } else {
            write!(f, "{letter}{bits}{offset:+}")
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
    /// The order of numbers that lie in whole bytes. One that is undetermined counts as little-endian.
    pub fn endian(self) -> Endian {
        match self {
            Self::Little | Self::Undetermined => Endian::Little,
            Self::Big => Endian::Big,
            Self::Bits(order) => order.endian(),
        }
    }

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
