//! A table's module per era: its own enum, and aliases for the layouts' variants.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::Ident;

use super::table::snake_case;
use super::{Dispatch, Variant};
use crate::emit::{
    BINRW, ERR, OK, OPTION, PRIVATE, SCHEMA, SOME, VEC, binrw_impls, era_conversions,
};

/// A private name beside the table, by which a module reaches a type however its path is written.
fn outer(table: &Dispatch, name: &Ident) -> Ident {
    format_ident!("__{}{name}", table.ident)
}

fn nested(table: &Dispatch) -> impl Iterator<Item = (Ident, TokenStream)> {
    table
        .nested
        .iter()
        .filter_map(|path| Some((path.segments.last()?.ident.clone(), path.to_token_stream())))
}

pub(super) fn modules(table: &Dispatch) -> TokenStream {
    let actions =
        table.arms().map(|variant| (variant.ident.clone(), variant.payload.to_token_stream()));
    let aliases = actions.chain(nested(table)).map(|(name, ty)| {
        let outer = outer(table, &name);
        quote!(type #outer = #ty;)
    });
    let modules = (0..table.axis.len()).map(|era| module(table, era));
    quote!(#(#aliases)* #(#modules)*)
}

fn module(table: &Dispatch, era: usize) -> TokenStream {
    let Dispatch { axis, vis, ident, .. } = table;
    let (module, era_name) = (snake_case(&axis.names[era]), &axis.names[era]);
    let variants: Vec<_> = table.arms().filter(|variant| variant.ids.at(era).is_some()).collect();
    let names: Vec<_> = variants.iter().map(|Variant { ident, .. }| ident).collect();
    let texts = names.iter().map(ToString::to_string);
    let aliases =
        names.iter().map(|name| (*name).clone()).chain(nested(table).map(|(name, _)| name)).map(
            |name| {
                let (outer, doc) = (
                    outer(table, &name),
                    format!(" `{name}` with the fields and widths of `{era_name}`."),
                );
                quote!(#[doc = #doc] pub type #name = <super::#outer as #SCHEMA::At<#era>>::Layout;)
            },
        );
    let ids = variants
        .iter()
        .filter_map(|variant| variant.ids.at(era))
        .map(|id| format!(" Id 0x{id:02X}."));
    let version = quote!(<<super::#ident as #SCHEMA::Layout>::Version>::#era_name);
    let at = quote!(#SCHEMA::At::<#era>);
    let no_arguments = (quote!(()), quote!(()));
    let binrw = binrw_impls(
        ident,
        [no_arguments.clone(), no_arguments],
        &quote!(#OK(Self::try_from(<super::#ident as #BINRW::BinRead>::read_options(__stream, __endian, (#version,))?)?)),
        &quote!(#BINRW::BinWrite::write_options(&super::#ident::from(self.clone()), __stream, __endian, (#version,))),
        None,
    );
    let conversions = era_conversions(ident, &quote!(super::#ident), era);
    let doc = format!(
        " The actions as `{era_name}` has them. They are read and written without a version."
    );
    quote! {
        #[doc = #doc]
        #[allow(dead_code)]
        #vis mod #module {
            #(#aliases)*

            /// An action of this era.
            #[derive(Clone, Debug, PartialEq)]
            #[non_exhaustive]
            pub enum #ident { #(#[doc = #ids] #names(#names)),* }

            impl #ident {
                /// Decodes an action that fills `bytes` exactly.
                ///
                /// # Errors
                ///
                /// If the bytes are not one whole action of this era.
                #[inline]
                pub fn decode(bytes: &[u8]) -> #SCHEMA::Result<Self> {
                    #PRIVATE::in_era(#version, || #PRIVATE::decode_era(bytes))
                }

                /// Encodes the action.
                ///
                /// # Errors
                ///
                /// If a value does not fit its place.
                #[inline]
                pub fn encode(&self) -> #SCHEMA::Result<#VEC<u8>> {
                    #PRIVATE::in_era(#version, || #PRIVATE::encode_era(self))
                }
            }

            #[automatically_derived]
            impl #SCHEMA::At<#era> for super::#ident {
                type Layout = #ident;

                #[inline]
                #[allow(unreachable_patterns)]
                fn narrow(self) -> #SCHEMA::Result<#ident> {
                    #PRIVATE::in_era(#version, || match self {
                        #(Self::#names(action) => {
                            #at::narrow(action).map(#ident::#names).map_err(|error| error.in_action(#texts))
                        })*
                        other => #ERR(#PRIVATE::no_id(#SCHEMA::Actions::name(&other))),
                    })
                }

                #[inline]
                fn widen(era: #ident) -> Self {
                    match era { #(#ident::#names(action) => Self::#names(#at::widen(action))),* }
                }
            }

            #conversions
            #binrw
        }
    }
}

/// `Actions::through_era`.
pub(super) fn round_trip(table: &Dispatch) -> TokenStream {
    let Dispatch { axis, ident, .. } = table;
    let path = &axis.path;
    let arms = axis.names.iter().map(snake_case).enumerate().map(|(era, module)| {
        quote!(#era => #SOME(#module::#ident::decode(bytes).and_then(|era| #OK((era.clone().into(), era.encode()?)))))
    });
    quote! {
        #[inline]
        fn through_era(bytes: &[u8], version: #path) -> #OPTION<#SCHEMA::Result<(Self, #VEC<u8>)>> {
            match #SCHEMA::Version::index(version) {
                #(#arms,)*
                _ => ::core::option::Option::None,
            }
        }
    }
}
