//! The attributes of an item, a field or a variant.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::{Attribute, Ident, LitStr, Token};

use super::mistakes::nearest;
use super::{Mistakes, Setting};

/// Attributes of Rust and serde that could be taken for a misspelling of ours.
const FOREIGN: &[&str] =
    &["doc", "cfg", "allow", "warn", "deny", "derive", "serde", "repr", "default"];

/// Words by which a definition would speak of older stored data, which is a codec's business.
const ABOUT_STORED_DATA: &[&str] = &["retired", "upgrade", "formerly_unnamed"];

/// Attributes, sorted into ours and those that pass through to the emitted item.
#[derive(Default)]
pub(crate) struct Attributes {
    ours: Vec<Setting>,
    passed: Vec<Attribute>,
}

impl Attributes {
    /// `known` has the names of ours. Any other attribute passes, unless it looks like a typo.
    pub(crate) fn sort(all: Vec<Attribute>, known: &[&str], mistakes: &mut Mistakes) -> Self {
        let mut sorted = Self::default();
        for attribute in all {
            let Some(ident) = attribute.path().get_ident() else {
                sorted.passed.push(attribute);
                continue;
            };
            let name = ident.to_string();
            if known.contains(&name.as_str()) {
                if let Some(setting) = mistakes.keep(syn::parse2(attribute.meta.to_token_stream()))
                {
                    sorted.ours.push(setting);
                }
            } else if ABOUT_STORED_DATA.contains(&name.as_str()) {
                point_to_migration(ident, mistakes);
            } else if !FOREIGN.contains(&name.as_str()) && nearest(&name, known).is_some() {
                mistakes.unknown("attribute", ident, known);
            } else {
                sorted.passed.push(attribute);
            }
        }
        sorted
    }

    /// Those of a generated field, which has only this doc comment.
    pub(crate) fn documented(doc: &str) -> Self {
        let doc = format!(" {doc}");
        Self { ours: Vec::new(), passed: vec![syn::parse_quote!(#[doc = #doc])] }
    }

    /// Whether the author derives the trait of this name.
    pub(crate) fn derives(&self, name: &str) -> bool {
        let mut traits = self.passed.iter().filter_map(derived_traits).flatten();
        traits.any(|path| is_one_of(&path, &[name]))
    }

    /// Whether the author has written `#[non_exhaustive]`.
    pub(crate) fn is_non_exhaustive(&self) -> bool {
        self.passed.iter().any(|attribute| attribute.path().is_ident("non_exhaustive"))
    }

    /// Reports and removes the attributes that are keys of `#[wire]`, such as `#[since(V2)]`.
    pub(crate) fn refuse_bare_keys(&mut self, keys: &[&str], mistakes: &mut Mistakes) {
        self.passed.retain(|attribute| {
            let Some(key) = attribute.path().get_ident() else { return true };
            let is_key = keys.iter().any(|known| key == known);
            if is_key {
                mistakes.add(key, format!("`{key}` is a key; write it inside `#[wire(..)]`"));
            }
            !is_key
        });
    }

    pub(crate) fn named(&self, name: &str) -> impl Iterator<Item = &Setting> {
        self.ours.iter().filter(move |attribute| attribute.key == name)
    }

    /// The attribute of this name, which may be given once.
    pub(crate) fn single(&self, name: &str, mistakes: &mut Mistakes) -> Option<&Setting> {
        for repeat in self.named(name).skip(1) {
            mistakes.add(&repeat.key, format!("`#[{name}]` is given twice; join the two"));
        }
        self.named(name).next()
    }

    /// The settings inside every attribute of this name.
    pub(crate) fn settings(&self, name: &str, mistakes: &mut Mistakes) -> Vec<Setting> {
        self.named(name).filter_map(|list| mistakes.keep(list.parse_list())).flatten().collect()
    }

    /// The settings of `#[wire]`, less those that are unknown or repeated.
    pub(crate) fn wire(&self, known: &[&str], mistakes: &mut Mistakes) -> Vec<Setting> {
        let mut accepted: Vec<Setting> = Vec::new();
        for setting in self.settings("wire", mistakes) {
            let key = &setting.key;
            if setting.is_one_of(ABOUT_STORED_DATA) {
                point_to_migration(key, mistakes);
            } else if !setting.is_one_of(known) {
                mistakes.unknown_word("attribute", key, known);
            } else if accepted.iter().any(|earlier| earlier.key == *key) {
                mistakes.add(key, format!("`{key}` is given twice; remove one"));
            } else {
                setting.check_switch(mistakes);
                accepted.push(setting);
            }
        }
        accepted
    }

    /// Whether the author's `#[serde(..)]` has this key.
    pub(crate) fn has_serde(&self, key: &str) -> bool {
        self.passed
            .iter()
            .filter(|attribute| attribute.path().is_ident("serde"))
            .filter_map(|attribute| attribute.parse_args_with(Setting::parse_all).ok())
            .flatten()
            .any(|setting| setting.key == key)
    }

    pub(crate) fn has_doc(&self) -> bool {
        self.passed.iter().any(is_doc)
    }

    /// The doc comment as Markdown that stands alone: links to Rust items become plain code.
    pub(crate) fn doc(&self) -> String {
        let lines: Vec<_> = self.passed.iter().filter_map(doc_line).collect();
        lines.join("\n").replace("[`", "`").replace("`]", "`")
    }

    /// The attributes that pass through, less `#[non_exhaustive]` and the derives that are
    /// `derived` already.
    pub(crate) fn passed(&self, derived: &[&str]) -> TokenStream {
        let mut tokens = TokenStream::new();
        for attribute in &self.passed {
            if let Some(traits) = derived_traits(attribute) {
                let others = traits.iter().filter(|path| !is_one_of(path, derived));
                tokens.extend(quote!(#[derive(#(#others),*)]));
            } else if !attribute.path().is_ident("non_exhaustive") {
                attribute.to_tokens(&mut tokens);
            }
        }
        tokens
    }
}

fn point_to_migration(word: &Ident, mistakes: &mut Mistakes) {
    let advice = "convert older JSON in `Codec::migrate`, as docs/json.md#stored-data shows";
    mistakes.add(word, format!("`{word}` is not part of the language; {advice}"));
}

fn is_one_of(path: &syn::Path, names: &[&str]) -> bool {
    path.segments.last().is_some_and(|last| names.iter().any(|name| last.ident == name))
}

fn is_doc(attribute: &Attribute) -> bool {
    attribute.path().is_ident("doc")
}

fn doc_line(attribute: &Attribute) -> Option<String> {
    if !is_doc(attribute) {
        return None;
    }
    let value = &attribute.meta.require_name_value().ok()?.value;
    let line: LitStr = syn::parse2(value.to_token_stream()).ok()?;
    Some(line.value().trim().to_owned())
}

/// The traits that the attribute names, if it is a `#[derive]`.
fn derived_traits(attribute: &Attribute) -> Option<Punctuated<syn::Path, Token![,]>> {
    if !attribute.path().is_ident("derive") {
        return None;
    }
    attribute.parse_args_with(Punctuated::parse_terminated).ok()
}
