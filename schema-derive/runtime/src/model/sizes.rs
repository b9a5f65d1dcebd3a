//! What follows from a shape: its size, and whether it depends on the end of the input.

use super::{Arm, Derivation, Extent, Field, Shape, Unlisted, Width};

impl Shape {
    /// The size in bits, if every value has the same. `packed` says whether it lies among bits.
    pub fn bits(&self, packed: bool) -> Option<u64> {
        match self {
            Self::Integer { width, .. } => width.size(),
            Self::Float { bits } => Some((*bits).into()),
            Self::Bool => Some(if packed { 1 } else { 8 }),
            Self::Bytes { extent: Extent::Exactly(length) | Extent::Padded { length, .. } }
            | Self::Framed { extent: Extent::Exactly(length), .. }
                if !packed =>
            {
                Some(*length as u64 * 8)
            }
            Self::Text { inner, .. } => inner.bits(packed),
            Self::Tagged { .. } => Some(0),
            Self::Bytes { extent: Extent::ToEndOneOf(lengths) } if lengths == &[0] => Some(0),
            Self::List {
                extent: Extent::Exactly(length) | Extent::Padded { length, .. },
                item,
            } => Some(*length as u64 * item.bits(packed)?),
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
        self.depends_on_the_end(true)
    }

    /// The same, where that is certain.
    pub(crate) fn reaches_the_end(&self) -> bool {
        self.depends_on_the_end(false)
    }

    fn depends_on_the_end(&self, if_unknown: bool) -> bool {
        let does = |shape: &Self| shape.depends_on_the_end(if_unknown);
        match self {
            Self::Bytes { extent } | Self::Framed { extent, .. } | Self::Tags { count: extent, .. } => extent.is_open_ended(),
            Self::List { extent, item } => extent.is_open_ended() || does(item),
            Self::Layout { fields, .. } => fields.iter().enumerate().any(|(index, field)| {
                let bounds = |earlier: &Field| {
                    matches!(earlier.derivation, Some(Derivation::LengthOf(run)) if run.contains(&field.name))
                };
                does(&field.shape) && !fields[..index].iter().any(bounds)
            }),
            Self::Choice { arms, .. } => arms.iter().flat_map(|arm| &arm.shape).any(does),
            Self::Versioned { forms, .. } => forms.iter().any(|form| does(&form.shape)),
            Self::Reference { .. } | Self::Opaque { .. } => if_unknown,
            Self::Tagged { .. } => false,
            other => other.inner().is_some_and(does),
        }
    }

    /// The one shape that it wraps, or that of its items.
    pub fn inner(&self) -> Option<&Self> {
        match self {
            Self::List { item: inner, .. }
            | Self::Optional { inner }
            | Self::Conditional { inner, .. }
            | Self::Aligned { inner }
            | Self::Picked { inner, .. }
            | Self::Framed { inner, .. }
            | Self::Nullable { inner, .. }
            | Self::Text { inner, .. }
            | Self::Tagged { inner, .. } => Some(inner),
            _ => None,
        }
    }

    pub(super) fn inner_mut(&mut self) -> Option<&mut Self> {
        match self {
            Self::List { item: inner, .. }
            | Self::Optional { inner }
            | Self::Conditional { inner, .. }
            | Self::Aligned { inner }
            | Self::Picked { inner, .. }
            | Self::Framed { inner, .. }
            | Self::Nullable { inner, .. }
            | Self::Text { inner, .. }
            | Self::Tagged { inner, .. } => Some(inner),
            _ => None,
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
