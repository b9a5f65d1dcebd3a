use super::{Derivation, Extent, Field, Meaning, Named, Packing, Role, Shape};

/// One line of a field table, with nested layouts spelled out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Row {
    /// The path to the field, such as `order.flags` or `items[].charges`.
    pub path: String,
    /// The distance in bits from the start, which in an action is that of its id, unless it varies.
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
}

impl Row {
    /// The field's packing, unless any other would give the same bytes.
    pub(super) fn order(&self) -> Option<Packing> {
        fn matters(shape: &Shape) -> bool {
            let is_wide =
                |extent: &Extent| matches!(extent, Extent::Prefixed(width) if width.bits > 8);
            match shape {
                Shape::Integer { width, .. } => width.bits > 8,
                Shape::Bytes { extent } => is_wide(extent),
                Shape::List { extent, item } => is_wide(extent) || matters(item),
                Shape::Optional { inner }
                | Shape::Aligned { inner }
                | Shape::Conditional { inner, .. } => matters(inner),
                Shape::Choice { id, .. } => id.bits > 8,
                Shape::Float { .. } | Shape::Opaque { .. } => true,
                Shape::Bool | Shape::Layout { .. } | Shape::Reference { .. } => false,
            }
        }
        (self.packing.is_bits() || matters(&self.shape)).then_some(self.packing)
    }
}

/// Where a shape lies, and under which name.
#[derive(Clone)]
struct Place<'a> {
    path: String,
    offset_bits: Option<u64>,
    role: Role,
    derivation: Option<&'a Derivation>,
    packing: Packing,
    doc: &'static str,
}

pub(super) fn of(shape: &Shape, offset_bits: Option<u64>, packing: Packing) -> Vec<Row> {
    let (mut rows, path) = (Vec::new(), String::new());
    let place = Place { path, offset_bits, role: Role::Value, derivation: None, packing, doc: "" };
    add(&mut rows, shape, place);
    rows
}

fn add<'a>(rows: &mut Vec<Row>, shape: &'a Shape, place: Place<'a>) {
    if !matches!(shape, Shape::Layout { .. }) {
        let own = if let Shape::Choice { arms, .. } = shape { arms.first() } else { None };
        let names: Vec<_> = names(shape).iter().map(|named| label(shape, named)).collect();
        rows.push(Row {
            path: place.path.clone(),
            offset_bits: place.offset_bits,
            wire: shape.to_string(),
            names: names.join(", "),
            role: place.role,
            derivation: place.derivation.cloned(),
            packing: own.map_or(place.packing, |arm| arm.packing),
            shape: shape.clone(),
            doc: place.doc,
        });
    }
    add_parts(rows, shape, place);
}

fn add_parts<'a>(rows: &mut Vec<Row>, shape: &'a Shape, mut place: Place<'a>) {
    let child = |place: &Place, name: &str| match place.path.as_str() {
        "" => name.to_owned(),
        parent => format!("{parent}.{name}"),
    };
    match shape {
        Shape::Layout { packed, fields, .. } => {
            for field in fields {
                let size = field.shape.bits(*packed);
                if size != Some(0) {
                    let path = child(&place, field.name);
                    let Field { role, packing, doc, .. } = *field;
                    let derivation = field.derivation.as_ref();
                    add(
                        rows,
                        &field.shape,
                        Place { path, role, derivation, packing, doc, ..place },
                    );
                }
                place.offset_bits = place.offset_bits.zip(size).map(|(offset, size)| offset + size);
            }
        }
        Shape::List { item, .. } => {
            add_parts(rows, item, Place { path: place.path + "[]", offset_bits: None, ..place });
        }
        Shape::Optional { inner } | Shape::Aligned { inner } | Shape::Conditional { inner, .. } => {
            add_parts(rows, inner, Place { offset_bits: None, ..place });
        }
        Shape::Choice { arms, .. } => {
            for arm in arms {
                if let Some(shape) = &arm.shape {
                    let path = child(&place, arm.name);
                    add(
                        rows,
                        shape,
                        Place {
                            path,
                            offset_bits: None,
                            doc: arm.doc,
                            packing: arm.packing,
                            ..place
                        },
                    );
                }
            }
        }
        _ => {}
    }
}

/// What a list, an option and the like hold.
fn innermost(shape: &Shape) -> &Shape {
    match shape {
        Shape::List { item: inner, .. }
        | Shape::Optional { inner }
        | Shape::Aligned { inner }
        | Shape::Conditional { inner, .. } => innermost(inner),
        other => other,
    }
}

/// The named values, flag bits or arms.
pub(super) fn names(shape: &Shape) -> Vec<Named> {
    match innermost(shape) {
        Shape::Integer { meaning: Meaning::Names(names) | Meaning::Flags(names), .. } => {
            names.clone()
        }
        Shape::Choice { arms, .. } => arms
            .iter()
            .map(|arm| Named { name: arm.name.to_owned(), value: arm.id.into() })
            .collect(),
        _ => Vec::new(),
    }
}

/// One of the [`names`] of `shape`, for people.
pub(super) fn label(shape: &Shape, Named { name, value }: &Named) -> String {
    let is_flag = matches!(innermost(shape), Shape::Integer { meaning: Meaning::Flags(_), .. });
    format!("{}{value} {name}", if is_flag { "bit " } else { "" })
}

/// A field's own form, without the names in it and the fields that have rows of their own.
pub(super) fn outline(shape: &Shape) -> Shape {
    let boxed = |inner: &Shape| Box::new(outline(inner));
    match shape {
        Shape::Integer { width, meaning: Meaning::Names(_) | Meaning::Flags(_) } => {
            Shape::Integer { width: *width, meaning: Meaning::Number }
        }
        Shape::List { extent, item } => Shape::List { extent: extent.clone(), item: boxed(item) },
        Shape::Optional { inner } => Shape::Optional { inner: boxed(inner) },
        Shape::Aligned { inner } => Shape::Aligned { inner: boxed(inner) },
        Shape::Conditional { condition, inner } => {
            Shape::Conditional { condition, inner: boxed(inner) }
        }
        Shape::Layout { name, packed, .. } => {
            Shape::Layout { name, doc: "", packed: *packed, fields: Vec::new() }
        }
        Shape::Choice { id, packed, .. } => {
            Shape::Choice { id: *id, packed: *packed, arms: Vec::new() }
        }
        other => other.clone(),
    }
}
