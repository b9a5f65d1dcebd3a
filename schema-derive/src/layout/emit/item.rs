//! The all-versions struct as its users see it.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::Ident;

use super::docs;
use crate::emit::{DERIVED, Derives, ImplGenerics, serde_adapter};
use crate::layout::model::{Field, Layout};
use crate::paths::{DEFAULT, PRIVATE, SCHEMA};
use crate::syntax::{Repr, type_head};

/// The struct without binrw.
pub(super) fn plain(layout: &Layout) -> TokenStream {
    let fields: Vec<_> = layout.stored().map(|field| field_declaration(layout, field)).collect();
    declaration(layout, &TokenStream::new(), &fields)
}

/// The struct around these field declarations. `before_derives` has attributes that must see it first.
pub(super) fn declaration(
    layout: &Layout,
    before_derives: &TokenStream,
    fields: &[TokenStream],
) -> TokenStream {
    let Layout { vis, ident, generics, .. } = layout;
    let bounds = &generics.where_clause;
    let Derives { import, attributes: derives } = Derives::new(ident, layout.axis.serde);
    let passed = layout.attributes.passed(DERIVED);
    let notes =
        layout.unconfirmed.iter().map(|note| format!("\n **Unconfirmed:** {}", note.value()));
    let wire_order = docs::of_layout(layout);
    let used_imports =
        Repr::use_imports(layout.fields.iter().flat_map(|field| field.reprs.values()));
    quote! {
        #import

        #before_derives
        #derives
        #passed
        #(#[doc = #notes])*
        #wire_order
        #[non_exhaustive]
        #vis struct #ident #generics #bounds { #(#fields),* }

        #used_imports
    }
}

pub(super) fn field_declaration(layout: &Layout, field: &Field) -> TokenStream {
    let Field { vis, ident, ty, .. } = field;
    let mut attributes = field.attributes.passed(&[]);
    if !field.attributes.has_doc() && type_head(ty).is_some_and(|head| head == "Padding") {
        let doc = " Bytes with no known use, written back as they were read.";
        attributes.extend(quote!(#[doc = #doc]));
    }
    attributes.extend(docs::of_field(layout, field));
    if layout.axis.serde {
        attributes.extend(serde_attributes(layout, field));
    }
    quote!(#attributes #vis #ident: #ty)
}

/// JSON may leave out a field that has a default, and does leave out a kept one that is at it.
fn serde_attributes(layout: &Layout, field: &Field) -> TokenStream {
    let path = |function: Ident| format!("{}::{function}", layout.subject().to_token_stream());
    let mut attributes = TokenStream::new();
    if field.default.is_some() && !field.attributes.has_serde("default") {
        let default = path(field.default_function());
        attributes.extend(quote!(#[serde(default = #default)]));
    }
    if field.spelling.is_kept {
        let is_default = path(field.is_default_function());
        attributes.extend(quote!(#[serde(skip_serializing_if = #is_default)]));
    }
    attributes.extend(serde_adapter(
        layout.subject(),
        &field.ty,
        field.spelling,
        &field.attributes,
    ));
    attributes
}

/// `Default`, the setters and the `#[meta]` facts.
pub(super) fn methods(layout: &Layout) -> TokenStream {
    let subject = layout.subject();
    let ImplGenerics { parameters, bounds } = subject.impl_generics();
    let default = default_impl(layout);
    let setters = layout.stored().map(setter);
    let helpers =
        layout.fields.iter().filter(|field| !field.is_derived()).filter_map(default_helpers);
    let metas = layout.metas.iter().filter_map(|value| meta_impl(layout, value));
    quote! {
        #default

        #[allow(dead_code)]
        impl #parameters #subject #bounds {
            #(#setters)*
            #(#helpers)*
        }

        #(#metas)*
    }
}

fn default_impl(layout: &Layout) -> TokenStream {
    let head = layout.subject().implements(&quote!(#DEFAULT));
    let idents = layout.stored().map(|field| &field.ident);
    let values = layout.stored().map(|field| {
        if field.default.is_some() {
            field.default_value(layout)
        } else {
            quote!(#DEFAULT::default())
        }
    });
    quote! {
        #head {
            fn default() -> Self {
                Self { #(#idents: #values),* }
            }
        }
    }
}

/// `Meta<Type>` for a `#[meta(Type::Value)]`. A value without its type has been reported.
fn meta_impl(layout: &Layout, value: &syn::Path) -> Option<TokenStream> {
    let mut type_segments: Vec<_> = value.segments.iter().collect();
    type_segments.pop();
    if type_segments.is_empty() {
        return None;
    }
    let root = value.leading_colon;
    let ty = quote!(#root #(#type_segments)::*);
    let head = layout.subject().implements(&quote!(#SCHEMA::Meta<#ty>));
    Some(quote! {
        #head {
            fn meta(&self) -> #ty {
                #value
            }
        }
    })
}

fn setter(field: &Field) -> TokenStream {
    let Field { vis, ident, ty, .. } = field;
    let name = format_ident!("with_{}", field.name());
    let doc = format!(" Sets `{}`.", field.name());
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

/// The functions that give a field's default and compare a value with it, if it has one.
fn default_helpers(field: &Field) -> Option<TokenStream> {
    let value = field.default.as_ref()?;
    let ty = &field.ty;
    let default = field.default_function();
    let is_default = field.is_default_function();
    let comparison = if field.spelling.is_float {
        quote!(#PRIVATE::SameBits::same_bits(value, &Self::#default()))
    } else if Repr::is_primitive(ty) {
        quote!(*value == Self::#default())
    } else {
        let is_none = field.spelling.is_optional.then(|| quote!(value.is_none() ||));
        quote! {
            #[allow(unused_imports)]
            use #PRIVATE::MayHoldFloats as _;
            let default = Self::#default();
            *value == default && (#is_none #PRIVATE::Equal(value).has_zeros_of(&default))
        }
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
