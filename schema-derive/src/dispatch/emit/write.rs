//! Writing a variant after its id. `__with_id` is false if a layout has written the id already.

use proc_macro2::TokenStream;
use quote::quote;

use crate::dispatch::model::{Dispatch, Variant, VariantRole};
use crate::emit::write_packed;
use crate::paths::{NONE, OK, PRIVATE, SCHEMA, SOME};

pub(super) fn body(dispatch: &Dispatch) -> TokenStream {
    let write_id = dispatch.by_id_form(|form| quote!(#PRIVATE::write_id::<#form>(__sink, __arm)));
    let write_id = quote!(if __with_id { (#write_id)?; });

    let arms = dispatch.arms().map(|variant| match_arm(dispatch, variant));
    let mut write = quote!(match self { #(#arms)* #[allow(unreachable_patterns)] _ => #OK(()) });
    if dispatch.is_table() {
        write = quote!(#PRIVATE::of_action(#write, __arm.name));
    }
    write = quote!(#write_id #write);

    // The variants that hold plain bytes come first, and those of `#[raw]` include the id. They may
    // not return early, since among bits the sink has yet to be closed.
    let write_bytes = quote!(#SCHEMA::Sink::bytes(__sink, &payload.bytes));
    for raw in dispatch.with_role(VariantRole::Raw) {
        let pattern = raw.pattern();
        write = quote!(if let #pattern = self { #write_bytes } else { #write });
    }
    if let Some(other) = dispatch.other() {
        let pattern = other.pattern();
        let check = dispatch.by_id_form(
            |form| quote!(#PRIVATE::check_other::<#form>(payload.id, Self::__ids(version), __with_id)),
        );
        write =
            quote!(if let #pattern = self { (#check)?; #write_id #write_bytes } else { #write });
    }
    let body = quote!(let __arm = #PRIVATE::Arms::arm(self, version); #write);
    write_packed(&dispatch.packing, &body)
}

fn match_arm(dispatch: &Dispatch, variant: &Variant) -> TokenStream {
    let call = if dispatch.is_table() {
        quote!(write(payload, __sink, version))
    } else {
        quote!(__write_field(payload, __sink, __arm.name, version))
    };
    let mut write = variant.call(dispatch.axis, &call).unwrap_or_else(|| quote!(#OK(())));
    let rivals = dispatch.sub_ids_against(variant);
    if rivals.arm_count() > 0 {
        let axis = dispatch.axis;
        let sub_ids = rivals.iter().map(|(versions, byte)| {
            axis.either(versions, axis.all(), quote!(#SOME(#byte)), quote!(#NONE))
        });
        write = quote!(#PRIVATE::write_without_sub_id(__sink, &[#(#sub_ids),*], |__sink| #write));
    }
    let sub_id = variant.sub_id.map(|byte| quote!(#SCHEMA::Sink::bytes(__sink, &[#byte])?;));
    let pattern = variant.pattern();
    quote!(#pattern => { #sub_id #write })
}
