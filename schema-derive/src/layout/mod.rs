//! `#[layout]`: parse, check, emit.

mod check;
mod directives;
mod emit;
mod examples;
mod kinds;
mod model;
mod parse;
mod runs;

use proc_macro2::TokenStream;
use syn::DeriveInput;

use crate::syntax::{Axis, Entry, Mistakes};

pub(crate) fn expand(
    axis: &Axis,
    options: &[Entry],
    item: DeriveInput,
    mistakes: &mut Mistakes,
) -> TokenStream {
    let Some(layout) = parse::layout(axis, options, item, mistakes) else {
        return TokenStream::new();
    };
    check::layout(&layout, mistakes);
    if mistakes.count() == 0 { emit::layout(&layout) } else { emit::fallback(&layout) }
}
