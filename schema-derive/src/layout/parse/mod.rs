//! From syntax to the model. A faulty attribute is reported and then left out.

mod arithmetic;
mod body;
mod code;
mod contents;
mod counts;
mod directives;
mod examples;
mod field;
mod imports;
mod kinds;
mod links;
mod mapped;
mod neighbours;
mod orders;
mod parts;
mod surround;
mod variants;

use quote::quote;
use syn::{Data, DeriveInput, Generics, Ident};

use self::body::{Surroundings, WrittenBody};
use self::code::Names;
pub(super) use self::code::may_be_variable;
use self::directives::{Directives, MAPPINGS, Target};
use super::model::{BySide, Construction, Enum, Item, Layout, Side};
use crate::paths::SCHEMA;
use crate::syntax::{Attributes, Axis, ByVersion, Mistakes, Packing, Setting};

const ATTRIBUTES: &[&str] = &["wire", "size", "example", "unconfirmed", "meta", "br", "bw", "brw"];
const WIRE_KEYS: &[&str] = &["order", "sample", "borrowed", "manual", "origin"];

/// What `manual(..)` can name.
const MANUAL: &[&str] = &["Clone", "Debug", "Default", "PartialEq", "methods"];
const META_USAGE: &str = "a `#[meta]` names one variant or constant with its type, as in `#[meta(Cost::Free)]`; \
    for any other value, declare a constant in the type's `impl` and name that";

/// What a field has to know of its layout.
struct Context<'a> {
    axis: &'a Axis,
    packing: &'a Packing,
    names: &'a Names<'a>,
    /// The names of the layout's generic parameters.
    parameters: Vec<String>,
    /// Whether the author derives `Copy`.
    is_copy: bool,
    may_hold_binrw: bool,
    /// Whether a field reads bytes that it leaves to others to write.
    has_unwritten_bytes: bool,
}

pub(super) fn item(
    axis: &Axis,
    options: &[Setting],
    item: DeriveInput,
    mistakes: &mut Mistakes,
) -> Option<Item> {
    let DeriveInput { attrs, vis, ident, mut data, generics } = item;
    let attributes = Attributes::sort(attrs, ATTRIBUTES, mistakes);
    let mut directives = Directives::parse(&attributes, Target::Item, mistakes);
    let wire = attributes.wire(WIRE_KEYS, mistakes);
    let imports = BySide::new(|side| imports::imports(&directives, side, mistakes));
    parts::hand_order_to_fields(&mut directives, &imports.read, &mut data);
    let surroundings = Surroundings {
        axis: with_free_variable(axis, &data, &imports),
        generics: with_bounds(generics, axis, mistakes)?,
        streams: BySide::new(|side| mistakes.keep(directives.get(side, "stream")?.parse_value())),
        is_copy: attributes.derives("Copy"),
        // To ask the compiler takes time, which a format that is written in `#[wire]` alone is spared.
        may_hold_binrw: axis.is_unversioned
            || directives.all().next().is_some()
            || has_directives(&data),
        imports,
        vis,
        ident,
    };

    let names = surroundings.names();
    let byte_order = parts::byte_order(&directives, "", &names.at_start(), mistakes);
    let pre_asserts = parts::asserts(&directives, "pre_assert", &names.at_start(), mistakes);
    let mut packing = axis.packing.clone();
    // Like an option, a directive takes the place of the axis's packing.
    let names_bits = Setting::find(options, "bits").is_some();
    let options = packing.configure(options, &["actions", "file"], mistakes);
    if let Some(order) = &byte_order {
        if names_bits {
            mistakes.add(
                &surroundings.ident,
                "a bit-packed layout has no byte order; remove one of the two",
            );
        } else {
            packing = order.packing.clone();
        }
    }

    let repr = match &data {
        Data::Enum(data) => variants::discriminant_form(&directives, data),
        _ => None,
    };
    let is_mapped =
        repr.is_none() && directives.all().any(|directive| directive.is_one_of(MAPPINGS));
    let mut written_variants = None;
    let (construction, fields) = match data {
        Data::Union(_) => {
            mistakes.add(&surroundings.ident, "a layout is a struct or an enum");
            return None;
        }
        _ if is_mapped => {
            let (ident, (_, parameters, _)) =
                (&surroundings.ident, surroundings.generics.split_for_impl());
            let whole = mapped::whole_value(
                &mut directives,
                syn::parse_quote!(#ident #parameters),
                &mut data,
                mistakes,
            );
            (Construction::Mapped(Box::new(data)), vec![whole])
        }
        Data::Struct(data) => {
            (body::construction(&data.fields), surroundings.written_fields(data.fields, mistakes))
        }
        Data::Enum(data) => {
            written_variants = Some(data.variants);
            (Construction::Variants, Vec::new())
        }
    };

    let body = WrittenBody {
        variant: None,
        attributes,
        construction,
        fields,
        packing,
        is_file: Setting::find(&options, "file").is_some(),
        order: Setting::find(&wire, "order"),
        asserting: if written_variants.is_some() { Vec::new() } else { vec![&directives] },
        with_magic: Some(&directives),
    };
    let mut whole = surroundings.layout(body, mistakes);
    whole.is_big = byte_order.and_then(|order| order.is_big);
    whole.pre_asserts = pre_asserts;
    add_facts(&mut whole, &wire, &options, mistakes);

    let Some(written_variants) = written_variants else {
        return Some(Item::Struct(Box::new(whole)));
    };
    if let Some(repr) = &repr {
        repr.check_packing(&whole.packing, mistakes);
    }
    let parse =
        |variant| variants::parse(variant, &directives, &whole.packing, &surroundings, mistakes);
    let variants = written_variants.into_iter().map(parse).collect();
    Some(Item::Enum(Box::new(Enum { whole, repr, variants })))
}

/// Adds what the item's options and attributes say of it as a whole.
fn add_facts(layout: &mut Layout, wire: &[Setting], options: &[Setting], mistakes: &mut Mistakes) {
    let (axis, attributes, ident, fields) =
        (&layout.axis, &layout.attributes, &layout.ident, &layout.fields);
    let table_field: Option<Ident> = Setting::value_of(options, "actions", mistakes);
    layout.actions = table_field.and_then(|name| links::find(fields, &name, mistakes));
    layout.is_origin = Setting::find(wire, "origin").is_some();
    layout.sample = Setting::value_of(wire, "sample", mistakes);
    layout.borrowed = Setting::find(wire, "borrowed").map(|borrowed| borrowed.key.clone());

    let size = attributes.single("size", mistakes);
    layout.sizes = size.and_then(|size| ByVersion::parse(size, axis, mistakes)).unwrap_or_default();
    layout.examples = attributes
        .named("example")
        .filter_map(|example| examples::parse(example, axis, ident, fields, mistakes))
        .collect();
    layout.unconfirmed = attributes
        .named("unconfirmed")
        .filter_map(|note| mistakes.keep(note.parse_value()))
        .collect();
    layout.metas = attributes
        .named("meta")
        .filter_map(|meta| mistakes.keep(meta.with_usage(META_USAGE).parse_value()))
        .collect();

    let manual = Setting::find(wire, "manual").and_then(|list| mistakes.keep(list.parse_list()));
    layout.manual = manual.unwrap_or_default();
    for name in layout.manual.iter().filter(|name| !MANUAL.iter().any(|known| name == known)) {
        mistakes.unknown("name", name, MANUAL);
    }
}

fn all_fields(data: &Data) -> Vec<&syn::Field> {
    match data {
        Data::Struct(data) => data.fields.iter().collect(),
        Data::Enum(data) => data.variants.iter().flat_map(|variant| &variant.fields).collect(),
        Data::Union(_) => Vec::new(),
    }
}

/// Whether a variant or a field has one of binrw's attributes.
fn has_directives(data: &Data) -> bool {
    let mut attributes: Vec<_> = all_fields(data).iter().flat_map(|field| &field.attrs).collect();
    if let Data::Enum(data) = data {
        attributes.extend(data.variants.iter().flat_map(|variant| &variant.attrs));
    }
    let is_binrw = |path: &syn::Path| ["br", "bw", "brw"].iter().any(|name| path.is_ident(name));
    attributes.iter().any(|attribute| is_binrw(attribute.path()))
}

/// Each field and each argument is a variable in the generated code, so one called `version` would
/// hide the version.
fn with_free_variable(axis: &Axis, data: &Data, imports: &BySide<super::model::Imports>) -> Axis {
    let mut axis = axis.clone();
    let is_field =
        all_fields(data).iter().any(|field| field.ident.as_ref() == Some(&axis.variable));
    let is_import = Side::BOTH.iter().any(|side| imports.on(*side).find(&axis.variable).is_some());
    if is_field || is_import {
        axis.variable = Ident::new("format_version", axis.variable.span());
    }
    axis
}

/// Gives each type parameter the bounds that a field's type needs.
fn with_bounds(mut generics: Generics, axis: &Axis, mistakes: &mut Mistakes) -> Option<Generics> {
    if let Some(lifetime) = generics.lifetimes().next() {
        let message = "a layout owns its values; use `Text`, `Bytes` or `Vec` in place of a borrow";
        mistakes.add(lifetime, message);
        return None;
    }
    let path = &axis.path;
    let traits = quote!(::core::clone::Clone + ::core::cmp::PartialEq);
    let names: Vec<_> = generics.type_params().map(|parameter| parameter.ident.clone()).collect();
    for name in names {
        let bound = syn::parse_quote!(#name: #SCHEMA::Wire<#path> + #traits + 'static);
        generics.make_where_clause().predicates.push(bound);
    }
    Some(generics)
}
