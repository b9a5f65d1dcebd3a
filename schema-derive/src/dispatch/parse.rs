use quote::ToTokens;
use syn::{Data, DeriveInput, Fields, Ident, Lit, LitInt};

use super::{Dispatch, Kind, Role, Variant};
use crate::syntax::{Attributes, Axis, ByVersion, Entry, Mistakes, Repr, Spelling, VersionSet};

pub(super) fn dispatch<'a>(
    axis: &'a Axis,
    kind: Kind,
    options: &[Entry],
    item: DeriveInput,
    mistakes: &mut Mistakes,
) -> Option<Dispatch<'a>> {
    let DeriveInput { attrs, vis, ident, data, .. } = item;
    let written = match data {
        Data::Enum(data) if !data.variants.is_empty() => data.variants,
        _ => {
            mistakes.add(ident, "this macro goes on an enum with at least one variant");
            return None;
        }
    };
    let known: &[&str] =
        if kind == Kind::Table { &["id", "nested", "reexport", "meta", "shared"] } else { &["id"] };
    let mut packing = axis.packing.clone();
    let options = packing.configure(options, known, mistakes);
    let option = |name| options.iter().copied().find(|option| option.key == name);
    if option("id").is_none() {
        mistakes.add(&ident, "say how the id is stored, with an option such as `id = u8`");
    }
    let id = option("id")
        .and_then(|id| Repr::by_version(id, axis, &packing, axis.all(), mistakes))
        .unwrap_or_default();
    id.values().for_each(|repr| repr.check_integer(mistakes));
    let mut dispatch = Dispatch {
        attributes: Attributes::sort(attrs, &[], mistakes),
        nested: list(option("nested"), mistakes),
        reexports: option("reexport").is_some(),
        metas: list(option("meta"), mistakes),
        shared: list(option("shared"), mistakes),
        variants: Vec::new(),
        axis,
        kind,
        vis,
        ident,
        packing,
        id,
    };
    for written in written {
        let variant = variant(&dispatch, written, mistakes);
        dispatch.variants.push(variant);
    }
    Some(dispatch)
}

fn list<T: syn::parse::Parse>(option: Option<&Entry>, mistakes: &mut Mistakes) -> Vec<T> {
    option.and_then(|option| mistakes.keep(option.parse_list())).unwrap_or_default()
}

fn variant(dispatch: &Dispatch, written: syn::Variant, mistakes: &mut Mistakes) -> Variant {
    let Dispatch { axis, kind, packing, .. } = dispatch;
    let (ident, before) = (written.ident, mistakes.count());
    let known: &[&str] = if *kind == Kind::Table {
        &["id", "sub_id", "shared", "raw", "wire"]
    } else {
        &["id", "wire"]
    };
    let attributes = Attributes::sort(written.attrs, known, mistakes);
    let is_raw = attributes.single("raw", mistakes).is_some();
    let sub_id = attributes.single("sub_id", mistakes).and_then(|entry| {
        if packing.is_bits() {
            mistakes
                .add(&entry.key, "a sub-id is a byte; among bits, give the layout a `#[choice]`");
        }
        mistakes.keep(entry.parse_with(|input| input.parse::<LitInt>()?.base10_parse()))
    });
    let accessors = attributes.entries("shared", mistakes);
    let shared: Vec<_> =
        dispatch.shared.iter().map(|field| field.pat.to_token_stream().to_string()).collect();
    for accessor in accessors.iter().filter(|accessor| !shared.contains(&accessor.name())) {
        mistakes.unknown("shared field", &accessor.key, &shared);
    }
    let id = attributes.single("id", mistakes);
    let other = id.filter(|id| id.tokens().to_string() == "_");
    if let Some(other) = other.filter(|_| dispatch.other().is_some()) {
        mistakes.add(other, "an earlier variant takes every other id; remove one");
    }
    let role = if is_raw { Role::Raw } else { other.map_or(Role::Arm, |_| Role::Other) };
    let written_ids = match id {
        Some(id) if is_raw => {
            mistakes.add(&id.key, "a `#[raw]` variant keeps its id in its bytes; remove `#[id]`");
            None
        }
        Some(_) if role == Role::Other => None,
        Some(id) => {
            ByVersion::parse(id, axis, mistakes).map(|ids| numbers(dispatch, ids, mistakes))
        }
        None if is_raw || mistakes.count() > before => None,
        None => {
            mistakes.add(&ident, "give this variant its id, as in `#[id(1)]`");
            None
        }
    };
    let written_ids = written_ids.unwrap_or_default();
    let ids = ids(dispatch, &ident, &written_ids, sub_id, mistakes);
    let payload = match written.fields {
        Fields::Unnamed(fields) if fields.unnamed.len() == 1 => {
            fields.unnamed.into_iter().next().map(|field| field.ty)
        }
        _ if role == Role::Other => {
            mistakes.add(
                &ident,
                format!("this variant keeps the id and its bytes; write `{ident}(Unrecognized)`"),
            );
            None
        }
        Fields::Unit if *kind == Kind::Choice => None,
        _ => {
            mistakes.add(
                &ident,
                format!("move the fields into a layout and wrap that, as in `{ident}({ident})`"),
            );
            None
        }
    };
    let wire = attributes.wire(
        if *kind == Kind::Table { &["last"] } else { &["repr", "float", "optional", "last"] },
        mistakes,
    );
    let spelling = payload.as_ref().map(|ty| Spelling::of(ty, &wire)).unwrap_or_default();
    let repr = wire.iter().find(|entry| entry.key == "repr");
    let reprs =
        repr.and_then(|repr| Repr::by_version(repr, axis, packing, ids.versions(), mistakes));
    let reprs = reprs.unwrap_or_else(|| ByVersion::always(axis, Repr::own()));
    Variant {
        attributes,
        ident,
        payload,
        reprs,
        spelling,
        ids,
        written_ids,
        sub_id,
        accessors,
        role,
        is_last: wire.iter().any(|entry| entry.key == "last"),
    }
}

/// Turns letters into the numbers that they are.
fn numbers(
    dispatch: &Dispatch,
    written: ByVersion<Lit>,
    mistakes: &mut Mistakes,
) -> ByVersion<LitInt> {
    let number = |(versions, literal): (VersionSet, Lit)| {
        let letters = match &literal {
            Lit::Int(number) => return Some((versions, number.clone())),
            Lit::Byte(letter) => vec![letter.value()],
            Lit::ByteStr(letters) if (1..=4).contains(&letters.value().len()) => letters.value(),
            _ => {
                mistakes
                    .add(literal, "an id is a number, or up to four letters such as `b\"IHDR\"`");
                return None;
            }
        };
        let (mut forms, count) =
            (versions.iter().filter_map(|index| dispatch.id.at(index)), letters.len());
        if forms.any(|form| form.letters().unwrap_or(1) != count) {
            mistakes.add(&literal, format!("an id of {count} letters needs `id = [u8; {count}]`"));
        }
        let number = letters.iter().fold(0, |number, letter| number << 8 | u32::from(*letter));
        Some((versions, LitInt::new(&number.to_string(), literal.span())))
    };
    ByVersion(written.0.into_iter().filter_map(number).collect())
}

fn ids(
    dispatch: &Dispatch,
    ident: &Ident,
    literals: &ByVersion<LitInt>,
    sub_id: Option<u8>,
    mistakes: &mut Mistakes,
) -> ByVersion<u32> {
    let mut ids = ByVersion::default();
    for (versions, literal) in &literals.0 {
        let Some(id) = mistakes.keep(literal.base10_parse::<u32>()) else { continue };
        let widths = versions.iter().filter_map(|index| dispatch.id.at(index)?.integer_bits());
        if let Some(bits) =
            widths.min().filter(|bits| id.checked_shr(*bits).is_some_and(|over| over != 0))
        {
            mistakes.add(
                literal,
                format!("this id does not fit {bits} bits; correct it, or widen `id`"),
            );
        }
        for other in dispatch.variants.iter().filter(|other| other.sub_id == sub_id) {
            let names = [&other.ident, ident];
            other.written_ids.report_clash(
                (*versions, literal),
                names,
                "id",
                dispatch.axis,
                mistakes,
            );
        }
        ids.0.push((*versions, id));
    }
    ids
}
