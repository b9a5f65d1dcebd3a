//! Shapes in a few words.
//!
//! Lock files store this text and compare it, so any change of wording here reads as a change on the
//! wire to everyone who has a lock. The same holds for the text of a [`Width`](super::Width).

use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt;

use super::{Derivation, Encoding, Extent, Meaning, Shape, Unlisted};

impl fmt::Display for Derivation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let run = |fields: &[&str]| match fields {
            [first, .., last] => format!("{first} to {last}"),
            _ => fields.concat(),
        };
        match self {
            Self::IdOf(choice) => write!(f, "id of {choice}"),
            Self::LengthOf(fields) => write!(f, "length of {}", run(fields)),
            Self::ChecksumOf { fields, function } => write!(f, "`{function}` of {}", run(fields)),
            Self::PaddingOf { fields, multiple } => {
                write!(f, "zeros that fill {} to a multiple of {multiple}", run(fields))
            }
            Self::CountOf(lists) => write!(f, "count of {}", lists.join(" and ")),
            Self::Calculated(expression) => write!(f, "`{expression}`"),
            Self::OffsetOf(field) => write!(f, "offset of {field}"),
            Self::DisplacedLengthOf(field) => write!(f, "length of {field}"),
            Self::DisplacedChecksumOf { field, function } => write!(f, "`{function}` of {field}"),
            Self::PlainLengthOf(field) => write!(f, "plain length of {field}"),
            Self::PlainChecksumOf { field, function } => write!(f, "`{function}` of plain {field}"),
            Self::LengthOfRest => f.write_str("length of the rest"),
            Self::Magic(bytes) => write!(f, "magic {}", crate::hex::Hex(bytes)),
        }
    }
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(length) => write!(f, "{length}"),
            Self::Prefixed(width) => write!(f, "{width} count"),
            Self::Counted { field, unlisted } => match unlisted {
                Unlisted::Never => write!(f, "{field}"),
                Unlisted::When(count) => write!(f, "{field}; no list if {count}"),
                Unlisted::AtEnd(count) => write!(f, "{field}; no list if {count} and at the end"),
            },
            Self::Computed(count) => f.write_str(count),
            Self::Padded { length, fill } => write!(f, "{length}, filled with {fill}"),
            Self::EndedBy { mark, end } => write!(f, "to the {mark} {end}"),
            Self::Filling { field, size } => write!(f, "fills {field} to {size}"),
            Self::Aligning(multiple) => write!(f, "to a multiple of {multiple}"),
            Self::AllBut(left) => write!(f, "all but the last {left}"),
            Self::Unclaimed => f.write_str("all that no field has"),
            Self::UntilLast => f.write_str("to the last variant"),
            Self::Terminated => f.write_str("to a zero"),
            Self::ToEnd => f.write_str("to the end"),
            Self::ToEndOneOf(lengths) => {
                let lengths: Vec<_> = lengths.iter().map(ToString::to_string).collect();
                write!(f, "{}", lengths.join(" or "))
            }
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer { width, meaning: Meaning::Fixed { fraction_bits } } => {
                write!(f, "{width}/{}", 1_u64 << fraction_bits)
            }
            Self::Integer { width, .. } => width.fmt(f),
            Self::Float { bits } => write!(f, "f{bits}"),
            Self::Bool => f.write_str("bool"),
            Self::Bytes { extent } => write!(f, "bytes[{extent}]"),
            Self::List { extent, item } => write!(f, "{item}[{extent}]"),
            Self::Optional { inner } => write!(f, "optional {inner}"),
            Self::Conditional { condition, inner } => write!(f, "{inner} if {condition}"),
            Self::Trailing { inner } => write!(f, "{inner} if bytes remain"),
            Self::Displaced { location, inner } => write!(f, "{inner} {location}"),
            Self::Shared { offset, mark, inner } => {
                write!(f, "{inner}, or a {offset} offset marked {mark:#04x}")
            }
            Self::Transformed { decode, inner } => write!(f, "{inner} by {decode}"),
            Self::Aligned { inner } => write!(f, "aligned {inner}"),
            Self::Layout { name, .. }
            | Self::Reference { name, .. }
            | Self::Elsewhere { name, .. } => f.write_str(name),
            Self::Choice { id, .. } => write!(f, "choice by {id}"),
            Self::Alternatives { variants, .. } if variants.iter().any(|one| one.is_version) => {
                f.write_str("version that earlier fields give")
            }
            Self::Alternatives { .. } => f.write_str("first variant that fits"),
            Self::Picked { field, .. } => write!(f, "choice by {field}"),
            Self::Framed { extent, inner } => write!(f, "{inner} in bytes[{extent}]"),
            Self::Nullable { null, inner } => write!(f, "{inner}, null if {null}"),
            Self::Text { encoding: Encoding::Utf8, inner } => write!(f, "UTF-8 {inner}"),
            Self::Text { encoding: Encoding::Utf16, inner } => write!(f, "UTF-16 {inner}"),
            Self::Tags { count, tag, length } if length.bits == 0 => {
                write!(f, "({tag} tag, self-delimited value)[{count}]")
            }
            Self::Tags { count, tag, length } => {
                write!(f, "({tag} tag, bytes[{length} count])[{count}]")
            }
            Self::Tagged { tag, inner } => write!(f, "{inner} under tag {tag}"),
            Self::Versioned { number, newest, .. } => write!(f, "{number} version up to {newest}"),
            Self::Opaque { description } => f.write_str(description),
        }
    }
}
