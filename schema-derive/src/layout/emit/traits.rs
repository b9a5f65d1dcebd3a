//! `Layout`, `Visit`, and the dropping of kept bytes.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::actions;
use crate::layout::model::{Example, Field, FieldKind, Layout};
use crate::paths::{NONE, OPTION, PRIVATE, SCHEMA, SOME, VEC};
use crate::syntax::Repr;
use crate::visit;

pub(super) fn layout_impl(layout: &Layout) -> TokenStream {
    let head = layout.subject().implements(&quote!(#SCHEMA::Layout));
    let path = &layout.axis.path;
    let mut members = quote!(type Version = #path;);
    if let Some(index) = layout.actions {
        members.extend(actions::schemas(&layout.fields[index]));
    }
    if !layout.unconfirmed.is_empty() {
        let notes = &layout.unconfirmed;
        members.extend(quote!(const UNCONFIRMED: &'static [&'static str] = &[#(#notes),*];));
    }
    if layout.sizes.arm_count() > 0 {
        members.extend(declared_size(layout));
    }
    if !layout.examples.is_empty() {
        members.extend(examples(layout));
    }
    quote!(#head { #members })
}

fn declared_size(layout: &Layout) -> TokenStream {
    let axis = &layout.axis;
    let path = &axis.path;
    let version = &axis.variable;
    let idents = layout.stored().map(|field| &field.ident);
    let sizes = layout.sizes.map(|size| quote!(#SOME(#size))).or(axis, quote!(#NONE));
    let size = axis.select(&sizes, axis.all());
    quote! {
        const __STATES_ITS_SIZE: bool = true;

        #[inline]
        #[allow(unused_variables)]
        fn declared_size(&self, #version: #path) -> #OPTION<usize> {
            let Self { #(#idents),* } = self;
            #size
        }
    }
}

fn examples(Layout { axis, examples, .. }: &Layout) -> TokenStream {
    let path = &axis.path;
    let additions = examples.iter().map(|Example { versions, bytes, value }| {
        let versions = versions.iter().map(|index| axis.value(index));
        let bytes = Literal::byte_string(bytes);
        quote!(#PRIVATE::add_example(&mut __all, &[#(#versions),*], #bytes, #value);)
    });
    quote! {
        #[inline]
        fn examples() -> #VEC<#SCHEMA::Example<#path, Self>> {
            let mut __all = #VEC::new();
            #(#additions)*
            __all
        }
    }
}

pub(super) fn visit_impl(layout: &Layout) -> TokenStream {
    let visits = layout.stored().map(|field| {
        let ident = &field.ident;
        visit::member(&layout.ident, &field.name(), &quote!(&mut self.#ident))
    });
    let types = layout.stored().map(|field| &field.ty);
    visit::implementation(layout.subject(), types, &quote!(#(#visits;)*))
}

/// The body of `Wire::drop_kept`.
pub(super) fn drop_kept(layout: &Layout) -> TokenStream {
    layout.stored().filter_map(|field| drop_kept_in(layout, field)).collect()
}

/// A statement that resets a kept field, or what is kept inside any other.
fn drop_kept_in(layout: &Layout, field: &Field) -> Option<TokenStream> {
    let ident = &field.ident;
    if field.spelling.is_kept {
        let default = field.default_value(layout);
        return Some(quote!(self.#ident = #default;));
    }
    // What is kept lies in the value, so any of the field's forms can drop it.
    let stored = field.stored_as(layout, field.reprs.values().last()?);
    let is_plain_integer = Repr::is_primitive(&field.ty) && field.reprs.values().all(Repr::is_flat);
    match field.kind {
        FieldKind::Value if is_plain_integer => None,
        FieldKind::Value | FieldKind::Picked(_) | FieldKind::Tagged(_) => {
            Some(quote!(#stored::drop_kept(&mut self.#ident);))
        }
        FieldKind::Counted(_) | FieldKind::Computed(_) => Some(quote! {
            #SCHEMA::Listed::items_mut(&mut self.#ident).iter_mut().for_each(#stored::drop_kept);
        }),
        _ => None,
    }
}
