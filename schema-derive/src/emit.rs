//! Pieces of code that more than one macro emits.

use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Ident, Visibility};

use crate::axis::{Axis, Packing};

/// A path that generated code uses, spelled out so that no import is needed or can interfere.
#[derive(Clone, Copy)]
pub(crate) struct Fixed(&'static [&'static str]);

impl ToTokens for Fixed {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let segments = self.0.iter().map(|segment| format_ident!("{segment}"));
        tokens.extend(quote!(#(::#segments)*));
    }
}

pub(crate) const SCHEMA: Fixed = Fixed(&["actionwire_schema"]);
pub(crate) const PRIVATE: Fixed = Fixed(&["actionwire_schema", "__private"]);
pub(crate) const MODEL: Fixed = Fixed(&["actionwire_schema", "model"]);
pub(crate) const BINRW: Fixed = Fixed(&["actionwire_schema", "binrw"]);
pub(crate) const OPTION: Fixed = Fixed(&["core", "option", "Option"]);
pub(crate) const SOME: Fixed = Fixed(&["core", "option", "Option", "Some"]);
pub(crate) const NONE: Fixed = Fixed(&["core", "option", "Option", "None"]);
pub(crate) const OK: Fixed = Fixed(&["core", "result", "Result", "Ok"]);
pub(crate) const ERR: Fixed = Fixed(&["core", "result", "Result", "Err"]);
pub(crate) const DEFAULT: Fixed = Fixed(&["core", "default", "Default", "default"]);
pub(crate) const VEC: Fixed = Fixed(&["std", "vec", "Vec"]);

/// The traits that every layout, choice and table gets.
pub(crate) const DERIVED: &[&str] = &["Clone", "Debug", "PartialEq", "Default"];

pub(crate) fn derives(axis: &Axis) -> TokenStream {
    let serde = axis.serde.then(|| {
        quote! {
            #[derive(#PRIVATE::serde::Serialize, #PRIVATE::serde::Deserialize)]
            #[serde(crate = "::actionwire_schema::__private::serde", deny_unknown_fields)]
        }
    });
    quote!(#[derive(Clone, Debug, PartialEq)] #serde)
}

/// Whether a type is or holds a float, which needs its bits kept in JSON and in comparisons.
pub(crate) fn holds_float(ty: &syn::Type) -> bool {
    let text = ty.to_token_stream().to_string();
    let mut words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let first = words.find(|word| !["Option", "Vec", "Box"].contains(word));
    matches!(first, Some("f32" | "f64"))
}

pub(crate) fn serde_floats(axis: &Axis, ty: &syn::Type) -> Option<TokenStream> {
    (axis.serde && holds_float(ty))
        .then(|| quote!(#[serde(with = "::actionwire_schema::__private::json::floats")]))
}

/// `<Form as Repr<T, V>>`. Every use is the same expression, so rustc reports a misfit only once.
pub(crate) fn stored_as(axis: &Axis, form: &TokenStream, ty: &impl ToTokens) -> TokenStream {
    let (version, span) = (&axis.path, ty.span());
    let form = respan(form.clone(), span);
    quote_spanned!(span=> <#form as ::actionwire_schema::repr::Repr<#ty, #version>>)
}

fn respan(tokens: TokenStream, span: proc_macro2::Span) -> TokenStream {
    let respan_token = |mut token: proc_macro2::TokenTree| {
        token.set_span(span);
        token
    };
    tokens.into_iter().map(respan_token).collect()
}

/// Fails to compile if the form has values that the type lacks.
pub(crate) fn assert_fits(stored: &TokenStream, ty: &impl ToTokens) -> TokenStream {
    let message = "the wire form has values that this type cannot hold; widen the type";
    quote_spanned!(ty.span()=> const _: () = ::core::assert!(#stored::FITS, #message);)
}

/// Runs `body` with `__source` set to the item's own packing.
pub(crate) fn read_packed(packing: &Packing, body: &TokenStream) -> TokenStream {
    if let Packing::Bits(order) = packing {
        return quote!(#SCHEMA::Source::packed(__source, #SCHEMA::BitOrder::#order, |__source| { #body }));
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
        return quote!(#SCHEMA::Sink::packed(__sink, #SCHEMA::BitOrder::#order, |__sink| { #body }));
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
        let Axis { path, variable, .. } = axis;
        quote! {
            #[automatically_derived]
            impl #SCHEMA::Wire<#path> for #ident {
                #[inline(always)]
                fn read(__source: &mut impl #SCHEMA::Source, #variable: #path) -> #SCHEMA::Result<Self> {
                    #read
                }

                #[inline]
                fn write(&self, __sink: &mut impl #SCHEMA::Sink, #variable: #path) -> #SCHEMA::Result<()> {
                    #write
                }

                fn shape(#variable: #path) -> #MODEL::Shape {
                    #shape
                }

                // Inline, so that no code is generated for it outside tests.
                #[inline]
                fn sample(__sampler: &mut #SCHEMA::Sampler, #variable: #path) -> #OPTION<Self> {
                    #sample
                }

                fn drop_kept(&mut self) {
                    #drop_kept
                }
            }
        }
    }
}

/// `BinRead` and `BinWrite` whose arguments match these patterns and types, for read and write.
pub(crate) fn binrw_impls(
    ident: &Ident,
    arguments: [(TokenStream, TokenStream); 2],
    read: &TokenStream,
    write: &TokenStream,
    order: Option<&Packing>,
) -> TokenStream {
    let order = order.map(Packing::endian);
    let order = order.map_or_else(|| quote!(None), |order| quote!(Endian(#order)));
    let [(read_names, read_types), (write_names, write_types)] = arguments;
    quote! {
        #[automatically_derived]
        impl #BINRW::BinRead for #ident {
            type Args<'a> = #read_types;

            fn read_options<R: ::std::io::Read + ::std::io::Seek>(
                __stream: &mut R,
                __endian: #BINRW::Endian,
                #read_names: Self::Args<'_>,
            ) -> #BINRW::BinResult<Self> {
                #read
            }
        }

        #[automatically_derived]
        impl #BINRW::BinWrite for #ident {
            type Args<'a> = #write_types;

            fn write_options<W: ::std::io::Write + ::std::io::Seek>(
                &self,
                __stream: &mut W,
                __endian: #BINRW::Endian,
                #write_names: Self::Args<'_>,
            ) -> #BINRW::BinResult<()> {
                #write
            }
        }

        #[automatically_derived]
        impl #BINRW::meta::ReadEndian for #ident {
            const ENDIAN: #BINRW::meta::EndianKind = #BINRW::meta::EndianKind::#order;
        }

        #[automatically_derived]
        impl #BINRW::meta::WriteEndian for #ident {
            const ENDIAN: #BINRW::meta::EndianKind = #BINRW::meta::EndianKind::#order;
        }
    }
}

/// `BinRead` and `BinWrite` for a type that has its own reader and writer.
pub(crate) fn binrw_through_wire(
    axis: &Axis,
    ident: &Ident,
    order: Option<&Packing>,
) -> TokenStream {
    let Axis { path, variable, .. } = axis;
    let arguments = (quote!((#variable,)), quote!((#path,)));
    binrw_impls(
        ident,
        [arguments.clone(), arguments],
        &quote!(#PRIVATE::parse_whole(__stream, __endian, |source| #SCHEMA::Wire::read(source, #variable))),
        &quote!(#PRIVATE::emit(__stream, __endian, |sink| #SCHEMA::Wire::write(self, sink, #variable))),
        order,
    )
}

/// `From` and `TryFrom` between an era variant and its all-versions type.
pub(crate) fn era_conversions(era: &Ident, all: &impl ToTokens, index: usize) -> TokenStream {
    quote! {
        #[automatically_derived]
        impl ::core::convert::From<#era> for #all {
            fn from(era: #era) -> Self {
                <Self as #SCHEMA::At<#index>>::widen(era)
            }
        }

        #[automatically_derived]
        impl ::core::convert::TryFrom<#all> for #era {
            type Error = #SCHEMA::Error;

            fn try_from(all: #all) -> #SCHEMA::Result<Self> {
                <#all as #SCHEMA::At<#index>>::narrow(all)
            }
        }
    }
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
