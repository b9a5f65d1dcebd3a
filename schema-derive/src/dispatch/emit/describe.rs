//! What a choice or table says about itself: its shape and its test values.

use proc_macro2::TokenStream;
use quote::quote;

use crate::dispatch::model::{Dispatch, Variant};
use crate::paths::{MODEL, NONE, PRIVATE, SCHEMA, SOME};

pub(super) fn shape(dispatch: &Dispatch) -> TokenStream {
    let facts = dispatch.arms().map(facts);
    let shapes = dispatch.arms().enumerate().filter_map(|(place, variant)| {
        let shape = variant.call(dispatch.axis, &quote!(shape(version)))?;
        Some(quote!(#place => #SOME(#shape),))
    });
    let mut arms = quote! {
        #PRIVATE::arms(Self::__NAMES, Self::__ids(version), &[#(#facts),*], __packing, &|__place| {
            match __place { #(#shapes)* _ => #NONE }
        })
    };
    if let Some(other) = dispatch.other() {
        let name = other.name();
        let facts = self::facts(other);
        arms = quote!(#PRIVATE::with_other_arm(#arms, #name, #facts, __packing));
    }
    let width = dispatch.by_id_form(|form| quote!(<#form as #SCHEMA::repr::IntegerForm>::WIDTH));
    let packed = dispatch.packing.is_bits();
    let name = dispatch.ident.to_string();
    let doc = dispatch.attributes.doc();
    quote!(#MODEL::Shape::Choice { name: #name, doc: #doc, id: #width, packed: #packed, arms: #arms })
}

/// The runtime's `ArmFacts`.
fn facts(variant: &Variant) -> TokenStream {
    let doc = variant.attributes.doc();
    let sub_id = if let Some(byte) = variant.sub_id { quote!(#SOME(#byte)) } else { quote!(#NONE) };
    let is_last = variant.is_last;
    quote!(#PRIVATE::ArmFacts { doc: #doc, sub_id: #sub_id, is_last: #is_last })
}

pub(super) fn sample(dispatch: &Dispatch) -> TokenStream {
    let last_places = dispatch
        .by_place()
        .enumerate()
        .filter(|(_, variant)| variant.is_last)
        .map(|(place, _)| place);
    let known_ids = quote!(Self::__ids(version));
    let mut ids = known_ids.clone();
    let mut sample = quote!(Self::__sample(__place, __sampler, version));
    if let Some(Variant { ident, .. }) = dispatch.other() {
        // The sampler picks among the places that have an id. This variant is in every version, so
        // its place, the one after the arms, is given an id whose number does not matter.
        ids = quote!(&[#known_ids, &[#SOME(0)]].concat());
        let other = dispatch
            .by_id_form(|form| quote!(#PRIVATE::sample_other::<#form>(__sampler, #known_ids)));
        sample =
            quote!(if __place < #known_ids.len() { #sample } else { (#other).map(Self::#ident) });
    }
    quote!(#PRIVATE::sample_choice(__sampler, Self::__NAMES, #ids, &[#(#last_places),*], |__sampler, __place| #sample))
}

pub(super) fn drop_kept(dispatch: &Dispatch) -> TokenStream {
    let arms = dispatch.arms().filter_map(|variant| {
        let stored = variant.stored_as(dispatch.axis, variant.reprs.values().last()?)?;
        let pattern = variant.pattern();
        Some(quote!(#pattern => #stored::drop_kept(payload),))
    });
    quote! {
        #[allow(unreachable_patterns)]
        match self {
            #(#arms)*
            _ => {}
        }
    }
}
