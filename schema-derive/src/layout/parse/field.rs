//! One field, by itself.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::spanned::Spanned;
use syn::{Attribute, FieldsNamed, Ident, Type, Visibility};

use super::code::Vantage;
use super::contents::Contents;
use super::directives::{CALCULATIONS, Directives, FOR_POINTERS, Target};
use super::{Context, kinds, neighbours, parts, surround};
use crate::layout::model::{
    Codec, Condition, Fallback, Field, FieldKind, Otherwise, Run, RunPurpose, Side, Sight, Storage,
    any_token,
};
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
    "offset_of",
    "from",
    "unit",
    "multiple",
    "null",
    "at_end",
    "right_before",
    "origin",
    "length",
    "leaves",
    "if_more",
    "decode",
    "encode",
    "plain_length",
    "plain_checksum",
    "plain_length_of",
    "plain_checksum_of",
    "version",
    "binrw",
    "sample",
];

/// The keys that, as attributes by themselves, are unlikely to be meant for another crate's derive.
const UNMISTAKABLE_KEYS: &[&str] = &["since", "until", "repr", "count_of", "length_of", "id_of"];

/// A field whose attributes are sorted, and not understood yet.
pub(super) struct WrittenField {
    pub(super) attributes: Attributes,
    pub(super) directives: Directives,
    pub(super) vis: Visibility,
    pub(super) ident: Ident,
    pub(super) ty: Type,
    pub(super) is_faulty: bool,
}

impl WrittenField {
    /// `place` is its index among the declared fields.
    pub(super) fn new(
        written: syn::Field,
        place: usize,
        axis: &Axis,
        mistakes: &mut Mistakes,
    ) -> Option<Self> {
        let syn::Field { attrs, vis, ident, ty, .. } = with_common(written, axis, mistakes)?;
        let mistakes_before = mistakes.count();
        let mut attributes = Attributes::sort(attrs, ATTRIBUTES, mistakes);
        attributes.refuse_bare_keys(UNMISTAKABLE_KEYS, mistakes);
        let directives = Directives::parse(&attributes, Target::Field, mistakes);
        if any_token(quote!(#ty), &|token| token.to_string().starts_with("FilePtr")) {
            mistakes.add(&ty, format!("a `FilePtr` is not supported here: {FOR_POINTERS}"));
        }
        let place_in_source = proc_macro2::Span::call_site().located_at(ty.span());
        let ident = ident.unwrap_or_else(|| format_ident!("self_{place}", span = place_in_source));
        let is_faulty = mistakes.count() > mistakes_before;
        Some(Self { attributes, directives, vis, ident, ty, is_faulty })
    }
}

/// Gives the field between those that its magic and its padding stand for.
pub(super) fn parse(
    written: WrittenField,
    vantage: &Vantage,
    context: &Context,
    mistakes: &mut Mistakes,
) -> Vec<Field> {
    let WrittenField { attributes, directives, vis, ident, ty, is_faulty } = written;
    let axis = context.axis;
    let mistakes_before = mistakes.count();
    let wire = attributes.wire(WIRE_KEYS, mistakes);
    let spelling = Spelling::of(&ty, &wire);
    let present = presence(&wire, axis, mistakes);

    let mut field = Field {
        present: present.unwrap_or(axis.all()),
        default: default(&wire, spelling),
        has_written_default: Setting::find(&wire, "default").is_some_and(Setting::has_value),
        sample: Setting::value_of(&wire, "sample", mistakes),
        byte_order: parts::byte_order(&directives, &Field::name_of(&ident), vantage, mistakes),
        asserts: parts::asserts(&directives, "assert", &vantage.after_field(), mistakes),
        storage: storage(&directives, vantage, mistakes),
        attributes,
        vis,
        spelling,
        ..Field::plain(ident, ty, axis)
    };
    field.when = condition(&field, &wire, &directives, vantage, mistakes);
    // No caller can give a temporary field a value, so where it is absent any default will do.
    if field.is_temporary() && (field.present != axis.all() || field.when.is_some()) {
        field.default.get_or_insert_with(|| quote!(#DEFAULT::default()));
    }

    let has_count_key = Setting::find(&wire, "count").is_some();
    Contents { directives: &directives, vantage, has_count_key }
        .apply(&mut field, context, mistakes);
    if let Some(kind) = kinds::parse(&wire, vantage, axis, mistakes) {
        let is_list_with_arguments = matches!(kind, FieldKind::Computed(_)) && field.is_stored();
        let has_more = field.is_temporary() || field.has_arguments();
        if !matches!(field.kind, FieldKind::Value)
            || field.conversion.is_some()
            || (has_more && !is_list_with_arguments)
        {
            let message =
                "its `#[wire]` and its directives each say how this field is read; keep one";
            mistakes.add(&field.ident, message);
        }
        field.kind = kind;
    }
    field.codec = codec(&field, &wire, context);
    set_forms(&mut field, &wire, present.unwrap_or_default(), context, mistakes);
    surround::apply(&mut field, &wire, vantage, context, mistakes);
    field.is_faulty = is_faulty || mistakes.count() > mistakes_before;
    neighbours::around(field, &directives, vantage, context, mistakes)
}

fn storage(directives: &Directives, vantage: &Vantage, mistakes: &mut Mistakes) -> Storage {
    if !directives.is_temporary() {
        return Storage::Stored;
    }
    let calc = directives.any_of(Side::Write, CALCULATIONS);
    Storage::Temporary(
        calc.and_then(|calc| vantage.calculation(calc, Side::Write, mistakes)).map(Box::new),
    )
}

/// The field's `if` or its `when`.
fn condition(
    field: &Field,
    wire: &[Setting],
    directives: &Directives,
    vantage: &Vantage,
    mistakes: &mut Mistakes,
) -> Option<Condition> {
    let option = (field.spelling.is_optional && field.is_stored()).then_some(&field.ident);
    let directed = parts::condition(directives, option, vantage, mistakes);
    let Some(when) = Setting::find(wire, "when") else { return directed };
    if directed.is_some() {
        mistakes.add(when, "this field has an `if` already; join the two with `&&`");
    }
    Some(Condition {
        test: vantage.value_of(when, Sight::Wire, mistakes)?,
        otherwise: Otherwise::FieldDefault,
        fallback: option.cloned().map_or(Fallback::Always, Fallback::IsSome),
    })
}

fn codec(field: &Field, wire: &[Setting], context: &Context) -> Codec {
    // A constant cannot name these, so the compiler cannot be asked about a type that has one.
    let is_parameter = |token: &proc_macro2::TokenTree| {
        let word = token.to_string();
        word == "Self" || context.parameters.contains(&word)
    };
    let ty = &field.ty;
    if Setting::find(wire, "binrw").is_some() {
        Codec::Binrw
    } else if context.may_hold_binrw
        && (field.has_arguments() || !Repr::is_primitive(ty))
        && !field.is_derived()
        && field.conversion.is_none()
        && Setting::find(wire, "optional").is_none()
        && !any_token(quote!(#ty), &is_parameter)
    {
        Codec::Either
    } else {
        Codec::Ours
    }
}

/// `present` is empty after a mistake in the field's versions.
fn set_forms(
    field: &mut Field,
    wire: &[Setting],
    present: VersionSet,
    Context { axis, packing, .. }: &Context,
    mistakes: &mut Mistakes,
) {
    // A constant or a checksum is not in the struct either, so it can have a width as its type too.
    let holder = match field.kind {
        FieldKind::Constant(_) | FieldKind::OfRun(Run { purpose: RunPurpose::Checksum(_), .. }) => {
            Repr::holder_of(&field.ty)
        }
        _ => None,
    };
    let takes_no_form = field.codec == Codec::Binrw
        || field.has_arguments()
        || matches!(field.kind, FieldKind::Opaque(_) | FieldKind::Calculated(_));

    let reprs = match (Setting::find(wire, "repr"), &field.kind) {
        (Some(repr), _) if takes_no_form => {
            let message = "the directives decide how this field is read; remove `repr`, or them";
            mistakes.add(&repr.key, message);
            None
        }
        (_, FieldKind::Tags) => Setting::find(wire, "tags")
            .and_then(|tags| mistakes.keep(Repr::tags(tags)))
            .map(|repr| ByVersion::always(axis, repr)),
        (Some(repr), _) => Repr::by_version(repr, axis, packing, present, mistakes),
        (None, kind) if kind.is_number() || holder.is_some() => {
            type_as_form(&field.ty, axis, packing, mistakes)
        }
        (None, _) => None,
    };
    if let Some(reprs) = reprs {
        field.reprs = reprs;
    }
    if let Some(holder) = holder {
        field.ty = holder;
    }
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
pub(super) fn presence(
    wire: &[Setting],
    axis: &Axis,
    mistakes: &mut Mistakes,
) -> Option<VersionSet> {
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
