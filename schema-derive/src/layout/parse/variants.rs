//! The variants of an enum.

use std::ops::RangeInclusive;

use quote::format_ident;
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::{LitInt, Token, Type};

use super::body::{Surroundings, WrittenBody, construction};
use super::directives::{Directives, Target};
use super::field::WrittenField;
use super::{field, neighbours, parts};
use crate::layout::model::{Field, FieldKind, Side, Variant};
use crate::syntax::{Attributes, Mistakes, Packing, Repr, Setting};

const ATTRIBUTES: &[&str] = &["wire", "br", "bw", "brw"];
const WIRE_KEYS: &[&str] = &["since", "until", "only", "order", "ids"];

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

    let construction = construction(&fields);
    let mut fields = surroundings.written_fields(fields, mistakes);
    let ids = Setting::find(&wire, "ids").and_then(|ids| ids_of(ids, fields.first_mut(), mistakes));
    let body = WrittenBody {
        variant: Some(ident.clone()),
        attributes,
        construction,
        fields,
        is_file: false,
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
        ids: ids.unwrap_or_default(),
        guards,
        body,
    }
}

/// The numbers of `ids(1..=63 | 200)`. The variant's `first` field holds the id, and is bound to them.
fn ids_of(
    setting: &Setting,
    first: Option<&mut WrittenField>,
    mistakes: &mut Mistakes,
) -> Option<Vec<RangeInclusive<i128>>> {
    let range = |input: ParseStream| {
        let start: i128 = input.parse::<LitInt>()?.base10_parse()?;
        if input.parse::<Option<Token![..=]>>()?.is_some() {
            Ok(start..=input.parse::<LitInt>()?.base10_parse()?)
        } else {
            Ok(start..=start)
        }
    };
    let ranges = setting.parse_with(|input| {
        Punctuated::<_, Token![|]>::parse_separated_nonempty_with(input, range)
    });
    let ranges = mistakes.keep(ranges.map_err(|error| setting.explain(error)))?;

    let is_bare = |field: &&mut WrittenField| {
        Repr::is_primitive(&field.ty)
            && field
                .directives
                .on(Side::Read)
                .all(|directive| directive.is_one_of(&["temp", "assert"]))
    };
    let Some(first) = first.filter(is_bare) else {
        mistakes.add(
            setting,
            "the variant's first field keeps the id; make that a plain integer such as `u8`",
        );
        return None;
    };
    let (ident, pattern) = (&first.ident, setting.tokens());
    first.directives.push(Side::Read, syn::parse_quote!(assert(matches!(#ident, #pattern))));
    Some(ranges.into_iter().collect())
}
