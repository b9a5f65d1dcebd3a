//! The rules that span attributes or fields, one function each.

use super::directives::Side;
use super::model::{Field, Kind, Layout};
use crate::syntax::Mistakes;

pub(super) fn layout(layout: &Layout, mistakes: &mut Mistakes) {
    for field in layout.fields.iter().filter(|field| !field.faulty) {
        absent_field_has_default(layout, field, mistakes);
        derived_field_can_be_written(layout, field, mistakes);
        count_precedes_list(layout, field, mistakes);
        directives_have_binrw(layout, field, mistakes);
        conditions_merge(layout, field, mistakes);
        when_follows_its_fields(layout, field, mistakes);
    }
    if !layout.is_direct() {
        let conditions = layout.fields.iter().filter_map(|field| field.when.as_ref());
        for expression in conditions.chain(&layout.upgrade) {
            let message = "`when` and `upgrade` do not go with binrw's directives; move those into a nested layout";
            mistakes.add(expression, message);
        }
    }
    if let Some(directive) = layout.directives.all().next().filter(|_| layout.packing.is_bits()) {
        mistakes.add(&directive.key, NO_BINRW_IN_BITS);
    }
    for meta in layout.metas.iter().filter(|meta| meta.segments.len() < 2) {
        mistakes.add(meta, "name the value with its type, as in `#[meta(Kind::Value)]`");
    }
}

const NO_BINRW_IN_BITS: &str =
    "binrw cannot read bits; use `#[wire(repr(..))]`, or nest a byte layout that has the directive";

fn absent_field_has_default(layout: &Layout, field: &Field, mistakes: &mut Mistakes) {
    let absent = layout.axis.all() - field.present;
    if field.present.is_empty() && !matches!(field.kind, Kind::Retired) {
        mistakes.add(&field.ident, "no version has this field; list it in an order, or remove it");
    } else if !absent.is_empty() && field.default.is_none() && !field.is_derived() {
        let (name, versions) = (field.name(), layout.axis.describe(absent));
        let advice = "add `default` or `default = ..` to its `#[wire]`, or make it an `Option`";
        mistakes.add(&field.ident, format!("`{name}` needs a value in {versions}; {advice}"));
    }
}

fn derived_field_can_be_written(layout: &Layout, field: &Field, mistakes: &mut Mistakes) {
    for repr in field.reprs.values().filter(|_| field.is_derived()) {
        repr.check_integer(mistakes);
    }
    if field.is_buffered_length() && !layout.is_direct() {
        let message = "a length in a form of your own does not go with binrw's directives; move those into a nested layout";
        mistakes.add(&field.ident, message);
    }
    if matches!(field.kind, Kind::LengthOfRest) && layout.packing.is_bits() {
        mistakes.add(
            &field.ident,
            "`length_of_rest` counts bytes; put it in a byte layout around this one",
        );
    }
}

fn count_precedes_list(layout: &Layout, list: &Field, mistakes: &mut Mistakes) {
    let Kind::Counted(index) = list.kind else { return };
    let count = &layout.fields[index];
    let (list_name, count_name) = (list.name(), count.name());
    let apart = (list.present - count.present) | (count.present - list.present);
    let is_late = |order| {
        let first = layout
            .steps(order)
            .find(|(field, _)| [&list.ident, &count.ident].contains(&&field.ident));
        first.is_some_and(|(field, _)| field.ident == list.ident)
    };
    if count.faulty {
        return;
    }
    if !apart.is_empty() {
        let versions = layout.axis.describe(apart);
        let message = format!(
            "in {versions} only one of `{count_name}` and `{list_name}` exists; give both the same versions"
        );
        mistakes.add(&count.ident, message);
    } else if layout.orders.iter().any(is_late) {
        mistakes.add(
            &count.ident,
            format!("a count is read first; move `{count_name}` before `{list_name}`"),
        );
    }
}

fn directives_have_binrw(layout: &Layout, field: &Field, mistakes: &mut Mistakes) {
    let at = field.directives.all().next().map_or(&field.ident, |directive| &directive.key);
    let needs_binrw = field.is_binrw() || field.directives.can_lie();
    if layout.packing.is_bits() && (needs_binrw || field.directives.packing().is_some()) {
        mistakes.add(at, NO_BINRW_IN_BITS);
    } else if needs_binrw && layout.orders.len() > 1 {
        mistakes.add(
            at,
            "a reordered layout takes no directives; move this field into a nested layout",
        );
    } else if needs_binrw && field.is_derived() {
        mistakes.add(at, "this field is worked out by the macro; use binrw's `temp` and `calc` instead, or no directive");
    }
}

fn conditions_merge(layout: &Layout, field: &Field, mistakes: &mut Mistakes) {
    let Some(condition) = field.directives.get(Side::Write, "if") else { return };
    let has_alternate = condition.parse_list::<syn::Expr>().is_ok_and(|parts| parts.len() > 1);
    if has_alternate && field.present != layout.axis.all() {
        let message = "the alternate would be written in versions that lack the field; move it to `#[br(if(..))]`";
        mistakes.add(condition, message);
    }
}

fn when_follows_its_fields(layout: &Layout, field: &Field, mistakes: &mut Mistakes) {
    let Some(when) = &field.when else { return };
    if !matches!(field.kind, Kind::Value) || field.default.is_none() {
        let message = "`when` goes on a plain field that has a value otherwise; add `default`, or make it an `Option`";
        mistakes.add(when, message);
    }
    for other in layout.mentioned_by(field) {
        let comes_first = |order| {
            let place = |wanted: &Field| {
                layout.steps(order).position(|(step, _)| step.ident == wanted.ident)
            };
            place(field).is_none_or(|own| place(other).is_some_and(|other| other < own))
        };
        if !other.is_stored() || !layout.orders.iter().all(comes_first) {
            let name = other.name();
            mistakes.add(when, format!("`when` sees the values that are read before this field, and `{name}` is none of them"));
        }
    }
}
