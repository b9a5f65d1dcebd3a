//! Inventing what a layout takes from earlier fields and from its holder.

use super::{Generator, Spot};
use crate::model::{
    Arguments, BYTE, ByVersion, Field, Form, Layout, Length, Role, Source, Type, Width,
};

impl Generator<'_> {
    /// A `bool` that all later fields can name.
    pub(super) fn flag_source(&mut self, layout: &mut Layout) -> Source {
        self.source(layout, Type::Bool)
    }

    /// A `u8` that all later fields can name.
    pub(super) fn number_source(&mut self, layout: &mut Layout) -> Source {
        self.source(layout, Type::Integer(Width::Unsigned(BYTE)))
    }

    fn source(&mut self, layout: &mut Layout, ty: Type) -> Source {
        if layout.has_imports && !self.dice.one_in(5) {
            return Source::Import;
        }
        Source::Field(self.scatter(layout, Field::simple(ty)))
    }

    pub(super) fn add_in_version(&mut self, layout: &mut Layout, spot: Spot) {
        if !self.has_room_for_an_item() {
            return self.add_plain(layout, spot);
        }
        let number = self.number_source(layout);
        let item = self.layout();
        let forms = ByVersion::alike(&self.versions(), &Form::Item(item));
        layout.push(Field::new(Role::InVersion(number), Type::Item(item), forms));
    }

    /// Adds a layout that has imports, or a list of such.
    pub(super) fn add_with_arguments(&mut self, layout: &mut Layout, spot: Spot) {
        if !self.has_room_for_an_item() {
            return self.add_plain(layout, spot);
        }
        let arguments =
            Arguments { flag: self.flag_source(layout), number: self.number_source(layout) };
        let item = self.layout_from(Layout { has_imports: true, ..Layout::default() });
        let (mut role, mut ty, mut form) = (Role::Plain, Type::Item(item), Form::Item(item));
        if self.dice.one_in(3) {
            role = Role::Computed(self.number_source(layout));
            (ty, form) = (Type::Vec(Box::new(ty)), Form::List(Length::Given, Box::new(form)));
        }
        let forms = ByVersion::alike(&self.versions(), &form);
        layout.push(Field { arguments: Some(arguments), ..Field::new(role, ty, forms) });
    }
}
