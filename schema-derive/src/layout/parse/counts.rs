//! Recognises binrw's way to say that one field is the count of another.
//!
//! ```text
//! #[br(temp)] #[bw(calc = items.len() as u8)] count: u8,
//! #[br(count = count)] items: Vec<Item>,
//! ```
//!
//! That is `count_of`, and becomes it. Any other use of the field leaves it a temporary one.

use quote::ToTokens;
use syn::{Expr, Ident};

use crate::layout::model::{Assert, Code, Field, FieldKind, Storage};
use crate::paths::MODEL;
use crate::syntax::{Axis, ByVersion, Repr, type_head};

/// `asserts` are those of the layout. The lists are plain values afterwards, for `links` to find.
pub(super) fn recognise(fields: &mut [Field], asserts: &[Assert], axis: &Axis) {
    for index in 0..fields.len() {
        let Some(lists) = lists_counted_by(&fields[index], fields, asserts) else { continue };
        let count = &mut fields[index];
        if count.reprs.values().all(Repr::is_inferred) {
            let Ok(form) = Repr::new(count.ty.clone()) else { continue };
            count.reprs = ByVersion::always(axis, form);
        }
        let unlisted = ByVersion::always(axis, quote::quote!(#MODEL::Unlisted::Never));
        count.kind = FieldKind::Count { lists: lists.clone(), unlisted };
        for list in fields.iter_mut().filter(|field| lists.contains(&field.ident)) {
            list.kind = FieldKind::Value;
        }
    }
}

fn lists_counted_by(count: &Field, fields: &[Field], asserts: &[Assert]) -> Option<Vec<Ident>> {
    let Storage::Temporary(calculation) = &count.storage else { return None };
    let is_plain = matches!(count.kind, FieldKind::Value)
        && Repr::is_primitive(&count.ty)
        && count.when.is_none()
        && count.conversion.is_none()
        && count.asserts.is_empty();
    let is_its_list = |list: &&Field| {
        matches!(&list.kind, FieldKind::Computed(code) if is_value_of(code, &count.ident))
            && list.is_stored()
            && list.when.is_none()
            && list.present == count.present
    };
    let lists: Vec<_> = fields.iter().filter(is_its_list).map(|list| list.ident.clone()).collect();

    let codes = fields.iter().flat_map(Field::codes).chain(asserts.iter().flat_map(Assert::codes));
    let uses = codes.filter(|code| code.names_field(&count.ident)).count();
    let is_a_length = |code: &Code| lists.iter().any(|list| is_length_of(code, list, count));
    let is_count =
        is_plain && uses == lists.len() && calculation.as_deref().is_none_or(is_a_length);
    if is_count && !lists.is_empty() { Some(lists) } else { None }
}

fn is_value_of(code: &Code, count: &Ident) -> bool {
    let spellings = ["{}", "{}asusize", "usize::from({})", "{}asu64", "{}asu32"];
    spellings
        .iter()
        .any(|spelling| spelling.replace("{}", &count.to_string()) == compact(&code.written))
}

fn is_length_of(code: &Code, list: &Ident, count: &Field) -> bool {
    let Some(ty) = type_head(&count.ty) else { return false };
    let text = compact(&code.written).replace("self.", "");
    let text = text.strip_suffix(".unwrap()").unwrap_or(&text);
    let length = format!("{list}.len()");
    let spellings = [
        format!("{length}as{ty}"),
        format!("{length}as_"),
        format!("{ty}::try_from({length})"),
        format!("{length}.try_into()"),
    ];
    spellings.iter().any(|spelling| spelling == text)
}

fn compact(expression: &Expr) -> String {
    expression.to_token_stream().to_string().split_whitespace().collect()
}
