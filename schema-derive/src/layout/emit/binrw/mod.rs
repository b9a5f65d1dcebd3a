//! Byte layouts that have directives, handed to binrw's derive.
//!
//! Each field gets a `parse_with` and a `write_with` that run our own code for it, beside the
//! author's directives. Two things need more than that:
//!
//! - A derived field is not in the struct. It becomes a `temp` field of the type `Hidden`, which
//!   binrw removes, and which reads and writes the number on the side.
//! - binrw knows only the order of declaration. So every other order comes first, as a `temp` field
//!   for each of its fields that is active only in the order's versions. The declared field then
//!   takes its value from there.

mod directives;
mod fields;

use proc_macro2::TokenStream;
use quote::quote;

pub(super) use self::directives::magic_bytes;
use crate::layout::emit::item;
use crate::layout::model::Layout;
use crate::paths::{BINRW, PRIVATE, SCHEMA};
use crate::syntax::Packing;

pub(super) fn item(layout: &Layout) -> TokenStream {
    let directives = directives::on_struct(layout);
    let attributes = quote!(#[#BINRW::binrw] #directives);
    let item = item::declaration(layout, &attributes, &fields::declarations(layout));
    quote! {
        #[allow(unused_imports)]
        use #PRIVATE::binrw_in_scope::*;

        #item
    }
}

/// binrw's `read` and `write` exist only for a type that has stated its byte order, and its derive
/// states none for a struct that inherits the order. Alone, such a layout is little-endian.
pub(super) fn default_order(layout: &Layout) -> TokenStream {
    let is_empty = layout.fields.is_empty();
    if !matches!(layout.packing, Packing::Inherited) || is_empty {
        return TokenStream::new();
    }
    let implementations = [quote!(ReadEndian), quote!(WriteEndian)].map(|name| {
        let head = layout.subject().implements(&quote!(#BINRW::meta::#name));
        quote!(#head { const ENDIAN: #BINRW::meta::EndianKind = #BINRW::meta::EndianKind::None; })
    });
    implementations.into_iter().collect()
}

/// The body of `Wire::read`.
pub(super) fn read(layout: &Layout) -> TokenStream {
    let version = &layout.axis.variable;

    quote! {
        let __endian = #SCHEMA::Source::endian(__source);
        let __stream = #SCHEMA::Source::aligned(__source)?;
        #BINRW::BinRead::read_options(__stream, __endian, (#version,)).map_err(#SCHEMA::Error::from)
    }
}

/// The body of `Wire::write`.
pub(super) fn write(layout: &Layout) -> TokenStream {
    let version = &layout.axis.variable;

    quote! {
        let __endian = #SCHEMA::Sink::endian(__sink);
        let __stream = #SCHEMA::Sink::aligned(__sink)?;
        #BINRW::BinWrite::write_options(self, __stream, __endian, (#version,)).map_err(#SCHEMA::Error::from)
    }
}
