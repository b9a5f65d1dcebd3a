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
    pub fn order(&self) -> Option<Packing> {
        fn matters(shape: &Shape) -> bool {
            let is_wide = |extent: &Extent| matches!(extent, Extent::Prefixed(width) | Extent::EndedBy { mark: width, .. } if width.has_order());
            let own = match shape {
                Shape::Integer { width, .. }
                | Shape::Choice { id: width, .. }
                | Shape::Versioned { number: width, .. } => width.has_order(),
                Shape::Bytes { extent }
                | Shape::List { extent, .. }
                | Shape::Framed { extent, .. } => is_wide(extent),
                Shape::Tags { count, tag, length } => {
                    is_wide(count) || tag.has_order() || length.has_order()
                }
                Shape::Float { .. } | Shape::Opaque { .. } => true,
                Shape::Picked { .. } => return false,
                _ => false,
            };
            own || shape.inner().is_some_and(matters)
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
                if size != Some(0) || matches!(field.shape, Shape::Tagged { .. }) {
                    let path = child(&place, field.name);
                    let Field { role, packing, doc, .. } = *field;
                    let derivation = field.derivation.as_ref();
                    add(
                        rows,
                        &field.shape,
                        Place {
                            path,
                            role,
                            derivation,
                            packing,
                            doc,
                            offset_bits: place.offset_bits.filter(|_| size != Some(0)),
                        },
                    );
                }
                place.offset_bits = place.offset_bits.zip(size).map(|(offset, size)| offset + size);
            }
        }
        Shape::List { item, .. } => {
            add_parts(rows, item, Place { path: place.path + "[]", offset_bits: None, ..place });
        }
        Shape::Versioned { forms, .. } => {
            for form in forms {
                let path = format!("{}(from {})", place.path, form.from);
                add(rows, &form.shape, Place { path, offset_bits: None, ..place.clone() });
            }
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
        other => other.inner().into_iter().for_each(|inner| {
            add_parts(rows, inner, Place { offset_bits: None, ..place.clone() });
        }),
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
            Shape::Layout { doc, fields, .. } => (*doc, *fields) = ("", Vec::new()),
            Shape::Choice { arms, .. } => arms.clear(),
            Shape::Versioned { forms, .. } => forms.clear(),
            other => other.inner_mut().into_iter().for_each(strip),
        }
    }
    let mut shape = shape.clone();
    strip(&mut shape);
    shape
}
