//! From the model to code.

mod bytes;
mod describe;
mod direct;
mod eras;
mod field;
mod foreign;
mod item;
mod serde;

use proc_macro2::TokenStream;
use quote::quote;

use super::model::{Kind, Layout};
use crate::emit::{WireImpl, assert_fits, binrw_through_wire, stubs};

pub(super) fn layout(layout: &Layout) -> TokenStream {
    let Layout { axis, ident, .. } = layout;
    let (item, read, write) = if layout.is_direct() {
        let order = Some(&layout.packing).filter(|packing| !packing.is_bits());
        let (item, binrw) = (item::plain(layout), binrw_through_wire(axis, ident, order));
        (quote!(#item #binrw), direct::read(layout), direct::write(layout))
    } else {
        (bytes::item(layout), bytes::read(layout), bytes::write(layout))
    };
    // A layout that needs arguments cannot stand alone.
    let traits = (!layout.has_imports()).then(|| {
        let (shape, sample) = (describe::shape(layout), describe::sample(layout));
        let wire = WireImpl { read, write, shape, sample, drop_kept: describe::drop_kept(layout) };
        [wire.emit(axis, ident), describe::layout_impl(layout)].into_iter().collect::<TokenStream>()
    });
    let values = layout.fields.iter().filter(|field| matches!(field.kind, Kind::Value));
    let fits = values.flat_map(|field| {
        field
            .reprs
            .values()
            .filter(|repr| !repr.is_own())
            .map(|repr| assert_fits(&field.stored_as(layout, repr), &field.ty))
    });
    let (methods, eras) = (item::methods(layout), axis.eras.then(|| eras::variants(layout)));
    let serde = own_serde(layout);
    quote!(#item #methods #(#fits)* #traits #serde #eras)
}

/// The struct with stubs for its traits, to stand beside the errors.
pub(super) fn fallback(layout: &Layout) -> TokenStream {
    [
        item::plain(layout),
        item::methods(layout),
        own_serde(layout),
        stubs(&layout.axis, &layout.ident),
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
