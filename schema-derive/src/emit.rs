//! Pieces of code that more than one macro emits.

use std::hash::{DefaultHasher, Hash, Hasher};

use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Ident, Visibility};

use crate::paths::{BINRW, MODEL, OK, OPTION, PRIVATE, SCHEMA, SERDE, located_at};
use crate::syntax::{Axis, Packing};

/// The traits that every layout, choice and table gets.
pub(crate) const DERIVED: &[&str] = &["Clone", "Debug", "PartialEq", "Default"];

/// The name beside an item by which serde's attributes, which are strings, reach the runtime.
fn serde_alias(item: &Ident) -> Ident {
    format_ident!("__runtime_of_{item}")
}

/// The derives of an item, after what they need beside it.
pub(crate) fn derives(item: &Ident, with_serde: bool) -> (TokenStream, TokenStream) {
    let plain = quote!(#[derive(Clone, Debug, PartialEq)]);
    if !with_serde {
        return (TokenStream::new(), plain);
    }
    let alias = serde_alias(item);
    let path = format!("{alias}::serde");
    let serde = quote! {
        #[derive(#SERDE::Serialize, #SERDE::Deserialize)]
        #[serde(crate = #path, deny_unknown_fields)]
    };
    (quote!(use #PRIVATE as #alias;), quote!(#plain #serde))
}

/// Keeps the bits of floats in a field of an item that derives serde's traits.
pub(crate) fn serde_floats(item: &Ident) -> TokenStream {
    let path = format!("{}::json::floats", serde_alias(item));
    quote!(#[serde(with = #path)])
}

/// `<Form as Repr<T, V>>`. Every use is the same expression, so rustc reports a misfit only once.
pub(crate) fn stored_as(axis: &Axis, form: &TokenStream, ty: &impl ToTokens) -> TokenStream {
    let (version, span) = (&axis.path, ty.span());
    let form = located_at(quote!(#form as #SCHEMA::repr::Repr), span);
    quote_spanned!(span=> <#form<#ty, #version>>)
}

/// Fails to compile if the form has values that the type lacks.
pub(crate) fn assert_fits(stored: &TokenStream, ty: &impl ToTokens) -> TokenStream {
    let message = "the wire form has values that this type cannot hold; widen the type";
    quote_spanned!(ty.span()=> const _: () = ::core::assert!(#stored::FITS, #message);)
}

/// Runs `body` with `__source` set to the item's own packing.
pub(crate) fn read_packed(packing: &Packing, body: &TokenStream) -> TokenStream {
    if let Packing::Bits(order) = packing {
        return quote! {
            let mut __bits = #SCHEMA::Source::open_bits(__source, #SCHEMA::BitOrder::#order)?;
            let __outcome: #SCHEMA::Result<Self> = { let __source = &mut __bits; #body };
            if __outcome.is_ok() {
                let __pending = __bits.pending();
                #SCHEMA::Source::close_bits(__source, __pending)?;
            }
            __outcome
        };
    }
    let endian = packing.endian();
    quote! {
        let __source = &mut #PRIVATE::ByteSource::new(#SCHEMA::Source::aligned(__source)?, #endian);
        #body
    }
}

/// Runs `body` with `__sink` set to the item's own packing.
pub(crate) fn write_packed(packing: &Packing, body: &TokenStream) -> TokenStream {
    if let Packing::Bits(order) = packing {
        return quote! {
            let mut __bits = #SCHEMA::Sink::open_bits(__sink, #SCHEMA::BitOrder::#order)?;
            let __outcome: #SCHEMA::Result<()> = { let __sink = &mut __bits; #body };
            let __pending = __outcome.map(|()| __bits.pending())?;
            #SCHEMA::Sink::close_bits(__sink, __pending)
        };
    }
    let endian = packing.endian();
    quote! {
        let __sink = &mut #PRIVATE::ByteSink::new(#SCHEMA::Sink::aligned(__sink)?, #endian);
        #body
    }
}

/// The bodies of a `Wire` implementation.
pub(crate) struct WireImpl {
    pub(crate) read: TokenStream,
    pub(crate) write: TokenStream,
    pub(crate) shape: TokenStream,
    pub(crate) sample: TokenStream,
    pub(crate) drop_kept: TokenStream,
}

impl WireImpl {
    pub(crate) fn emit(self, axis: &Axis, ident: &Ident) -> TokenStream {
        let Self { read, write, shape, sample, drop_kept } = self;
        let drop_kept =
            (!drop_kept.is_empty()).then(|| quote!(fn drop_kept(&mut self) { #drop_kept }));
        let (Axis { path, variable, .. }, name) = (axis, ident.to_string());
        quote! {
            #[automatically_derived]
            impl #SCHEMA::Wire<#path> for #ident {
                #[cfg_attr(not(debug_assertions), inline(always))]
                fn read(__source: &mut impl #SCHEMA::Source, #variable: #path) -> #SCHEMA::Result<Self> {
                    #read
                }

                #[inline]
                fn write(&self, __sink: &mut impl #SCHEMA::Sink, #variable: #path) -> #SCHEMA::Result<()> {
                    #write
                }

                fn shape(#variable: #path) -> #MODEL::Shape {
                    #PRIVATE::describe(::core::any::TypeId::of::<Self>(), #name, #variable, |#variable| { #shape })
                }

                // Inline, so that no code is generated for it outside tests.
                #[inline]
                fn sample(__sampler: &mut #SCHEMA::Sampler, #variable: #path) -> #OPTION<Self> {
                    #sample
                }

                #drop_kept
            }
        }
    }
}

/// `BinRead` and `BinWrite` for a type that has its own reader and writer.
pub(crate) fn binrw_through_wire(
    axis: &Axis,
    ident: &Ident,
    order: Option<&Packing>,
) -> TokenStream {
    let (path, order) = (&axis.path, order.map(Packing::endian));
    let order = order.map_or_else(|| quote!(None), |order| quote!(Endian(#order)));
    quote!(#SCHEMA::__binrw_through_wire!(#ident, #path, #BINRW::meta::EndianKind::#order);)
}

/// Makes a type its own variant in every era.
pub(crate) fn same_in_every_era(ident: &Ident) -> TokenStream {
    quote! {
        #[automatically_derived]
        impl<const ERA: usize> #SCHEMA::At<ERA> for #ident {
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
pub(crate) fn stubs(axis: &Axis, ident: &Ident) -> TokenStream {
    let never = || quote!(::core::unreachable!());
    let wire = WireImpl {
        read: never(),
        write: never(),
        shape: never(),
        sample: never(),
        drop_kept: never(),
    };
    let (wire, binrw, path) =
        (wire.emit(axis, ident), binrw_through_wire(axis, ident, None), &axis.path);
    let eras = same_in_every_era(ident);
    quote! {
        #wire
        #binrw
        #eras

        impl #SCHEMA::Layout for #ident {
            type Version = #path;
        }
    }
}

/// A `macro_rules!` that is imported together with the type of the same name.
pub(crate) fn companion_macro(vis: &Visibility, ident: &Ident, rule: &TokenStream) -> TokenStream {
    // Exported macros share the crate's root, where the name must be unique.
    let mut hasher = DefaultHasher::new();
    let place = ident.span().unwrap();
    (place.file(), place.line(), rule.to_string()).hash(&mut hasher);
    let hidden = format_ident!("__actionwire_{}_{:x}", ident, hasher.finish());
    let export = matches!(vis, Visibility::Public(_)).then(|| quote!(#[macro_export]));
    quote! {
        #[doc(hidden)]
        #[allow(non_local_definitions, unused_macros)]
        #export
        macro_rules! #hidden { #rule }

        #[doc(hidden)]
        #[allow(unused_imports)]
        #vis use #hidden as #ident;
    }
}

/// A name in snake case that is not a keyword.
pub(crate) fn snake_case(ident: &Ident) -> Ident {
    let name = ident.to_string().to_snake_case();
    let is_keyword = syn::parse_str::<Ident>(&name).is_err() || name == "gen";
    format_ident!("{name}{}", if is_keyword { "_" } else { "" })
}

/// The module beside a layout that holds its era variants.
pub(crate) fn eras_module(layout: &Ident) -> Ident {
    format_ident!("__eras_of_{layout}")
}

/// The name in that module of one era's variant.
pub(crate) fn variant_name(era: &Ident) -> Ident {
    format_ident!("__in_{era}")
}
