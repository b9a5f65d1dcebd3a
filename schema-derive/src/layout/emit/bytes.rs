//! Byte layouts that have directives, lowered to binrw's derive.
//!
//! binrw knows one order of fields, and removes a field that is `temp`. So counts, lengths and the
//! fields of every other order become `temp` fields of type `Hidden`; where another order has read
//! a value, the declared field then takes it from there.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Ident;

use super::{foreign, item};
use crate::layout::directives::Side;
use crate::layout::model::{Field, Kind, Layout};
use crate::paths::{BINRW, NONE, OK, PRIVATE, SCHEMA, SOME};
use crate::syntax::VersionSet;

pub(super) fn read(layout: &Layout) -> TokenStream {
    let (version, endian) = (&layout.axis.variable, layout.packing.endian());
    quote! {
        let __stream = #SCHEMA::Source::aligned(__source)?;
        #BINRW::BinRead::read_options(__stream, #endian, (#version,)).map_err(#SCHEMA::Error::from)
    }
}

pub(super) fn write(layout: &Layout) -> TokenStream {
    let (version, endian) = (&layout.axis.variable, layout.packing.endian());
    quote! {
        let __stream = #SCHEMA::Sink::aligned(__sink)?;
        #BINRW::BinWrite::write_options(self, __stream, #endian, (#version,)).map_err(#SCHEMA::Error::from)
    }
}

pub(super) fn item(layout: &Layout) -> TokenStream {
    let mut fields = Vec::new();
    for (index, order) in layout.orders.iter().enumerate() {
        let lowering = Lowering { layout, order: index };
        if index + 1 < layout.orders.len() {
            fields.extend(
                layout.steps(order).map(|(field, versions)| lowering.hidden(field, versions)),
            );
        } else {
            fields.extend(
                layout
                    .fields
                    .iter()
                    .filter_map(|field| lowering.declared(field, field.present & order.versions)),
            );
        }
        let lengths =
            layout.steps(order).filter(|(field, _)| matches!(field.kind, Kind::LengthOfRest));
        // Inner lengths close first.
        let closings: Vec<_> =
            lengths.map(|(field, versions)| lowering.close_length(field, versions)).collect();
        fields.extend(closings.into_iter().rev());
    }
    let directives = foreign::on_struct(layout);
    let item = item::around(layout, &quote!(#[#BINRW::binrw] #directives), fields.into_iter());
    quote! {
        #[allow(unused_imports)]
        use #PRIVATE::binrw_in_scope::*;

        #item
    }
}

/// Lowers the fields of one order.
struct Lowering<'a> {
    layout: &'a Layout,
    order: usize,
}

fn slot(order: usize, field: &Field) -> Ident {
    format_ident!("__{order}_{}", field.name())
}

fn parse_with(read: &TokenStream) -> TokenStream {
    quote!(parse_with = |__stream, __endian, ()| #PRIVATE::parse(__stream, __endian, |__source| #read))
}

impl Lowering<'_> {
    fn read(&self, field: &Field, versions: VersionSet) -> TokenStream {
        field.read(self.layout, versions, |count| {
            let slot = slot(self.order, count);
            quote!(#slot.0)
        })
    }

    /// A `temp` field. `read` and `write` each give a `Result` of its `Option`.
    fn temporary(
        &self,
        field: &Field,
        ident: &Ident,
        ty: &TokenStream,
        read: &TokenStream,
        write: &TokenStream,
    ) -> TokenStream {
        let packing = field.directives.packing().unwrap_or_else(|| self.layout.packing.clone());
        let (order, endian) = (packing.directive(), packing.endian());
        let writer = foreign::stream(self.layout, Side::Write);
        let parse_with = parse_with(&quote!((#read).map(#PRIVATE::Hidden)));
        quote! {
            #[br(temp, #order, #parse_with)]
            #[bw(calc = #PRIVATE::Hidden(#PRIVATE::emit(#writer, #endian, |__sink| #write)?))]
            #ident: #PRIVATE::Hidden<#ty>
        }
    }

    fn hidden(&self, field: &Field, versions: VersionSet) -> TokenStream {
        let Self { layout, .. } = self;
        let (declared, write) = (&field.ty, field.write(layout, versions));
        let (ty, write) = match field.kind {
            Kind::LengthOfRest => (quote!(#PRIVATE::OpenLength), quote!((#write).map(#SOME))),
            Kind::Count { .. } => (quote!(i128), quote!((#write).map(|()| #NONE))),
            _ => (quote!(#declared), quote!((#write).map(|()| #NONE))),
        };
        let read = self.read(field, versions);
        let when_present =
            |code| layout.axis.either(versions, layout.axis.all(), code, quote!(#OK(#NONE)));
        let (read, write) = (when_present(quote!((#read).map(#SOME))), when_present(write));
        self.temporary(field, &slot(self.order, field), &ty, &read, &write)
    }

    fn close_length(&self, field: &Field, versions: VersionSet) -> TokenStream {
        let open = slot(self.order, field);
        let (check, patch) = (
            field.check_length(&quote!(#open.0)),
            field.patch_length(self.layout, versions, &quote!(#open.0)),
        );
        let (read, write) = (quote!(#check.map(|()| #NONE)), quote!((#patch).map(|()| #NONE)));
        self.temporary(field, &format_ident!("{open}_end"), &quote!(()), &read, &write)
    }

    fn declared(&self, field: &Field, versions: VersionSet) -> Option<TokenStream> {
        let Self { layout, .. } = self;
        if field.is_derived() {
            return (!versions.is_empty()).then(|| self.hidden(field, versions));
        }
        let declaration = item::declaration(layout, field);
        let directives = if field.is_binrw() {
            foreign::on_field(layout, field)
        } else {
            self.value(field, versions)
        };
        Some(quote!(#directives #declaration))
    }

    fn value(&self, field: &Field, versions: VersionSet) -> TokenStream {
        let Self { layout, .. } = self;
        let (ident, axis, all) = (&field.ident, &layout.axis, layout.axis.all());
        let others = layout.orders[..self.order].iter().enumerate();
        let others = others
            .filter(|(_, order)| !(order.versions & field.present).is_empty())
            .map(|(order, _)| slot(order, field));
        let (default, unread) = (field.default_value(layout), all - (field.present - versions));
        let read = match axis.either(
            versions,
            unread,
            self.read(field, versions),
            quote!(#OK(#default)),
        ) {
            nothing if nothing.is_empty() => quote!(#OK(::core::default::Default::default())),
            read => read,
        };
        let parse_with = parse_with(&others.fold(
            read,
            |read, slot| quote!(if let #SOME(value) = #slot.0 { #OK(value) } else { #read }),
        ));

        let mut write = field.write(layout, versions);
        if field.directives.has(&["if"]) && field.spelling.is_optional {
            write = quote!(if #ident.is_some() { #write } else { #OK(()) });
        }
        let write = axis.either(versions, all, write, field.check_absence(layout, all - versions));
        let (reading, writing) =
            (foreign::passed(field, Side::Read), foreign::passed(field, Side::Write));
        quote! {
            #[br(#parse_with, #(#reading),*)]
            #[bw(write_with = |_, __stream, __endian, ()| #PRIVATE::emit(__stream, __endian, |__sink| #write), #(#writing),*)]
        }
    }
}
