//! Where in a byte a reader stands.
//!
//! Kaitai has types for whole bytes and types for bits, and its languages differ in what they do
//! when one follows the other. So the export has to know where a byte may have been begun.

use actionwire_schema::binrw::Endian;
use actionwire_schema::model::{Arm, Extent, Field, Packing, Shape, Width};

use super::runs::Run;

/// The number of bits that have been taken from the current byte.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    Known(u64),
    /// It depends on the data.
    Unknown,
}

impl Phase {
    pub(super) const BOUNDARY: Self = Self::Known(0);

    pub(super) fn is_boundary(self) -> bool {
        self == Self::BOUNDARY
    }

    pub(super) fn after_bits(self, bits: u64) -> Self {
        match self {
            Self::Known(taken) => Self::Known((taken + bits) % 8),
            Self::Unknown => Self::Unknown,
        }
    }

    /// The phase where either may hold.
    fn or(self, other: Self) -> Self {
        if self == other { self } else { Self::Unknown }
    }

    pub(super) fn after_number(self, width: Width) -> Self {
        match (width.encoding, width.tiers) {
            (None, _) => self.after_bits(width.bits.into()),
            (_, Some((index, tiers))) => {
                let start = self.after_number(*index);
                tiers.iter().map(|tier| start.after_number(*tier)).reduce(Self::or).unwrap_or(start)
            }
            // The other encodings that are exported take whole bytes.
            _ => self,
        }
    }

    /// The phase after a value that lies among others in `packing`.
    pub(super) fn after(self, shape: &Shape, packing: Packing) -> Self {
        if !is_bits(packing) || stands_alone(shape, packing) {
            return Self::BOUNDARY;
        }
        match shape {
            Shape::Integer { width, .. } => self.after_number(*width),
            Shape::Float { .. } => self,
            Shape::Bool => self.after_bits(1),
            Shape::Bytes { .. } | Shape::Framed { .. } => Self::BOUNDARY,
            Shape::Aligned { inner } => Self::BOUNDARY.after(inner, packing),
            Shape::Text { inner, .. } => self.after(inner, packing),
            Shape::Optional { inner } => self.after_bits(1).after_any(inner, packing),
            Shape::Conditional { inner, .. } => self.after_any(inner, packing),
            Shape::Nullable { inner, .. } => match length_in_front(inner) {
                Some(length) => self.after_number(length).or(self.after(inner, packing)),
                None => self.after(inner, packing),
            },
            Shape::List { extent: Extent::Exactly(length), item } => {
                // After eight items, phases that are known repeat themselves.
                let turns = if *length > 8 { 8 + length % 8 } else { *length };
                (0..turns).fold(self, |phase, _| phase.after(item, packing))
            }
            Shape::List { extent: Extent::Prefixed(count), item } => {
                self.after_number(*count).after_any(item, packing)
            }
            Shape::List { item, .. } => self.after_any(item, packing),
            Shape::Layout { fields, .. } => self.after_fields(fields),
            Shape::Choice { id, arms, .. } => self.after_number(*id).after_arms(arms),
            Shape::Picked { inner, .. } => match &**inner {
                choice if stands_alone(choice, packing) => Self::BOUNDARY,
                Shape::Choice { arms, .. } => self.after_arms(arms),
                _ => Self::Unknown,
            },
            _ => Self::Unknown,
        }
    }

    /// The phase after any number of such values, and so also before each of them.
    pub(super) fn after_any(self, shape: &Shape, packing: Packing) -> Self {
        self.or(self.after(shape, packing))
    }

    pub(super) fn after_arms(self, arms: &[Arm]) -> Self {
        let after_arm = |arm: &Arm| match &arm.shape {
            Some(shape) => self.after(shape, arm.packing),
            None => self,
        };
        arms.iter().map(after_arm).reduce(Self::or).unwrap_or(self)
    }

    fn after_fields(self, fields: &[Field]) -> Self {
        let runs = Run::all_in(fields);
        let at_place = |place, phase| {
            if runs.iter().any(|run| run.aligns(place)) { Self::BOUNDARY } else { phase }
        };
        let mut phase = self;
        for (place, field) in fields.iter().enumerate() {
            phase = at_place(place, phase).after(&field.shape, field.packing);
        }
        at_place(fields.len(), phase)
    }
}

/// The form of the length with which bytes, a list or a frame start.
pub(super) fn length_in_front(shape: &Shape) -> Option<Width> {
    match shape {
        Shape::Text { inner, .. } => length_in_front(inner),
        Shape::Bytes { extent: Extent::Prefixed(width) }
        | Shape::List { extent: Extent::Prefixed(width), .. }
        | Shape::Framed { extent: Extent::Prefixed(width), .. } => Some(*width),
        _ => None,
    }
}

pub(super) fn is_bits(packing: Packing) -> bool {
    matches!(packing, Packing::Bits(_))
}

/// The byte order that gives the same numbers as `packing` does for whole bytes.
pub(super) fn as_bytes(packing: Packing) -> Packing {
    match packing {
        Packing::Bits(_) if packing.endian() == Endian::Big => Packing::Big,
        Packing::Bits(_) => Packing::Little,
        bytes => bytes,
    }
}

/// The packing inside a layout or choice, if it has anything inside.
pub(super) fn packing_inside(shape: &Shape) -> Option<Packing> {
    match shape {
        Shape::Layout { fields, .. } => fields.first().map(|field| field.packing),
        Shape::Choice { arms, .. } => arms.first().map(|arm| arm.packing),
        Shape::Alternatives { variants, .. } => {
            variants.iter().find_map(|variant| packing_inside(&variant.shape))
        }
        _ => None,
    }
}

/// Whether it is a layout or choice that shares no byte with its neighbours in `packing`.
pub(super) fn stands_alone(shape: &Shape, packing: Packing) -> bool {
    match shape {
        Shape::Layout { packed, .. }
        | Shape::Choice { packed, .. }
        | Shape::Alternatives { packed, .. } => {
            let has_other_order = packing_inside(shape).is_some_and(|inside| inside != packing);
            !packed || !is_bits(packing) || has_other_order
        }
        _ => false,
    }
}
