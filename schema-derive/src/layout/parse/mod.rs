//! From syntax to the model. A faulty attribute is reported and then left out.

mod examples;
mod field;
mod kinds;
mod links;
mod orders;

use quote::quote;
use syn::{Data, DeriveInput, Fields, Generics, Ident};

use super::directives::{Directives, Target};
use super::model::Layout;
use crate::paths::SCHEMA;
use crate::syntax::{Attributes, Axis, ByVersion, Mistakes, Packing, Setting};

const ATTRIBUTES: &[&str] = &["wire", "size", "example", "unconfirmed", "meta", "br", "bw", "brw"];
const WIRE_KEYS: &[&str] = &["order", "sample", "borrowed"];
const META_USAGE: &str = "a `#[meta]` names one variant or constant with its type, as in `#[meta(Cost::Free)]`; \
    for any other value, declare a constant in the type's `impl` and name that";

pub(super) fn layout(
    axis: &Axis,
    options: &[Setting],
    item: DeriveInput,
    mistakes: &mut Mistakes,
) -> Option<Layout> {
    let DeriveInput { attrs, vis, ident, data, generics } = item;
    let written_fields = match data {
        Data::Struct(data) if !matches!(data.fields, Fields::Unnamed(_)) => data.fields,
        _ => {
            let advice =
                "use `#[choice]` for an enum, and `open_enum!` or `transparent!` for a newtype";
            mistakes.add(ident, format!("a layout is a struct with named fields; {advice}"));
            return None;
        }
    };
    // Each field is a variable in the generated code, so one called `version` would hide the version.
    let mut axis = axis.clone();
    if written_fields.iter().any(|field| field.ident.as_ref() == Some(&axis.variable)) {
        axis.variable = Ident::new("format_version", axis.variable.span());
    }
    let attributes = Attributes::sort(attrs, ATTRIBUTES, mistakes);
    let directives = Directives::parse(&attributes, Target::Struct, mistakes);
    let mut packing = directives.packing().unwrap_or_else(|| axis.packing.clone());
    let options = packing.configure(options, &["actions"], mistakes);
    // binrw follows its directive whatever the options say, so between two byte orders that one wins.
    if let Some(directed) = directives.packing()
        && !packing.is_bits()
    {
        packing = directed;
    }
    // An order for one side alone would leave the other to chance, which no trial could check.
    if matches!(packing, Packing::Inherited) && directives.has(&["big", "little"]) {
        packing = Packing::Little;
    }

    let mut fields: Vec<_> = written_fields
        .into_iter()
        .filter_map(|written| field::parse(written, &axis, &packing, mistakes))
        .collect();
    links::link(&mut fields, mistakes);
    let wire = attributes.wire(WIRE_KEYS, mistakes);
    let orders = orders::parse(Setting::find(&wire, "order"), &mut fields, &axis, mistakes);
    let size = attributes.single("size", mistakes);
    let table_field: Option<Ident> = Setting::value_of(&options, "actions", mistakes);
    Some(Layout {
        actions: table_field.and_then(|name| links::find(&fields, &name, mistakes)),
        generics: with_bounds(generics, &axis, mistakes)?,
        sample: Setting::value_of(&wire, "sample", mistakes),
        borrowed: Setting::find(&wire, "borrowed").map(|borrowed| borrowed.key.clone()),
        sizes: size.and_then(|size| ByVersion::parse(size, &axis, mistakes)).unwrap_or_default(),
        examples: attributes
            .named("example")
            .filter_map(|example| examples::parse(example, &axis, &ident, &fields, mistakes))
            .collect(),
        unconfirmed: attributes
            .named("unconfirmed")
            .filter_map(|note| mistakes.keep(note.parse_value()))
            .collect(),
        metas: attributes
            .named("meta")
            .filter_map(|meta| mistakes.keep(meta.with_usage(META_USAGE).parse_value()))
            .collect(),
        axis,
        attributes,
        vis,
        ident,
        packing,
        fields,
        orders,
        directives,
    })
}

/// Gives each type parameter the bounds that a field's type needs.
fn with_bounds(mut generics: Generics, axis: &Axis, mistakes: &mut Mistakes) -> Option<Generics> {
    if let Some(lifetime) = generics.lifetimes().next() {
        let message = "a layout owns its values; use `Text`, `Bytes` or `Vec` in place of a borrow";
        mistakes.add(lifetime, message);
        return None;
    }
    let path = &axis.path;
    let traits = quote!(::core::clone::Clone + ::core::cmp::PartialEq + ::core::default::Default);
    let names: Vec<_> = generics.type_params().map(|parameter| parameter.ident.clone()).collect();
    for name in names {
        let bound = syn::parse_quote!(#name: #SCHEMA::Wire<#path> + #traits + 'static);
        generics.make_where_clause().predicates.push(bound);
    }
    Some(generics)
}
