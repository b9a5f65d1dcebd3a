//! The paths by which generated code names the runtime crate and `core`.
//!
//! Generated code cannot rely on the author's imports, so it would have to spell every path in
//! full. Those paths would be a quarter of its tokens, and rustc resolves them all again after
//! every edit. So the emitters write one short word for each path, such as `__Some`, and
//! [`Expansion::finish`] gives the words their meaning:
//!
//! - Trait implementations, which are the bulk, go into a block that imports the words.
//! - Items that the author's code names cannot lie in a block. In them, each word is replaced by
//!   its full path.

use proc_macro2::{Group, Ident, Punct, Spacing, Span, TokenStream, TokenTree};
use quote::{ToTokens, TokenStreamExt, quote};

pub(crate) const SCHEMA: ShortPath = ShortPath::in_runtime("__schema", &[]);
pub(crate) const PRIVATE: ShortPath = ShortPath::in_runtime("__runtime", &["__private"]);
pub(crate) const MODEL: ShortPath = ShortPath::in_runtime("__model", &["model"]);
pub(crate) const BINRW: ShortPath = ShortPath::in_runtime("__binrw", &["binrw"]);
pub(crate) const REPR: ShortPath = ShortPath::in_runtime("__Repr", &["repr", "Repr"]);
pub(crate) const INFERRED: ShortPath = ShortPath::in_runtime("__Inferred", &["repr", "Own"]);
pub(crate) const FOOTPRINT: ShortPath = ShortPath::in_runtime("__Footprint", &["Footprint"]);
pub(crate) const SERDE: ShortPath = ShortPath::in_runtime("__serde", &["__private", "serde"]);
pub(crate) const JSON: ShortPath = ShortPath::in_runtime("__json", &["__private", "json"]);
pub(crate) const OPTION: ShortPath = ShortPath::in_core("__Option", &["option", "Option"]);
pub(crate) const SOME: ShortPath = ShortPath::in_core("__Some", &["option", "Option", "Some"]);
pub(crate) const NONE: ShortPath = ShortPath::in_core("__None", &["option", "Option", "None"]);
pub(crate) const RESULT: ShortPath = ShortPath::in_core("__Result", &["result", "Result"]);
pub(crate) const OK: ShortPath = ShortPath::in_core("__Ok", &["result", "Result", "Ok"]);
pub(crate) const ERR: ShortPath = ShortPath::in_core("__Err", &["result", "Result", "Err"]);
pub(crate) const DEFAULT: ShortPath = ShortPath::in_core("__Default", &["default", "Default"]);
pub(crate) const VEC: ShortPath = ShortPath::in_runtime("__Vec", &["__private", "Vec"]);

const ALL: &[ShortPath] = &[
    SCHEMA, PRIVATE, MODEL, BINRW, REPR, INFERRED, FOOTPRINT, SERDE, JSON, OPTION, SOME, NONE,
    RESULT, OK, ERR, DEFAULT, VEC,
];

/// These exist only if the runtime has its feature `serde`.
const OF_SERDE: &[ShortPath] = &[SERDE, JSON];

/// A word that stands for a path. As tokens it is that word.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ShortPath {
    word: &'static str,
    root: Root,
    segments: &'static [&'static str],
}

#[derive(Clone, Copy, PartialEq)]
enum Root {
    Runtime,
    Core,
}

impl ShortPath {
    const fn in_runtime(word: &'static str, segments: &'static [&'static str]) -> Self {
        Self { word, root: Root::Runtime, segments }
    }

    const fn in_core(word: &'static str, segments: &'static [&'static str]) -> Self {
        Self { word, root: Root::Core, segments }
    }

    /// Appends the whole path, as if it were written at `place`.
    fn append_in_full(self, runtime: &TokenStream, place: Span, tokens: &mut Vec<TokenTree>) {
        let root: &[&str] = match self.root {
            Root::Runtime => {
                tokens.extend(located_at(runtime.clone(), place));
                &[]
            }
            Root::Core => &["core"],
        };
        for segment in root.iter().chain(self.segments) {
            for spacing in [Spacing::Joint, Spacing::Alone] {
                let mut colon = Punct::new(':', spacing);
                colon.set_span(place);
                tokens.push(colon.into());
            }
            tokens.push(Ident::new(segment, place).into());
        }
    }
}

impl ToTokens for ShortPath {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.append(Ident::new(self.word, Span::call_site()));
    }
}

/// What a macro has emitted, still with short words for its paths.
#[derive(Default)]
pub(crate) struct Expansion {
    /// What must be visible where the author's item was.
    pub(crate) items: TokenStream,
    /// What works as well inside a block.
    pub(crate) implementations: TokenStream,
}

impl Expansion {
    pub(crate) fn of_items(items: TokenStream) -> Self {
        Self { items, implementations: TokenStream::new() }
    }

    /// The code for rustc. `runtime` is the path of the runtime crate, and may start with `$crate`.
    pub(crate) fn finish(self, runtime: &TokenStream, has_serde: bool) -> TokenStream {
        let Self { items, implementations } = self;
        let items = spell_out(items, runtime);
        if implementations.is_empty() {
            return items;
        }
        let imports = ALL.iter().filter(|path| has_serde || !OF_SERDE.contains(path)).map(|path| {
            let mut in_full = Vec::new();
            path.append_in_full(runtime, Span::call_site(), &mut in_full);
            quote!(#(#in_full)* as #path)
        });
        quote! {
            #items

            const _: () = {
                #[allow(unused_imports)]
                use {#(#imports),*};

                #implementations
            };
        }
    }
}

/// Replaces each short word in `code` by its path.
pub(crate) fn spell_out(code: TokenStream, runtime: &TokenStream) -> TokenStream {
    let mut tokens = Vec::new();
    for token in code {
        match &token {
            TokenTree::Group(group) => {
                tokens.push(with_contents(group, spell_out(group.stream(), runtime)));
            }
            TokenTree::Ident(ident) => {
                let name = ident.to_string();
                match ALL.iter().find(|path| path.word == name) {
                    Some(path) => path.append_in_full(runtime, ident.span(), &mut tokens),
                    None => tokens.push(token),
                }
            }
            _ => tokens.push(token),
        }
    }
    tokens.into_iter().collect()
}

/// The same brackets in the same place, around other tokens.
pub(crate) fn with_contents(group: &Group, contents: TokenStream) -> TokenTree {
    let mut refilled = Group::new(group.delimiter(), contents);
    refilled.set_span(group.span());
    refilled.into()
}

/// Moves tokens to another place in the source. They keep their meaning, as `$crate` needs.
pub(crate) fn located_at(tokens: TokenStream, place: Span) -> TokenStream {
    let locate = |mut token: TokenTree| {
        token.set_span(token.span().located_at(place));
        token
    };
    tokens.into_iter().map(locate).collect()
}
