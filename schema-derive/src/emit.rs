//! Pieces of code that more than one macro emits.

use std::hash::{DefaultHasher, Hash, Hasher};

use heck::ToSnakeCase;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{GenericParam, Generics, Ident, Visibility};

use crate::paths::{BINRW, MODEL, OK, OPTION, PRIVATE, REPR, SCHEMA, SERDE, located_at};
use crate::syntax::{Axis, Packing};

/// The traits that every layout, choice and table gets.
pub(crate) const DERIVED: &[&str] = &["Clone", "Debug", "PartialEq", "Default"];

/// A type that traits are implemented for. As tokens it serves in types and in expressions.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub(crate) ident: &'a Ident,
    pub(crate) generics: Option<&'a Generics>,
}

impl<'a> Subject<'a> {
    pub(crate) fn plain(ident: &'a Ident) -> Self {
        Self { ident, generics: None }
    }

    /// The parameters of an `impl`, with this one added, and its `where`.
    pub(crate) fn parameters_with(self, extra: &TokenStream) -> [TokenStream; 2] {
        let mut generics = self.generics.cloned().unwrap_or_default();
        generics.params.extend(syn::parse2::<GenericParam>(extra.clone()).ok());
        let (parameters, _, bounds) = generics.split_for_impl();
        [quote!(#parameters), quote!(#bounds)]
    }

    pub(crate) fn parameters(self) -> [TokenStream; 2] {
        self.parameters_with(&TokenStream::new())
    }

    /// `impl Trait for Type`.
    pub(crate) fn implements(self, name: &TokenStream) -> TokenStream {
        let [parameters, bounds] = self.parameters();
        quote!(#[automatically_derived] impl #parameters #name for #self #bounds)
    }

    /// The same for a trait that takes the version. Without an axis, that may be any.
    pub(crate) fn implements_at(self, axis: &Axis, name: &TokenStream) -> TokenStream {
        let [version, parameter, _] = axis.in_traits();
        let [parameters, bounds] = self.parameters_with(&parameter);
        quote!(#[automatically_derived] impl #parameters #name<#version> for #self #bounds)
    }
}

impl ToTokens for Subject<'_> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.ident.to_tokens(tokens);
        if let Some(generics) = self.generics {
            generics.split_for_impl().1.as_turbofish().to_tokens(tokens);
        }
    }
}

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
    let form = located_at(quote!(#form as #REPR), span);
    quote_spanned!(span=> <#form<#ty, #version>>)
}

/// What must hold when the code is compiled, where it is blamed if not, and what is said then.
pub(crate) struct Assertion(pub(crate) TokenStream, pub(crate) Span, pub(crate) &'static str);

impl Assertion {
    /// The form has no values that the type lacks.
    pub(crate) fn fits(stored: &TokenStream, ty: &impl ToTokens) -> Self {
        let message = "the wire form has values that this type cannot hold; widen the type";
        Self(quote_spanned!(ty.span()=> #stored::FITS), ty.span(), message)
    }

    pub(crate) fn item(&self) -> TokenStream {
        let Self(holds, place, message) = self;
        quote_spanned!(*place=> const _: () = ::core::assert!(#holds, #message);)
    }

    /// A statement, which sees type parameters and is checked only once they are known.
    pub(crate) fn statement(&self) -> TokenStream {
        let Self(holds, place, message) = self;
        quote_spanned!(*place=> const { ::core::assert!(#holds, #message) };)
    }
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
    pub(crate) fn emit(self, axis: &Axis, subject: Subject) -> TokenStream {
        let Self { read, write, shape, sample, drop_kept } = self;
        let drop_kept =
            (!drop_kept.is_empty()).then(|| quote!(fn drop_kept(&mut self) { #drop_kept }));
        let (variable, name) = (&axis.variable, subject.ident.to_string());
        let (head, [path, _, own]) =
            (subject.implements_at(axis, &quote!(#SCHEMA::Wire)), axis.in_traits());
        quote! {
            #head {
                #[cfg_attr(not(debug_assertions), inline(always))]
                fn read(__source: &mut impl #SCHEMA::Source, #variable: #path) -> #SCHEMA::Result<Self> {
                    #own #read
                }

                #[inline]
                fn write(&self, __sink: &mut impl #SCHEMA::Sink, #variable: #path) -> #SCHEMA::Result<()> {
                    #own #write
                }

                fn shape(#variable: #path) -> #MODEL::Shape {
                    #own
                    #PRIVATE::describe(::core::any::TypeId::of::<Self>(), #name, #variable, |#variable| { #shape })
                }

                // Inline, so that no code is generated for it outside tests.
                #[inline]
                fn sample(__sampler: &mut #SCHEMA::Sampler, #variable: #path) -> #OPTION<Self> {
                    #own #sample
                }

                #drop_kept
            }
        }
    }
}

/// `BinRead` and `BinWrite` for a type that has its own reader and writer.
pub(crate) fn binrw_through_wire(
    axis: &Axis,
    subject: Subject,
    order: Option<&Packing>,
) -> TokenStream {
    let (path, order, [parameters, bounds]) =
        (&axis.path, order.map(Packing::endian), subject.parameters());
    let order = order.map_or_else(|| quote!(None), |order| quote!(Endian(#order)));
    quote!(#SCHEMA::__binrw_through_wire!([#parameters] [#bounds] #subject, #path, #BINRW::meta::EndianKind::#order);)
}

/// The methods that an item has if it names no axis.
pub(crate) fn without_version(axis: &Axis, subject: Subject) -> Option<TokenStream> {
    let [parameters, bounds] = subject.parameters();
    axis.is_none.then(|| quote!(#SCHEMA::__without_version!([#parameters] [#bounds] #subject);))
}

/// Makes a type its own variant in every era.
pub(crate) fn same_in_every_era(subject: Subject) -> TokenStream {
    let [parameters, bounds] = subject.parameters_with(&quote!(const ERA: usize));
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
        read: never(),
        write: never(),
        shape: never(),
        sample: never(),
        drop_kept: never(),
    };
    let (wire, binrw, path) =
        (wire.emit(axis, subject), binrw_through_wire(axis, subject, None), &axis.path);
    let (eras, layout) = (same_in_every_era(subject), subject.implements(&quote!(#SCHEMA::Layout)));
    quote! {
        #wire
        #binrw
        #eras

        #layout {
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
