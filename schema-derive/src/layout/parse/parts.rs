//! The directives that mean the same wherever they stand: byte orders, assertions and conditions.

use quote::{ToTokens, format_ident, quote};
use syn::{Data, Expr, ExprLit, Ident, Lit};

use super::code::Vantage;
use super::directives::{BYTE_ORDERS, Directives, Target};
use crate::layout::model::{
    Assert, ByteOrder, Code, Condition, Fallback, Imports, Mirrored, Otherwise, Side, has_word,
};
use crate::paths::PRIVATE;
use crate::syntax::{Attributes, Mistakes, Packing, Setting};

/// Reports a directive that would make the writer differ from the reader.
pub(super) fn refuse_unmirrored(directive: &Setting, mistakes: &mut Mistakes) {
    let key = &directive.key;
    let message = format!(
        "the reader lacks this `{key}`, so the bytes would not read back; write it in `#[brw(..)]`"
    );
    mistakes.add(key, message);
}

/// `owner` is a name that no other byte order in the layout has.
pub(super) fn byte_order(
    directives: &Directives,
    owner: &str,
    vantage: &Vantage,
    mistakes: &mut Mistakes,
) -> Option<ByteOrder> {
    let for_writing = directives.any_of(Side::Write, BYTE_ORDERS);
    let for_reading = directives.any_of(Side::Read, BYTE_ORDERS);
    if let Some(for_writing) = for_writing
        && for_reading.is_none_or(|other| !other.has_value() && other.key != for_writing.key)
    {
        refuse_unmirrored(for_writing, mistakes);
    }

    let for_reading = for_reading?;
    if !for_reading.has_value() {
        let packing = if for_reading.key == "big" { Packing::Big } else { Packing::Little };
        return Some(ByteOrder { packing, is_big: None });
    }
    let code = is_big(for_reading, Side::Read, vantage, mistakes)?;
    let fallback = for_writing.and_then(|order| is_big(order, Side::Write, vantage, mistakes));
    let packing = Packing::Chosen(format_ident!("__order_of_{owner}"));
    Some(ByteOrder { packing, is_big: Some(Mirrored { code, fallback }) })
}

fn is_big(order: &Setting, side: Side, vantage: &Vantage, mistakes: &mut Mistakes) -> Option<Code> {
    let test = match order.name().as_str() {
        "big" => syn::parse_quote!(true),
        "little" => syn::parse_quote!(false),
        "is_big" => mistakes.keep(order.parse_value())?,
        _ => {
            let is_little: Expr = mistakes.keep(order.parse_value())?;
            syn::parse_quote!(!(#is_little))
        }
    };
    Some(vantage.code(test, side))
}

/// The assertions under `key`. One that is given for both sides is listed once, as the reader's.
pub(super) fn asserts(
    directives: &Directives,
    key: &str,
    vantage: &Vantage,
    mistakes: &mut Mistakes,
) -> Vec<Assert> {
    let for_reading = directives.on(Side::Read).map(|directive| (Side::Read, directive));
    let for_writing = directives.only_for_writing().map(|directive| (Side::Write, directive));
    let mut asserts = Vec::new();
    for (side, directive) in for_reading.chain(for_writing) {
        if directive.key == key
            && let Some(parts) = mistakes.keep(directive.parse_list::<Expr>())
            && let [test, message @ ..] = &parts[..]
        {
            let message = match message {
                [] => {
                    let text = format!("`{}` does not hold", test.to_token_stream());
                    quote!(#PRIVATE::String::from(#text))
                }
                [Expr::Lit(ExprLit { lit: Lit::Str(_), .. }), ..] => {
                    quote!(#PRIVATE::format!(#(#message),*))
                }
                [error, ..] => quote!(#PRIVATE::ToString::to_string(&(#error))),
            };
            let message = vantage.code(Expr::Verbatim(message), side);
            asserts.push(Assert { test: vantage.code(test.clone(), side), message });
        }
    }
    asserts
}

/// The test of an `if`, and its alternate.
pub(super) fn test_and_alternate(
    directive: &Setting,
    side: Side,
    vantage: &Vantage,
    mistakes: &mut Mistakes,
) -> Option<(Code, Option<Code>)> {
    let parts = mistakes.keep(directive.parse_list::<Expr>())?;
    let mut codes = parts.into_iter().map(|part| vantage.code(part, side));
    Some((codes.next()?, codes.next()))
}

/// The reader's `if`. `option` is the field, if it is an `Option` that the struct has.
pub(super) fn condition(
    directives: &Directives,
    option: Option<&Ident>,
    vantage: &Vantage,
    mistakes: &mut Mistakes,
) -> Option<Condition> {
    let mut parts_on =
        |side| test_and_alternate(directives.get(side, "if")?, side, vantage, mistakes);
    let (test, alternate) = parts_on(Side::Read)?;
    let fallback = match (parts_on(Side::Write), option) {
        (Some((test, _)), _) => Fallback::Test(Box::new(test)),
        (None, Some(option)) => Fallback::IsSome(option.clone()),
        (None, None) => Fallback::Always,
    };
    let otherwise =
        alternate.map_or(Otherwise::TypeDefault, |value| Otherwise::Alternate(Box::new(value)));
    Some(Condition { test, otherwise, fallback })
}

/// An `is_big` on a struct may name its fields. It is then that of each field after those, unless the
/// field has a byte order of its own. A tagged field has that of its section.
pub(super) fn hand_order_to_fields(
    directives: &mut Directives,
    imports: &Imports,
    data: &mut Data,
) {
    let (Data::Struct(data), Some(order)) =
        (data, directives.any_of(Side::Read, BYTE_ORDERS).cloned())
    else {
        return;
    };
    let is_named = |(place, field): &(usize, &syn::Field)| {
        let name = field.ident.clone().unwrap_or_else(|| format_ident!("self_{place}"));
        has_word(&order.tokens(), &name) && imports.find(&name).is_none()
    };
    let Some((last_named, _)) = data.fields.iter().enumerate().filter(is_named).last() else {
        return;
    };
    directives.split_off(BYTE_ORDERS);
    for field in data.fields.iter_mut().skip(last_named + 1) {
        // The field's mistakes are reported when it is parsed for good.
        let unheard = &mut Mistakes::default();
        let attributes =
            Attributes::sort(field.attrs.clone(), &["wire", "br", "bw", "brw"], unheard);
        let own = Directives::parse(&attributes, Target::Field, unheard);
        let is_tagged = !attributes.wire(&["tag"], unheard).is_empty();
        if !own.has(Side::Read, BYTE_ORDERS) && !is_tagged {
            field.attrs.push(syn::parse_quote!(#[br(#order)]));
        }
    }
}
