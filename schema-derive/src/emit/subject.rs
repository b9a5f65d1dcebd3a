//! The type that a trait is implemented for.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{GenericParam, Generics, Ident, Type};

use crate::syntax::{Axis, VersionInTraits};

/// A layout, choice or table. As tokens it serves in types and in expressions.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub(crate) ident: &'a Ident,
    pub(crate) generics: Option<&'a Generics>,
}

/// The generic parts of an `impl`. Either may be empty.
pub(crate) struct ImplGenerics {
    /// The parameters, in their angle brackets.
    pub(crate) parameters: TokenStream,
    /// The `where` clause.
    pub(crate) bounds: TokenStream,
}

impl<'a> Subject<'a> {
    pub(crate) fn plain(ident: &'a Ident) -> Self {
        Self { ident, generics: None }
    }

    pub(crate) fn impl_generics(self) -> ImplGenerics {
        self.impl_generics_with(&TokenStream::new())
    }

    /// The same with one more parameter, unless `extra` is empty.
    pub(crate) fn impl_generics_with(self, extra: &TokenStream) -> ImplGenerics {
        let mut generics = self.generics.cloned().unwrap_or_default();
        if let Ok(extra) = syn::parse2::<GenericParam>(extra.clone()) {
            generics.params.push(extra);
        }
        let (parameters, _, bounds) = generics.split_for_impl();
        ImplGenerics { parameters: quote!(#parameters), bounds: quote!(#bounds) }
    }

    /// `impl Trait for Type`, without the braces.
    pub(crate) fn implements(self, name: &TokenStream) -> TokenStream {
        let ImplGenerics { parameters, bounds } = self.impl_generics();
        quote!(#[automatically_derived] impl #parameters #name for #self #bounds)
    }

    /// The same, on the condition that these types have the trait too.
    pub(crate) fn implements_if(self, name: &TokenStream, types: &[&Type]) -> TokenStream {
        let mut generics = self.generics.cloned().unwrap_or_default();
        for ty in types {
            // rustc rejects a plain bound that does not hold, but puts off checking one with `for`.
            generics.make_where_clause().predicates.push(syn::parse_quote!(for<'__any> #ty: #name));
        }
        let (parameters, _, bounds) = generics.split_for_impl();
        quote!(#[automatically_derived] #[allow(private_bounds)] impl #parameters #name for #self #bounds)
    }

    /// The same for a trait that has the version's type as its parameter.
    pub(crate) fn implements_at(self, axis: &Axis, name: &TokenStream) -> TokenStream {
        let VersionInTraits { ty, parameter, .. } = axis.in_traits();
        let ImplGenerics { parameters, bounds } = self.impl_generics_with(&parameter);
        quote!(#[automatically_derived] impl #parameters #name<#ty> for #self #bounds)
    }
}

impl ToTokens for Subject<'_> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.ident.to_tokens(tokens);
        if let Some(generics) = self.generics {
            generics.split_for_impl().1.as_turbofish().to_tokens(tokens);
        }
    }
}
