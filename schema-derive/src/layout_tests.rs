//! `generated_tests!(layouts(..))`: one test for each layout that is named.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{Token, Type};

use crate::emit::snake_case;
use crate::paths::SCHEMA;
use crate::syntax::type_head;

pub(crate) fn expand(input: ParseStream) -> syn::Result<TokenStream> {
    input.parse_terminated(Type::parse, Token![,])?.iter().map(test).collect()
}

fn test(layout: &Type) -> syn::Result<TokenStream> {
    let Some(ident) = type_head(layout) else {
        return Err(syn::Error::new_spanned(layout, "name a layout or a choice"));
    };
    let function = snake_case(ident);
    let name = ident.to_string();
    Ok(quote! {
        #[test]
        fn #function() {
            #[allow(unused_imports)]
            use #SCHEMA::testkit::WithoutJson as _;
            #SCHEMA::testkit::check_layout::<#layout>(#name, <#SCHEMA::testkit::JsonOf<#layout>>::JSON);
        }
    })
}
