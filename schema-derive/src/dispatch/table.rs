//! What an action table has beyond a choice.

use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::Ident;

use super::{Dispatch, Kind, Variant, eras};
use crate::emit::{DEFAULT, NONE, OPTION, PRIVATE, SCHEMA, SOME, VEC, companion_macro};
use crate::syntax::Entry;

pub(super) fn implementation(table: &Dispatch) -> TokenStream {
    let eras = table.axis.eras.then(|| eras::modules(table));
    let parts = [layout(table), actions(table), extras(table), tests(table)];
    parts.into_iter().chain(eras).collect()
}

/// Stands in for a faulty table.
pub(super) fn stubs(table: &Dispatch) -> TokenStream {
    if table.kind == Kind::Choice || table.variants.iter().any(|variant| variant.payload.is_none())
    {
        return TokenStream::new();
    }
    let ident = &table.ident;
    let actions = actions_impl(table, &TokenStream::new());
    let companion = companion_macro(&table.vis, ident, &quote!(($($table:tt)*) => {};));
    [actions, extras(table), companion].into_iter().collect()
}

/// A `match` on `self` that is `code` for an action and `raw` for kept bytes.
fn each(
    table: &Dispatch,
    raw: &TokenStream,
    code: impl Fn(&Variant) -> TokenStream,
) -> TokenStream {
    let arms = table.variants.iter().map(|variant| {
        let (pattern, code) =
            (variant.pattern(), if variant.is_raw { raw.clone() } else { code(variant) });
        quote!(#pattern => #code)
    });
    quote!(match self { #(#arms),* })
}

fn layout(table: &Dispatch) -> TokenStream {
    let (ident, path) = (&table.ident, &table.axis.path);
    let size =
        each(table, &quote!(#NONE), |_| quote!(#SCHEMA::Layout::declared_size(payload, version)));
    let examples = table
        .arms()
        .map(|Variant { ident, .. }| quote!(#PRIVATE::add_examples(&mut all, Self::#ident);));
    quote! {
        #[automatically_derived]
        impl #SCHEMA::Layout for #ident {
            type Version = #path;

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

fn actions(table: &Dispatch) -> TokenStream {
    let through_era = table.axis.eras.then(|| eras::round_trip(table));
    actions_impl(table, &through_era.unwrap_or_default())
}

fn actions_impl(table: &Dispatch, through_era: &TokenStream) -> TokenStream {
    let (ident, path) = (&table.ident, &table.axis.path);
    let names: Vec<_> = table.variants.iter().map(|variant| variant.ident.to_string()).collect();
    let patterns = table.variants.iter().map(Variant::pattern);
    let id = each(table, &quote!(#NONE), |variant| variant.id(table));
    let undecoded = each(table, &quote!(#SOME(payload)), |_| quote!(#NONE));
    let (schemas, samples): (Vec<_>, Vec<_>) = table
        .arms()
        .map(|variant| {
            let (name, ty, sample) =
                (variant.ident.to_string(), &variant.payload, variant.sample(table));
            (
                quote!(#PRIVATE::action_schema(#name, <#ty as #SCHEMA::Layout>::UNCONFIRMED)),
                quote!(#name => #sample),
            )
        })
        .unzip();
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
                let id: #OPTION<u32> = #id;
                id.map(#SCHEMA::ActionId)
            }

            #[inline]
            fn undecoded(&self) -> #OPTION<&#SCHEMA::Undecoded> {
                #undecoded
            }

            fn action_schemas() -> #VEC<#SCHEMA::model::ActionSchema> {
                #VEC::from([#(#schemas),*])
            }

            #[inline]
            fn sample_named(name: &str, __sampler: &mut #SCHEMA::Sampler, version: #path) -> #OPTION<Self> {
                match name {
                    #(#samples,)*
                    _ => #NONE,
                }
            }

            #through_era
        }
    }
}

/// Conversions from layouts, `meta`, `shared`, and the fields alone for serde.
fn extras(table: &Dispatch) -> TokenStream {
    let ident = &table.ident;
    let mut code = TokenStream::new();
    let text = |variant: &Variant| variant.payload.to_token_stream().to_string();
    for variant in table
        .arms()
        .filter(|variant| table.arms().filter(|other| text(other) == text(variant)).count() == 1)
    {
        let Variant { ident: name, payload, .. } = variant;
        code.extend(quote! {
            #[automatically_derived]
            impl ::core::convert::From<#payload> for #ident {
                fn from(action: #payload) -> Self {
                    Self::#name(action)
                }
            }
        });
    }
    for ty in &table.metas {
        let meta = each(
            table,
            &quote!(#DEFAULT()),
            |Variant { payload, .. }| quote!(<#payload as #SCHEMA::Meta<#ty>>::meta(payload)),
        );
        code.extend(quote! {
            #[automatically_derived]
            impl #SCHEMA::Meta<#ty> for #ident {
                fn meta(&self) -> #ty {
                    #meta
                }
            }
        });
    }
    for syn::PatType { pat: field, ty, .. } in &table.shared {
        let value = each(table, &quote!(#DEFAULT()), |variant| {
            let name = field.to_token_stream().to_string();
            let accessor =
                variant.accessors.iter().find(|entry| entry.key == name).map(Entry::tokens);
            let value =
                accessor.map_or_else(|| quote!(payload.#field), |own| quote!((#own)(payload)));
            quote!(::core::convert::Into::into(#value))
        });
        let doc = format!(" The `{}` field, which every action has.", field.to_token_stream());
        code.extend(quote! {
            impl #ident {
                #[doc = #doc]
                #[inline]
                #[must_use]
                pub fn #field(&self) -> #ty {
                    #value
                }
            }
        });
    }
    if table.axis.serde {
        let serialize = quote!(#PRIVATE::serde::Serialize::serialize(payload, to));
        let serialize = each(table, &serialize, |_| serialize.clone());
        code.extend(quote! {
            #[automatically_derived]
            impl #SCHEMA::SerializeFields for #ident {
                fn serialize_fields<S: #PRIVATE::serde::Serializer>(&self, to: S) -> ::core::result::Result<S::Ok, S::Error> {
                    #serialize
                }
            }
        });
    }
    code
}

/// A name in snake case that is not a keyword.
pub(super) fn snake_case(ident: &Ident) -> Ident {
    let name = ident.to_string().to_snake_case();
    let is_keyword = syn::parse_str::<Ident>(&name).is_err() || name == "gen";
    format_ident!("{name}{}", if is_keyword { "_" } else { "" })
}

/// The macro behind `generated_tests!`: code under `#[cfg(test)]` would not run from another crate.
fn tests(table: &Dispatch) -> TokenStream {
    let json = if table.axis.serde {
        quote!(#SOME(#SCHEMA::testkit::through_json))
    } else {
        quote!(#NONE)
    };
    let modules = table.arms().map(|variant| {
        let (module, name) = (snake_case(&variant.ident), variant.ident.to_string());
        let tests = variant.ids.versions().iter().map(|index| {
            let test = snake_case(&table.axis.names[index]);
            quote!(#[test] fn #test() { super::check_action(#name, #index); })
        });
        quote!(mod #module { #(#tests)* })
    });
    let rule = quote! {
        ($($table:tt)*) => {
            #[cfg(test)]
            fn check_action(name: &str, version: usize) {
                #SCHEMA::testkit::check::<$($table)*>(name, version, #json);
            }

            #(#[cfg(test)] #modules)*
        };
    };
    companion_macro(&table.vis, &table.ident, &rule)
}
