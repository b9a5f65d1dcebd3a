//! What follows from a shape: its size, and whether it depends on the end of the input.

use super::{Arm, Derivation, Extent, Field, Shape, Unlisted, Width};

/// What a value is read from.
#[derive(Clone, Copy, PartialEq)]
enum Input {
    Slice,
    Stream,
}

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
            // A layout of bytes among bits starts with padding, whose size varies.
            Self::Layout { packed: false, .. } if packed => None,
            Self::Layout { packed: packed_inside, fields, .. } => {
                let sizes = fields.iter().map(|field| field.shape.bits(*packed_inside));
                let bits = sizes.sum::<Option<u64>>()?;
                // Among bytes, a bit-packed layout is padded to a whole byte.
                Some(if packed { bits } else { bits.next_multiple_of(8) })
            }
            _ => None,
        }
    }

    /// Whether a value may depend on where the input ends, so that a cut need not be an error.
    pub fn is_open_ended(&self) -> bool {
        self.depends_on_the_end(Input::Slice)
    }

    /// The same where that is certain, and for a stream, in which a `length_of_rest` makes a frame.
    pub(crate) fn reaches_the_end_of_a_stream(&self) -> bool {
        self.depends_on_the_end(Input::Stream)
    }

    fn depends_on_the_end(&self, input: Input) -> bool {
        let depends = |shape: &Self| shape.depends_on_the_end(input);
        match self {
            Self::Bytes { extent }
            | Self::Framed { extent, .. }
            | Self::Tags { count: extent, .. } => extent.is_open_ended(),
            Self::List { extent, item } => extent.is_open_ended() || depends(item),
            Self::Layout { fields, .. } => fields.iter().enumerate().any(|(index, field)| {
                let is_bounded = fields[..index].iter().any(|earlier| earlier.bounds(field, input));
                depends(&field.shape) && !is_bounded
            }),
            Self::Choice { arms, .. } => {
                arms.iter().filter_map(|arm| arm.shape.as_ref()).any(depends)
            }
            Self::Versioned { forms, .. } => forms.iter().any(|form| depends(&form.shape)),
            Self::Reference { .. } | Self::Opaque { .. } => input == Input::Slice,
            Self::Tagged { .. } => false,
            wrapper => wrapper.inner().is_some_and(depends),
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

impl Field {
    /// Whether this field is the length of a run that holds `later`, which then ends with that run.
    fn bounds(&self, later: &Self, input: Input) -> bool {
        match self.derivation {
            Some(Derivation::LengthOf(run)) => run.contains(&later.name),
            Some(Derivation::LengthOfRest) => input == Input::Stream,
            _ => false,
        }
    }
}

impl Arm {
    /// The size in bits with the id, if every value has the same.
    pub(crate) fn bits(&self, id: Width, packed: bool) -> Option<u64> {
        let payload_bits = match &self.shape {
            Some(shape) => shape.bits(packed)?,
            None => 0,
        };
        Some(id_bits(id, self.sub_id)? + payload_bits)
    }
}

/// The size in bits of an id and its sub-id, unless it varies.
pub(super) fn id_bits(id: Width, sub_id: Option<u8>) -> Option<u64> {
    let sub_id_bits = if sub_id.is_some() { u8::BITS } else { 0 };
    Some(id.size()? + u64::from(sub_id_bits))
}

impl Extent {
    fn is_open_ended(&self) -> bool {
        matches!(
            self,
            Self::ToEnd | Self::ToEndOneOf(_) | Self::Counted { unlisted: Unlisted::AtEnd(_), .. }
        )
    }
}
