//! A shape's fields as a flat list.
//!
//! A nested layout has no row: its fields have, with its name in front of theirs. Any other shape
//! has one row, which is followed by those of the layouts and arms inside it. An [`Alternative`] has
//! a row too, for its conditions and its place in the order of trial.

use alloc::borrow::ToOwned;
use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::sizes::sizes_of;
use super::{
    Alternative, Argument, Arm, Derivation, Extent, Field, Location, Meaning, Named, OffsetBase,
    Packing, Role, Shape,
};

/// One line of a field table, with nested layouts spelled out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Row {
    /// The path to the field, such as `order.flags` or `items[].charges`.
    pub path: String,
    /// The distance in bits from the start, unless it varies. An action starts with its id, or else
    /// with the layout around its table.
    pub offset_bits: Option<u64>,
    /// The wire form, for people.
    pub wire: String,
    /// The named values or flag bits, for people.
    pub names: String,
    /// Why the field is there.
    pub role: Role,
    /// How it is worked out, if it is derived.
    pub derivation: Option<Derivation>,
    /// The order of its numbers.
    pub packing: Packing,
    /// The wire form.
    pub shape: Shape,
    /// The field's doc comment.
    pub doc: &'static str,
    /// What must hold once it is read. The last row of a layout has that layout's too.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub assertions: Vec<&'static str>,
    /// What it is read with. The first row of a layout has what is passed to that layout too.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub arguments: Vec<Argument>,
    /// The test that makes it big-endian, if the data decides that.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub is_big_if: Option<&'static str>,
    /// Whether the author's code makes its value of what is stored.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "core::ops::Not::not"))]
    pub is_converted: bool,
    /// Whether it is an [`Alternative`], and no field.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "core::ops::Not::not"))]
    pub is_variant: bool,
    /// The path to the origin, if offsets count from one here. That of the whole is empty.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub origin: Option<String>,
}

impl Row {
    /// The field's packing, unless any other would give the same bytes.
    pub fn order(&self) -> Option<Packing> {
        if self.packing.is_bits() || has_byte_order(&self.shape) {
            Some(self.packing)
        } else {
            None
        }
    }
}

/// Whether the byte order changes the bytes of a shape, apart from those that have rows of their own.
fn has_byte_order(shape: &Shape) -> bool {
    let in_outer_part = match shape {
        Shape::Integer { width, .. }
        | Shape::Choice { id: width, .. }
        | Shape::Versioned { number: width, .. } => width.has_order(),
        Shape::Bytes { extent } | Shape::List { extent, .. } | Shape::Framed { extent, .. } => {
            extent.has_order()
        }
        Shape::Tags { count, tag, length } => {
            count.has_order() || tag.has_order() || length.has_order()
        }
        Shape::Float { .. } | Shape::Opaque { .. } => true,
        // The id of this choice is another field, and its arms have their own rows.
        Shape::Picked { .. } => return false,
        _ => false,
    };
    in_outer_part || shape.inner().is_some_and(has_byte_order)
}

impl Extent {
    /// Whether the byte order changes the bytes of its count or its end mark.
    fn has_order(&self) -> bool {
        match self {
            Self::Prefixed(width) | Self::EndedBy { mark: width, .. } => width.has_order(),
            _ => false,
        }
    }
}

/// The parts of a [`Row`] that come from what holds a shape, and not from the shape itself.
#[derive(Clone)]
struct Surroundings<'a> {
    path: String,
    offset_bits: Option<u64>,
    role: Role,
    derivation: Option<&'a Derivation>,
    packing: Packing,
    is_big_if: Option<&'static str>,
    doc: &'static str,
    /// The path to the nearest origin around it.
    origin: Option<String>,
    /// Whether it is the origin for what lies in it.
    is_origin: bool,
}

impl Surroundings<'_> {
    fn outermost(offset_bits: Option<u64>, packing: Packing) -> Self {
        let path = String::new();
        Self {
            path,
            offset_bits,
            role: Role::Value,
            derivation: None,
            packing,
            is_big_if: None,
            doc: "",
            origin: None,
            is_origin: false,
        }
    }

    /// The path to the nearest origin for the shape's parts.
    fn origin_inside(&self) -> Option<String> {
        if self.is_origin { Some(self.path.clone()) } else { self.origin.clone() }
    }

    /// The path to a field or an arm of the shape.
    fn path_to(&self, name: &str) -> String {
        if self.path.is_empty() { name.to_owned() } else { format!("{}.{name}", self.path) }
    }

    /// The same for a part at `path` whose offset varies.
    fn somewhere_inside(&self, path: String) -> Self {
        Self { path, offset_bits: None, origin: self.origin_inside(), is_origin: false, ..*self }
    }
}

/// The rows of a shape that starts at `offset_bits`.
pub(super) fn of(shape: &Shape, offset_bits: Option<u64>, packing: Packing) -> Vec<Row> {
    let mut rows = Vec::new();
    add(&mut rows, shape, &Surroundings::outermost(offset_bits, packing));
    rows
}

/// The rows of what follows the id of an arm, with the arm's name in front.
pub(super) fn of_arm(arm: &Arm) -> Vec<Row> {
    let mut rows = Vec::new();
    add_arm(&mut rows, arm, &Surroundings::outermost(None, arm.packing));
    rows
}

fn add_arm(rows: &mut Vec<Row>, arm: &Arm, choice: &Surroundings) {
    if let Some(shape) = &arm.shape {
        let inside = choice.somewhere_inside(choice.path_to(arm.name));
        add(rows, shape, &Surroundings { doc: arm.doc, packing: arm.packing, ..inside });
    }
}

/// The row of a variant, and then those of its fields.
pub(super) fn of_alternative(variant: &Alternative) -> Vec<Row> {
    let mut rows = Vec::new();
    add_alternative(&mut rows, variant, &Surroundings::outermost(None, Packing::Undetermined));
    rows
}

fn add_alternative(rows: &mut Vec<Row>, variant: &Alternative, choice: &Surroundings) {
    let inside = choice.somewhere_inside(choice.path_to(variant.name));
    let around = Surroundings { doc: variant.doc, role: Role::Value, derivation: None, ..inside };
    let mut shape = variant.shape.clone();
    for condition in &variant.conditions {
        shape = Shape::Conditional { condition, inner: Box::new(shape) };
    }
    rows.push(Row { is_variant: true, ..row(&shape, &around) });
    add_parts(rows, &variant.shape, &around);
}

/// Adds the shape's own row, if it has one, and those of its parts.
fn add(rows: &mut Vec<Row>, shape: &Shape, around: &Surroundings) {
    if !matches!(shape, Shape::Layout { .. }) {
        rows.push(row(shape, around));
    }
    add_parts(rows, shape, around);
}

fn row(shape: &Shape, around: &Surroundings) -> Row {
    // The row of a choice is its id, which is packed as its arms are.
    let packing = match shape {
        Shape::Choice { arms, .. } => arms.first().map_or(around.packing, |arm| arm.packing),
        _ => around.packing,
    };
    let labels: Vec<_> = names(shape).iter().map(|named| label(shape, named)).collect();
    Row {
        path: around.path.clone(),
        offset_bits: around.offset_bits,
        wire: shape.to_string(),
        names: labels.join(", "),
        role: around.role,
        derivation: around.derivation.cloned(),
        packing,
        shape: shape.clone(),
        doc: around.doc,
        assertions: Vec::new(),
        arguments: Vec::new(),
        is_big_if: around.is_big_if.filter(|_| packing == Packing::Undetermined),
        is_converted: false,
        is_variant: false,
        origin: origin_of(shape, around),
    }
}

/// The origin that a row's offset counts from. A layout inside itself may have any such offset.
fn origin_of(shape: &Shape, around: &Surroundings) -> Option<String> {
    match (shape.location().and_then(Location::base), innermost(shape)) {
        (Some(OffsetBase::Origin), _) => around.origin.clone(),
        (_, Shape::Reference { .. }) => around.origin_inside(),
        _ => None,
    }
}

fn add_parts(rows: &mut Vec<Row>, shape: &Shape, around: &Surroundings) {
    match shape {
        Shape::Layout { packed, fields, .. } => add_fields(rows, fields, *packed, around),
        Shape::List { item, .. } => {
            add_parts(rows, item, &around.somewhere_inside(format!("{}[]", around.path)));
        }
        Shape::Versioned { forms, .. } => {
            for form in forms {
                let path = format!("{}(from {})", around.path, form.from);
                add(rows, &form.shape, &around.somewhere_inside(path));
            }
        }
        Shape::Choice { arms, .. } => {
            for arm in arms {
                add_arm(rows, arm, around);
            }
        }
        Shape::Alternatives { variants, .. } => {
            for variant in variants {
                add_alternative(rows, variant, around);
            }
        }
        wrapper => {
            if let Some(inner) = wrapper.inner() {
                add_parts(rows, inner, &around.somewhere_inside(around.path.clone()));
            }
        }
    }
}

fn add_fields(rows: &mut Vec<Row>, fields: &[Field], packed: bool, layout: &Surroundings) {
    let mut offset_bits = layout.offset_bits;
    for (field, size) in fields.iter().zip(sizes_of(fields, packed)) {
        let own_place = rows.len();
        // A field that takes no room is left out. A tagged or displaced one lies elsewhere, so it
        // has a row but no offset. Neither have the gaps of a file.
        let takes_room = size != Some(0);
        if takes_room || matches!(field.shape, Shape::Tagged { .. }) || field.shape.needs_a_file() {
            let is_in_line = takes_room && !field.is_gaps();
            let mut around = Surroundings {
                path: layout.path_to(field.name),
                offset_bits: if is_in_line { offset_bits } else { None },
                role: field.role,
                derivation: field.derivation.as_ref(),
                packing: field.packing,
                is_big_if: field.is_big_if.or(layout.is_big_if),
                doc: field.doc,
                origin: if field.is_of_an_origin {
                    Some(layout.path.clone())
                } else {
                    layout.origin_inside()
                },
                is_origin: field.is_origin,
            };
            // What is calculated as a whole is calculated in each of its parts.
            if field.derivation.is_none()
                && let Some(Derivation::Calculated(_)) = layout.derivation
            {
                (around.role, around.derivation) = (layout.role, layout.derivation);
            }
            add(rows, &field.shape, &around);
        }
        if let Some(first) = rows.get_mut(own_place) {
            first.arguments.splice(..0, field.arguments.iter().copied());
        }
        // A field without a row of its own leaves its assertions with the one that is read last.
        let has_row = rows.len() > own_place && !matches!(field.shape, Shape::Layout { .. });
        if has_row {
            rows[own_place].assertions.extend(&field.assertions);
            rows[own_place].is_converted = field.is_converted;
        } else if let Some(last) = rows.last_mut() {
            last.assertions.extend(&field.assertions);
        }
        // After a field whose size varies, every offset does.
        offset_bits = offset_bits.zip(size).map(|(offset, size)| offset + size);
    }
}

/// What a list, an option and the like hold.
pub(super) fn innermost(shape: &Shape) -> &Shape {
    shape.inner().map_or(shape, innermost)
}

/// The named values, flag bits or arms.
pub(super) fn names(shape: &Shape) -> Vec<Named> {
    match innermost(shape) {
        Shape::Integer { meaning: Meaning::Names(names) | Meaning::Flags(names), .. } => {
            names.clone()
        }
        Shape::Choice { arms, .. } => arms
            .iter()
            .filter(|arm| !arm.is_other)
            .map(|arm| Named { name: arm.name.to_owned(), value: arm.id.into() })
            .collect(),
        _ => Vec::new(),
    }
}

/// One of the [`names`] of `shape`, for people.
pub(super) fn label(shape: &Shape, Named { name, value }: &Named) -> String {
    match innermost(shape) {
        Shape::Integer { meaning: Meaning::Flags(_), .. } => format!("bit {value} {name}"),
        Shape::Choice { id, .. } => {
            format!("{} {name}", id.spell((*value).try_into().unwrap_or(0)))
        }
        _ => format!("{value} {name}"),
    }
}

/// A field's own form, without the names in it and the fields that have rows of their own.
pub(super) fn outline(shape: &Shape) -> Shape {
    fn strip(shape: &mut Shape) {
        match shape {
            Shape::Integer {
                meaning: meaning @ (Meaning::Names(_) | Meaning::Flags(_)), ..
            } => {
                *meaning = Meaning::Number;
            }
            Shape::Layout { doc, fields, .. } => {
                *doc = "";
                fields.clear();
            }
            Shape::Choice { doc, arms, .. } => {
                *doc = "";
                arms.clear();
            }
            Shape::Alternatives { doc, variants, .. } => {
                *doc = "";
                variants.clear();
            }
            Shape::Versioned { forms, .. } => forms.clear(),
            wrapper => {
                if let Some(inner) = wrapper.inner_mut() {
                    strip(inner);
                }
            }
        }
    }
    let mut shape = shape.clone();
    strip(&mut shape);
    shape
}
