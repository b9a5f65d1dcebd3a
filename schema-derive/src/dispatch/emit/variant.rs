//! Pieces of code for one variant, and for the id.

use proc_macro2::TokenStream;
use quote::quote;

use crate::dispatch::model::{Dispatch, Variant};
use crate::emit::stored_as;
use crate::paths::SOME;
use crate::syntax::{Axis, Repr};

impl Variant {
    pub(super) fn name(&self) -> String {
        self.ident.to_string()
    }

    /// A pattern for the variant, which binds `payload` if it has one.
    pub(super) fn pattern(&self) -> TokenStream {
        let ident = &self.ident;
        if self.payload.is_some() { quote!(Self::#ident(payload)) } else { quote!(Self::#ident) }
    }

    /// The `Repr` implementation of the payload in one of its forms, if there is a payload.
    pub(super) fn stored_as(&self, axis: &Axis, repr: &Repr) -> Option<TokenStream> {
        Some(stored_as(axis, &repr.form_for(self.spelling), self.payload.as_ref()?))
    }

    /// Calls a function of the `Repr` that the payload has in the version, if there is a payload.
    pub(super) fn call(&self, axis: &Axis, call: &TokenStream) -> Option<TokenStream> {
        let ty = self.payload.as_ref()?;
        let calls = self.reprs.map(|repr| {
            let stored = stored_as(axis, &repr.form_for(self.spelling), ty);
            quote!(#stored::#call)
        });
        Some(axis.select(&calls, self.reprs.versions()))
    }

    /// A test value, as an `Option`.
    pub(super) fn sample(&self, axis: &Axis) -> TokenStream {
        let ident = &self.ident;
        if let Some(payload) = self.call(axis, &quote!(sample(__sampler, version))) {
            quote!((#payload).map(Self::#ident))
        } else {
            quote!(#SOME(Self::#ident))
        }
    }
}

impl Dispatch<'_> {
    /// `code` for the form that the id has in the version.
    pub(super) fn by_id_form(&self, code: impl Fn(TokenStream) -> TokenStream) -> TokenStream {
        self.axis.select(&self.id_forms.map(|repr| code(repr.integer_form())), self.axis.all())
    }
}
