//! The fields to which an expression may refer.

use std::cell::Cell;

use actionwire_schema::Result;
use actionwire_schema::model::{Field, Meaning, Named, Shape};

use super::arithmetic::{Magnitude, Operand};
use super::ksy::Attribute;
use super::names::{self, Names};
use super::refusal;

/// The arguments and the earlier numbers and flags of a layout, to which an expression may refer.
#[derive(Clone, Default)]
pub(super) struct Scope(Vec<Binding>);

#[derive(Clone)]
struct Binding {
    /// Its name. One inside a nested layout has a path, such as `header.kind`.
    field: String,
    value: Bound,
    names: Vec<Named>,
    is_converted: bool,
    is_used: Cell<bool>,
}

#[derive(Clone)]
pub(super) enum Bound {
    Number(Operand),
    /// A test that starts with the path of an attribute.
    Flag(String),
}

impl Bound {
    /// The same as it is reached from outside, where its type is that of the attribute `id`.
    fn inside(&self, id: &str) -> Self {
        let mut value = self.clone();
        let (Self::Number(Operand { path: text, .. }) | Self::Flag(text)) = &mut value;
        *text = format!("{id}.{text}");
        value
    }
}

/// The name under which a choice binds its id, since that stands for the whole of it.
pub(super) const WHOLE: &str = "";

impl Scope {
    pub(super) fn bind(&mut self, field: &str, value: Bound) {
        self.0.push(Binding {
            field: field.to_owned(),
            value,
            names: Vec::new(),
            is_converted: false,
            is_used: Cell::new(false),
        });
    }

    /// Binds a number that stands for an enum with these variants.
    pub(super) fn bind_named(&mut self, field: &str, number: Operand, names: Vec<Named>) {
        self.bind(field, Bound::Number(number));
        if let Some(binding) = self.0.last_mut() {
            binding.names = names;
        }
    }

    /// Binds what a `nested` layout or choice has read. It is `field`, whose attribute is `id`.
    pub(super) fn bind_members(&mut self, field: &str, id: &str, nested: &Self) {
        for member in &nested.0 {
            let field = match member.field.as_str() {
                WHOLE => field.to_owned(),
                name => format!("{field}.{name}"),
            };
            self.rebind(&Binding { field, ..member.clone() }, member.value.inside(id));
        }
    }

    /// The same without its first `count` values.
    pub(super) fn without_first(&self, count: usize) -> Self {
        Self(self.0.iter().skip(count).cloned().collect())
    }

    /// Binds a field of another scope, which is reached in another way from here.
    fn rebind(&mut self, binding: &Binding, value: Bound) {
        self.0.push(Binding { value, is_used: Cell::new(false), ..binding.clone() });
    }

    /// The scope of a nested type, in which each of these values is a parameter.
    pub(super) fn as_parameters(&self, names: &mut Names) -> Self {
        let mut nested = Self::default();
        for binding @ Binding { field, value, .. } in &self.0 {
            let path = names.claim(&format!("outer_{}", names::of_field(field)));
            let value = match value {
                Bound::Number(operand) => Bound::Number(Operand { path, ..*operand }),
                Bound::Flag(_) => Bound::Flag(path),
            };
            nested.rebind(binding, value);
        }
        nested
    }

    /// The parameters that a `nested` scope has used, each with its argument.
    pub(super) fn arguments_for(&self, nested: &Self) -> Vec<(Attribute, String)> {
        let mut arguments = Vec::new();
        for (outer, inner) in self.0.iter().zip(&nested.0).filter(|(_, inner)| inner.is_used.get())
        {
            outer.is_used.set(true);
            let (type_name, argument) = match &outer.value {
                Bound::Flag(test) => ("bool", test.clone()),
                Bound::Number(number) if number.magnitude == Magnitude::Small => {
                    ("s4", number.path.clone())
                }
                Bound::Number(number) => ("s8", number.term().to_string()),
            };
            let (Bound::Number(Operand { path: id, .. }) | Bound::Flag(id)) = &inner.value;
            arguments.push((Attribute::new(id).with("type", type_name), argument));
        }
        arguments
    }

    /// Takes over what a `nested` scope has added, whose type is that of the attribute `path`.
    pub(super) fn import(&mut self, nested: &Self, path: &str) {
        for binding in nested.0.iter().skip(self.0.len()) {
            self.rebind(binding, binding.value.inside(path));
        }
    }

    fn find(&self, field: &str) -> Option<&Bound> {
        let binding = self.0.iter().find(|binding| binding.field == field)?;
        binding.is_used.set(true);
        Some(&binding.value)
    }

    pub(super) fn number(&self, field: &str) -> Result<Operand> {
        match self.find(field) {
            Some(Bound::Number(operand)) => Ok(operand.clone()),
            _ => Err(refusal(format_args!("`{field}`, which is not a plain number beside it"))),
        }
    }

    pub(super) fn flag(&self, field: &str) -> Option<String> {
        match self.find(field)? {
            Bound::Flag(test) => Some(test.clone()),
            Bound::Number(_) => None,
        }
    }

    /// The variants of the enum in `field`, with their numbers.
    pub(super) fn names_of(&self, field: &str) -> &[Named] {
        let binding = self.0.iter().find(|binding| binding.field == field);
        binding.map_or(&[], |binding| &binding.names)
    }

    /// Says what the author's code sees of the field that was bound last, if that is `field`.
    pub(super) fn describe(&mut self, field: &Field) {
        let Some(binding) = self.0.last_mut().filter(|binding| binding.field == field.name) else {
            return;
        };
        binding.is_converted |= field.is_converted;
        if let Shape::Integer { meaning: Meaning::Names(names), .. } = &field.shape {
            binding.names.clone_from(names);
        }
    }

    /// Whether the author's code sees another value in `field` than the one that is stored.
    pub(super) fn is_converted(&self, field: &str) -> bool {
        self.0.iter().any(|binding| binding.field == field && binding.is_converted)
    }
}
