//! Builds the model of a layout or choice.

use std::any::TypeId;
use std::cell::RefCell;

use crate::Version;
use crate::model::{ActionSchema, Arm, Derivation, Extent, Field, Packing, Role, Shape};

// `Wire::shape` has no argument that could tell it of the shapes around it.
thread_local!(static OPEN: RefCell<Vec<(TypeId, &'static str)>> = RefCell::default());

/// Closes the innermost shape, also if describing it panics.
struct Closing;

impl Drop for Closing {
    fn drop(&mut self) {
        OPEN.with_borrow_mut(Vec::pop);
    }
}

/// The shape of a type or, inside that very shape, a reference to it.
#[inline(never)]
pub fn describe<V: Version>(
    ty: TypeId,
    name: &'static str,
    version: V,
    shape: fn(V) -> Shape,
) -> Shape {
    let key = (ty, version.label());
    if let Some(up) = OPEN.with_borrow(|open| open.iter().rev().position(|outer| *outer == key)) {
        return Shape::Reference { name, up };
    }
    OPEN.with_borrow_mut(|open| open.push(key));
    let _closing = Closing;
    shape(version)
}

#[inline(never)]
pub fn add_field(
    fields: &mut Vec<Field>,
    [name, doc]: [&'static str; 2],
    role: Role,
    packing: Packing,
    shape: Shape,
) {
    fields.push(Field { name, doc, role, derivation: None, packing, shape });
}

/// Says how the latest field is worked out.
#[inline(never)]
pub fn derive_field(fields: &mut [Field], derivation: Derivation) {
    if let Some(field) = fields.last_mut() {
        field.derivation = Some(derivation);
    }
}

/// The arms that have ids. `facts` are each one's doc, its sub-id and whether it ends a list.
#[inline(never)]
pub fn arms(
    names: &[&'static str],
    ids: &[Option<u32>],
    facts: &[(&'static str, Option<u8>, bool)],
    packing: Packing,
    shape: &dyn Fn(usize) -> Option<Shape>,
) -> Vec<Arm> {
    let all = names.iter().zip(ids).zip(facts).enumerate();
    all.filter_map(|(place, ((&name, &id), &(doc, sub_id, is_last)))| {
        Some(Arm {
            name,
            doc,
            id: id?,
            sub_id,
            packing,
            shape: shape(place),
            is_last,
            is_other: false,
        })
    })
    .collect()
}

#[inline(never)]
pub fn with_other_arm(
    mut arms: Vec<Arm>,
    [name, doc]: [&'static str; 2],
    is_last: bool,
    packing: Packing,
) -> Vec<Arm> {
    let shape = Some(Shape::Bytes { extent: Extent::ToEnd });
    arms.push(Arm { name, doc, id: 0, sub_id: None, packing, shape, is_last, is_other: true });
    arms
}

#[inline(never)]
pub fn action_schemas(actions: &[(&'static str, &'static [&'static str])]) -> Vec<ActionSchema> {
    let new = |&(name, unconfirmed)| ActionSchema { name, doc: "", unconfirmed, forms: Vec::new() };
    actions.iter().map(new).collect()
}
