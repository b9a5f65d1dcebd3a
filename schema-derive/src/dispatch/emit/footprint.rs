//! The footprint of a choice or table, and the checks of its variants' forms.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use crate::dispatch::model::{Dispatch, Variant};
use crate::emit::{Depth, footprint_constants};
use crate::paths::{FOOTPRINT, SCHEMA};
use crate::syntax::VersionSet;

pub(super) fn constants(dispatch: &Dispatch) -> TokenStream {
    let is_plain = dispatch.arms().all(|arm| arm.payload.is_none());
    footprint_constants(is_plain, |depth| footprint(dispatch, depth))
}

/// An item that fails to compile if a form is ambiguous. A table has only layouts, which check themselves.
pub(super) fn checks(dispatch: &Dispatch) -> TokenStream {
    let Dispatch { axis, ident, .. } = dispatch;
    let path = &axis.path;
    let is_bits = dispatch.packing.is_bits();
    let id = id(dispatch);
    let mut statements =
        quote_spanned!(ident.span()=> let __id = #id; __id.check_form::<#path>(#is_bits););
    if !dispatch.is_table() {
        for arm in dispatch.arms().filter(|arm| arm.payload.is_some()) {
            for form in forms(dispatch, arm, Depth::Checked) {
                statements.extend(
                    quote_spanned!(arm.ident.span()=> let __form = #form; __form.check_form::<#path>(#is_bits);),
                );
            }
        }
        let checked = footprint(dispatch, Depth::Checked);
        let told = quote!(<#ident as #SCHEMA::Wire<#path>>::FOOTPRINT);
        statements.extend(quote_spanned!(ident.span()=> let __all = #checked; __all.check_told::<#path>(!0, &#told);));
    }
    quote!(const _: () = { #statements };)
}

fn footprint(dispatch: &Dispatch, depth: Depth) -> TokenStream {
    let mut variants: Vec<_> =
        dispatch.arms().flat_map(|arm| forms(dispatch, arm, depth)).collect();
    if let Some(other) = dispatch.other() {
        variants.push(as_variant(dispatch, other, &quote!(#FOOTPRINT::REST), dispatch.axis.all()));
    }
    let id = id(dispatch);
    let is_bits = dispatch.packing.is_bits();
    quote!(#FOOTPRINT::choice(#id, #is_bits, &[#(#variants),*]))
}

fn id(dispatch: &Dispatch) -> TokenStream {
    let mut id = quote!(#FOOTPRINT::NOTHING);
    for (versions, repr) in dispatch.id_forms.iter() {
        let form = repr.integer_form();
        let mask = dispatch.axis.mask(versions);
        id.extend(quote!(.then(&#FOOTPRINT::integer(&<#form as #SCHEMA::repr::IntegerForm>::WIDTH).only_in(#mask))));
    }
    id
}

/// The footprint of each form that the arm has, as a variant in the versions of that form.
fn forms(dispatch: &Dispatch, arm: &Variant, depth: Depth) -> Vec<TokenStream> {
    let rivalled = dispatch.sub_ids_against(arm).versions();
    let mut footprints = Vec::new();
    for (versions, repr) in arm.reprs.iter() {
        let mut payload = if let Some(stored) = arm.stored_as(dispatch.axis, repr) {
            quote!(#stored::#depth)
        } else {
            quote!(#FOOTPRINT::NOTHING)
        };
        if !rivalled.is_empty() {
            let mask = dispatch.axis.mask(rivalled);
            payload.extend(quote!(.without_sub_id(#mask)));
        }
        footprints.push(as_variant(dispatch, arm, &payload, versions & arm.ids.versions()));
    }
    footprints
}

fn as_variant(
    dispatch: &Dispatch,
    variant: &Variant,
    payload: &TokenStream,
    versions: VersionSet,
) -> TokenStream {
    let mask = dispatch.axis.mask(versions);
    if variant.is_last {
        quote!(#payload.last_variant(#mask))
    } else {
        quote!(#payload.variant(#mask))
    }
}
