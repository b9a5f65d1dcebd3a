//! The enum as its users see it.

use proc_macro2::TokenStream;
use quote::quote;

use super::docs;
use crate::dispatch::model::{Dispatch, Variant};
use crate::emit::{DERIVED, Derives, Subject, serde_adapter};
use crate::paths::DEFAULT;
use crate::syntax::{Repr, type_head};

pub(super) fn declaration(dispatch: &Dispatch) -> TokenStream {
    let Dispatch { axis, vis, ident, .. } = dispatch;
    let Derives { import, attributes: derives } = Derives::new(ident, axis.serde);
    let mut passed = dispatch.attributes.passed(DERIVED);
    passed.extend(docs::of_enum(dispatch));
    // A tag as wide as a pointer puts every layout at the same aligned offset, so that moving an
    // action is one plain copy.
    let tag = dispatch.is_table().then(|| quote!(#[repr(usize)]));
    let variants = dispatch.variants.iter().map(|variant| variant_declaration(dispatch, variant));
    let default = default_impl(dispatch);
    let payload_forms = dispatch.variants.iter().flat_map(|variant| variant.reprs.values());
    let used_imports = Repr::use_imports(dispatch.id_forms.values().chain(payload_forms));
    quote! {
        #import

        #derives
        #passed
        #tag
        #[non_exhaustive]
        #vis enum #ident { #(#variants),* }

        #default
        #used_imports
    }
}

fn variant_declaration(dispatch: &Dispatch, variant: &Variant) -> TokenStream {
    let Variant { attributes, ident, payload, spelling, .. } = variant;
    let mut passed = attributes.passed(&[]);
    let ids = docs::of_variant(dispatch, variant);
    let Some(ty) = payload else { return quote!(#passed #ids #ident) };
    if dispatch.is_table()
        && !attributes.has_doc()
        && let Some(layout) = type_head(ty)
    {
        let doc = format!(" See the layout `{layout}`.");
        passed.extend(quote!(#[doc = #doc]));
    }
    let subject = Subject::plain(&dispatch.ident);
    let adapter = dispatch.axis.serde.then(|| serde_adapter(subject, ty, *spelling, attributes));
    quote!(#passed #ids #ident(#adapter #ty))
}

/// The default is the first variant.
fn default_impl(Dispatch { ident, variants, .. }: &Dispatch) -> Option<TokenStream> {
    let Variant { ident: first, payload, .. } = variants.first()?;
    let head = Subject::plain(ident).implements_if(&quote!(#DEFAULT), &Vec::from_iter(payload));
    let payload = payload.is_some().then(|| quote!((#DEFAULT::default())));
    Some(quote! {
        #head {
            fn default() -> Self {
                Self::#first #payload
            }
        }
    })
}
