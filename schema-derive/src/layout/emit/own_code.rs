//! Fields that the author's own code reads and writes: opaque ones, and those with a conversion.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Expr, ExprCall};

use super::arguments;
use super::scope::Scope;
use crate::layout::model::{
    Arguments, Code, Conversion, Field, Layout, Mapping, OpaqueRead, OpaqueWrite, OwnCode, Variable,
};
use crate::paths::{BINRW, DEFAULT, OK, PRIVATE, SCHEMA};

impl Mapping {
    /// The value that `call` gives, without the `Result` of a `try_map`.
    fn unwrapped(&self, call: &TokenStream) -> TokenStream {
        if self.is_fallible { quote!(#PRIVATE::tried(#call)?) } else { call.clone() }
    }

    fn applied_to(&self, argument: &TokenStream) -> TokenStream {
        let function = &self.function.runnable;
        self.unwrapped(&quote!(#PRIVATE::apply(#argument, #function)))
    }
}

/// What a mapping for writing is given: as in binrw, a temporary field's value, or else a reference.
fn mapping_input(field: &Field, reference: &TokenStream) -> TokenStream {
    if field.is_temporary() {
        quote!(::core::clone::Clone::clone(#reference))
    } else {
        reference.clone()
    }
}

impl Conversion {
    /// A closure from the integer to a `Result` of the value.
    pub(super) fn decoder(&self, field: &Field) -> TokenStream {
        let (raw, ty) = (&self.raw, &field.ty);
        let value = self.from_raw.applied_to(&quote!(__raw));
        quote!(|__raw: #raw| -> #SCHEMA::Result<#ty> { let __value = #value; #OK(__value) })
    }

    /// That closure and its reverse, as two arguments.
    pub(super) fn closures(&self, field: &Field) -> TokenStream {
        let (raw, ty) = (&self.raw, &field.ty);
        let decoder = self.decoder(field);
        let number = self.to_raw.applied_to(&mapping_input(field, &quote!(__mapped)));
        quote!(#decoder, |__mapped: &#ty| #OK(#PRIVATE::raw_number::<#raw>(#number)))
    }
}

fn runnable_or(code: Option<&Code>, otherwise: TokenStream) -> TokenStream {
    code.map_or(otherwise, |code| code.runnable.clone())
}

/// The arguments for binrw. A count goes in front of the named ones.
fn arguments_of(code: &OwnCode, has_count: bool) -> TokenStream {
    let values = |arguments: &Arguments| -> Vec<_> {
        arguments.values.iter().map(|value| value.runnable.clone()).collect()
    };
    match (&code.arguments, has_count) {
        (None, false) => quote!(#DEFAULT::default()),
        (None, true) => quote!(#BINRW::args! { count: __count }),
        (Some(arguments), false) => arguments::bundled(arguments, &values(arguments)),
        (Some(arguments), true) => {
            let (names, values) = (&arguments.names, values(arguments));
            quote!(#BINRW::args! { count: __count, #(#names: #values),* })
        }
    }
}

/// Reads an opaque field from `__source`. It gives a `Result`.
pub(super) fn read(layout: &Layout, field: &Field, read: &OpaqueRead, scope: Scope) -> TokenStream {
    let ty = &field.ty;
    let (code, count) = match read {
        OpaqueRead::Calculated(value) => {
            let value = scope.evaluate(layout, value);
            return quote!(#SCHEMA::Result::<#ty>::Ok(#value));
        }
        OpaqueRead::Parsed { code, count } => (code, count),
    };

    let bounded_count = count.iter().map(|count| {
        let count = &count.runnable;
        quote!(let __count = #PRIVATE::bounded_count(#count, __stream)?;)
    });
    let bounded_helper = bound_count_helper(code);
    let map_stream = map_stream(code);
    let function = runnable_or(code.function.as_ref(), quote!(#BINRW::BinRead::read_options));
    let arguments = arguments_of(code, count.is_some());
    let parsed = quote!(__function(__stream, __endian, __arguments)?);
    let (raw, mapping, value) = match &code.mapping {
        None => (quote!(#ty), None, parsed),
        Some(mapping) => {
            let function = &mapping.function.runnable;
            let output = if mapping.is_fallible {
                quote!(::core::result::Result<#ty, _>)
            } else {
                quote!(#ty)
            };
            let statement =
                quote!(let __mapping = #PRIVATE::mapping::<_, #output, _>(__raw, #function););
            (quote!(_), Some(statement), mapping.unwrapped(&quote!(__mapping(#parsed))))
        }
    };

    let name = field.name();
    let stream = naming_the_stream(&read.codes());
    quote! {
        #PRIVATE::read_by_own_code(__source, #name, |__stream, __endian| -> #BINRW::BinResult<#ty> {
            #(#bounded_count)*
            #bounded_helper
            #map_stream
            #stream
            let __raw = #PRIVATE::PhantomData::<#raw>;
            let __function = #PRIVATE::parser(&*__stream, __raw, #function);
            #mapping
            let __arguments = #PRIVATE::parser_arguments(&*__stream, &__function, #arguments);
            #OK(#value)
        })
    }
}

/// binrw's `count(n)` allocates before it reads too, so its number is held against the input.
fn bound_count_helper(code: &OwnCode) -> Option<TokenStream> {
    let ExprCall { func, args, .. } = syn::parse2(code.function.as_ref()?.runnable.clone()).ok()?;
    let Expr::Path(helper) = *func else { return None };
    if helper.path.segments.last()?.ident != "count" || args.len() != 1 {
        return None;
    }
    Some(quote!(#PRIVATE::bounded_count({ let __items: usize = #args; __items }, __stream)?;))
}

/// Writes an opaque field to `__sink`. It gives a `Result`.
pub(super) fn write(
    layout: &Layout,
    field: &Field,
    write: &OpaqueWrite,
    scope: Scope,
) -> TokenStream {
    let OpaqueWrite { code, condition, pad_before, pad_size_to, pad_after } = write;
    let here = quote!(#BINRW::io::Seek::stream_position(__stream)?);
    let zeros = |number: &Option<Code>, start: &TokenStream| {
        let number = &number.as_ref()?.runnable;
        Some(
            quote!({ let __from = #start; #PRIVATE::write_zeros(__stream, __from, (#number) as u64)?; }),
        )
    };
    let before = zeros(pad_before, &here);
    let start = pad_size_to.as_ref().map(|_| quote!(let __start = #here;));
    let after = [zeros(pad_size_to, &quote!(__start)), zeros(pad_after, &here)];

    let mut written = quote!(__field);
    if let Some(mapping) = &code.mapping {
        let mapped = mapping.applied_to(&mapping_input(field, &written));
        written = quote!(&#mapped);
    }
    let mut is_written = quote!(true);
    match condition {
        Some((test, Some(alternate))) => {
            let (test, alternate) = (&test.runnable, &alternate.runnable);
            written = quote!(if #test { #written } else { &(#alternate) });
        }
        Some((test, None)) => is_written = test.runnable.clone(),
        None => {}
    }

    let (ident, name) = (&field.ident, field.name());
    let stream = naming_the_stream(&write.codes());
    let bindings = scope.bindings(layout, &write.codes());
    let map_stream = map_stream(code);
    let function = runnable_or(code.function.as_ref(), quote!(#BINRW::BinWrite::write_options));
    let arguments = arguments_of(code, false);
    quote! {
        #PRIVATE::write_by_own_code(__sink, #name, |__stream, __endian| {
            let __field = #ident;
            #bindings
            if #is_written {
                #before
                #start
                {
                    #map_stream
                    #stream
                    let __written = #written;
                    let __function = #PRIVATE::writer(&*__stream, __written, #function);
                    let __arguments = #PRIVATE::writer_arguments(&*__stream, __written, &__function, #arguments);
                    __function(__written, __stream, __endian, __arguments)?;
                }
                #(#after)*
            }
            #OK(())
        })
    }
}

fn map_stream(code: &OwnCode) -> Option<TokenStream> {
    let function = &code.map_stream.as_ref()?.runnable;
    Some(quote!(let __stream = &mut #PRIVATE::apply(&mut *__stream, #function);))
}

/// Inside the field the real stream is taken, so its name stands for one at the same position.
fn naming_the_stream(codes: &[&Code]) -> Option<TokenStream> {
    let name = codes.iter().find_map(|code| code.names(Variable::Stream).next())?;
    Some(quote! {
        use #BINRW::io::Seek as _;
        let #name = &mut #BINRW::io::Cursor::new(#PRIVATE::Vec::<u8>::new());
        #name.set_position(#BINRW::io::Seek::stream_position(__stream)?);
    })
}
