//! The era variants of a layout: for each era, a struct with just that era's fields and widths.
//!
//! A variant is read and written by way of the all-versions type. So there is one reader per
//! layout, and every directive sees the version and all fields in every era.
//!
//! The structs lie in a hidden module beside the layout. Each has the layout's name and lies in a
//! module with its era's, so that compile errors call it as users do. A layout that is declared
//! alike for all eras, as most are, has one struct with the era as a parameter, which compiles
//! several times as fast. rustdoc could not show that struct's fields under an alias, and so gets
//! one for each era.

mod conversions;
mod field_types;
mod structs;

use proc_macro2::TokenStream;
use quote::quote;

use self::field_types::FieldTypes;
use self::structs::{EraStruct, is_shared};
use crate::emit::{eras_module, snake_case, variant_name};
use crate::layout::model::Layout;

pub(super) fn implementations(layout: &Layout) -> TokenStream {
    EraStruct::all(layout).iter().map(conversions::implementation).collect()
}

pub(super) fn declarations(layout: &Layout) -> TokenStream {
    let module = eras_module(&layout.ident);
    let is_shared = is_shared(layout);
    let FieldTypes { inside_module, beside_module } = FieldTypes::of(layout, is_shared);
    let structs: TokenStream = EraStruct::all(layout).iter().map(EraStruct::declaration).collect();
    let names = names_for_tables(layout, is_shared);
    quote! {
        #[doc(hidden)]
        #[allow(warnings, missing_docs, dead_code, private_interfaces, private_bounds, nonstandard_style, unreachable_pub)]
        #[allow(clippy::all, clippy::pedantic, rustdoc::all)]
        pub(crate) mod #module {
            #inside_module
            #structs
            #names
        }

        #beside_module
    }
}

/// A table cannot see whether the eras share a struct. So either way the module has one name for
/// each era's variant, and a module `every_era`.
fn names_for_tables(layout: &Layout, is_shared: bool) -> TokenStream {
    let ident = &layout.ident;
    let mut names = TokenStream::new();
    if !is_shared {
        names.extend(quote! { pub mod every_era {} });
    }
    for (index, era) in layout.axis.names.iter().enumerate() {
        let name = variant_name(era);
        if is_shared {
            names.extend(quote!(pub type #name = every_era::#ident<#index>;));
        } else {
            let module = snake_case(era);
            names.extend(quote!(pub use self::#module::#ident as #name;));
        }
    }
    names
}
