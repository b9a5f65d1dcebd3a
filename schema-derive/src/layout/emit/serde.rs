//! serde's traits for a layout, as its derive would have them, in a fraction of the code.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;

use crate::layout::model::{Field, Layout};
use crate::paths::{JSON, NONE, OK, RESULT, SERDE, SOME};

pub(super) fn implementation(layout: &Layout) -> TokenStream {
    let (ident, name) = (&layout.ident, layout.ident.unraw().to_string());
    let (serialize, load, names) =
        (serialize(layout, &name), load(layout), layout.stored().map(Field::name));
    quote! {
        #[automatically_derived]
        impl #SERDE::Serialize for #ident {
            fn serialize<__S: #SERDE::Serializer>(&self, __to: __S) -> #RESULT<__S::Ok, __S::Error> {
                #serialize
            }
        }

        #[automatically_derived]
        impl<'de> #SERDE::Deserialize<'de> for #ident {
            fn deserialize<__D: #SERDE::Deserializer<'de>>(__from: __D) -> #RESULT<Self, __D::Error> {
                #JSON::deserialize_record(__from)
            }
        }

        #[automatically_derived]
        impl #JSON::Record for #ident {
            const NAME: &'static str = #name;
            const FIELDS: &'static [&'static str] = &[#(#names),*];

            fn load<'de, __E: #JSON::Entries<'de>>(__entries: &mut __E) -> #RESULT<Self, __E::Error> {
                #load
            }
        }
    }
}

fn serialize(layout: &Layout, name: &str) -> TokenStream {
    let is_skipped = |field: &Field| {
        let (ident, is_default) = (&field.ident, field.is_default_function());
        field.spelling.is_kept.then(|| quote!(Self::#is_default(&self.#ident)))
    };
    let (count, skipped) = (layout.stored().count(), layout.stored().filter_map(is_skipped));
    let entries = layout.stored().map(|field| {
        let (ident, name) = (&field.ident, field.name());
        let value = if field.spelling.is_float { quote!(&#JSON::floats::Exact(&self.#ident)) } else { quote!(&self.#ident) };
        let write = quote!(__Struct::serialize_field(&mut __record, #name, #value));
        let skip = |test| quote!((if #test { __Struct::skip_field(&mut __record, #name) } else { #write }));
        is_skipped(field).map_or_else(|| write.clone(), skip)
    });
    quote! {
        use #SERDE::ser::SerializeStruct as __Struct;
        let mut __record = __to.serialize_struct(#name, #count #(- #skipped as usize)*)?;
        #(#entries?;)*
        __Struct::end(__record)
    }
}

fn load(layout: &Layout) -> TokenStream {
    let slots: Vec<_> =
        (0..layout.stored().count()).map(|index| format_ident!("__{index}")).collect();
    let (indices, none) = (0..slots.len(), NONE);
    let values = layout.stored().zip(&slots).enumerate().map(|(index, (field, slot))| {
        let (ident, default) = (&field.ident, field.default_function());
        let exact = quote!(#JSON::floats::Exact);
        match (field.default.is_some(), field.spelling.is_float) {
            (true, true) => {
                quote!(#ident: #slot.map_or_else(Self::#default, |#exact(value)| value))
            }
            (true, false) => quote!(#ident: #slot.unwrap_or_else(Self::#default)),
            (false, true) => quote!(#ident: __entries.required::<#exact<_>>(#slot, #index)?.0),
            (false, false) => quote!(#ident: __entries.required(#slot, #index)?),
        }
    });
    quote! {
        #(let mut #slots = #none;)*
        while let #SOME(__index) = __entries.advance()? {
            match __index {
                #(#indices => __entries.fill(&mut #slots)?,)*
                _ => {}
            }
        }
        #OK(Self { #(#values),* })
    }
}
