//! Checks that only the compiler can make, since they depend on what a type is.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;

use crate::paths::{REPR, located_at};
use crate::syntax::Axis;

/// `<Form as Repr<T, V>>`. Every use is the same expression, so rustc reports a misfit only once.
pub(crate) fn stored_as(axis: &Axis, form: &TokenStream, ty: &impl ToTokens) -> TokenStream {
    let version = &axis.path;
    let form = located_at(quote!(#form as #REPR), ty.span());
    quote_spanned!(ty.span()=> <#form<#ty, #version>>)
}

/// What must hold when the code is compiled.
pub(crate) struct Assertion {
    /// A constant expression.
    pub(crate) holds: TokenStream,
    /// Where the error points.
    pub(crate) blamed: Span,
    pub(crate) message: &'static str,
}

impl Assertion {
    /// The form has no values that the type lacks. `stored` is what [`stored_as`] gives.
    pub(crate) fn fits(stored: &TokenStream, ty: &impl ToTokens) -> Self {
        Self {
            holds: quote_spanned!(ty.span()=> #stored::FITS),
            blamed: ty.span(),
            message: "the wire form has values that this type cannot hold; widen the type",
        }
    }

    pub(crate) fn item(&self) -> TokenStream {
        let Self { holds, blamed, message } = self;
        quote_spanned!(*blamed=> const _: () = ::core::assert!(#holds, #message);)
    }

    /// A statement, which sees type parameters and is checked only once they are known.
    pub(crate) fn statement(&self) -> TokenStream {
        let Self { holds, blamed, message } = self;
        quote_spanned!(*blamed=> const { ::core::assert!(#holds, #message) };)
    }
}
