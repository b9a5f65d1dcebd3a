//! `#[versions]`: the enum of an axis, and the macro that describes it to other items.

mod numbers;
mod range;

use std::ops::Range;

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{
    Attribute, Data, DeriveInput, Fields, FieldsNamed, Ident, LitInt, LitStr, Token, Visibility,
};

use self::numbers::Numbering;
use crate::emit::companion_macro;
use crate::paths::{SCHEMA, spell_out};
use crate::syntax::{Attributes, Axis, Mistakes, Setting, VersionSet};

const DERIVED: &[&str] =
    &["Clone", "Copy", "Debug", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash"];

/// An axis as its own macro understands it.
struct Versions {
    attributes: Attributes,
    vis: Visibility,
    ident: Ident,
    entries: Vec<AxisEntry>,
    numbering: Numbering,
    /// The type in `meta(Type)`.
    meta_type: Option<TokenStream>,
    /// The function in `resolve = function`.
    resolve: Option<TokenStream>,
    /// What the items on the axis are told.
    axis: Axis,
}

struct AxisEntry {
    attributes: Attributes,
    name: Ident,
    label: String,
    meta: Option<TokenStream>,
}

pub(crate) fn expand(
    options: TokenStream,
    mut item: DeriveInput,
    mistakes: &mut Mistakes,
) -> TokenStream {
    let (range, mut options) = mistakes.keep(parse_options.parse2(options)).unwrap_or_default();
    if let Some(range) = range {
        range::add_variants(&mut item, range, mistakes);
        options.push(syn::parse_quote!(numbered));
        options.push(syn::parse_quote!(from_str));
    }
    let runtime = Setting::find(&options, "crate")
        .and_then(|path| mistakes.keep(path.parse_with(syn::Path::parse_mod_style)))
        .unwrap_or_else(|| syn::parse_quote!(::actionwire_schema));
    match Versions::parse(&options, item, mistakes) {
        Some(versions) => spell_out(versions.emit(&runtime), &quote!(#runtime)),
        None => TokenStream::new(),
    }
}

/// The options, and the range that may stand anywhere among them.
fn parse_options(input: ParseStream) -> syn::Result<(Option<Range<u64>>, Vec<Setting>)> {
    let mut range = None;
    let mut options = Vec::new();
    while !input.is_empty() {
        if !input.peek(LitInt) {
            options.push(input.parse()?);
        } else if range.is_none() {
            range = Some(range::parse(input)?);
        } else {
            return Err(input.error("an axis has only one range"));
        }
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
    }
    Ok((range, options))
}

impl Versions {
    fn parse(options: &[Setting], item: DeriveInput, mistakes: &mut Mistakes) -> Option<Self> {
        let DeriveInput { attrs, vis, ident, data, .. } = item;
        let Data::Enum(data) = data else {
            mistakes.add(ident, "a version axis is an enum with one variant per version");
            return None;
        };
        if !(1..=VersionSet::CAPACITY).contains(&data.variants.len()) {
            mistakes.add(&ident, format!("an axis has 1 to {} versions", VersionSet::CAPACITY));
            return None;
        }
        let mut numbering = Numbering::new(options, mistakes);
        let meta_type = Setting::find(options, "meta").map(Setting::tokens);
        let mut entries = Vec::new();
        for variant in data.variants {
            let entry =
                AxisEntry::parse(variant, &entries, &mut numbering, meta_type.as_ref(), mistakes);
            entries.push(entry);
        }

        let (common, attrs): (Vec<_>, Vec<_>) =
            attrs.into_iter().partition(|attribute| attribute.path().is_ident("common"));
        let common = common_fields(&common, mistakes);
        let names = entries.iter().map(|entry| entry.name.clone()).collect();
        let axis = Axis { common, ..Axis::new(ident.clone().into(), names, options, mistakes) };
        Some(Self {
            attributes: Attributes::sort(attrs, &[], mistakes),
            resolve: Setting::find(options, "resolve").map(Setting::tokens),
            vis,
            ident,
            entries,
            numbering,
            meta_type,
            axis,
        })
    }

    fn emit(&self, runtime: &syn::Path) -> TokenStream {
        let Self { vis, ident, .. } = self;
        let passed = self.attributes.passed(DERIVED);
        let variants = self.entries.iter().map(|AxisEntry { attributes, name, .. }| {
            let passed = attributes.passed(&[]);
            quote!(#passed #name)
        });
        let version = self.version_impl();
        let numbered = self.numbering.implementations(ident);
        let meta = self.meta_impl();
        let companion = self.companion(runtime);
        quote! {
            #passed
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
            #[non_exhaustive]
            #vis enum #ident { #(#variants),* }

            #version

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

    fn version_impl(&self) -> TokenStream {
        let ident = &self.ident;
        let names = &self.axis.names;
        let labels = self.entries.iter().map(|entry| &entry.label);
        let docs = self.entries.iter().map(|entry| entry.attributes.doc());
        let numbers = self.numbering.constant();
        let resolve = self.resolve.as_ref().map(|function| {
            quote! {
                fn resolve(text: &str) -> #SCHEMA::Result<#SCHEMA::Resolved<Self>> {
                    #function(text)
                }
            }
        });
        quote! {
            #[automatically_derived]
            impl #SCHEMA::Version for #ident {
                const ALL: &'static [Self] = &[#(Self::#names),*];
                const __NAMES: &'static [&'static str] = &[#(::core::stringify!(#names)),*];
                #numbers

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
        }
    }

    fn meta_impl(&self) -> Option<TokenStream> {
        let ty = self.meta_type.as_ref()?;
        let ident = &self.ident;
        let arms = self.entries.iter().map(|AxisEntry { name, meta, .. }| {
            // A missing value has been reported, so its arm never runs.
            let value = meta.clone().unwrap_or_else(|| quote!(::core::unreachable!()));
            quote!(Self::#name => #value)
        });
        Some(quote! {
            #[automatically_derived]
            impl #SCHEMA::Meta<#ty> for #ident {
                fn meta(&self) -> #ty {
                    match self { #(#arms),* }
                }
            }
        })
    }

    /// The macro that the items on the axis call. The module `relay` tells how.
    fn companion(&self, runtime: &syn::Path) -> TokenStream {
        // Items in other crates call it too, and there `crate` must still mean this one.
        let is_in_this_crate = runtime.segments.first().is_some_and(|first| first.ident == "crate");
        let runtime = if is_in_this_crate { quote!($ #runtime) } else { quote!(#runtime) };
        let description = self.axis.description();
        let rules = quote! {
            (@ $($item:tt)*) => { #runtime::__private::expansion! { [#runtime] #description $($item)* } };
            ($($item:tt)*) => { #runtime::__private::forward! { [#runtime] #description $($item)* } };
        };
        companion_macro(&self.vis, &self.ident, &rules)
    }
}

impl AxisEntry {
    fn parse(
        variant: syn::Variant,
        earlier: &[Self],
        numbering: &mut Numbering,
        meta_type: Option<&TokenStream>,
        mistakes: &mut Mistakes,
    ) -> Self {
        let name = variant.ident;
        if !matches!(variant.fields, Fields::Unit) || variant.discriminant.is_some() {
            let message = "a version is a bare name; give its number with `#[label(\"..\")]`";
            mistakes.add(&name, message);
        }
        let mut known = vec!["label"];
        known.extend(numbering.attributes());
        if meta_type.is_some() {
            known.push("meta");
        }
        let attributes = Attributes::sort(variant.attrs, &known, mistakes);

        let written_label: Option<LitStr> = attributes
            .single("label", mistakes)
            .and_then(|label| mistakes.keep(label.parse_value()));
        let label = written_label.map_or_else(|| name.to_string(), |label| label.value());
        if earlier.iter().any(|entry| entry.label == label) {
            let message =
                format!("an earlier version is labelled `{label}` too; choose another label");
            mistakes.add(&name, message);
        }
        numbering.add(&name, &label, &attributes, mistakes);

        let meta = attributes.single("meta", mistakes).map(Setting::tokens);
        if let Some(ty) = meta_type
            && meta.is_none()
        {
            mistakes.add(&name, format!("give this entry its `{ty}`, with `#[meta(..)]`"));
        }
        Self { attributes, name, label, meta }
    }
}

/// The declarations inside each `#[common { .. }]`, with commas between them.
fn common_fields(attributes: &[Attribute], mistakes: &mut Mistakes) -> TokenStream {
    let mut fields = Vec::new();
    for attribute in attributes {
        let Some(list) = mistakes.keep(attribute.meta.require_list()) else { continue };
        let tokens = &list.tokens;
        if let Some(declared) = mistakes.keep(syn::parse2::<FieldsNamed>(quote!({ #tokens }))) {
            fields.extend(declared.named);
        }
    }
    quote!(#(#fields),*)
}
