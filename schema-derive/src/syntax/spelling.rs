//! What the macros take from how a type is written, since they cannot see what it is.
//!
//! Each guess has an attribute that says the same outright. Add no more of them.

use quote::ToTokens;
use syn::{Ident, Type};

use super::Entry;

#[derive(Clone, Copy, Default)]
pub(crate) struct Spelling {
    /// It is or holds a float, which needs its bits kept in JSON and in comparisons.
    pub(crate) is_float: bool,
    pub(crate) is_optional: bool,
    pub(crate) is_kept: bool,
}

impl Spelling {
    /// `wire` has the entries of the type's `#[wire(..)]`.
    pub(crate) fn of(ty: &Type, wire: &[Entry]) -> Self {
        let says = |key| wire.iter().any(|entry| entry.key == key);
        let is = |name| type_head(ty).is_some_and(|head| head == name);
        let text = ty.to_token_stream().to_string();
        let mut words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let first = words.find(|word| !["Option", "Vec", "Box"].contains(word));
        Self {
            is_float: says("float") || matches!(first, Some("f32" | "f64")),
            is_optional: says("optional") || is("Option"),
            is_kept: says("kept") || says("tags") || is("Padding"),
        }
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
