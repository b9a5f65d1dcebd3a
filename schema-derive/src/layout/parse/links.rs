//! What a field learns from the other fields that name it.

use syn::Ident;

use crate::layout::model::{Codec, Field, FieldKind};
use crate::syntax::{Mistakes, Repr};

pub(super) fn link(fields: &mut [Field], mistakes: &mut Mistakes) {
    confine_tagged_fields(fields);
    give_choices_their_ids(fields, mistakes);
    give_lists_their_counts(fields, mistakes);
}

/// The index of the field with this name.
pub(super) fn find(fields: &[Field], name: &Ident, mistakes: &mut Mistakes) -> Option<usize> {
    let index = fields.iter().position(|field| field.ident == *name);
    if index.is_none() {
        mistakes.unknown("field", name, &fields.iter().map(Field::name).collect::<Vec<_>>());
    }
    index
}

/// A tagged field lies in the section for tags, so it exists only in the versions that have that.
fn confine_tagged_fields(fields: &mut [Field]) {
    let Some(section) = fields.iter().find(|field| matches!(field.kind, FieldKind::Tags)) else {
        return;
    };
    let versions = section.present;
    for field in fields.iter_mut().filter(|field| field.is_tagged()) {
        field.present = field.present & versions;
    }
}

/// Whether nothing has said yet how the field is read.
fn is_plain(field: &Field) -> bool {
    matches!(field.kind, FieldKind::Value) && field.is_stored() && field.conversion.is_none()
}

fn give_choices_their_ids(fields: &mut [Field], mistakes: &mut Mistakes) {
    for id in 0..fields.len() {
        let FieldKind::Id(name) = &fields[id].kind else { continue };
        let name = name.clone();
        let Some(index) = find(fields, &name, mistakes) else { continue };
        let choice = &mut fields[index];
        if is_plain(choice)
            && !choice.has_arguments()
            && choice.reprs.values().all(Repr::is_inferred)
        {
            choice.codec = Codec::Ours;
            choice.kind = FieldKind::Picked(id);
        } else {
            let advice = "name a plain choice or table";
            mistakes.add(&name, format!("`{name}` already has a way to be read; {advice}"));
        }
    }
}

fn give_lists_their_counts(fields: &mut [Field], mistakes: &mut Mistakes) {
    for count in 0..fields.len() {
        let FieldKind::Count { lists, .. } = &fields[count].kind else { continue };
        for name in lists.clone() {
            let Some(index) = find(fields, &name, mistakes) else { continue };
            let list = &mut fields[index];
            if is_plain(list) {
                list.kind = FieldKind::Counted(count);
            } else {
                let advice = "name a plain list";
                mistakes.add(&name, format!("`{name}` already has a way to be read; {advice}"));
            }
        }
    }
}
