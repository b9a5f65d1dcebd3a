//! What a value is in Rust, and how it is stored.

use super::{Holder, ItemId, Number, Reference, Version, Width};

#[derive(Clone, PartialEq)]
pub enum Type {
    /// The type of padding.
    Unit,
    Integer(Width),
    Bool,
    Float,
    Bytes,
    Text,
    String,
    ByteArray(usize),
    Array(Box<Type>, usize),
    Boxed(Box<Type>),
    Vec(Box<Type>),
    Option(Box<Type>),
    Item(ItemId),
    Versioned(ItemId),
    Shared(Box<Type>),
    Unrecognized,
    Transformed(Holder, Box<Type>),
}

impl Type {
    /// The form that a field of this type has without a `repr`.
    pub fn own_form(&self) -> Option<Form> {
        Some(match self {
            Self::Integer(width) => Form::Primitive(*width),
            Self::Bool => Form::Bool,
            Self::Float => Form::Float,
            Self::Text => Form::Terminated,
            Self::ByteArray(length) => Form::ByteArray(*length),
            Self::Array(item, length) => Form::Array(Box::new(item.own_form()?), *length),
            Self::Boxed(content) => content.own_form()?,
            Self::Item(item) => Form::Item(*item),
            _ => return None,
        })
    }
}

/// A form says all that the oracle needs. So where the manual has `_`, this has a variant for each type.
#[derive(Clone, PartialEq)]
pub enum Form {
    Primitive(Width),
    Bool,
    Float,
    Terminated,
    ByteArray(usize),
    Array(Box<Form>, usize),
    Item(ItemId),

    Number(Number),
    Blob(Length),
    List(Length, Box<Form>),
    Padded {
        length: usize,
        fill: u8,
    },
    Utf8(Box<Form>),
    Utf16(Box<Form>),
    EndedBy {
        mark: Number,
        end: i128,
        item: Box<Form>,
    },
    UntilLast(Box<Form>),
    Maybe(Box<Form>),
    Nullable(Box<Form>, i128),
    /// An `Option` that is stored as its content.
    Always(Box<Form>),
    Aligned(Box<Form>),
    Framed(Length, Box<Form>),
    Switch {
        since: Version,
        old: Box<Form>,
        new: Box<Form>,
    },
    WithVersion(Number, ItemId),
    OrOffset(Reference, Box<Form>),

    /// The content of a transform, whose codec shortens runs of zeros. Only a field has this form.
    Transformed(Box<Form>),
    /// The zeros of a `padding_of`.
    Zeros,
    /// A section of tagged values.
    Tags {
        count: Length,
        tag: Number,
        /// Without it the values are `Delimited`, and an unknown one ends with its first zero.
        length: Option<Number>,
    },
}

impl Form {
    /// The form itself or, for a `Switch`, the one that `version` has.
    pub fn in_version(&self, version: Version) -> &Self {
        match self {
            Self::Switch { since, old, .. } if version < *since => old.in_version(version),
            Self::Switch { new, .. } => new.in_version(version),
            _ => self,
        }
    }

    /// The form of the number that a `Nullable` around this form looks at.
    pub fn head(&self) -> Option<&Number> {
        match self {
            Self::Number(number)
            | Self::Blob(Length::Stored(number))
            | Self::List(Length::Stored(number), _)
            | Self::Framed(Length::Stored(number), _) => Some(number),
            Self::Utf8(units) | Self::Utf16(units) => units.head(),
            _ => None,
        }
    }
}

/// How the number of items or bytes is known.
#[derive(Clone, PartialEq)]
pub enum Length {
    Stored(Number),
    Exactly(usize),
    ToEnd,
    /// By a `count_of` or a `count`.
    Given,
}
