//! The rules that span attributes or fields, one function each.

mod expressions;
mod surround;
mod variants;

use syn::LitInt;

pub(super) use self::variants::enumeration;
use super::model::{Codec, Field, FieldKind, Layout, Variable};
use super::runs::Runs;
use crate::syntax::Mistakes;

pub(super) fn layout(layout: &Layout, mistakes: &mut Mistakes) {
    for field in layout.fields.iter().filter(|field| !field.is_faulty) {
        absent_field_has_default(layout, field, mistakes);
        number_is_integer(field, mistakes);
        rest_can_be_measured(layout, field, mistakes);
        count_or_id_comes_first(layout, field, mistakes);
        needs_whole_bytes(layout, field, mistakes);
        temporary_field_is_written(layout, field, mistakes);
        surround::of_field(layout, field, mistakes);
        expressions::of_field(layout, field, mistakes);
        constant_covers_its_versions(layout, field, mistakes);
        tags_have_one_section(layout, field, mistakes);
    }
    for order in &layout.orders {
        Runs::of(layout, order, mistakes).check(mistakes);
    }
    facts_can_be_tested(layout, mistakes);
    surround::of_layout(layout, mistakes);
    expressions::of_layout(layout, mistakes);
    fields_can_be_borrowed(layout, mistakes);
    for meta in &layout.metas {
        if meta.segments.len() == 1 {
            mistakes.add(meta, "name the value with its type, as in `#[meta(Kind::Value)]`");
        }
    }
}

/// The writer that borrows the fields has no whole value, and gets no arguments.
fn fields_can_be_borrowed(layout: &Layout, mistakes: &mut Mistakes) {
    let Some(word) = &layout.borrowed else { return };
    let sees_self = layout.codes().iter().any(|code| code.names_any(Variable::This));
    if sees_self || layout.has_opaque() || layout.gaps().is_some() || layout.has_imports() {
        let message = "`borrowed` writes without a whole value, which `self`, `import` and your own code need";
        mistakes.add(word, message);
    }
}

fn absent_field_has_default(layout: &Layout, field: &Field, mistakes: &mut Mistakes) {
    let absent = layout.axis.all() - field.present;
    if field.present.is_empty() {
        mistakes.add(&field.ident, "no version has this field; list it in an order, or remove it");
    } else if !absent.is_empty() && field.default.is_none() && !field.is_derived() {
        let name = field.name();
        let versions = layout.axis.describe(absent);
        let advice = "add `default` or `default = ..` to its `#[wire]`, or make it an `Option`";
        mistakes.add(&field.ident, format!("`{name}` needs a value in {versions}; {advice}"));
    }
}

fn number_is_integer(field: &Field, mistakes: &mut Mistakes) {
    if field.kind.is_number() {
        for repr in field.reprs.values() {
            repr.check_integer(mistakes);
        }
    }
}

fn rest_can_be_measured(layout: &Layout, field: &Field, mistakes: &mut Mistakes) {
    if !field.kind.is_length_of_rest() {
        return;
    }
    if layout.packing.is_bits() {
        let message = "`length_of_rest` counts bytes; put it in a byte layout around this one";
        mistakes.add(&field.ident, message);
    }
}

/// A list needs its count, and a choice its id, in the same versions and earlier on the wire.
fn count_or_id_comes_first(layout: &Layout, field: &Field, mistakes: &mut Mistakes) {
    let (what, number) = match field.kind {
        FieldKind::Counted(index) => ("a count", &layout.fields[index]),
        FieldKind::Picked(index) => ("an id", &layout.fields[index]),
        _ => return,
    };
    if number.is_faulty {
        return;
    }
    let field_name = field.name();
    let number_name = number.name();
    let with_only_one = (field.present - number.present) | (number.present - field.present);
    let is_late = |order| layout.step_of(number, order) > layout.step_of(field, order);
    if !with_only_one.is_empty() {
        let versions = layout.axis.describe(with_only_one);
        let message = format!(
            "in {versions} only one of `{number_name}` and `{field_name}` exists; give both the same versions"
        );
        mistakes.add(&number.ident, message);
    } else if layout.orders.iter().any(is_late) {
        let message = format!("{what} is read first; move `{number_name}` before `{field_name}`");
        mistakes.add(&number.ident, message);
    }
}

fn needs_whole_bytes(layout: &Layout, field: &Field, mistakes: &mut Mistakes) {
    let needs_binrw = field.is_opaque() || field.codec == Codec::Binrw;
    if layout.packing.is_bits() && field.packing().is_some() {
        let message = "a field among bits has no byte order; remove it, or nest a byte layout that has the field";
        mistakes.add(&field.ident, message);
    } else if layout.packing.is_bits() && needs_binrw {
        let message = "binrw cannot read bits; use `#[wire(repr(..))]`, or nest a byte layout that has the directive";
        mistakes.add(&field.ident, message);
    }
    // It is read with its section, where the choice is not at hand.
    if field.is_big().is_some() && field.is_tagged() {
        let message =
            "choose the byte order of this field on its layout, which can `import` what decides it";
        mistakes.add(&field.ident, message);
    }
}

/// Whatever is read has to be written, by the field itself or by another's own code.
fn temporary_field_is_written(layout: &Layout, field: &Field, mistakes: &mut Mistakes) {
    let is_unwritten =
        |field: &Field| matches!(&field.kind, FieldKind::Opaque(own) if own.write.is_none());
    let has_a_writer = layout.fields.iter().any(|other| other.is_opaque() && !is_unwritten(other));
    let lacks_a_value = field.is_temporary()
        && !field.is_worked_out()
        && !matches!(field.kind, FieldKind::Calculated(_));
    if is_unwritten(field) && !has_a_writer {
        let message = "the bytes of this field would be read and never written; remove `ignore`, or add `#[br(ignore)]`";
        mistakes.add(&field.ident, message);
    } else if lacks_a_value && !is_unwritten(field) {
        let message =
            "a writer has no value for this field; give it `#[bw(calc = ..)]`, or remove `temp`";
        mistakes.add(&field.ident, message);
    }
}

fn constant_covers_its_versions(layout: &Layout, field: &Field, mistakes: &mut Mistakes) {
    let FieldKind::Constant(values) = &field.kind else { return };
    let missing = field.present - values.versions();
    if !missing.is_empty() {
        let versions = layout.axis.describe(missing);
        let message =
            format!("there is no constant for {versions}; add an arm, or end with `_ => ..`");
        mistakes.add(&field.ident, message);
    }
}

fn tags_have_one_section(layout: &Layout, field: &Field, mistakes: &mut Mistakes) {
    let first_section = layout.fields.iter().find(|other| matches!(other.kind, FieldKind::Tags));
    match (&field.kind, first_section) {
        (FieldKind::Tags, Some(first)) if first.ident != field.ident && layout.has_tagged() => {
            let advice = "move this one into a nested layout";
            let message = format!("a layout with tagged fields has one place for them; {advice}");
            mistakes.add(&field.ident, message);
        }
        (FieldKind::Tagged(tag), None) => {
            let example = "`#[wire(tags(u8, u8, u16))] unknown: Vec<Unrecognized>`";
            let message = format!("say where tagged fields lie, with a field such as {example}");
            mistakes.add(tag, message);
        }
        (FieldKind::Tagged(_), _) if !field.spelling.is_optional => {
            mistakes.add(&field.ty, "a tagged field may be missing; make it an `Option`");
        }
        (FieldKind::Tagged(tag), _) => tag_is_unique(layout, field, tag, mistakes),
        _ => {}
    }
}

fn tag_is_unique(layout: &Layout, field: &Field, tag: &LitInt, mistakes: &mut Mistakes) {
    let clash = layout.tagged().find(|(other, other_tag)| {
        other.ident != field.ident
            && other_tag.base10_digits() == tag.base10_digits()
            && other.present.overlaps(field.present)
    });
    if let Some((other, _)) = clash {
        let name = other.name();
        mistakes.add(tag, format!("`{name}` has this tag too; change one, or narrow its versions"));
    }
}

/// A layout with imports cannot be read by itself, so no test could run its size or its examples.
fn facts_can_be_tested(layout: &Layout, mistakes: &mut Mistakes) {
    if layout.has_imports() && (layout.sizes.arm_count() > 0 || !layout.examples.is_empty()) {
        let message = "a layout with `import` is tested only as a part of another; move its `#[size]` and `#[example]` there";
        mistakes.add(&layout.ident, message);
    }
}
