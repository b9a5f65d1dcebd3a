//! The serde attribute for a type that lacks serde's traits, or would lose something by them.
//!
//! The runtime's module `json::adapter` tells how the adapters fit together.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Expr, ExprLit, Ident, Lit, Type};

use super::Subject;
use super::derives::runtime_alias;
use crate::syntax::{Attributes, Spelling, held_type, type_head, type_inside};

/// The types for which the runtime has a form of its own.
const EXACT_TYPES: &[&str] =
    &["f32", "f64", "u128", "i128", "NonZeroU128", "NonZeroI128", "NullString", "NullWideString"];

/// With any of these keys of `#[serde(..)]`, the author has said how the value is stored.
const AUTHORS_KEYS: &[&str] = &["with", "serialize_with", "deserialize_with", "skip"];

/// serde has its traits for arrays up to this length.
const LONGEST_PLAIN_ARRAY: usize = 32;

/// The attribute for a field or a payload of `owner`. It is empty if the type's own traits will do.
pub(crate) fn serde_adapter(
    owner: Subject,
    ty: &Type,
    spelling: Spelling,
    attributes: &Attributes,
) -> TokenStream {
    let adapter = if spelling.is_float { Adapter::Exact } else { Adapter::of(ty) };
    if adapter.is_plain() || AUTHORS_KEYS.iter().any(|key| attributes.has_serde(key)) {
        return TokenStream::new();
    }
    let runtime = runtime_alias(owner.ident);
    let path = format!("{runtime}::json::With::<{}>", adapter.name(&runtime));

    // serde infers no bounds from a field that has `with`.
    let traits = format!("{runtime}::serde::Serialize + {runtime}::serde::de::DeserializeOwned");
    let parameters = owner.generics.into_iter().flat_map(syn::Generics::type_params);
    let bounds: Vec<_> = parameters
        .map(|parameter| &parameter.ident)
        .filter(|parameter| adapter.stores_plainly(parameter))
        .map(|parameter| format!("{parameter}: {traits}"))
        .collect();
    if bounds.is_empty() {
        return quote!(#[serde(with = #path)]);
    }
    let bounds = bounds.join(", ");
    quote!(#[serde(with = #path, bound = #bounds)])
}

/// One of the runtime's adapters.
enum Adapter<'a> {
    Plain(&'a Type),
    Exact,
    Each(Box<Self>),
    Tuple(Vec<Self>),
}

impl<'a> Adapter<'a> {
    fn of(ty: &'a Type) -> Self {
        match ty {
            Type::Group(group) => Self::of(&group.elem),
            Type::Paren(parenthesized) => Self::of(&parenthesized.elem),
            Type::Array(array) if !is_short(&array.len) => Self::Each(Self::of(&array.elem).into()),
            Type::Tuple(tuple) => {
                let members: Vec<_> = tuple.elems.iter().map(Self::of).collect();
                if members.iter().all(Self::is_plain) {
                    Self::Plain(ty)
                } else {
                    Self::Tuple(members)
                }
            }
            _ if is_exact(ty) => Self::Exact,
            _ => match held_type(ty).map(Self::of) {
                Some(held) if !held.is_plain() => Self::Each(held.into()),
                _ => Self::Plain(ty),
            },
        }
    }

    fn is_plain(&self) -> bool {
        matches!(self, Self::Plain(_))
    }

    /// Its type, by way of the name under which the runtime is imported.
    fn name(&self, runtime: &Ident) -> String {
        match self {
            Self::Plain(_) => format!("{runtime}::json::Plain"),
            Self::Exact => format!("{runtime}::json::Exact"),
            Self::Each(held) => format!("{runtime}::json::Each<{}>", held.name(runtime)),
            Self::Tuple(members) => {
                let names: Vec<_> = members.iter().map(|member| member.name(runtime)).collect();
                format!("({},)", names.join(", "))
            }
        }
    }

    /// Whether it needs serde's traits of this type parameter.
    fn stores_plainly(&self, parameter: &Ident) -> bool {
        match self {
            Self::Plain(ty) if type_inside(ty, "PhantomData").is_some() => false,
            Self::Plain(ty) => mentions(ty.to_token_stream(), parameter),
            Self::Exact => false,
            Self::Each(held) => held.stores_plainly(parameter),
            Self::Tuple(members) => members.iter().any(|member| member.stores_plainly(parameter)),
        }
    }
}

fn is_exact(ty: &Type) -> bool {
    let ty = type_inside(ty, "NonZero").unwrap_or(ty);
    type_head(ty).is_some_and(|head| EXACT_TYPES.iter().any(|name| head == name))
}

/// Whether serde is sure to know arrays of this length. The macro cannot see a constant's value.
fn is_short(length: &Expr) -> bool {
    let Expr::Lit(ExprLit { lit: Lit::Int(length), .. }) = length else { return false };
    length.base10_parse().is_ok_and(|length: usize| length <= LONGEST_PLAIN_ARRAY)
}

fn mentions(tokens: TokenStream, name: &Ident) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(ident) => ident == *name,
        TokenTree::Group(group) => mentions(group.stream(), name),
        _ => false,
    })
}
