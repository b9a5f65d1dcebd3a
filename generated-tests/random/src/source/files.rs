//! The keys for offsets and transforms, and the directives for context.

use super::items::field_name;
use crate::model::{
    Base, Fact, Field, FieldId, Form, Layout, OffsetRule, SUM_MODULUS, Side, Source, Type,
};

/// How an expression names a flag. A key sees a field by reference, and so needs a `dereference`.
pub(super) fn flag(source: Source, dereference: &str) -> String {
    name(source, "flag", dereference)
}

/// The same for a number.
pub(super) fn number(source: Source, dereference: &str) -> String {
    name(source, "number", dereference)
}

fn name(source: Source, import: &str, dereference: &str) -> String {
    match source {
        Source::Field(field) => format!("{dereference}{}", field_name(field)),
        Source::Import => format!("{dereference}{import}"),
    }
}

/// The struct's directives for what it takes from its holder and from its fields.
pub(super) fn context(layout: &Layout) -> impl Iterator<Item = String> {
    let imports = layout.has_imports.then(|| "#[br(import(flag: bool, number: u8))]".to_owned());
    imports
        .into_iter()
        .chain(layout.big_flag.map(|source| format!("#[br(is_big = {})]", flag(source, ""))))
}

pub(super) fn arguments(field: &Field) -> Option<String> {
    let passed = field.arguments?;
    let tuple = format!("({}, {})", flag(passed.flag, ""), number(passed.number, ""));
    Some(match field.ty {
        Type::Vec(_) => format!("#[br(args {{ inner: {tuple} }})] "),
        _ => format!("#[br(args{tuple})] "),
    })
}

pub(super) fn transform(field: &Field) -> Option<String> {
    let is_transformed = field.forms.iter().any(|(_, form)| matches!(form, Form::Transformed(_)));
    is_transformed.then(|| "decode = crate::probe::expand, encode = crate::probe::shrink".into())
}

pub(super) fn fact(fact: Fact, target: FieldId) -> String {
    let target = field_name(target);
    let prefix = |side| if side == Side::Plain { "plain_" } else { "" };
    match fact {
        Fact::Offset(rule) => format!("offset_of = {target}{}", options(rule)),
        Fact::Length(side) => format!("{}length_of = {target}", prefix(side)),
        Fact::Checksum(side) => {
            let function = format!("|bytes| crate::probe::checksum(bytes) % {SUM_MODULUS}");
            format!("{}checksum_of = {target}, with = {function}", prefix(side))
        }
    }
}

fn options(OffsetRule { base, unit, multiple, null }: OffsetRule) -> String {
    let base = match base {
        Base::File(0) => None,
        Base::File(start) => Some(format!(", from = {start}")),
        Base::Layout => Some(", from = Self".into()),
        Base::Origin => Some(", from = origin".into()),
        Base::Here => Some(", from = here".into()),
    };
    let options = [
        base,
        (unit != 1).then(|| format!(", unit = {unit}")),
        (multiple != unit).then(|| format!(", multiple = {multiple}")),
        null.map(|null| format!(", null = {null}")),
    ];
    options.into_iter().flatten().collect()
}
