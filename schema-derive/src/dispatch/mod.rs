//! `#[actions]` and `#[choice]`: an id, and the variant that it picks.
//!
//! A table is a choice whose variants all wrap layouts, and that has more traits.

mod emit;
mod model;
mod parse;

use syn::DeriveInput;

pub(crate) use self::model::DispatchKind;
use crate::paths::Expansion;
use crate::syntax::{Axis, Mistakes, Setting};

pub(crate) fn expand(
    axis: &Axis,
    kind: DispatchKind,
    options: &[Setting],
    item: DeriveInput,
    mistakes: &mut Mistakes,
) -> Expansion {
    let Some(dispatch) = parse::dispatch(axis, kind, options, item, mistakes) else {
        return Expansion::default();
    };
    if mistakes.count() == 0 { emit::dispatch(&dispatch) } else { emit::fallback(&dispatch) }
}
