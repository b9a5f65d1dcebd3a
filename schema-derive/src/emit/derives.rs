//! The derives of an emitted struct or enum.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Ident;

use crate::paths::{PRIVATE, SERDE};

/// The traits that every layout, choice and table gets.
pub(crate) const DERIVED: &[&str] = &["Clone", "Debug", "PartialEq", "Default"];

pub(crate) struct Derives {
    /// An item that must stand beside the one that has the attributes.
    pub(crate) import: TokenStream,
    pub(crate) attributes: TokenStream,
}

impl Derives {
    pub(crate) fn new(item: &Ident, with_serde: bool) -> Self {
        Self::except(item, with_serde, &[])
    }

    /// The same without the traits that the author implements.
    pub(crate) fn except(item: &Ident, with_serde: bool, manual: &[Ident]) -> Self {
        let mut import = TokenStream::new();
        let traits = ["Clone", "Debug", "PartialEq"].map(|name| format_ident!("{name}"));
        let traits = traits.iter().filter(|name| !manual.contains(name));
        let mut attributes = quote!(#[derive(#(#traits),*)]);
        if with_serde {
            let alias = runtime_alias(item);
            let serde_path = format!("{alias}::serde");
            import = quote!(use #PRIVATE as #alias;);
            attributes.extend(quote! {
                #[derive(#SERDE::Serialize, #SERDE::Deserialize)]
                #[serde(crate = #serde_path, deny_unknown_fields)]
            });
        }
        Self { import, attributes }
    }
}

/// serde's attributes take paths as strings, and a string cannot hold `$crate`. So they reach the
/// runtime by this name, which is imported beside the item.
pub(super) fn runtime_alias(item: &Ident) -> Ident {
    format_ident!("__runtime_of_{item}")
}
