//! Reading and writing in an item's byte or bit order.

use proc_macro2::TokenStream;
use quote::quote;

use crate::paths::{ERR, OK, SCHEMA};
use crate::syntax::Packing;

/// Runs `body` with `__source` set to this packing.
pub(crate) fn read_packed(packing: &Packing, body: &TokenStream) -> TokenStream {
    read_packed_blaming(packing, body, &quote!(error))
}

/// The same, where `blamed` is what becomes of an `error` in the padding after the `__value`.
pub(crate) fn read_packed_blaming(
    packing: &Packing,
    body: &TokenStream,
    blamed: &TokenStream,
) -> TokenStream {
    if let Packing::Bits(order) = packing {
        return quote! {
            let mut __bits = #SCHEMA::Source::open_bits(__source, #SCHEMA::BitOrder::#order)?;
            let __result: #SCHEMA::Result<Self> = { let __source = &mut __bits; #body };
            if let #OK(__value) = &__result {
                let __pending = __bits.pending();
                if let #ERR(error) = #SCHEMA::Source::close_bits(__source, __pending) {
                    return #ERR(#blamed);
                }
            }
            __result
        };
    }
    let Some(endian) = packing.endian() else {
        return quote!(let __source = &mut #SCHEMA::Source::whole_bytes(__source)?; #body);
    };
    quote! {
        let __source = &mut #SCHEMA::Source::in_order(__source, #endian)?;
        #body
    }
}

/// Runs `body` with `__sink` set to this packing.
pub(crate) fn write_packed(packing: &Packing, body: &TokenStream) -> TokenStream {
    if let Packing::Bits(order) = packing {
        return quote! {
            let mut __bits = #SCHEMA::Sink::open_bits(__sink, #SCHEMA::BitOrder::#order)?;
            let __result: #SCHEMA::Result<()> = { let __sink = &mut __bits; #body };
            let __pending = __result.map(|()| __bits.pending())?;
            #SCHEMA::Sink::close_bits(__sink, __pending)
        };
    }
    let Some(endian) = packing.endian() else {
        return quote!(let __sink = &mut #SCHEMA::Sink::whole_bytes(__sink)?; #body);
    };
    quote! {
        let __sink = &mut #SCHEMA::Sink::in_order(__sink, #endian)?;
        #body
    }
}
