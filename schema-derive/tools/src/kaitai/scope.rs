//! The fields to which an expression may refer.

use std::cell::Cell;

use actionwire_schema::Result;
use actionwire_schema::model::{Field, Meaning, Named, Shape};

use super::arithmetic::{Magnitude, Operand};
use super::ksy::Attribute;
use super::names::{self, Names};
use super::refusal;

/// The earlier numbers and flags of a layout, to which an expression may refer.
#[derive(Default)]
pub(super) struct Scope(Vec<Binding>);

#[derive(Clone)]
struct Binding {
    field: &'static str,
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

impl Scope {
    pub(super) fn bind(&mut self, field: &'static str, value: Bound) {
        self.0.push(Binding {
            field,
            value,
            names: Vec::new(),
            is_converted: false,
            is_used: Cell::new(false),
        });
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
            let mut value = binding.value.clone();
            let (Bound::Number(Operand { path: text, .. }) | Bound::Flag(text)) = &mut value;
            *text = format!("{path}.{text}");
            self.rebind(binding, value);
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

    /// The number that a variant of the enum in `field` has.
    pub(super) fn named_number(&self, field: &str, variant: &str) -> Option<i128> {
        let binding = self.0.iter().find(|binding| binding.field == field)?;
        Some(binding.names.iter().find(|named| named.name == variant)?.value)
    }

    /// Says what the author's code sees of the field that was bound last, if that is `field`.
    pub(super) fn describe(&mut self, field: &Field) {
        let Some(binding) = self.0.last_mut().filter(|binding| binding.field == field.name) else {
            return;
        };
        binding.is_converted = field.is_converted;
        if let Shape::Integer { meaning: Meaning::Names(names), .. } = &field.shape {
            binding.names.clone_from(names);
        }
    }

    /// Whether the author's code sees another value in `field` than the one that is stored.
    pub(super) fn is_converted(&self, field: &str) -> bool {
        self.0.iter().any(|binding| binding.field == field && binding.is_converted)
    }
}
