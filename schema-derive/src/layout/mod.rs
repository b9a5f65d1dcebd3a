//! `#[layout]`: parse, check, emit.
//!
//! binrw's directives and the keys of `#[wire]` are two spellings for one model. Only `parse` tells
//! them apart.

mod check;
mod emit;
mod model;
mod parse;
mod runs;

use syn::DeriveInput;

use self::model::Item;
use crate::paths::Expansion;
use crate::syntax::{Axis, Mistakes, Setting};

pub(crate) fn expand(
    axis: &Axis,
    options: &[Setting],
    item: DeriveInput,
    mistakes: &mut Mistakes,
) -> Expansion {
    let Some(item) = parse::item(axis, options, item, mistakes) else {
        return Expansion::default();
    };
    match &item {
        Item::Struct(layout) => check::layout(layout, mistakes),
        Item::Enum(variants) => check::enumeration(variants, mistakes),
    }
    if mistakes.count() == 0 { emit::item(&item) } else { emit::fallback(&item) }
}
