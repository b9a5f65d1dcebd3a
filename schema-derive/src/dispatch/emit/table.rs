//! What an action table has beyond a choice.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::eras;
use crate::dispatch::model::{Dispatch, Variant, VariantRole};
use crate::emit::{companion_macro, snake_case, table_tests_macro};
use crate::paths::{DEFAULT, MODEL, NONE, OK, OPTION, PRIVATE, RESULT, SCHEMA, SERDE, SOME, VEC};
use crate::syntax::Setting;

pub(super) fn implementations(table: &Dispatch) -> TokenStream {
    let bodies = ActionsBodies {
        id: quote!(#PRIVATE::Arms::arm(self, version).id.map(#SCHEMA::ActionId)),
        measure_fields: quote!(#PRIVATE::measure_fields::<Self, _>(id, bytes, packing, version)),
        through_era: table.axis.eras.then(|| eras::through_era(table)),
    };
    let layout = layout_impl(table);
    let actions = actions_impl(table, bodies);
    let forwarded = forwarded_to_layouts(table);
    quote!(#layout #actions #forwarded)
}

/// Stands in for what a faulty table would have, so that its users see no further errors.
pub(super) fn stubs(table: &Dispatch) -> TokenStream {
    let bodies =
        ActionsBodies { id: quote!(#NONE), measure_fields: quote!(#OK(0)), through_era: None };
    let actions = actions_impl(table, bodies);
    let forwarded = forwarded_to_layouts(table);
    let tests = companion_macro(&table.vis, &table.ident, &quote!(($($table:tt)*) => {};));
    quote!(#actions #forwarded #tests)
}

/// A `match` on `self` that is `of_action` for an action, and `of_bytes` for a variant that holds
/// plain bytes. Both see `payload`.
fn match_variants(
    table: &Dispatch,
    of_action: impl Fn(&Variant) -> TokenStream,
    of_bytes: &TokenStream,
) -> TokenStream {
    let arms = table.variants.iter().map(|variant| {
        let pattern = variant.pattern();
        let value =
            if variant.role == VariantRole::Arm { of_action(variant) } else { of_bytes.clone() };
        quote!(#pattern => #value)
    });
    quote!(match self { #(#arms),* })
}

/// `Layout`. It overrides the provided methods with the same calls, which has them compiled once
/// with the table and not in each crate that uses it.
fn layout_impl(table: &Dispatch) -> TokenStream {
    let ident = &table.ident;
    let path = &table.axis.path;
    let size = match_variants(
        table,
        |_| quote!(#SCHEMA::Layout::declared_size(payload, version)),
        &quote!(#NONE),
    );
    let examples = table
        .arms()
        .map(|Variant { ident, .. }| quote!(#PRIVATE::add_examples(&mut all, Self::#ident);));
    let decode_next = if table.ends_in_arms() {
        quote! {
            let mut input = #PRIVATE::Input::new(bytes);
            Self::__read(&mut #PRIVATE::ByteSource::little(&mut input, &#PRIVATE::Context::current()), version, #NONE, #PRIVATE::Advance { bytes, version })
        }
    } else {
        quote!(#PRIVATE::decode_next(bytes, version))
    };
    let schemas = table.arms().map(|Variant { ident, payload, .. }| {
        let name = ident.to_string();
        quote!((#name, <#payload as #SCHEMA::Layout>::UNCONFIRMED))
    });
    quote! {
        #[automatically_derived]
        impl #SCHEMA::Layout for #ident {
            type Version = #path;

            fn decode_next(bytes: &mut &[u8], version: #path) -> #SCHEMA::Result<Self> {
                #decode_next
            }

            fn encode_into(&self, bytes: &mut #VEC<u8>, version: #path) -> #SCHEMA::Result<()> {
                #PRIVATE::encode_into(self, bytes, version)
            }

            fn explain(bytes: &[u8], version: #path) -> #SCHEMA::Explanation<Self> {
                #PRIVATE::explain(bytes, version)
            }

            fn __action_schemas() -> #VEC<#MODEL::ActionSchema> {
                #PRIVATE::action_schemas(&[#(#schemas),*])
            }

            #[inline]
            fn __table() -> #OPTION<&'static dyn #PRIVATE::AnyLayout> {
                #SOME(#PRIVATE::any_layout::<Self>())
            }

            #[inline]
            fn __action(&self) -> #OPTION<#PRIVATE::ActionValue<'_>> {
                #SOME(#PRIVATE::ActionValue { name: #SCHEMA::Actions::name(self), value: self })
            }

            #[inline]
            fn declared_size(&self, version: #path) -> #OPTION<usize> {
                #size
            }

            #[inline]
            fn examples() -> #VEC<#SCHEMA::Example<#path, Self>> {
                let mut all = #VEC::new();
                #(#examples)*
                all
            }
        }
    }
}

/// The parts of `Actions` that a faulty table cannot have.
struct ActionsBodies {
    id: TokenStream,

    measure_fields: TokenStream,
    /// The whole method.
    through_era: Option<TokenStream>,
}

fn actions_impl(table: &Dispatch, bodies: ActionsBodies) -> TokenStream {
    let ActionsBodies { id, measure_fields, through_era } = bodies;
    let ident = &table.ident;
    let path = &table.axis.path;
    let names: Vec<_> = table.variants.iter().map(Variant::name).collect();
    let patterns = table.variants.iter().map(Variant::pattern);
    let raw_patterns = table.with_role(VariantRole::Raw).map(Variant::pattern);
    let raw_arms = raw_patterns.map(|pattern| quote!(#pattern => #SOME(payload)));
    quote! {
        #[automatically_derived]
        #[allow(unused_variables)]
        impl #SCHEMA::Actions for #ident {
            const NAMES: &'static [&'static str] = &[#(#names),*];

            #[inline]
            fn name(&self) -> &'static str {
                match self { #(#patterns => #names),* }
            }

            #[inline]
            fn id(&self, version: #path) -> #OPTION<#SCHEMA::ActionId> {
                #id
            }

            #[inline]
            fn undecoded(&self) -> #OPTION<&#SCHEMA::Undecoded> {
                match self { #(#raw_arms,)* _ => #NONE }
            }

            #[inline]
            fn __measure_fields(id: #SCHEMA::ActionId, bytes: &[u8], packing: #MODEL::Packing, version: #path) -> #SCHEMA::Result<usize> {
                #measure_fields
            }

            #through_era
        }
    }
}

/// What ties the table to its layouts: conversions, `meta`, `shared` and their fields for serde.
fn forwarded_to_layouts(table: &Dispatch) -> TokenStream {
    let conversions = conversions(table);
    let metas = table.metas.iter().map(|ty| meta_impl(table, ty));
    let accessors = table.shared.iter().map(|field| accessor(table, field));
    let serde = table.axis.serde.then(|| serialize_fields_impl(table));
    quote!(#conversions #(#metas)* #(#accessors)* #serde)
}

/// `From` for each layout, unless several actions share it and so leave the variant open.
fn conversions(table: &Dispatch) -> TokenStream {
    let ident = &table.ident;
    let layouts: Vec<_> =
        table.arms().map(|arm| arm.payload.to_token_stream().to_string()).collect();
    let mut code = TokenStream::new();
    for (Variant { ident: variant, payload, .. }, layout) in table.arms().zip(&layouts) {
        if layouts.iter().filter(|other| *other == layout).count() > 1 {
            continue;
        }
        code.extend(quote! {
            #[automatically_derived]
            impl ::core::convert::From<#payload> for #ident {
                fn from(action: #payload) -> Self {
                    Self::#variant(action)
                }
            }
        });
    }
    code
}

fn meta_impl(table: &Dispatch, ty: &syn::Type) -> TokenStream {
    let ident = &table.ident;
    let meta = match_variants(
        table,
        |Variant { payload, .. }| quote!(<#payload as #SCHEMA::Meta<#ty>>::meta(payload)),
        &quote!(#DEFAULT::default()),
    );
    quote! {
        #[automatically_derived]
        impl #SCHEMA::Meta<#ty> for #ident {
            fn meta(&self) -> #ty {
                #meta
            }
        }
    }
}

/// The method for a field in `shared(..)`.
fn accessor(table: &Dispatch, syn::PatType { pat: field, ty, .. }: &syn::PatType) -> TokenStream {
    let ident = &table.ident;
    let name = field.to_token_stream().to_string();
    let of_action = |variant: &Variant| {
        let value =
            if let Some(function) = Setting::find(&variant.accessors, &name).map(Setting::tokens) {
                quote!((#function)(payload))
            } else {
                quote!(payload.#field)
            };
        quote!(::core::convert::Into::into(#value))
    };
    let value = match_variants(table, of_action, &quote!(#DEFAULT::default()));
    let doc = format!(" The `{name}` field, which every action has.");
    quote! {
        impl #ident {
            #[doc = #doc]
            #[inline]
            #[must_use]
            pub fn #field(&self) -> #ty {
                #value
            }
        }
    }
}

fn serialize_fields_impl(table: &Dispatch) -> TokenStream {
    let ident = &table.ident;
    let of_payload = quote!(#SERDE::Serialize::serialize(payload, to));
    let serialize = match_variants(table, |_| of_payload.clone(), &of_payload);
    quote! {
        #[automatically_derived]
        impl #SCHEMA::SerializeFields for #ident {
            fn serialize_fields<S: #SERDE::Serializer>(&self, to: S) -> #RESULT<S::Ok, S::Error> {
                #serialize
            }
        }
    }
}

/// The macro behind `generated_tests!`, with a test for each action in each of its versions.
pub(super) fn tests_macro(table: &Dispatch) -> TokenStream {
    let modules = table.arms().map(|variant| {
        let module = snake_case(&variant.ident);
        let name = variant.name();
        let tests = variant.ids.versions().iter().map(|index| {
            let test = snake_case(&table.axis.names[index]);
            quote!(#[test] fn #test() { super::check_actions(::core::option::Option::Some(#name), #index); })
        });
        quote!(mod #module { #(#tests)* })
    });
    let tests = quote!(#(#[cfg(test)] #modules)*);
    table_tests_macro(table.axis, &table.vis, &table.ident, &tests)
}
