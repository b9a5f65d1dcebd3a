//! What the macros take from how a type is written, since they cannot see what it is.
//!
//! Each guess has an attribute that says the same outright. Add no more of them.

use syn::{GenericArgument, Ident, PathArguments, Type};

use super::Setting;

#[derive(Clone, Copy, Default)]
pub(crate) struct Spelling {
    /// It is or holds a float, which needs its bits kept in JSON and in comparisons.
    pub(crate) is_float: bool,
    pub(crate) is_optional: bool,
    /// It only serves to write the same bytes again.
    pub(crate) is_kept: bool,
}

impl Spelling {
    /// `wire` has the settings of the value's `#[wire(..)]`.
    pub(crate) fn of(ty: &Type, wire: &[Setting]) -> Self {
        let says = |key| Setting::find(wire, key).is_some();
        let is_named = |name| type_head(ty).is_some_and(|head| head == name);
        Self {
            is_float: says("float") || holds_float(ty),
            is_optional: says("optional") || is_named("Option"),
            is_kept: says("kept") || says("tags") || is_named("Padding"),
        }
    }
}

/// Whether the type is a float, or holds one in arrays and the standard containers.
fn holds_float(ty: &Type) -> bool {
    match held_type(ty) {
        Some(held) => holds_float(held),
        None => type_head(ty).is_some_and(|head| head == "f32" || head == "f64"),
    }
}

/// What an array or one of the standard containers holds.
pub(crate) fn held_type(ty: &Type) -> Option<&Type> {
    match ty {
        Type::Array(array) => Some(&array.elem),
        Type::Group(group) => held_type(&group.elem),
        _ => ["Option", "Vec", "Box"].into_iter().find_map(|name| type_inside(ty, name)),
    }
}

/// The `T` of a type that is written `Name<T>`.
pub(crate) fn type_inside<'a>(ty: &'a Type, name: &str) -> Option<&'a Type> {
    if let Type::Group(group) = ty {
        return type_inside(&group.elem, name);
    }
    let Type::Path(ty) = ty else { return None };
    let last = ty.path.segments.last().filter(|last| last.ident == name)?;
    let PathArguments::AngleBracketed(arguments) = &last.arguments else { return None };
    match arguments.args.first()? {
        GenericArgument::Type(inside) => Some(inside),
        _ => None,
    }
}

/// The last name in a type's path.
pub(crate) fn type_head(ty: &Type) -> Option<&Ident> {
    match ty {
        Type::Path(ty) => ty.path.segments.last().map(|segment| &segment.ident),
        Type::Group(group) => type_head(&group.elem),
        _ => None,
    }
}
