//! The rules for fields that lie elsewhere, are bounded, or are transformed.

use crate::layout::model::{
    Bound, Construction, Field, FieldKind, Layout, Order, Otherwise, PlaceRule,
};
use crate::layout::runs::Runs;
use crate::syntax::{Mistakes, Repr};

pub(super) fn of_layout(layout: &Layout, mistakes: &mut Mistakes) {
    let has_fields = !matches!(
        layout.construction,
        Construction::Variants | Construction::Mapped(_) | Construction::Unit
    );
    if layout.gaps().is_some() && !has_fields {
        mistakes.add(&layout.ident, "a file is a struct that has fields; wrap this in one");
    }
    if layout.is_origin && !has_fields {
        mistakes.add(&layout.ident, "put `origin` on the field that holds this");
    }
    for order in &layout.orders {
        left_bytes_stay_put(layout, order, mistakes);
    }
}

/// A writer counts the bytes after a `leaves` before it fills in padding and lengths.
fn left_bytes_stay_put(layout: &Layout, order: &Order, mistakes: &mut Mistakes) {
    let (fields, runs) = (layout.fields_in(order), Runs::checked(layout, order));
    for run in runs.all.iter().filter(|run| !run.is_checksum()) {
        let is_fixed = |form: &Repr| form.is_inferred() || form.is_fixed_integer();
        let is_left = |(place, field): (usize, &&Field)| {
            let together = (field.present & run.versions) - runs.parted_in(place, run.at);
            matches!(field.surround.bound, Some(Bound::Leaves(_))) && !together.is_empty()
        };
        if !(run.is_length() && run.field.reprs.values().all(is_fixed))
            && fields[..run.at].iter().enumerate().any(is_left)
        {
            let message = "the bytes after a `leaves` have a fixed size, and this field has none; move it out of that frame";
            mistakes.add(&run.field.ident, message);
        }
    }
}

pub(super) fn of_field(layout: &Layout, field: &Field, mistakes: &mut Mistakes) {
    if let Some(message) = fault(layout, field) {
        mistakes.add(&field.ident, message);
    }
}

fn fault(layout: &Layout, field: &Field) -> Option<&'static str> {
    let surround = &field.surround;
    if surround.is_empty() {
        return None;
    }
    let is_in_its_form = matches!(field.kind, FieldKind::Value)
        && !field.has_arguments()
        && field.conversion.is_none();
    let is_elsewhere = surround.placement.is_some();
    let rule = surround.placement.as_ref().map(|placement| placement.rule);
    let may_be_null = layout.offset_of(field).is_some_and(|(_, rule)| rule.null.is_some());
    let has_alternate =
        field.when.as_ref().is_some_and(|when| matches!(when.otherwise, Otherwise::Alternate(_)));
    let has_neighbours = layout.fields.iter().any(|other| {
        other.ident != field.ident
            && other.belongs_to(&field.ident)
            && !matches!(other.kind, FieldKind::Arrangement)
    });

    let is_value =
        !matches!(field.kind, FieldKind::Calculated(_) | FieldKind::Picked(_) | FieldKind::Tags);
    Some(
        if !field.is_stored()
            || field.is_tagged()
            || (!is_value && !matches!(surround.bound, Some(Bound::Length(_))))
        {
            "these keys go on a field that the struct has, and that has bytes of its own"
        } else if surround.transform.is_some() && (!is_in_its_form || has_alternate) {
            "the content of a transform is read by its type or its `repr` alone; move the directives into a layout"
        } else if surround.is_trailing
            && (!is_in_its_form || !field.spelling.is_optional || field.when.is_some())
        {
            "`if_more` goes on an `Option` that has no other directive or condition"
        } else if surround.is_trailing
            && (is_elsewhere
                || surround.bound.is_some()
                || surround.transform.is_some()
                || has_neighbours)
        {
            "`if_more` goes on a field that lies plainly in line; move the rest into a layout"
        } else if matches!(surround.bound, Some(Bound::Leaves(_)))
            && (is_elsewhere || field.when.is_some())
        {
            "`leaves` goes on a field that always lies in line"
        } else if is_elsewhere && (field.is_opaque() || has_neighbours) {
            "move the directives of a field that lies elsewhere into a layout of its own"
        } else if rule == Some(PlaceRule::RightBefore)
            && (surround.length().is_none() || may_be_null)
        {
            "a reader finds the start of this field by its length; give it a `length_of`, and its offset no `null`"
        } else if may_be_null && !field.spelling.is_optional {
            "its offset may be null; make it an `Option`"
        } else {
            return None;
        },
    )
}
