//! The names of generated items.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Mutex, PoisonError};

use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Ident, Visibility};

/// A `macro_rules!` that is imported together with the type of the same name.
pub(crate) fn companion_macro(vis: &Visibility, ident: &Ident, rules: &TokenStream) -> TokenStream {
    // All exported macros lie in the crate's root, so two types of one name would clash there. The
    // macro therefore gets a name with a hash in it, and is imported under the type's.
    let mut hasher = DefaultHasher::new();
    let place = ident.span().unwrap();
    (place.file(), place.line(), ident, rules.to_string()).hash(&mut hasher);
    let hidden = format_ident!("__actionwire_{}_{:x}", ident, unused_from(hasher.finish()));
    let export = matches!(vis, Visibility::Public(_)).then(|| quote!(#[macro_export]));
    quote! {
        #[doc(hidden)]
        #[allow(non_local_definitions, unused_macros)]
        #export
        macro_rules! #hidden { #rules }

        #[doc(hidden)]
        #[allow(unused_imports)]
        #vis use #hidden as #ident;
    }
}

/// `hash` or, if that was given out already, the next number that was not.
///
/// Where an author's own macro declares an item, each of its calls gives the same tokens in the same
/// place. Only memory can tell those apart. A plain counter would do that too, but one new item would
/// then rename the macros of all later ones, and have their users compiled again.
fn unused_from(mut hash: u64) -> u64 {
    static GIVEN: Mutex<BTreeSet<u64>> = Mutex::new(BTreeSet::new());
    let mut given = GIVEN.lock().unwrap_or_else(PoisonError::into_inner);
    while !given.insert(hash) {
        hash = hash.wrapping_add(1);
    }
    hash
}

/// A name in snake case that is not a keyword.
pub(crate) fn snake_case(ident: &Ident) -> Ident {
    let name = ident.to_string().to_snake_case();
    // `gen` is a keyword from edition 2024 on, which syn does not know.
    let is_keyword = syn::parse_str::<Ident>(&name).is_err() || name == "gen";
    format_ident!("{name}{}", if is_keyword { "_" } else { "" })
}

/// The module beside a layout that holds its era variants.
pub(crate) fn eras_module(layout: &Ident) -> Ident {
    format_ident!("__eras_of_{layout}")
}

/// The name in that module of one era's variant.
pub(crate) fn variant_name(era: &Ident) -> Ident {
    format_ident!("__in_{era}")
}
