//! What rustdoc says of a layout's fields, beyond their doc comments.

use proc_macro2::TokenStream;

use crate::emit::docs::{by_version, code, paragraph, presence, versions};
use crate::layout::model::{
    Bound, Fact, Field, FieldKind, GapMeasure, Layout, Order, Otherwise, PlaceRule, Run, RunExtent,
    RunPurpose, Service,
};
use crate::syntax::{Repr, VersionSet};

/// A field's form and versions.
pub(super) fn of_field(layout: &Layout, field: &Field) -> TokenStream {
    let axis = &layout.axis;
    if !axis.is_for_rustdoc {
        return TokenStream::new();
    }
    let form = form(layout, field, field.present);
    let mut text = format!("**Wire:** {form}.{}", presence(axis, field.present));
    let falls_to_default =
        field.when.as_ref().is_some_and(|when| matches!(when.otherwise, Otherwise::FieldDefault));
    if field.present != axis.all() || falls_to_default {
        let default = field.default.as_ref().filter(|_| field.has_written_default);
        let default = default.map_or("the default of its type".to_owned(), code);
        text = format!("{text} Where it is absent, it is {default}.");
    }
    paragraph(&text)
}

/// A variant's magic and versions.
pub(super) fn of_variant(body: &Layout, magic: Option<&Field>, present: VersionSet) -> TokenStream {
    if !body.axis.is_for_rustdoc {
        return TokenStream::new();
    }
    let magic = magic.map(|magic| format!("**Starts** with {}.", form(body, magic, present)));
    let mut docs =
        paragraph(&format!("{}{}", magic.unwrap_or_default(), presence(&body.axis, present)));
    docs.extend(of_layout(body));
    docs
}

/// A field's form in one era.
pub(super) fn of_era_field(layout: &Layout, field: &Field, era: Option<usize>) -> TokenStream {
    match era {
        Some(era) if layout.axis.is_for_rustdoc => {
            paragraph(&format!("**Wire:** {}.", form(layout, field, VersionSet::one(era))))
        }
        _ => TokenStream::new(),
    }
}

/// A table of all fields, if the struct does not show them all in their order.
pub(super) fn of_layout(layout: &Layout) -> TokenStream {
    let is_reordered = layout.orders.len() > 1;
    if !layout.axis.is_for_rustdoc || (!is_reordered && layout.fields.iter().all(Field::is_stored))
    {
        return TokenStream::new();
    }
    let mut orders: Vec<_> =
        layout.orders.iter().filter(|order| !order.versions.is_empty()).collect();
    orders.sort_by_key(|order| order.versions.iter().next());
    let mut docs = TokenStream::new();
    for order in orders {
        let which = if is_reordered {
            format!(" {}", versions(&layout.axis, order.versions))
        } else {
            String::new()
        };
        docs.extend(paragraph(&format!("**On the wire**{which}:")));
        docs.extend(paragraph(&table(layout, order)));
    }
    docs
}

fn table(layout: &Layout, order: &Order) -> String {
    let mut rows =
        vec![["Field", "Form", "Exists"].map(String::from), ["---"; 3].map(String::from)];
    for (field, present) in layout.steps(order) {
        rows.push([
            format!("`{}`", field.name()),
            form(layout, field, present),
            versions(&layout.axis, present),
        ]);
    }
    let columns = if layout.axis.is_unversioned { 2 } else { 3 };
    let line = |row: &[String; 3]| {
        let cells: Vec<_> = row[..columns].iter().map(|cell| cell.replace('|', "\\|")).collect();
        format!("| {} |", cells.join(" | "))
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// How the field is stored in the versions `among`, and what it depends on.
fn form(layout: &Layout, field: &Field, among: VersionSet) -> String {
    let axis = &layout.axis;
    let is_list = field.kind.is_list();
    let spell = |repr: &Repr| match (repr.is_inferred(), is_list) {
        (true, true) => "in the form of its type".to_owned(),
        (true, false) => {
            code(field.conversion.as_ref().map_or(&field.ty, |conversion| &conversion.raw))
        }
        (false, _) => code(repr.written()),
    };
    let form = by_version(axis, &field.reprs.map(spell), among);
    let name_of = |index: &usize| code(&layout.fields[*index].ident);
    let form = match &field.kind {
        FieldKind::Arrangement => "none of its own".to_owned(),
        FieldKind::Value => match field.calculation() {
            Some(calculation) => format!("{form}: {}", code(&calculation.written)),
            None => form,
        },
        FieldKind::ToEnd(_) => format!("items to the end of the input, each {form}"),
        FieldKind::Calculated(value) => format!("no bytes; it is read as {}", code(&value.written)),
        FieldKind::Gap(gap) => {
            let number = code(&gap.number.code.written);
            match &gap.measure {
                GapMeasure::Bytes => format!("{number} bytes"),
                GapMeasure::Filling(owner) => {
                    format!("the bytes that fill {} to {number}", code(owner))
                }
                GapMeasure::Aligning => format!("the bytes up to a multiple of {number}"),
            }
        }
        FieldKind::Counted(count) => format!("{} items, each {form}", name_of(count)),
        FieldKind::Computed(count) => format!("{} items, each {form}", code(&count.written)),
        FieldKind::Count { lists, .. } => {
            let lists: Vec<_> = lists.iter().map(code).collect();
            format!("{form}: the count of {}", lists.join(" and "))
        }
        FieldKind::OfRun(run) => of_run(run, &form),
        FieldKind::Id(choice) => format!("{form}: the id of {}", code(choice)),
        FieldKind::Picked(id) => format!("the variant of {form} that {} picks", name_of(id)),
        FieldKind::Constant(values) => {
            format!("{form}: always {}", by_version(axis, &values.map(code), among))
        }
        FieldKind::Tags => "the tagged values, of which it keeps the unknown ones".to_owned(),
        FieldKind::Tagged(tag) => format!("{form} under the tag {tag}"),
        FieldKind::Opaque(_) => format!("{form}, by the definition's own code"),
    };
    let form = surrounded(field, form);
    match &field.when {
        Some(condition) => format!("{form}, if {}", code(&condition.test.written)),
        None => form,
    }
}

/// Adds where the field lies and what it is stored in, or what it says of another.
fn surrounded(field: &Field, mut form: String) -> String {
    let surround = &field.surround;
    if let Some(Service { target, fact }) = &field.serves {
        let what = match fact {
            Fact::Offset(_) => "offset",
            Fact::Length => "length",
            Fact::Checksum(_) => "checksum",
            Fact::PlainLength => "plain length",
            Fact::PlainChecksum(_) => "checksum of the plain bytes",
        };
        form = format!("{form}: the {what} of {}", code(target));
    }
    if let Some(transform) = &surround.transform {
        form = format!("{form}, by way of {}", code(&transform.decode.written));
    }
    match &surround.bound {
        Some(Bound::Length(length)) => form = format!("{form}, in {} bytes", code(&length.written)),
        Some(Bound::Leaves(left)) => form = format!("{form}, up to the last {left} bytes"),
        None => {}
    }
    form + match surround.placement.as_ref().map(|placement| placement.rule) {
        Some(PlaceRule::ByOffset) => ", where its offset says",
        Some(PlaceRule::RightBefore) => ", right before this layout",
        Some(PlaceRule::AtEnd) => ", at the end of the file",
        None if surround.is_trailing => ", if bytes remain",
        None => "",
    }
}

fn of_run(Run { purpose, extent }: &Run, form: &str) -> String {
    let run = match extent {
        RunExtent::Rest => "all that follows".to_owned(),
        RunExtent::Named { start: Some(start), end: Some(end), .. } if start == end => code(start),
        RunExtent::Named { start, end, includes_end: true } => code(&quote::quote!(#start..=#end)),
        RunExtent::Named { start, end, .. } => code(&quote::quote!(#start..#end)),
    };
    match purpose {
        RunPurpose::Length => format!("{form}: the bytes in {run}"),
        RunPurpose::Checksum(_) => format!("{form}: the checksum of {run}"),
        RunPurpose::Padding(multiple) => {
            format!("zeros that fill {run} to a multiple of {multiple}")
        }
    }
}
