//! The section that holds a layout's tagged fields.
//!
//! The runtime's `Tags` walks the section and keeps the unknown tags. The code here tells it which
//! tags are known, and reads and writes their values.

use proc_macro2::TokenStream;
use quote::quote;
use syn::LitInt;

use crate::emit::{Assertion, read_packed, write_packed};
use crate::layout::model::{Field, FieldKind, Layout};
use crate::paths::{NONE, OK, PRIVATE, SCHEMA, SOME};
use crate::syntax::{Packing, Repr, VersionSet};

/// The variables that [`read`] fills.
pub(super) fn declarations(layout: &Layout) -> TokenStream {
    let declarations = layout.tagged().map(|(field, _)| {
        let ident = &field.ident;
        let default = field.default_value(layout);
        quote!(#[allow(unused_mut)] let mut #ident = #default;)
    });
    declarations.collect()
}

pub(super) fn read(
    layout: &Layout,
    section: &Field,
    repr: &Repr,
    versions: VersionSet,
) -> TokenStream {
    let tagged = layout.tagged().filter(|(field, _)| field.present.overlaps(versions));
    let arms = tagged.map(|(field, tag)| {
        let ident = &field.ident;
        let guard = layout.axis.test(field.present, versions).map(|test| quote!(if #test));
        let read =
            field.by_repr(layout, field.present & versions, |repr| field.read_value(layout, repr));
        // A tagged value is written to a buffer of whole bytes, and so is read from such.
        let read = match field.packing() {
            Some(packing) => read_packed(packing, &read),
            None if layout.packing.is_bits() => read_packed(&Packing::Inherited, &read),
            None => read,
        };
        quote!(#tag #guard => { #ident = ({ #read })?; #OK(true) })
    });
    let name = section.name();
    let form = repr.form();
    quote! {
        #SCHEMA::Source::field(__source, #name, |__source| {
            <#form>::read_with(__source, |__tag, __source| match __tag { #(#arms)* _ => #OK(false) })
        })
    }
}

pub(super) fn write(
    layout: &Layout,
    section: &Field,
    repr: &Repr,
    versions: VersionSet,
) -> TokenStream {
    let known = array_of_tagged(
        layout,
        versions,
        |Field { ident, .. }, tag| quote!(#PRIVATE::KnownTag { tag: #tag, has_value: #ident.is_some() }),
    );
    let tagged = layout.tagged().filter(|(field, _)| field.present.overlaps(versions));
    let arms = tagged.map(|(field, tag)| {
        let ident = &field.ident;
        let guard = layout.axis.test(field.present, versions).map(|test| quote!(if #test));
        let mut write = field.by_repr(layout, field.present, |repr| {
            field.write_value(layout, repr, &quote!(#ident))
        });
        if let Some(packing) = field.packing() {
            write = write_packed(packing, &write);
        }
        quote!(#tag #guard => { #write })
    });
    let unknown = &section.ident;
    let name = section.name();
    let form = repr.form();
    quote! {
        <#form>::write_with(#name, #unknown, &#known, __sink, |__tag, __sink| match __tag {
            #(#arms)*
            _ => #OK(()),
        })
    }
}

pub(super) fn sample(layout: &Layout, repr: &Repr, versions: VersionSet) -> TokenStream {
    let form = repr.form();
    let known = array_of_tagged(layout, versions, |_, tag| quote!(#tag));
    quote!(#SOME(<#form>::sample_with(__sampler, &#known)))
}

/// The form of the tags holds each of them.
pub(super) fn assertions(layout: &Layout) -> Vec<Assertion> {
    let Some(form) = section_form(layout) else { return Vec::new() };
    let holds = |(_, tag): (_, &LitInt)| Assertion {
        holds: quote!(<#form>::holds(#tag)),
        blamed: tag.span(),
        message: "the form of the tags cannot hold this one; widen it in `tags(..)`",
    };
    layout.tagged().map(holds).collect()
}

/// The runtime's `Tags`, if the layout has a section.
pub(super) fn section_form(layout: &Layout) -> Option<&TokenStream> {
    let section = layout.fields.iter().find(|field| matches!(field.kind, FieldKind::Tags))?;
    Some(section.reprs.values().next()?.form())
}

/// An array with an `Option` for each tagged field, in the order of their tags. It holds `code` if the
/// version has the field.
fn array_of_tagged(
    layout: &Layout,
    versions: VersionSet,
    code: impl Fn(&Field, &LitInt) -> TokenStream,
) -> TokenStream {
    let mut tagged: Vec<_> = layout.tagged().collect();
    tagged.sort_by_key(|(_, tag)| tag.base10_parse::<u32>().ok());
    let elements = tagged.into_iter().map(|(field, tag)| {
        let value = code(field, tag);
        layout.axis.either(field.present & versions, versions, quote!(#SOME(#value)), quote!(#NONE))
    });
    quote!([#(#elements),*])
}
