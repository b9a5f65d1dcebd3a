//! Reading and writing an id and its variant.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::{Dispatch, Kind, Role, Variant, describe};
use crate::emit::{Assertion, Subject, WireImpl, read_packed, stored_as, write_packed};
use crate::paths::{ERR, NONE, OK, OPTION, PRIVATE, SCHEMA, SOME};

pub(super) fn implementation(dispatch: &Dispatch) -> TokenStream {
    let (ident, path, subject) =
        (&dispatch.ident, &dispatch.axis.path, Subject::plain(&dispatch.ident));
    let (places, read, write) = (places(dispatch), read(dispatch), write(dispatch));
    let wire = WireImpl {
        read: quote!(Self::__read(__source, version, #NONE, ())),
        write: quote!(self.__write(__sink, version, true)),
        shape: describe::shape(dispatch),
        sample: describe::sample(dispatch),
        drop_kept: describe::drop_kept(dispatch),
    };
    let mut code = quote! {
        #[allow(unused_variables, unused_mut, clippy::all, clippy::pedantic)]
        impl #ident {
            #places

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __read(
                __source: &mut impl #SCHEMA::Source,
                version: #path,
                __picked: #OPTION<#PRIVATE::Picked>,
                mut __ending: impl #PRIVATE::Ending,
            ) -> #SCHEMA::Result<Self> {
                #read
            }

            #[inline]
            fn __write(&self, __sink: &mut impl #SCHEMA::Sink, version: #path, __with_id: bool) -> #SCHEMA::Result<()> {
                #write
            }
        }
    };
    code.extend([
        wire.emit(dispatch.axis, subject),
        arms(dispatch),
        terminal(dispatch),
        assert_ids(dispatch),
    ]);
    for variant in dispatch.arms().filter(|_| dispatch.kind == Kind::Choice) {
        let Some(ty) = &variant.payload else { continue };
        code.extend(variant.reprs.values().map(|repr| {
            Assertion::fits(&stored_as(dispatch.axis, &repr.form_for(variant.spelling), ty), ty)
                .item()
        }));
    }
    code
}

/// What is known of each variant by its place. Tables of it compile faster than a `match` in each use.
fn places(dispatch: &Dispatch) -> TokenStream {
    let (axis, path) = (dispatch.axis, &dispatch.axis.path);
    let names = dispatch.by_place().map(|variant| variant.ident.to_string());
    let ids = (0..axis.len()).map(|era| {
        let ids = dispatch
            .arms()
            .map(|arm| arm.ids.at(era).map_or_else(|| quote!(#NONE), |id| quote!(#SOME(#id))));
        quote!([#(#ids),*])
    });
    let samples = dispatch.arms().enumerate().map(|(place, arm)| {
        let sample = arm.sample(dispatch);
        quote!(#place => #sample,)
    });
    quote! {
        const __NAMES: &'static [&'static str] = &[#(#names),*];

        #[inline]
        fn __ids(version: #path) -> &'static [#OPTION<u32>] {
            &(const { &[#(#ids),*] })[#SCHEMA::Version::index(version)]
        }

        #[inline]
        fn __sample(__place: usize, __sampler: &mut #SCHEMA::Sampler, version: #path) -> #OPTION<Self> {
            match __place { #(#samples)* _ => #NONE }
        }
    }
}

/// The trait by which a layout has the id apart from the rest.
fn arms(dispatch: &Dispatch) -> TokenStream {
    let head =
        Subject::plain(&dispatch.ident).implements_at(dispatch.axis, &quote!(#PRIVATE::Arms));
    let [path, _, own] = dispatch.axis.in_traits();
    let other = dispatch.other().map(|variant| {
        let (pattern, name) = (variant.pattern(), variant.ident.to_string());
        quote!(if let #pattern = self { return (#name, #SOME(payload.id.0)); })
    });
    let places = dispatch
        .by_place()
        .enumerate()
        .map(|(place, Variant { ident, .. })| quote!(Self::#ident { .. } => #place));
    quote! {
        #[allow(unused_variables)]
        #head {
            #[inline]
            fn arm(&self, version: #path) -> (&'static str, #OPTION<u32>) {
                #own
                #other
                let place = match self { #(#places),* };
                (Self::__NAMES[place], Self::__ids(version).get(place).copied().flatten())
            }

            #[inline]
            fn read_arm(picked: #PRIVATE::Picked, __source: &mut impl #SCHEMA::Source, version: #path) -> #SCHEMA::Result<Self> {
                #own
                Self::__read(__source, version, #SOME(picked), ())
            }

            #[inline]
            fn write_arm(&self, __sink: &mut impl #SCHEMA::Sink, version: #path) -> #SCHEMA::Result<()> {
                #own
                self.__write(__sink, version, false)
            }
        }
    }
}

fn terminal(dispatch: &Dispatch) -> TokenStream {
    let last: Vec<_> =
        dispatch.variants.iter().filter(|own| own.is_last).map(|own| &own.ident).collect();
    let head = Subject::plain(&dispatch.ident).implements(&quote!(#SCHEMA::repr::Terminal));
    if last.is_empty() {
        return TokenStream::new();
    }
    quote! {
        #head {
            fn is_last(&self) -> bool {
                ::core::matches!(self, #(Self::#last { .. })|*)
            }
        }
    }
}

/// Fails to compile unless the id's form stays within 32 bits, and holds each id.
fn assert_ids(dispatch: &Dispatch) -> TokenStream {
    let mut code = TokenStream::new();
    for (versions, repr) in &dispatch.id.0 {
        let (form, message) =
            (repr.integer_form(), "an id is an unsigned integer of up to 32 bits, such as `u8`");
        let holds = quote!(#PRIVATE::is_id_form::<#form>());
        code.extend(quote_spanned!(repr.written().span()=> const _: () = ::core::assert!(#holds, #message);));
        // Parsing has held the ids against a width that is spelled out.
        let ids = dispatch
            .arms()
            .filter(|_| repr.integer_bits().is_none())
            .flat_map(|arm| &arm.written_ids.0);
        for (_, id) in ids.filter(|(own, _)| !(*own & *versions).is_empty()) {
            let (holds, message) =
                (quote!(#PRIVATE::holds_id::<#form>(#id)), "the form of `id` cannot hold this id");
            code.extend(
                quote_spanned!(id.span()=> const _: () = ::core::assert!(#holds, #message);),
            );
        }
    }
    code
}

impl Variant {
    /// Calls a function of the payload's `Repr`, if there is a payload.
    pub(super) fn call(&self, dispatch: &Dispatch, call: &TokenStream) -> Option<TokenStream> {
        let ty = self.payload.as_ref()?;
        let calls = self.reprs.map(|repr| {
            let stored = stored_as(dispatch.axis, &repr.form_for(self.spelling), ty);
            quote!(#stored::#call)
        });
        Some(dispatch.axis.select(&calls, self.reprs.versions()))
    }

    pub(super) fn pattern(&self) -> TokenStream {
        let (ident, payload) = (&self.ident, self.payload.as_ref().map(|_| quote!((payload))));
        quote!(Self::#ident #payload)
    }

    /// A test value, as an `Option`.
    fn sample(&self, dispatch: &Dispatch) -> TokenStream {
        let ident = &self.ident;
        self.call(dispatch, &quote!(sample(__sampler, version))).map_or_else(
            || quote!(#SOME(Self::#ident)),
            |sample| quote!((#sample).map(Self::#ident)),
        )
    }
}

impl Dispatch<'_> {
    /// `code` for the form that the id has in the version.
    pub(super) fn by_id_form(&self, code: impl Fn(TokenStream) -> TokenStream) -> TokenStream {
        self.axis.select(&self.id.map(|repr| code(repr.integer_form())), self.axis.all())
    }
}

fn read(dispatch: &Dispatch) -> TokenStream {
    let axis = dispatch.axis;
    let succeed = dispatch.ends_in_arms().then(|| quote!(__ending.succeed(__source);));
    let fail = |error| {
        if dispatch.ends_in_arms() {
            quote!(#ERR(__ending.fail(#error)))
        } else {
            quote!(#ERR(#error))
        }
    };
    let or_fail = |outcome| {
        let failure = fail(quote!(error));
        quote!(match #outcome { #OK(value) => value, #ERR(error) => return #failure })
    };
    let (with_sub_id, plain): (Vec<_>, Vec<_>) =
        dispatch.arms().partition(|arm| arm.sub_id.is_some());
    let arms = with_sub_id.into_iter().chain(plain).map(|variant| {
        let (ident, name) = (&variant.ident, variant.ident.to_string());
        let call = match dispatch.kind {
            Kind::Choice => quote!(__read_field(__source, #name, version)),
            Kind::Table if dispatch.packing.is_bits() => quote!(__read_apart(__source, version)),
            Kind::Table => quote!(read(__source, version)),
        };
        let read = match (variant.call(dispatch, &call), dispatch.kind) {
            (None, _) => quote!(#OK(Self::#ident)),
            (Some(read), Kind::Choice) => quote!(#OK(Self::#ident((#read)?))),
            (Some(read), Kind::Table) => {
                let failure = fail(quote!(#PRIVATE::in_action(error, #name, __id)));
                quote! {
                    match #read {
                        #OK(payload) => { #succeed #OK(Self::#ident(payload)) }
                        #ERR(error) => #failure,
                    }
                }
            }
        };
        let arms = variant.ids.0.iter().map(|(versions, id)| {
            let test = axis.test(*versions, axis.all());
            let guard = match variant.sub_id {
                Some(byte) => {
                    let test = test.map(|test| quote!((#test) &&));
                    let is_next = or_fail(quote!(#PRIVATE::take_sub_id(__source, #byte)));
                    Some(quote!(if #test #is_next))
                }
                None => test.map(|test| quote!(if #test)),
            };
            quote!(#id #guard => #read,)
        });
        arms.collect::<TokenStream>()
    });
    let read_id = dispatch.by_id_form(|form| quote!(#PRIVATE::read_id::<#form>(__source)));
    let unknown =
        if dispatch.kind == Kind::Table { quote!(unknown_action) } else { quote!(unknown_id) };
    let unknown = dispatch.other().map_or_else(
        || fail(quote!(#PRIVATE::#unknown(__id, __start))),
        |Variant { ident, .. }| {
            let payload = or_fail(quote!(#PRIVATE::read_other(__id, __source)));
            quote!({ let payload = #payload; #succeed #OK(Self::#ident(payload)) })
        },
    );
    let read_id = or_fail(read_id);
    let body = quote! {
        let (__start, __id) = match __picked {
            #SOME(#PRIVATE::Picked(id, start)) => (start, id),
            #NONE => (#SCHEMA::Source::offset(__source), #read_id),
        };
        match __id {
            #(#arms)*
            _ => #unknown,
        }
    };
    read_packed(&dispatch.packing, &body)
}

fn write(dispatch: &Dispatch) -> TokenStream {
    let write_id =
        dispatch.by_id_form(|form| quote!(#PRIVATE::write_id::<#form>(__sink, __id, __name)));
    let write_id = quote!(if __with_id { (#write_id)?; });
    let bytes = quote!(#SCHEMA::Sink::bytes(__sink, &payload.bytes));
    let undecoded = dispatch.variants.iter().filter(|own| own.role != Role::Arm).map(|variant| {
        let start = (variant.role == Role::Other).then(|| {
            let check = dispatch.by_id_form(
                |form| quote!(#PRIVATE::check_other::<#form>(payload.id, Self::__ids(version))),
            );
            quote!((#check)?; #write_id)
        });
        let pattern = variant.pattern();
        quote!(if let #pattern = self { #start return #bytes; })
    });
    let arms = dispatch.arms().map(|variant| {
        let call = match dispatch.kind {
            Kind::Choice => quote!(__write_field(payload, __sink, __name, version)),
            Kind::Table => quote!(write(payload, __sink, version)),
        };
        let write = variant.call(dispatch, &call).unwrap_or_else(|| quote!(#OK(())));
        let sub_id = variant.sub_id.map(|byte| quote!(#SCHEMA::Sink::bytes(__sink, &[#byte])?;));
        let pattern = variant.pattern();
        quote!(#pattern => { #sub_id #write })
    });
    let written = quote!(match self { #(#arms)* #[allow(unreachable_patterns)] _ => #OK(()) });
    let written = match dispatch.kind {
        Kind::Choice => written,
        Kind::Table => quote!(#PRIVATE::of_action(#written, __name)),
    };
    let body = quote! {
        let (__name, __id) = #PRIVATE::Arms::arm(self, version);
        #(#undecoded)*
        #write_id
        #written
    };
    write_packed(&dispatch.packing, &body)
}
