//! What layouts and choices have alike in stating their footprints. The runtime's `footprint` says
//! why there are three.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::Ident;

use crate::paths::FOOTPRINT;

/// Which of a form's three footprints is meant. As tokens it is the name of that constant.
#[derive(Clone, Copy)]
pub(crate) enum Depth {
    Shallow,
    Told,
    Checked,
}

impl ToTokens for Depth {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let name = match self {
            Self::Shallow => "__SHALLOW",
            Self::Told => "FOOTPRINT",
            Self::Checked => "__CHECKED",
        };
        Ident::new(name, Span::call_site()).to_tokens(tokens);
    }
}

/// The constants for `Wire`. An item that holds no other type `is_plain`, and the same at any depth.
pub(crate) fn footprint_constants(
    is_plain: bool,
    footprint: impl Fn(Depth) -> TokenStream,
) -> TokenStream {
    let depths: &[Depth] = if is_plain { &[Depth::Told] } else { &[Depth::Told, Depth::Shallow] };
    let constants = depths.iter().map(|&depth| {
        let value = footprint(depth);
        quote!(const #depth: #FOOTPRINT = #value;)
    });
    constants.collect()
}
