//! From the model to code.

mod actions;
mod bytes;
mod describe;
mod direct;
mod eras;
mod field;
mod foreign;
mod item;
mod runs;
mod sample;
mod serde;
mod tags;

use proc_macro2::TokenStream;
use quote::quote;
use syn::spanned::Spanned;

use super::model::{Kind, Layout};
use crate::emit::{
    Assertion, WireImpl, binrw_through_wire, same_in_every_era, stubs, without_version,
};
use crate::paths::{PRIVATE, with_short_paths};
use crate::visit;

pub(super) fn layout(layout: &Layout) -> TokenStream {
    let item = if layout.is_direct() { item::plain(layout) } else { bytes::item(layout) };
    let has_variants = layout.axis.eras && !layout.is_generic();
    let variants = has_variants.then(|| eras::declarations(layout));
    let implementations = with_short_paths(|| implementations(layout));
    quote!(#item #variants #implementations)
}

fn implementations(layout: &Layout) -> TokenStream {
    let (axis, subject, assertions) = (&layout.axis, layout.subject(), assertions(layout));
    let (binrw, read, write) = if layout.is_direct() {
        let order = Some(&layout.packing).filter(|packing| !packing.is_bits());
        (binrw_through_wire(axis, subject, order), direct::read(layout), direct::write(layout))
    } else {
        (TokenStream::new(), bytes::read(layout), bytes::write(layout))
    };
    let (checks, read) = if layout.is_generic() {
        let checks = assertions.iter().map(Assertion::statement);
        (TokenStream::new(), quote!(#(#checks)* #read))
    } else {
        (assertions.iter().map(Assertion::item).collect(), read)
    };
    // A layout that needs arguments cannot stand alone.
    let traits = (!layout.has_imports()).then(|| {
        let (shape, sample) = (describe::shape(layout), sample::sample(layout));
        let wire = WireImpl { read, write, shape, sample, drop_kept: describe::drop_kept(layout) };
        let (wire, own) = (wire.emit(axis, subject), describe::layout_impl(layout));
        let (delegated, plain) = (actions::delegations(layout), without_version(axis, subject));
        quote!(#wire #own #delegated #plain)
    });
    let eras = axis.eras.then(|| {
        if layout.is_generic() { same_in_every_era(subject) } else { eras::implementations(layout) }
    });
    let (methods, serde) = (item::methods(layout), own_serde(layout));
    let borrowed = layout.borrowed.is_some().then(|| direct::borrowed_writer(layout));
    let visit = axis.visit.then(|| visit_fields(layout));
    quote!(#binrw #methods #borrowed #checks #traits #serde #visit #eras)
}

fn visit_fields(layout: &Layout) -> TokenStream {
    let visits = layout.stored().map(|field| {
        let ident = &field.ident;
        visit::member(&layout.ident, &field.name(), &quote!(&mut self.#ident))
    });
    let types = layout.stored().map(|field| &field.ty);
    visit::implementation(layout.subject(), types, &quote!(#(#visits;)*))
}

fn assertions(layout: &Layout) -> Vec<Assertion> {
    let mut all = runs::assertions(layout);
    for field in &layout.fields {
        let reprs = field.reprs.values().filter(|repr| !repr.is_own());
        all.extend(reprs.filter_map(|repr| {
            let (stored, form) = (field.stored_as(layout, repr), repr.integer_form());
            let message = "an id or a tag is an unsigned integer of up to 32 bits, such as `u8`";
            match field.kind {
                Kind::Value | Kind::Tagged(_) | Kind::Constant(_) => {
                    Some(Assertion::fits(&stored, &field.ty))
                }
                Kind::Id(_) => Some(Assertion(
                    quote!(#PRIVATE::is_id_form::<#form>()),
                    repr.written().span(),
                    message,
                )),
                Kind::Tags => {
                    Some(Assertion(quote!(#stored::FITS), repr.written().span(), message))
                }
                _ => None,
            }
        }));
    }
    all
}

/// The struct with stubs for its traits, to stand beside the errors.
pub(super) fn fallback(layout: &Layout) -> TokenStream {
    [
        item::plain(layout),
        item::methods(layout),
        own_serde(layout),
        stubs(&layout.axis, layout.subject()),
    ]
    .into_iter()
    .collect()
}

fn own_serde(layout: &Layout) -> TokenStream {
    if layout.axis.serde && !layout.derives_serde() {
        serde::implementation(layout)
    } else {
        TokenStream::new()
    }
}
