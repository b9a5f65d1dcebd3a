//! How types, forms and packings are spelled.

use std::fmt::{Display, Formatter, Result};

use super::{commas, items};
use crate::model::{Endian, Form, Length, Number, Packing, Reference, Type, Width};

impl Display for Width {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Unsigned(bits) => write!(f, "u{bits}"),
            Self::Signed(bits) => write!(f, "i{bits}"),
            Self::Centred(bits) => write!(f, "s{bits}"),
        }
    }
}

impl Display for Number {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Fixed(width) => write!(f, "{width}"),
            Self::Offset(base, offset) => write!(f, "Offset<{base}, {offset}>"),
            Self::Leb128(width) => write!(f, "Leb128<{width}>"),
            Self::Zigzag(width) => write!(f, "Zigzag<{width}>"),
            Self::SignedLeb128(width) => write!(f, "SignedLeb128<{width}>"),
            Self::Vlq(width) => write!(f, "Vlq<{width}>"),
            Self::Shortest { index, tiers } => write!(f, "Shortest<{index}, ({})>", commas(tiers)),
        }
    }
}

impl Display for Length {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Stored(number) => write!(f, "{number}"),
            Self::Exactly(length) => write!(f, "Exactly<{length}>"),
            Self::ToEnd => write!(f, "ToEnd"),
            Self::Given => Ok(()),
        }
    }
}

impl Display for Form {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Primitive(_)
            | Self::Bool
            | Self::Float
            | Self::Terminated
            | Self::ByteArray(_)
            | Self::Array(..)
            | Self::Item(_)
            | Self::Zeros => write!(f, "_"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Blob(length) => write!(f, "Blob<{length}>"),
            Self::List(Length::Given, inner) | Self::Always(inner) | Self::Transformed(inner) => {
                write!(f, "{inner}")
            }
            Self::List(length, item) => write!(f, "List<{length}, {item}>"),
            Self::Padded { length, fill } => write!(f, "Padded<{length}, {fill}>"),
            Self::Utf8(inner) => write!(f, "Utf8<{inner}>"),
            Self::Utf16(inner) => write!(f, "Utf16<{inner}>"),
            Self::EndedBy { mark, end, item } => write!(f, "EndedBy<{mark}, {end}, {item}>"),
            Self::UntilLast(item) => write!(f, "UntilLast<{item}>"),
            Self::Maybe(inner) => write!(f, "Maybe<{inner}>"),
            Self::Nullable(inner, null) => write!(f, "Nullable<{inner}, {null}>"),
            Self::Aligned(inner) => write!(f, "Aligned<{inner}>"),
            Self::Framed(length, inner) => write!(f, "Framed<{length}, {inner}>"),
            Self::Switch { since, old, new } => {
                write!(f, "Switch<{{ Rev::{since} as usize }}, {old}, {new}>")
            }
            Self::WithVersion(number, _) => write!(f, "WithVersion<{number}>"),
            Self::OrOffset(Reference { bits, mark }, inner) => {
                write!(f, "OrOffset<u{bits}, {mark}, {inner}>")
            }
            Self::Tags { count, tag, length: Some(length) } => {
                write!(f, "{count}, {tag}, {length}")
            }
            Self::Tags { count, tag, length: None } => {
                write!(f, "{count}, {tag}, Delimited<crate::probe::Words>")
            }
        }
    }
}

impl Display for Type {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Unit => write!(f, "()"),
            Self::Integer(width) => write!(f, "{width}"),
            Self::Bool => write!(f, "bool"),
            Self::Float => write!(f, "f32"),
            Self::Bytes => write!(f, "Bytes"),
            Self::Text => write!(f, "Text"),
            Self::String => write!(f, "String"),
            Self::ByteArray(length) => write!(f, "ByteArray<{length}>"),
            Self::Array(item, length) => write!(f, "[{item}; {length}]"),
            Self::Boxed(content) => write!(f, "Box<{content}>"),
            Self::Shared(content) => write!(f, "Shared<{content}>"),
            Self::Vec(item) => write!(f, "Vec<{item}>"),
            Self::Option(content) => write!(f, "Option<{content}>"),
            Self::Item(item) => write!(f, "{}", items::name(*item)),
            Self::Versioned(item) => write!(f, "repr::Versioned<{}>", items::name(*item)),
            Self::Transformed(holder, content) => write!(f, "{holder:?}<{content}>"),
            Self::Unrecognized => write!(f, "Unrecognized"),
        }
    }
}

impl Display for Endian {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Little => write!(f, "little"),
            Self::Big => write!(f, "big"),
        }
    }
}

impl Display for Packing {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Inherited => Ok(()),
            Self::Bytes(endian) => write!(f, "{endian}"),
            Self::Bits(order) => write!(f, "bits = {order:?}"),
        }
    }
}
