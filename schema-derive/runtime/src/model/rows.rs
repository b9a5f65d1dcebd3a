use super::{Meaning, Named, Role, Shape};

/// One line of an action's field table, with nested layouts spelled out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Row {
    /// The path to the field, such as `order.flags` or `items[].charges`.
    pub path: String,
    /// The distance from the start of the action's id in bits, unless it varies.
    pub offset_bits: Option<u64>,
    /// The wire form.
    pub wire: String,
    /// The named values or flag bits.
    pub names: String,
    /// Why the field is there.
    pub role: Role,
    /// The field's doc comment.
    pub doc: &'static str,
}

/// Where a shape lies, and under which name.
#[derive(Clone)]
struct Place {
    path: String,
    offset_bits: Option<u64>,
    role: Role,
    doc: &'static str,
}

pub(super) fn of(shape: &Shape, offset_bits: u64) -> Vec<Row> {
    let mut rows = Vec::new();
    let place =
        Place { path: String::new(), offset_bits: Some(offset_bits), role: Role::Value, doc: "" };
    add(&mut rows, shape, place);
    rows
}

fn add(rows: &mut Vec<Row>, shape: &Shape, place: Place) {
    if !matches!(shape, Shape::Layout { .. }) {
        rows.push(Row {
            path: place.path.clone(),
            offset_bits: place.offset_bits,
            wire: shape.to_string(),
            names: names(shape),
            role: place.role,
            doc: place.doc,
        });
    }
    add_parts(rows, shape, place);
}

fn add_parts(rows: &mut Vec<Row>, shape: &Shape, mut place: Place) {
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
                    add(
                        rows,
                        &field.shape,
                        Place { path, role: field.role, doc: field.doc, ..place },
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
                    add(rows, shape, Place { path, offset_bits: None, doc: arm.doc, ..place });
                }
            }
        }
        _ => {}
    }
}

fn names(shape: &Shape) -> String {
    let list = |prefix: &str, names: &[Named]| {
        let entries = names.iter().map(|named| format!("{prefix}{} {}", named.value, named.name));
        entries.collect::<Vec<_>>().join(", ")
    };
    match shape {
        Shape::Integer { meaning: Meaning::Names(names), .. } => list("", names),
        Shape::Integer { meaning: Meaning::Flags(flags), .. } => list("bit ", flags),
        Shape::Choice { arms, .. } => {
            arms.iter().map(|arm| format!("{} {}", arm.id, arm.name)).collect::<Vec<_>>().join(", ")
        }
        Shape::List { item: inner, .. }
        | Shape::Optional { inner }
        | Shape::Aligned { inner }
        | Shape::Conditional { inner, .. } => names(inner),
        _ => String::new(),
    }
}
