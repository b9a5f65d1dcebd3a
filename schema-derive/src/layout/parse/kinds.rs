//! What a field is for, as far as its keys say.

use quote::quote;
use syn::parse::ParseStream;
use syn::{Expr, Ident, Token};

use super::code::Vantage;
use crate::layout::model::{FieldKind, Run, RunExtent, RunPurpose, Sight};
use crate::paths::MODEL;
use crate::syntax::{Axis, ByVersion, Mistakes, Setting};

/// The keys that each say what a field is, so that a field has at most one of them.
const KIND_KEYS: &[&str] = &[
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
    "offset_of",
    "plain_length_of",
    "plain_checksum_of",
];

/// The keys by which a count can announce that no list follows.
const UNLISTED_KEYS: &[&str] = &["unlisted", "unlisted_at_end"];

/// Two keys of which neither goes without the other.
struct KeyPair {
    main: &'static str,
    companion: &'static str,
    example: &'static str,
}

const KEY_PAIRS: &[KeyPair] = &[
    KeyPair { main: "checksum_of", companion: "with", example: "checksum_of(a..=b), with = crc32" },
    KeyPair { main: "padding_of", companion: "to", example: "padding_of(a..=b), to = 4" },
];

/// `None` for a plain value. Lists and choices are that until `links` tells them their counts and ids.
pub(super) fn parse(
    wire: &[Setting],
    vantage: &Vantage,
    axis: &Axis,
    mistakes: &mut Mistakes,
) -> Option<FieldKind> {
    check_keys(wire, mistakes);
    let key = wire.iter().find(|setting| setting.is_one_of(KIND_KEYS))?;
    if key.key == "count" {
        return Some(FieldKind::Computed(Box::new(vantage.value_of(
            key,
            Sight::Wire,
            mistakes,
        )?)));
    }
    declared_kind(key, wire, axis, mistakes)
}

fn check_keys(wire: &[Setting], mistakes: &mut Mistakes) {
    let among = |keys: &[&str]| -> Vec<&Ident> {
        wire.iter().filter(|setting| setting.is_one_of(keys)).map(|setting| &setting.key).collect()
    };
    if let [first, second, ..] = among(KIND_KEYS)[..] {
        let message =
            format!("this field is a `{first}` already; give `{second}` a field of its own");
        mistakes.add(second, message);
    }
    for KeyPair { main, companion, example } in KEY_PAIRS {
        // A `with` may also belong to a checksum of plain bytes.
        if let [alone] = among(&[main, companion])[..]
            && alone != "with"
        {
            mistakes
                .add(alone, format!("`{main}` and `{companion}` go together, as in `{example}`"));
        }
    }
    let allowed_marks = usize::from(Setting::find(wire, "count_of").is_some());
    for stray in among(UNLISTED_KEYS).into_iter().skip(allowed_marks) {
        mistakes
            .add(stray, format!("`{stray}` goes with `count_of`, and a count has one such mark"));
    }
}

/// The kind that one of [`KIND_KEYS`] declares. `None` after a mistake.
fn declared_kind(
    key: &Setting,
    wire: &[Setting],
    axis: &Axis,
    mistakes: &mut Mistakes,
) -> Option<FieldKind> {
    Some(match key.name().as_str() {
        "count_of" => count(key, wire, axis, mistakes),
        "id_of" => FieldKind::Id(mistakes.keep(key.parse_value())?),
        "tag" => FieldKind::Tagged(mistakes.keep(key.parse_value())?),
        "tags" => FieldKind::Tags,
        "constant" => FieldKind::Constant(ByVersion::parse(key, axis, mistakes)?),
        "length_of_rest" => {
            FieldKind::OfRun(Run { purpose: RunPurpose::Length, extent: RunExtent::Rest })
        }
        "length_of" => of_run(key, RunPurpose::Length, mistakes)?,
        "checksum_of" => {
            let function = Setting::value_of(wire, "with", mistakes)?;
            of_run(key, RunPurpose::Checksum(function), mistakes)?
        }
        "padding_of" => {
            let multiple = Setting::value_of(wire, "to", mistakes)?;
            of_run(key, RunPurpose::Padding(multiple), mistakes)?
        }
        _ => return None,
    })
}

fn count(count_of: &Setting, wire: &[Setting], axis: &Axis, mistakes: &mut Mistakes) -> FieldKind {
    let mut unlisted = ByVersion::default();
    if let Some(mark) = wire.iter().find(|setting| setting.is_one_of(UNLISTED_KEYS))
        && let Some(counts) = ByVersion::<Expr>::parse(mark, axis, mistakes)
    {
        let variant = if mark.key == "unlisted" { quote!(When) } else { quote!(AtEnd) };
        unlisted = counts.map(|count| quote!(#MODEL::Unlisted::#variant(#count)));
    }
    FieldKind::Count {
        lists: mistakes.keep(count_of.parse_list()).unwrap_or_default(),
        unlisted: unlisted.or(axis, quote!(#MODEL::Unlisted::Never)),
    }
}

fn of_run(key: &Setting, purpose: RunPurpose, mistakes: &mut Mistakes) -> Option<FieldKind> {
    let extent = mistakes.keep(key.parse_with(run_extent))?;
    Some(FieldKind::OfRun(Run { purpose, extent }))
}

/// `a`, `a..`, `..b`, `a..b`, `a..=b` or `..`.
fn run_extent(input: ParseStream) -> syn::Result<RunExtent> {
    let start: Option<Ident> = input.parse()?;
    if start.is_some() && input.is_empty() {
        return Ok(RunExtent::Named { end: start.clone(), start, includes_end: true });
    }
    let includes_end = input.parse::<Option<Token![..=]>>()?.is_some();
    if !includes_end && input.parse::<Option<Token![..]>>()?.is_none() {
        return Err(input.error("name one field, or a run of them such as `a..=b` or `a..`"));
    }
    Ok(RunExtent::Named { start, end: input.parse()?, includes_end })
}
