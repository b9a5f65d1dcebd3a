//! `#[versions]`.

mod numbers;

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Data, DeriveInput, Fields, FieldsNamed, LitStr};

use self::numbers::Numbers;
use crate::emit::companion_macro;
use crate::paths::{SCHEMA, with_runtime};
use crate::syntax::{Attributes, Axis, Entry, Mistakes, VersionSet};

const DERIVED: &[&str] =
    &["Clone", "Copy", "Debug", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash"];

pub(crate) fn expand(
    options: TokenStream,
    mut item: DeriveInput,
    mistakes: &mut Mistakes,
) -> TokenStream {
    let parse = |input: ParseStream| Ok((numbers::parse_range(input)?, Entry::parse_all(input)?));
    let (range, mut options) = mistakes.keep(parse.parse2(options)).unwrap_or_default();
    if let Some(range) = range {
        numbers::fill(&mut item, range, mistakes);
        options.extend([syn::parse_quote!(numbered), syn::parse_quote!(from_str)]);
    }
    let runtime = options.iter().find(|option| option.key == "crate");
    let runtime =
        runtime.and_then(|path| mistakes.keep(path.parse_with(syn::Path::parse_mod_style)));
    let runtime = runtime.unwrap_or_else(|| syn::parse_quote!(::actionwire_schema));
    // In another crate's layouts, `crate` must still mean this one.
    let dollar = runtime.segments.first().filter(|first| first.ident == "crate").map(|_| quote!($));
    with_runtime(quote!(#runtime), || axis(&options, &quote!(#dollar #runtime), item, mistakes))
}

fn axis(
    options: &[Entry],
    runtime: &TokenStream,
    item: DeriveInput,
    mistakes: &mut Mistakes,
) -> TokenStream {
    let DeriveInput { attrs, vis, ident, data, .. } = item;
    let Data::Enum(data) = data else {
        mistakes.add(ident, "a version axis is an enum with one variant per version");
        return TokenStream::new();
    };
    if !(1..=VersionSet::CAPACITY).contains(&data.variants.len()) {
        mistakes.add(&ident, format!("an axis has 1 to {} versions", VersionSet::CAPACITY));
        return TokenStream::new();
    }
    let (mut names, mut labels, mut docs, mut variants) = (vec![], vec![], vec![], vec![]);
    let option = |name| options.iter().find(|option| option.key == name);
    let mut numbers = Numbers::new(option("numbered"), option("from_str"), mistakes);
    let (meta, mut metas) = (option("meta").map(Entry::tokens), Vec::new());
    let known = [&["label"], numbers.attributes(), &["meta"][..meta.iter().len()]].concat();
    for variant in data.variants {
        let name = variant.ident;
        if !matches!(variant.fields, Fields::Unit) || variant.discriminant.is_some() {
            mistakes
                .add(&name, "a version is a bare name; give its number with `#[label(\"..\")]`");
        }
        let attributes = Attributes::sort(variant.attrs, &known, mistakes);
        let label = attributes.single("label", mistakes);
        let label =
            label.and_then(|label| mistakes.keep(label.parse_with(<LitStr as Parse>::parse)));
        let label = label.map_or_else(|| name.to_string(), |label| label.value());
        if labels.contains(&label) {
            mistakes.add(
                &name,
                format!("an earlier version is labelled `{label}` too; choose another label"),
            );
        }
        numbers.add(&name, &label, &attributes, mistakes);
        metas.push(attributes.single("meta", mistakes).map(Entry::tokens).unwrap_or_else(|| {
            if let Some(ty) = &meta {
                mistakes.add(&name, format!("give this entry its `{ty}`, with `#[meta(..)]`"));
            }
            quote!(::core::unreachable!())
        }));
        let passed = attributes.passed(&[]);
        variants.push(quote!(#passed #name));
        labels.push(label);
        docs.push(attributes.doc());
        names.push(name);
    }

    let (common, attrs): (Vec<_>, Vec<_>) =
        attrs.into_iter().partition(|own| own.path().is_ident("common"));
    let common = common.iter().filter_map(|own| {
        let tokens = &mistakes.keep(own.meta.require_list())?.tokens;
        mistakes.keep(syn::parse2::<FieldsNamed>(quote!({ #tokens })))
    });
    let common: Vec<_> = common.flat_map(|fields| fields.named).collect();
    let axis = Axis::new(ident.clone().into(), names.clone(), options, mistakes);
    let description = Axis { common: quote!(#(#common),*), ..axis }.description();
    let (constant, numbered) = numbers.emit(&ident);
    let meta = meta.map(|ty| {
        quote! {
            #[automatically_derived]
            impl #SCHEMA::Meta<#ty> for #ident {
                fn meta(&self) -> #ty {
                    match self { #(Self::#names => #metas),* }
                }
            }
        }
    });
    let resolve = option("resolve").map(Entry::tokens).map(|function| {
        quote! {
            fn resolve(text: &str) -> #SCHEMA::Result<#SCHEMA::Resolved<Self>> {
                #function(text)
            }
        }
    });
    let rule = quote! {
        (@ $($item:tt)*) => { #runtime::__private::expansion! { [#runtime] #description $($item)* } };
        ($($item:tt)*) => { #runtime::__private::forward! { [#runtime] #description $($item)* } };
    };
    let companion = companion_macro(&vis, &ident, &rule);
    let passed = Attributes::sort(attrs, &[], mistakes).passed(DERIVED);
    quote! {
        #passed
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        #vis enum #ident { #(#variants),* }

        #[automatically_derived]
        impl #SCHEMA::Version for #ident {
            const ALL: &'static [Self] = &[#(Self::#names),*];
            #constant

            #[inline]
            fn index(self) -> usize {
                self as usize
            }

            fn label(self) -> &'static str {
                [#(#labels),*][self as usize]
            }

            fn doc(self) -> &'static str {
                [#(#docs),*][self as usize]
            }

            #resolve
        }

        #[automatically_derived]
        impl ::core::fmt::Display for #ident {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(#SCHEMA::Version::label(*self))
            }
        }

        #numbered
        #meta
        #companion
    }
}
