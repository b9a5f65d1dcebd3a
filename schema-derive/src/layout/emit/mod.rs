//! From the model to code.
//!
//! `read` and `write` put a struct's or a variant's fields in a row, with the expressions that
//! `field` gives for each. `variants` picks among the variants of an enum.

mod actions;
mod arguments;
mod docs;
mod eras;
mod field;
mod footprint;
mod hints;
mod imports;
mod item;
mod own_code;
mod parts;
mod read;
mod runs;
mod sample;
mod scope;
mod shape;
mod surround;
mod tags;
mod traits;
mod variants;
mod verify;
mod write;

use proc_macro2::TokenStream;
use quote::quote;
use syn::spanned::Spanned;

use super::model::{Construction, Field, FieldKind, Item, Layout, Origin};
use crate::emit::{
    Assertion, WireImpl, binrw_through_wire, same_in_every_era, stubs, without_version,
};
use crate::paths::{Expansion, PRIVATE};
use crate::syntax::Repr;

pub(super) fn item(item: &Item) -> Expansion {
    let layout = item.whole();
    let axis = &layout.axis;
    let subject = layout.subject();
    let mut items = item::declaration(item);
    items.extend(imports::declarations(layout));

    let mut implementations = if layout.has_imports() {
        imports::binrw_traits(layout)
    } else {
        binrw_through_wire(axis, subject, Some(&layout.packing))
    };
    implementations.extend(item::methods(item));
    if layout.borrowed.is_some() {
        implementations.extend(write::borrowed_writer(layout));
    }
    if !layout.is_generic() {
        implementations.extend(assertions(item).iter().map(Assertion::item));
        let checks = footprint_checks(item);
        if !checks.is_empty() {
            implementations.extend(quote!(const _: () = #checks;));
        }
    }
    implementations.extend(wire_impl(item));
    implementations.extend(traits::layout_impl(layout));
    implementations.extend(actions::delegations(layout));
    if !layout.is_manual("methods") {
        implementations.extend(without_version(axis, subject));
    }
    if layout.actions.is_some() {
        items.extend(actions::tests_macro(layout));
    }
    // What a `map` makes of the bytes cannot be seen, so such an item does not promise to show it.
    if axis.visit && !matches!(layout.construction, Construction::Mapped(_)) {
        implementations.extend(traits::visit_impl(item));
    }

    let has_named_fields = matches!(layout.construction, Construction::Named | Construction::Unit);
    if axis.eras && has_named_fields && !layout.is_generic() {
        items.extend(eras::declarations(layout));
        implementations.extend(eras::implementations(layout));
    } else if axis.eras {
        implementations.extend(same_in_every_era(subject));
    }
    Expansion { items, implementations }
}

/// The type with stubs for its traits, to stand beside the errors.
pub(super) fn fallback(item: &Item) -> Expansion {
    let layout = item.whole();
    let mut items = item::declaration(item);
    items.extend(item::methods(item));
    items.extend(stubs(&layout.axis, layout.subject()));
    Expansion::of_items(items)
}

fn wire_impl(item: &Item) -> TokenStream {
    let layout = item.whole();
    let (mut wire, mut helpers) = match item {
        Item::Struct(_) => (struct_wire(layout), TokenStream::new()),
        Item::Enum(enumeration) => (variants::wire(enumeration), variants::helpers(enumeration)),
    };
    wire.drop_kept = traits::drop_kept(item);

    // An item cannot see type parameters, so a generic layout is checked in its reader and writer.
    if layout.is_generic() {
        let mut checks: TokenStream = assertions(item).iter().map(Assertion::statement).collect();
        let of_footprints = footprint_checks(item);
        checks.extend(quote!(const { #of_footprints };));
        let WireImpl { read, write, .. } = &wire;
        (wire.read, wire.write) = (quote!(#checks #read), quote!(#checks #write));
    }

    // The author's expressions also run where they were not written for, and lints would find
    // fault with them there.
    let has_code = matches!(item, Item::Enum(_))
        || !layout.codes().is_empty()
        || layout.has_opaque()
        || layout
            .fields
            .iter()
            .any(|field| !field.surround.is_empty() || field.origin == Origin::Gaps);
    let allow = (has_code || layout.has_imports())
        .then(|| quote!(#[allow(unused, clippy::all, clippy::pedantic)]));
    if layout.has_imports() {
        let guards = match item {
            Item::Struct(_) => Vec::new(),
            Item::Enum(enumeration) => {
                enumeration.variants.iter().flat_map(|variant| &variant.guards).collect()
            }
        };
        let hints =
            hints::of_imports(layout, &item.bodies(), guards.into_iter().map(|guard| &guard.test));
        let importing = imports::implementation(layout, &item.bodies(), &mut wire, &hints);
        helpers.extend(quote!(#allow #importing));
    }
    let wire = wire.emit(&layout.axis, layout.subject());
    quote!(#allow #wire #helpers)
}

fn struct_wire(layout: &Layout) -> WireImpl {
    WireImpl {
        footprints: footprint::constants(layout),
        packing: layout.packing.clone(),
        read: read::read(layout),
        write: write::write(layout),
        shape: shape::shape(layout),
        sample: sample::sample(layout),
        drop_kept: TokenStream::new(),
    }
}

/// A constant expression that panics at each field that is ambiguous. It is empty if none can be.
fn footprint_checks(item: &Item) -> TokenStream {
    match item {
        Item::Struct(layout) => footprint::checks(layout),
        Item::Enum(enumeration) => variants::footprint_checks(enumeration),
    }
}

fn assertions(item: &Item) -> Vec<Assertion> {
    let mut assertions = Vec::new();
    if let Item::Enum(enumeration) = item {
        assertions.extend(variants::assertions(enumeration));
    }
    for layout in item.bodies() {
        assertions.extend(runs::run_assertions(layout));
        assertions.extend(tags::assertions(layout));
        for field in &layout.fields {
            let written_forms = field.reprs.values().filter(|repr| !repr.is_inferred());
            assertions.extend(written_forms.filter_map(|repr| form_assertion(layout, field, repr)));
        }
    }
    assertions
}

/// What the compiler has to check of a form that the author has given a field.
fn form_assertion(layout: &Layout, field: &Field, repr: &Repr) -> Option<Assertion> {
    let stored = field.stored_as(layout, repr);
    let is_id_form = match field.kind {
        FieldKind::Value | FieldKind::Tagged(_) | FieldKind::Constant(_) => {
            return Some(Assertion::fits(&stored, &field.ty));
        }
        FieldKind::Id(_) => {
            let form = repr.integer_form();
            quote!(#PRIVATE::is_id_form::<#form>())
        }
        FieldKind::Tags => quote!(#stored::FITS),
        _ => return None,
    };
    Some(Assertion {
        holds: is_id_form,
        blamed: repr.written().span(),
        message: "an id or a tag is an unsigned integer of up to 32 bits, such as `u8`",
    })
}
