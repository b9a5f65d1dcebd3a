//! `generated_tests!(layouts(..))`: one test for each layout that is named.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{Expr, Token, Type};

use crate::emit::snake_case;
use crate::paths::SCHEMA;
use crate::syntax::type_head;

/// The input is an expression for the types that are left out, and then the layouts.
pub(crate) fn expand(input: ParseStream) -> syn::Result<TokenStream> {
    let left_out: Expr = input.parse()?;
    input.parse::<Token![,]>()?;
    let layouts = input.parse_terminated(Type::parse, Token![,])?;
    layouts.iter().map(|layout| test(layout, &left_out)).collect()
}

fn test(layout: &Type, left_out: &Expr) -> syn::Result<TokenStream> {
    let Some(ident) = type_head(layout) else {
        return Err(syn::Error::new_spanned(layout, "name a layout or a choice"));
    };
    let function = snake_case(ident);

    Ok(quote! {
        #[test]
        fn #function() {
            #[allow(unused_imports)]
            use #SCHEMA::testkit::WithoutJson as _;
            #SCHEMA::testkit::check_layout::<#layout>(<#SCHEMA::testkit::JsonOf<#layout>>::JSON, #left_out);
        }
    })
}
