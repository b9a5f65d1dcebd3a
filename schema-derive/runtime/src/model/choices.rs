//! Takes the choices out of the fields that hold them, so that each is shown and compared once.
//!
//! A choice is known by its name. If one name stands for two shapes in the same version, no one
//! section could describe it, and so that choice stays spelled out wherever it is used.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::{LayoutSchema, Schema, Shape};

/// The places where one name of a choice is met.
#[derive(Default)]
struct Uses<'a> {
    /// Its shape, by the label of each version that uses it.
    shapes: BTreeMap<&'static str, &'a Shape>,
    is_ambiguous: bool,
}

struct Choices<'a> {
    schema: &'a Schema,
    by_name: BTreeMap<&'static str, Uses<'a>>,
}

impl Schema {
    /// The same schema with every choice among its `layouts`, and a [`Shape::Elsewhere`] in the
    /// fields that hold one.
    pub(super) fn with_choices_apart(&self) -> Self {
        let choices = Choices::of(self);
        let mut apart = self.clone();
        apart.layouts.extend(choices.not_yet_listed());
        // Two forms that differed only inside a choice are now the same, and are joined.
        for action in &mut apart.actions {
            for mut form in core::mem::take(&mut action.forms) {
                choices.take_out_of(&mut form.shape, &form.versions);
                action.add(form, &self.versions);
            }
        }
        for layout in &mut apart.layouts {
            for mut form in core::mem::take(&mut layout.forms) {
                choices.take_out_of(&mut form.shape, &form.versions);
                layout.add(form, &self.versions);
            }
        }
        apart
    }
}

impl<'a> Choices<'a> {
    fn of(schema: &'a Schema) -> Self {
        let mut choices = Self { schema, by_name: BTreeMap::new() };
        for form in schema.actions.iter().flat_map(|action| &action.forms) {
            for part in form.shape.parts() {
                choices.note(part, &form.versions);
            }
        }
        for form in schema.layouts.iter().flat_map(|layout| &layout.forms) {
            choices.note(&form.shape, &form.versions);
        }
        choices
    }

    /// Notes the choices in a shape that the versions with these `labels` have.
    fn note(&mut self, shape: &'a Shape, labels: &[&'static str]) {
        if self.is_table(shape, labels) {
            return;
        }
        if let Shape::Choice { name, .. } | Shape::Alternatives { name, .. } = shape {
            let uses = self.by_name.entry(name).or_default();
            for label in labels {
                if *uses.shapes.entry(label).or_insert(shape) != shape {
                    uses.is_ambiguous = true;
                }
            }
        }
        for part in shape.parts() {
            self.note(part, labels);
        }
    }

    /// Whether the schema lists the arms of this shape as its actions.
    fn is_table(&self, shape: &Shape, labels: &[&str]) -> bool {
        let tables = &self.schema.tables;
        tables.iter().any(|(label, table)| labels.contains(label) && table == shape)
    }

    /// The choices that only fields hold.
    fn not_yet_listed(&self) -> Vec<LayoutSchema> {
        let Schema { versions, layouts, .. } = self.schema;
        let mut choices = Vec::new();
        for (name, uses) in &self.by_name {
            let is_listed = layouts.iter().any(|layout| layout.is_choice() && layout.name == *name);
            if is_listed || uses.is_ambiguous {
                continue;
            }
            let shapes = versions.iter().filter_map(|version| {
                uses.shapes.get(version.label).map(|shape| (version.label, Shape::clone(shape)))
            });
            choices.push(LayoutSchema::new(name, &[], shapes, versions));
        }
        choices
    }

    /// Replaces the choices inside `shape` that have a section.
    fn take_out_of(&self, shape: &mut Shape, labels: &[&str]) {
        for part in shape.parts_mut() {
            if let Shape::Choice { name, .. } | Shape::Alternatives { name, .. } = *part {
                let is_table = self.is_table(part, labels);
                if is_table || self.by_name.get(name).is_some_and(|uses| !uses.is_ambiguous) {
                    *part = Shape::Elsewhere { name, is_table };
                }
            }
            self.take_out_of(part, labels);
        }
    }
}

impl Shape {
    /// The shapes that lie directly inside it.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Layout { fields, .. } => fields.iter().map(|field| &field.shape).collect(),
            Self::Choice { arms, .. } => arms.iter().filter_map(|arm| arm.shape.as_ref()).collect(),
            Self::Alternatives { variants, .. } => {
                variants.iter().map(|variant| &variant.shape).collect()
            }
            Self::Versioned { forms, .. } => forms.iter().map(|form| &form.shape).collect(),
            wrapper => wrapper.inner().into_iter().collect(),
        }
    }

    fn parts_mut(&mut self) -> Vec<&mut Self> {
        match self {
            Self::Layout { fields, .. } => {
                fields.iter_mut().map(|field| &mut field.shape).collect()
            }
            Self::Choice { arms, .. } => {
                arms.iter_mut().filter_map(|arm| arm.shape.as_mut()).collect()
            }
            Self::Alternatives { variants, .. } => {
                variants.iter_mut().map(|variant| &mut variant.shape).collect()
            }
            Self::Versioned { forms, .. } => forms.iter_mut().map(|form| &mut form.shape).collect(),
            wrapper => wrapper.inner_mut().into_iter().collect(),
        }
    }
}
