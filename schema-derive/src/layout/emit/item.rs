//! The all-versions struct as its users see it.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use crate::emit::{DERIVED, derives, serde_floats};
use crate::layout::model::{Field, Layout};
use crate::paths::{DEFAULT, PRIVATE, SCHEMA};

/// The struct without binrw.
pub(super) fn plain(layout: &Layout) -> TokenStream {
    around(layout, &TokenStream::new(), layout.stored().map(|field| declaration(layout, field)))
}

/// The struct around these field declarations. `first` has attributes that precede the derives.
pub(super) fn around(
    layout: &Layout,
    first: &TokenStream,
    fields: impl Iterator<Item = TokenStream>,
) -> TokenStream {
    let Layout { vis, ident, .. } = layout;
    let (passed, (beside, derives)) =
        (layout.attributes.passed(DERIVED), derives(ident, layout.derives_serde()));
    let notes =
        layout.unconfirmed.iter().map(|note| format!("\n **Unconfirmed:** {}", note.value()));
    quote! {
        #beside

        #first
        #derives
        #passed
        #(#[doc = #notes])*
        #[non_exhaustive]
        #vis struct #ident { #(#fields),* }
    }
}

pub(super) fn declaration(layout: &Layout, field: &Field) -> TokenStream {
    let Field { vis, ident, ty, .. } = field;
    let passed = field.attributes.passed(&[]);
    if !layout.derives_serde() {
        return quote!(#passed #vis #ident: #ty);
    }
    let path = |function: syn::Ident| format!("{}::{function}", layout.ident);
    let serde = field.default.is_some().then(|| {
        let (default, is_default) =
            (path(field.default_function()), path(field.is_default_function()));
        let skip = field.spelling.is_kept.then(|| quote!(skip_serializing_if = #is_default));
        let default = (!field.attributes.has_serde("default")).then(|| quote!(default = #default,));
        quote!(#[serde(#default #skip)])
    });
    let floats = field.spelling.is_float.then(|| serde_floats(&layout.ident));
    quote!(#passed #serde #floats #vis #ident: #ty)
}

/// `Default`, the setters and the `#[meta]` facts.
pub(super) fn methods(layout: &Layout) -> TokenStream {
    let ident = &layout.ident;
    let defaults = layout.stored().map(|field| {
        let name = &field.ident;
        let value =
            if field.default.is_some() { field.default_value(layout) } else { quote!(#DEFAULT()) };
        quote!(#name: #value)
    });
    let setters = layout.stored().map(setter);
    let helpers =
        layout.fields.iter().filter(|field| !field.is_derived()).filter_map(default_helpers);
    let metas = layout.metas.iter().filter(|value| value.segments.len() > 1).map(|value| {
        let (root, ty) =
            (value.leading_colon, value.segments.iter().take(value.segments.len() - 1));
        let ty = quote!(#root #(#ty)::*);
        quote! {
            #[automatically_derived]
            impl #SCHEMA::Meta<#ty> for #ident {
                fn meta(&self) -> #ty {
                    #value
                }
            }
        }
    });
    quote! {
        #[automatically_derived]
        impl ::core::default::Default for #ident {
            fn default() -> Self {
                Self { #(#defaults),* }
            }
        }

        #[allow(dead_code)]
        impl #ident {
            #(#setters)*
            #(#helpers)*
        }

        #(#metas)*
    }
}

fn setter(field: &Field) -> TokenStream {
    let Field { vis, ident, ty, .. } = field;
    let (name, doc) =
        (format_ident!("with_{}", field.name()), format!(" Sets `{}`.", field.name()));
    quote! {
        #[doc = #doc]
        #[inline]
        #[must_use]
        #vis fn #name(mut self, #ident: #ty) -> Self {
            self.#ident = #ident;
            self
        }
    }
}

fn default_helpers(field: &Field) -> Option<TokenStream> {
    let (ty, value) = (&field.ty, field.default.as_ref()?);
    let (default, is_default) = (field.default_function(), field.is_default_function());
    let comparison = if field.spelling.is_float {
        quote!(#PRIVATE::SameBits::same_bits(value, &Self::#default()))
    } else {
        quote!(*value == Self::#default())
    };
    Some(quote! {
        #[inline]
        fn #default() -> #ty {
            #value
        }

        #[inline]
        fn #is_default(value: &#ty) -> bool {
            #comparison
        }
    })
}
