//! An author's expression, and the variables that it names.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Expr, ExprLit, Ident, Lit};

/// An expression from a directive or a key.
#[derive(Clone)]
pub(crate) struct Code {
    pub(crate) written: Expr,
    /// The same with checked arithmetic, and with `__this` for `self`.
    pub(crate) runnable: TokenStream,
    pub(crate) sight: Sight,
    pub(crate) mentions: Vec<Mention>,
    /// The name of the field that its errors are blamed on. It is empty for the whole layout.
    pub(crate) owner: String,
}

/// Which variables an expression sees, and how.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sight {
    /// That of `#[br]`: the earlier fields and the arguments for reading, as values.
    Reader,
    /// That of `#[bw]`: the stored fields by reference, and as values the earlier temporary ones and
    /// the arguments for writing.
    Writer,
    /// That of `#[wire]`: what a reader sees, by reference.
    Wire,
}

#[derive(Clone)]
pub(crate) struct Mention {
    pub(crate) ident: Ident,
    pub(crate) variable: Variable,
    /// Whether the expression only looks at it, so that a value need not be cloned for it.
    pub(crate) is_only_borrowed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Variable {
    Field,
    Import,
    /// The whole value, which the author calls `self`.
    This,
    /// The reader or writer, under the name that `stream = ..` gives it.
    Stream,
}

impl Code {
    /// What the model and messages show of it.
    pub(crate) fn text(&self) -> String {
        self.written.to_token_stream().to_string()
    }

    pub(crate) fn is_fallible(&self) -> bool {
        any_token(self.runnable.clone(), &|token| is_punct(token, '?'))
    }

    /// The variables of this kind that it names.
    pub(crate) fn names(&self, variable: Variable) -> impl Iterator<Item = &Ident> {
        let mentions = self.mentions.iter().filter(move |mention| mention.variable == variable);
        mentions.map(|mention| &mention.ident)
    }

    pub(crate) fn names_field(&self, field: &Ident) -> bool {
        self.names(Variable::Field).any(|name| name == field)
    }

    pub(crate) fn names_any(&self, variable: Variable) -> bool {
        self.names(variable).next().is_some()
    }

    /// Its value, if it is a number that is written out.
    pub(crate) fn literal(&self) -> Option<usize> {
        let Expr::Lit(ExprLit { lit: Lit::Int(number), .. }) = &self.written else { return None };
        number.base10_parse().ok()
    }
}

pub(crate) fn is_punct(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character)
}

/// Whether any token passes the test, at any depth.
pub(crate) fn any_token(tokens: TokenStream, test: &impl Fn(&TokenTree) -> bool) -> bool {
    tokens.into_iter().any(|token| match &token {
        TokenTree::Group(group) => any_token(group.stream(), test),
        _ => test(&token),
    })
}

/// Whether the word stands anywhere among the tokens.
pub(crate) fn has_word(tokens: &impl ToTokens, word: &Ident) -> bool {
    let is_word = |token: &TokenTree| matches!(token, TokenTree::Ident(ident) if ident == word);
    any_token(tokens.to_token_stream(), &is_word)
}
