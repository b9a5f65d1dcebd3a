//! `#[example(Version, "hex", value)]`.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::ParseStream;
use syn::{Expr, ExprStruct, Ident, LitStr, Member, Token};

use super::model::{Example, Field};
use crate::syntax::{Axis, Entry, Mistakes, VersionSet};

pub(super) fn parse(
    entry: &Entry,
    axis: &Axis,
    layout: &Ident,
    fields: &[Field],
    mistakes: &mut Mistakes,
) -> Option<Example> {
    let parse = |input: ParseStream| {
        let mut versions = TokenStream::new();
        while !axis.is_none && !input.is_empty() && input.parse::<Option<Token![,]>>()?.is_none() {
            versions.extend([input.parse::<TokenTree>()?]);
        }
        let (hex, _, value, _) = (
            input.parse::<LitStr>()?,
            input.parse::<Token![,]>()?,
            input.parse::<Expr>()?,
            input.parse::<Option<Token![,]>>()?,
        );
        Ok((versions, hex, value.into_token_stream()))
    };
    let parsed = entry.parse_with(parse).ok();
    let Some((versions, hex, value)) = parsed else {
        let version = if axis.is_none { "" } else { "Version, " };
        mistakes.add(entry, format!("write `#[example({version}\"hex bytes\", expected_value)]`"));
        return None;
    };
    let bytes = bytes_of(&hex.value());
    if bytes.is_none() {
        mistakes.add(&hex, "write each byte as two hex digits");
    }
    let versions =
        if axis.is_none { axis.all() } else { VersionSet::parse_tokens(versions, axis, mistakes)? };
    let is_lacked = |field: &&Field| {
        field.is_stored() && field.default.is_some() && (field.present & versions).is_empty()
    };
    let lacked: Vec<_> = fields.iter().filter(is_lacked).collect();
    Some(Example { versions, bytes: bytes?, value: completed(value, layout, &lacked) })
}

/// Spaces mean nothing, and `00*12` is twelve zeros.
fn bytes_of(text: &str) -> Option<Vec<u8>> {
    let mut digits = String::new();
    for word in text.split_whitespace() {
        let (own, times) = word
            .split_once('*')
            .map_or(Some((word, 1)), |(own, times)| Some((own, times.parse::<u16>().ok()?)))?;
        digits += &own.repeat(times.into());
    }
    let digits: Vec<_> = digits.chars().map(|digit| digit.to_digit(16)).collect();
    digits.chunks(2).map(|pair| u8::try_from(pair[0]? << 4 | (*pair.get(1)?)?).ok()).collect()
}

/// Gives each literal of the layout the fields that the example's versions lack, unless it has them.
fn completed(value: TokenStream, layout: &Ident, lacked: &[&Field]) -> TokenStream {
    let mut tokens: Vec<TokenTree> = Vec::new();
    for token in value {
        let TokenTree::Group(group) = token else {
            tokens.push(token);
            continue;
        };
        let mut inside = completed(group.stream(), layout, lacked);
        // After `::`, the same name is another type's or a variant's.
        let is_own = match &tokens[..] {
            [.., TokenTree::Punct(first), TokenTree::Punct(second), _]
                if [first.as_char(), second.as_char()] == [':'; 2] =>
            {
                false
            }
            [.., TokenTree::Ident(name)] => name == "Self" || name == layout,
            _ => false,
        };
        if is_own
            && group.delimiter() == Delimiter::Brace
            && let Ok(ExprStruct { fields, dot2_token: None, .. }) =
                syn::parse2(quote!(Self { #inside }))
        {
            let is_named = |field: &Field| {
                fields.iter().any(
                    |named| matches!(&named.member, Member::Named(name) if *name == field.ident),
                )
            };
            let added = lacked.iter().filter(|field| !is_named(field)).map(|field| {
                let (name, default) = (&field.ident, field.default_function());
                quote!(#name: Self::#default(),)
            });
            inside = quote!(#(#added)* #inside);
        }
        let mut new = Group::new(group.delimiter(), inside);
        new.set_span(group.span());
        tokens.push(new.into());
    }
    tokens.into_iter().collect()
}
