//! Collects the types of a file.
//!
//! The export walks the shape of an action from the outside in. Each layout and choice becomes a type,
//! once. Any other shape becomes attributes of the type around it: one for the value, and before that
//! one for its count or presence flag. The modules `layouts`, `choices` and `values` do those three jobs.

use actionwire_schema::Result;
use actionwire_schema::model::{Packing, Shape, Width};

use super::expression::Scope;
use super::ksy::{Attribute, UserType, on_one_line};
use super::names::identifier;
use super::numbers::NumberType;
use super::refusal;

#[derive(Default)]
pub(super) struct Exporter<'a> {
    pub(super) types: Vec<UserType>,
    /// The layouts and choices that have a type already.
    exported: Vec<Exported<'a>>,
    /// The types of those that lie around the shape at hand, the outermost first.
    pub(super) enclosing: Vec<String>,
}

struct Exported<'a> {
    shape: &'a Shape,
    type_name: String,
}

/// The type that is being written.
#[derive(Default)]
pub(super) struct OpenType {
    pub(super) definition: UserType,
    pub(super) scope: Scope,
}

impl OpenType {
    pub(super) fn push(&mut self, attribute: Attribute) {
        self.definition.seq.push(attribute);
    }
}

impl<'a> Exporter<'a> {
    /// Exports the shape of an action, and returns the name of its type.
    pub(super) fn root(&mut self, shape: &'a Shape) -> Result<String> {
        self.type_of(shape, "action", Packing::Little)
    }

    pub(super) fn has_type(&self, name: &str) -> bool {
        self.types.iter().any(|user_type| user_type.name == name)
    }

    /// Writes a type, and returns its name, which has a number added if `wanted_name` is taken.
    pub(super) fn define(
        &mut self,
        wanted_name: &str,
        fill: impl FnOnce(&mut Self, &mut OpenType) -> Result<()>,
    ) -> Result<String> {
        let stem = identifier(wanted_name);
        let mut name = stem.clone();
        let mut number = 1;
        while self.has_type(&name) {
            number += 1;
            name = format!("{stem}_{number}");
        }
        // Filling it may define more types, so an empty one holds its name and its place meanwhile.
        let place = self.types.len();
        self.types.push(UserType { name: name.clone(), ..UserType::default() });

        let mut open = OpenType::default();
        open.definition.name.clone_from(&name);
        fill(self, &mut open)?;
        self.types[place] = open.definition;
        Ok(name)
    }

    /// The name of the type for `shape`. What is no layout or choice becomes the `value` of a type.
    /// `name_hint` names the type where the shape has no name.
    pub(super) fn type_of(
        &mut self,
        shape: &'a Shape,
        name_hint: &str,
        packing: Packing,
    ) -> Result<String> {
        match shape {
            Shape::Layout { packed: true, .. } | Shape::Choice { packed: true, .. } => {
                Err(refusal("bit-packed layouts"))
            }
            Shape::Layout { name, doc, fields, .. } => {
                self.define_once(shape, name, |exporter, open| {
                    open.definition.doc = on_one_line(doc);
                    exporter.add_fields(fields, open)
                })
            }
            Shape::Choice { id, arms, .. } => {
                self.define_once(shape, name_hint, |exporter, open| {
                    let id_packing = arms.first().map_or(packing, |arm| arm.packing);
                    let id_value = exporter.add_integer("id", *id, id_packing, open)?;
                    exporter.add_arms("body", &id_value, arms, open)
                })
            }
            Shape::Reference { up, .. } => {
                self.enclosing.iter().rev().nth(*up).cloned().ok_or_else(|| refusal(shape))
            }
            _ => self.define(name_hint, |exporter, open| {
                exporter.add_value("value", shape, packing, open)
            }),
        }
    }

    fn define_once(
        &mut self,
        shape: &'a Shape,
        wanted_name: &str,
        fill: impl FnOnce(&mut Self, &mut OpenType) -> Result<()>,
    ) -> Result<String> {
        if let Some(exported) = self.exported.iter().find(|exported| exported.shape == shape) {
            return Ok(exported.type_name.clone());
        }
        self.define(wanted_name, |exporter, open| {
            let type_name = open.definition.name.clone();
            exporter.enclosing.push(type_name.clone());
            exporter.exported.push(Exported { shape, type_name });
            fill(exporter, open)?;
            exporter.enclosing.pop();
            Ok(())
        })
    }

    /// Adds a whole number, and returns the expression for its value.
    pub(super) fn add_integer(
        &mut self,
        id: &str,
        width: Width,
        packing: Packing,
        open: &mut OpenType,
    ) -> Result<String> {
        Ok(self.add_number(id, NumberType::of(width, 0, packing)?, open))
    }

    /// Adds any number, and returns the expression for its value.
    pub(super) fn add_number(
        &mut self,
        id: &str,
        number_type: NumberType,
        open: &mut OpenType,
    ) -> String {
        let value = number_type.value_of(id);
        let type_name = match number_type {
            NumberType::BuiltIn(name) => name,
            NumberType::Computed(user_type) => {
                let name = user_type.name.clone();
                if !self.has_type(&name) {
                    self.types.push(user_type);
                }
                name
            }
        };
        open.push(Attribute::new(id).with("type", type_name));
        value
    }
}
