//! The fields that a `magic`, a `pad_*` or an `align_*` stands for.

use proc_macro2::Literal;
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::{Expr, ExprLit, Ident, Lit, Type};

use super::Context;
use super::code::Vantage;
use super::directives::{ALIGNMENTS, Directives};
use super::parts::{byte_order, refuse_unmirrored};
use crate::layout::model::{
    Code, Condition, Field, FieldKind, Gap, GapMeasure, Mirrored, Origin, Otherwise, Side,
};
use crate::paths::{DEFAULT, SCHEMA};
use crate::syntax::{Attributes, Axis, ByVersion, Mistakes, Setting};

/// A gap of up to so many bytes is kept in the struct itself, and a longer one on the heap.
const MOST_INLINE_BYTES: usize = 256;

const MAGIC_USAGE: &str =
    "a magic is a byte string, or a number with its type, as in `b\"HD\"` or `0x10u8`";

/// The constant that the `magic` among these directives stands for.
pub(super) fn magic(
    directives: &Directives,
    ident: &Ident,
    axis: &Axis,
    mistakes: &mut Mistakes,
) -> Option<Field> {
    let for_writing = directives.get(Side::Write, "magic");
    let for_reading = directives.get(Side::Read, "magic");
    let text = |directive: &Setting| directive.tokens().to_string();
    if let Some(for_writing) = for_writing
        && for_reading.map(text) != Some(text(for_writing))
    {
        refuse_unmirrored(for_writing, mistakes);
    }

    let directive = for_reading?.with_usage(MAGIC_USAGE);
    let literals = ByVersion::<Lit>::parse(&directive, axis, mistakes)?;
    let mut types = Vec::new();
    for literal in literals.values() {
        let Some(ty) = type_of(literal) else {
            mistakes.add(literal, MAGIC_USAGE);
            return None;
        };
        types.push(ty);
    }
    let ty = types.pop()?;
    let spelling = |ty: &Type| ty.to_token_stream().to_string();
    if types.iter().any(|other| spelling(other) != spelling(&ty)) {
        mistakes.add(&directive, "give the magic the same type and length in every version");
    }

    let ident = Ident::new(&ident.to_string(), directive.key.span());
    let values = literals.map(|lit| Expr::Lit(ExprLit { attrs: Vec::new(), lit: lit.clone() }));
    let kind = FieldKind::Constant(values);
    Some(Field { origin: Origin::Magic, kind, ..Field::plain(ident, ty, axis) })
}

fn type_of(literal: &Lit) -> Option<Type> {
    match literal {
        Lit::Byte(_) => Some(syn::parse_quote!(u8)),
        Lit::ByteStr(bytes) => {
            let length = Literal::usize_unsuffixed(bytes.value().len());
            Some(syn::parse_quote!([u8; #length]))
        }
        Lit::Int(_) | Lit::Float(_) => syn::parse_str(literal.suffix()).ok(),
        _ => None,
    }
}

/// The field with its magic and its gaps, in the order of their bytes.
pub(super) fn around(
    owner: Field,
    directives: &Directives,
    vantage: &Vantage,
    context: &Context,
    mistakes: &mut Mistakes,
) -> Vec<Field> {
    for alignment in ALIGNMENTS.iter().filter_map(|key| directives.unmirrored(key)) {
        refuse_unmirrored(alignment, mistakes);
    }

    let mut fields = Vec::new();
    // binrw reads a magic before it asks whether the field is there, so this has no condition.
    if let Some(magic) = magic(directives, &context.unused(&owner, "magic"), context.axis, mistakes)
    {
        // The field has reported what is wrong with its byte order.
        let byte_order = byte_order(directives, &magic.name(), vantage, &mut Mistakes::default());
        let origin = Origin::Beside(owner.ident.clone());
        fields.push(Field { origin, present: owner.present, byte_order, ..magic });
    }

    let mut gaps = |keys: &[&str]| -> Vec<Field> {
        let gap = |key: &&str| gap(&owner, key, directives, vantage, context, mistakes);
        keys.iter().filter_map(gap).collect()
    };
    fields.extend(gaps(&["pad_before", "align_before"]));
    let after = gaps(&["pad_size_to", "pad_after", "align_after"]);
    if owner.is_tagged() && fields.len() + after.len() > 0 {
        let message = "a tagged field lies in its section; give it a layout that has the magic or the padding";
        mistakes.add(&owner.ident, message);
    }
    fields.push(owner);
    fields.extend(after);
    fields
}

/// The kept field for the directive with this key.
fn gap(
    owner: &Field,
    key: &str,
    directives: &Directives,
    vantage: &Vantage,
    context: &Context,
    mistakes: &mut Mistakes,
) -> Option<Field> {
    let mut number_on = |side| vantage.value_of(directives.get(side, key)?, side, mistakes);
    let number = Mirrored { code: number_on(Side::Read)?, fallback: number_on(Side::Write) };
    let measure = match key {
        "pad_size_to" => GapMeasure::Filling(owner.ident.clone()),
        "pad_before" | "pad_after" => GapMeasure::Bytes,
        _ => GapMeasure::Aligning,
    };

    let inline_size = inline_size(&number.code, context);
    let ty = match &inline_size {
        Some(size) => syn::parse_quote!(#SCHEMA::Padding<#size>),
        None => syn::parse_quote!(#SCHEMA::Bytes),
    };
    let kind = if measure == GapMeasure::Bytes && inline_size.is_some() {
        FieldKind::Value
    } else {
        FieldKind::Gap(Box::new(Gap { measure, number }))
    };

    let doc =
        format!("The bytes of the `{key}` of `{}`, written back as they were read.", owner.name());
    let mut field = Field {
        attributes: Attributes::documented(&doc),
        vis: syn::parse_quote!(pub),
        origin: Origin::Beside(owner.ident.clone()),
        present: owner.present,
        default: Some(quote!(#DEFAULT::default())),
        when: owner
            .when
            .clone()
            .map(|when| Condition { otherwise: Otherwise::FieldDefault, ..when }),
        kind,
        ..Field::plain(context.unused(owner, key), ty, context.axis)
    };
    field.spelling.is_kept = true;
    Some(field)
}

/// The length of the array that keeps a gap which has at most this many bytes, if an array does.
fn inline_size(number: &Code, context: &Context) -> Option<proc_macro2::TokenStream> {
    if let Some(size) = number.literal()
        && (size <= MOST_INLINE_BYTES || context.is_copy)
    {
        return Some(Literal::usize_unsuffixed(size).into_token_stream());
    }
    // Bytes on the heap would cost the layout its `Copy`.
    let written = &number.written;
    (context.is_copy && number.mentions.is_empty()).then(|| quote!({ (#written) as usize }))
}

impl Context<'_> {
    /// A name for a neighbour of `owner` that no declared field has.
    fn unused(&self, owner: &Field, key: &str) -> Ident {
        self.unused_name(&format_ident!("{}_{key}", owner.ident.unraw(), span = owner.ident.span()))
    }

    pub(super) fn unused_name(&self, wanted: &Ident) -> Ident {
        let mut ident = wanted.clone();
        while self.names.fields.iter().any(|(declared, _)| *declared == ident) {
            ident = format_ident!("{ident}_");
        }
        ident
    }
}
