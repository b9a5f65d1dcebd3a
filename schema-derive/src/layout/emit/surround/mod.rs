//! Fields that lie elsewhere, are bounded or are transformed, and the files that hold them.
//!
//! A field that lies elsewhere has a variable `__block_..` for its bytes, and a transformed one
//! `__stored_..` in a reader and `__packed_..` in a writer. Each is `None` where the field is absent.
//! A writer fills them before it writes any field, since offsets and lengths come before what they
//! speak of.

pub(super) mod read;
pub(super) mod sample;
pub(super) mod shape;
pub(super) mod write;

use proc_macro2::TokenStream;
use quote::quote;

use super::scope::{Scope, View};
use crate::layout::model::{
    Base, Code, Fact, Field, Layout, OffsetRule, PlaceRule, Service, Side, Transform,
};
use crate::paths::{NONE, OPTION, PRIVATE, SCHEMA, SOME};
use crate::syntax::Packing;

impl OffsetRule {
    fn unit(&self) -> TokenStream {
        self.unit.as_ref().map_or(quote!(1), |unit| quote!(#unit))
    }

    /// An `Option<i128>`.
    fn null(&self) -> TokenStream {
        self.null.as_ref().map_or(quote!(#NONE), |null| quote!(#SOME((#null) as i128)))
    }

    /// The runtime's `Scale`, for the offset in `field`.
    fn scale(&self, layout: &Layout, field: &Field, scope: Scope) -> TokenStream {
        let base = match &self.base {
            Base::File => quote!(InFile(0)),
            Base::Layout => quote!(At(__own_start)),
            Base::Origin => quote!(Origin),
            Base::Here => {
                let start = field.start_variable();
                quote!(At(#start))
            }
            Base::Computed(start) => {
                let name = field.name();
                let unknown = quote!(#PRIVATE::narrowed(#NONE, "base", #name)?);
                let start = number(layout, start, scope).or(&unknown);
                quote!(InFile(#start))
            }
        };
        let (unit, null) = (self.unit(), self.null());
        quote!(#PRIVATE::Scale { base: #PRIVATE::Base::#base, unit: #unit, null: #null })
    }
}

/// The value of an expression as an `i128`.
fn number(layout: &Layout, code: &Code, scope: Scope) -> View {
    scope.view(layout, code).map(|value| quote!(#PRIVATE::count_from(#value)))
}

/// Whether an offset or a place of the layout goes by where the layout starts.
fn needs_own_start(layout: &Layout) -> bool {
    layout.fields.iter().any(|field| {
        let is_before = field
            .surround
            .placement
            .as_ref()
            .is_some_and(|placement| placement.rule == PlaceRule::RightBefore);
        is_before || matches!(field.offset_base(), Some(Base::Layout))
    })
}

impl Field {
    /// Where it counts from, if it is an offset.
    pub(super) fn offset_base(&self) -> Option<&Base> {
        Some(&self.serves.as_ref()?.offset_rule()?.base)
    }

    /// The implementation of `Transformed` for its type.
    pub(super) fn as_transformed(&self) -> TokenStream {
        let ty = self.present_type();
        quote!(<#ty as #PRIVATE::Transformed>)
    }
}

/// Binds the functions of checksums, before a field of the same name can hide one. That of plain
/// bytes is an `Option`.
fn sums(layout: &Layout) -> TokenStream {
    let mut statements = TokenStream::new();
    for field in &layout.fields {
        let (variable, ty) = (field.helper("sum"), &field.ty);
        if let Some(Service { fact: Fact::Checksum(sum), .. }) = &field.serves {
            statements.extend(
                quote!(let #variable = |__bytes: &[u8]| #PRIVATE::sum_of::<#ty>(__bytes, #sum);),
            );
        }
        if let Some(transform) = &field.surround.transform {
            let sum = transform.sum.as_ref().map_or(quote!(#NONE), |sum| {
                quote!(#SOME(|__bytes| #PRIVATE::count_from(#PRIVATE::sum_of(__bytes, #sum))))
            });
            statements.extend(quote!(let #variable: #OPTION<fn(&[u8]) -> i128> = #sum;));
        }
    }
    statements
}

/// A closure for a `decode` or an `encode` that owns the values which it names, passed to `wrap`.
fn owning_closure(
    layout: &Layout,
    function: &Code,
    scope: Scope,
    wrap: impl FnOnce(TokenStream) -> TokenStream,
) -> View {
    let names: Vec<_> = function.mentions.iter().map(|mention| &mention.ident).collect();
    let call = &function.runnable;
    let closure = wrap(quote! {
        move |__from, __to| {
            #(let #names = &#names;)*
            #PRIVATE::call_transform(__from, __to, #call)
        }
    });
    let runnable = quote!(#(let #names = ::core::clone::Clone::clone(#names);)* #closure);
    scope.view_function(layout, &Code { runnable, ..function.clone() })
}

impl Transform {
    /// The runtime's `Decoder`.
    fn decoder(&self, layout: &Layout, scope: Scope) -> View {
        let text = self.decode.text();
        let text =
            if self.decode.mentions.is_empty() { quote!(#SOME(#text)) } else { quote!(#NONE) };
        let Code { written, mentions, .. } = &self.decode;
        let is_item = matches!(written, syn::Expr::Path(_)) && mentions.is_empty();
        let calling = is_item.then(|| quote!(.calling(#written)));
        owning_closure(
            layout,
            &self.decode,
            scope,
            |closure| quote!(#PRIVATE::Decoder::new(#text, #closure) #calling),
        )
    }
}

/// The byte order of the field's content, where `of_layout` is that of the source or the sink.
fn endian(field: &Field, of_layout: TokenStream) -> TokenStream {
    field.packing().and_then(Packing::endian).unwrap_or(of_layout)
}

/// `code`, as a part in which offsets may count from where it starts.
fn as_origin(side: Side, code: &TokenStream) -> TokenStream {
    let (of, stream) = match side {
        Side::Read => (quote!(#SCHEMA::Source), quote!(__source)),
        Side::Write => (quote!(#SCHEMA::Sink), quote!(__sink)),
    };
    quote!({
        let (__context, __origin) = (#of::context(#stream), #of::offset(#stream).rounded_up());
        #PRIVATE::with_origin(&__context, __origin, || -> #SCHEMA::Result<_> { #code })
    })
}
