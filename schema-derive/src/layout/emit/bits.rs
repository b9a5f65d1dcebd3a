//! Bit-packed layouts. binrw has no bit streams, so their fields are read one after the other.

use proc_macro2::TokenStream;
use quote::quote;

use crate::emit::{NONE, OK, SOME, read_packed, write_packed};
use crate::layout::model::{Field, Layout, Order};
use crate::syntax::ByVersion;

fn by_order(layout: &Layout, code: impl Fn(&Order) -> TokenStream) -> TokenStream {
    let arms = ByVersion(layout.orders.iter().map(|order| (order.versions, code(order))).collect());
    layout.axis.select(&arms, layout.axis.all())
}

pub(super) fn read(layout: &Layout) -> TokenStream {
    let body = by_order(layout, |order| {
        let reads = layout.steps(order).map(|(field, versions)| {
            let ident = &field.ident;
            let read = field.read(layout, versions, |Field { ident, .. }| quote!(#ident));
            let (present, absent) = if field.is_derived() {
                (quote!(#SOME(#read?)), quote!(#NONE))
            } else {
                (quote!(#read?), field.default_value(layout))
            };
            let value = layout.axis.either(versions, order.versions, present, absent);
            quote!(let #ident = #value;)
        });
        let values = layout.stored().map(|field| {
            let (ident, default) = (&field.ident, field.default_value(layout));
            if (field.present & order.versions).is_empty() {
                quote!(#ident: #default)
            } else {
                quote!(#ident)
            }
        });
        quote!(#(#reads)* #OK(Self { #(#values),* }))
    });
    read_packed(&layout.packing, &body)
}

pub(super) fn write(layout: &Layout) -> TokenStream {
    let all = layout.axis.all();
    let idents = layout.stored().map(|field| &field.ident);
    let checks = layout
        .stored()
        .filter(|field| field.present != all)
        .map(|field| field.check_absence(layout, all));
    let writes = by_order(layout, |order| {
        let writes = layout.steps(order).map(|(field, versions)| {
            layout.axis.either(
                versions,
                order.versions,
                field.write(layout, versions),
                quote!(#OK(())),
            )
        });
        quote!(#((#writes)?;)* #OK(()))
    });
    write_packed(
        &layout.packing,
        &quote!(let Self { #(#idents),* } = self; #((#checks)?;)* #writes),
    )
}
