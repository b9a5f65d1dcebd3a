//! Inventing fields that lie elsewhere in their file.

use super::{Generator, Spot};
use crate::model::{Base, Fact, Field, Layout, OffsetRule, Role, Side, Type, Version, place_of};

impl Generator<'_> {
    pub(super) fn add_elsewhere(&mut self, layout: &mut Layout, spot: Spot) {
        let rule = self.offset_rule(spot);
        let is_transformed = self.dice.one_in(5);
        let has_length = if is_transformed { !self.dice.one_in(10) } else { self.dice.flag() };
        let mut field = if is_transformed {
            self.transformed_field(Role::Elsewhere)
        } else {
            self.target(rule, Spot { is_among_bits: false, is_at_end: has_length })
        };
        if rule.null.is_some() {
            field.ty = Self::optional(field.ty);
        }
        let target = layout.push(field);

        let mut earlier = vec![Fact::Offset(rule)];
        earlier.extend(has_length.then_some(Fact::Length(Side::Stored)));
        for fact in earlier {
            let field = self.fact_field(layout, fact, target, spot);
            layout.insert(self.dice.count(0..=place_of(target, &layout.declared_order)), field);
        }
        if self.dice.one_in(4) {
            let checksum = self.fact_field(layout, Fact::Checksum(Side::Stored), target, spot);
            self.scatter(layout, checksum);
        }
        self.add_plain_facts(layout, target, spot);
    }

    /// Adds a layout or a list of such, as a directory has. They are likely to have offsets.
    pub(super) fn add_entries(&mut self, layout: &mut Layout, spot: Spot) {
        if !self.has_room_for_an_item() {
            return self.add_elsewhere(layout, spot);
        }
        let entry = Type::Item(self.layout());
        let ty = if self.dice.flag() { entry } else { Type::Vec(Box::new(entry)) };
        let forms = self.by_version(&Version::ALL, |this| this.form(&ty, spot));
        layout.push(Field::new(Role::Plain, ty, forms));
    }

    fn target(&mut self, rule: OffsetRule, spot: Spot) -> Field {
        let ty = match self.any_type() {
            Type::Option(content) if rule.null.is_some() => *content,
            ty => ty,
        };
        let versions = self.versions();
        let forms = self.by_version(&versions, |this| this.form(&ty, spot));
        Field::new(Role::Elsewhere, ty, forms)
    }

    fn offset_rule(&mut self, spot: Spot) -> OffsetRule {
        let relative = usize::from(!spot.is_among_bits);
        let base = self.dice.weighted(&[
            (4, Base::File(0)),
            (1, Base::File(1)),
            (relative, Base::Layout),
            (relative, Base::Here),
            (if self.has_origin { 6 } else { 0 }, Base::Origin),
        ]);
        let unit = if base == Base::File(0) { self.dice.pick(&[1, 1, 2, 4]) } else { 1 };
        let multiple = unit * self.dice.pick(&[1, 1, 1, 3]);
        let null = self.dice.weighted(&[(4, None), (1, Some(0)), (1, Some(u8::MAX.into()))]);
        OffsetRule { base, unit, multiple, null }
    }
}
