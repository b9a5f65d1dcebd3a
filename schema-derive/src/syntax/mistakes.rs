//! The mistakes in a definition, and the advice that goes with them.

use std::fmt::Display;

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::Ident;

use super::usage;

/// A word counts as a misspelling if it has at most one wrong letter in so many.
const LETTERS_PER_TYPO: usize = 3;

/// Collects every mistake in a definition, so that one compile reports them all.
#[derive(Default)]
pub(crate) struct Mistakes(Vec<syn::Error>);

impl Mistakes {
    /// The code, followed by a compile error for each mistake.
    pub(crate) fn appended_to(self, mut code: TokenStream) -> TokenStream {
        code.extend(self.0.into_iter().map(syn::Error::into_compile_error));
        code
    }

    pub(crate) fn add(&mut self, at: impl ToTokens, message: impl Display) {
        self.0.push(syn::Error::new_spanned(at, message));
    }

    /// The value or, after noting the error, `None`.
    pub(crate) fn keep<T>(&mut self, result: syn::Result<T>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                self.0.push(error);
                None
            }
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    /// Reports a name that is none of `known`, with the nearest one or else all of them.
    pub(crate) fn unknown(&mut self, what: &str, name: &Ident, known: &[impl AsRef<str>]) {
        let written = name.to_string();
        let known: Vec<_> = known.iter().map(AsRef::as_ref).collect();
        let advice = match nearest(&written, &known) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None if known.is_empty() => "none is allowed here".to_owned(),
            None => format!("expected one of `{}`", known.join("`, `")),
        };
        self.add(name, format!("unknown {what} `{written}`; {advice}"));
    }

    /// The same for a word of the language, where one of another library has its own advice.
    pub(crate) fn unknown_word(&mut self, what: &str, word: &Ident, known: &[&str]) {
        match usage::instead_of(&word.to_string()) {
            Some(advice) => self.add(word, format!("unknown {what} `{word}`; {advice}")),
            None => self.unknown(what, word, known),
        }
    }
}

/// The name of which `written` is most likely a misspelling.
pub(super) fn nearest<'a>(written: &str, known: &[&'a str]) -> Option<&'a str> {
    let distance = |name: &str| strsim::osa_distance(&written.to_lowercase(), &name.to_lowercase());
    let best = known.iter().copied().min_by_key(|name| distance(name))?;
    if distance(best) <= written.len().div_ceil(LETTERS_PER_TYPO) { Some(best) } else { None }
}
