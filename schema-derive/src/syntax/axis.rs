//! What the other macros know of a version axis.

use proc_macro2::{Group, Span, TokenStream};
use quote::{format_ident, quote};
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Ident, LitInt, Token};

use super::{Entry, Mistakes, Packing, VersionSet};
use crate::paths::SCHEMA;

#[derive(Clone)]
#[expect(clippy::struct_excessive_bools, reason = "the switches are independent")]
pub(crate) struct Axis {
    /// The enum, as the item at hand names it.
    pub(crate) path: syn::Path,
    pub(crate) names: Vec<Ident>,
    pub(crate) eras: bool,
    pub(crate) serde: bool,
    pub(crate) visit: bool,
    pub(crate) packing: Packing,
    /// Whether the item names no axis, and so fits any.
    pub(crate) is_none: bool,
    /// The declarations of the fields that a layout can take by giving `_` as their type.
    pub(crate) common: TokenStream,
    /// Whether the code will only be documented.
    pub(crate) is_for_rustdoc: bool,
    /// The variable that holds the version in generated code.
    pub(crate) variable: Ident,
}

impl Axis {
    pub(crate) fn new(
        path: syn::Path,
        names: Vec<Ident>,
        options: &[Entry],
        mistakes: &mut Mistakes,
    ) -> Self {
        let mut packing = Packing::default();
        let known = ["eras", "serde", "visit", "crate", "numbered", "from_str", "resolve", "meta"];
        let switches = packing.configure(options, &known, mistakes);
        let is_on = |name| switches.iter().any(|switch| switch.key == name);
        let variable = Ident::new("version", Span::call_site());
        Self {
            path,
            names,
            eras: is_on("eras"),
            serde: is_on("serde"),
            visit: is_on("visit"),
            packing,
            is_none: false,
            common: TokenStream::new(),
            is_for_rustdoc: false,
            variable,
        }
    }

    /// The tokens that carry the axis from `#[versions]` to the other macros.
    pub(crate) fn description(&self) -> TokenStream {
        let Self { names, packing, common, .. } = self;
        let (eras, serde) = (self.eras.then(|| quote!(eras,)), self.serde.then(|| quote!(serde,)));
        let visit = self.visit.then(|| quote!(visit,));
        quote!([axis((#eras #serde #visit #packing) {#common} #(#names),*)])
    }

    pub(crate) fn from_description(path: syn::Path, description: TokenStream) -> syn::Result<Self> {
        let parse = |input: ParseStream| {
            // Parsed from text, so that no token keeps its place in the file of the axis.
            let options =
                Entry::parse_all.parse_str(&input.parse::<Group>()?.stream().to_string())?;
            let common = input.parse::<Group>()?.stream();
            let names = input.parse_terminated(Ident::parse, Token![,])?;
            let names = names.iter().map(|name| Ident::new(&name.to_string(), Span::call_site()));
            let axis = Self::new(path, names.collect(), &options, &mut Mistakes::default());
            if axis.names.is_empty() {
                let names = vec![Ident::new("ONLY", Span::call_site())];
                return Ok(Self { names, is_none: true, ..axis });
            }
            Ok(Self { common, ..axis })
        };
        syn::parse2::<Entry>(description)?.parse_with(parse)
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

    /// The type of the version in the signatures of an item's traits, its declaration as a
    /// parameter, and what makes the version variable this axis's own.
    pub(crate) fn in_traits(&self) -> [TokenStream; 3] {
        let Self { path, variable, .. } = self;
        if !self.is_none {
            return [quote!(#path), TokenStream::new(), TokenStream::new()];
        }
        [
            quote!(__V),
            quote!(__V: #SCHEMA::Version),
            quote!(let (_, #variable) = (#variable, #path);),
        ]
    }

    pub(crate) fn find(&self, name: &Ident, mistakes: &mut Mistakes) -> Option<usize> {
        let index = self.names.iter().position(|known| known == name);
        if self.is_none {
            mistakes.add(
                name,
                "this item has no versions; name an axis first, as in `#[layout(Patch)]`",
            );
        } else if index.is_none() {
            let known: Vec<_> = self.names.iter().map(ToString::to_string).collect();
            mistakes.unknown("version", name, &known);
        }
        index
    }

    /// The versions, for a message.
    pub(crate) fn describe(&self, versions: VersionSet) -> String {
        let name =
            |index: usize| self.names.get(index).map(ToString::to_string).unwrap_or_default();
        let runs = self.runs(versions).map(|run| match run.len() {
            1 => format!("`{}`", name(run.start)),
            _ => format!("`{}..{}`", name(run.start), name(run.end)),
        });
        runs.collect::<Vec<_>>().join(" and ")
    }

    pub(crate) fn value(&self, index: usize) -> TokenStream {
        let (path, name) = (&self.path, &self.names[index]);
        quote!(#path::#name)
    }

    /// A test for `versions`, given that the version is one of `among`. `None` if it always holds.
    pub(crate) fn test(&self, versions: VersionSet, among: VersionSet) -> Option<TokenStream> {
        if (among - versions).is_empty() {
            return None;
        }
        let variable = &self.variable;
        let tests: Vec<_> = self
            .runs(versions & among)
            .map(|run| {
                let excludes = |range| !(among & VersionSet::range(range)).is_empty();
                let start = excludes(0..run.start).then(|| self.value(run.start));
                let end = excludes(run.end..self.len()).then(|| self.value(run.end));
                let start = start.map(|start| quote!(#variable >= #start));
                let bounds = start.into_iter().chain(end.map(|end| quote!(#variable < #end)));
                quote!(#(#bounds)&&*)
            })
            .collect();
        Some(if tests.is_empty() { quote!(false) } else { quote!(#(#tests)||*) })
    }

    fn runs(&self, versions: VersionSet) -> impl Iterator<Item = std::ops::Range<usize>> {
        let starts = versions.iter().filter(move |index| *index == 0 || !versions.has(index - 1));
        starts.map(move |start| {
            start..(start..self.len()).find(|index| !versions.has(*index)).unwrap_or(self.len())
        })
    }
}
