//! What the model says of it.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use crate::layout::model::{Base, Bound, Codec, Fact, Field, Layout, PlaceRule, Service};
use crate::paths::{MODEL, PRIVATE};

/// The shape of the field, given that of its value.
pub(in crate::layout::emit) fn around(
    layout: &Layout,
    field: &Field,
    mut shape: TokenStream,
) -> TokenStream {
    let boxed = |shape| quote!(inner: #PRIVATE::Box::new(#shape));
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
        (PlaceRule::ByOffset | PlaceRule::RightBefore, Some((holder, rule))) => {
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
            let is_by_offset = placement.rule == PlaceRule::ByOffset;
            let variant = if is_by_offset { quote!(Offset) } else { quote!(RightBeforeAndAt) };
            quote!(#variant { field: #holder, base: #MODEL::OffsetBase::#base, unit: #unit, null: #null })
        }
        (PlaceRule::RightBefore, _) => quote!(RightBefore),
        _ => quote!(AtEnd),
    };
    let inner = boxed(shape);
    quote!(#MODEL::Shape::Displaced { location: #MODEL::Location::#location, #inner })
}

/// The shape of the field's value, with the expression that gives its version if one does.
pub(in crate::layout::emit) fn in_version(field: &Field, shape: TokenStream) -> TokenStream {
    let arguments = field.arguments.read.iter().flat_map(|arguments| &arguments.values);
    match (&field.codec, arguments.last()) {
        (Codec::InVersion, Some(version)) => {
            let condition = format!("({}) gives this version", version.text());
            quote!(#PRIVATE::with_version_if(#condition, #shape))
        }
        _ => shape,
    }
}

/// The statements that say of the latest field what its shape does not.
pub(in crate::layout::emit) fn remarks(layout: &Layout, field: &Field) -> TokenStream {
    let mut remarks = TokenStream::new();
    if field.surround.is_origin {
        remarks.extend(quote!(#PRIVATE::field_is_origin(&mut __fields);));
    }
    let Some(transform) = &field.surround.transform else { return remarks };

    // What another field says of the plain bytes is that field's derivation.
    let servers = layout.fields.iter().filter(|other| other.serves(field));
    let facts: Vec<_> = servers.filter_map(|server| Some(&server.serves.as_ref()?.fact)).collect();
    let mut claims = Vec::new();
    if let Some(length) = &transform.plain_length
        && !facts.iter().any(|fact| matches!(fact, Fact::PlainLength))
    {
        claims.push(format!("plain.len() == {}", length.text()));
    }
    if let (Some(checksum), Some(sum)) = (&transform.plain_checksum, &transform.sum)
        && !facts.iter().any(|fact| matches!(fact, Fact::PlainChecksum(_)))
    {
        claims.push(format!("{}(plain) == {}", text(sum), checksum.text()));
    }
    for claim in claims {
        remarks.extend(quote!(#PRIVATE::assert_field(&mut __fields, #claim);));
    }
    remarks
}

fn text(function: &syn::Expr) -> String {
    function.to_token_stream().to_string().replace(" :: ", "::")
}

/// The variant of the runtime's `Derivation`.
pub(in crate::layout::emit) fn derivation(Service { target, fact }: &Service) -> TokenStream {
    let field = Field::name_of(target);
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
