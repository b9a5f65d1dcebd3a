//! The rules that span attributes or fields, one function each.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Expr, LitInt};

use super::directives::Side;
use super::model::{Field, FieldKind, Layout};
use super::runs::Runs;
use crate::syntax::Mistakes;

const NO_BINRW_IN_BITS: &str =
    "binrw cannot read bits; use `#[wire(repr(..))]`, or nest a byte layout that has the directive";

pub(super) fn layout(layout: &Layout, mistakes: &mut Mistakes) {
    for field in layout.fields.iter().filter(|field| !field.is_faulty) {
        absent_field_has_default(layout, field, mistakes);
        number_is_integer(field, mistakes);
        rest_can_be_measured(layout, field, mistakes);
        count_or_id_comes_first(layout, field, mistakes);
        directives_have_binrw(layout, field, mistakes);
        conditions_merge(layout, field, mistakes);
        magic_is_in_all_versions(layout, field, mistakes);
        expressions_follow_their_fields(layout, field, mistakes);
        field_has_its_codec(layout, field, mistakes);
        constant_covers_its_versions(layout, field, mistakes);
        tags_have_one_section(layout, field, mistakes);
    }
    for order in &layout.orders {
        Runs::of(layout, order, mistakes).check(mistakes);
    }
    facts_can_be_tested(layout, mistakes);
    if !layout.is_direct() {
        binrw_can_derive_it(layout, mistakes);
    }
    if layout.packing.is_bits()
        && let Some(directive) = layout.directives.all().next()
    {
        mistakes.add(&directive.key, NO_BINRW_IN_BITS);
    }
    for meta in &layout.metas {
        if meta.segments.len() == 1 {
            mistakes.add(meta, "name the value with its type, as in `#[meta(Kind::Value)]`");
        }
    }
}

fn not_with_directives(what: &str) -> String {
    format!("{what} does not go with binrw's directives; move those into a nested layout")
}

fn binrw_can_derive_it(layout: &Layout, mistakes: &mut Mistakes) {
    if layout.is_generic() {
        let message = "a generic layout takes no binrw directives; move those into a nested layout";
        mistakes.add(&layout.generics, message);
    }
    for condition in layout.fields.iter().filter_map(|field| field.when.as_ref()) {
        mistakes.add(condition, not_with_directives("`when`"));
    }
    if let Some(word) = &layout.borrowed {
        let message = "`borrowed` does not go with binrw's directives, which need the whole value";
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
    // binrw writes straight to its stream, so a length can only be filled in over room of a known size.
    if !layout.is_direct() && !field.is_fixed_integer() {
        mistakes.add(&field.ident, not_with_directives("a length in a form of your own"));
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

fn directives_have_binrw(layout: &Layout, field: &Field, mistakes: &mut Mistakes) {
    let blamed = field.directives.all().next().map_or(&field.ident, |directive| &directive.key);
    let needs_binrw = field.is_binrw() || field.directives.can_lie();
    if layout.packing.is_bits() && (needs_binrw || field.directives.packing().is_some()) {
        mistakes.add(blamed, NO_BINRW_IN_BITS);
    } else if needs_binrw && layout.orders.len() > 1 {
        let message =
            "a reordered layout takes no directives; move this field into a nested layout";
        mistakes.add(blamed, message);
    } else if needs_binrw && field.is_derived() {
        let advice = "use binrw's `temp` and `calc` instead, or no directive";
        mistakes.add(blamed, format!("this field is worked out by the macro; {advice}"));
    }
}

/// The test for a field's versions is joined to the author's `if`, and so shares its alternate.
fn conditions_merge(layout: &Layout, field: &Field, mistakes: &mut Mistakes) {
    let Some(condition) = field.directives.get(Side::Write, "if") else { return };
    let has_alternate = condition.parse_list::<Expr>().is_ok_and(|parts| parts.len() > 1);
    if has_alternate && field.present != layout.axis.all() {
        let message = "the alternate would be written in versions that lack the field; move it to `#[br(if(..))]`";
        mistakes.add(condition, message);
    }
}

/// binrw reads a field's `magic` before it asks whether the field is there.
fn magic_is_in_all_versions(layout: &Layout, field: &Field, mistakes: &mut Mistakes) {
    if field.present != layout.axis.all()
        && let Some(magic) = field.directives.all().find(|directive| directive.key == "magic")
    {
        let message = "this would also be on the wire in versions that lack the field; move the field and its `magic` into a nested layout";
        mistakes.add(&magic.key, message);
    }
}

fn expressions_follow_their_fields(layout: &Layout, field: &Field, mistakes: &mut Mistakes) {
    if let FieldKind::Computed(count) = &field.kind {
        sees_earlier_fields(layout, field, "count", count, mistakes);
    }
    let Some(when) = &field.when else { return };
    if !matches!(field.kind, FieldKind::Value) || field.default.is_none() {
        let message = "`when` goes on a plain field that has a value otherwise; add `default`, or make it an `Option`";
        mistakes.add(when, message);
    }
    sees_earlier_fields(layout, field, "when", when, mistakes);
}

fn sees_earlier_fields(
    layout: &Layout,
    field: &Field,
    key: &str,
    expression: &Expr,
    mistakes: &mut Mistakes,
) {
    if has_self(expression.to_token_stream()) {
        let message = format!(
            "`{key}` has no `self`; it sees each earlier field by reference, as in `*kind`"
        );
        mistakes.add(expression, message);
    }
    for mentioned in layout.mentioned_by(expression) {
        let comes_first = |order| match layout.step_of(field, order) {
            Some(step) => layout.step_of(mentioned, order).is_some_and(|earlier| earlier < step),
            None => true,
        };
        // A tagged field is read with its section, and not where it is declared.
        let has_a_value = mentioned.is_stored() && !mentioned.is_tagged();
        if !has_a_value || !layout.orders.iter().all(comes_first) {
            let name = mentioned.name();
            let message = format!(
                "`{key}` sees the values that are read before this field, and `{name}` is none of them"
            );
            mistakes.add(expression, message);
        }
    }
}

/// Whether `self` stands among the tokens as a value. Before `::` it would be a module.
fn has_self(tokens: TokenStream) -> bool {
    let tokens: Vec<_> = tokens.into_iter().collect();
    tokens.iter().enumerate().any(|(index, token)| match (token, tokens.get(index + 1)) {
        (TokenTree::Group(group), _) => has_self(group.stream()),
        (TokenTree::Ident(word), Some(TokenTree::Punct(next))) => {
            word == "self" && next.as_char() == '.'
        }
        _ => false,
    })
}

fn field_has_its_codec(layout: &Layout, field: &Field, mistakes: &mut Mistakes) {
    if field.kind.needs_direct() && !layout.is_direct() {
        mistakes.add(&field.ident, not_with_directives("this kind of field"));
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
