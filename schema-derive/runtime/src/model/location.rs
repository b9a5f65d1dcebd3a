//! Where in a file a field lies.

use core::fmt;

use super::{Extent, Field, Shape};

/// How a [`Shape::Displaced`] value is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Location {
    /// An earlier field holds its offset.
    Offset {
        /// That field's name.
        field: &'static str,
        /// Where the offset counts from.
        base: OffsetBase,
        /// The bytes that it counts in.
        unit: usize,
        /// The offset that says that there is no value.
        null: Option<i128>,
    },
    /// It ends where its layout starts.
    RightBefore,
    /// The same, and an earlier field holds its offset too. What that falls short by is a stub.
    RightBeforeAndAt {
        /// That field's name.
        field: &'static str,
        /// Where the offset counts from.
        base: OffsetBase,
        /// The bytes that it counts in.
        unit: usize,
        /// The offset that says that there is no value.
        null: Option<i128>,
    },
    /// It ends with the file.
    AtEnd,
}

/// Where an offset counts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum OffsetBase {
    /// The start of the file.
    File,
    /// The start of the layout that has the offset.
    Layout,
    /// The start of the offset itself.
    Here,
    /// The start of the nearest layout or field around it that is an origin.
    Origin,
    /// So many bytes into the file, as the definition has it.
    Computed(&'static str),
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (field, base, unit, null) = match self {
            Self::RightBefore => return f.write_str("right before its layout"),
            Self::AtEnd => return f.write_str("at the end of the file"),
            Self::Offset { field, base, unit, null } => (field, base, unit, null),
            Self::RightBeforeAndAt { field, base, unit, null } => {
                write!(f, "{} and ", Self::RightBefore)?;
                (field, base, unit, null)
            }
        };
        write!(f, "at {field}")?;
        if *unit != 1 {
            write!(f, " * {unit}")?;
        }
        match base {
            OffsetBase::File => {}
            OffsetBase::Layout => f.write_str(" from its layout")?,
            OffsetBase::Here => write!(f, " from {field}")?,
            OffsetBase::Origin => f.write_str(" from the origin")?,
            OffsetBase::Computed(start) => write!(f, " from {start}")?,
        }
        null.map_or(Ok(()), |null| write!(f, ", none if {null}"))
    }
}

impl Location {
    /// Where its offset counts from, if it has one.
    pub fn base(&self) -> Option<OffsetBase> {
        match self {
            Self::Offset { base, .. } | Self::RightBeforeAndAt { base, .. } => Some(*base),
            Self::RightBefore | Self::AtEnd => None,
        }
    }
}

impl Field {
    /// Whether it is the `gaps` of a file.
    pub fn is_gaps(&self) -> bool {
        matches!(self.shape, Shape::Bytes { extent: Extent::Unclaimed })
    }
}

impl Shape {
    /// How it is found, if it lies elsewhere whenever it is there.
    pub fn location(&self) -> Option<&Location> {
        match self {
            Self::Displaced { location, .. } => Some(location),
            Self::Conditional { inner, .. } => inner.location(),
            _ => None,
        }
    }

    /// Whether it is a `#[layout(file)]`.
    pub fn is_file(&self) -> bool {
        let Self::Layout { fields, .. } = self else { return false };
        fields.iter().any(Field::is_gaps)
    }

    /// Whether it has offsets that count in a file around it, so that it cannot be read by itself.
    pub fn needs_a_file(&self) -> bool {
        match self {
            Self::Displaced { .. } | Self::Shared { .. } => true,
            Self::Transformed { .. } => false,
            Self::Layout { fields, .. } => {
                !self.is_file() && fields.iter().any(|field| field.shape.needs_a_file())
            }
            Self::Choice { arms, .. } => {
                arms.iter().filter_map(|arm| arm.shape.as_ref()).any(Self::needs_a_file)
            }
            Self::Alternatives { variants, .. } => {
                variants.iter().any(|variant| variant.shape.needs_a_file())
            }
            Self::Versioned { forms, .. } => forms.iter().any(|form| form.shape.needs_a_file()),
            wrapper => wrapper.inner().is_some_and(Self::needs_a_file),
        }
    }
}
