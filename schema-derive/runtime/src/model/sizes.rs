//! What follows from a shape: its size, and whether it depends on the end of the input.

use alloc::vec::Vec;

use super::code::literal;
use super::{Arm, Derivation, Extent, Field, Packing, Shape, Unlisted, Width};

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
            Self::Tagged { .. } | Self::Displaced { .. } => Some(0),
            Self::Conditional { .. } if self.location().is_some() => Some(0),
            Self::Bytes { extent: Extent::ToEndOneOf(lengths) } if lengths == &[0] => Some(0),
            Self::List {
                extent: Extent::Exactly(length) | Extent::Padded { length, .. },
                item,
            } => Some(*length as u64 * item.bits(packed)?),
            // A layout of bytes among bits starts with padding, whose size varies.
            Self::Layout { packed: false, .. } if packed => None,
            Self::Layout { packed: packed_inside, fields, .. } => {
                let sizes = sizes_of(fields, *packed_inside).into_iter();
                let sizes = sizes.collect::<Option<Vec<_>>>()?;
                // A run is padded to byte boundaries, unless every field lies on one anyway.
                let may_be_padded = packed || sizes.iter().any(|bits| !bits.is_multiple_of(8));
                if may_be_padded && fields.iter().any(|field| field.run().is_some()) {
                    return None;
                }
                let bits: u64 = sizes.iter().sum();
                // Among bytes, a bit-packed layout is padded to a whole byte.
                Some(if packed { bits } else { bits.next_multiple_of(8) })
            }
            _ => None,
        }
    }

    /// The fields of the bit-packed layout that it is, or that it is a list of.
    fn packed_fields(&self) -> Option<&[Field]> {
        match self {
            Self::Layout { packed: true, fields, .. } => Some(fields),
            Self::List { item, .. } => item.packed_fields(),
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
                let looks_ahead = arms.iter().any(|arm| arm.may_end_where_a_sub_id_lies(arms));
                (looks_ahead && input == Input::Slice)
                    || arms.iter().filter_map(|arm| arm.shape.as_ref()).any(depends)
            }
            Self::Alternatives { variants, .. } => {
                variants.iter().any(|variant| depends(&variant.shape))
            }
            Self::Versioned { forms, .. } => forms.iter().any(|form| depends(&form.shape)),
            Self::Reference { .. } | Self::Opaque { .. } => input == Input::Slice,
            Self::Trailing { .. } | Self::Transformed { .. } => true,
            Self::Tagged { .. } | Self::Displaced { .. } => false,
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
            | Self::Trailing { inner }
            | Self::Displaced { inner, .. }
            | Self::Shared { inner, .. }
            | Self::Transformed { inner, .. }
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
            | Self::Trailing { inner }
            | Self::Displaced { inner, .. }
            | Self::Shared { inner, .. }
            | Self::Transformed { inner, .. }
            | Self::Picked { inner, .. }
            | Self::Framed { inner, .. }
            | Self::Nullable { inner, .. }
            | Self::Text { inner, .. }
            | Self::Tagged { inner, .. } => Some(inner),
            _ => None,
        }
    }
}

/// The size in bits of each field of a layout, if every value has the same.
pub(super) fn sizes_of(fields: &[Field], packed: bool) -> Vec<Option<u64>> {
    let mut sizes = Vec::new();
    for field in fields {
        sizes.push(match field.shape {
            Shape::Bytes { extent: Extent::Filling { field: filled, size } } if !packed => {
                bits_of_filling(fields, &sizes, filled, size)
            }
            _ => field.bits(packed),
        });
    }
    sizes
}

/// The bits that fill the field `filled` to `size` bytes. `earlier` has the sizes before the gap.
fn bits_of_filling(
    fields: &[Field],
    earlier: &[Option<u64>],
    filled: &str,
    size: &str,
) -> Option<u64> {
    let start = fields.iter().position(|field| field.name == filled)?;
    let taken: u64 = earlier.get(start..)?.iter().copied().sum::<Option<_>>()?;
    let size = u32::try_from(literal(size)?).ok()?;
    Some((u64::from(size) * 8).saturating_sub(taken))
}

/// Whether the fields of a layout have another bit order than what holds it, so that padding parts
/// the two.
fn changes_order(fields: &[Field], outer: Packing) -> bool {
    fields.iter().any(|field| field.packing != outer)
}

impl Field {
    /// The size in bits with any padding, if every value has the same.
    pub(super) fn bits(&self, packed: bool) -> Option<u64> {
        // A layout without fields does not tell its order.
        let may_be_padded =
            |fields: &[Self]| fields.is_empty() || changes_order(fields, self.packing);
        if packed && self.shape.packed_fields().is_some_and(may_be_padded) {
            return None;
        }
        self.shape.bits(packed)
    }

    /// The names of the fields that this one measures, checks or fills up.
    pub(super) fn run(&self) -> Option<&'static [&'static str]> {
        match self.derivation.as_ref()? {
            Derivation::LengthOf(fields)
            | Derivation::ChecksumOf { fields, .. }
            | Derivation::PaddingOf { fields, .. } => Some(fields),
            _ => None,
        }
    }

    /// Whether this field is the length of a run that holds `later`, which then ends with that run.
    fn bounds(&self, later: &Self, input: Input) -> bool {
        match self.derivation {
            // A file takes all of its input before any of its fields is read.
            _ if later.is_gaps() => false,
            Some(Derivation::LengthOf(run)) => run.contains(&later.name),
            Some(Derivation::LengthOfRest) => input == Input::Stream,
            _ => false,
        }
    }
}

impl Arm {
    /// The size in bits with the id, if every value has the same.
    pub(crate) fn bits(&self, id: Width, packed: bool) -> Option<u64> {
        Some(id_bits(id, self.sub_id)? + self.payload_bits(packed)?)
    }

    /// Whether it may be empty, and so is what another of the `arms` reads as if cut before its sub-id.
    fn may_end_where_a_sub_id_lies(&self, arms: &[Self]) -> bool {
        let has_rival = arms.iter().any(|other| other.id == self.id && other.sub_id.is_some());
        self.sub_id.is_none() && has_rival && self.payload_bits(false).is_none_or(|bits| bits == 0)
    }

    /// The size in bits without the id, if every value has the same.
    pub(super) fn payload_bits(&self, packed: bool) -> Option<u64> {
        let Some(shape) = &self.shape else { return Some(0) };
        if packed && shape.packed_fields().is_some_and(|fields| changes_order(fields, self.packing))
        {
            return None;
        }
        shape.bits(packed)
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
            Self::ToEnd
                | Self::ToEndOneOf(_)
                | Self::AllBut(_)
                | Self::Unclaimed
                | Self::Counted { unlisted: Unlisted::AtEnd(_), .. }
        )
    }
}
