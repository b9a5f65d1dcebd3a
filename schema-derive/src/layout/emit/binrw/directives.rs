//! The author's directives, merged with ours. binrw refuses two of a kind, so where both have one
//! they are joined into one.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Expr;

use crate::layout::directives::Side;
use crate::layout::model::{Field, FieldKind, Layout};
use crate::paths::{DEFAULT, NONE, PRIVATE, SOME, VEC};
use crate::syntax::Setting;

/// The name of the reader or the writer in directives.
pub(super) fn stream(layout: &Layout, side: Side) -> TokenStream {
    layout.directives.get(side, "stream").map_or_else(|| quote!(__binrw_stream), Setting::tokens)
}

pub(super) fn on_struct(layout: &Layout) -> TokenStream {
    let for_reading = struct_directives(layout, Side::Read);
    let for_writing = struct_directives(layout, Side::Write);
    let [read_order, write_order] = [Side::Read, Side::Write].map(|side| byte_order(layout, side));
    quote!(#[br(#read_order #(#for_reading),*)] #[bw(#write_order #(#for_writing),*)])
}

/// The directive for the layout's byte order, unless the author has written one.
fn byte_order(layout: &Layout, side: Side) -> Option<TokenStream> {
    if layout.directives.packing_on(side).is_some() { None } else { layout.packing.directive() }
}

/// The variable in which binrw's derive has the byte order of the struct.
pub(super) fn struct_endian() -> TokenStream {
    quote!(__binrw_generated_var_endian)
}

fn struct_directives(layout: &Layout, side: Side) -> Vec<TokenStream> {
    let version = &layout.axis.variable;
    let axis = &layout.axis.path;
    let imports = layout.directives.get(side, "import").map(Setting::tokens);
    let stream = stream(layout, side);
    let mut directives = vec![quote!(import(#version: #axis, #imports)), quote!(stream = #stream)];

    for directive in layout.directives.on(side) {
        if !directive.is_one_of(&["import", "stream"]) {
            directives.push(directive.to_token_stream());
        }
    }
    if layout.needs_trial() {
        directives.push(match side {
            Side::Read => trial_of_reading(layout),
            Side::Write => trial_of_writing(layout),
        });
    }
    directives
}

/// An expression for the bytes of the `magic` that the struct reads, which are none if it has none.
pub(in crate::layout::emit) fn magic_bytes(layout: &Layout, endian: &TokenStream) -> TokenStream {
    let Some(magic) = layout.directives.get(Side::Read, "magic").map(Setting::tokens) else {
        return quote!(#VEC::new());
    };
    let is_reference = syn::parse2::<syn::LitByteStr>(magic.clone()).is_ok();
    let reference = if is_reference { magic } else { quote!(&#magic) };

    quote!(#PRIVATE::magic_bytes(#reference, #endian))
}

/// Tapes what is read, and holds it against what the value writes. binrw reads the magic before
/// the tape starts, so the trial is given that apart.
fn trial_of_reading(layout: &Layout) -> TokenStream {
    let stream = stream(layout, Side::Read);
    let version = &layout.axis.variable;
    let endian = struct_endian();
    let magic = magic_bytes(layout, &endian);
    quote! {
        map_stream = #PRIVATE::Erased::taping,
        assert(#PRIVATE::check_read(#stream, #endian, #magic, &self, #version)?, "the trial failed")
    }
}

/// Reads back what the value writes, and compares the two field by field.
fn trial_of_writing(layout: &Layout) -> TokenStream {
    let stream = stream(layout, Side::Write);
    let version = &layout.axis.variable;
    let on_the_wire = layout.stored().filter(|field| !field.directives.is_computed());
    let comparisons = on_the_wire.map(|field| {
        let ident = &field.ident;
        let name = field.name();
        let is_same = if field.spelling.is_float {
            quote!(#PRIVATE::SameBits::same_bits(&left.#ident, &right.#ident))
        } else {
            // A nested value that holds a NaN is not equal to itself, but prints the same.
            quote!(left.#ident == right.#ident || #PRIVATE::looks_same(&left.#ident, &right.#ident))
        };
        quote!(if !(#is_same) { return #SOME(#name); })
    });
    let differing = quote!(|left: &Self, right: &Self| { #(#comparisons)* #NONE });
    let endian = struct_endian();
    quote!(assert(#PRIVATE::check_write(#stream, #endian, self, #version, #differing)?, "the trial failed"))
}

/// The field's directives for one side.
pub(super) fn passed(field: &Field, side: Side) -> impl Iterator<Item = TokenStream> {
    field.directives.on(side).map(move |directive| naming_the_field(field, directive, side))
}

/// The directive, changed so that its error names the field.
fn naming_the_field(field: &Field, directive: &Setting, side: Side) -> TokenStream {
    let key = &directive.key;
    let value = directive.tokens();
    let name = field.name();
    let parts = directive.parse_list::<Expr>().unwrap_or_default();
    match (directive.name().as_str(), side, &parts[..]) {
        ("assert", _, [condition]) => {
            let message = format!("`{}` does not hold", condition.to_token_stream());
            quote!(#key(#condition, #PRIVATE::failed_assertion(#message, #name)))
        }
        ("assert", _, [condition, format @ Expr::Lit(_), arguments @ ..]) => {
            quote!(#key(#condition, #PRIVATE::failed_assertion(::std::format!(#format, #(#arguments),*), #name)))
        }
        ("if", Side::Read, [test, alternate @ ..]) => {
            let test = noted_test(field, test);
            quote!(#key(#test #(, #alternate)*))
        }
        ("try_calc", Side::Write, _) => {
            quote!(#key = (#value).map_err(|error| #PRIVATE::refused(error, #name)))
        }
        ("try_map", Side::Write, _) => {
            // binrw passes a field of the struct by reference, and a calculated one by value.
            let ty = &field.ty;
            let argument = if field.is_stored() { quote!(&#ty) } else { quote!(#ty) };
            quote!(#key = #PRIVATE::named_try_map::<#argument, _, _>(#name, #value))
        }
        _ => directive.to_token_stream(),
    }
}

/// The test of an `if`, with its result shown to a trace.
fn noted_test(field: &Field, test: &Expr) -> TokenStream {
    let name = field.name();
    quote!(#PRIVATE::note_if::<Self>(#name, #test))
}

/// The attributes of a field that binrw reads and writes by itself.
pub(super) fn on_field(layout: &Layout, field: &Field) -> TokenStream {
    let for_reading = field_directives(layout, field, Side::Read);
    let for_writing = field_directives(layout, field, Side::Write);
    quote!(#[br(#(#for_reading),*)] #[bw(#(#for_writing),*)])
}

fn field_directives(layout: &Layout, field: &Field, side: Side) -> Vec<TokenStream> {
    let name = field.name();
    let stream = stream(layout, side);
    let takes_version = matches!(field.kind, FieldKind::WithArguments);
    let mut directives = Vec::new();
    for directive in field.directives.on(side) {
        match directive.name().as_str() {
            // Ours take the place of these, below.
            "if" | "err_context" => {}
            "args" if takes_version => {}
            "count" => {
                let count = directive.tokens();
                directives.push(quote!(count = #PRIVATE::bounded_count(#stream, #count, #name)?));
            }
            _ => directives.push(naming_the_field(field, directive, side)),
        }
    }
    if takes_version {
        let version = &layout.axis.variable;
        let arguments = field.directives.get(side, "args").map(Setting::tokens);
        directives.push(quote!(args(#version, #arguments)));
    }
    if let Some(condition) = condition(layout, field, side) {
        directives.push(condition);
    }
    if side == Side::Read && !field.directives.is_computed() {
        let ident = &field.ident;
        directives.push(quote!(err_context(#PRIVATE::Step::Field(#name))));
        directives.push(quote!(assert(#PRIVATE::noted(#stream, #name, &#ident))));
    }
    directives
}

/// The author's `if(test, alternate)`, joined with the test for the versions that have the field.
fn condition(layout: &Layout, field: &Field, side: Side) -> Option<TokenStream> {
    let written = field.directives.get(side, "if");
    let Some(is_present) = layout.axis.test(field.present, layout.axis.all()) else {
        return written.map(|written| naming_the_field(field, written, side));
    };
    let parts: Vec<Expr> =
        written.and_then(|written| written.parse_list().ok()).unwrap_or_default();
    let test = match parts.first() {
        Some(written_test) if side == Side::Read => {
            let test = noted_test(field, written_test);
            quote!((#is_present) && #test)
        }
        Some(written_test) => quote!((#is_present) && (#written_test)),
        None => is_present.clone(),
    };
    if side == Side::Write {
        return Some(quote!(if(#test)));
    }
    let alternate = if let Some(written_alternate) = parts.get(1) {
        quote!(#written_alternate)
    } else {
        quote!(#DEFAULT::default())
    };
    let default = field.default_value(layout);
    Some(quote!(if(#test, if #is_present { #alternate } else { #default })))
}
