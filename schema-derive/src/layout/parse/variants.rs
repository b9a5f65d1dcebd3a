//! The variants of an enum.

use quote::format_ident;
use syn::Type;

use super::body::{Surroundings, WrittenBody, construction};
use super::directives::{Directives, Target};
use super::{field, neighbours, parts};
use crate::layout::model::{Field, FieldKind, Side, Variant};
use crate::syntax::{Attributes, Mistakes, Packing, Repr, Setting};

const ATTRIBUTES: &[&str] = &["wire", "br", "bw", "brw"];
const WIRE_KEYS: &[&str] = &["since", "until", "only", "order"];

/// The form of the discriminant, if the enum's `repr` means that. On an enum that has fields, or
/// with a type that is no integer, it means a conversion.
pub(super) fn discriminant_form(directives: &Directives, data: &syn::DataEnum) -> Option<Repr> {
    let written: Type = directives.get(Side::Read, "repr")?.parse_value().ok()?;
    let form = Repr::new(written).ok().filter(|form| form.integer_bits().is_some())?;
    data.variants.iter().all(|variant| variant.fields.is_empty()).then_some(form)
}

/// `of_enum` has the directives of the enum, and `packing` is its.
pub(super) fn parse(
    written: syn::Variant,
    of_enum: &Directives,
    packing: &Packing,
    surroundings: &Surroundings,
    mistakes: &mut Mistakes,
) -> Variant {
    let syn::Variant { attrs, ident, fields, discriminant } = written;
    let axis = &surroundings.axis;
    let mut attributes = Attributes::sort(attrs, ATTRIBUTES, mistakes);
    attributes.refuse_bare_keys(&["since", "until"], mistakes);
    let directives = Directives::parse(&attributes, Target::Variant, mistakes);
    let wire = attributes.wire(WIRE_KEYS, mistakes);
    let mut present = field::presence(&wire, axis, mistakes).unwrap_or(axis.all());

    let names = surroundings.names();
    let guards = parts::asserts(&directives, "pre_assert", &names.at_start(), mistakes);
    let byte_order = parts::byte_order(&directives, "", &names.at_start(), mistakes);
    if let Some(is_big) = byte_order.as_ref().and_then(|order| order.is_big.as_ref()) {
        let message = "choose the byte order on the enum, or on the fields of this variant";
        mistakes.add(&is_big.code.written, message);
    }
    if byte_order.is_some() && packing.is_bits() {
        mistakes.add(&ident, "a variant among bits has no byte order; remove it");
    }

    let body = WrittenBody {
        variant: Some(ident.clone()),
        attributes,
        construction: construction(&fields),
        fields: surroundings.written_fields(fields, mistakes),
        packing: byte_order.as_ref().map_or(packing, |order| &order.packing).clone(),
        order: Setting::find(&wire, "order"),
        asserting: vec![&directives, of_enum],
        with_magic: None,
    };
    let body = surroundings.layout(body, mistakes);

    let mut name = format_ident!("magic");
    while body.field(&name).is_some() {
        name = format_ident!("{name}_");
    }
    let magic = neighbours::magic(&directives, &name, axis, mistakes);
    // As in a table, a version that gives the variant no number does not have it.
    if let Some(Field { kind: FieldKind::Constant(values), .. }) = &magic {
        present = present & values.versions();
    }
    let magic = magic.map(|magic| Field { present, byte_order, ..magic });
    Variant {
        ident,
        discriminant: discriminant.map(|(_, value)| value),
        present,
        magic,
        guards,
        body,
    }
}
