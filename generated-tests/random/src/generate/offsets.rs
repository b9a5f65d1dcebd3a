//! Inventing fields that lie elsewhere in their file.

use super::{Generator, Spot};
use crate::model::{
    Base, ByVersion, Fact, Field, FieldId, Form, Layout, Number, OffsetRule, Placement, Role, Side,
    Type, Version, Width, place_of,
};

/// With the index of its item added, this starts a layout that is sought from the end.
const FOOTER_MARK: i128 = 0x5AC3_9610;

impl Generator<'_> {
    pub(super) fn add_elsewhere(&mut self, layout: &mut Layout, spot: Spot) {
        let rule = self.offset_rule(spot);
        let is_transformed = self.dice.one_in(5);
        let has_length = if is_transformed { !self.dice.one_in(10) } else { self.dice.flag() };
        let mut field = if is_transformed {
            self.transformed_field(Role::Elsewhere(Placement::ByOffset))
        } else {
            self.target(rule, Spot { is_among_bits: false, is_at_end: has_length })
        };
        if rule.null.is_some() {
            field.ty = Self::optional(field.ty);
        }
        let target = layout.push(field);

        let mut earlier = vec![Fact::Offset(rule)];
        earlier.extend(has_length.then_some(Fact::Length(Side::Stored)));
        self.add_facts(layout, target, &earlier, spot);
    }

    /// Adds a layout that is found from the end of the file.
    pub(super) fn add_footer(&mut self, layout: &mut Layout) {
        let footer = self.layout_in(Layout::default(), Some(Placement::AtEnd));
        let forms = ByVersion::alike(&self.versions(), &Form::Item(footer));
        let field = Field::new(Role::Elsewhere(Placement::AtEnd), Type::Item(footer), forms);
        let target = layout.push(field);
        self.add_facts(layout, target, &[], Spot { is_among_bits: false, is_at_end: false });
    }

    /// Starts a footer with a constant, so that a reader cannot take a later position for its start.
    pub(super) fn mark_footer(&self, footer: &mut Layout) {
        let width = Width::Unsigned(u32::BITS);
        let forms = ByVersion::alike(&Version::ALL, &Form::Number(Number::Fixed(width)));
        let mark = Role::Constant(FOOTER_MARK + self.items.len() as i128);
        let id = footer.insert(0, Field::new(mark, Type::Integer(width), forms));
        if let Some((_, order)) = &mut footer.later_order {
            order.insert(0, id);
        }
    }

    pub(super) fn add_right_before(&mut self, footer: &mut Layout) {
        let spot = Spot { is_among_bits: false, is_at_end: false };
        let rule = OffsetRule { base: Base::File(0), unit: 1, multiple: 1, null: None };
        let field = self.target(rule, Spot { is_at_end: true, ..spot });
        let target = footer.push(Field { role: Role::Elsewhere(Placement::RightBefore), ..field });
        let mut earlier = vec![Fact::Length(Side::Stored)];
        earlier.extend(self.dice.flag().then_some(Fact::Offset(rule)));
        self.add_facts(footer, target, &earlier, spot);
    }

    /// Adds a value that may refer to an earlier one, or mostly a list of such.
    pub(super) fn add_shared(&mut self, layout: &mut Layout, spot: Spot) {
        let mut ty = Type::Shared(Box::new(self.outside_file(Self::bare_type)));
        if !self.dice.one_in(4) {
            ty = Type::Vec(Box::new(ty));
        }
        let versions = self.versions();
        let forms = self.by_version(&versions, |this| this.form(&ty, spot));
        layout.push(Field::new(Role::Plain, ty, forms));
    }

    /// Adds the facts that a reader needs `earlier` than their target, and now and then others.
    fn add_facts(&mut self, layout: &mut Layout, target: FieldId, earlier: &[Fact], spot: Spot) {
        for &fact in earlier {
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
        Field::new(Role::Elsewhere(Placement::ByOffset), ty, forms)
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
