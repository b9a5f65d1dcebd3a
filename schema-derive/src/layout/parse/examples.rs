//! `#[example(Version, "hex", value)]`.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::ParseStream;
use syn::{Expr, ExprStruct, Ident, LitStr, Member, Token};

use crate::layout::model::{Example, Field, Origin};
use crate::paths::with_contents;
use crate::syntax::{Axis, Mistakes, Setting, VersionSet};

const HEX_RADIX: u32 = 16;

struct WrittenExample {
    /// Empty in a layout that names no axis.
    versions: TokenStream,
    hex: LitStr,
    value: Expr,
}

impl WrittenExample {
    fn parse(input: ParseStream, axis: &Axis) -> syn::Result<Self> {
        let mut versions = TokenStream::new();
        if !axis.is_unversioned {
            while !input.peek(Token![,]) {
                input.parse::<TokenTree>()?.to_tokens(&mut versions);
            }
            input.parse::<Token![,]>()?;
        }
        let hex = input.parse()?;
        input.parse::<Token![,]>()?;
        let value = input.parse()?;
        input.parse::<Option<Token![,]>>()?;
        Ok(Self { versions, hex, value })
    }
}

pub(super) fn parse(
    attribute: &Setting,
    axis: &Axis,
    layout: &Ident,
    fields: &[Field],
    mistakes: &mut Mistakes,
) -> Option<Example> {
    let Ok(written) = attribute.parse_with(|input| WrittenExample::parse(input, axis)) else {
        let version = if axis.is_unversioned { "" } else { "Version, " };
        let message = format!("write `#[example({version}\"hex bytes\", expected_value)]`");
        mistakes.add(attribute, message);
        return None;
    };
    let bytes = bytes_of(&written.hex.value());
    if bytes.is_none() {
        mistakes.add(&written.hex, "write each byte as two hex digits");
    }
    let versions = if axis.is_unversioned {
        axis.all()
    } else {
        VersionSet::parse_tokens(written.versions, axis, mistakes)?
    };
    let absent: Vec<_> = fields
        .iter()
        .filter(|field| field.is_stored() && field.default.is_some())
        .filter(|field| !field.present.overlaps(versions) || field.origin != Origin::Declared)
        .filter(|field| matches!(field.member, Member::Named(_)))
        .collect();
    let value = complete_literals(written.value.into_token_stream(), layout, &absent);
    Some(Example { versions, bytes: bytes?, value })
}

/// Spaces mean nothing, and `00*12` is twelve zeros.
fn bytes_of(text: &str) -> Option<Vec<u8>> {
    let mut digits = String::new();
    for word in text.split_whitespace() {
        match word.split_once('*') {
            Some((repeated, times)) => {
                digits += &repeated.repeat(times.parse::<u16>().ok()?.into());
            }
            None => digits += word,
        }
    }
    let mut digits = digits.chars();
    let mut bytes = Vec::new();
    while let Some(high) = digits.next() {
        let low = digits.next()?;
        let byte = high.to_digit(HEX_RADIX)? * HEX_RADIX + low.to_digit(HEX_RADIX)?;
        bytes.push(u8::try_from(byte).ok()?);
    }
    Some(bytes)
}

/// Adds the `absent` fields to each struct literal of the layout in `value`, at any depth.
fn complete_literals(value: TokenStream, layout: &Ident, absent: &[&Field]) -> TokenStream {
    let mut tokens: Vec<TokenTree> = Vec::new();
    for token in value {
        let TokenTree::Group(group) = token else {
            tokens.push(token);
            continue;
        };
        let mut contents = complete_literals(group.stream(), layout, absent);
        if group.delimiter() == Delimiter::Brace && ends_in_name_of(layout, &tokens) {
            contents = with_absent_fields(contents, absent);
        }
        tokens.push(with_contents(&group, contents));
    }
    tokens.into_iter().collect()
}

fn ends_in_name_of(layout: &Ident, tokens: &[TokenTree]) -> bool {
    let is_colon = |token: &_| matches!(token, TokenTree::Punct(punct) if punct.as_char() == ':');
    match tokens {
        // After `::`, the same name is another type's or a variant's.
        [.., first, second, _] if is_colon(first) && is_colon(second) => false,
        [.., TokenTree::Ident(name)] => name == "Self" || name == layout,
        _ => false,
    }
}

/// `written` is what a literal has in its braces. One that ends in `..base` is complete already.
fn with_absent_fields(written: TokenStream, absent: &[&Field]) -> TokenStream {
    let Ok(ExprStruct { fields, dot2_token: None, .. }) = syn::parse2(quote!(Self { #written }))
    else {
        return written;
    };
    let is_written = |field: &Field| {
        fields
            .iter()
            .any(|value| matches!(&value.member, Member::Named(name) if *name == field.ident))
    };
    let added = absent.iter().filter(|field| !is_written(field)).map(|field| {
        let name = &field.ident;
        let default = field.default_function();
        quote!(#name: Self::#default(),)
    });
    quote!(#(#added)* #written)
}
