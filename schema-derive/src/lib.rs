//! The macros of `actionwire-schema`. Depend on that crate, which re-exports them.
//!
//! A macro sees only its own item, yet every item needs the list of versions. So `#[versions]`
//! leaves behind a `macro_rules!` under the enum's name, and the other attributes expand to a call
//! of it, which hands the list, the runtime's path and the item on to `#[expand]`. From there each kind of item is parsed
//! into a model, checked, and emitted.

mod dispatch;
mod emit;
mod flags;
mod layout;
mod layout_tests;
mod paths;
mod syntax;
mod versions;
mod visit;

use proc_macro::TokenStream;
use proc_macro2::{Group, Span, TokenTree};
use quote::{quote, quote_spanned};
use syn::parse::{ParseStream, Parser};
use syn::{DeriveInput, Ident, Token};

use crate::paths::{located_at, with_runtime};
use crate::syntax::{Axis, Entry, Mistakes};

/// Declares a format's version axis: an enum with one variant per layout change, oldest first.
///
/// | Option | Effect |
/// |---|---|
/// | `eras` | Generates a variant of every layout for each version. |
/// | `serde` | Derives `Serialize` and `Deserialize` for every layout. |
/// | `crate = path` | Where `actionwire_schema` is, for this axis and all that is declared on it. |
/// | `little`, `big`, `bits = MsbFirst` | The format's packing; `little` if none is given. |
/// | `numbered`, `from_str` | Its entries carry numbers, and it parses from any release's. |
/// | `0..=12` | It has an entry for each of these numbers, `V0` to `V12`. |
/// | `meta(Type)` | Each entry has a `#[meta(value)]`. |
///
/// `#[label("1.14b")]` on a variant says how users write it. `#[common { .. }]` on the enum declares
/// fields that a layout takes by giving `_` as their type.
#[proc_macro_attribute]
pub fn versions(options: TokenStream, item: TokenStream) -> TokenStream {
    let item = syn::parse_macro_input!(item as DeriveInput);
    Mistakes::beside(|mistakes| versions::expand(options.into(), item, mistakes)).into()
}

/// Declares a struct's wire layout in every version of an axis: `#[layout(Patch)]`. A format
/// with one version names none.
///
/// | On a field, in `#[wire(..)]` | Effect |
/// |---|---|
/// | `since = V`, `until = V`, `only(A..B \| C)` | The versions that have the field. |
/// | `when = expr` | It is there only if this test of earlier fields holds. |
/// | `retired` | No version has it any more. |
/// | `default`, `default = expr` | Its value in the others. |
/// | `repr(u8)`, `repr(..V => u8, _ => u16)` | Its wire form. |
/// | `kept` | It only serves to write the same bytes again. |
/// | `float`, `optional` | Its type is a float or an `Option`, though not spelled so. |
/// | `count_of = list`, `unlisted = N`, `unlisted_at_end = N` | It is a later list's count. |
/// | `length_of_rest` | It is the number of bytes after it. |
/// | `length_of(a..=b)` | It is the number of bytes in these fields, and bounds them. |
/// | `checksum_of(a..=b), with = function` | It is their checksum. |
/// | `padding_of(a..=b), to = N` | It is the zeros that fill them up to a multiple of `N`. |
/// | `id_of = choice` | It is the id of a later choice or table. |
/// | `constant = value` | It always has this value. |
/// | `count = expr` | It is a list whose count follows from earlier fields. |
/// | `tags(Count, Tag, Length)`, `tag = N` | It is where tagged fields lie, or is one of them. |
/// | `binrw` | It is read through `BinRead` and `BinWrite`. |
/// | `sample = function` | Its test values. |
///
/// The struct takes `#[size(..)]`, `#[example(..)]`, `#[unconfirmed("..")]`, `#[meta(..)]` and
/// `#[wire(order(..), sample = .., upgrade = ..)]`. Both take binrw's `#[br]`, `#[bw]` and `#[brw]`.
#[proc_macro_attribute]
pub fn layout(options: TokenStream, item: TokenStream) -> TokenStream {
    through_axis("layout", options, item)
}

/// Declares the table that maps ids to actions: `#[actions(Patch, id = u8)]`.
///
/// Each variant wraps a layout and has an `#[id(0x10)]` or `#[id(..V => 0x1D, _ => 0x1E)]`. One
/// marked `#[raw]` wraps `Undecoded` instead. Further options are `nested(Type, ..)` for more types in
/// the era modules, `reexport`, `meta(Type)` and `shared(field: Type)`. On a variant, `#[sub_id(0xFF)]` names a
/// byte after the id that picks it, and `#[shared(field = function)]` works a shared field out.
#[proc_macro_attribute]
pub fn actions(options: TokenStream, item: TokenStream) -> TokenStream {
    through_axis("actions", options, item)
}

/// Declares a tagged choice for use as a field: `#[choice(Patch, id = u2)]`.
///
/// Each variant has an `#[id(..)]` and at most one field, whose form `#[wire(repr(..))]` on the
/// variant sets. The first variant is the default. Here and in a table, `#[id(_)]` takes every other
/// id, and `#[wire(last)]` ends a list.
#[proc_macro_attribute]
pub fn choice(options: TokenStream, item: TokenStream) -> TokenStream {
    through_axis("choice", options, item)
}

/// Turns a list of flags into a set type: `#[flags(Patch, u16)]`.
///
/// Each variant has a `#[bit(3)]` or `#[bit(..V => 9, _ => 10)]` and becomes a constant in upper
/// case. Bits without a name are kept. `#[formerly_unnamed]` makes a flag answer to its number in
/// stored JSON.
#[proc_macro_attribute]
pub fn flags(options: TokenStream, item: TokenStream) -> TokenStream {
    through_axis("flags", options, item)
}

fn through_axis(kind: &str, options: TokenStream, item: TokenStream) -> TokenStream {
    let (options, item) =
        (proc_macro2::TokenStream::from(options), proc_macro2::TokenStream::from(item));
    let leading_path = |input: ParseStream| {
        let path = input.call(syn::Path::parse_mod_style)?;
        input.parse::<proc_macro2::TokenStream>().map(|_| path)
    };
    let kind = Ident::new(kind, Span::call_site());
    match leading_path.parse2(options.clone()) {
        Ok(axis) if !OPTIONS.iter().any(|option| axis.is_ident(option)) => {
            quote!(#axis! { #[#kind(#options)] #item })
        }
        _ => without_axis(&kind, options, &item).unwrap_or_else(syn::Error::into_compile_error),
    }
    .into()
}

/// What can stand where the name of an axis would.
const OPTIONS: &[&str] = &[
    "little", "big", "bits", "serde", "visit", "crate", "id", "actions", "u8", "u16", "u32", "u64",
];

fn without_axis(
    kind: &Ident,
    options: proc_macro2::TokenStream,
    item: &proc_macro2::TokenStream,
) -> syn::Result<proc_macro2::TokenStream> {
    let (own, options): (Vec<_>, Vec<_>) = Entry::parse_all
        .parse2(options)?
        .into_iter()
        .partition(|option| ["serde", "visit", "crate"].iter().any(|key| option.key == key));
    let runtime = own.iter().find(|option| option.key == "crate");
    let runtime = runtime.map_or_else(|| quote!(::actionwire_schema), Entry::tokens);
    let call = quote!([axis((#(#own),*) {})] #kind(#runtime::Unversioned, #(#options),*));
    Ok(quote!(#[#runtime::__private::expand([#runtime] #call)] #item))
}

/// Splits off the runtime's path, which comes first and in brackets.
fn split_runtime(input: TokenStream) -> (proc_macro2::TokenStream, proc_macro2::TokenStream) {
    let mut tokens = proc_macro2::TokenStream::from(input).into_iter();
    match tokens.next() {
        Some(TokenTree::Group(path)) => (path.stream(), tokens.collect()),
        _ => Default::default(),
    }
}

/// Turns `[runtime] [axis(..)] #[kind(options)] item` into a use of `#[expand]`.
///
/// That attribute is the next macro's call site, so it must lie at the author's own. If the
/// `macro_rules!` wrote it, spans would run from one file into another and crash incremental builds.
#[doc(hidden)]
#[proc_macro]
pub fn forward(input: TokenStream) -> TokenStream {
    let (runtime, rest) = split_runtime(input);
    let mut tokens = rest.into_iter();
    let (Some(axis), Some(pound), Some(TokenTree::Group(call))) =
        (tokens.next(), tokens.next(), tokens.next())
    else {
        return TokenStream::new();
    };
    let (place, call) = (call.span(), call.stream());
    let runtime = located_at(runtime, place);
    let expand = |reader| quote_spanned!(place=> #runtime::__private::expand([#runtime] #axis #reader #call));
    let (for_rustdoc, for_rustc) = (expand(quote!(?)), expand(quote!()));
    quote_spanned!(place=> #pound [cfg_attr(doc, #for_rustdoc)] #pound [cfg_attr(not(doc), #for_rustc)] #(#tokens)*).into()
}

/// Takes `[runtime] [axis(..)] kind(options)`, and the item.
#[doc(hidden)]
#[proc_macro_attribute]
pub fn expand(call: TokenStream, item: TokenStream) -> TokenStream {
    let (runtime, mut input) = split_runtime(call);
    input.extend(proc_macro2::TokenStream::from(item));
    let code = with_runtime(runtime, || expand_item.parse2(rehome(input)));
    code.unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Gives the code as a string, for review: `Patch! { @layout(Patch) struct .. }`.
#[doc(hidden)]
#[proc_macro]
pub fn expansion(input: TokenStream) -> TokenStream {
    let (runtime, input) = split_runtime(input);
    let code = with_runtime(runtime, || expand_item.parse2(input)).map(|code| code.to_string());
    code.map_or_else(syn::Error::into_compile_error, |code| quote!(#code)).into()
}

/// Takes `[runtime] Layout, ..`, for `generated_tests!`.
#[doc(hidden)]
#[proc_macro]
pub fn layout_tests(input: TokenStream) -> TokenStream {
    let (runtime, input) = split_runtime(input);
    let code = with_runtime(runtime, || layout_tests::expand.parse2(input));
    code.unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Takes `[axis(..)] kind(options) item`, with a `?` before the kind if rustdoc is asking.
fn expand_item(input: ParseStream) -> syn::Result<proc_macro2::TokenStream> {
    let description: Group = input.parse()?;
    let is_for_rustdoc = input.parse::<Option<Token![?]>>()?.is_some();
    let kind: Ident = input.parse()?;
    let options;
    syn::parenthesized!(options in input);
    let path = options.call(syn::Path::parse_mod_style)?;
    options.parse::<Option<Token![,]>>()?;
    let options = options.call(Entry::parse_all)?;
    let item: DeriveInput = input.parse()?;
    let axis = Axis { is_for_rustdoc, ..Axis::from_description(path, description.stream())? };

    Ok(Mistakes::beside(|mistakes| {
        if !item.generics.params.is_empty() && kind != "layout" {
            mistakes.add(&item.generics, "only a layout can be generic; wrap the parameter in one");
        }
        match kind.to_string().as_str() {
            "layout" => layout::expand(&axis, &options, item, mistakes),
            "flags" => flags::expand(&axis, &options, item, mistakes),
            "actions" => dispatch::expand(&axis, dispatch::Kind::Table, &options, item, mistakes),
            _ => dispatch::expand(&axis, dispatch::Kind::Choice, &options, item, mistakes),
        }
    }))
}

/// The detour through `macro_rules!` gives the author's names another hygiene than ours and
/// binrw's. This undoes that, and leaves errors pointing at the author's tokens.
fn rehome(tokens: proc_macro2::TokenStream) -> proc_macro2::TokenStream {
    let rehome_token = |mut token: TokenTree| {
        let span = token.span().resolved_at(Span::call_site());
        if let TokenTree::Group(group) = &token {
            token = Group::new(group.delimiter(), rehome(group.stream())).into();
        }
        token.set_span(span);
        token
    };
    tokens.into_iter().map(rehome_token).collect()
}
