//! What rustdoc says of a table or a choice, beyond its doc comments.

use proc_macro2::TokenStream;

use crate::dispatch::model::{Dispatch, Variant, VariantRole};
use crate::emit::docs::{by_version, code, paragraph, presence};
use crate::syntax::{ByVersion, Repr};

/// The form of the id.
pub(super) fn of_enum(Dispatch { axis, id_forms, .. }: &Dispatch) -> TokenStream {
    if !axis.is_for_rustdoc {
        return TokenStream::new();
    }
    let forms = id_forms.map(|form| code(form.written()));
    paragraph(&format!("**Wire:** the id is {}.", by_version(axis, &forms, axis.all())))
}

/// A variant's ids, its versions, and the form of its value.
pub(super) fn of_variant(dispatch: &Dispatch, variant: &Variant) -> TokenStream {
    let axis = dispatch.axis;
    if !axis.is_for_rustdoc || variant.role == VariantRole::Raw {
        return TokenStream::new();
    }
    if variant.role == VariantRole::Other {
        return paragraph("**Id:** any that no other variant has.");
    }
    let present = variant.ids.versions();
    let mut ids = ByVersion::default();
    for index in present.iter() {
        let letters = dispatch.id_forms.at(index).and_then(Repr::letters);
        if let Some(id) = variant.ids.at(index) {
            ids.insert(index, spell_id(*id, letters));
        }
    }
    let mut sentences = vec![format!("**Id:** {}.", by_version(axis, &ids, present))];
    if let Some(sub_id) = variant.sub_id {
        sentences.push(format!("The byte `0x{sub_id:02X}` follows it."));
    }
    if !variant.reprs.values().all(Repr::is_inferred) {
        let spell = |repr: &Repr| {
            if repr.is_inferred() { code(&variant.payload) } else { code(repr.written()) }
        };
        let forms = by_version(axis, &variant.reprs.map(spell), present);
        sentences.push(format!("**Wire:** {forms}."));
    }
    paragraph(&format!("{}{}", sentences.join(" "), presence(axis, present)))
}

/// An id as a number, or as so many `letters`.
fn spell_id(id: u32, letters: Option<usize>) -> String {
    let bytes = id.to_be_bytes();
    match letters.and_then(|count| bytes.len().checked_sub(count)) {
        Some(first) => format!("`b\"{}\"`", bytes[first..].escape_ascii()),
        None => format!("`0x{id:02X}` ({id})"),
    }
}
