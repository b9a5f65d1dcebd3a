//! Inventing a form that suits a type.

use super::{Generator, Spot};
use crate::model::{BYTE, Body, Form, Length, Number, Reference, Type, Width};

impl Generator<'_> {
    /// The form of a field or a variant. Only there can an `Option` be stored as its content.
    pub(super) fn outer_form(&mut self, ty: &Type, spot: Spot) -> Form {
        match ty {
            Type::Option(content) if self.dice.one_in(4) => {
                Form::Always(Box::new(self.form(content, spot)))
            }
            _ => self.form(ty, spot),
        }
    }

    pub(super) fn form(&mut self, ty: &Type, spot: Spot) -> Form {
        if self.dice.one_in(10) {
            return self.framed(ty, spot);
        }
        if self.dice.one_in(if spot.is_among_bits { 12 } else { 50 }) {
            return Form::Aligned(Box::new(self.form(ty, spot)));
        }
        if self.dice.one_in(30) {
            let (old, new) = (Box::new(self.form(ty, spot)), Box::new(self.form(ty, spot)));
            return Form::Switch { since: self.later_version(), old, new };
        }
        match ty {
            Type::Integer(width) if !self.dice.one_in(3) => {
                Form::Number(self.number(spot, &(1..=1), &width.range()))
            }
            Type::Versioned(item) => Form::WithVersion(self.id_form(spot), *item),
            Type::Shared(content) => {
                let (bits, mark) = self.dice.pick(&[(16, 0xC0), (8, 0x80), (32, 0xF0)]);
                Form::OrOffset(Reference { bits, mark }, Box::new(self.form(content, spot)))
            }
            Type::Bytes => self.bytes_form(spot),
            Type::Text if self.dice.flag() => self.bytes_form(spot),
            Type::String => self.string_form(spot),
            Type::Vec(item) => self.list_form(item, spot),
            Type::Option(content) => self.optional_form(content, spot),
            _ => ty.own_form().expect("every other type that is invented has a form"),
        }
    }

    pub(super) fn item_form(&mut self, item: &Type, list: Spot) -> Box<Form> {
        Box::new(self.form(item, Spot { is_at_end: false, ..list }))
    }

    fn framed(&mut self, ty: &Type, spot: Spot) -> Form {
        let length =
            if self.dice.one_in(15) { Length::ToEnd } else { Length::Stored(self.size_form(spot)) };
        let inside = Spot { is_among_bits: false, is_at_end: true };
        Form::Framed(length, Box::new(self.form(ty, inside)))
    }

    fn bytes_form(&mut self, spot: Spot) -> Form {
        if self.dice.one_in(5) { self.padded() } else { Form::Blob(self.length(spot)) }
    }

    fn padded(&mut self) -> Form {
        Form::Padded { length: self.dice.count(1..=4), fill: self.dice.pick(&[0, b' ']) }
    }

    fn string_form(&mut self, spot: Spot) -> Form {
        let unit = |bits| Type::Integer(Width::Unsigned(bits)).own_form().map(Box::new);
        let is_utf8 = self.dice.flag();
        let bits = if is_utf8 { BYTE } else { 2 * BYTE };
        let item = unit(bits).expect("an integer has a form");
        let units = if self.dice.one_in(4) {
            self.padded()
        } else if self.has_end_mark(spot) {
            Form::EndedBy { mark: Number::Fixed(Width::Unsigned(bits)), end: 0, item }
        } else if is_utf8 {
            Form::Blob(self.length(spot))
        } else {
            Form::List(self.length(spot), item)
        };
        if is_utf8 { Form::Utf8(Box::new(units)) } else { Form::Utf16(Box::new(units)) }
    }

    fn list_form(&mut self, item_type: &Type, spot: Spot) -> Form {
        let item = self.item_form(item_type, spot);
        if self.can_end_a_list(item_type) && !self.dice.one_in(5) {
            return Form::UntilLast(item);
        }
        if self.has_end_mark(spot) {
            let end = self.dice.pick(&[0, 1, 255]);
            let mark = self.number(spot, &(end..=end), &Width::Signed(u64::BITS).range());
            return Form::EndedBy { mark, end, item };
        }
        Form::List(self.length(spot), item)
    }

    fn has_end_mark(&mut self, spot: Spot) -> bool {
        self.dice.one_in(if spot.is_among_bits { 30 } else { 4 })
    }

    fn can_end_a_list(&self, ty: &Type) -> bool {
        let Type::Item(item) = ty else { return false };
        let Body::Choice(choice) = &self.items[*item].body else { return false };
        choice.variants.iter().any(|variant| variant.is_last)
    }

    fn optional_form(&mut self, content: &Type, spot: Spot) -> Form {
        let inner = Box::new(self.form(content, spot));
        match inner.head().map(Number::range) {
            Some(range) if !self.dice.one_in(3) => {
                let usual = if range.contains(&-1) { -1 } else { *range.end() };
                Form::Nullable(inner, self.dice.pick(&[usual, usual, *range.start()]))
            }
            _ => Form::Maybe(inner),
        }
    }
}
