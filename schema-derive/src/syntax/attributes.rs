use proc_macro2::{Delimiter, Group, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Attribute, Expr, Ident, Token};

use super::Mistakes;
use super::mistakes::nearest;

/// One entry of an attribute: `key`, `key = expr`, `key(..)` or `key { .. }`.
#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) key: Ident,
    value: Value,
}

#[derive(Clone)]
enum Value {
    None,
    Assigned(Box<Expr>),
    Grouped(Group),
}

impl Entry {
    pub(crate) fn parse_all(input: ParseStream) -> syn::Result<Vec<Self>> {
        Ok(input.parse_terminated(Self::parse, Token![,])?.into_iter().collect())
    }

    pub(crate) fn name(&self) -> String {
        self.key.to_string()
    }

    pub(crate) fn has_value(&self) -> bool {
        !matches!(self.value, Value::None)
    }

    pub(crate) fn is_parenthesized(&self) -> bool {
        matches!(&self.value, Value::Grouped(group) if group.delimiter() == Delimiter::Parenthesis)
    }

    /// What follows the `=` or lies in the brackets.
    pub(crate) fn tokens(&self) -> TokenStream {
        match &self.value {
            Value::None => TokenStream::new(),
            Value::Assigned(expr) => expr.to_token_stream(),
            Value::Grouped(group) => group.stream(),
        }
    }

    pub(crate) fn parse_with<T>(
        &self,
        parse: impl FnOnce(ParseStream) -> syn::Result<T>,
    ) -> syn::Result<T> {
        if self.tokens().is_empty() {
            return Err(syn::Error::new(self.key.span(), format!("`{}` needs a value", self.key)));
        }
        parse.parse2(self.tokens())
    }

    pub(crate) fn parse_list<T: Parse>(&self) -> syn::Result<Vec<T>> {
        self.parse_with(|input| {
            Ok(input.parse_terminated(T::parse, Token![,])?.into_iter().collect())
        })
    }
}

impl Parse for Entry {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let key = input.call(Ident::parse_any)?;
        let value = if input.parse::<Option<Token![=]>>()?.is_some() {
            Value::Assigned(input.parse()?)
        } else if input.is_empty() || input.peek(Token![,]) {
            Value::None
        } else {
            Value::Grouped(input.parse()?)
        };
        Ok(Self { key, value })
    }
}

impl ToTokens for Entry {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let key = &self.key;
        tokens.extend(match &self.value {
            Value::None => quote!(#key),
            Value::Assigned(expr) => quote!(#key = #expr),
            Value::Grouped(group) => quote!(#key #group),
        });
    }
}

/// An item's attributes, sorted into ours and those that pass through.
#[derive(Default)]
pub(crate) struct Attributes {
    ours: Vec<Entry>,
    passed: Vec<Attribute>,
}

/// Attributes that could be taken for a misspelling of ours.
const FOREIGN: &[&str] =
    &["doc", "cfg", "allow", "warn", "deny", "derive", "serde", "repr", "default"];

/// The derives of the standard library.
const STANDARD: &[&str] =
    &["Clone", "Copy", "Debug", "Default", "Eq", "Hash", "Ord", "PartialEq", "PartialOrd"];

impl Attributes {
    pub(crate) fn sort(all: Vec<Attribute>, known: &[&str], mistakes: &mut Mistakes) -> Self {
        let mut sorted = Self::default();
        for attribute in all {
            let name = attribute.path().get_ident().map(ToString::to_string).unwrap_or_default();
            if known.contains(&name.as_str()) {
                sorted.ours.extend(mistakes.keep(syn::parse2(attribute.meta.into_token_stream())));
            } else if let Some(ident) = attribute.path().get_ident()
                && !FOREIGN.contains(&name.as_str())
                && nearest(&name, known).is_some()
            {
                mistakes.unknown("attribute", ident, known);
            } else {
                sorted.passed.push(attribute);
            }
        }
        sorted
    }

    pub(crate) fn named(&self, name: &str) -> impl Iterator<Item = &Entry> {
        self.ours.iter().filter(move |entry| entry.key == name)
    }

    /// The attribute of this name, which may be given once.
    pub(crate) fn single(&self, name: &str, mistakes: &mut Mistakes) -> Option<&Entry> {
        for repeat in self.named(name).skip(1) {
            mistakes.add(&repeat.key, format!("`#[{name}]` is given twice; join the two"));
        }
        self.named(name).next()
    }

    /// The entries inside every attribute of this name.
    pub(crate) fn entries(&self, name: &str, mistakes: &mut Mistakes) -> Vec<Entry> {
        self.named(name).filter_map(|list| mistakes.keep(list.parse_list())).flatten().collect()
    }

    /// The entries of `#[wire]`, less those that are unknown or repeated.
    pub(crate) fn wire(&self, known: &[&str], mistakes: &mut Mistakes) -> Vec<Entry> {
        let mut entries: Vec<Entry> = Vec::new();
        for entry in self.entries("wire", mistakes) {
            if !known.contains(&entry.name().as_str()) {
                mistakes.unknown("attribute", &entry.key, known);
            } else if entries.iter().any(|earlier| earlier.key == entry.key) {
                mistakes.add(&entry.key, format!("`{}` is given twice; remove one", entry.key));
            } else {
                entries.push(entry);
            }
        }
        entries
    }

    /// Whether the author's own `#[serde(..)]` has this key.
    pub(crate) fn has_serde(&self, key: &str) -> bool {
        let lists = self.passed.iter().filter(|attribute| attribute.path().is_ident("serde"));
        let mut entries =
            lists.filter_map(|list| list.parse_args_with(Entry::parse_all).ok()).flatten();
        entries.any(|entry| entry.key == key)
    }

    /// Whether an attribute may be serde's, or that of a macro which reads serde's.
    pub(crate) fn may_concern_serde(&self) -> bool {
        let is_plain = |attribute: &Attribute| {
            let path = attribute.path();
            if !path.is_ident("derive") {
                return ["doc", "allow", "expect", "must_use", "non_exhaustive"]
                    .iter()
                    .any(|name| path.is_ident(name));
            }
            let traits = attribute.parse_args_with(Entry::parse_all);
            traits.is_ok_and(|traits| {
                traits.iter().all(|own| STANDARD.iter().any(|name| own.key == name))
            })
        };
        !self.passed.iter().all(is_plain)
    }

    /// The doc comment as Markdown that stands alone: links to Rust items become plain code.
    pub(crate) fn doc(&self) -> String {
        let lines = self.docs().filter_map(|attribute| {
            syn::parse2::<syn::LitStr>(
                attribute.meta.require_name_value().ok()?.value.to_token_stream(),
            )
            .ok()
        });
        let lines: Vec<_> = lines.map(|line| line.value().trim().to_owned()).collect();
        lines.join("\n").replace("[`", "`").replace("`]", "`")
    }

    pub(crate) fn docs(&self) -> impl Iterator<Item = &Attribute> {
        self.passed.iter().filter(|attribute| attribute.path().is_ident("doc"))
    }

    /// The attributes that pass through, without a second derive of what we derive.
    pub(crate) fn passed(&self, derived: &[&str]) -> TokenStream {
        let pass = |attribute: &Attribute| {
            let paths = syn::punctuated::Punctuated::<syn::Path, Token![,]>::parse_terminated;
            match attribute.parse_args_with(paths) {
                Ok(traits) if attribute.path().is_ident("derive") => {
                    let others = traits
                        .iter()
                        .filter(|path| !derived.iter().any(|ours| path.is_ident(ours)));
                    quote!(#[derive(#(#others),*)])
                }
                _ if attribute.path().is_ident("non_exhaustive") => TokenStream::new(),
                _ => attribute.to_token_stream(),
            }
        };
        self.passed.iter().map(pass).collect()
    }
}
