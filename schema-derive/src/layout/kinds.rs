//! What a field is for, and which other fields it belongs with.

use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{Expr, Ident, LitInt, Token};

use super::directives::Directives;
use super::model::{Field, Kind, Purpose, Run};
use crate::paths::MODEL;
use crate::syntax::{Axis, ByVersion, Entry, Mistakes, Repr};

/// The keys that each say what a field is.
const EXCLUSIVE: &[&str] = &[
    "count_of",
    "length_of_rest",
    "length_of",
    "checksum_of",
    "padding_of",
    "id_of",
    "constant",
    "count",
    "tags",
    "tag",
];

/// Each key that goes with another, and an example of the two.
const COMPANIONS: &[[&str; 3]] = &[
    ["with", "checksum_of", "checksum_of(a..=b), with = crc32"],
    ["to", "padding_of", "padding_of(a..=b), to = 4"],
];

fn check_keys(wire: &[Entry], mistakes: &mut Mistakes) {
    let mut kinds = wire.iter().filter(|entry| EXCLUSIVE.iter().any(|key| entry.key == key));
    if let (Some(first), Some(second)) = (kinds.next(), kinds.next())
        && (first.key != "count_of" || second.key != "length_of_rest")
        && (second.key != "count_of" || first.key != "length_of_rest")
    {
        mistakes.add(
            &second.key,
            format!(
                "this field is a `{}` already; give `{}` a field of its own",
                first.key, second.key
            ),
        );
    }
    for [key, owner, example] in COMPANIONS {
        let found: Vec<_> =
            wire.iter().filter(|entry| entry.key == key || entry.key == owner).collect();
        if let [alone] = found[..] {
            mistakes
                .add(&alone.key, format!("`{owner}` and `{key}` go together, as in `{example}`"));
        }
    }
}

/// `a`, `a..`, `..b`, `a..b`, `a..=b` or `..`.
fn run(input: ParseStream, purpose: Purpose) -> syn::Result<Run> {
    let start: Option<Ident> = input.parse()?;
    if start.is_some() && input.is_empty() {
        return Ok(Run { purpose, end: start.clone(), start, has_end: true });
    }
    let has_end = input.parse::<Option<Token![..=]>>()?.is_some();
    if !has_end && input.parse::<Option<Token![..]>>()?.is_none() {
        return Err(input.error("name one field, or a run of them such as `a..=b` or `a..`"));
    }
    Ok(Run { purpose, start, end: input.parse()?, has_end })
}

/// The kinds that only the direct codec has.
fn direct_kind(wire: &[Entry], axis: &Axis, mistakes: &mut Mistakes) -> Option<Kind> {
    let entry = |name| wire.iter().find(|entry| entry.key == name);
    let own = wire.iter().find(|entry| EXCLUSIVE.iter().any(|key| entry.key == key))?;
    let purpose = match own.name().as_str() {
        "id_of" => return mistakes.keep(own.parse_with(Ident::parse)).map(Kind::Id),
        "count" => return mistakes.keep(own.parse_with(Expr::parse)).map(Kind::Computed),
        "tag" => return mistakes.keep(own.parse_with(LitInt::parse)).map(Kind::Tagged),
        "tags" => return Some(Kind::Tags),
        "constant" => return ByVersion::parse(own, axis, mistakes).map(Kind::Constant),
        "length_of" => Purpose::Length,
        "checksum_of" => Purpose::Checksum(mistakes.keep(entry("with")?.parse_with(Box::parse))?),
        "padding_of" => Purpose::Padding(mistakes.keep(entry("to")?.parse_with(LitInt::parse))?),
        _ => return None,
    };
    mistakes.keep(own.parse_with(|input| run(input, purpose))).map(Kind::OfRun)
}

pub(super) fn kind(
    wire: &[Entry],
    directives: &Directives,
    axis: &Axis,
    mistakes: &mut Mistakes,
) -> Kind {
    let entry = |name| wire.iter().find(|entry| entry.key == name);
    check_keys(wire, mistakes);
    let marks = [(entry("unlisted"), quote!(When)), (entry("unlisted_at_end"), quote!(AtEnd))];
    let mut marks = marks.into_iter().filter_map(|(entry, variant)| Some((entry?, variant)));
    let kind = if let Some(count_of) = entry("count_of") {
        let unlisted = marks.next().and_then(|(entry, variant)| {
            let counts = ByVersion::<Expr>::parse(entry, axis, mistakes)?;
            Some(counts.map(|count| quote!(#MODEL::Unlisted::#variant(#count))))
        });
        let unlisted = unlisted.unwrap_or_default().or(axis, quote!(#MODEL::Unlisted::Never));
        Kind::Count { lists: mistakes.keep(count_of.parse_list()).unwrap_or_default(), unlisted }
    } else if entry("length_of_rest").is_some() {
        Kind::LengthOfRest
    } else if let Some(kind) = direct_kind(wire, axis, mistakes) {
        kind
    } else if entry("retired").is_some() {
        Kind::Retired
    } else if entry("binrw").is_some() || directives.take_over() {
        Kind::Foreign
    } else if directives.has(&["args"]) {
        Kind::Nested
    } else {
        Kind::Value
    };
    for (stray, _) in marks {
        mistakes.add(
            &stray.key,
            format!("`{}` goes with `count_of`, and a count has one such mark", stray.key),
        );
    }
    kind
}

pub(super) fn find(fields: &[Field], name: &Ident, mistakes: &mut Mistakes) -> Option<usize> {
    let index = fields.iter().position(|field| field.ident == *name);
    if index.is_none() {
        mistakes.unknown("field", name, &fields.iter().map(Field::name).collect::<Vec<_>>());
    }
    index
}

/// Tells each list its count, each choice its id, and each tagged field its versions.
pub(super) fn link(fields: &mut [Field], mistakes: &mut Mistakes) {
    if let Some(section) =
        fields.iter().find(|field| matches!(field.kind, Kind::Tags)).map(|own| own.present)
    {
        for field in fields.iter_mut().filter(|field| matches!(field.kind, Kind::Tagged(_))) {
            field.present = field.present & section;
        }
    }
    for id in 0..fields.len() {
        let Kind::Id(name) = &fields[id].kind else { continue };
        let Some((choice, name)) = find(fields, name, mistakes).zip(Some(name.clone())) else {
            continue;
        };
        let Field { kind, reprs, .. } = &mut fields[choice];
        if matches!(kind, Kind::Value) && reprs.values().all(Repr::is_own) {
            *kind = Kind::Picked(id);
        } else {
            mistakes.add(
                &name,
                format!("`{name}` already has a way to be read; name a plain choice or table"),
            );
        }
    }
    for count in 0..fields.len() {
        let Kind::Count { lists, .. } = &fields[count].kind else { continue };
        for name in lists.clone() {
            let Some(list) = find(fields, &name, mistakes) else { continue };
            if matches!(fields[list].kind, Kind::Value) {
                fields[list].kind = Kind::Counted(count);
            } else {
                mistakes.add(
                    &name,
                    format!("`{name}` already has a way to be read; name a plain list"),
                );
            }
        }
    }
}
