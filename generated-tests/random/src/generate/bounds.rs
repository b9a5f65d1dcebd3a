//! Inventing fields that an expression or the end of the input bounds, and transformed ones.

use super::layouts::DERIVED_NUMBER;
use super::{Generator, Spot};
use crate::model::{
    BYTE, Bound, ByVersion, Fact, Field, FieldId, Form, Holder, Layout, Purpose, Role, Run, Side,
    Type, Version, Width, place_of,
};

impl Generator<'_> {
    pub(super) fn add_if_more(&mut self, layout: &mut Layout, spot: Spot) {
        let first = layout.fields.len();
        for left in (0..self.dice.count(1..=2)).rev() {
            let ty = Self::optional(self.inner_type());
            let Type::Option(content) = &ty else { unreachable!("it was just made one") };
            let versions = self.versions();
            let spot = Spot { is_at_end: left == 0, ..spot };
            let forms = self.by_version(&versions, |this| this.form(content, spot));
            layout.push(Field::new(Role::IfMore, ty, forms));
        }
        self.frame_unless_at_end(layout, first, spot);
    }

    pub(super) fn add_leaving(&mut self, layout: &mut Layout, spot: Spot) {
        let left = self.dice.count(1..=3);
        let field = self.bounded_field(Role::Leaving(left), spot);
        let first = layout.push(field);
        layout.push(Field::simple(Type::ByteArray(left)));
        self.frame_unless_at_end(layout, first, spot);
        self.add_plain_facts(layout, first, spot);
    }

    pub(super) fn add_sized(&mut self, layout: &mut Layout, spot: Spot) {
        let number = self.scatter(layout, Field::simple(Type::Integer(Width::Unsigned(BYTE))));
        // The generated tests measure the field by itself, which they cannot if it has offsets.
        let field = self.outside_file(|this| this.bounded_field(Role::Sized(number), spot));
        let id = layout.push(field);
        self.add_plain_facts(layout, id, spot);
    }

    pub(super) fn add_transformed(&mut self, layout: &mut Layout, spot: Spot) {
        let field = self.transformed_field(Role::Plain);
        let id = layout.push(field);
        self.frame_unless_at_end(layout, id, spot);
        self.add_plain_facts(layout, id, spot);
    }

    fn bounded_field(&mut self, role: Role, spot: Spot) -> Field {
        if self.dice.one_in(4) {
            return self.transformed_field(role);
        }
        self.value_field(role, Spot { is_at_end: true, ..spot })
    }

    pub(super) fn transformed_field(&mut self, role: Role) -> Field {
        // The plain bytes are no part of the file around them, so no offset there can lead into it.
        let content = self.outside_file(Self::inner_type);

        let versions = self.versions();
        let inside = Spot { is_among_bits: false, is_at_end: true };
        let forms = self
            .by_version(&versions, |this| Form::Transformed(Box::new(this.form(&content, inside))));
        let holder = self.dice.pick(&[Holder::Packed, Holder::Lazy]);
        Field::new(role, Type::Transformed(holder, Box::new(content)), forms)
    }

    pub(super) fn outside_file<T>(&mut self, invent: impl FnOnce(&mut Self) -> T) -> T {
        let was_in_file = std::mem::replace(&mut self.is_in_file, false);
        let invented = invent(self);
        self.is_in_file = was_in_file;
        invented
    }

    /// Mostly gives a length to the fields from `first` on, if something is likely to follow them.
    fn frame_unless_at_end(&mut self, layout: &mut Layout, first: FieldId, spot: Spot) {
        if self.dice.one_in(8) != spot.is_at_end {
            return;
        }
        let run = Run { start: Bound::Before(first), end: Bound::After(layout.fields.len() - 1) };
        let versions = if self.dice.one_in(4) { self.versions() } else { Version::ALL.to_vec() };
        let forms = self.by_version(&versions, |this| Form::Number(this.size_form(spot)));
        let length = Field::new(Role::OfRun(Purpose::Length, run), DERIVED_NUMBER, forms);
        layout.insert(place_of(first, &layout.declared_order), length);
    }

    /// If the field is transformed, others may get its plain length and its plain checksum.
    pub(super) fn add_plain_facts(&mut self, layout: &mut Layout, target: FieldId, spot: Spot) {
        let is_transformed = |ty: &Type| matches!(ty, Type::Transformed(..));
        let ty = &layout.fields[target].ty;
        if !is_transformed(ty) && !matches!(ty, Type::Option(content) if is_transformed(content)) {
            return;
        }
        for fact in [Fact::Length(Side::Plain), Fact::Checksum(Side::Plain)] {
            if self.dice.flag() {
                let field = self.fact_field(layout, fact, target, spot);
                self.scatter(layout, field);
            }
        }
    }

    pub(super) fn fact_field(
        &mut self,
        layout: &Layout,
        fact: Fact,
        target: FieldId,
        spot: Spot,
    ) -> Field {
        let width = Width::Signed(u64::BITS);
        let number = self.number(spot, &(0..=u8::MAX.into()), &width.range());
        let forms =
            ByVersion::alike(&layout.fields[target].forms.versions(), &Form::Number(number));
        Field::new(Role::Of(fact, target), Type::Integer(width), forms)
    }
}
