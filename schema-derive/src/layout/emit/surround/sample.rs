//! Test values for a field whose `length` comes from a number that the struct has.
//!
//! Chance would seldom give a number and a value that agree. So the value is invented freely and
//! measured, and then the number is sought that gives its size.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::write::pack;
use crate::emit::write_packed;
use crate::layout::emit::sample::{is_settled, readers_codes};
use crate::layout::emit::scope::Scope;
use crate::layout::model::{Field, FieldKind, Layout};
use crate::paths::{NONE, OPTION, PRIVATE, SOME};
use crate::syntax::{Packing, Repr, type_head};

/// The number that is made to suit the field, if that can be measured and nothing else goes by the number.
pub(in crate::layout::emit) fn number_for<'a>(
    layout: &'a Layout,
    field: &Field,
) -> Option<&'a Field> {
    let length = field.surround.length()?;
    let number = layout.fields.iter().find(|other| length.names_field(&other.ident))?;
    let uses =
        layout.fields.iter().flat_map(readers_codes).filter(|code| code.names_field(&number.ident));
    let is_free =
        uses.count() == 1 && layout.named_by(length).count() == 1 && Repr::is_primitive(&number.ty);

    let functions = field.surround.transform.iter().flat_map(|own| [&own.decode, &own.encode]);
    let can_be_measured = matches!(field.kind, FieldKind::Value)
        && field.when.is_none()
        && field.conversion.is_none()
        && field.is_big().is_none()
        && field.surround.placement.is_none()
        && !field.has_arguments()
        && functions.chain([length]).all(|code| is_settled(layout, code));
    // These can have any size, and so are read from as many bytes as the number says.
    let is_bytes = type_head(&field.ty).is_some_and(|head| head == "Bytes")
        && field.reprs.values().all(takes_any_size);
    (is_free && can_be_measured && !is_bytes).then_some(number)
}

/// Whether `Bytes` in this form are whatever is left of their frame.
fn takes_any_size(form: &Repr) -> bool {
    form.is_inferred() || form.written().to_token_stream().to_string().contains("ToEnd")
}

/// A `let` that renews the number, once the field has its value.
pub(in crate::layout::emit) fn fit_number(layout: &Layout, field: &Field) -> Option<TokenStream> {
    let Field { ident, ty, .. } = number_for(layout, field)?;
    let length = Scope::Sampling.evaluate(layout, field.surround.length()?);
    let (version, write) = (&layout.axis.variable, write_alone(layout, field));
    let fitted = quote!({
        let __size = #PRIVATE::size_of_sample(#version, |__sink| { #write });
        #PRIVATE::number_for_size(#ident, __size, |#ident: #ty| #SOME(#PRIVATE::count_from(#length)))
    });
    let value = layout.axis.either(field.present, layout.axis.all(), fitted, quote!(#ident));
    Some(quote!(let #ident = #value;))
}

fn write_alone(layout: &Layout, field: &Field) -> TokenStream {
    let mut write = field.write(layout, field.present);
    let mut names = vec![&field.ident];
    if let Some(transform) = &field.surround.transform {
        let keys = layout.named_by(&transform.decode).chain(layout.named_by(&transform.encode));
        for key in keys {
            if !names.contains(&&key.ident) {
                names.push(&key.ident);
            }
        }
        let (sum, packed) = (field.helper("sum"), field.helper("packed"));
        let pack = pack(layout, field.present, field, transform);
        write = quote!({
            let #sum: #OPTION<fn(&[u8]) -> i128> = #NONE;
            let #packed = #SOME(#pack);
            #write
        });
    }
    // A byte order that the data chooses is not at hand, and seldom changes a size.
    let is_chosen = matches!(layout.packing, Packing::Chosen(_));
    let write = write_packed(if is_chosen { &Packing::Inherited } else { &layout.packing }, &write);
    quote!(#(let #names = &#names;)* #write)
}
