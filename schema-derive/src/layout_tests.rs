//! `generated_tests!(layouts(..))`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{Token, Type};

use crate::emit::snake_case;
use crate::paths::SCHEMA;
use crate::syntax::type_head;

pub(crate) fn expand(input: ParseStream) -> syn::Result<TokenStream> {
    let test = |ty: &Type| {
        let ident = type_head(ty)
            .ok_or_else(|| syn::Error::new_spanned(ty, "name a layout or a choice"))?;
        let (test, name) = (snake_case(ident), ident.to_string());
        Ok(quote! {
            #[test]
            fn #test() {
                #[allow(unused_imports)]
                use #SCHEMA::testkit::WithoutJson as _;
                #SCHEMA::testkit::check_layout::<#ty>(#name, <#SCHEMA::testkit::JsonOf<#ty>>::JSON);
            }
        })
    };
    input.parse_terminated(Type::parse, Token![,])?.iter().map(test).collect()
}
