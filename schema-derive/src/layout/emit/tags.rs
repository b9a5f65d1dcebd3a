//! The place of a layout's tagged fields.

use proc_macro2::TokenStream;
use quote::quote;

use crate::layout::model::{Field, Layout};
use crate::paths::{NONE, OK, SCHEMA, SOME};
use crate::syntax::{Repr, VersionSet};

/// The variables that [`read`] fills.
pub(super) fn declarations(layout: &Layout) -> TokenStream {
    let declare = |(field, _): (&Field, _)| {
        let (ident, default) = (&field.ident, field.default_value(layout));
        quote!(#[allow(unused_mut)] let mut #ident = #default;)
    };
    layout.tagged().map(declare).collect()
}

pub(super) fn read(
    layout: &Layout,
    section: &Field,
    repr: &Repr,
    versions: VersionSet,
) -> TokenStream {
    let (name, form) = (section.name(), repr.form());
    let tagged = layout.tagged().filter(|(field, _)| !(field.present & versions).is_empty());
    let arms = tagged.map(|(field, tag)| {
        let guard = layout.axis.test(field.present, versions).map(|test| quote!(if #test));
        let (ident, version, own) = (&field.ident, &layout.axis.variable, field.name());
        let read = field.by_repr(layout, field.present & versions, |repr| {
            let stored = field.stored_as(layout, repr);
            quote!(#stored::__read_field(__source, #own, #version))
        });
        quote!(#tag #guard => { #ident = (#read)?; #OK(true) })
    });
    quote! {
        #SCHEMA::Source::field(__source, #name, |__source| {
            <#form>::read_with(__source, |__tag, __source| match __tag { #(#arms)* _ => #OK(false) })
        })
    }
}

/// An array with an `Option` per tagged field: `code` if the version has it.
fn each(
    layout: &Layout,
    versions: VersionSet,
    code: impl Fn(&Field, &syn::LitInt) -> TokenStream,
) -> TokenStream {
    let entries = layout.tagged().map(|(field, tag)| {
        let own = code(field, tag);
        layout.axis.either(field.present & versions, versions, quote!(#SOME(#own)), quote!(#NONE))
    });
    quote!([#(#entries),*])
}

pub(super) fn write(
    layout: &Layout,
    section: &Field,
    repr: &Repr,
    versions: VersionSet,
) -> TokenStream {
    let (ident, name, form) = (&section.ident, section.name(), repr.form());
    let known = each(layout, versions, |field, tag| {
        let (ident, version, own) = (&field.ident, &layout.axis.variable, field.name());
        let write = field.by_repr(layout, field.present, |repr| {
            let stored = field.stored_as(layout, repr);
            quote!(#stored::__write_field(#ident, __sink, #own, #version))
        });
        quote!((#tag, #ident.is_some().then(|| #SCHEMA::Sink::buffered(__sink, |__sink| #write)).transpose()?))
    });
    quote!({
        let __known = #known;
        #SCHEMA::Sink::field(__sink, #name, |__sink| <#form>::write_with(#ident, &__known, __sink))
    })
}

pub(super) fn sample(layout: &Layout, repr: &Repr, versions: VersionSet) -> TokenStream {
    let (form, known) = (repr.form(), each(layout, versions, |_, tag| quote!(#tag)));
    quote!(#SOME(<#form>::sample_with(__sampler, &#known)))
}
