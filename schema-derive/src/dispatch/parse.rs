//! From syntax to the model. A faulty attribute is reported and then left out.

use std::ops::RangeInclusive;

use quote::ToTokens;
use syn::{Data, DeriveInput, Fields, Ident, Lit, LitInt, Type};

use super::model::{Dispatch, DispatchKind, Variant, VariantRole};
use crate::syntax::{
    Attributes, Axis, ByVersion, Claim, Mistakes, Repr, Setting, Spelling, VersionSet,
};

/// An id is a `u32`, so it has room for this many letters.
const LETTERS_IN_AN_ID: RangeInclusive<usize> = 1..=size_of::<u32>();

/// The words that one kind of enum takes.
struct Vocabulary {
    options: &'static [&'static str],
    variant_attributes: &'static [&'static str],
    wire_keys: &'static [&'static str],
}

fn vocabulary(kind: DispatchKind) -> Vocabulary {
    match kind {
        DispatchKind::Table => Vocabulary {
            options: &["id", "nested", "reexport", "meta", "shared"],
            variant_attributes: &["id", "sub_id", "shared", "raw", "wire"],
            wire_keys: &["last"],
        },
        DispatchKind::Choice => Vocabulary {
            options: &["id"],
            variant_attributes: &["id", "wire"],
            wire_keys: &["repr", "float", "optional", "last"],
        },
    }
}

pub(super) fn dispatch<'a>(
    axis: &'a Axis,
    kind: DispatchKind,
    options: &[Setting],
    item: DeriveInput,
    mistakes: &mut Mistakes,
) -> Option<Dispatch<'a>> {
    let DeriveInput { attrs, vis, ident, data, .. } = item;
    let written_variants = match data {
        Data::Enum(data) if !data.variants.is_empty() => data.variants,
        _ => {
            mistakes.add(ident, "this macro goes on an enum with at least one variant");
            return None;
        }
    };
    let mut packing = axis.packing.clone();
    let options = packing.configure(options, vocabulary(kind).options, mistakes);
    let option = |key| Setting::find(&options, key);
    let id_forms = if let Some(id) = option("id") {
        Repr::by_version(id, axis, &packing, axis.all(), mistakes).unwrap_or_default()
    } else {
        mistakes.add(&ident, "say how the id is stored, with an option such as `id = u8`");
        ByVersion::default()
    };
    for form in id_forms.values() {
        form.check_integer(mistakes);
    }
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
        id_forms,
    };
    for written in written_variants {
        let variant = variant(&dispatch, written, mistakes);
        dispatch.variants.push(variant);
    }
    Some(dispatch)
}

fn list<T: syn::parse::Parse>(option: Option<&Setting>, mistakes: &mut Mistakes) -> Vec<T> {
    option.and_then(|option| mistakes.keep(option.parse_list())).unwrap_or_default()
}

/// Parses the next variant. `dispatch` has the earlier ones.
fn variant(dispatch: &Dispatch, written: syn::Variant, mistakes: &mut Mistakes) -> Variant {
    let Dispatch { axis, packing, .. } = dispatch;
    let vocabulary = vocabulary(dispatch.kind);
    let ident = written.ident;
    let mistakes_before = mistakes.count();
    let attributes = Attributes::sort(written.attrs, vocabulary.variant_attributes, mistakes);
    let is_raw = attributes.single("raw", mistakes).is_some();
    let sub_id = sub_id(dispatch, &attributes, mistakes);
    let accessors = accessors(dispatch, &attributes, mistakes);

    let mut role = if is_raw { VariantRole::Raw } else { VariantRole::Arm };
    let mut written_ids = ByVersion::default();
    match attributes.single("id", mistakes) {
        Some(id) if is_raw => {
            mistakes.add(&id.key, "a `#[raw]` variant keeps its id in its bytes; remove `#[id]`");
        }
        Some(id) if id.tokens().to_string() == "_" => {
            role = VariantRole::Other;
            if dispatch.other().is_some() {
                mistakes.add(id, "an earlier variant takes every other id; remove one");
            }
        }
        Some(id) => written_ids = id_literals(dispatch, id, mistakes),
        // After a mistake, the id may be there under a misspelt name.
        None if is_raw || mistakes.count() > mistakes_before => {}
        None => mistakes.add(&ident, "give this variant its id, as in `#[id(1)]`"),
    }
    let ids = checked_ids(dispatch, &ident, &written_ids, sub_id, mistakes);

    let payload = payload(dispatch, &ident, role, written.fields, mistakes);
    let wire = attributes.wire(vocabulary.wire_keys, mistakes);
    let spelling = payload.as_ref().map(|ty| Spelling::of(ty, &wire)).unwrap_or_default();
    let reprs = Setting::find(&wire, "repr")
        .and_then(|repr| Repr::by_version(repr, axis, packing, ids.versions(), mistakes))
        .unwrap_or_else(|| ByVersion::always(axis, Repr::inferred()));
    Variant {
        is_last: Setting::find(&wire, "last").is_some(),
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
    }
}

fn sub_id(dispatch: &Dispatch, attributes: &Attributes, mistakes: &mut Mistakes) -> Option<u8> {
    let attribute = attributes.single("sub_id", mistakes)?;
    if dispatch.packing.is_bits() {
        let message = "a sub-id is a byte; among bits, give the layout a `#[choice]`";
        mistakes.add(&attribute.key, message);
    }
    let byte = attribute.parse_with(|input| input.parse::<LitInt>()?.base10_parse());
    mistakes.keep(byte.map_err(|error| attribute.explain(error)))
}

fn accessors(
    dispatch: &Dispatch,
    attributes: &Attributes,
    mistakes: &mut Mistakes,
) -> Vec<Setting> {
    let accessors = attributes.settings("shared", mistakes);
    let shared_names: Vec<_> =
        dispatch.shared.iter().map(|field| field.pat.to_token_stream().to_string()).collect();
    for accessor in &accessors {
        if !shared_names.contains(&accessor.name()) {
            mistakes.unknown("shared field", &accessor.key, &shared_names);
        }
    }
    accessors
}

fn payload(
    dispatch: &Dispatch,
    variant: &Ident,
    role: VariantRole,
    fields: Fields,
    mistakes: &mut Mistakes,
) -> Option<Type> {
    let message = match fields {
        Fields::Unnamed(fields) if fields.unnamed.len() == 1 => {
            return fields.unnamed.into_iter().next().map(|field| field.ty);
        }
        _ if role == VariantRole::Other => {
            format!("this variant keeps the id and its bytes; write `{variant}(Unrecognized)`")
        }
        Fields::Unit if !dispatch.is_table() => return None,
        _ => format!("move the fields into a layout and wrap that, as in `{variant}({variant})`"),
    };
    mistakes.add(variant, message);
    None
}

/// The ids in an `#[id(..)]`, with letters turned into the numbers that they are.
fn id_literals(dispatch: &Dispatch, id: &Setting, mistakes: &mut Mistakes) -> ByVersion<LitInt> {
    let literals = ByVersion::<Lit>::parse(id, dispatch.axis, mistakes).unwrap_or_default();
    let mut numbers = ByVersion::default();
    for (versions, literal) in literals.iter() {
        if let Some(number) = as_number(dispatch, versions, literal, mistakes) {
            numbers.push(versions, number);
        }
    }
    numbers
}

fn as_number(
    dispatch: &Dispatch,
    versions: VersionSet,
    literal: &Lit,
    mistakes: &mut Mistakes,
) -> Option<LitInt> {
    let letters = match literal {
        Lit::Int(number) => return Some(number.clone()),
        Lit::Byte(letter) => vec![letter.value()],
        Lit::ByteStr(letters) if LETTERS_IN_AN_ID.contains(&letters.value().len()) => {
            letters.value()
        }
        _ => {
            mistakes.add(literal, "an id is a number, or up to four letters such as `b\"IHDR\"`");
            return None;
        }
    };
    // A single letter has no byte order, and so fits any integer form too.
    let count = letters.len();
    if id_forms_in(dispatch, versions).any(|form| form.letters().unwrap_or(1) != count) {
        mistakes.add(literal, format!("an id of {count} letters needs `id = [u8; {count}]`"));
    }
    let number = letters.iter().fold(0, |number, letter| number << u8::BITS | u32::from(*letter));
    Some(LitInt::new(&number.to_string(), literal.span()))
}

fn id_forms_in<'a>(dispatch: &'a Dispatch, versions: VersionSet) -> impl Iterator<Item = &'a Repr> {
    versions.iter().filter_map(|index| dispatch.id_forms.at(index))
}

/// Reports the ids that are too wide for their form, or that an earlier variant has.
fn checked_ids(
    dispatch: &Dispatch,
    variant: &Ident,
    written_ids: &ByVersion<LitInt>,
    sub_id: Option<u8>,
    mistakes: &mut Mistakes,
) -> ByVersion<u32> {
    let mut ids = ByVersion::default();
    for (versions, number) in written_ids.iter() {
        let Ok(id) = number.base10_parse::<u32>() else {
            mistakes.add(number, "an id is not negative, and has at most 32 bits");
            continue;
        };
        let needed_bits = u32::BITS - id.leading_zeros();
        if let Some(bits) = id_forms_in(dispatch, versions).filter_map(Repr::integer_bits).min()
            && needed_bits > bits
        {
            let message = format!("this id does not fit {bits} bits; correct it, or widen `id`");
            mistakes.add(number, message);
        }
        let claim = Claim { noun: "id", variant, versions, number };
        for earlier in dispatch.variants.iter().filter(|earlier| earlier.sub_id == sub_id) {
            claim.check_against(&earlier.ident, &earlier.written_ids, dispatch.axis, mistakes);
        }
        ids.push(versions, id);
    }
    ids
}
