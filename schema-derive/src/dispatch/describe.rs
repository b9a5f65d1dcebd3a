//! What a choice or table says about itself: its shape and its test values.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Dispatch, Variant};
use crate::emit::stored_as;
use crate::paths::{MODEL, NONE, PRIVATE, SCHEMA, SOME};

pub(super) fn shape(dispatch: &Dispatch) -> TokenStream {
    let packing = dispatch.packing.model();
    let facts = dispatch.arms().map(|variant| {
        let sub_id = variant.sub_id.map_or_else(|| quote!(#NONE), |byte| quote!(#SOME(#byte)));
        let (doc, is_last) = (variant.attributes.doc(), variant.is_last);
        quote!((#doc, #sub_id, #is_last))
    });
    let shapes = dispatch.arms().enumerate().filter_map(|(place, variant)| {
        let shape = variant.call(dispatch, &quote!(shape(version)))?;
        Some(quote!(#place => #SOME(#shape),))
    });
    let arms = quote! {
        #PRIVATE::arms(Self::__NAMES, Self::__ids(version), &[#(#facts),*], #packing, &|__place| {
            match __place { #(#shapes)* _ => #NONE }
        })
    };
    let arms = dispatch.other().map_or(arms.clone(), |variant| {
        let (name, doc, is_last) =
            (variant.ident.to_string(), variant.attributes.doc(), variant.is_last);
        quote!(#PRIVATE::with_other_arm(#arms, [#name, #doc], #is_last, #packing))
    });
    let width = dispatch.by_id_form(|form| quote!(<#form as #SCHEMA::repr::IntegerForm>::WIDTH));
    let packed = dispatch.packing.is_bits();
    quote!(#MODEL::Shape::Choice { id: #width, packed: #packed, arms: #arms })
}

pub(super) fn sample(dispatch: &Dispatch) -> TokenStream {
    let last = dispatch.by_place().enumerate().filter(|(_, variant)| variant.is_last);
    let (last, known) = (last.map(|(place, _)| place), quote!(Self::__ids(version)));
    let (mut ids, mut sample) =
        (known.clone(), quote!(Self::__sample(__place, __sampler, version)));
    if let Some(Variant { ident, .. }) = dispatch.other() {
        let other =
            dispatch.by_id_form(|form| quote!(#PRIVATE::sample_other::<#form>(__sampler, #known)));
        ids = quote!(&[#known, &[#SOME(0)]].concat());
        sample = quote!(if __place < #known.len() { #sample } else { (#other).map(Self::#ident) });
    }
    quote!(#PRIVATE::sample_choice(__sampler, #ids, &[#(#last),*], |__sampler, __place| #sample))
}

pub(super) fn drop_kept(dispatch: &Dispatch) -> TokenStream {
    let arms = dispatch.arms().filter_map(|variant| {
        let (pattern, ty) = (variant.pattern(), variant.payload.as_ref()?);
        let stored = stored_as(
            dispatch.axis,
            &variant.reprs.values().last()?.form_for(variant.spelling),
            ty,
        );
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
