//! From syntax to the model. A faulty attribute is reported and then left out.

use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{Data, DeriveInput, Expr, Fields, FieldsNamed, Generics, Ident, Token, Type};

use super::directives::Directives;
use super::examples;
use super::kinds::{find, kind, link};
use super::model::{Field, Kind, Layout, Order};
use crate::paths::{DEFAULT, SCHEMA};
use crate::syntax::{
    Attributes, Axis, ByVersion, Entry, Mistakes, Packing, Repr, Spelling, VersionSet,
};

const ON_STRUCTS: &[&str] = &["wire", "size", "example", "unconfirmed", "meta", "br", "bw", "brw"];
const ON_FIELDS: &[&str] = &["wire", "br", "bw", "brw"];
const FIELD_KEYS: &[&str] = &[
    "since",
    "until",
    "only",
    "when",
    "retired",
    "default",
    "repr",
    "kept",
    "float",
    "optional",
    "count_of",
    "unlisted",
    "unlisted_at_end",
    "length_of_rest",
    "length_of",
    "checksum_of",
    "with",
    "padding_of",
    "to",
    "id_of",
    "constant",
    "count",
    "tags",
    "tag",
    "binrw",
    "sample",
];

pub(super) fn layout(
    axis: &Axis,
    options: &[Entry],
    item: DeriveInput,
    mistakes: &mut Mistakes,
) -> Option<Layout> {
    let DeriveInput { attrs, vis, ident, data, generics } = item;
    let written = match data {
        Data::Struct(data) if !matches!(data.fields, Fields::Unnamed(_)) => data.fields,
        _ => {
            let advice =
                "use `#[choice]` for an enum, and `open_enum!` or `transparent!` for a newtype";
            mistakes.add(ident, format!("a layout is a struct with named fields; {advice}"));
            return None;
        }
    };
    let mut axis = axis.clone();
    if written.iter().any(|field| field.ident.as_ref() == Some(&axis.variable)) {
        axis.variable = Ident::new("format_version", axis.variable.span());
    }
    let attributes = Attributes::sort(attrs, ON_STRUCTS, mistakes);
    let directives = Directives::parse(&attributes, true, mistakes);
    let mut packing = directives.packing().unwrap_or_else(|| axis.packing.clone());
    let options = packing.configure(options, &["actions"], mistakes);
    // binrw's own directive decides between two byte orders.
    packing = directives.packing().filter(|_| !packing.is_bits()).unwrap_or(packing);

    let mut fields: Vec<_> = written
        .into_iter()
        .filter_map(|written| {
            field(with_common(written, &axis, mistakes)?, &axis, &packing, mistakes)
        })
        .collect();
    link(&mut fields, mistakes);
    let wire = attributes.wire(&["order", "sample", "upgrade", "borrowed"], mistakes);
    let entry = |name| wire.iter().find(|entry| entry.key == name);
    let orders = orders(entry("order"), &mut fields, &axis, mistakes);
    let size = attributes.single("size", mistakes);
    let actions = options.first().and_then(|option| mistakes.keep(option.parse_with(Ident::parse)));
    Some(Layout {
        actions: actions.and_then(|name| find(&fields, &name, mistakes)),
        generics: bounded(generics, &axis, mistakes)?,
        sample: entry("sample").and_then(|sample| mistakes.keep(sample.parse_with(Expr::parse))),
        upgrade: entry("upgrade")
            .and_then(|upgrade| mistakes.keep(upgrade.parse_with(Expr::parse))),
        borrowed: entry("borrowed").map(|borrowed| borrowed.key.clone()),
        sizes: size.and_then(|size| ByVersion::parse(size, &axis, mistakes)).unwrap_or_default(),
        examples: attributes
            .named("example")
            .filter_map(|entry| examples::parse(entry, &axis, &ident, &fields, mistakes))
            .collect(),
        unconfirmed: each(&attributes, "unconfirmed", mistakes),
        metas: each(&attributes, "meta", mistakes),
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

/// Gives each type parameter what a field's type needs.
fn bounded(mut generics: Generics, axis: &Axis, mistakes: &mut Mistakes) -> Option<Generics> {
    if let Some(lifetime) = generics.lifetimes().next() {
        mistakes.add(
            lifetime,
            "a layout owns its values; use `Text`, `Bytes` or `Vec` in place of a borrow",
        );
        return None;
    }
    let (path, names): (_, Vec<_>) =
        (&axis.path, generics.type_params().map(|own| own.ident.clone()).collect());
    for name in names {
        let traits =
            quote!(::core::clone::Clone + ::core::cmp::PartialEq + ::core::default::Default);
        let bound = syn::parse_quote!(#name: #SCHEMA::Wire<#path> + #traits + 'static);
        generics.make_where_clause().predicates.push(bound);
    }
    Some(generics)
}

/// A field whose type is `_` is the axis's of that name, with any attributes of its own added.
fn with_common(own: syn::Field, axis: &Axis, mistakes: &mut Mistakes) -> Option<syn::Field> {
    let (Type::Infer(_), Some(name)) = (&own.ty, &own.ident) else { return Some(own) };
    // Parsed from text, so that no token keeps its place in the file of the axis.
    let all = mistakes.keep(syn::parse_str::<FieldsNamed>(&format!("{{{}}}", axis.common)))?.named;
    let names: Vec<_> =
        all.iter().flat_map(|field| &field.ident).map(ToString::to_string).collect();
    let Some(mut common) = all.into_iter().find(|field| field.ident.as_ref() == Some(name)) else {
        if names.is_empty() {
            mistakes.add(
                &own.ty,
                "give the field a type, or declare it in the axis's `#[common { .. }]`",
            );
        } else {
            mistakes.unknown("common field", name, &names);
        }
        return None;
    };
    let is_doc = |attribute: &syn::Attribute| attribute.path().is_ident("doc");
    common.attrs.retain(|attribute| !is_doc(attribute) || !own.attrs.iter().any(is_doc));
    Some(syn::Field { attrs: [common.attrs, own.attrs].concat(), ty: common.ty, ..own })
}

fn each<T: Parse>(attributes: &Attributes, name: &str, mistakes: &mut Mistakes) -> Vec<T> {
    attributes.named(name).filter_map(|entry| mistakes.keep(entry.parse_with(T::parse))).collect()
}

fn field(
    written: syn::Field,
    axis: &Axis,
    packing: &Packing,
    mistakes: &mut Mistakes,
) -> Option<Field> {
    let before = mistakes.count();
    let syn::Field { attrs, vis, ident, ty, .. } = written;
    let attributes = Attributes::sort(attrs, ON_FIELDS, mistakes);
    let directives = Directives::parse(&attributes, false, mistakes);
    let wire = attributes.wire(FIELD_KEYS, mistakes);
    let entry = |name| wire.iter().find(|entry| entry.key == name);
    let spelling = Spelling::of(&ty, &wire);

    let kind = kind(&wire, &directives, axis, mistakes);
    let is_retired = matches!(kind, Kind::Retired);
    let present =
        if is_retired { Some(VersionSet::default()) } else { presence(&wire, axis, mistakes) };
    let reprs = match (entry("repr"), &kind) {
        (Some(repr), Kind::Foreign | Kind::Nested) => {
            mistakes.add(
                &repr.key,
                "binrw reads this field by itself; remove `repr`, or the directives",
            );
            None
        }
        (_, Kind::Tags) => {
            let repr = entry("tags").and_then(|tags| mistakes.keep(Repr::tags(tags)));
            repr.map(|repr| ByVersion::always(axis, repr))
        }
        (Some(repr), _) => {
            Repr::by_version(repr, axis, packing, present.unwrap_or_default(), mistakes)
        }
        (None, kind) if kind.is_number() => {
            let repr = mistakes.keep(Repr::new(ty.clone()));
            repr.inspect(|repr| repr.check_packing(packing, mistakes))
                .map(|repr| ByVersion::always(axis, repr))
        }
        (None, _) => None,
    };
    let default = match entry("default") {
        Some(default) if default.has_value() => Some(default.tokens()),
        given => (given.is_some() || spelling.is_kept || is_retired || spelling.is_optional)
            .then(|| quote!(#DEFAULT::default())),
    };
    Some(Field {
        sample: entry("sample").and_then(|sample| mistakes.keep(sample.parse_with(Expr::parse))),
        when: entry("when").and_then(|when| mistakes.keep(when.parse_with(Expr::parse))),
        faulty: mistakes.count() > before,
        ident: ident?,
        present: present.unwrap_or(axis.all()),
        reprs: reprs.unwrap_or_else(|| ByVersion::always(axis, Repr::own())),
        attributes,
        vis,
        ty,
        default,
        spelling,
        kind,
        directives,
    })
}

fn presence(wire: &[Entry], axis: &Axis, mistakes: &mut Mistakes) -> Option<VersionSet> {
    let mut present = Some(axis.all());
    for entry in wire {
        let mut bound = || {
            let name = mistakes.keep(entry.parse_with(Axis::parse_name))?;
            axis.find(&name, mistakes)
        };
        let allowed = match entry.name().as_str() {
            "since" => bound().map(|start| VersionSet::range(start..axis.len())),
            "until" => bound().map(|end| VersionSet::range(0..end)),
            "only" => VersionSet::parse(entry, axis, mistakes),
            _ => continue,
        };
        present = present.zip(allowed).map(|(present, allowed)| present & allowed);
        if present.is_some_and(VersionSet::is_empty) {
            mistakes.add(
                entry,
                "no version has this field; `until` names the first version without it",
            );
            present = None;
        }
    }
    present
}

/// `[a, b, c]`.
struct Names(Vec<Ident>);

impl Parse for Names {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let names;
        syn::bracketed!(names in input);
        Ok(Self(names.parse_terminated(Ident::parse, Token![,])?.into_iter().collect()))
    }
}

/// Also takes each field out of the versions whose order omits it.
fn orders(
    entry: Option<&Entry>,
    fields: &mut [Field],
    axis: &Axis,
    mistakes: &mut Mistakes,
) -> Vec<Order> {
    let written = entry
        .and_then(|entry| ByVersion::<Names>::parse(entry, axis, mistakes))
        .unwrap_or_default();
    let mut orders = Vec::new();
    for (versions, Names(names)) in &written.0 {
        let before = mistakes.count();
        let mut order = Order { versions: *versions, fields: Vec::new() };
        for name in names {
            match find(fields, name, mistakes) {
                Some(index) if order.fields.contains(&index) => {
                    mistakes.add(name, "this field is listed twice; remove one");
                }
                index => order.fields.extend(index),
            }
        }
        for (_, field) in
            fields.iter_mut().enumerate().filter(|(index, _)| !order.fields.contains(index))
        {
            field.present = field.present - *versions;
            field.faulty |= mistakes.count() > before;
        }
        orders.push(order);
    }
    orders.push(Order {
        versions: axis.all() - written.versions(),
        fields: (0..fields.len()).collect(),
    });
    orders
}
