//! Builds the model of a layout or choice.

use alloc::vec::Vec;
use core::any::TypeId;
use core::ops::RangeInclusive;

use binrw::Endian;

use crate::context::{Context, Finally};
use crate::io::{Buffer, bytes_of};
use crate::model::{
    ActionSchema, Alternative, Argument, Arm, Derivation, Extent, Field, Packing, Role, Shape,
};
use crate::probe::Reached;
use crate::probe::reach::Search;
use crate::{Layout, Result, Version};

/// A layout or choice whose shape is being built.
#[derive(Clone, Copy, PartialEq)]
struct OpenShape {
    ty: TypeId,
    version: &'static str,
    packing: Packing,
}

/// What holds the shape that is being built. A layout has to know that to inherit its byte order, and
/// to notice when it lies inside itself.
#[derive(Default)]
pub(crate) struct Describing {
    /// The shapes that are being built, outermost first. A tuple has `None`.
    open: Vec<Option<OpenShape>>,
    /// That of the field that is being described.
    packing: Option<Packing>,
    pub(crate) search: Option<Search>,
}

pub(crate) fn describing<T>(visit: impl FnOnce(&mut Describing) -> T) -> T {
    Context::current().records(|records| visit(&mut records.describing.borrow_mut()))
}

/// Describes what lies inside `shape`.
fn inside<T>(shape: Option<OpenShape>, describe: impl FnOnce() -> T) -> T {
    describing(|state| state.open.push(shape));
    let _close = Finally(|| _ = describing(|state| state.open.pop()));
    describe()
}

fn packing_of_field() -> Packing {
    describing(|state| state.packing).unwrap_or(Packing::Little)
}

/// The packing of an item that names none.
pub fn inherited_packing() -> Packing {
    match packing_of_field() {
        Packing::Undetermined => Packing::Undetermined,
        packing if packing.endian() == Endian::Big => Packing::Big,
        _ => Packing::Little,
    }
}

/// Describes fields that have this packing.
pub fn with_packing<T>(packing: Packing, describe: impl FnOnce(Packing) -> T) -> T {
    let earlier = describing(|state| state.packing.replace(packing));
    let _restore = Finally(|| describing(|state| state.packing = earlier));
    describe(packing)
}

/// The shape of a type or, inside that very shape, a reference to it.
pub fn describe<T: Layout>(
    name: &'static str,
    version: T::Version,
    packing: Packing,
    shape: fn(T::Version, Packing) -> Shape,
) -> Shape {
    // Without `std`, a layout can learn nothing of what holds it.
    if cfg!(not(feature = "std")) {
        return Shape::Opaque { description: name.into() };
    }
    let item = Reached {
        id: TypeId::of::<T>(),
        name,
        #[cfg(feature = "testkit")]
        layout: crate::probe::any_layout::<T>(),
        version: version.index(),
        packing,
        holder: None,
        is_left_out: false,
        has_imports: T::__HAS_IMPORTS,
    };
    describe_item(item, version, shape)
}

fn describe_item<V: Version>(item: Reached, version: V, shape: fn(V, Packing) -> Shape) -> Shape {
    let Reached { id: ty, name, packing, .. } = item;
    let this = Some(OpenShape { ty, version: version.label(), packing });
    let distance =
        |state: &mut Describing| state.open.iter().rev().position(|outer| *outer == this);
    if let Some(up) = describing(distance) {
        return Shape::Reference { name, up };
    }
    describing(|Describing { open, search, .. }| {
        if let Some(search) = search {
            search.note(item, open.iter().flatten().map(|outer| outer.ty));
        }
    });
    inside(this, || with_packing(packing, |packing| shape(version, packing)))
}

/// The name of a tuple's member, and the function that gives its shape.
type Member<V> = (&'static str, fn(V) -> Shape);

/// The shape of a tuple. It is a layout there, so a reference has to count it on its way up.
pub(crate) fn describe_tuple<V: Version>(version: V, members: &[Member<V>]) -> Shape {
    let packing = packing_of_field();
    let mut fields = Vec::new();
    for (name, shape) in members {
        add_field(&mut fields, name, "", Role::Value, packing, inside(None, || shape(version)));
    }
    Shape::Layout { name: "tuple", doc: "", packed: packing.is_bits(), fields }
}

/// Appends a field to a layout's model.
pub fn add_field(
    fields: &mut Vec<Field>,
    name: &'static str,
    doc: &'static str,
    role: Role,
    packing: Packing,
    shape: Shape,
) {
    fields.push(Field {
        name,
        doc,
        role,
        derivation: None,
        packing,
        shape,
        assertions: Vec::new(),
        arguments: Vec::new(),
        is_big_if: None,
        is_converted: false,
        is_origin: false,
        is_of_an_origin: false,
    });
}

/// Says how the latest field is worked out.
pub fn derive_field(fields: &mut [Field], derivation: Derivation) {
    if let Some(field) = fields.last_mut() {
        field.derivation = Some(derivation);
    }
}

/// Says that the latest field's value is not the number that is stored.
pub fn convert_field(fields: &mut [Field]) {
    if let Some(field) = fields.last_mut() {
        field.is_converted = true;
    }
}

/// What a layout says of one of its imports for reading.
pub struct Import {
    pub name: &'static str,
    pub type_name: &'static str,
    /// The expression for its value where it is left out.
    pub default: Option<&'static str>,
    pub is_shadowed: bool,
}

/// Says what the latest field passes for these imports. The `values` go by their `names` or, if there
/// are none, by their places.
pub fn pass_arguments(
    fields: &mut [Field],
    imports: &[Import],
    names: Option<&[&str]>,
    values: &[&'static str],
) {
    let Some(field) = fields.last_mut() else { return };
    for (place, &Import { name, type_name, default, is_shadowed }) in imports.iter().enumerate() {
        let place = names.map_or(Some(place), |names| names.iter().position(|own| *own == name));
        if let Some(value) = place.and_then(|place| values.get(place).copied()).or(default) {
            field.arguments.push(Argument { name, type_name, value, is_shadowed });
        }
    }
}

/// Says when the latest field is big-endian.
pub fn choose_order(fields: &mut [Field], is_big_if: &'static str) {
    if let Some(field) = fields.last_mut() {
        field.is_big_if = Some(is_big_if);
    }
}

/// Says that the latest field is an origin.
pub fn field_is_origin(fields: &mut [Field]) {
    if let Some(field) = fields.last_mut() {
        field.is_origin = true;
    }
}

/// Says that the layout with these fields is an origin.
pub fn layout_is_origin(fields: &mut [Field]) {
    for field in fields {
        field.is_of_an_origin = true;
    }
}

/// Gives each version in the shape of a field with `version = ..` its condition.
pub fn with_version_if(condition: &'static str, mut shape: Shape) -> Shape {
    if let Shape::Alternatives { variants, .. } = &mut shape {
        for variant in variants.iter_mut().filter(|variant| variant.is_version) {
            variant.conditions = vec![condition];
        }
    }
    shape
}

/// Adds to what must hold once the latest field is read.
pub fn assert_field(fields: &mut [Field], assertion: &'static str) {
    if let Some(field) = fields.last_mut() {
        field.assertions.push(assertion);
    }
}

/// Describes a layout or choice that is no type of its own, such as the fields of a variant.
pub fn describe_part(packing: Packing, shape: impl FnOnce(Packing) -> Shape) -> Shape {
    // It counts for how far up a reference leads, though none can lead to it.
    inside(None, || with_packing(packing, shape))
}

/// A variant that is picked by its magic, as an arm. One without fields has no shape.
pub fn arm_of_variant(
    name: &'static str,
    doc: &'static str,
    id: u32,
    packing: Packing,
    shape: Option<Shape>,
) -> Arm {
    Arm { name, doc, id, sub_id: None, packing, shape, is_last: false, is_other: false }
}

/// A variant whose fields are `shape`, and start with its magic if it `has_magic`.
pub fn alternative(
    name: &'static str,
    doc: &'static str,
    conditions: &[&'static str],
    has_magic: bool,
    ids: &[RangeInclusive<i128>],
    shape: Shape,
) -> Alternative {
    let mut magic = Vec::new();
    if let Shape::Layout { fields, .. } = &shape
        && let Some(Field { derivation: Some(Derivation::Magic(bytes)), .. }) = fields.first()
        && has_magic
    {
        magic.clone_from(bytes);
    }
    Alternative {
        name,
        doc,
        conditions: conditions.to_vec(),
        magic,
        ids: ids.to_vec(),
        is_version: false,
        shape,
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
pub fn action_schemas(actions: &[(&'static str, &'static [&'static str])]) -> Vec<ActionSchema> {
    let new = |&(name, unconfirmed)| ActionSchema { name, doc: "", unconfirmed, forms: Vec::new() };
    actions.iter().map(new).collect()
}

/// The bytes of a constant field, or none if `write` fails.
pub fn bytes_written(
    packing: Packing,
    write: impl FnOnce(&mut Buffer<'_>) -> Result<()>,
) -> Vec<u8> {
    bytes_of(0, packing.endian(), &Context::current(), write).unwrap_or_default()
}
