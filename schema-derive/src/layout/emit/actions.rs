//! What a layout takes over from the table or choice inside it.

use proc_macro2::TokenStream;
use quote::quote;

use crate::layout::model::{Field, Kind, Layout};
use crate::paths::{JSON, MODEL, NONE, OPTION, RESULT, SCHEMA, SERDE, SOME, VEC};

pub(super) fn delegations(layout: &Layout) -> TokenStream {
    let choice = layout.fields.iter().find(|field| matches!(field.kind, Kind::Picked(_)));
    let table = layout.actions.map(|index| &layout.fields[index]);
    let (terminal, actions) = (
        table.or(choice).map(|field| terminal(layout, field)),
        table.map(|field| actions(layout, field)),
    );
    quote!(#terminal #actions)
}

fn terminal(layout: &Layout, Field { ident, ty, .. }: &Field) -> TokenStream {
    let mut generics = layout.generics.clone();
    // The `for` keeps a bound that does not hold from being an error.
    generics
        .make_where_clause()
        .predicates
        .push(syn::parse_quote!(for<'a> #ty: #SCHEMA::repr::Terminal));
    let ((parameters, _, bounds), subject) = (generics.split_for_impl(), layout.subject());
    quote! {
        #[automatically_derived]
        impl #parameters #SCHEMA::repr::Terminal for #subject #bounds {
            fn is_last(&self) -> bool {
                #SCHEMA::repr::Terminal::is_last(&self.#ident)
            }
        }
    }
}

/// The part of `Layout` that makes its schema a table's.
pub(super) fn schemas(layout: &Layout) -> Option<TokenStream> {
    let field = &layout.fields[layout.actions?];
    let (name, ty) = (field.name(), &field.ty);
    Some(quote! {
        const __ACTION_FIELD: #OPTION<&'static str> = #SOME(#name);

        fn __action_schemas() -> #VEC<#MODEL::ActionSchema> {
            <#ty as #SCHEMA::Layout>::__action_schemas()
        }
    })
}

fn actions(layout: &Layout, Field { ident, ty, .. }: &Field) -> TokenStream {
    let (path, subject) = (&layout.axis.path, layout.subject());
    let serde = layout.axis.serde.then(|| {
        let head = subject.implements(&quote!(#SCHEMA::SerializeFields));
        quote! {
            #head {
                fn serialize_fields<__S: #SERDE::Serializer>(&self, to: __S) -> #RESULT<__S::Ok, __S::Error> {
                    #SCHEMA::SerializeFields::serialize_fields(&self.#ident, to)
                }

                fn __header(&self) -> #OPTION<#JSON::Header> {
                    #JSON::header(self, <Self as #SCHEMA::Layout>::__ACTION_FIELD?)
                }
            }
        }
    });
    let head = subject.implements(&quote!(#SCHEMA::Actions));
    quote! {
        #head {
            const NAMES: &'static [&'static str] = <#ty as #SCHEMA::Actions>::NAMES;

            fn name(&self) -> &'static str {
                #SCHEMA::Actions::name(&self.#ident)
            }

            fn id(&self, version: #path) -> #OPTION<#SCHEMA::ActionId> {
                #SCHEMA::Actions::id(&self.#ident, version)
            }

            fn undecoded(&self) -> #OPTION<&#SCHEMA::Undecoded> {
                #SCHEMA::Actions::undecoded(&self.#ident)
            }

            fn sample_named(_: &str, _: &mut #SCHEMA::Sampler, _: #path) -> #OPTION<Self> {
                #NONE
            }
        }

        #serde
    }
}
