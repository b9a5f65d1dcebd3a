//! The per-era variants of a layout.
//!
//! A variant is read and written by way of the all-versions type. So there is one reader per
//! layout, and every directive sees the version and all fields in every era.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Ident;

use crate::emit::{BINRW, OK, PRIVATE, SCHEMA, binrw_impls, era_conversions, holds_float};
use crate::layout::directives::Side;
use crate::layout::model::{Field, Kind, Layout};
use crate::syntax::{Repr, type_head};

pub(super) fn variants(layout: &Layout) -> TokenStream {
    let variants = (0..layout.axis.len()).map(|era| variant(layout, era));
    let probes = layout.stored().filter(|field| may_have_eras(field)).map(|field| {
        let (probe, ty) = (probe(field), &field.ty);
        quote!(const #probe: bool = <#PRIVATE::Probe<#ty>>::HAS_ERAS;)
    });
    quote! {
        const _: () = {
            #[allow(unused_imports)]
            use #PRIVATE::WithoutEras as _;
            #(#probes)*
            #(#variants)*
        };
    }
}

/// Leaving out the plain numbers only saves compile time.
fn may_have_eras(field: &Field) -> bool {
    !holds_float(&field.ty) && !Repr::is_primitive(&field.ty)
}

/// The constant that says whether the field's type has variants of its own.
fn probe(field: &Field) -> Ident {
    format_ident!("__HAS_ERAS_{}", field.name().to_uppercase())
}

/// A field's type in one era, and the conversions from and to it.
struct EraField<'a> {
    field: &'a Field,
    ty: TokenStream,
    narrow: TokenStream,
    widen: TokenStream,
}

fn era_field<'a>(layout: &Layout, field: &'a Field, era: usize) -> EraField<'a> {
    let (ident, name, declared, version) =
        (&field.ident, field.name(), &field.ty, layout.axis.value(era));
    let changes_width = field.reprs.0.len() > 1
        && matches!(field.kind, Kind::Value)
        && type_head(declared).is_none_or(|head| head != "Option");
    let (ty, narrow, widen) = match field.reprs.at(era).and_then(|repr| repr.primitive()) {
        Some(primitive) if changes_width => (
            quote!(#primitive),
            quote!(#PRIVATE::narrow_integer(&#ident, #name, #version)?),
            quote!(#SCHEMA::Integer::from_wire(era.#ident.into(), #version)),
        ),
        _ if !may_have_eras(field) => (quote!(#declared), quote!(#ident), quote!(era.#ident)),
        _ => {
            let probe = probe(field);
            let at = quote!(<#declared as #PRIVATE::InEra<#probe, #era>>);
            let narrow = quote!(#at::narrow(#ident).map_err(|error| error.in_field(#name))?);
            (quote!(#at::Layout), narrow, quote!(#at::widen(era.#ident)))
        }
    };
    EraField { field, ty, narrow, widen }
}

fn variant(layout: &Layout, era: usize) -> TokenStream {
    let (all, version) = (&layout.ident, layout.axis.value(era));
    let ident = format_ident!("{}{}", all, layout.axis.names[era]);
    let (present, absent): (Vec<_>, Vec<_>) =
        layout.stored().partition(|field| field.present.has(era));
    let present: Vec<_> = present.into_iter().map(|field| era_field(layout, field, era)).collect();

    let declarations = present.iter().map(|EraField { field, ty, .. }| {
        let (docs, Field { vis, ident, .. }) = (field.attributes.docs(), field);
        quote!(#(#docs)* #vis #ident: #ty)
    });
    let names: Vec<_> = present.iter().map(|era_field| &era_field.field.ident).collect();
    let (narrowed, widened) =
        (present.iter().map(|field| &field.narrow), present.iter().map(|field| &field.widen));
    let absent_names: Vec<_> = absent.iter().map(|field| &field.ident).collect();
    let checks = absent.iter().map(|field| {
        let (ident, check) = (&field.ident, field.refuse_unless_default(layout));
        quote!(let #ident = &#ident; #check?;)
    });
    let defaults = absent.iter().map(|field| field.default_value(layout));
    let (docs, conversions, binrw) =
        (layout.attributes.docs(), era_conversions(&ident, all, era), binrw(layout, &ident, era));
    quote! {
        #(#docs)*
        #[derive(Clone, Debug, PartialEq)]
        #[allow(non_camel_case_types, missing_docs)]
        pub struct #ident { #(#declarations),* }

        #[automatically_derived]
        impl #SCHEMA::At<#era> for #all {
            type Layout = #ident;

            #[inline]
            fn narrow(self) -> #SCHEMA::Result<#ident> {
                let Self { #(#names,)* #(#absent_names),* } = self;
                #PRIVATE::in_era(#version, || {
                    #(#checks)*
                    #OK(#ident { #(#names: #narrowed),* })
                })
            }

            #[inline]
            fn widen(era: #ident) -> Self {
                Self { #(#names: #widened,)* #(#absent_names: #defaults),* }
            }
        }

        #conversions
        #binrw
    }
}

fn binrw(layout: &Layout, ident: &Ident, era: usize) -> TokenStream {
    let (all, version) = (&layout.ident, layout.axis.value(era));
    let arguments = [Side::Read, Side::Write].map(|side| {
        let imports = layout
            .directives
            .get(side, "import")
            .and_then(|entry| entry.parse_list::<syn::PatType>().ok());
        let (names, types): (Vec<_>, Vec<_>) =
            imports.into_iter().flatten().map(|import| (import.pat, import.ty)).unzip();
        (quote!(#(#names,)*), quote!((#(#types,)*)))
    });
    let [(reading, _), (writing, _)] = &arguments;
    let read = quote! {
        let __all: #all = #BINRW::BinRead::read_options(__stream, __endian, (#version, #reading))?;
        #OK(::core::convert::TryFrom::try_from(__all)?)
    };
    let write = quote! {
        let __all: #all = ::core::convert::From::from(::core::clone::Clone::clone(self));
        #BINRW::BinWrite::write_options(&__all, __stream, __endian, (#version, #writing))
    };
    binrw_impls(
        ident,
        arguments.map(|(names, types)| (quote!((#names)), types)),
        &read,
        &write,
        None,
    )
}
