//! From the model to code.
//!
//! A layout gets its reader and writer in one of two ways. Most are `direct`: we emit both. One
//! that has binrw's directives is handed to the derive of `binrw`. Both ways read and write a
//! single field with the expressions in `field`.

mod actions;
mod binrw;
mod direct;
mod docs;
mod eras;
mod field;
mod footprint;
mod hints;
mod item;
mod sample;
mod shape;
mod tags;
mod traits;

use proc_macro2::TokenStream;
use quote::quote;
use syn::spanned::Spanned;

use super::model::{Field, FieldKind, Layout};
use crate::emit::{
    Assertion, WireImpl, binrw_through_wire, same_in_every_era, stubs, without_version,
};
use crate::paths::{Expansion, PRIVATE};
use crate::syntax::Repr;

pub(super) fn layout(layout: &Layout) -> Expansion {
    let axis = &layout.axis;
    let subject = layout.subject();
    let mut items = if layout.is_direct() { item::plain(layout) } else { binrw::item(layout) };
    let mut implementations = TokenStream::new();
    if layout.is_direct() {
        implementations.extend(binrw_through_wire(axis, subject, Some(&layout.packing)));
    } else {
        implementations.extend(binrw::default_order(layout));
    }
    implementations.extend(item::methods(layout));
    if layout.borrowed.is_some() {
        implementations.extend(direct::borrowed_writer(layout));
    }
    if !layout.is_generic() {
        implementations.extend(assertions(layout).iter().map(Assertion::item));
        let checks = footprint::checks(layout);
        if !checks.is_empty() {
            implementations.extend(quote!(const _: () = #checks;));
        }
    }
    // A layout that imports arguments can only be read as a field of one that passes them.
    if !layout.has_imports() {
        implementations.extend(wire_impl(layout));
        implementations.extend(traits::layout_impl(layout));
        implementations.extend(actions::delegations(layout));
        implementations.extend(without_version(axis, subject));
        if layout.actions.is_some() {
            items.extend(actions::tests_macro(layout));
        }
    }
    if axis.visit {
        implementations.extend(traits::visit_impl(layout));
    }
    if axis.eras && layout.is_generic() {
        implementations.extend(same_in_every_era(subject));
    } else if axis.eras {
        items.extend(eras::declarations(layout));
        implementations.extend(eras::implementations(layout));
    }
    Expansion { items, implementations }
}

/// The struct with stubs for its traits, to stand beside the errors.
pub(super) fn fallback(layout: &Layout) -> Expansion {
    let mut items = item::plain(layout);
    items.extend(item::methods(layout));
    items.extend(stubs(&layout.axis, layout.subject()));
    Expansion::of_items(items)
}

fn wire_impl(layout: &Layout) -> TokenStream {
    let mut read = if layout.is_direct() { direct::read(layout) } else { binrw::read(layout) };
    let mut write = if layout.is_direct() { direct::write(layout) } else { binrw::write(layout) };
    // An item cannot see type parameters, so a generic layout is checked in its reader and writer.
    if layout.is_generic() {
        let mut checks: TokenStream = assertions(layout).iter().map(Assertion::statement).collect();
        let of_footprints = footprint::checks(layout);
        checks.extend(quote!(const { #of_footprints };));
        read = quote!(#checks #read);
        write = quote!(#checks #write);
    }
    let wire = WireImpl {
        footprints: footprint::constants(layout),
        packing: layout.read_packing(),
        read,
        write,
        shape: shape::shape(layout),
        sample: sample::sample(layout),
        drop_kept: traits::drop_kept(layout),
    };
    wire.emit(&layout.axis, layout.subject())
}

fn assertions(layout: &Layout) -> Vec<Assertion> {
    let mut assertions = direct::run_assertions(layout);
    assertions.extend(tags::assertions(layout));
    for field in &layout.fields {
        let written_forms = field.reprs.values().filter(|repr| !repr.is_inferred());
        assertions.extend(written_forms.filter_map(|repr| form_assertion(layout, field, repr)));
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
