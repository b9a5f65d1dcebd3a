//! The author's binrw directives, merged with ours: binrw refuses two of a kind.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Expr;

use crate::layout::directives::Side;
use crate::layout::model::{Field, Kind, Layout};
use crate::paths::{DEFAULT, NONE, PRIVATE, SOME, VEC};
use crate::syntax::Entry;

/// The name of the reader or the writer in directives.
pub(super) fn stream(layout: &Layout, side: Side) -> TokenStream {
    layout.directives.get(side, "stream").map_or_else(|| quote!(__binrw_stream), Entry::tokens)
}

pub(super) fn on_struct(layout: &Layout) -> TokenStream {
    let [reading, writing] = [Side::Read, Side::Write].map(|side| {
        let (version, axis, stream) =
            (&layout.axis.variable, &layout.axis.path, stream(layout, side));
        let imports = layout.directives.get(side, "import").map(Entry::tokens);
        let order = (!layout.directives.has_on(side, &["big", "little"]))
            .then(|| layout.packing.directive());
        let others = layout
            .directives
            .on(side)
            .filter(|entry| entry.key != "import" && entry.key != "stream");
        let trial = layout.needs_trial().then(|| trial(layout, side));
        let rest = order.into_iter().chain(others.map(ToTokens::to_token_stream)).chain(trial);
        quote!(import(#version: #axis, #imports), stream = #stream, #(#rest),*)
    });
    quote!(#[br(#reading)] #[bw(#writing)])
}

/// An expression for the bytes of the layout's own magic, if it reads one.
pub(super) fn magic_bytes(layout: &Layout) -> Option<TokenStream> {
    let magic = layout.directives.get(Side::Read, "magic")?.tokens();
    let borrow = syn::parse2::<syn::LitByteStr>(magic.clone()).is_err().then(|| quote!(&));
    let endian =
        layout.directives.order_on(Side::Read).unwrap_or_else(|| layout.packing.clone()).endian();
    Some(quote!(#PRIVATE::magic_bytes(#borrow #magic, #endian)))
}

fn trial(layout: &Layout, side: Side) -> TokenStream {
    let (stream, version) = (stream(layout, side), &layout.axis.variable);
    if side == Side::Read {
        let magic = magic_bytes(layout).unwrap_or_else(|| quote!(#VEC::new()));
        return quote! {
            map_stream = #PRIVATE::Erased::taping,
            assert(#PRIVATE::check_read(#stream, #magic, &self, #version)?, "the trial failed")
        };
    }
    let comparisons = layout.stored().filter(|field| !field.directives.is_computed()).map(|field| {
        let (ident, name) = (&field.ident, field.name());
        let is_same = if field.spelling.is_float {
            quote!(#PRIVATE::SameBits::same_bits(&left.#ident, &right.#ident))
        } else {
            quote!(left.#ident == right.#ident || #PRIVATE::looks_same(&left.#ident, &right.#ident))
        };
        quote!(if !(#is_same) { return #SOME(#name); })
    });
    let differing = quote!(|left: &Self, right: &Self| { #(#comparisons)* #NONE });
    quote!(assert(#PRIVATE::check_write(#stream, self, #version, #differing)?, "the trial failed"))
}

/// The field's directives for one side, with the field's name put into their errors.
pub(super) fn passed(field: &Field, side: Side) -> impl Iterator<Item = TokenStream> {
    field.directives.on(side).map(move |entry| with_name(field, entry, side))
}

fn with_name(field: &Field, entry: &Entry, side: Side) -> TokenStream {
    let (key, value, name, ty) = (&entry.key, entry.tokens(), field.name(), &field.ty);
    let parts = entry.parse_list::<Expr>().unwrap_or_default();
    match (entry.name().as_str(), side, &parts[..]) {
        ("assert", _, [condition]) => {
            let message = format!("`{}` does not hold", condition.to_token_stream());
            quote!(#key(#condition, #PRIVATE::failed_assertion(#message, #name)))
        }
        ("assert", _, [condition, format @ Expr::Lit(_), arguments @ ..]) => {
            quote!(#key(#condition, #PRIVATE::failed_assertion(::std::format!(#format, #(#arguments),*), #name)))
        }
        ("try_calc", Side::Write, _) => {
            quote!(#key = (#value).map_err(|error| #PRIVATE::refused(error, #name)))
        }
        ("try_map", Side::Write, _) => {
            let borrow = field.is_stored().then(|| quote!(&));
            quote!(#key = #PRIVATE::named_try_map::<#borrow #ty, _, _>(#name, #value))
        }
        _ => entry.to_token_stream(),
    }
}

/// The directives of a field that binrw reads and writes by itself.
pub(super) fn on_field(layout: &Layout, field: &Field) -> TokenStream {
    let [reading, writing] = [Side::Read, Side::Write].map(|side| {
        let (ident, name, stream) = (&field.ident, field.name(), stream(layout, side));
        let mut directives = Vec::new();
        for entry in field.directives.on(side) {
            let value = entry.tokens();
            match entry.name().as_str() {
                "if" | "err_context" => {}
                "args" if matches!(field.kind, Kind::Nested) => {}
                "count" => directives
                    .push(quote!(count = #PRIVATE::bounded_count(#stream, #value, #name)?)),
                _ => directives.push(with_name(field, entry, side)),
            }
        }
        if matches!(field.kind, Kind::Nested) {
            let (version, arguments) =
                (&layout.axis.variable, field.directives.get(side, "args").map(Entry::tokens));
            directives.push(quote!(args(#version, #arguments)));
        }
        directives.extend(condition(layout, field, side));
        if side == Side::Read && !field.directives.is_computed() {
            directives.push(quote!(err_context(#PRIVATE::Step::Field(#name))));
            directives.push(quote!(assert(#PRIVATE::noted(#stream, #name, &#ident))));
        }
        quote!(#(#directives),*)
    });
    quote!(#[br(#reading)] #[bw(#writing)])
}

/// The author's `if`, joined with the test for the versions that have the field.
fn condition(layout: &Layout, field: &Field, side: Side) -> Option<TokenStream> {
    let written = field.directives.get(side, "if");
    let Some(present) = layout.axis.test(field.present, layout.axis.all()) else {
        return written.map(ToTokens::to_token_stream);
    };
    let parts = written.and_then(|entry| entry.parse_list::<Expr>().ok()).unwrap_or_default();
    let test = parts.first().map_or_else(|| present.clone(), |own| quote!((#present) && (#own)));
    if side == Side::Write {
        return Some(quote!(if(#test)));
    }
    let alternate =
        parts.get(1).map_or_else(|| quote!(#DEFAULT::default()), ToTokens::to_token_stream);
    let default = field.default_value(layout);
    Some(quote!(if(#test, if #present { #alternate } else { #default })))
}
