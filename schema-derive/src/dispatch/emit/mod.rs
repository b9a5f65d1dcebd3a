//! From the model to code.

mod describe;
mod docs;
mod era_modules;
mod eras;
mod footprint;
mod item;
mod read;
mod table;
mod variant;
mod wire;
mod write;

use proc_macro2::TokenStream;
use quote::quote;

use super::model::Dispatch;
use crate::emit::{Subject, binrw_through_wire, same_in_every_era, stubs, without_version};
use crate::paths::{Expansion, SCHEMA};
use crate::visit;

pub(super) fn dispatch(dispatch: &Dispatch) -> Expansion {
    let axis = dispatch.axis;
    let subject = Subject::plain(&dispatch.ident);
    let mut items = item::declaration(dispatch);
    let mut implementations = wire::implementation(dispatch);
    implementations.extend(binrw_through_wire(axis, subject, None));
    implementations.extend(without_version(axis, subject));
    if axis.visit {
        implementations.extend(visit_variants(dispatch));
    }
    if dispatch.is_table() {
        items.extend(table::tests_macro(dispatch));
        implementations.extend(table::implementations(dispatch));
        if axis.eras {
            items.extend(era_modules::declarations(dispatch));
            implementations.extend(eras::implementations(dispatch));
        }
    } else {
        implementations.extend(choice_traits(dispatch));
    }
    Expansion { items, implementations }
}

/// The enum with stubs for its traits, to stand beside the errors.
pub(super) fn fallback(dispatch: &Dispatch) -> Expansion {
    let mut items = item::declaration(dispatch);
    items.extend(stubs(dispatch.axis, Subject::plain(&dispatch.ident)));
    // The traits of a table name each variant's payload, so they need all variants to have one.
    if dispatch.is_table() && dispatch.variants.iter().all(|variant| variant.payload.is_some()) {
        items.extend(table::stubs(dispatch));
    }
    Expansion::of_items(items)
}

fn choice_traits(Dispatch { axis, ident, .. }: &Dispatch) -> TokenStream {
    let path = &axis.path;
    let eras = axis.eras.then(|| same_in_every_era(Subject::plain(ident)));
    quote! {
        #eras

        #[automatically_derived]
        impl #SCHEMA::Layout for #ident {
            type Version = #path;
        }
    }
}

fn visit_variants(dispatch: &Dispatch) -> TokenStream {
    let arms = dispatch.variants.iter().map(|variant| {
        let pattern = variant.pattern();
        if variant.payload.is_none() {
            return quote!(#pattern => ());
        }
        let visit = visit::member(&dispatch.ident, &variant.name(), &quote!(payload));
        quote!(#pattern => #visit)
    });
    let types = dispatch.variants.iter().filter_map(|variant| variant.payload.as_ref());
    let body = quote!(match self { #(#arms),* });
    visit::implementation(Subject::plain(&dispatch.ident), types, &body)
}
