//! Finds the variables that an expression names.
//!
//! An expression is any Rust, and may hold macros, so this goes by its tokens. A variable that is
//! found in vain costs only a binding that nothing uses.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Expr, Ident, Type};

use super::arithmetic;
use crate::layout::model::{
    BySide, Code, Field, Imports, Mention, Side, Sight, Variable, has_word, is_punct,
};
use crate::paths::{PRIVATE, with_contents};
use crate::syntax::{Mistakes, Setting};

/// The methods that start so may well take their receiver by value.
const CONSUMING: &[&str] =
    &["into", "try_into", "unwrap", "expect", "map", "and", "or", "ok", "filter", "zip", "flatten"];

/// All that the expressions of a layout can name.
pub(super) struct Names<'a> {
    /// The declared fields, in order.
    pub(super) fields: Vec<(Ident, Type)>,
    /// Whether it has an `order`, so that a field may be read before those that are declared earlier.
    pub(super) is_reordered: bool,
    pub(super) imports: &'a BySide<Imports>,
    pub(super) streams: &'a BySide<Option<Ident>>,
}

/// The place in a layout at which expressions stand.
#[derive(Clone)]
pub(super) struct Vantage<'a> {
    names: &'a Names<'a>,
    /// How many of the fields have been read.
    fields_read: usize,
    /// The field that they stand on.
    owner: Option<&'a Ident>,
}

impl<'a> Names<'a> {
    pub(super) fn at_start(&'a self) -> Vantage<'a> {
        Vantage { names: self, fields_read: 0, owner: None }
    }

    pub(super) fn at_end(&'a self) -> Vantage<'a> {
        Vantage { names: self, fields_read: self.fields.len(), owner: None }
    }

    pub(super) fn before_field(&'a self, place: usize) -> Vantage<'a> {
        Vantage { names: self, fields_read: place, owner: Some(&self.fields[place].0) }
    }
}

impl From<Side> for Sight {
    fn from(side: Side) -> Self {
        match side {
            Side::Read => Self::Reader,
            Side::Write => Self::Writer,
        }
    }
}

impl Vantage<'_> {
    /// The place just after the field.
    pub(super) fn after_field(&self) -> Self {
        Self { fields_read: self.fields_read + 1, ..self.clone() }
    }

    /// The value of a directive or a key.
    pub(super) fn value_of(
        &self,
        setting: &Setting,
        sight: impl Into<Sight>,
        mistakes: &mut Mistakes,
    ) -> Option<Code> {
        Some(self.code(mistakes.keep(setting.parse_value())?, sight))
    }

    /// The value of a `calc`, or of a `try_calc` without its `Result`.
    pub(super) fn calculation(
        &self,
        setting: &Setting,
        side: Side,
        mistakes: &mut Mistakes,
    ) -> Option<Code> {
        let mut code = self.value_of(setting, side, mistakes)?;
        if setting.key == "try_calc" {
            let runnable = &code.runnable;
            code.runnable = quote!(#PRIVATE::tried(#runnable)?);
        }
        Some(code)
    }

    pub(super) fn code(&self, written: Expr, sight: impl Into<Sight>) -> Code {
        let sight = sight.into();
        let integer_type = |name: &Ident| arithmetic::integer_name(self.resolve(name, sight)?.1?);
        let mut runnable = renaming_self(arithmetic::checked(&written, &integer_type));

        let mut mentions = Vec::new();
        self.add_mentions(runnable.clone(), sight, &mut mentions);
        if let Expr::Closure(closure) = &written {
            mentions.retain(|mention| !has_word(&closure.inputs, &mention.ident));
        }
        // In `#[wire]`, a name alone means the value, as in `when = flag`.
        if sight == Sight::Wire && matches!(written, Expr::Path(_)) && !mentions.is_empty() {
            runnable = quote_spanned!(written.span()=> *#runnable);
        }
        let owner = self.owner.map(Field::name_of).unwrap_or_default();
        Code { written, runnable, sight, mentions, owner }
    }

    /// The variable of this name, and its type if that is written down.
    fn resolve(&self, name: &Ident, sight: Sight) -> Option<(Variable, Option<&Type>)> {
        let Names { fields, is_reordered, imports, streams } = self.names;
        let side = if sight == Sight::Writer { Side::Write } else { Side::Read };
        let import = imports.on(side).find(name);
        if let Some(place) = fields.iter().position(|(field, _)| field == name) {
            let is_visible = match sight {
                Sight::Reader if !is_reordered => place < self.fields_read,
                // The checks report a field that comes too late.
                _ => import.is_none() || place < self.fields_read || side == Side::Write,
            };
            if is_visible {
                return Some((Variable::Field, Some(&fields[place].1)));
            }
        }
        if let Some(import) = import {
            Some((Variable::Import, Some(&import.ty)))
        } else if streams.on(side).as_ref() == Some(name) {
            Some((Variable::Stream, None))
        } else if name == "__this" {
            Some((Variable::This, None))
        } else {
            None
        }
    }

    fn add_mentions(&self, tokens: TokenStream, sight: Sight, mentions: &mut Vec<Mention>) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        for (at, token) in tokens.iter().enumerate() {
            let (before, after) = (&tokens[..at], &tokens[at + 1..]);
            match token {
                TokenTree::Group(group) => self.add_mentions(group.stream(), sight, mentions),
                TokenTree::Ident(ident) if may_be_variable(before, after) => {
                    self.add_mention(ident, sight, is_borrowed(before, after), mentions);
                }
                TokenTree::Literal(literal) => {
                    for ident in names_in_format(&literal.to_string()) {
                        self.add_mention(&ident, sight, false, mentions);
                    }
                }
                _ => {}
            }
        }
    }

    fn add_mention(&self, ident: &Ident, sight: Sight, is_borrowed: bool, all: &mut Vec<Mention>) {
        let Some((variable, _)) = self.resolve(ident, sight) else { return };
        match all.iter_mut().find(|mention| mention.ident == *ident) {
            Some(mention) => mention.is_only_borrowed &= is_borrowed,
            None => {
                all.push(Mention { ident: ident.clone(), variable, is_only_borrowed: is_borrowed });
            }
        }
    }
}

/// Whether a name between these tokens can be a variable, and is no member, function or part of a path.
pub(in crate::layout) fn may_be_variable(before: &[TokenTree], after: &[TokenTree]) -> bool {
    let is_member = match before {
        // After two dots it is the end of a range.
        [.., first, second] => is_punct(second, '.') && !is_punct(first, '.'),
        _ => false,
    };
    let ends_path = matches!(before, [.., first, _] if is_path_separator(first));
    let goes_on = match after {
        [TokenTree::Group(group), ..] => group.delimiter() == Delimiter::Parenthesis,
        [next, TokenTree::Group(_), ..] if is_punct(next, '!') => true,
        [next, ..] => is_path_separator(next),
        [] => false,
    };
    !is_member && !ends_path && !goes_on
}

/// Whether the token is the first half of `::`.
fn is_path_separator(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == ':' && punct.spacing() == Spacing::Joint)
}

/// Whether a variable between these tokens is only looked at.
fn is_borrowed(before: &[TokenTree], after: &[TokenTree]) -> bool {
    match after {
        [dot, TokenTree::Ident(member), rest @ ..] if is_punct(dot, '.') => {
            let member = member.to_string();
            let is_call = matches!(rest.first(), Some(TokenTree::Group(_)));
            !is_call || !CONSUMING.iter().any(|start| member.starts_with(start))
        }
        [dot, TokenTree::Literal(_), ..] if is_punct(dot, '.') => true,
        [TokenTree::Group(index), ..] if index.delimiter() == Delimiter::Bracket => true,
        _ => before.last().is_some_and(|last| is_punct(last, '&')),
    }
}

/// The names that a format string would capture, as in `"{name}"` and `"{name:x}"`.
fn names_in_format(literal: &str) -> Vec<Ident> {
    let names = literal.split('{').skip(1).filter_map(|rest| rest.split([':', '}']).next());
    names.filter_map(|name| syn::parse_str(name).ok()).collect()
}

/// The expression may be run where there is no `self`, so it gets a variable in its place.
fn renaming_self(tokens: TokenStream) -> TokenStream {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let rename = |(at, token): (usize, &TokenTree)| match token {
        TokenTree::Group(group) => with_contents(group, renaming_self(group.stream())),
        TokenTree::Ident(word)
            if word.unraw() == "self" && !tokens.get(at + 1).is_some_and(is_path_separator) =>
        {
            Ident::new("__this", word.span()).into()
        }
        _ => token.clone(),
    };
    tokens.iter().enumerate().map(rename).collect()
}
