//! The conversions between a layout and the struct of an era.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::field_types::{has_eras_name, in_era_trait};
use super::structs::{EraField, EraStruct, EraType};
use crate::emit::eras_module;
use crate::layout::model::{Layout, Side};
use crate::paths::{OK, PRIVATE, SCHEMA};

/// `At` for the layout, and all that the runtime builds on it for the era's struct.
pub(super) fn implementation(variant: &EraStruct) -> TokenStream {
    let EraStruct { layout, module, present, absent, .. } = variant;
    let ident = &layout.ident;
    let axis = &layout.axis.path;
    let hidden_module = eras_module(ident);
    let era = variant.era();
    let version = version(variant);
    let parameter = variant.parameter();
    let bounds = variant.bounds(&quote!(#hidden_module));
    let path = quote!(#hidden_module::#module::#ident);
    let ty = if variant.is_shared() { quote!(#path<ERA>) } else { path.clone() };

    let present_idents: Vec<_> = present.iter().map(|present| &present.field.ident).collect();
    let narrowed = present.iter().map(|field| narrow(variant, field));
    let widened = present.iter().map(|field| widen(variant, field));
    let absent_idents = absent.iter().map(|field| &field.ident);
    let defaults = absent.iter().map(|field| field.default_value(layout));
    let refusals = absent.iter().map(|field| {
        let ident = &field.ident;
        let refusal = field.refuse_unless_default(layout);
        quote!(let #ident = &self.#ident; #PRIVATE::in_era(#refusal, #version)?;)
    });
    let imports = layout.has_imports().then(|| {
        let for_reading = imports(layout, Side::Read);
        let for_writing = imports(layout, Side::Write);
        quote!(, #for_reading #for_writing)
    });
    quote! {
        #[automatically_derived]
        impl<#parameter> #SCHEMA::At<#era> for #ident where #bounds {
            type Layout = #ty;

            #[inline]
            fn narrow(self) -> #SCHEMA::Result<#ty> {
                #(#refusals)*
                #OK(#path { #(#present_idents: #narrowed),* })
            }

            #[inline]
            fn widen(era: #ty) -> Self {
                Self { #(#present_idents: #widened,)* #(#absent_idents: #defaults),* }
            }
        }

        #SCHEMA::__era_type!([#parameter] [#bounds] #ty, #ident, #axis, #era #imports);
    }
}

/// An expression for the era's entry on the axis.
fn version(EraStruct { layout, index, .. }: &EraStruct) -> TokenStream {
    let axis = &layout.axis.path;
    if let Some(index) = index {
        layout.axis.value(*index)
    } else {
        quote!(<#axis as #SCHEMA::Version>::ALL[ERA])
    }
}

/// A field of `self`, in the era's type.
fn narrow(variant: &EraStruct, present: &EraField) -> TokenStream {
    let ident = &present.field.ident;
    let name = present.field.name();
    match present.ty {
        EraType::Same => quote!(self.#ident),
        EraType::Integer(_) => {
            let version = version(variant);
            quote!(#PRIVATE::narrow_integer(&self.#ident, #name, #version)?)
        }
        EraType::Variant => {
            let axis = &variant.layout.axis.path;
            let in_era = conversion_trait(variant, present);
            let era = variant.era();
            quote!(#PRIVATE::of_field::<#axis, _>(#in_era::narrow(self.#ident), #name, #era)?)
        }
    }
}

/// A field of `era`, in its declared type.
fn widen(variant: &EraStruct, present: &EraField) -> TokenStream {
    let ident = &present.field.ident;
    match present.ty {
        EraType::Same => quote!(era.#ident),
        EraType::Integer(_) => {
            let version = version(variant);
            quote!(#SCHEMA::Integer::from_wire(era.#ident.into(), #version))
        }
        EraType::Variant => {
            let in_era = conversion_trait(variant, present);
            quote!(#in_era::widen(era.#ident))
        }
    }
}

fn conversion_trait(variant: &EraStruct, EraField { field, .. }: &EraField) -> TokenStream {
    let in_era = in_era_trait(variant.is_shared());
    let hidden_module = eras_module(&variant.layout.ident);
    let has_eras = has_eras_name(field);
    let era = variant.era();
    quote!(#in_era::<<() as #hidden_module::Fields>::#has_eras, #era>)
}

/// The arguments that one side takes after the version, in parentheses and under names of ours.
fn imports(layout: &Layout, side: Side) -> TokenStream {
    let types = crate::layout::emit::imports::elements(layout, side);
    let names = (0..types.len()).map(|index| format_ident!("__{index}"));
    quote!((#(#names: #types),*))
}
