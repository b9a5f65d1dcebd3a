use std::fmt::Display;

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::Ident;

/// Collects every mistake in a definition, so that one compile reports them all.
#[derive(Default)]
pub(crate) struct Mistakes(Vec<syn::Error>);

impl Mistakes {
    /// The code that `expand` gives, and beside it the mistakes that it met.
    pub(crate) fn beside(expand: impl FnOnce(&mut Self) -> TokenStream) -> TokenStream {
        let mut mistakes = Self::default();
        let mut code = expand(&mut mistakes);
        code.extend(mistakes.0.into_iter().map(syn::Error::into_compile_error));
        code
    }

    pub(crate) fn add(&mut self, at: impl ToTokens, message: impl Display) {
        self.0.push(syn::Error::new_spanned(at, message));
    }

    pub(crate) fn keep<T>(&mut self, result: syn::Result<T>) -> Option<T> {
        result.map_err(|error| self.0.push(error)).ok()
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
}

/// The name of which `written` is most likely a misspelling.
pub(super) fn nearest<'a>(written: &str, known: &[&'a str]) -> Option<&'a str> {
    let distance = |name: &str| strsim::osa_distance(&written.to_lowercase(), &name.to_lowercase());
    let best = known.iter().copied().min_by_key(|name| distance(name))?;
    (distance(best) <= written.len().div_ceil(3)).then_some(best)
}
