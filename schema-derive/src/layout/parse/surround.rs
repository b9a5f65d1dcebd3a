//! The keys that say where a field lies, what bounds it and what it is stored in, and the fields
//! that hold its offset, its length or its checksum.

use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::{Expr, Ident};

use super::code::Vantage;
use super::{Context, links};
use crate::layout::model::{
    Arguments, Base, Bound, Bundle, Code, Codec, Fact, Field, FieldKind, OffsetRule, Origin,
    PlaceRule, Placement, Run, RunExtent, RunPurpose, Service, Sight, Storage, Transform,
};
use crate::paths::{DEFAULT, SCHEMA};
use crate::syntax::{Attributes, ByVersion, Mistakes, Repr, Setting, type_head};

/// Each key that means nothing by itself, with those that it goes with.
const COMPANIONS: &[(&str, &[&str])] = &[
    ("from", &["offset_of"]),
    ("unit", &["offset_of"]),
    ("multiple", &["offset_of"]),
    ("null", &["offset_of"]),
    ("decode", &["encode"]),
    ("encode", &["decode"]),
    ("plain_length", &["decode"]),
    ("plain_checksum", &["decode"]),
    ("plain_checksum", &["with"]),
    ("plain_checksum_of", &["with"]),
    ("with", &["checksum_of", "plain_checksum_of", "plain_checksum"]),
];

/// Keys of which a field has at most one.
const RIVALS: &[[&str; 2]] = &[["length", "leaves"], ["at_end", "right_before"]];

fn check_keys(wire: &[Setting], mistakes: &mut Mistakes) {
    for (key, companions) in COMPANIONS {
        if let Some(setting) = Setting::find(wire, key)
            && !wire.iter().any(|other| other.is_one_of(companions))
        {
            let message = match companions {
                ["with"] => format!("`{key}` needs its function, as in `with = crc32`"),
                _ => format!("`{key}` goes with `{}`", companions.join("` or `")),
            };
            mistakes.add(&setting.key, message);
        }
    }
    for [first, second] in RIVALS {
        if let (Some(_), Some(later)) = (Setting::find(wire, first), Setting::find(wire, second)) {
            mistakes
                .add(&later.key, format!("this field has `{first}` already; keep one of the two"));
        }
    }
}

/// Gives the field what its own keys say.
pub(super) fn apply(
    field: &mut Field,
    wire: &[Setting],
    vantage: &Vantage,
    context: &Context,
    mistakes: &mut Mistakes,
) {
    check_keys(wire, mistakes);
    let has = |key| Setting::find(wire, key).is_some();
    let mut code = |key| vantage.value_of(Setting::find(wire, key)?, Sight::Wire, mistakes);
    let (length, version) = (code("length"), code("version"));
    if let (Some(decode), Some(encode)) = (code("decode"), code("encode")) {
        let (plain_length, plain_checksum) = (code("plain_length"), code("plain_checksum"));
        let sum = Setting::value_of(wire, "with", mistakes);
        field.surround.transform =
            Some(Box::new(Transform { decode, encode, plain_length, plain_checksum, sum }));
        field.codec = Codec::Ours;
    }
    if let Some(version) = version {
        field.arguments.read =
            Some(Arguments { bundle: Bundle::Raw, values: vec![version], names: Vec::new() });
        field.codec = Codec::InVersion;
    }

    field.surround.is_origin = has("origin");
    field.surround.is_trailing = has("if_more");
    field.surround.bound = match length {
        Some(length) => Some(Bound::Length(Box::new(length))),
        None => Setting::value_of(wire, "leaves", mistakes).map(Bound::Leaves),
    };
    if has("at_end") || has("right_before") {
        let rule = if has("at_end") { PlaceRule::AtEnd } else { PlaceRule::RightBefore };
        field.surround.placement =
            Some(Placement { rule, offset: None, place: place_name(field, context) });
    }
    if let Some(service) = service(wire, vantage, mistakes) {
        serve(field, service, context);
    }
}

fn place_name(target: &Field, context: &Context) -> Ident {
    context.unused_name(&format_ident!(
        "{}_place",
        target.ident.unraw(),
        span = target.ident.span()
    ))
}

fn service(wire: &[Setting], vantage: &Vantage, mistakes: &mut Mistakes) -> Option<Service> {
    let key = wire
        .iter()
        .find(|key| key.is_one_of(&["offset_of", "plain_length_of", "plain_checksum_of"]))?;
    let target = mistakes.keep(key.parse_value())?;
    let fact = match key.name().as_str() {
        "plain_length_of" => Fact::PlainLength,
        "plain_checksum_of" => Fact::PlainChecksum(Setting::value_of(wire, "with", mistakes)?),
        _ => Fact::Offset(Box::new(OffsetRule {
            base: Setting::value_of(wire, "from", mistakes)
                .map_or(Base::File, |from| base(from, vantage)),
            unit: Setting::value_of(wire, "unit", mistakes),
            multiple: Setting::value_of(wire, "multiple", mistakes),
            null: Setting::value_of(wire, "null", mistakes),
        })),
    };
    Some(Service { target, fact })
}

fn base(from: Expr, vantage: &Vantage) -> Base {
    match quote!(#from).to_string().as_str() {
        "file" => Base::File,
        "Self" => Base::Layout,
        "here" => Base::Here,
        "origin" => Base::Origin,
        _ => Base::Computed(Box::new(vantage.code(from, Sight::Wire))),
    }
}

/// Makes it a temporary field. As for a count, its declared type may be a form such as `u24`.
fn serve(field: &mut Field, service: Service, context: &Context) {
    let is_checksum = matches!(service.fact, Fact::Checksum(_));
    if !is_checksum && !Repr::is_primitive(&field.ty) {
        if let Ok(form) = Repr::new(field.ty.clone()) {
            field.reprs = ByVersion::always(context.axis, form);
        }
        field.ty = syn::parse_quote!(i128);
    }
    field.kind = FieldKind::Value;
    field.codec = Codec::Ours;
    field.storage = Storage::Temporary(None);
    field.default = Some(quote!(#DEFAULT::default()));
    field.serves = Some(service);
}

/// Tells each field which others hold its offset, its length and its checksum. Then it adds the fields
/// that remember the arrangement.
pub(super) fn link(
    fields: &mut Vec<Field>,
    is_file: bool,
    context: &Context,
    mistakes: &mut Mistakes,
) {
    for index in 0..fields.len() {
        if fields[index].serves.as_ref().is_some_and(|service| service.offset_rule().is_some()) {
            inform_target(fields, index, context, mistakes);
        }
    }
    // Which fields lie elsewhere is known only now.
    for index in 0..fields.len() {
        if let Some(service) = run_as_service(&fields[index], fields) {
            serve(&mut fields[index], service, context);
        }
        if fields[index].serves.as_ref().is_some_and(|service| service.offset_rule().is_none()) {
            inform_target(fields, index, context, mistakes);
        }
    }

    for mut field in std::mem::take(fields) {
        take_all_bytes(&mut field, context);
        if let Some(placement) = &field.surround.placement {
            let doc = format!("Where `{}` lay in the file that it was read from.", field.name());
            let place = arrangement(
                placement.place.clone(),
                syn::parse_quote!(#SCHEMA::Place),
                &doc,
                context,
            );
            fields.push(Field {
                origin: Origin::Beside(field.ident.clone()),
                present: field.present,
                ..place
            });
        }
        fields.push(field);
    }
    if is_file {
        let doc = "The bytes of the file that no field has.";
        let gaps = arrangement(
            context.unused_name(&format_ident!("gaps")),
            syn::parse_quote!(#SCHEMA::Gaps),
            doc,
            context,
        );
        fields.push(Field { origin: Origin::Gaps, ..gaps });
    }
}

fn arrangement(ident: Ident, ty: syn::Type, doc: &str, context: &Context) -> Field {
    let mut field = Field {
        attributes: Attributes::documented(doc),
        vis: syn::parse_quote!(pub),
        default: Some(quote!(#DEFAULT::default())),
        kind: FieldKind::Arrangement,
        ..Field::plain(ident, ty, context.axis)
    };
    field.spelling.is_kept = true;
    field
}

/// `Bytes` have no form of their own. Where something else says how many they are, they need none.
fn take_all_bytes(field: &mut Field, context: &Context) {
    let has_an_end = field.surround.bound.is_some() || field.surround.transform.is_some();
    let is_bytes = type_head(field.content_type()).is_some_and(|head| head == "Bytes");
    if has_an_end
        && is_bytes
        && matches!(field.kind, FieldKind::Value)
        && field.reprs.values().all(Repr::is_inferred)
        && let Ok(form) = Repr::new(syn::parse_quote!(Blob<ToEnd>))
    {
        field.reprs = ByVersion::always(context.axis, form);
    }
}

/// A `length_of` or a `checksum_of` that names one field which lies elsewhere, and so is no run.
fn run_as_service(field: &Field, fields: &[Field]) -> Option<Service> {
    let FieldKind::OfRun(Run { purpose, extent }) = &field.kind else { return None };
    let RunExtent::Named { start: Some(target), end: Some(end), .. } = extent else { return None };
    let is_displaced = |other: &Field| other.ident == *target && other.surround.placement.is_some();
    let fact = match purpose {
        _ if target != end || !fields.iter().any(is_displaced) => return None,
        RunPurpose::Length => Fact::Length,
        RunPurpose::Checksum(function) => Fact::Checksum(function.clone()),
        RunPurpose::Padding(_) => return None,
    };
    Some(Service { target: target.clone(), fact })
}

/// Gives the target of the service at `index` an expression for what that says.
fn inform_target(fields: &mut [Field], index: usize, context: &Context, mistakes: &mut Mistakes) {
    let Some(Service { target, .. }) = &fields[index].serves else { return };
    let Some(target) = links::find(fields, target, mistakes) else { return };
    let Ok([server, target]) = fields.get_disjoint_mut([index, target]) else {
        mistakes.add(&fields[index].ident, "this field cannot speak of itself; name another");
        return;
    };
    let ident = &server.ident;
    let value: Code = context.names.at_end().code(syn::parse_quote!(#ident), Sight::Reader);
    let place = place_name(target, context);
    let surround = &mut target.surround;

    let was_told =
        match (server.serves.as_ref().map(|service| &service.fact), &mut surround.transform) {
            (Some(Fact::Offset(_)), _) => {
                let placement = surround.placement.get_or_insert(Placement {
                    rule: PlaceRule::ByOffset,
                    offset: None,
                    place,
                });
                placement.rule == PlaceRule::AtEnd
                    || placement.offset.replace((ident.clone(), Box::new(value))).is_some()
            }
            (Some(Fact::Length), _) => {
                surround.bound.replace(Bound::Length(Box::new(value))).is_some()
            }
            (Some(Fact::PlainLength), Some(transform)) => {
                transform.plain_length.replace(value).is_some()
            }
            (Some(Fact::PlainChecksum(sum)), Some(transform)) => {
                transform.sum = Some((**sum).clone());
                transform.plain_checksum.replace(value).is_some()
            }
            (Some(Fact::PlainLength | Fact::PlainChecksum(_)), None) => {
                let message = format!(
                    "`{}` has no plain bytes; give it a `decode` and an `encode`",
                    target.name()
                );
                mistakes.add(ident, message);
                false
            }
            (Some(Fact::Checksum(_)) | None, _) => false,
        };
    if was_told {
        let fact = match server.serves.as_ref().map(|service| &service.fact) {
            Some(Fact::Offset(_)) => "an offset or an `at_end`",
            Some(Fact::PlainLength) => "a plain length",
            Some(Fact::PlainChecksum(_)) => "a plain checksum",
            _ => "a length",
        };
        mistakes.add(ident, format!("`{}` has {fact} already; keep one", target.name()));
    }
    if server.present != target.present {
        mistakes.add(ident, format!("give this field and `{}` the same versions", target.name()));
    }
}
