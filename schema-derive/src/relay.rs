//! How an item learns of its version axis.
//!
//! A macro sees only its own item, yet every item needs the list of versions. So the item takes a
//! detour of three steps:
//!
//! 1. `#[versions]` leaves a `macro_rules!` behind under the enum's name, and `#[layout(Patch)]`
//!    expands to a call of it: [`ask_axis`].
//! 2. That macro adds the runtime's path and a description of the axis, and calls [`forward`].
//! 3. `forward` puts `#[expand]` on the item, which has all that it needs: [`expand_item`].

use proc_macro2::{Group, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use syn::parse::{Parse, ParseStream, Parser};
use syn::{DeriveInput, Ident, Token};

use crate::dispatch::DispatchKind;
use crate::paths::{located_at, with_contents};
use crate::syntax::{Axis, Mistakes, Setting};
use crate::{dispatch, flags, layout};

/// If an item's options start with one of these words, the item names no axis.
const LEADING_OPTIONS: &[&str] = &[
    "little", "big", "bits", "serde", "visit", "crate", "id", "actions", "file", "u8", "u16",
    "u32", "u64",
];

/// The options that an axis would have had, and that an item without one gives itself.
const AXIS_OPTIONS: &[&str] = &["serde", "visit", "crate"];

/// Hands the item to the macro of its axis. `kind` is the name of the author's attribute.
pub(crate) fn ask_axis(kind: &str, options: TokenStream, item: &TokenStream) -> TokenStream {
    let leading_path = |input: ParseStream| {
        let path = input.call(syn::Path::parse_mod_style)?;
        input.parse::<TokenStream>()?;
        Ok(path)
    };
    let kind = Ident::new(kind, Span::call_site());
    if let Ok(axis) = leading_path.parse2(options.clone())
        && !LEADING_OPTIONS.iter().any(|option| axis.is_ident(option))
    {
        return quote!(#axis! { #[#kind(#options)] #item });
    }
    without_axis(&kind, options, item).unwrap_or_else(syn::Error::into_compile_error)
}

/// Skips the detour, and describes an axis that has no entries.
fn without_axis(
    kind: &Ident,
    options: TokenStream,
    item: &TokenStream,
) -> syn::Result<TokenStream> {
    let (axis_options, item_options): (Vec<_>, Vec<_>) = Setting::parse_all
        .parse2(options)?
        .into_iter()
        .partition(|option| option.is_one_of(AXIS_OPTIONS));
    let runtime = if let Some(path) = Setting::find(&axis_options, "crate") {
        path.tokens()
    } else {
        quote!(::actionwire_schema)
    };
    let axis = quote!([axis((#(#axis_options),*) {})]);
    let call = quote!(#kind(#runtime::Unversioned, #(#item_options),*));
    // As in `forward`, a `?` tells the macro that rustdoc is asking.
    Ok(quote! {
        #[cfg_attr(doc, #runtime::__private::expand([#runtime] #axis ? #call))]
        #[cfg_attr(not(doc), #runtime::__private::expand([#runtime] #axis #call))]
        #item
    })
}

/// Splits off the runtime's path, which comes first and in brackets.
pub(crate) fn split_runtime(input: TokenStream) -> (TokenStream, TokenStream) {
    let mut tokens = input.into_iter();
    match tokens.next() {
        Some(TokenTree::Group(path)) => (path.stream(), tokens.collect()),
        _ => Default::default(),
    }
}

/// Turns `[runtime] [axis(..)] #[kind(options)] item` into a use of `#[expand]`.
///
/// The new attribute is the next macro's call site, so it must lie where the author's attribute
/// does. If the `macro_rules!` wrote it, spans would run from one file into another and crash
/// incremental builds.
///
/// A macro cannot ask whether rustdoc is running it, and rustdoc gets more doc comments and other
/// era variants. So the attribute is written twice under `cfg_attr`, once with a `?` that says so.
pub(crate) fn forward(input: TokenStream) -> TokenStream {
    let (runtime, rest) = split_runtime(input);
    let mut tokens = rest.into_iter();
    let Some(axis) = tokens.next() else { return TokenStream::new() };
    let Some(pound) = tokens.next() else { return TokenStream::new() };
    let Some(TokenTree::Group(attribute)) = tokens.next() else { return TokenStream::new() };
    let item: TokenStream = tokens.collect();

    let place = attribute.span();
    let call = attribute.stream();
    let runtime = located_at(runtime, place);
    let expand =
        |mark| quote_spanned!(place=> #runtime::__private::expand([#runtime] #axis #mark #call));
    let for_rustdoc = expand(quote!(?));
    let for_rustc = expand(quote!());
    quote_spanned! {place=>
        #pound [cfg_attr(doc, #for_rustdoc)]
        #pound [cfg_attr(not(doc), #for_rustc)]
        #item
    }
}

/// `[axis(..)] kind(options) item`, with a `?` before the kind if rustdoc is asking.
struct Request {
    axis: Axis,
    kind: Ident,
    options: Vec<Setting>,
    item: DeriveInput,
}

impl Parse for Request {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let description: Group = input.parse()?;
        let is_for_rustdoc = input.parse::<Option<Token![?]>>()?.is_some();
        let kind = input.parse()?;
        let arguments;
        syn::parenthesized!(arguments in input);
        let axis_path = arguments.call(syn::Path::parse_mod_style)?;
        arguments.parse::<Option<Token![,]>>()?;
        let options = arguments.call(Setting::parse_all)?;
        let item = input.parse()?;
        let axis = Axis::from_description(axis_path, description.stream())?;
        Ok(Self { axis: Axis { is_for_rustdoc, ..axis }, kind, options, item })
    }
}

/// Gives the code for a [`Request`], followed by its mistakes.
pub(crate) fn expand_item(runtime: &TokenStream, request: TokenStream) -> syn::Result<TokenStream> {
    let Request { axis, kind, options, item } = syn::parse2(request)?;
    let mut mistakes = Mistakes::default();
    if !item.generics.params.is_empty() && kind != "layout" {
        mistakes.add(&item.generics, "only a layout can be generic; wrap the parameter in one");
    }
    let expansion = match kind.to_string().as_str() {
        "layout" => layout::expand(&axis, &options, item, &mut mistakes),
        "flags" => flags::expand(&axis, &options, item, &mut mistakes),
        "actions" => dispatch::expand(&axis, DispatchKind::Table, &options, item, &mut mistakes),
        _ => dispatch::expand(&axis, DispatchKind::Choice, &options, item, &mut mistakes),
    };
    Ok(mistakes.appended_to(expansion.finish(runtime, axis.serde)))
}

/// The detour through `macro_rules!` gives the author's names another hygiene than ours and
/// binrw's. This undoes that, and leaves errors pointing at the author's tokens.
pub(crate) fn at_call_site(tokens: TokenStream) -> TokenStream {
    let resolve = |mut token: TokenTree| {
        if let TokenTree::Group(group) = &token {
            token = with_contents(group, at_call_site(group.stream()));
        }
        token.set_span(token.span().resolved_at(Span::call_site()));
        token
    };
    tokens.into_iter().map(resolve).collect()
}
