//! `Wire` for a choice or table, and the helpers behind it.

use proc_macro2::TokenStream;
use quote::quote;
use syn::spanned::Spanned;

use super::{describe, footprint, read, write};
use crate::dispatch::model::{Dispatch, Variant};
use crate::emit::{Assertion, Subject, WireImpl};
use crate::paths::{NONE, OPTION, PRIVATE, SCHEMA, SOME};
use crate::syntax::VersionInTraits;

pub(super) fn implementation(dispatch: &Dispatch) -> TokenStream {
    let Dispatch { axis, ident, .. } = dispatch;
    let path = &axis.path;
    let lookups = lookups_by_place(dispatch);
    let read = read::body(dispatch);
    let write = write::body(dispatch);
    let wire = WireImpl {
        footprints: footprint::constants(dispatch),
        packing: dispatch.packing.clone(),
        // To look at the result takes a copy of it, which a reader of slices is spared.
        read: quote! {
            if #PRIVATE::may_be_watched(__source) {
                return #PRIVATE::read_noted(__source, version, |__source| Self::__read(__source, version, #NONE, ()));
            }
            Self::__read(__source, version, #NONE, ())
        },
        write: quote!(self.__write(__sink, version, true)),
        shape: describe::shape(dispatch),
        sample: describe::sample(dispatch),
        drop_kept: describe::drop_kept(dispatch),
    };
    let wire = wire.emit(axis, Subject::plain(ident));
    let arms = arms_impl(dispatch);
    let terminal = terminal_impl(dispatch);
    let checks = footprint::checks(dispatch);
    let assertions = id_assertions(dispatch).into_iter().chain(payload_assertions(dispatch));
    let assertions = assertions.map(|assertion| assertion.item());
    quote! {
        #[allow(unused_variables, unused_mut, clippy::all, clippy::pedantic)]
        impl #ident {
            #lookups

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __read(
                __source: &mut impl #SCHEMA::Source,
                version: #path,
                __picked: #OPTION<#PRIVATE::Picked>,
                mut __ending: impl #PRIVATE::Ending,
            ) -> #SCHEMA::Result<Self> {
                #read
            }

            #[inline]
            fn __write(&self, __sink: &mut impl #SCHEMA::Sink, version: #path, __with_id: bool) -> #SCHEMA::Result<()> {
                #write
            }
        }

        #wire
        #arms
        #terminal
        #(#assertions)*
        #checks
    }
}

/// Each variant's name, ids and test value, by its place. Arrays of these compile faster than a
/// `match` in each function that needs one.
fn lookups_by_place(dispatch: &Dispatch) -> TokenStream {
    let axis = dispatch.axis;
    let path = &axis.path;
    let names = dispatch.by_place().map(Variant::name);
    let ids_by_version = (0..axis.len()).map(|index| {
        let ids = dispatch.arms().map(|arm| {
            if let Some(id) = arm.ids.at(index) { quote!(#SOME(#id)) } else { quote!(#NONE) }
        });
        quote!([#(#ids),*])
    });
    let samples = dispatch.arms().enumerate().map(|(place, arm)| {
        let mut sample = arm.sample(axis);
        if dispatch.sub_ids_against(arm).arm_count() > 0 {
            // A value that starts like another action's sub-id is refused, and so is made anew.
            sample = quote!(#PRIVATE::sample_writable(__sampler, version, |__sampler| #sample));
        }
        quote!(#place => #sample,)
    });
    quote! {
        const __NAMES: &'static [&'static str] = &[#(#names),*];

        #[inline]
        fn __ids(version: #path) -> &'static [#OPTION<u32>] {
            &(const { &[#(#ids_by_version),*] })[#SCHEMA::Version::index(version)]
        }

        #[inline]
        fn __sample(__place: usize, __sampler: &mut #SCHEMA::Sampler, version: #path) -> #OPTION<Self> {
            match __place { #(#samples)* _ => #NONE }
        }
    }
}

/// The trait by which a layout can hold the id in one field and the rest in another.
fn arms_impl(dispatch: &Dispatch) -> TokenStream {
    let head =
        Subject::plain(&dispatch.ident).implements_at(dispatch.axis, &quote!(#PRIVATE::Arms));
    let VersionInTraits { ty: version_type, rebind, .. } = dispatch.axis.in_traits();
    let other = dispatch.other().map(|variant| {
        let pattern = variant.pattern();
        let name = variant.name();
        quote!(if let #pattern = self { return #PRIVATE::ArmId { name: #name, id: #SOME(payload.id.0) }; })
    });
    let has_other = other.is_some();
    let places = dispatch
        .by_place()
        .enumerate()
        .map(|(place, Variant { ident, .. })| quote!(Self::#ident { .. } => #place));
    quote! {
        #[allow(unused_variables)]
        #head {
            #[inline]
            fn variants(version: #version_type) -> #PRIVATE::Variants {
                #rebind
                #PRIVATE::Variants { names: Self::__NAMES, ids: Self::__ids(version), has_other: #has_other }
            }

            #[inline]
            fn arm(&self, version: #version_type) -> #PRIVATE::ArmId {
                #rebind
                #other
                let place = match self { #(#places),* };
                #PRIVATE::ArmId { name: Self::__NAMES[place], id: Self::__ids(version).get(place).copied().flatten() }
            }

            #[inline]
            fn read_arm(picked: #PRIVATE::Picked, __source: &mut impl #SCHEMA::Source, version: #version_type) -> #SCHEMA::Result<Self> {
                #rebind
                Self::__read(__source, version, #SOME(picked), ())
            }

            #[inline]
            fn write_arm(&self, __sink: &mut impl #SCHEMA::Sink, version: #version_type) -> #SCHEMA::Result<()> {
                #rebind
                self.__write(__sink, version, false)
            }
        }
    }
}

/// `Terminal`, if a variant ends a list.
fn terminal_impl(dispatch: &Dispatch) -> TokenStream {
    let last_variants = dispatch.variants.iter().filter(|variant| variant.is_last);
    let idents: Vec<_> = last_variants.map(|variant| &variant.ident).collect();
    if idents.is_empty() {
        return TokenStream::new();
    }
    let head = Subject::plain(&dispatch.ident).implements(&quote!(#SCHEMA::repr::Terminal));
    quote! {
        #head {
            fn is_last(&self) -> bool {
                ::core::matches!(self, #(Self::#idents { .. })|*)
            }
        }
    }
}

/// The id's form stays within 32 bits, and holds each id.
fn id_assertions(dispatch: &Dispatch) -> Vec<Assertion> {
    let mut assertions = Vec::new();
    for (form_versions, repr) in dispatch.id_forms.iter() {
        let form = repr.integer_form();
        assertions.push(Assertion {
            holds: quote!(#PRIVATE::is_id_form::<#form>()),
            blamed: repr.written().span(),
            message: "an id is an unsigned integer of up to 32 bits, such as `u8`",
        });
        // Where the form is a plain width, the parser has checked the ids against it already.
        if repr.integer_bits().is_some() {
            continue;
        }
        for (versions, id) in dispatch.arms().flat_map(|arm| arm.written_ids.iter()) {
            if versions.overlaps(form_versions) {
                assertions.push(Assertion {
                    holds: quote!(#PRIVATE::holds_id::<#form>(#id)),
                    blamed: id.span(),
                    message: "the form of `id` cannot hold this id",
                });
            }
        }
    }
    assertions
}

/// Each payload's type holds all values of its forms. Only a choice can give a payload a form.
fn payload_assertions(dispatch: &Dispatch) -> Vec<Assertion> {
    let mut assertions = Vec::new();
    if dispatch.is_table() {
        return assertions;
    }
    for variant in dispatch.arms() {
        for repr in variant.reprs.values() {
            if let Some(stored) = variant.stored_as(dispatch.axis, repr) {
                assertions.push(Assertion::fits(&stored, &variant.payload));
            }
        }
    }
    assertions
}
