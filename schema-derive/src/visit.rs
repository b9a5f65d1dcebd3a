//! The trait `Visit`, for an axis that asks for it.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Ident, Type};

use crate::emit::Subject;
use crate::paths::SCHEMA;

/// Visits one field or variant. `value` is a mutable reference to it.
pub(crate) fn member(owner: &Ident, name: &str, value: &TokenStream) -> TokenStream {
    let place = format!("{owner}.{name}");
    quote!(#SCHEMA::visit::Visit::visit_at(#value, &__place.enter(#place), __visitor))
}

/// The item has the trait if the `types` of its members have. So another crate can declare a layout
/// on the axis without knowing of the trait, and only a visit to that layout is a compile error.
pub(crate) fn implementation<'a>(
    subject: Subject,
    types: impl Iterator<Item = &'a Type>,
    body: &TokenStream,
) -> TokenStream {
    let mut generics = subject.generics.cloned().unwrap_or_default();
    for ty in types {
        // A type that holds the item has the trait only if the item has, so its bound would be circular.
        if mentions_item(ty.to_token_stream(), subject.ident) {
            continue;
        }
        // rustc rejects a plain bound that does not hold, but puts off checking one with `for`.
        let bound = syn::parse_quote!(for<'__any> #ty: #SCHEMA::visit::Visit);
        generics.make_where_clause().predicates.push(bound);
    }
    let (parameters, _, bounds) = generics.split_for_impl();
    quote! {
        #[automatically_derived]
        #[allow(private_bounds)]
        impl #parameters #SCHEMA::visit::Visit for #subject #bounds {
            fn visit_at(&mut self, __place: &#SCHEMA::visit::Place, __visitor: #SCHEMA::visit::Visitor) {
                #body
            }
        }
    }
}

fn mentions_item(tokens: TokenStream, item: &Ident) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(ident) => ident == *item || ident == "Self",
        TokenTree::Group(group) => mentions_item(group.stream(), item),
        _ => false,
    })
}
