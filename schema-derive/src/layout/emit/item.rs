//! The all-versions struct as its users see it.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

use crate::emit::{DERIVED, derives, serde_floats};
use crate::layout::model::{Field, Layout};
use crate::paths::{DEFAULT, PRIVATE, SCHEMA};
use crate::syntax::type_head;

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
    let Layout { vis, ident, generics, .. } = layout;
    let bounds = &generics.where_clause;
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
        #vis struct #ident #generics #bounds { #(#fields),* }
    }
}

pub(super) fn declaration(layout: &Layout, field: &Field) -> TokenStream {
    let Field { vis, ident, ty, .. } = field;
    let mut passed = field.attributes.passed(&[]);
    if field.attributes.docs().next().is_none()
        && type_head(ty).is_some_and(|head| head == "Padding")
    {
        passed.extend(quote!(#[doc = " Bytes with no known use, written back as they were read."]));
    }
    if !layout.derives_serde() {
        return quote!(#passed #vis #ident: #ty);
    }
    let path = |function: syn::Ident| format!("{}::{function}", layout.subject().to_token_stream());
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
    let subject = layout.subject();
    let defaults = layout.stored().map(|field| {
        let name = &field.ident;
        let value = if field.default.is_some() {
            field.default_value(layout)
        } else {
            quote!(#DEFAULT::default())
        };
        quote!(#name: #value)
    });
    let setters = layout.stored().map(setter);
    let helpers =
        layout.fields.iter().filter(|field| !field.is_derived()).filter_map(default_helpers);
    let metas = layout.metas.iter().filter(|value| value.segments.len() > 1).map(|value| {
        let (root, ty) =
            (value.leading_colon, value.segments.iter().take(value.segments.len() - 1));
        let ty = quote!(#root #(#ty)::*);
        let head = subject.implements(&quote!(#SCHEMA::Meta<#ty>));
        quote! {
            #head {
                fn meta(&self) -> #ty {
                    #value
                }
            }
        }
    });
    let (default, [parameters, bounds]) =
        (subject.implements(&quote!(::core::default::Default)), subject.parameters());
    quote! {
        #default {
            fn default() -> Self {
                Self { #(#defaults),* }
            }
        }

        #[allow(dead_code)]
        impl #parameters #subject #bounds {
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
