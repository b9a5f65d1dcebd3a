//! Inventing values.
//!
//! A value always suits its Rust type, and mostly its form. The oracle decides which are refused.

use std::collections::BTreeSet;

use crate::dice::Dice;
use crate::model::{
    Body, COMPUTED_MODULUS, Choice, Definition, FieldId, Form, Imports, ItemId, LENGTH_DIVISOR,
    Layout, Length, Numbers, Role, Unlisted, Version,
};
use crate::oracle;
use crate::value::{Scope, Value};

/// Numbers that are also end marks, nulls or sub-ids, so that values often clash with those.
const TELLING_NUMBERS: [i128; 4] = [0, 1, -1, 255];
const USUAL_LONGEST: usize = 3;
/// A blob of this size makes the varint of any length around it take a second byte.
const LONG_BLOB: usize = 130;
/// Ids and tags, of which some are known and some are not.
const SMALL_IDS: Numbers = 0..=7;

/// One of the ways that a value can go.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Branch {
    /// The index of a variant, or `None` for an unknown one.
    Variant(ItemId, Option<usize>),
    /// Whether the condition of a field holds.
    Condition(ItemId, FieldId, bool),
}

pub struct Sampler<'a> {
    pub definition: &'a Definition,
    pub version: Version,
    pub dice: &'a mut Dice,
    /// Whether it breaks rules on purpose.
    pub is_unruly: bool,
    /// What the field that is being invented passes to its layouts.
    pub imports: Imports,
    /// It adds the branches that its value takes.
    pub branches: &'a mut BTreeSet<Branch>,
}

impl Sampler<'_> {
    pub fn outermost(&mut self) -> Value {
        self.form(&Form::Item(self.definition.outermost()))
    }

    fn breaks_rule(&mut self) -> bool {
        self.is_unruly && self.dice.one_in(3)
    }

    fn form(&mut self, form: &Form) -> Value {
        match form {
            Form::Primitive(width) => self.number(width.range()),
            Form::Number(number) => self.number(number.range()),
            Form::Bool => self.number(0..=1),
            Form::Float => Value::Number(self.dice.pick(&[0.0, -1.5, 3e-9_f32]).to_bits().into()),
            Form::Terminated => self.unended_bytes(USUAL_LONGEST, 0),
            Form::Padded { length, fill } => self.unended_bytes(*length, *fill),
            Form::ByteArray(length) => Value::numbers(self.bytes(*length)),
            Form::Array(item, length) => self.items(item, *length),
            Form::Blob(Length::ToEnd) if self.dice.one_in(5) => Value::numbers(vec![7; LONG_BLOB]),
            Form::Blob(length) => {
                let length = self.length(length);
                Value::numbers(self.bytes(length))
            }
            Form::List(length, item) => {
                let length = self.length(length);
                self.items(item, length)
            }
            Form::EndedBy { item, .. } => {
                let length = self.length(&Length::ToEnd);
                self.items(item, length)
            }
            Form::UntilLast(item) => self.items_until_last(item),
            Form::Utf8(units) => self.string(units, 'é'),
            Form::Utf16(units) => self.string(units, '𝄞'),
            Form::Maybe(_) | Form::Nullable(..) if self.dice.one_in(3) => Value::Option(None),
            Form::Always(_) if self.breaks_rule() => Value::Option(None),
            Form::Maybe(inner) | Form::Nullable(inner, _) | Form::Always(inner) => {
                Value::some(self.form(inner))
            }
            Form::Aligned(inner)
            | Form::Framed(_, inner)
            | Form::Transformed(inner)
            | Form::OrOffset(_, inner) => self.form(inner),
            Form::Switch { .. } => self.form(form.in_version(self.version)),
            Form::Zeros => Value::Nothing,
            Form::WithVersion(_, item) => {
                let version = self.dice.pick(&Version::ALL);
                Value::Versioned(version, Box::new(self.in_version(version, &Form::Item(*item))))
            }
            Form::Tags { length, .. } => {
                let count = self.dice.weighted(&[(3, 0), (2, 1), (1, 2)]);
                Value::List((0..count).map(|_| self.unrecognized(length.is_none())).collect())
            }
            Form::Item(item) => match &self.definition.items[*item].body {
                Body::Layout(layout) => self.record(*item, layout),
                Body::Choice(choice) => self.variant(*item, choice),
            },
        }
    }

    fn in_version(&mut self, version: Version, form: &Form) -> Value {
        Sampler { version, dice: self.dice, branches: self.branches, ..*self }.form(form)
    }

    fn number(&mut self, range: Numbers) -> Value {
        let (least, greatest) = range.clone().into_inner();
        let any = self.dice.number(range);
        let smaller = any >> self.dice.bits(0..=u64::BITS - 1);
        let telling = self.dice.pick(&TELLING_NUMBERS);
        let number = self.dice.pick(&[least, greatest, any, any, any, smaller, telling]);
        Value::Number(number.clamp(least, greatest))
    }

    fn bytes(&mut self, length: usize) -> Vec<u8> {
        Value::List((0..length).map(|_| self.number(0..=u8::MAX.into())).collect()).to_bytes()
    }

    /// Bytes that lack the one which would `end` them.
    fn unended_bytes(&mut self, longest: usize, end: u8) -> Value {
        let length = self.dice.count(0..=longest);
        let mut bytes = self.bytes(length);
        bytes.retain(|byte| *byte != end);
        if self.breaks_rule() {
            bytes.push(end);
        }
        Value::numbers(bytes)
    }

    fn length(&mut self, length: &Length) -> usize {
        let usual = match length {
            Length::Exactly(length) => *length,
            _ => self.dice.count(0..=USUAL_LONGEST),
        };
        usual + usize::from(self.breaks_rule())
    }

    fn items(&mut self, item: &Form, length: usize) -> Value {
        let mut items: Vec<Value> = Vec::new();
        for _ in 0..length {
            // Only equal values can refer to each other.
            let repeats =
                matches!(item, Form::OrOffset(..)) && !items.is_empty() && self.dice.flag();
            items.push(if repeats { self.dice.pick(&items) } else { self.form(item) });
        }
        Value::List(items)
    }

    /// The generator makes the second variant the one that ends a list.
    fn items_until_last(&mut self, item: &Form) -> Value {
        let mut items = Vec::new();
        while !matches!(items.last(), Some(Value::Variant(1, _))) && !self.breaks_rule() {
            items.push(self.form(item));
        }
        Value::List(items)
    }

    /// A text with as many units as their form takes. `pair` is a character that has two.
    fn string(&mut self, units: &Form, pair: char) -> Value {
        let length = self.form(units).as_items().len().min(USUAL_LONGEST + 1);
        if length >= 2 && self.dice.flag() {
            return Value::String(format!("{pair}{}", "z".repeat(length - 2)));
        }
        Value::String(('a'..).take(length).collect())
    }

    fn unrecognized(&mut self, is_delimited: bool) -> Value {
        let mut bytes = self.unended_bytes(USUAL_LONGEST, 0).to_bytes();
        if is_delimited {
            bytes.push(0);
        }
        Value::Unrecognized(self.dice.number(SMALL_IDS), bytes)
    }

    fn variant(&mut self, item: ItemId, choice: &Choice) -> Value {
        if choice.keeps_unknown && self.dice.one_in(3) {
            self.branches.insert(Branch::Variant(item, None));
            return self.unrecognized(false);
        }
        let mut existing: Vec<_> = choice.variants.iter().enumerate().collect();
        existing.retain(|(_, variant)| variant.ids[self.version].is_some());
        let (index, variant) = self.dice.pick(&existing);
        self.branches.insert(Branch::Variant(item, Some(index)));
        let payload = variant.form(self.version).map_or(Value::Nothing, |form| self.form(form));
        if variant.id_ranges.is_empty() {
            return Value::Variant(index, Box::new(payload));
        }
        let range = self.dice.pick(&variant.id_ranges);
        let id = if self.breaks_rule() { range.start() - 1 } else { self.dice.number(range) };
        Value::Variant(index, Box::new(Value::Record(vec![Value::Number(id), payload])))
    }

    fn record(&mut self, item: ItemId, layout: &Layout) -> Value {
        let imports = self.imports;
        let mut values = Vec::new();
        for field in &layout.fields {
            let scope = Scope { values: &values, imports };
            self.imports = scope.passed_by(field);
            let value = self.next_field(item, layout, scope);
            if let (Role::Sized(number), Some(form)) = (&field.role, &field.forms[self.version])
                && let Some(fitting) = self.number_for_size(item, form, &value)
            {
                values[*number] = fitting;
            }
            values.push(value);
        }
        self.imports = imports;
        Value::Record(values)
    }

    /// A byte from which a `length` works out the size of the value.
    fn number_for_size(&mut self, owner: ItemId, form: &Form, value: &Value) -> Option<Value> {
        let packing = self.definition.items[owner].packing;
        let size = oracle::size(self.definition, self.version, packing, form, value).ok()?;
        let number = size as i128 * LENGTH_DIVISOR + self.dice.number(0..=LENGTH_DIVISOR - 1);
        (number <= u8::MAX.into() && !self.breaks_rule()).then_some(Value::Number(number))
    }

    fn next_field(&mut self, owner: ItemId, layout: &Layout, scope: Scope) -> Value {
        let earlier = scope.values;
        let id = earlier.len();
        let field = &layout.fields[id];
        let default = Value::default_of_field(self.definition, field);
        let Some(form) = &field.forms[self.version] else { return default };
        match (&field.role, form) {
            (role, ..) if role.is_derived() => default,
            (&Role::When(condition), ..) => {
                let holds = scope.flag(condition.flag) == condition.wanted;
                self.branches.insert(Branch::Condition(owner, id, holds));
                if holds || self.breaks_rule() { self.form(form) } else { default }
            }
            (Role::InVersion(number), ..) => {
                self.in_version(Version::picked_by(scope.number(*number)), form)
            }
            (Role::Elsewhere(_), ..) if !layout.may_be_null(id) => self.form(form),
            (Role::IfMore | Role::Elsewhere(_), ..) => {
                let is_there = !self.dice.one_in(4);
                self.branches.insert(Branch::Condition(owner, id, is_there));
                if is_there { Value::some(self.form(form)) } else { default }
            }
            (Role::Tagged(_), ..) if self.dice.one_in(3) => default,
            (Role::Tagged(_), ..) => Value::some(self.form(form)),
            (Role::Computed(number), Form::List(_, item)) => {
                let count = scope.number(*number) % COMPUTED_MODULUS;
                let length = self.length(&Length::Exactly(count.try_into().expect("it is small")));
                self.items(item, length)
            }
            (Role::Counted(count), Form::List(_, item)) => {
                let twin =
                    layout.fields.iter().zip(earlier).find(|(other, _)| other.role == field.role);
                let may_be_unlisted = layout.fields[*count].role != Role::Count(Unlisted::Never);
                let length = match twin.map(|(_, list)| list.content()) {
                    Some(Some(list)) => Length::Exactly(list.as_items().len()),
                    Some(None) => return default,
                    None if may_be_unlisted && self.dice.one_in(3) => return default,
                    None => Length::Given,
                };
                let length = self.length(&length);
                let list = self.items(item, length);
                if may_be_unlisted { Value::some(list) } else { list }
            }
            _ => self.form(form),
        }
    }
}
