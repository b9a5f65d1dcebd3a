//! What the model says of it.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use crate::layout::model::{Base, Bound, Fact, Field, Layout, PlaceRule, Service};
use crate::paths::MODEL;

/// The shape of the field, given that of its value.
pub(in crate::layout::emit) fn around(
    layout: &Layout,
    field: &Field,
    mut shape: TokenStream,
) -> TokenStream {
    let boxed = |shape| quote!(inner: ::std::boxed::Box::new(#shape));
    if let Some(transform) = &field.surround.transform {
        let (decode, inner) = (transform.decode.text(), boxed(shape));
        shape = quote!(#MODEL::Shape::Transformed { decode: #decode, #inner });
    }
    if let Some(bound) = &field.surround.bound {
        let extent = match bound {
            Bound::Leaves(left) => quote!(AllBut(#left)),
            Bound::Length(length) => {
                let text = length.text();
                length.literal().map_or(quote!(Computed(#text)), |length| quote!(Exactly(#length)))
            }
        };
        let inner = boxed(shape);
        shape = quote!(#MODEL::Shape::Framed { extent: #MODEL::Extent::#extent, #inner });
    }
    let Some(placement) = &field.surround.placement else { return shape };
    let location = match (placement.rule, layout.offset_of(field)) {
        (PlaceRule::ByOffset, Some((holder, rule))) => {
            let base = match &rule.base {
                Base::File => quote!(File),
                Base::Layout => quote!(Layout),
                Base::Here => quote!(Here),
                Base::Origin => quote!(Origin),
                Base::Computed(start) => {
                    let start = start.text();
                    quote!(Computed(#start))
                }
            };
            let (holder, unit, null) = (holder.name(), rule.unit(), rule.null());
            quote!(Offset { field: #holder, base: #MODEL::OffsetBase::#base, unit: #unit, null: #null })
        }
        (PlaceRule::RightBefore, _) => quote!(RightBefore),
        _ => quote!(AtEnd),
    };
    let inner = boxed(shape);
    quote!(#MODEL::Shape::Displaced { location: #MODEL::Location::#location, #inner })
}

/// The variant of the runtime's `Derivation`.
pub(in crate::layout::emit) fn derivation(Service { target, fact }: &Service) -> TokenStream {
    let field = Field::name_of(target);
    let text = |function: &syn::Expr| function.to_token_stream().to_string().replace(" :: ", "::");
    match fact {
        Fact::Offset(_) => quote!(OffsetOf(#field)),
        Fact::Length => quote!(DisplacedLengthOf(#field)),
        Fact::PlainLength => quote!(PlainLengthOf(#field)),
        Fact::Checksum(function) => {
            let function = text(function);
            quote!(DisplacedChecksumOf { field: #field, function: #function })
        }
        Fact::PlainChecksum(function) => {
            let function = text(function);
            quote!(PlainChecksumOf { field: #field, function: #function })
        }
    }
}
