//! Reading and writing an id and its variant.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Dispatch, Kind, Variant};
use crate::emit::{
    ERR, MODEL, NONE, OK, PRIVATE, SCHEMA, SOME, VEC, WireImpl, assert_fits, read_packed,
    stored_as, write_packed,
};
use crate::syntax::Repr;

pub(super) fn implementation(dispatch: &Dispatch) -> TokenStream {
    let wire = WireImpl {
        read: read(dispatch),
        write: write(dispatch),
        shape: shape(dispatch),
        sample: sample(dispatch),
        drop_kept: drop_kept(dispatch),
    };
    let mut code = wire.emit(dispatch.axis, &dispatch.ident);
    for variant in dispatch.arms().filter(|_| dispatch.kind == Kind::Choice) {
        let Some(ty) = &variant.payload else { continue };
        code.extend(
            variant
                .reprs
                .values()
                .map(|repr| assert_fits(&stored_as(dispatch.axis, &repr.form_for(ty), ty), ty)),
        );
    }
    code
}

impl Variant {
    /// Calls a function of the payload's `Repr`, if there is a payload.
    pub(super) fn call(&self, dispatch: &Dispatch, call: &TokenStream) -> Option<TokenStream> {
        let ty = self.payload.as_ref()?;
        let calls = self.reprs.map(|repr| {
            let stored = stored_as(dispatch.axis, &repr.form_for(ty), ty);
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

fn call_id(dispatch: &Dispatch, call: &TokenStream) -> TokenStream {
    let calls = dispatch.id.map(|repr: &Repr| {
        let stored = stored_as(dispatch.axis, repr.form(), &quote!(u32));
        quote!(#stored::#call)
    });
    dispatch.axis.select(&calls, dispatch.axis.all())
}

fn read(dispatch: &Dispatch) -> TokenStream {
    let axis = dispatch.axis;
    let (with_sub_id, plain): (Vec<_>, Vec<_>) =
        dispatch.arms().partition(|arm| arm.sub_id.is_some());
    let arms = with_sub_id.into_iter().chain(plain).map(|variant| {
        let (ident, name) = (&variant.ident, variant.ident.to_string());
        let read = match (variant.call(dispatch, &quote!(read(__source, version))), dispatch.kind) {
            (None, _) => quote!(#OK(Self::#ident)),
            (Some(read), Kind::Choice) => {
                quote!(#SCHEMA::Source::field(__source, #name, |__source| #read).map(Self::#ident))
            }
            (Some(read), Kind::Table) => quote! {
                match #read {
                    #OK(payload) => #OK(Self::#ident(payload)),
                    #ERR(error) => #ERR(error.in_action(#name)),
                }
            },
        };
        let arms = variant.ids.0.iter().map(|(versions, id)| {
            let test = axis.test(*versions, axis.all());
            let guard = match variant.sub_id {
                Some(byte) => {
                    let test = test.map(|test| quote!((#test) &&));
                    Some(quote!(if #test #PRIVATE::take_sub_id(__source, #byte)?))
                }
                None => test.map(|test| quote!(if #test)),
            };
            quote!(#id #guard => #read,)
        });
        arms.collect::<TokenStream>()
    });
    let read_id = call_id(dispatch, &quote!(read(__source, version)));
    let body = quote! {
        let start = #SCHEMA::Source::offset(__source);
        match #SCHEMA::Source::field(__source, "id", |__source| #read_id)? {
            #(#arms)*
            id => #ERR(#PRIVATE::unknown_id(id, start)),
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
        let write =
            match (variant.call(dispatch, &quote!(write(payload, __sink, version))), dispatch.kind)
            {
                (None, _) => quote!(#OK(())),
                (Some(write), Kind::Choice) => {
                    quote!(#SCHEMA::Sink::field(__sink, #name, |__sink| #write))
                }
                (Some(write), Kind::Table) => {
                    quote!(#write.map_err(|error| error.in_action(#name)))
                }
            };
        let sub_id = variant.sub_id.map(|byte| quote!(#SCHEMA::Sink::bytes(__sink, &[#byte])?;));
        quote!(#pattern => { write_id(__sink, #id, #name, version)?; #sub_id #write })
    });
    let (path, write_id) =
        (&dispatch.axis.path, call_id(dispatch, &quote!(write(&id, __sink, version))));
    let body = quote! {
        #[inline]
        fn write_id(
            __sink: &mut impl #SCHEMA::Sink,
            id: ::core::option::Option<u32>,
            name: &str,
            version: #path,
        ) -> #SCHEMA::Result<()> {
            let id = id.ok_or_else(|| #PRIVATE::no_id(name))?;
            #write_id
        }

        match self { #(#arms)* }
    };
    write_packed(&dispatch.packing, &body)
}

fn shape(dispatch: &Dispatch) -> TokenStream {
    let axis = dispatch.axis;
    let pushes = dispatch.arms().map(|variant| {
        let (name, doc, id) =
            (variant.ident.to_string(), variant.attributes.doc(), variant.id(dispatch));
        let shape = variant
            .call(dispatch, &quote!(shape(version)))
            .map_or_else(|| quote!(#NONE), |shape| quote!(#SOME(#shape)));
        let sub_id = variant.sub_id.map_or_else(|| quote!(#NONE), |byte| quote!(#SOME(#byte)));
        quote!(if let #SOME(id) = #id { #PRIVATE::add_arm(&mut arms, #name, #doc, (id, #sub_id), #shape); })
    });
    let bits =
        dispatch.id.map(|repr| repr.integer_bits().into_iter().map(|bits| quote!(#bits)).collect());
    let (bits, packed) = (axis.select(&bits, axis.all()), dispatch.packing.is_bits());
    quote! {
        let mut arms = #VEC::new();
        #(#pushes)*
        #MODEL::Shape::Choice { id: #MODEL::Width::unsigned(#bits), packed: #packed, arms }
    }
}

fn sample(dispatch: &Dispatch) -> TokenStream {
    let ids = dispatch.arms().map(|variant| variant.id(dispatch));
    let arms = dispatch.arms().enumerate().map(|(index, variant)| {
        let sample = variant.sample(dispatch);
        quote!(#index => #sample,)
    });
    quote! {
        match #PRIVATE::sample_arm(__sampler, &[#(#ids),*])? {
            #(#arms)*
            _ => #NONE,
        }
    }
}

fn drop_kept(dispatch: &Dispatch) -> TokenStream {
    let arms = dispatch.arms().filter_map(|variant| {
        let (pattern, ty) = (variant.pattern(), variant.payload.as_ref()?);
        let stored = stored_as(dispatch.axis, &variant.reprs.values().last()?.form_for(ty), ty);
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
