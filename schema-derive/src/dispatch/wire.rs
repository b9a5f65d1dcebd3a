//! Reading and writing an id and its variant.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::{Dispatch, Kind, Variant};
use crate::emit::{WireImpl, assert_fits, read_packed, stored_as, write_packed};
use crate::paths::{ERR, MODEL, NONE, OK, PRIVATE, SCHEMA, SOME, VEC};

pub(super) fn implementation(dispatch: &Dispatch) -> TokenStream {
    let (ident, path, mut read, mut code) =
        (&dispatch.ident, &dispatch.axis.path, read(dispatch), TokenStream::new());
    if dispatch.ends_in_arms() {
        code = quote! {
            impl #ident {
                #[cfg_attr(not(debug_assertions), inline(always))]
                fn __read(__source: &mut impl #SCHEMA::Source, version: #path, mut __ending: impl #PRIVATE::Ending) -> #SCHEMA::Result<Self> {
                    #read
                }
            }
        };
        read = quote!(Self::__read(__source, version, ()));
    }
    let wire = WireImpl {
        read,
        write: write(dispatch),
        shape: shape(dispatch),
        sample: sample(dispatch),
        drop_kept: drop_kept(dispatch),
    };
    code.extend([wire.emit(dispatch.axis, ident), assert_ids(dispatch)]);
    for variant in dispatch.arms().filter(|_| dispatch.kind == Kind::Choice) {
        let Some(ty) = &variant.payload else { continue };
        code.extend(variant.reprs.values().map(|repr| {
            assert_fits(&stored_as(dispatch.axis, &repr.form_for(variant.spelling), ty), ty)
        }));
    }
    code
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

    /// The id in `version`, as an `Option`.
    pub(super) fn id(&self, dispatch: &Dispatch) -> TokenStream {
        let axis = dispatch.axis;
        axis.select(&self.ids.map(|id| quote!(#SOME(#id))).or(axis, quote!(#NONE)), axis.all())
    }

    /// A test value, as an `Option`.
    pub(super) fn sample(&self, dispatch: &Dispatch) -> TokenStream {
        let ident = &self.ident;
        self.call(dispatch, &quote!(sample(__sampler, version))).map_or_else(
            || quote!(#SOME(Self::#ident)),
            |sample| quote!((#sample).map(Self::#ident)),
        )
    }
}

/// `code` for the form that the id has in the version.
fn by_id_form(dispatch: &Dispatch, code: impl Fn(TokenStream) -> TokenStream) -> TokenStream {
    dispatch.axis.select(&dispatch.id.map(|repr| code(repr.integer_form())), dispatch.axis.all())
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
    let read_id = by_id_form(dispatch, |form| quote!(#PRIVATE::read_id::<#form>(__source)));
    let unknown =
        if dispatch.kind == Kind::Table { quote!(unknown_action) } else { quote!(unknown_id) };
    let (read_id, unknown) = (or_fail(read_id), fail(quote!(#PRIVATE::#unknown(__id, __start))));
    let body = quote! {
        let __start = #SCHEMA::Source::offset(__source);
        let __id = #read_id;
        match __id {
            #(#arms)*
            _ => #unknown,
        }
    };
    read_packed(&dispatch.packing, &body)
}

fn write(dispatch: &Dispatch) -> TokenStream {
    let arms = dispatch.variants.iter().map(|variant| {
        let (pattern, name, id) =
            (variant.pattern(), variant.ident.to_string(), variant.id(dispatch));
        if variant.is_raw {
            return quote!(#pattern => #SCHEMA::Sink::bytes(__sink, &payload.bytes),);
        }
        let write = match dispatch.kind {
            Kind::Choice => {
                variant.call(dispatch, &quote!(__write_field(payload, __sink, #name, version)))
            }
            Kind::Table => variant
                .call(dispatch, &quote!(write(payload, __sink, version)))
                .map(|write| quote!(#PRIVATE::of_action(#write, #name))),
        };
        let write = write.unwrap_or_else(|| quote!(#OK(())));
        let sub_id = variant.sub_id.map(|byte| quote!(#SCHEMA::Sink::bytes(__sink, &[#byte])?;));
        quote!(#pattern => { write_id(__sink, #id, #name, version)?; #sub_id #write })
    });
    let path = &dispatch.axis.path;
    let write_id =
        by_id_form(dispatch, |form| quote!(#PRIVATE::write_id::<#form>(__sink, id, name)));
    let body = quote! {
        #[inline]
        fn write_id(
            __sink: &mut impl #SCHEMA::Sink,
            id: ::core::option::Option<u32>,
            name: &str,
            version: #path,
        ) -> #SCHEMA::Result<()> {
            #write_id
        }

        match self { #(#arms)* }
    };
    write_packed(&dispatch.packing, &body)
}

fn shape(dispatch: &Dispatch) -> TokenStream {
    let packing = dispatch.packing.model();
    let pushes = dispatch.arms().map(|variant| {
        let (name, doc, id) =
            (variant.ident.to_string(), variant.attributes.doc(), variant.id(dispatch));
        let shape = variant
            .call(dispatch, &quote!(shape(version)))
            .map_or_else(|| quote!(#NONE), |shape| quote!(#SOME(#shape)));
        let sub_id = variant.sub_id.map_or_else(|| quote!(#NONE), |byte| quote!(#SOME(#byte)));
        quote!(if let #SOME(id) = #id { #PRIVATE::add_arm(&mut arms, [#name, #doc], (id, #sub_id), __packing, #shape); })
    });
    let width = by_id_form(dispatch, |form| quote!(<#form as #SCHEMA::repr::IntegerForm>::WIDTH));
    let packed = dispatch.packing.is_bits();
    quote! {
        let (mut arms, __packing) = (#VEC::new(), #packing);
        #(#pushes)*
        #MODEL::Shape::Choice { id: #width, packed: #packed, arms }
    }
}

fn sample(dispatch: &Dispatch) -> TokenStream {
    let ids = dispatch.arms().map(|variant| variant.id(dispatch));
    let arms = dispatch.arms().enumerate().map(|(index, variant)| {
        let sample = variant.sample(dispatch);
        quote!(#index => #sample,)
    });
    quote! {
        #PRIVATE::sample_choice(__sampler, &[#(#ids),*], |__sampler, __arm| match __arm {
            #(#arms)*
            _ => #NONE,
        })
    }
}

fn drop_kept(dispatch: &Dispatch) -> TokenStream {
    let arms = dispatch.arms().filter_map(|variant| {
        let (pattern, ty) = (variant.pattern(), variant.payload.as_ref()?);
        let stored = stored_as(
            dispatch.axis,
            &variant.reprs.values().last()?.form_for(variant.spelling),
            ty,
        );
        Some(quote!(#pattern => #stored::drop_kept(payload),))
    });
    quote! {
        #[allow(unreachable_patterns)]
        match self {
            #(#arms)*
            _ => {}
        }
    }
}
