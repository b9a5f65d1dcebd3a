//! Inventing the types of values, and with them the nested items.

use super::Generator;
use super::choices::ChoiceKind;
use crate::model::{Type, Width};

/// How many lists, options and the like may lie around a type.
const MOST_WRAPPERS: usize = 2;

impl Generator<'_> {
    pub(super) fn any_type(&mut self) -> Type {
        self.wrapped_type(MOST_WRAPPERS)
    }

    /// A type for the item of a list, or the content of an option.
    pub(super) fn inner_type(&mut self) -> Type {
        self.wrapped_type(MOST_WRAPPERS - 1)
    }

    /// An `Option` of it. JSON could not tell two options apart, so there is never more than one.
    pub(super) fn optional(content: Type) -> Type {
        match content {
            Type::Option(_) => content,
            _ => Type::Option(Box::new(content)),
        }
    }

    pub(super) fn integer_type(&mut self) -> Width {
        let bits = self.dice.pick(&[8, 8, 16, 16, 32, 64]);
        if self.dice.one_in(3) { Width::Signed(bits) } else { Width::Unsigned(bits) }
    }

    fn wrapped_type(&mut self, most_wrappers: usize) -> Type {
        if most_wrappers == 0 || !self.dice.one_in(3) {
            return self.bare_type();
        }
        if self.has_room_for_an_item() && self.dice.one_in(8) {
            return Type::Vec(Box::new(Type::Item(self.choice(ChoiceKind::WithLast))));
        }
        let content = self.wrapped_type(most_wrappers - 1);
        if content.own_form().is_some() && self.dice.one_in(5) {
            if self.dice.one_in(3) {
                return Type::Boxed(Box::new(content));
            }
            return Type::Array(Box::new(content), self.dice.count(1..=3));
        }
        if self.dice.one_in(3) { Self::optional(content) } else { Type::Vec(Box::new(content)) }
    }

    pub(super) fn bare_type(&mut self) -> Type {
        if self.has_room_for_an_item() && self.dice.one_in(3) {
            return Type::Item(if self.dice.one_in(3) { self.any_choice() } else { self.layout() });
        }
        if self.has_room_for_an_item() && self.dice.one_in(8) {
            return Type::Item(self.choice(ChoiceKind::WithMagics));
        }
        if self.has_room_for_an_item() && self.dice.one_in(15) {
            return Type::Item(self.discriminants());
        }
        if self.has_room_for_an_item() && self.dice.one_in(25) {
            return Type::Versioned(self.layout());
        }
        if self.dice.flag() {
            return Type::Integer(self.integer_type());
        }
        let array = Type::ByteArray(self.dice.count(1..=3));
        let (bool, bytes) = (Type::Bool, Type::Bytes);
        self.dice.pick(&[
            bool.clone(),
            bool,
            bytes.clone(),
            bytes,
            Type::Text,
            Type::String,
            Type::Float,
            array,
        ])
    }
}
