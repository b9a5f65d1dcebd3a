//! Reading an id and the variant that it picks.
//!
//! The code is one `match` on the id, with a guard on the version where an id is not in all of
//! them. `__picked` has the id if a layout has read it already. A table passes every result
//! through `__ending`, so its errors cannot leave by `?`.

use proc_macro2::TokenStream;
use quote::quote;

use crate::dispatch::model::{Dispatch, Variant};
use crate::emit::read_packed;
use crate::paths::{ERR, NONE, OK, PRIVATE, SCHEMA, SOME};

pub(super) fn body(dispatch: &Dispatch) -> TokenStream {
    let read_id = dispatch.by_id_form(|form| quote!(#PRIVATE::read_id::<#form>(__source)));
    let id = value_or_return(dispatch, &read_id);
    // An arm without a sub-id matches whatever follows its id, so it must come after those with one.
    let (with_sub_id, without_sub_id): (Vec<_>, Vec<_>) =
        dispatch.arms().partition(|arm| arm.sub_id.is_some());
    let arms = with_sub_id.into_iter().chain(without_sub_id).map(|arm| match_arms(dispatch, arm));
    let unknown = unknown_id(dispatch);
    let body = quote! {
        let (__start, __id) = match __picked {
            #SOME(picked) => (picked.start, picked.id),
            #NONE => (#SCHEMA::Source::offset(__source), #id),
        };
        match __id {
            #(#arms)*
            _ => #unknown,
        }
    };
    read_packed(&dispatch.packing, &body)
}

/// An arm of the `match` for each id that the variant has.
fn match_arms(dispatch: &Dispatch, variant: &Variant) -> TokenStream {
    let axis = dispatch.axis;
    let read = read_variant(dispatch, variant);
    let mut arms = TokenStream::new();
    for (versions, id) in variant.ids.iter() {
        let mut conditions = Vec::new();
        if let Some(test) = axis.test(versions, axis.all()) {
            conditions.push(if variant.sub_id.is_some() { quote!((#test)) } else { test });
        }
        if let Some(byte) = variant.sub_id {
            let take = quote!(#PRIVATE::take_sub_id(__source, #byte));
            conditions.push(value_or_return(dispatch, &take));
        }
        let guard = (!conditions.is_empty()).then(|| quote!(if #(#conditions)&&*));
        arms.extend(quote!(#id #guard => #read,));
    }
    arms
}

/// Reads what follows the id. An error names a choice's variant as a field, and a table's as the action.
fn read_variant(dispatch: &Dispatch, variant: &Variant) -> TokenStream {
    let ident = &variant.ident;
    let name = variant.name();
    let call = if !dispatch.is_table() {
        quote!(__read_field(__source, #name, version))
    } else if dispatch.packing.is_bits() {
        quote!(__read_apart(__source, version))
    } else {
        quote!(read(__source, version))
    };
    let Some(read) = variant.call(dispatch.axis, &call) else {
        return quote!(#OK(Self::#ident));
    };
    if !dispatch.is_table() {
        return quote!(#OK(Self::#ident((#read)?)));
    }
    let success = success(dispatch, variant);
    let failure = failure(dispatch, &quote!(#PRIVATE::in_action(error, #name, __id)));
    quote! {
        match #read {
            #OK(payload) => { #success }
            #ERR(error) => #failure,
        }
    }
}

/// The result for an id that no arm has.
fn unknown_id(dispatch: &Dispatch) -> TokenStream {
    if let Some(other) = dispatch.other() {
        let payload = value_or_return(dispatch, &quote!(#PRIVATE::read_other(__id, __source)));
        let success = success(dispatch, other);
        quote!({ let payload = #payload; #success })
    } else if dispatch.is_table() {
        failure(dispatch, &quote!(#PRIVATE::unknown_action(__id, __start)))
    } else {
        failure(dispatch, &quote!(#PRIVATE::unknown_id(__id, __start)))
    }
}

/// Statements that end in the result, once `payload` is read.
fn success(dispatch: &Dispatch, Variant { ident, .. }: &Variant) -> TokenStream {
    let ending = dispatch.ends_in_arms().then(|| quote!(__ending.succeed(__source);));
    quote!(#ending #OK(Self::#ident(payload)))
}

fn failure(dispatch: &Dispatch, error: &TokenStream) -> TokenStream {
    if dispatch.ends_in_arms() { quote!(#ERR(__ending.fail(#error))) } else { quote!(#ERR(#error)) }
}

/// What `result?` would be, but with the error passed through the ending.
fn value_or_return(dispatch: &Dispatch, result: &TokenStream) -> TokenStream {
    let failure = failure(dispatch, &quote!(error));
    quote!(match #result { #OK(value) => value, #ERR(error) => return #failure })
}
