//! What lies around a field's own bytes: where they are, what bounds them, and what they are stored in.
//!
//! A reader goes from the outside in. It finds the field's place, bounds its input there, decodes the
//! stored bytes, and reads the value from the plain ones.

use syn::{Expr, Ident, LitInt};

use super::Code;

#[derive(Default)]
pub(crate) struct Surround {
    /// Where it lies, if not in line.
    pub(crate) placement: Option<Placement>,
    /// Whether offsets inside it may count from its start.
    pub(crate) is_origin: bool,
    /// Whether it is there only if bytes remain.
    pub(crate) is_trailing: bool,
    pub(crate) bound: Option<Bound>,
    pub(crate) transform: Option<Box<Transform>>,
}

pub(crate) struct Placement {
    pub(crate) rule: PlaceRule,
    /// The field that holds its offset, and an expression for that field's value.
    pub(crate) offset: Option<(Ident, Box<Code>)>,
    /// The field that remembers where it was.
    pub(crate) place: Ident,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PlaceRule {
    ByOffset,
    RightBefore,
    AtEnd,
}

pub(crate) enum Bound {
    /// It takes so many bytes.
    Length(Box<Code>),
    /// It takes all but the last so many.
    Leaves(LitInt),
}

pub(crate) struct Transform {
    pub(crate) decode: Code,
    pub(crate) encode: Code,
    pub(crate) plain_length: Option<Code>,
    pub(crate) plain_checksum: Option<Code>,
    /// The function of that checksum.
    pub(crate) sum: Option<Expr>,
}

/// What a temporary field says of another, which a writer knows only once it has written that.
pub(crate) struct Service {
    pub(crate) target: Ident,
    pub(crate) fact: Fact,
}

pub(crate) enum Fact {
    Offset(Box<OffsetRule>),
    /// The size of a field that lies elsewhere.
    Length,
    /// The checksum of such a field, with its function.
    Checksum(Box<Expr>),
    PlainLength,
    PlainChecksum(Box<Expr>),
}

pub(crate) struct OffsetRule {
    pub(crate) base: Base,
    pub(crate) unit: Option<Expr>,
    /// What the target's position is a multiple of once it has moved. By default it is the unit.
    pub(crate) multiple: Option<Expr>,
    pub(crate) null: Option<Expr>,
}

/// Where an offset counts from.
pub(crate) enum Base {
    File,
    Layout,
    Here,
    Origin,
    Computed(Box<Code>),
}

impl Transform {
    /// The expressions that say what the plain bytes are like. They may name later fields too.
    pub(crate) fn claims(&self) -> impl Iterator<Item = &Code> {
        self.plain_length.iter().chain(&self.plain_checksum)
    }
}

impl Surround {
    /// Whether the field's bytes are simply those of its form, in line.
    pub(crate) fn is_empty(&self) -> bool {
        self.placement.is_none()
            && !self.is_trailing
            && self.bound.is_none()
            && self.transform.is_none()
    }

    pub(crate) fn length(&self) -> Option<&Code> {
        match &self.bound {
            Some(Bound::Length(length)) => Some(length),
            _ => None,
        }
    }

    pub(crate) fn codes(&self) -> Vec<&Code> {
        let offset =
            self.placement.iter().filter_map(|placement| Some(&*placement.offset.as_ref()?.1));
        let mut codes: Vec<_> = offset.chain(self.length()).collect();
        if let Some(transform) = &self.transform {
            codes.extend([&transform.decode, &transform.encode]);
            codes.extend(transform.claims());
        }
        codes
    }
}

impl Service {
    pub(crate) fn offset_rule(&self) -> Option<&OffsetRule> {
        match &self.fact {
            Fact::Offset(rule) => Some(rule),
            _ => None,
        }
    }
}
