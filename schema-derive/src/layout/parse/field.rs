//! One field, by itself.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, FieldsNamed, Type};

use super::kinds;
use crate::layout::directives::{Directives, Target};
use crate::layout::model::{Field, FieldKind, Run, RunPurpose};
use crate::paths::DEFAULT;
use crate::syntax::{
    Attributes, Axis, ByVersion, Mistakes, Packing, Repr, Setting, Spelling, VersionSet,
};

const ATTRIBUTES: &[&str] = &["wire", "br", "bw", "brw"];
const WIRE_KEYS: &[&str] = &[
    "since",
    "until",
    "only",
    "when",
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

/// The keys that, as attributes by themselves, are unlikely to be meant for another crate's derive.
const UNMISTAKABLE_KEYS: &[&str] = &["since", "until", "repr", "count_of", "length_of", "id_of"];

pub(super) fn parse(
    written: syn::Field,
    axis: &Axis,
    packing: &Packing,
    mistakes: &mut Mistakes,
) -> Option<Field> {
    let syn::Field { attrs, vis, ident, ty, .. } = with_common(written, axis, mistakes)?;
    let mistakes_before = mistakes.count();
    let mut attributes = Attributes::sort(attrs, ATTRIBUTES, mistakes);
    attributes.refuse_bare_keys(UNMISTAKABLE_KEYS, mistakes);
    let directives = Directives::parse(&attributes, Target::Field, mistakes);
    let wire = attributes.wire(WIRE_KEYS, mistakes);
    let spelling = Spelling::of(&ty, &wire);
    let kind = kinds::parse(&wire, &directives, axis, mistakes);
    let present = presence(&wire, axis, mistakes);

    // A constant or a checksum is not in the struct either, so it can have a width as its type too.
    let holder = match kind {
        FieldKind::Constant(_) | FieldKind::OfRun(Run { purpose: RunPurpose::Checksum(_), .. }) => {
            Repr::holder_of(&ty)
        }
        _ => None,
    };
    let reprs = match (Setting::find(&wire, "repr"), &kind) {
        (Some(repr), FieldKind::Foreign | FieldKind::WithArguments) => {
            let message = "binrw reads this field by itself; remove `repr`, or the directives";
            mistakes.add(&repr.key, message);
            None
        }
        (_, FieldKind::Tags) => Setting::find(&wire, "tags")
            .and_then(|tags| mistakes.keep(Repr::tags(tags)))
            .map(|repr| ByVersion::always(axis, repr)),
        (Some(repr), _) => {
            Repr::by_version(repr, axis, packing, present.unwrap_or_default(), mistakes)
        }
        (None, kind) if kind.is_number() || holder.is_some() => {
            type_as_form(&ty, axis, packing, mistakes)
        }
        (None, _) => None,
    };
    let sample = Setting::value_of(&wire, "sample", mistakes);
    let when = Setting::value_of(&wire, "when", mistakes);
    Some(Field {
        is_faulty: mistakes.count() > mistakes_before,
        ident: ident?,
        present: present.unwrap_or(axis.all()),
        reprs: reprs.unwrap_or_else(|| ByVersion::always(axis, Repr::inferred())),
        default: default(&wire, spelling),
        has_written_default: Setting::find(&wire, "default").is_some_and(Setting::has_value),
        ty: holder.unwrap_or(ty),
        attributes,
        vis,
        when,
        spelling,
        kind,
        directives,
        sample,
    })
}

/// A field whose type is `_` is the axis's common field of that name, with its attributes added.
fn with_common(written: syn::Field, axis: &Axis, mistakes: &mut Mistakes) -> Option<syn::Field> {
    let (Type::Infer(_), Some(name)) = (&written.ty, &written.ident) else { return Some(written) };
    // The tokens come from the file of the axis. Parsed anew from text, they lie in this one.
    let declared: FieldsNamed = mistakes.keep(syn::parse_str(&format!("{{{}}}", axis.common)))?;
    let Some(common) = declared.named.iter().find(|field| field.ident.as_ref() == Some(name))
    else {
        let idents = declared.named.iter().filter_map(|field| field.ident.as_ref());
        let known: Vec<_> = idents.map(ToString::to_string).collect();
        if known.is_empty() {
            let message = "give the field a type, or declare it in the axis's `#[common { .. }]`";
            mistakes.add(&written.ty, message);
        } else {
            mistakes.unknown("common field", name, &known);
        }
        return None;
    };
    let is_doc = |attribute: &Attribute| attribute.path().is_ident("doc");
    let mut attrs = common.attrs.clone();
    if written.attrs.iter().any(is_doc) {
        attrs.retain(|attribute| !is_doc(attribute));
    }
    attrs.extend(written.attrs);
    Some(syn::Field { attrs, ty: common.ty.clone(), ..written })
}

/// A count, a length or an id is not in the struct, so its declared type can serve as its form.
fn type_as_form(
    ty: &Type,
    axis: &Axis,
    packing: &Packing,
    mistakes: &mut Mistakes,
) -> Option<ByVersion<Repr>> {
    let repr = mistakes.keep(Repr::new(ty.clone()))?;
    repr.check_packing(packing, mistakes);
    Some(ByVersion::always(axis, repr))
}

/// The expression for the field's value where it is absent, if it has such a value.
fn default(wire: &[Setting], spelling: Spelling) -> Option<TokenStream> {
    match Setting::find(wire, "default") {
        Some(default) if default.has_value() => Some(default.tokens()),
        None if !spelling.is_kept && !spelling.is_optional => None,
        _ => Some(quote!(#DEFAULT::default())),
    }
}

/// The versions that `since`, `until` and `only` leave. `None` after a mistake.
fn presence(wire: &[Setting], axis: &Axis, mistakes: &mut Mistakes) -> Option<VersionSet> {
    let mut present = axis.all();
    let mut is_faulty = false;
    for setting in wire {
        let mut named_version = || {
            let name = setting.parse_with(Axis::parse_name).map_err(|error| setting.explain(error));
            axis.find(&mistakes.keep(name)?, mistakes)
        };
        let allowed = match setting.name().as_str() {
            "since" => named_version().map(|start| VersionSet::range(start..axis.len())),
            "until" => named_version().map(|end| VersionSet::range(0..end)),
            "only" => VersionSet::parse(setting, axis, mistakes),
            _ => continue,
        };
        match allowed {
            Some(allowed) => present = present & allowed,
            None => is_faulty = true,
        }
        if present.is_empty() && !is_faulty {
            let message = "no version has this field; `until` names the first version without it";
            mistakes.add(setting, message);
            is_faulty = true;
        }
    }
    if is_faulty { None } else { Some(present) }
}
