//! From syntax to the model. A faulty attribute is reported and then left out.

use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{Data, DeriveInput, Expr, Fields, Ident, Token};

use super::directives::Directives;
use super::examples;
use super::model::{Field, Kind, Layout, Order};
use crate::paths::{DEFAULT, MODEL};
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
    "binrw",
    "sample",
];

pub(super) fn layout(
    axis: &Axis,
    options: &[Entry],
    item: DeriveInput,
    mistakes: &mut Mistakes,
) -> Option<Layout> {
    let DeriveInput { attrs, vis, ident, data, .. } = item;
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
    packing.configure(options, &[], mistakes);
    // binrw's own directive decides between two byte orders.
    packing = directives.packing().filter(|_| !packing.is_bits()).unwrap_or(packing);

    let mut fields: Vec<_> = written
        .into_iter()
        .filter_map(|written| field(written, &axis, &packing, mistakes))
        .collect();
    link_counts(&mut fields, mistakes);
    let wire = attributes.wire(&["order", "sample", "upgrade"], mistakes);
    let entry = |name| wire.iter().find(|entry| entry.key == name);
    let orders = orders(entry("order"), &mut fields, &axis, mistakes);
    let size = attributes.single("size", mistakes);
    Some(Layout {
        sample: entry("sample").and_then(|sample| mistakes.keep(sample.parse_with(Expr::parse))),
        upgrade: entry("upgrade")
            .and_then(|upgrade| mistakes.keep(upgrade.parse_with(Expr::parse))),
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
        (Some(repr), _) => {
            Repr::by_version(repr, axis, packing, present.unwrap_or_default(), mistakes)
        }
        (None, Kind::Count { .. } | Kind::LengthOfRest) => {
            let repr = mistakes.keep(Repr::new(ty.clone()));
            repr.inspect(|repr| repr.check_packing(packing, mistakes))
                .map(|repr| ByVersion::always(axis, repr))
        }
        (None, _) => None,
    };
    let default = match entry("default") {
        Some(default) if default.has_value() => Some(default.tokens()),
        given => (given.is_some() || spelling.is_kept || is_retired || spelling.is_optional)
            .then(|| quote!(#DEFAULT())),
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
            let name = mistakes.keep(entry.parse_with(Ident::parse))?;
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

fn kind(wire: &[Entry], directives: &Directives, axis: &Axis, mistakes: &mut Mistakes) -> Kind {
    let entry = |name| wire.iter().find(|entry| entry.key == name);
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

fn find(fields: &[Field], name: &Ident, mistakes: &mut Mistakes) -> Option<usize> {
    let index = fields.iter().position(|field| field.ident == *name);
    if index.is_none() {
        mistakes.unknown("field", name, &fields.iter().map(Field::name).collect::<Vec<_>>());
    }
    index
}

fn link_counts(fields: &mut [Field], mistakes: &mut Mistakes) {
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
