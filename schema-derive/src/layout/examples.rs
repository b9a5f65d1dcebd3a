//! `#[example(Version, "hex", value)]`.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Expr, ExprStruct, Ident, LitStr, Member};

use super::model::{Example, Field};
use crate::syntax::{Axis, Entry, Mistakes};

pub(super) fn parse(
    entry: &Entry,
    axis: &Axis,
    layout: &Ident,
    fields: &[Field],
    mistakes: &mut Mistakes,
) -> Option<Example> {
    let parsed = entry.parse_list::<Expr>().ok().and_then(|parts| {
        let [version, hex, value] = <[Expr; 3]>::try_from(parts).ok()?.map(Expr::into_token_stream);
        Some((syn::parse2::<Ident>(version).ok()?, syn::parse2::<LitStr>(hex).ok()?, value))
    });
    let Some((version, hex, value)) = parsed else {
        mistakes.add(entry, "write `#[example(Version, \"hex bytes\", expected_value)]`");
        return None;
    };
    let digits: Vec<_> =
        hex.value().chars().filter(|c| !c.is_whitespace()).map(|c| c.to_digit(16)).collect();
    let byte = |pair: &[Option<u32>]| u8::try_from(pair[0]? << 4 | (*pair.get(1)?)?).ok();
    let bytes = digits.chunks(2).map(byte).collect::<Option<_>>();
    if bytes.is_none() {
        mistakes.add(&hex, "write each byte as two hex digits");
    }
    let version = axis.find(&version, mistakes)?;
    let is_lacked = |field: &&Field| {
        field.is_stored() && field.default.is_some() && !field.present.has(version)
    };
    let lacked: Vec<_> = fields.iter().filter(is_lacked).collect();
    Some(Example { version, bytes: bytes?, value: completed(value, layout, &lacked) })
}

/// Gives each literal of the layout the fields that the example's version lacks, unless it has them.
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
