//! The trait implementations that layouts, choices and tables have alike.

use proc_macro2::TokenStream;
use quote::quote;

use super::subject::{ImplGenerics, Subject};
use crate::paths::{BINRW, MODEL, OK, OPTION, PRIVATE, SCHEMA};
use crate::syntax::{Axis, Packing, VersionInTraits};

/// The bodies of a `Wire` implementation.
pub(crate) struct WireImpl {
    /// The constants that hold its footprint, or nothing.
    pub(crate) footprints: TokenStream,
    pub(crate) packing: Packing,
    pub(crate) read: TokenStream,
    pub(crate) write: TokenStream,
    pub(crate) shape: TokenStream,
    pub(crate) sample: TokenStream,
    pub(crate) drop_kept: TokenStream,
}

impl WireImpl {
    pub(crate) fn emit(self, axis: &Axis, subject: Subject) -> TokenStream {
        let Self { footprints, packing, read, write, shape, sample, drop_kept } = self;
        let packing = packing.model();
        let drop_kept =
            (!drop_kept.is_empty()).then(|| quote!(fn drop_kept(&mut self) { #drop_kept }));
        let variable = &axis.variable;
        let name = subject.ident.to_string();
        let head = subject.implements_at(axis, &quote!(#SCHEMA::Wire));
        let VersionInTraits { ty: version_type, rebind, .. } = axis.in_traits();
        quote! {
            #head {
                #footprints

                #[cfg_attr(not(debug_assertions), inline(always))]
                fn read(__source: &mut impl #SCHEMA::Source, #variable: #version_type) -> #SCHEMA::Result<Self> {
                    #rebind #read
                }

                #[inline]
                fn write(&self, __sink: &mut impl #SCHEMA::Sink, #variable: #version_type) -> #SCHEMA::Result<()> {
                    #rebind #write
                }

                fn shape(#variable: #version_type) -> #MODEL::Shape {
                    #rebind
                    #PRIVATE::describe::<Self>(#name, #variable, #packing, |#variable, __packing| { #shape })
                }

                // An inline function is compiled only where it is called, which is in tests.
                #[inline]
                fn sample(__sampler: &mut #SCHEMA::Sampler, #variable: #version_type) -> #OPTION<Self> {
                    #rebind #sample
                }

                #drop_kept
            }
        }
    }
}

/// `BinRead` and `BinWrite` by way of `Wire`. `byte_order` is what binrw is told that the type has.
pub(crate) fn binrw_through_wire(
    axis: &Axis,
    subject: Subject,
    byte_order: Option<&Packing>,
) -> TokenStream {
    let path = &axis.path;
    let ImplGenerics { parameters, bounds } = subject.impl_generics();
    let endian = endian_kind(byte_order);
    let arguments = if axis.is_unversioned {
        quote!((), (), #path)
    } else {
        quote!((#path,), (version,), version)
    };
    quote!(#SCHEMA::__binrw_through_wire!([#parameters] [#bounds] #subject, #endian, #arguments);)
}

/// An expression for binrw's `EndianKind`.
pub(crate) fn endian_kind(byte_order: Option<&Packing>) -> TokenStream {
    let kind = match byte_order {
        Some(Packing::Chosen(_)) => quote!(Runtime),
        _ => byte_order
            .and_then(Packing::endian)
            .map_or(quote!(None), |endian| quote!(Endian(#endian))),
    };
    quote!(#BINRW::meta::EndianKind::#kind)
}

/// The methods that an item has if it names no axis.
pub(crate) fn without_version(axis: &Axis, subject: Subject) -> TokenStream {
    if !axis.is_unversioned {
        return TokenStream::new();
    }
    let ImplGenerics { parameters, bounds } = subject.impl_generics();
    quote!(#SCHEMA::__without_version!([#parameters] [#bounds] #subject);)
}

/// Makes a type its own variant in every era.
pub(crate) fn same_in_every_era(subject: Subject) -> TokenStream {
    let ImplGenerics { parameters, bounds } = subject.impl_generics_with(&quote!(const ERA: usize));
    quote! {
        #[automatically_derived]
        impl #parameters #SCHEMA::At<ERA> for #subject #bounds {
            type Layout = Self;

            fn narrow(self) -> #SCHEMA::Result<Self> {
                #OK(self)
            }

            fn widen(era: Self) -> Self {
                era
            }
        }
    }
}

/// Stands in for the traits of a faulty definition, so that its users see no further errors.
pub(crate) fn stubs(axis: &Axis, subject: Subject) -> TokenStream {
    let never = || quote!(::core::unreachable!());
    let wire = WireImpl {
        footprints: TokenStream::new(),
        packing: Packing::default(),
        read: never(),
        write: never(),
        shape: never(),
        sample: never(),
        drop_kept: never(),
    };
    let wire = wire.emit(axis, subject);
    let binrw = binrw_through_wire(axis, subject, None);
    let eras = same_in_every_era(subject);
    let layout = subject.implements(&quote!(#SCHEMA::Layout));
    let path = &axis.path;
    quote! {
        #wire
        #binrw
        #eras

        #layout {
            type Version = #path;
        }
    }
}
