//! What a layout takes over from the table or choice inside it.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use crate::emit::{snake_case, table_tests_macro};
use crate::layout::model::{Field, FieldKind, Layout};
use crate::paths::{JSON, MODEL, NONE, OPTION, PRIVATE, RESULT, SCHEMA, SERDE, SOME, VEC};

pub(super) fn delegations(layout: &Layout) -> TokenStream {
    if let Some(index) = layout.actions {
        let table = &layout.fields[index];
        let terminal = terminal(layout, table);
        let actions = actions(layout, table);
        return quote!(#terminal #actions);
    }
    match layout.fields.iter().find(|field| matches!(field.kind, FieldKind::Picked(_))) {
        Some(choice) => terminal(layout, choice),
        None => TokenStream::new(),
    }
}

/// The layout ends a list if the choice in this field does, provided that any of its variants can.
fn terminal(layout: &Layout, Field { ident, ty, .. }: &Field) -> TokenStream {
    let mut generics = layout.generics.clone();
    // rustc rejects a plain bound that does not hold, but puts off checking one with `for`.
    let bound = syn::parse_quote!(for<'a> #ty: #SCHEMA::repr::Terminal);
    generics.make_where_clause().predicates.push(bound);
    let (parameters, _, bounds) = generics.split_for_impl();
    let subject = layout.subject();
    quote! {
        #[automatically_derived]
        impl #parameters #SCHEMA::repr::Terminal for #subject #bounds {
            fn is_last(&self) -> bool {
                #SCHEMA::repr::Terminal::is_last(&self.#ident)
            }
        }
    }
}

/// The part of `Layout` that makes the schema that of the table in this field.
pub(super) fn schemas(table: &Field) -> TokenStream {
    let name = table.name();
    let Field { ident, ty, .. } = table;
    quote! {
        const __ACTION_FIELD: #OPTION<&'static str> = #SOME(#name);

        fn __table_path() -> #VEC<&'static str> {
            [&[#name][..], &<#ty as #SCHEMA::Layout>::__table_path()].concat()
        }

        fn __action_schemas() -> #VEC<#MODEL::ActionSchema> {
            <#ty as #SCHEMA::Layout>::__action_schemas()
        }

        #[inline]
        fn __table() -> #OPTION<&'static dyn #PRIVATE::AnyLayout> {
            <#ty as #SCHEMA::Layout>::__table()
        }

        #[inline]
        fn __action(&self) -> #OPTION<#PRIVATE::ActionValue<'_>> {
            #SCHEMA::Layout::__action(&self.#ident)
        }
    }
}

/// The traits of a table, forwarded to the one in this field.
fn actions(layout: &Layout, Field { ident, ty, .. }: &Field) -> TokenStream {
    let path = &layout.axis.path;
    let subject = layout.subject();
    let serde = layout.axis.serde.then(|| {
        let head = subject.implements(&quote!(#SCHEMA::SerializeFields));
        quote! {
            #head {
                fn serialize_fields<__S: #SERDE::Serializer>(&self, to: __S) -> #RESULT<__S::Ok, __S::Error> {
                    #SCHEMA::SerializeFields::serialize_fields(&self.#ident, to)
                }

                fn __header(&self) -> #OPTION<#JSON::Header> {
                    #JSON::header(self, &<Self as #SCHEMA::Layout>::__table_path())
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

            #[inline]
            fn __measure_fields(id: #SCHEMA::ActionId, bytes: &[u8], packing: #MODEL::Packing, version: #path) -> #SCHEMA::Result<usize> {
                <#ty as #SCHEMA::Actions>::__measure_fields(id, bytes, packing, version)
            }
        }

        #serde
    }
}

/// The macro behind `generated_tests!`. The actions cannot be seen from here, so there is one test
/// for all of them in each version.
pub(super) fn tests_macro(layout: &Layout) -> TokenStream {
    let tests = layout.axis.names.iter().enumerate().map(|(index, name)| {
        let test = format_ident!("actions_in_{}", snake_case(name));
        quote!(#[test] fn #test() { check_actions(#NONE, #index); })
    });
    table_tests_macro(&layout.axis, &layout.vis, &layout.ident, &tests.collect())
}
