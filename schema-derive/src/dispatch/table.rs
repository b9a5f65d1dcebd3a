//! What an action table has beyond a choice.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::{Dispatch, Kind, Role, Variant, eras};
use crate::emit::{companion_macro, snake_case};
use crate::paths::{DEFAULT, MODEL, NONE, OPTION, PRIVATE, RESULT, SCHEMA, SERDE, SOME, VEC};
use crate::syntax::Entry;

pub(super) fn implementation(table: &Dispatch) -> TokenStream {
    let eras = table.axis.eras.then(|| eras::implementations(table));
    [layout(table), actions(table), extras(table)].into_iter().chain(eras).collect()
}

/// The modules and the macro that stand beside a table.
pub(super) fn beside(table: &Dispatch) -> TokenStream {
    let (tests, eras) = (tests(table), table.axis.eras.then(|| eras::modules(table)));
    quote!(#tests #eras)
}

pub(super) fn stubs(table: &Dispatch) -> TokenStream {
    if table.kind == Kind::Choice || table.variants.iter().any(|variant| variant.payload.is_none())
    {
        return TokenStream::new();
    }
    let ident = &table.ident;
    let actions = actions_impl(table, [quote!(#NONE), quote!(#NONE), TokenStream::new()]);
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
        let (pattern, code) = (
            variant.pattern(),
            if variant.role == Role::Arm { code(variant) } else { raw.clone() },
        );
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
    let decode_next = if table.ends_in_arms() {
        quote! {
            let mut input = #PRIVATE::Input::new(bytes);
            Self::__read(&mut #PRIVATE::ByteSource::little(&mut input), version, #NONE, #PRIVATE::Advance { bytes, version })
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
    let id = quote!(#PRIVATE::Arms::arm(self, version).1.map(#SCHEMA::ActionId));
    let sample = quote!(Self::__sample(
        Self::__NAMES.iter().position(|own| *own == name)?,
        __sampler,
        version
    ));
    actions_impl(table, [id, sample, through_era.unwrap_or_default()])
}

fn actions_impl(table: &Dispatch, [id, sample, through_era]: [TokenStream; 3]) -> TokenStream {
    let (ident, path) = (&table.ident, &table.axis.path);
    let names: Vec<_> = table.variants.iter().map(|variant| variant.ident.to_string()).collect();
    let patterns = table.variants.iter().map(Variant::pattern);
    let raw = table.variants.iter().filter(|variant| variant.role == Role::Raw).map(|variant| {
        let pattern = variant.pattern();
        quote!(#pattern => #SOME(payload))
    });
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
                match self { #(#raw,)* _ => #NONE }
            }

            #[inline]
            fn sample_named(name: &str, __sampler: &mut #SCHEMA::Sampler, version: #path) -> #OPTION<Self> {
                #sample
            }

            #through_era
        }
    }
}

/// Conversions from layouts, `meta`, `shared`, and the fields alone for serde.
fn extras(table: &Dispatch) -> TokenStream {
    let ident = &table.ident;
    let mut code = TokenStream::new();
    let payloads: Vec<_> =
        table.arms().map(|arm| arm.payload.to_token_stream().to_string()).collect();
    let is_unique =
        |payload: &String| payloads.iter().filter(|other| *other == payload).count() == 1;
    for (variant, _) in table.arms().zip(&payloads).filter(|(_, payload)| is_unique(payload)) {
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
            &quote!(#DEFAULT::default()),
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
        let value = each(table, &quote!(#DEFAULT::default()), |variant| {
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
        let serialize = quote!(#SERDE::Serialize::serialize(payload, to));
        let serialize = each(table, &serialize, |_| serialize.clone());
        code.extend(quote! {
            #[automatically_derived]
            impl #SCHEMA::SerializeFields for #ident {
                fn serialize_fields<S: #SERDE::Serializer>(&self, to: S) -> #RESULT<S::Ok, S::Error> {
                    #serialize
                }
            }
        });
    }
    code
}

/// The macro behind `generated_tests!`: code under `#[cfg(test)]` would not run from another crate.
fn tests(table: &Dispatch) -> TokenStream {
    let json = if table.axis.serde {
        quote!(#SOME($runtime::testkit::through_json))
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
        ($runtime:tt, $($table:tt)*) => {
            #[cfg(test)]
            fn check_action(name: &str, version: usize) {
                $runtime::testkit::check::<$($table)*>(name, version, #json);
            }

            #(#[cfg(test)] #modules)*
        };
    };
    companion_macro(&table.vis, &table.ident, &rule)
}
