//! What the other macros know of a version axis.

use proc_macro2::{Group, Span, TokenStream};
use quote::{format_ident, quote};
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Ident, LitInt, Token};

use super::{Mistakes, Packing, Setting, VersionSet};
use crate::paths::SCHEMA;

const OPTIONS: &[&str] =
    &["eras", "serde", "visit", "crate", "numbered", "from_str", "resolve", "meta"];

#[derive(Clone)]
#[expect(clippy::struct_excessive_bools, reason = "the switches are independent")]
pub(crate) struct Axis {
    /// The enum, as the item at hand names it.
    pub(crate) path: syn::Path,
    /// The names of its entries, oldest first.
    pub(crate) names: Vec<Ident>,
    pub(crate) eras: bool,
    pub(crate) serde: bool,
    pub(crate) visit: bool,
    pub(crate) packing: Packing,
    /// Whether the item names no axis, and so fits any. It is then given one with a single entry.
    pub(crate) is_unversioned: bool,
    /// The declarations of the fields that a layout can take by giving `_` as their type.
    pub(crate) common: TokenStream,
    /// Whether the code will only be documented.
    pub(crate) is_for_rustdoc: bool,
    /// The variable that holds the version in generated code.
    pub(crate) variable: Ident,
}

/// How the version appears in an item's traits. An item without an axis implements them for every
/// axis, and ignores the version that it is given.
pub(crate) struct VersionInTraits {
    /// Its type in the signatures.
    pub(crate) ty: TokenStream,
    /// The declaration of that type, if it is a parameter.
    pub(crate) parameter: TokenStream,
    /// A statement after which the version variable has the type of the item's axis.
    pub(crate) rebind: TokenStream,
}

impl Axis {
    pub(crate) fn new(
        path: syn::Path,
        names: Vec<Ident>,
        options: &[Setting],
        mistakes: &mut Mistakes,
    ) -> Self {
        let mut packing = Packing::default();
        let switches = packing.configure(options, OPTIONS, mistakes);
        let is_on = |key| Setting::find(&switches, key).is_some();
        Self {
            path,
            names,
            eras: is_on("eras"),
            serde: is_on("serde"),
            visit: is_on("visit"),
            packing,
            is_unversioned: false,
            common: TokenStream::new(),
            is_for_rustdoc: false,
            variable: Ident::new("version", Span::call_site()),
        }
    }

    /// The tokens that carry the axis from `#[versions]` to the other macros.
    pub(crate) fn description(&self) -> TokenStream {
        let Self { names, packing, common, .. } = self;
        let eras = self.eras.then(|| quote!(eras,));
        let serde = self.serde.then(|| quote!(serde,));
        let visit = self.visit.then(|| quote!(visit,));
        quote!([axis((#eras #serde #visit #packing) {#common} #(#names),*)])
    }

    /// The reverse of [`description`](Self::description).
    ///
    /// The tokens come from the file of the axis, and a span that joins two files crashes
    /// incremental builds. So options and names are made anew from their text.
    pub(crate) fn from_description(path: syn::Path, description: TokenStream) -> syn::Result<Self> {
        let parse = |input: ParseStream| {
            let options = input.parse::<Group>()?.stream().to_string();
            let options = Setting::parse_all.parse_str(&options)?;
            let common = input.parse::<Group>()?.stream();
            let names = input.parse_terminated(Ident::parse, Token![,])?;
            let names = names.iter().map(|name| Ident::new(&name.to_string(), Span::call_site()));
            let axis = Self::new(path, names.collect(), &options, &mut Mistakes::default());
            if axis.names.is_empty() {
                let names = vec![Ident::new("ONLY", Span::call_site())];
                return Ok(Self { names, is_unversioned: true, ..axis });
            }
            Ok(Self { common, ..axis })
        };
        syn::parse2::<Setting>(description)?.parse_with(parse)
    }

    pub(crate) fn len(&self) -> usize {
        self.names.len()
    }

    pub(crate) fn all(&self) -> VersionSet {
        VersionSet::range(0..self.len())
    }

    /// An entry's name, or the number `N` for `VN`.
    pub(crate) fn parse_name(input: ParseStream) -> syn::Result<Ident> {
        match input.parse::<Option<LitInt>>()? {
            Some(number) => Ok(format_ident!("V{}", number.base10_digits(), span = number.span())),
            None => input.parse(),
        }
    }

    pub(crate) fn in_traits(&self) -> VersionInTraits {
        let Self { path, variable, .. } = self;
        if self.is_unversioned {
            VersionInTraits {
                ty: quote!(__V),
                parameter: quote!(__V: #SCHEMA::Version),
                rebind: quote!(let (_, #variable) = (#variable, #path);),
            }
        } else {
            VersionInTraits { ty: quote!(#path), parameter: quote!(), rebind: quote!() }
        }
    }

    /// The index of the entry with this name.
    pub(crate) fn find(&self, name: &Ident, mistakes: &mut Mistakes) -> Option<usize> {
        let index = self.names.iter().position(|known| known == name);
        if self.is_unversioned {
            let message = "this item has no versions; name an axis first, as in `#[layout(Patch)]`";
            mistakes.add(name, message);
        } else if index.is_none() {
            let known: Vec<_> = self.names.iter().map(ToString::to_string).collect();
            mistakes.unknown("version", name, &known);
        }
        index
    }

    /// The versions as an author would write them, for a message.
    pub(crate) fn describe(&self, versions: VersionSet) -> String {
        // A range that reaches the newest version ends past the last name, and so stays open.
        let name =
            |index: usize| self.names.get(index).map(ToString::to_string).unwrap_or_default();
        let ranges = versions.ranges().into_iter().map(|range| match range.len() {
            1 => format!("`{}`", name(range.start)),
            _ => format!("`{}..{}`", name(range.start), name(range.end)),
        });
        ranges.collect::<Vec<_>>().join(" and ")
    }

    /// An expression for the entry at `index`.
    pub(crate) fn value(&self, index: usize) -> TokenStream {
        let path = &self.path;
        let name = &self.names[index];
        quote!(#path::#name)
    }
}
