//! The words in which rustdoc shows how an item lies on the wire.
//!
//! They are emitted only when rustdoc asks, and so cost an ordinary build nothing.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use crate::syntax::{Axis, ByVersion, VersionSet};

/// The operators that are set between spaces. Others could be a sign, a reference or a bracket.
const SPACED: &[&str] = &["==", "!=", "<=", ">=", "&&", "||", "=>", "+", "/", "%"];

/// A paragraph to follow a doc comment.
pub(crate) fn paragraph(text: &str) -> TokenStream {
    let lines = text.lines().map(|line| format!(" {line}"));
    quote!(#[doc = ""] #(#[doc = #lines])*)
}

/// A type or an expression as Markdown, with about the spaces that an author would write.
pub(crate) fn code(tokens: &impl ToTokens) -> String {
    let mut text = String::new();
    spell(tokens.to_token_stream(), &mut text);
    format!("`{}`", text.trim())
}

fn spell(tokens: TokenStream, text: &mut String) {
    let mut operator = String::new();
    for token in tokens {
        match token {
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Parenthesis => ("(", ")"),
                    Delimiter::Bracket => ("[", "]"),
                    Delimiter::Brace => ("{ ", " }"),
                    Delimiter::None => ("", ""),
                };
                text.push_str(open);
                spell(group.stream(), text);
                text.push_str(close);
            }
            TokenTree::Punct(punct) => {
                operator.push(punct.as_char());
                if punct.spacing() == Spacing::Alone {
                    let is_spaced = SPACED.contains(&operator.as_str());
                    if is_spaced {
                        text.push(' ');
                    }
                    text.push_str(&operator);
                    if is_spaced || operator.ends_with([',', ';']) {
                        text.push(' ');
                    }
                    operator.clear();
                }
            }
            word => {
                // A lifetime starts with a mark that is joined to its name.
                text.push_str(&std::mem::take(&mut operator));
                if text.ends_with(|last: char| last.is_alphanumeric() || "_)]".contains(last)) {
                    text.push(' ');
                }
                text.push_str(&word.to_string());
            }
        }
    }
}

/// Some versions, such as "from `V2`, before `V4`".
pub(crate) fn versions(axis: &Axis, versions: VersionSet) -> String {
    let mut phrases = Vec::new();
    for range in versions.ranges() {
        let first = &axis.names[range.start];
        phrases.push(match (range.start, axis.names.get(range.end)) {
            (0, None) => "in all versions".to_owned(),
            (_, None) => format!("from `{first}`"),
            (0, Some(next)) => format!("before `{next}`"),
            _ if range.len() == 1 => format!("in `{first}`"),
            (_, Some(next)) => format!("from `{first}` and before `{next}`"),
        });
    }
    phrases.join(", and ")
}

/// The values that the versions `among` have, each with its versions unless all have the same.
pub(crate) fn by_version(axis: &Axis, values: &ByVersion<String>, among: VersionSet) -> String {
    let mut phrases = Vec::new();
    for (arm, value) in values.iter() {
        if arm.includes(among) {
            return value.clone();
        }
        if arm.overlaps(among) {
            phrases.push(format!("{value} {}", versions(axis, arm & among)));
        }
    }
    phrases.join("; ")
}

/// A sentence on the versions that have something, if the item has versions at all.
pub(crate) fn presence(axis: &Axis, present: VersionSet) -> String {
    if axis.is_unversioned {
        String::new()
    } else {
        format!(" **Exists** {}.", versions(axis, present))
    }
}
