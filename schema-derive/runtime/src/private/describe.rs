//! Builds the model of a layout or choice. The functions are not inlined, since every layout calls
//! them and none is in a hurry.

use std::any::TypeId;
use std::cell::RefCell;

use crate::io::{Buffer, ByteSink, append_to};
use crate::model::{ActionSchema, Arm, Derivation, Extent, Field, Packing, Role, Shape};
use crate::{Result, Version};

// The type and the version's label of each shape that is being built, outermost first. A layout
// may contain itself, and `Wire::shape` has no argument that could tell it so.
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

/// Appends a field to a layout's model.
#[inline(never)]
pub fn add_field(
    fields: &mut Vec<Field>,
    name: &'static str,
    doc: &'static str,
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

/// What an arm says of itself in every version.
#[derive(Clone, Copy)]
pub struct ArmFacts {
    pub doc: &'static str,
    pub sub_id: Option<u8>,
    pub is_last: bool,
}

/// The arms that have an id in a version. The slices and `shape` all go by an arm's place.
#[inline(never)]
pub fn arms(
    names: &[&'static str],
    ids: &[Option<u32>],
    facts: &[ArmFacts],
    packing: Packing,
    shape: &dyn Fn(usize) -> Option<Shape>,
) -> Vec<Arm> {
    let mut arms = Vec::new();
    for (place, &ArmFacts { doc, sub_id, is_last }) in facts.iter().enumerate() {
        let Some(id) = ids[place] else { continue };
        let name = names[place];
        let shape = shape(place);
        arms.push(Arm { name, doc, id, sub_id, packing, shape, is_last, is_other: false });
    }
    arms
}

/// Appends the `#[id(_)]` variant.
#[inline(never)]
pub fn with_other_arm(
    mut arms: Vec<Arm>,
    name: &'static str,
    ArmFacts { doc, is_last, .. }: ArmFacts,
    packing: Packing,
) -> Vec<Arm> {
    let shape = Some(Shape::Bytes { extent: Extent::ToEnd });
    arms.push(Arm { name, doc, id: 0, sub_id: None, packing, shape, is_last, is_other: true });
    arms
}

/// Takes the name and the `#[unconfirmed]` notes of each action. Its forms are added later.
#[inline(never)]
pub fn action_schemas(actions: &[(&'static str, &'static [&'static str])]) -> Vec<ActionSchema> {
    let new = |&(name, unconfirmed)| ActionSchema { name, doc: "", unconfirmed, forms: Vec::new() };
    actions.iter().map(new).collect()
}

/// The bytes of a constant field, or none if `write` fails.
pub fn bytes_written(write: impl FnOnce(&mut Buffer<'_>) -> Result<()>) -> Vec<u8> {
    let mut bytes = Vec::new();
    match append_to(&mut bytes, 0, |output| write(&mut ByteSink::little(output))) {
        Ok(()) => bytes,
        Err(_) => Vec::new(),
    }
}
