//! The rules that span attributes or fields, one function each.

use super::directives::Side;
use super::model::{Field, Kind, Layout};
use super::runs::Runs;
use crate::syntax::Mistakes;

pub(super) fn layout(layout: &Layout, mistakes: &mut Mistakes) {
    for field in layout.fields.iter().filter(|field| !field.faulty) {
        absent_field_has_default(layout, field, mistakes);
        derived_field_can_be_written(layout, field, mistakes);
        count_precedes_list(layout, field, mistakes);
        directives_have_binrw(layout, field, mistakes);
        conditions_merge(layout, field, mistakes);
        when_follows_its_fields(layout, field, mistakes);
        field_has_its_codec(layout, field, mistakes);
        tag_has_its_place(layout, field, mistakes);
    }
    for order in &layout.orders {
        Runs::of(layout, order, mistakes).check(mistakes);
    }
    if layout.is_generic() && !layout.is_direct() {
        let message = "a generic layout takes no binrw directives; move those into a nested layout";
        mistakes.add(&layout.generics, message);
    }
    if !layout.is_direct() {
        let conditions = layout.fields.iter().filter_map(|field| field.when.as_ref());
        for expression in conditions.chain(&layout.upgrade) {
            let message = "`when` and `upgrade` do not go with binrw's directives; move those into a nested layout";
            mistakes.add(expression, message);
        }
    }
    if let Some(word) = &layout.borrowed
        && (!layout.is_direct() || layout.upgrade.is_some())
    {
        mistakes.add(word, "`borrowed` does not go with binrw's directives or with `upgrade`, which need the whole value");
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
    for repr in field.reprs.values().filter(|_| field.kind.is_number()) {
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
    let (Kind::Counted(index) | Kind::Picked(index)) = list.kind else { return };
    let what = if matches!(list.kind, Kind::Counted(_)) { "a count" } else { "an id" };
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
            format!("{what} is read first; move `{count_name}` before `{list_name}`"),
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
    if let Kind::Computed(count) = &field.kind {
        sees_earlier_fields(layout, field, ("count", count), mistakes);
    }
    let Some(when) = &field.when else { return };
    if !matches!(field.kind, Kind::Value) || field.default.is_none() {
        let message = "`when` goes on a plain field that has a value otherwise; add `default`, or make it an `Option`";
        mistakes.add(when, message);
    }
    sees_earlier_fields(layout, field, ("when", when), mistakes);
}

fn sees_earlier_fields(
    layout: &Layout,
    field: &Field,
    (key, expression): (&str, &syn::Expr),
    mistakes: &mut Mistakes,
) {
    for other in layout.mentioned_by(expression) {
        let comes_first = |order| {
            let place = |wanted: &Field| {
                layout.steps(order).position(|(step, _)| step.ident == wanted.ident)
            };
            place(field).is_none_or(|own| place(other).is_some_and(|other| other < own))
        };
        let is_in_place = other.is_stored() && !matches!(other.kind, Kind::Tagged(_));
        if !is_in_place || !layout.orders.iter().all(comes_first) {
            let name = other.name();
            mistakes.add(expression, format!("`{key}` sees the values that are read before this field, and `{name}` is none of them"));
        }
    }
}

fn field_has_its_codec(layout: &Layout, field: &Field, mistakes: &mut Mistakes) {
    if field.kind.needs_direct() && !layout.is_direct() {
        let message = "this kind of field does not go with binrw's directives; move those into a nested layout";
        mistakes.add(&field.ident, message);
    }
    let has_runs = layout.fields.iter().any(|other| matches!(other.kind, Kind::OfRun(_)));
    if has_runs && matches!(field.kind, Kind::LengthOfRest) {
        mistakes.add(
            &field.ident,
            "beside other runs, write `length_of(next..)` with the next field's name",
        );
    }
    if let Kind::Constant(values) = &field.kind
        && !(field.present - values.versions()).is_empty()
    {
        let versions = layout.axis.describe(field.present - values.versions());
        mistakes.add(
            &field.ident,
            format!("there is no constant for {versions}; add an arm, or end with `_ => ..`"),
        );
    }
}

fn tag_has_its_place(layout: &Layout, field: &Field, mistakes: &mut Mistakes) {
    let mut sections = layout.fields.iter().filter(|other| matches!(other.kind, Kind::Tags));
    match (&field.kind, sections.next()) {
        (Kind::Tags, Some(first))
            if first.ident != field.ident && layout.tagged().next().is_some() =>
        {
            mistakes.add(
                &field.ident,
                "a layout with tagged fields has one place for them; move this one into a nested layout",
            );
        }
        (Kind::Tagged(tag), None) => {
            let example = "`#[wire(tags(u8, u8, u16))] unknown: Vec<Unrecognized>`";
            mistakes
                .add(tag, format!("say where tagged fields lie, with a field such as {example}"));
        }
        (Kind::Tagged(_), _) if !field.spelling.is_optional => {
            mistakes.add(&field.ty, "a tagged field may be missing; make it an `Option`");
        }
        (Kind::Tagged(tag), _) => {
            let clashes = |(other, own): &(&Field, &syn::LitInt)| {
                own.base10_digits() == tag.base10_digits()
                    && other.ident != field.ident
                    && !(other.present & field.present).is_empty()
            };
            if let Some((other, _)) = layout.tagged().find(clashes) {
                mistakes.add(
                    tag,
                    format!(
                        "`{}` has this tag too; change one, or narrow its versions",
                        other.name()
                    ),
                );
            }
        }
        _ => {}
    }
}
