//! Builds the model of a layout or choice.

use std::any::TypeId;
use std::cell::RefCell;

use crate::Version;
use crate::model::{ActionSchema, Arm, Derivation, Field, Packing, Role, Shape};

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

#[inline(never)]
pub fn add_arm(
    arms: &mut Vec<Arm>,
    [name, doc]: [&'static str; 2],
    (id, sub_id): (u32, Option<u8>),
    packing: Packing,
    shape: Option<Shape>,
) {
    arms.push(Arm { name, doc, id, sub_id, packing, shape, is_last: false, is_other: false });
}

/// Says more of the latest arm.
#[inline(never)]
pub fn mark_arm(arms: &mut [Arm], is_last: bool, is_other: bool) {
    if let Some(arm) = arms.last_mut() {
        (arm.is_last, arm.is_other) = (is_last, is_other);
    }
}

#[inline(never)]
pub fn action_schemas(actions: &[(&'static str, &'static [&'static str])]) -> Vec<ActionSchema> {
    let new = |&(name, unconfirmed)| ActionSchema { name, doc: "", unconfirmed, forms: Vec::new() };
    actions.iter().map(new).collect()
}
