use std::fmt;

use super::{Packing, Width};

/// The wire form of a value in one version.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(tag = "kind", rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Shape {
    /// A whole number, or something that one stands for.
    Integer {
        /// How it is stored.
        width: Width,
        /// What it stands for.
        meaning: Meaning,
    },
    /// An IEEE 754 number.
    Float {
        /// 32 or 64.
        bits: u32,
    },
    /// A truth value: a bit among bits, a byte among bytes.
    Bool,
    /// Bytes or text, starting on a byte boundary.
    Bytes {
        /// How many.
        extent: Extent,
    },
    /// Items of one shape.
    List {
        /// How many.
        extent: Extent,
        /// The shape of each.
        item: Box<Shape>,
    },
    /// A presence flag, and a value if it is set.
    Optional {
        /// The shape of the value.
        inner: Box<Shape>,
    },
    /// A value that is there only if earlier fields say so.
    Conditional {
        /// The test, as the definition has it.
        condition: &'static str,
        /// The shape of the value.
        inner: Box<Shape>,
    },
    /// A value that starts on the next byte boundary.
    Aligned {
        /// The shape of the value.
        inner: Box<Shape>,
    },
    /// Fields, one after the other.
    Layout {
        /// The type's name.
        name: &'static str,
        /// The type's doc comment.
        doc: &'static str,
        /// Whether the fields are bit-packed.
        packed: bool,
        /// The fields in wire order.
        fields: Vec<Field>,
    },
    /// An id, and the arm that it picks.
    Choice {
        /// How the id is stored.
        id: Width,
        /// Whether the id and the arms are bit-packed.
        packed: bool,
        /// The arms that the version has.
        arms: Vec<Arm>,
    },
    /// A layout or choice inside itself.
    Reference {
        /// The type's name.
        name: &'static str,
        /// How many layouts and choices lie between here and its shape: 0 for the nearest.
        up: usize,
    },
    /// A form that only its own code knows.
    Opaque {
        /// A few words on it.
        description: String,
    },
}

/// What an integer stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Meaning {
    /// Itself.
    Number,
    /// A fixed-point number.
    Fixed {
        /// The number of bits after the point.
        fraction_bits: u32,
    },
    /// An open enum, with its named values.
    Names(Vec<Named>),
    /// Flags, each with the index of its bit.
    Flags(Vec<Named>),
}

/// A number that has a name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Named {
    /// The name, as JSON spells it.
    pub name: String,
    /// The number.
    pub value: i128,
}

/// How the length of a list or a byte string is known.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Extent {
    /// It never varies.
    Exactly(usize),
    /// A count comes right before.
    Prefixed(Width),
    /// An earlier field is the count.
    Counted {
        /// That field's name.
        field: &'static str,
        /// The count that announces no list.
        unlisted: Unlisted,
    },
    /// A zero byte ends it.
    Terminated,
    /// The input's end does.
    ToEnd,
    /// The input's end does, and the length must be one of these.
    ToEndOneOf(Vec<usize>),
}

/// The count that announces no list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Unlisted {
    /// Every count has its list.
    Never,
    /// This count has none.
    When(i128),
    /// This count has none if the input ends where the list would start.
    AtEnd(i128),
}

/// A field of a layout.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Field {
    /// Its name.
    pub name: &'static str,
    /// Its doc comment.
    pub doc: &'static str,
    /// Why it is there.
    pub role: Role,
    /// How it is worked out, if it is derived.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub derivation: Option<Derivation>,
    /// The order of its numbers. A layout or choice in it has its own.
    pub packing: Packing,
    /// Its wire form.
    pub shape: Shape,
}

/// Why a field is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Role {
    /// It holds a value.
    Value,
    /// It is kept only to write the same bytes again.
    Kept,
    /// It is a count or a length, worked out when writing.
    Derived,
}

/// How a derived field is worked out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Derivation {
    /// It is the count of the lists with these names.
    CountOf(&'static [&'static str]),
    /// It is the number of bytes from after it to the layout's end.
    LengthOfRest,
    /// It is always these bytes.
    Magic(Vec<u8>),
}

impl fmt::Display for Derivation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CountOf(lists) => write!(f, "count of {}", lists.join(" and ")),
            Self::LengthOfRest => f.write_str("length of the rest"),
            Self::Magic(bytes) => write!(f, "magic {}", crate::hex::Hex(bytes)),
        }
    }
}

/// An arm of a choice.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Arm {
    /// The variant's name.
    pub name: &'static str,
    /// Its doc comment.
    pub doc: &'static str,
    /// The id that picks it.
    pub id: u32,
    /// The byte after the id that sets it apart from another with the same id.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub sub_id: Option<u8>,
    /// The order of the id, and of the numbers after it. A layout or choice there has its own.
    pub packing: Packing,
    /// What follows the id, if anything.
    pub shape: Option<Shape>,
}

impl Shape {
    /// The size in bits, if every value has the same. `packed` says whether it lies among bits.
    pub fn bits(&self, packed: bool) -> Option<u64> {
        match self {
            Self::Integer { width, .. } => width.size(),
            Self::Float { bits } => Some((*bits).into()),
            Self::Bool => Some(if packed { 1 } else { 8 }),
            Self::Bytes { extent: Extent::Exactly(length) } if !packed => Some(*length as u64 * 8),
            Self::Bytes { extent: Extent::ToEndOneOf(lengths) } if lengths == &[0] => Some(0),
            Self::List { extent: Extent::Exactly(length), item } => {
                Some(*length as u64 * item.bits(packed)?)
            }
            Self::Layout { packed: own, fields, .. } if *own || !packed => {
                let bits =
                    fields.iter().map(|field| field.shape.bits(*own)).sum::<Option<u64>>()?;
                Some(if packed { bits } else { bits.next_multiple_of(8) })
            }
            _ => None,
        }
    }

    /// Whether a value may depend on where the input ends, so that a cut need not be an error.
    pub fn is_open_ended(&self) -> bool {
        match self {
            Self::Bytes { extent } => extent.is_open_ended(),
            Self::List { extent, item } => extent.is_open_ended() || item.is_open_ended(),
            Self::Optional { inner }
            | Self::Aligned { inner }
            | Self::Conditional { inner, .. } => inner.is_open_ended(),
            Self::Layout { fields, .. } => fields.iter().any(|field| field.shape.is_open_ended()),
            Self::Choice { arms, .. } => {
                arms.iter().flat_map(|arm| &arm.shape).any(Self::is_open_ended)
            }
            Self::Reference { .. } | Self::Opaque { .. } => true,
            Self::Integer { .. } | Self::Float { .. } | Self::Bool => false,
        }
    }
}

impl Arm {
    /// The size in bits with the id, if every value has the same.
    pub(crate) fn bits(&self, id: Width, packed: bool) -> Option<u64> {
        Some(
            id_bits(id, self.sub_id)?
                + self.shape.as_ref().map_or(Some(0), |shape| shape.bits(packed))?,
        )
    }
}

pub(super) fn id_bits(id: Width, sub_id: Option<u8>) -> Option<u64> {
    Some(id.size()? + sub_id.map_or(0, |_| 8))
}

impl Extent {
    fn is_open_ended(&self) -> bool {
        matches!(
            self,
            Self::ToEnd | Self::ToEndOneOf(_) | Self::Counted { unlisted: Unlisted::AtEnd(_), .. }
        )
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
            Self::Aligned { inner } => write!(f, "aligned {inner}"),
            Self::Layout { name, .. } | Self::Reference { name, .. } => f.write_str(name),
            Self::Choice { id, .. } => write!(f, "choice by {id}"),
            Self::Opaque { description } => f.write_str(description),
        }
    }
}
