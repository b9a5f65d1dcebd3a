//! The field declarations that binrw's derive is given.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Ident;

use super::directives;
use crate::layout::directives::Side;
use crate::layout::emit::item;
use crate::layout::model::{Field, Layout};
use crate::paths::{DEFAULT, NONE, OK, PRIVATE, SOME};
use crate::syntax::VersionSet;

pub(super) fn declarations(layout: &Layout) -> Vec<TokenStream> {
    let mut declarations = Vec::new();
    for (order_index, order) in layout.orders.iter().enumerate() {
        let pass = OrderPass { layout, order_index };
        let is_as_declared = order_index + 1 == layout.orders.len();
        for field in layout.fields_in(order) {
            let versions = field.present & order.versions;
            if is_as_declared && !field.is_derived() {
                declarations.push(pass.declared(field, versions));
            } else if !versions.is_empty() {
                declarations.push(pass.hidden(field, versions));
            }
        }
        // A later `length_of_rest` lies in the rest of an earlier one, and so is closed first.
        let steps: Vec<_> = layout.steps(order).collect();
        for (field, versions) in steps.into_iter().rev() {
            if field.kind.is_length_of_rest() {
                declarations.push(pass.close_length(field, versions));
            }
        }
    }
    declarations
}

/// Declares the fields of one order.
struct OrderPass<'a> {
    layout: &'a Layout,
    order_index: usize,
}

/// A `temp` field. `read` and `write` each give a `Result` of an `Option<ty>`.
struct TempField {
    ident: Ident,
    ty: TokenStream,
    read: TokenStream,
    write: TokenStream,
}

/// The name of the `temp` field that stands for a field in an order.
fn temp_name(order_index: usize, field: &Field) -> Ident {
    format_ident!("__{order_index}_{}", field.name())
}

fn parse_with(read: &TokenStream) -> TokenStream {
    quote!(parse_with = |__stream, __endian, ()| #PRIVATE::parse(__stream, __endian, |__source| #read))
}

impl OrderPass<'_> {
    fn read(&self, field: &Field, versions: VersionSet) -> TokenStream {
        field.read(self.layout, versions, |count| {
            let temp = temp_name(self.order_index, count);
            quote!(#temp.0)
        })
    }

    /// Declares a `temp` field in the byte order of `field`. Its `calc` does the writing.
    fn declare(&self, field: &Field, temp: TempField) -> TokenStream {
        let TempField { ident, ty, read, write } = temp;
        let packing = self.layout.packing_of(field);
        let byte_order = packing.directive();
        let endian = packing.endian().unwrap_or_else(directives::struct_endian);
        let writer = directives::stream(self.layout, Side::Write);
        let parse_with = parse_with(&quote!((#read).map(#PRIVATE::Hidden)));
        quote! {
            #[br(temp, #byte_order #parse_with)]
            #[bw(calc = #PRIVATE::Hidden(#PRIVATE::emit(#writer, #endian, |__sink| #write)?))]
            #ident: #PRIVATE::Hidden<#ty>
        }
    }

    /// The `temp` field that reads and writes `field` in `versions`, and does nothing in the others.
    fn hidden(&self, field: &Field, versions: VersionSet) -> TokenStream {
        let layout = self.layout;
        let ident = temp_name(self.order_index, field);
        let mut temp = if field.kind.is_length_of_rest() {
            let name = field.name();
            let read = self.by_integer_form(
                field,
                versions,
                |form| quote!(#PRIVATE::OpenLength::read::<#form>(__source, #name)),
            );
            let write = self.by_integer_form(
                field,
                versions,
                |form| quote!(#PRIVATE::OpenLength::leave_open::<#form>(__sink, #name)),
            );
            let write = quote!((#write).map(#SOME));
            TempField { ident, ty: quote!(#PRIVATE::OpenLength), read, write }
        } else {
            let declared_type = &field.ty;
            let ty = if field.is_derived() { quote!(i128) } else { quote!(#declared_type) };
            let write = field.write(layout, versions);
            let write = quote!((#write).map(|()| #NONE));
            TempField { ident, ty, read: self.read(field, versions), write }
        };
        let if_present =
            |code| layout.axis.either(versions, layout.axis.all(), code, quote!(#OK(#NONE)));
        let read = &temp.read;
        temp.read = if_present(quote!((#read).map(#SOME)));
        temp.write = if_present(temp.write);
        self.declare(field, temp)
    }

    /// The `temp` field after the last of an order that checks a `length_of_rest`, or fills it in.
    fn close_length(&self, field: &Field, versions: VersionSet) -> TokenStream {
        let open = temp_name(self.order_index, field);
        let patch = self.by_integer_form(
            field,
            versions,
            |form| quote!(#PRIVATE::OpenLength::patch::<#form>(#open.0, __sink)),
        );
        let temp = TempField {
            ident: format_ident!("{open}_end"),
            ty: quote!(()),
            read: quote!(#PRIVATE::OpenLength::check(#open.0, __source).map(|()| #NONE)),
            write: quote!((#patch).map(|()| #NONE)),
        };
        self.declare(field, temp)
    }

    fn by_integer_form(
        &self,
        field: &Field,
        versions: VersionSet,
        code: impl Fn(TokenStream) -> TokenStream,
    ) -> TokenStream {
        field.by_repr(self.layout, versions, |repr| code(repr.integer_form()))
    }

    /// A field as the author has declared it. It is on the wire here in `versions`.
    fn declared(&self, field: &Field, versions: VersionSet) -> TokenStream {
        let declaration = item::field_declaration(self.layout, field);
        if field.is_binrw() {
            let directives = directives::on_field(self.layout, field);
            return quote!(#directives #declaration);
        }
        let parse_with = parse_with(&self.read_declared(field, versions));
        let write = self.write_declared(field, versions);
        let for_reading = directives::passed(field, Side::Read);
        let for_writing = directives::passed(field, Side::Write);
        quote! {
            #[br(#parse_with, #(#for_reading),*)]
            #[bw(write_with = |_, __stream, __endian, ()| #PRIVATE::emit(__stream, __endian, |__sink| #write), #(#for_writing),*)]
            #declaration
        }
    }

    /// Takes the value that an earlier order has read, or else reads it, or else gives the default.
    fn read_declared(&self, field: &Field, versions: VersionSet) -> TokenStream {
        let layout = self.layout;
        let read_earlier = field.present - versions;
        let still_unread = layout.axis.all() - read_earlier;
        let mut read = if still_unread.is_empty() {
            // No version gets this far, but the `else` below needs a value of the type.
            quote!(#OK(#DEFAULT::default()))
        } else {
            let default = field.default_value(layout);
            let here = self.read(field, versions);
            layout.axis.either(versions, still_unread, here, quote!(#OK(#default)))
        };
        for (order_index, order) in layout.orders[..self.order_index].iter().enumerate() {
            if order.versions.overlaps(field.present) {
                let temp = temp_name(order_index, field);
                read = quote!(if let #SOME(value) = #temp.0 { #OK(value) } else { #read });
            }
        }
        read
    }

    fn write_declared(&self, field: &Field, versions: VersionSet) -> TokenStream {
        let layout = self.layout;
        let all = layout.axis.all();
        let mut write = field.write(layout, versions);
        // A `None` is what a failed `if` reads as, so it takes no bytes.
        if field.directives.has(&["if"]) && field.spelling.is_optional {
            let ident = &field.ident;
            write = quote!(if #ident.is_some() { #write } else { #OK(()) });
        }
        layout.axis.either(versions, all, write, field.check_absence(layout, all - versions))
    }
}
