//! The conversions between a table and its enum of each era.

use proc_macro2::TokenStream;
use quote::quote;

use crate::dispatch::model::Dispatch;
use crate::emit::snake_case;
use crate::paths::{ERR, NONE, OK, OPTION, PRIVATE, SCHEMA, SOME, VEC};

pub(super) fn implementations(table: &Dispatch) -> TokenStream {
    (0..table.axis.len()).map(|era| implementation(table, era)).collect()
}

fn era_enum(Dispatch { axis, ident, .. }: &Dispatch, era: usize) -> TokenStream {
    let module = snake_case(&axis.names[era]);
    quote!(#module::#ident)
}

fn implementation(table: &Dispatch, era: usize) -> TokenStream {
    let Dispatch { axis, ident, .. } = table;
    let path = &axis.path;
    let version = axis.value(era);
    let era_enum = era_enum(table, era);
    let present = table.arms().filter(|variant| variant.ids.at(era).is_some());
    let names: Vec<_> = present.map(|variant| &variant.ident).collect();
    let at_era = quote!(#SCHEMA::At::<#era>);
    quote! {
        #[automatically_derived]
        impl #SCHEMA::At<#era> for #ident {
            type Layout = #era_enum;

            #[inline]
            #[allow(unreachable_patterns)]
            fn narrow(self) -> #SCHEMA::Result<#era_enum> {
                let name = #SCHEMA::Actions::name(&self);
                let narrowed = match self {
                    #(Self::#names(action) => #at_era::narrow(action).map(#era_enum::#names),)*
                    _ => return #PRIVATE::in_era(#ERR(#PRIVATE::no_id(name)), #version),
                };
                #PRIVATE::in_era(#PRIVATE::of_action(narrowed, name), #version)
            }

            #[inline]
            fn widen(era: #era_enum) -> Self {
                match era { #(#era_enum::#names(action) => Self::#names(#at_era::widen(action))),* }
            }
        }

        #SCHEMA::__era_type!([] [] #era_enum, #ident, #path, #era);
    }
}

/// `Actions::through_era`, by which the generated tests reach each era's enum.
pub(super) fn through_era(table: &Dispatch) -> TokenStream {
    let path = &table.axis.path;
    let arms = (0..table.axis.len()).map(|era| {
        let era_enum = era_enum(table, era);
        quote!(#era => #SOME(#era_enum::decode(bytes).and_then(|era| #OK((era.clone().into(), era.encode()?)))))
    });
    quote! {
        #[inline]
        fn through_era(bytes: &[u8], version: #path) -> #OPTION<#SCHEMA::Result<(Self, #VEC<u8>)>> {
            match #SCHEMA::Version::index(version) {
                #(#arms,)*
                _ => #NONE,
            }
        }
    }
}
