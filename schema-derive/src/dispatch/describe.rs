//! What a choice or table says about itself: its shape and its test values.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Dispatch, Role};
use crate::emit::stored_as;
use crate::paths::{MODEL, NONE, PRIVATE, SCHEMA, SOME, VEC};

pub(super) fn shape(dispatch: &Dispatch) -> TokenStream {
    let packing = dispatch.packing.model();
    let pushes = dispatch.arms().map(|variant| {
        let (name, doc, id) =
            (variant.ident.to_string(), variant.attributes.doc(), variant.id(dispatch));
        let shape = variant
            .call(dispatch, &quote!(shape(version)))
            .map_or_else(|| quote!(#NONE), |shape| quote!(#SOME(#shape)));
        let sub_id = variant.sub_id.map_or_else(|| quote!(#NONE), |byte| quote!(#SOME(#byte)));
        let mark = variant.is_last.then(|| quote!(#PRIVATE::mark_arm(&mut arms, true, false);));
        quote!(if let #SOME(id) = #id { #PRIVATE::add_arm(&mut arms, [#name, #doc], (id, #sub_id), __packing, #shape); #mark })
    });
    let other = dispatch.other().map(|variant| {
        let (name, doc, is_last) =
            (variant.ident.to_string(), variant.attributes.doc(), variant.is_last);
        quote! {
            let shape = #MODEL::Shape::Bytes { extent: #MODEL::Extent::ToEnd };
            #PRIVATE::add_arm(&mut arms, [#name, #doc], (0, #NONE), __packing, #SOME(shape));
            #PRIVATE::mark_arm(&mut arms, #is_last, true);
        }
    });
    let width = dispatch.by_id_form(|form| quote!(<#form as #SCHEMA::repr::IntegerForm>::WIDTH));
    let packed = dispatch.packing.is_bits();
    quote! {
        let (mut arms, __packing) = (#VEC::new(), #packing);
        #(#pushes)*
        #other
        #MODEL::Shape::Choice { id: #width, packed: #packed, arms }
    }
}

pub(super) fn sample(dispatch: &Dispatch) -> TokenStream {
    let all = || dispatch.arms().chain(dispatch.other());
    let ids = dispatch
        .arms()
        .map(|variant| variant.id(dispatch))
        .chain(dispatch.other().map(|_| quote!(#SOME(0))));
    let last = all().enumerate().filter(|(_, variant)| variant.is_last).map(|(index, _)| index);
    let arms = all().enumerate().map(|(index, variant)| {
        if variant.role == Role::Other {
            let (ident, known) = (&variant.ident, dispatch.known_ids());
            let sample = dispatch
                .by_id_form(|form| quote!(#PRIVATE::sample_other::<#form>(__sampler, #known)));
            return quote!(#index => (#sample).map(Self::#ident),);
        }
        let sample = variant.sample(dispatch);
        quote!(#index => #sample,)
    });
    quote! {
        #PRIVATE::sample_choice(__sampler, &[#(#ids),*], &[#(#last),*], |__sampler, __arm| match __arm {
            #(#arms)*
            _ => #NONE,
        })
    }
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
