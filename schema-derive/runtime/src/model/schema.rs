//! A format's actions and layouts through its versions.

use alloc::vec::Vec;

use super::sizes::id_bits;
use super::{Packing, Placement, Row, Shape, Width, placement, rows};
use crate::probe::Origins;
use crate::{ActionId, Version};

/// Actions and layouts of a format, in every version.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Schema {
    /// The version axis, oldest first.
    pub versions: Vec<VersionSchema>,
    /// The actions, in the order of the table.
    pub actions: Vec<ActionSchema>,
    /// The layouts and choices that stand alone.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub layouts: Vec<LayoutSchema>,
    /// The shape of each table that `actions` come from, after the label of its version.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) tables: Vec<(&'static str, Shape)>,
    /// The types themselves, of which a lock takes witnesses.
    #[doc(hidden)]
    #[cfg_attr(feature = "serde", serde(skip))]
    pub origins: Origins,
}

/// An entry of a version axis.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct VersionSchema {
    /// How users write it.
    pub label: &'static str,
    /// Its doc comment.
    pub doc: &'static str,
}

/// One action through the versions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct ActionSchema {
    /// The variant's name.
    pub name: &'static str,
    /// The layout's doc comment.
    pub doc: &'static str,
    /// What no real data has confirmed.
    pub unconfirmed: &'static [&'static str],
    /// Its forms, oldest first. Neighbouring versions that agree share one.
    pub forms: Vec<Form>,
}

/// An action's id and layout in a run of versions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Form {
    /// The labels of those versions.
    pub versions: Vec<&'static str>,
    /// The wire id.
    pub id: ActionId,
    /// The byte after the id that sets it apart from another with the same id.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub sub_id: Option<u8>,
    /// How the id is stored.
    pub id_width: Width,
    /// Whether the id and the layout are bit-packed.
    pub packed: bool,
    /// The order of the id's bytes or bits.
    pub packing: Packing,
    /// The size in bits, with the id and any layout around the table, unless it varies.
    pub bits: Option<u64>,
    /// Where it lies in the layout around its table, if there is one.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub placement: Option<Placement>,
    /// What follows the id.
    pub shape: Shape,
}

/// One layout or choice through the versions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct LayoutSchema {
    /// The type's name.
    pub name: &'static str,
    /// Its doc comment.
    pub doc: &'static str,
    /// What no real data has confirmed.
    pub unconfirmed: &'static [&'static str],
    /// Its forms, oldest first. Neighbouring versions that agree share one.
    pub forms: Vec<LayoutForm>,
}

/// A layout in a run of versions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct LayoutForm {
    /// The labels of those versions.
    pub versions: Vec<&'static str>,
    /// The size in bits, with the padding to a whole byte, unless it varies.
    pub bits: Option<u64>,
    /// The layout.
    pub shape: Shape,
}

impl Schema {
    /// Adds the `actions` of a table, and gives them their forms from its shape in each version.
    ///
    /// The table is each of the `shapes`, or lies in each at the end of a `path` of fields.
    pub(crate) fn add_table(
        &mut self,
        mut actions: Vec<ActionSchema>,
        shapes: &[(&'static str, Shape)],
        path: &[&str],
    ) {
        for (label, message) in shapes {
            let Some(table @ Shape::Choice { id: id_width, packed, arms, .. }) =
                message.table_at(path)
            else {
                continue;
            };
            self.tables.push((label, table.clone()));
            for arm in arms {
                let action = actions.iter_mut().find(|action| action.name == arm.name);
                let (Some(action), Some(shape)) = (action, &arm.shape) else { continue };
                let mut form = Form {
                    versions: vec![label],
                    id: ActionId(arm.id),
                    sub_id: arm.sub_id,
                    id_width: *id_width,
                    packed: *packed,
                    packing: arm.packing,
                    bits: arm.bits(*id_width, *packed),
                    placement: None,
                    shape: shape.clone(),
                };
                if let Shape::Layout { name: layout, .. } = message {
                    let distances = placement::measure(message, path, arm);
                    form.bits = distances.to_end;
                    form.placement = Some(Placement { layout, offset_bits: distances.to_fields });
                }
                action.add(form, &self.versions);
            }
        }
        self.actions.extend(actions);
    }

    /// The part of the schema that holds in one version.
    #[must_use]
    pub fn at(mut self, version: impl Version) -> Self {
        let label = version.label();
        self.versions.retain(|entry| entry.label == label);
        for action in &mut self.actions {
            action.forms = match action.form(label) {
                Some(form) => vec![Form { versions: vec![label], ..form.clone() }],
                None => Vec::new(),
            };
        }
        self.actions.retain(|action| !action.forms.is_empty());
        for layout in &mut self.layouts {
            layout.forms = match layout.form(label) {
                Some(form) => vec![LayoutForm { versions: vec![label], ..form.clone() }],
                None => Vec::new(),
            };
        }
        self
    }
}

/// Whether the versions with the labels `later` come right after those with `earlier`.
fn adjoin(earlier: &[&str], later: &[&str], axis: &[VersionSchema]) -> bool {
    axis.array_windows()
        .any(|[one, next]| earlier.last() == Some(&one.label) && later.first() == Some(&next.label))
}

impl ActionSchema {
    /// The form in the version with this label, if the action exists there.
    pub fn form(&self, label: &str) -> Option<&Form> {
        self.forms.iter().find(|form| form.versions.contains(&label))
    }

    /// Adds a form. If the version just before has the same, the two share it.
    pub(super) fn add(&mut self, form: Form, axis: &[VersionSchema]) {
        if let Shape::Layout { doc, .. } = form.shape {
            self.doc = doc;
        }
        if let Some(last) = self.forms.last_mut()
            && adjoin(&last.versions, &form.versions, axis)
            && last.id == form.id
            && last.id_width == form.id_width
            && last.bits == form.bits
            && last.placement == form.placement
            && last.shape == form.shape
        {
            last.versions.extend(form.versions);
        } else {
            self.forms.push(form);
        }
    }
}

impl Form {
    /// The fields, with nested layouts spelled out.
    pub fn rows(&self) -> Vec<Row> {
        let offset_bits = match self.placement {
            Some(placement) => placement.offset_bits,
            None => id_bits(self.id_width, self.sub_id),
        };
        rows::of(&self.shape, offset_bits, self.packing)
    }
}

impl LayoutSchema {
    pub(crate) fn new(
        name: &'static str,
        unconfirmed: &'static [&'static str],
        shapes: impl IntoIterator<Item = (&'static str, Shape)>,
        axis: &[VersionSchema],
    ) -> Self {
        let mut layout = Self { name, doc: "", unconfirmed, forms: Vec::new() };
        for (label, shape) in shapes {
            layout.add(LayoutForm { versions: vec![label], bits: shape.bits(false), shape }, axis);
        }
        layout
    }

    /// Adds a form. If the version just before has the same, the two share it.
    pub(super) fn add(&mut self, form: LayoutForm, axis: &[VersionSchema]) {
        if let Shape::Layout { doc, .. }
        | Shape::Choice { doc, .. }
        | Shape::Alternatives { doc, .. } = form.shape
        {
            self.doc = doc;
        }
        if let Some(last) = self.forms.last_mut()
            && adjoin(&last.versions, &form.versions, axis)
            && last.shape == form.shape
        {
            last.versions.extend(form.versions);
        } else {
            self.forms.push(form);
        }
    }

    pub(super) fn is_choice(&self) -> bool {
        self.forms
            .iter()
            .any(|form| matches!(form.shape, Shape::Choice { .. } | Shape::Alternatives { .. }))
    }

    /// The form in the version with this label.
    pub fn form(&self, label: &str) -> Option<&LayoutForm> {
        self.forms.iter().find(|form| form.versions.contains(&label))
    }
}

impl LayoutForm {
    /// The fields, with nested layouts spelled out. The first of a choice is its `id`.
    pub fn rows(&self) -> Vec<Row> {
        // Each field and arm has a packing of its own. An enum that is a bare number has none, and
        // is little-endian where nothing holds it.
        let mut rows = rows::of(&self.shape, Some(0), Packing::Little);
        for row in &mut rows {
            if row.path.is_empty() {
                row.path.push_str("id");
            }
        }
        rows
    }
}
