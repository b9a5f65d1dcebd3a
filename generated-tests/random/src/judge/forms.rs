//! The extents and flaws of forms.

use super::extent::Extent;
use super::{Flaw, Judge};
use crate::model::{BYTE, Form, ItemId, Length, Number, Version};

impl Judge<'_> {
    pub(super) fn form(&mut self, form: &Form, among_bits: bool) -> Extent {
        let flag = Extent::bits(if among_bits { 1 } else { BYTE });
        let byte = Extent::bits(BYTE);
        match form {
            Form::Primitive(width) => Extent::bits(width.bits()),
            Form::Bool => flag,
            Form::Float => Extent::bits(u32::BITS),
            Form::Terminated => byte,
            Form::ByteArray(length) | Form::Padded { length, .. } => byte.times(*length),
            Form::Zeros => byte.or_nothing(),
            Form::Item(item) => self.item(*item),
            Form::Number(number) => self.number(number, among_bits),
            Form::Blob(length) => self.list(length, byte, among_bits),
            Form::Array(item, length) => {
                let item = self.form(item, among_bits);
                self.note(Flaw::OpenItems, item.is_open && *length > 1);
                item.times(*length)
            }
            Form::List(length, item) => {
                let item = self.form(item, among_bits);
                self.list(length, item, among_bits)
            }
            Form::EndedBy { mark, item, .. } => {
                self.note(Flaw::EndMarkAmongBits, among_bits);
                let item = self.form(item, among_bits);
                self.list(&Length::Given, item, among_bits).then(self.number(mark, among_bits))
            }
            Form::UntilLast(item) => {
                let item = self.form(item, among_bits);
                self.note(Flaw::OpenItems, item.is_open_before_last);
                item.with_open(item.is_open)
            }
            Form::Maybe(inner) => flag.then(self.form(inner, among_bits).or_nothing()),
            Form::Nullable(inner, _) => {
                let head = inner.head().expect("the form starts with a number");
                self.form(inner, among_bits).or(self.number(head, among_bits))
            }
            Form::Utf8(inner) | Form::Utf16(inner) | Form::Always(inner) | Form::Aligned(inner) => {
                self.form(inner, among_bits)
            }
            Form::Framed(length, inner) => {
                let content = self.form(inner, false);
                self.note(Flaw::MovedOffset, content.is_relative);
                Extent { has_targets: content.has_targets, ..self.list(length, byte, among_bits) }
            }
            Form::Transformed(inner) => {
                self.form(inner, false);
                Extent::REST
            }
            Form::Switch { .. } => self.form(form.in_version(self.version), among_bits),
            Form::WithVersion(number, item) => {
                let content = self.in_any_version(*item);
                self.number(number, among_bits).then(content).with_open(content.is_open)
            }
            Form::OrOffset(_, inner) => Extent { is_relative: true, ..self.form(inner, false) },
            Form::Tags { count, tag, length } => {
                let start = length.as_ref().map_or(byte, |length| self.number(length, among_bits));
                let entry = self.number(tag, among_bits).then(start);
                self.list(count, entry, among_bits)
            }
        }
    }

    /// A layout in a version that the data gives. It counts as one that may be empty.
    pub(super) fn in_any_version(&self, item: ItemId) -> Extent {
        let extents = Version::ALL.map(|version| Judge::new(self.definition, version).item(item));
        extents.into_iter().fold(Extent::bits(0), Extent::or)
    }

    pub(super) fn number(&mut self, number: &Number, among_bits: bool) -> Extent {
        self.note(Flaw::PartOfAByte, number.needs_bits() && !among_bits);
        Extent::bits(number.sizes()[0])
    }

    pub(super) fn list(&mut self, length: &Length, item: Extent, among_bits: bool) -> Extent {
        self.note(Flaw::OpenItems, item.is_open);
        self.note(Flaw::EmptyItems, item.least_bits == 0);
        let item = item.with_open(false);
        match length {
            Length::Stored(count) => self.number(count, among_bits).then(item.or_nothing()),
            Length::Exactly(count) => item.times(*count),
            Length::Given => item.or_nothing(),
            Length::ToEnd => {
                self.note(Flaw::ShortItemsToEnd, among_bits && item.least_bits < BYTE);
                Extent::REST.or(item)
            }
        }
    }
}
