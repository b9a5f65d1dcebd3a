//! Inventing choices and tables.

use super::{Generator, Spot};
use crate::model::{
    Body, ByVersion, Choice, Form, ItemId, Number, Numbers, Payload, Spelling, Type, Variant,
    Version, Width,
};

/// Variant `n` has the id `n`, or in some versions `n` plus this.
const ID_SHIFT: u32 = 4;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ChoiceKind {
    Plain,
    /// It is a `#[layout]` enum.
    WithMagics,
    /// Its second variant ends a list.
    WithLast,
    Table,
}

impl Generator<'_> {
    pub(super) fn any_choice(&mut self) -> ItemId {
        let kind = self.dice.weighted(&[(4, ChoiceKind::Plain), (1, ChoiceKind::Table)]);
        self.choice(kind)
    }

    pub(super) fn choice(&mut self, kind: ChoiceKind) -> ItemId {
        let packing = self.begin_item();
        let spot = Spot { is_among_bits: packing.is_bits(), is_at_end: false };
        let is_table = kind == ChoiceKind::Table;
        let count = if is_table { 2 } else { self.dice.bits(2..=3) };
        let mut variants = Vec::new();
        for index in 0..count {
            let is_last = kind == ChoiceKind::WithLast && index == 1;
            // Each version needs some variant, and one that ends a list.
            let has_ranges = kind == ChoiceKind::WithMagics
                && !spot.is_among_bits
                && index > 0
                && !self.dice.one_in(3);
            let versions = if index == 0 || is_last || has_ranges {
                Version::ALL.to_vec()
            } else {
                self.versions()
            };
            let ids = self.by_version(&versions, |this| this.dice.pick(&[index, index + ID_SHIFT]));
            let payload = if is_table {
                let layout = self.layout();
                let forms = ByVersion::alike(&versions, &Form::Item(layout));
                Some(Payload { ty: Type::Item(layout), forms })
            } else {
                self.payload(&versions, Spot { is_at_end: is_last, ..spot })
            };
            let id_ranges = if has_ranges { self.id_ranges(index) } else { Vec::new() };
            variants.push(Variant { ids, id_ranges, sub_id: None, payload, is_last });
        }
        if is_table && !spot.is_among_bits && self.dice.one_in(3) {
            let shared = &variants[0].ids;
            let ids = ByVersion::new(|version| variants[1].ids[version].and(shared[version]));
            variants[1].ids = ids;
            variants[1].sub_id = Some(self.dice.pick(&[0, 1, 255]));
        }
        let has_magics = kind == ChoiceKind::WithMagics;
        let spelling = if has_magics { Spelling::Magics } else { Spelling::Attributes };
        let id_forms = if has_magics {
            ByVersion::alike(&Version::ALL, &Number::Fixed(Width::Unsigned(u8::BITS)))
        } else {
            self.by_version(&Version::ALL, |this| this.id_form(spot))
        };
        let keeps_unknown = !has_magics && self.dice.one_in(7);
        let choice = Choice { is_table, id_forms, variants, keeps_unknown, spelling };
        self.finish_item(packing, Body::Choice(choice))
    }

    /// An enum without fields that is stored by its `repr`.
    pub(super) fn discriminants(&mut self) -> ItemId {
        let packing = self.begin_item();
        let bits = self.dice.pick(if packing.is_bits() { &[3, 8, 11] } else { &[8, 16, 32] });
        let variant = |id| Variant {
            ids: ByVersion::alike(&Version::ALL, &id),
            id_ranges: Vec::new(),
            sub_id: None,
            payload: None,
            is_last: false,
        };
        let choice = Choice {
            is_table: false,
            id_forms: ByVersion::alike(&Version::ALL, &Number::Fixed(Width::Unsigned(bits))),
            variants: [self.dice.bits(0..=1), self.dice.bits(2..=7)].map(variant).into(),
            keeps_unknown: false,
            spelling: Spelling::Discriminants,
        };
        self.finish_item(packing, Body::Choice(choice))
    }

    /// Ids that no other variant has.
    fn id_ranges(&mut self, index: u32) -> Vec<Numbers> {
        let first = i128::from(index) * 16;
        let mut ranges = vec![first..=first + self.dice.number(1..=15)];
        let lone = i128::from(u8::MAX) + 1 - i128::from(index);
        ranges.extend(self.dice.flag().then_some(lone..=lone));
        ranges
    }

    fn payload(&mut self, versions: &[Version], spot: Spot) -> Option<Payload> {
        if self.dice.one_in(3) {
            return None;
        }
        let ty = self.inner_type();
        let forms = self.by_version(versions, |this| this.outer_form(&ty, spot));
        Some(Payload { ty, forms })
    }
}
