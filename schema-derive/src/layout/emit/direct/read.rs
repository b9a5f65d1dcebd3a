//! The reader, which has a `let` for each field and then builds the struct.
//!
//! A derived field's variable is an `Option`, which is `None` in the versions that lack the field.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

use crate::emit::{read_packed, read_packed_blaming};
use crate::layout::emit::field::FieldScope;
use crate::layout::emit::tags;
use crate::layout::model::{Field, FieldKind, Layout, Order};
use crate::layout::runs::{PlacedRun, Runs};
use crate::paths::{NONE, OK, PRIVATE, SOME};

pub(in crate::layout::emit) fn read(layout: &Layout) -> TokenStream {
    let body = layout.by_order(|order| read_order(layout, order));
    let Some(index) = layout.actions else { return read_packed(&layout.packing, &body) };
    // Bits that are left over after an action most likely are a field that its layout lacks, so
    // the error names the action.
    let action = &layout.fields[index].ident;
    let version = &layout.axis.variable;
    let blamed = quote!(#PRIVATE::after_action(error, &__value.#action, #version));
    read_packed_blaming(&layout.packing, &body, &blamed)
}

fn read_order(layout: &Layout, order: &Order) -> TokenStream {
    let runs = Runs::checked(layout, order);
    let mut statements = tags::declarations(layout);
    let mut closings = TokenStream::new();
    for (place, field) in layout.fields_in(order).into_iter().enumerate() {
        statements.extend(runs.read_place(layout, order, place));
        if field.is_in_line(order) {
            statements.extend(read_field(layout, order, field, runs.at(place)));
        }
        if let Some(run) = runs.at(place)
            && field.kind.is_length_of_rest()
        {
            let length = run.variable();
            let rest = format_ident!("__rest_{place}");
            statements.extend(quote!(let #rest = #PRIVATE::Rest::open(__source, #length)?;));
            closings.extend(quote!(#rest.close();));
        }
    }
    statements.extend(closings);
    statements.extend(runs.read_place(layout, order, runs.end));

    let values = layout.stored().map(|field| {
        let ident = &field.ident;
        if field.is_in_line(order) || field.is_tagged() {
            return quote!(#ident);
        }
        let default = field.default_value(layout);
        quote!(#ident: #default)
    });
    runs.around_reading(quote!(#statements #OK(Self { #(#values),* })))
}

/// The `let` for a field. `run` is what the field speaks of, if it is the field of a run.
fn read_field(
    layout: &Layout,
    order: &Order,
    field: &Field,
    run: Option<&PlacedRun>,
) -> TokenStream {
    let versions = field.present & order.versions;
    let variable = match run {
        Some(run) => run.variable(),
        None if matches!(field.kind, FieldKind::Constant(_)) => quote!(_),
        None => field.ident.to_token_stream(),
    };
    let mut read = match run.and_then(PlacedRun::read_padding) {
        Some(padding) => padding,
        None => field.read(layout, versions, |number| number.ident.to_token_stream()),
    };
    if let Some(packing) = field.directives.packing() {
        let body = read_packed(&packing, &read);
        read = quote!({ #body });
    }

    let absent = if field.is_derived() { quote!(#NONE) } else { field.default_value(layout) };
    let mut present = if field.is_derived() { quote!(#SOME((#read)?)) } else { quote!((#read)?) };
    if let Some(holds) = field.condition(layout, FieldScope::Reading) {
        let name = field.name();
        present = quote!(if #PRIVATE::note_when::<Self, _>(__source, #name, #holds) { #present } else { #PRIVATE::note_default(__source, #name, #absent) });
    }
    let value = layout.axis.either(versions, order.versions, present, absent);
    quote!(let #variable = #value;)
}
