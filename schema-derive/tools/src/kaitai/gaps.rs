//! The bytes that `pad_size_to` and `align_*` pass over.
//!
//! An alignment goes by the offset in the action, while Kaitai's position is that in a stream of
//! actions. So each type on the way down to an alignment gets the action's start as a parameter.

use std::collections::HashSet;

use actionwire_schema::Result;
use actionwire_schema::model::code::literal;
use actionwire_schema::model::{Extent, Field, Shape};

use super::arithmetic::Term;
use super::ksy::{Attribute, UserType};
use super::open_type::OpenType;
use super::refusal;

/// The parameter that has the position of the action.
pub(super) const START: &str = "start_of_action";

/// Whether one of the `fields` is a gap that fills up the one called `name`.
pub(super) fn is_filled(fields: &[Field], name: &str) -> bool {
    fields.iter().any(|gap| {
        let shape = gap.shape.inner().unwrap_or(&gap.shape);
        matches!(shape, Shape::Bytes { extent: Extent::Filling { field, .. } } if *field == name)
    })
}

/// The bytes that fill `field` up to `size`.
pub(super) fn size_of_filling(field: &str, size: &str, open: &OpenType) -> Result<Term> {
    let start =
        open.starts.get(field).ok_or_else(|| refusal("padding beyond its field's frame"))?;
    let left = open.scope.count(size)?.minus(Term::of("_io.pos").minus(start.clone()));
    Ok(Term::either(&left.is("<", 0), 0, left.clone()))
}

/// The bytes up to the next multiple.
pub(super) fn size_of_alignment(multiple: &str) -> Result<Term> {
    let Some(multiple @ 1..=0x7FFF_FFFF) = literal(multiple) else {
        return Err(refusal(format_args!("an alignment to `{multiple}`, which is no literal")));
    };
    let offset = Term::of("_io.pos").minus(Term::of(START));
    Ok(Term::from(multiple).minus(offset.modulo(multiple)).modulo(multiple))
}

/// Adds the parameter [`START`] to the types that need it, and the argument wherever they are used.
pub(super) fn pass_start_down(root: &mut Attribute, types: &mut [UserType]) -> Result<()> {
    let takers = takers_of_start(types);
    for user_type in types.iter_mut().filter(|user_type| takers.contains(&user_type.name)) {
        user_type.params.push(Attribute::new(START).with("type", "s8"));
        for attribute in user_type.seq.iter_mut().chain(&mut user_type.instances) {
            // Positions in a substream count from its own start.
            if pass(START, attribute, &takers) && attribute.is_substream() {
                return Err(refusal(format_args!(
                    "an alignment inside the frame `{}`",
                    attribute.id
                )));
            }
        }
    }
    pass("_io.pos", root, &takers);
    Ok(())
}

/// The names of the types that have an alignment, at any depth.
fn takers_of_start(types: &mut [UserType]) -> HashSet<String> {
    let mut takers = HashSet::new();
    loop {
        let known = takers.len();
        for UserType { name, seq, instances, .. } in types.iter_mut() {
            let needs_start = seq.iter_mut().chain(instances).any(|attribute| {
                attribute.is_sized_by(START)
                    || attribute.types_mut().iter().any(|used| takers.contains(bare_name(used)))
            });
            if needs_start {
                takers.insert(name.clone());
            }
        }
        if takers.len() == known {
            return takers;
        }
    }
}

/// Adds a last argument to those of the attribute's types that take it, and says whether any does.
fn pass(argument: &str, attribute: &mut Attribute, takers: &HashSet<String>) -> bool {
    let mut is_passed = false;
    for used in attribute.types_mut().into_iter().filter(|used| takers.contains(bare_name(used))) {
        *used = match used.strip_suffix(')') {
            Some(with_others) => format!("{with_others}, {argument})"),
            None => format!("{used}({argument})"),
        };
        is_passed = true;
    }
    is_passed
}

pub(super) fn bare_name(type_name: &str) -> &str {
    type_name.split_once('(').map_or(type_name, |(name, _)| name)
}
