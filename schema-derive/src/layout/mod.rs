//! `#[layout]`: parse, check, emit.

mod check;
mod directives;
mod emit;
mod model;
mod parse;
mod runs;

use syn::DeriveInput;

use crate::paths::Expansion;
use crate::syntax::{Axis, Mistakes, Setting};

pub(crate) fn expand(
    axis: &Axis,
    options: &[Setting],
    item: DeriveInput,
    mistakes: &mut Mistakes,
) -> Expansion {
    let Some(layout) = parse::layout(axis, options, item, mistakes) else {
        return Expansion::default();
    };
    check::layout(&layout, mistakes);
    if mistakes.count() == 0 { emit::layout(&layout) } else { emit::fallback(&layout) }
}
