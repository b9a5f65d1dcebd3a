//! How the hidden module learns the types of a layout's fields.
//!
//! A field's type is written for the layout's scope. That may be a function, whose items no module
//! can see. So the module declares a trait `Fields` with an associated type for each field, and the
//! trait is implemented for `()` beside the layout, where the types have their meaning.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Ident, Type};

use crate::emit::eras_module;
use crate::layout::model::{Field, Layout};
use crate::paths::PRIVATE;
use crate::syntax::Repr;

/// The items that give the hidden module an alias `of_field<ERA>` for each field's type in an era.
#[derive(Default)]
pub(super) struct FieldTypes {
    pub(super) inside_module: TokenStream,
    pub(super) beside_module: TokenStream,
}

impl FieldTypes {
    pub(super) fn of(layout: &Layout, is_shared: bool) -> Self {
        let fields: Vec<_> = layout.stored().filter(|field| !is_built_in(&field.ty)).collect();
        if fields.is_empty() {
            return Self::default();
        }
        let module = eras_module(&layout.ident);
        let names: Vec<_> = fields.iter().map(|field| type_name(field)).collect();
        let answers: Vec<_> = fields.iter().map(|field| has_eras_name(field)).collect();
        let types: Vec<_> = fields.iter().map(|field| &field.ty).collect();
        // Inside a repetition, `quote!` takes only variables.
        let private = PRIVATE;
        let mut inside_module = quote! {
            /// Each field's declared type, and whether that has variants of its own.
            pub(super) trait Fields { #(type #names; type #answers;)* }
        };
        let mut beside_module = quote! {
            #[automatically_derived]
            impl #module::Fields for () {
                #(
                    type #names = #types;
                    type #answers = #private::HasEras<{
                        #[allow(unused_imports)]
                        use #private::WithoutEras as _;
                        <#private::EraProbe<#types>>::HAS_ERAS
                    }>;
                )*
            }
        };
        if layout.axis.is_for_rustdoc {
            // rustdoc would print the way through the trait, whereas it expands a private alias.
            // Inside a function the module cannot find that alias. There the import finds only a
            // constant and the glob supplies `()`, which does no harm since no page shows it.
            let shown: Vec<_> = names.iter().map(|name| format_ident!("{module}_{name}")).collect();
            beside_module.extend(quote!(#(#[allow(non_camel_case_types)] type #shown = #types;)*));
            inside_module.extend(quote! {
                mod __near { pub(crate) use super::super::*; #(pub(crate) const #shown: () = ();)* }
                mod __none { #(pub(crate) type #shown = ();)* }
                use self::{__none::*, __near::{#(#shown),*}};
                #(type #names<const ERA: usize> = #shown;)*
            });
        } else {
            let in_era = in_era_trait(is_shared);
            inside_module.extend(quote! {
                #(type #names<const ERA: usize> = <<() as Fields>::#names as #in_era<<() as Fields>::#answers, ERA>>::Layout;)*
            });
        }
        Self { inside_module, beside_module }
    }
}

/// The runtime's trait that leads from a field's declared type to its type in an era.
pub(super) fn in_era_trait(is_shared: bool) -> TokenStream {
    if is_shared { quote!(#PRIVATE::InEveryEra) } else { quote!(#PRIVATE::InEra) }
}

/// The name of a field's type, both in `Fields` and as an alias.
pub(super) fn type_name(field: &Field) -> Ident {
    format_ident!("of_{}", field.name())
}

/// The name in `Fields` of the answer to whether a field's type has variants.
pub(super) fn has_eras_name(field: &Field) -> Ident {
    format_ident!("has_eras_{}", field.name())
}

/// Whether it is a type that every module knows, and that has no variants.
pub(super) fn is_built_in(ty: &Type) -> bool {
    let Type::Path(path) = ty else { return false };
    let Some(name) = path.path.get_ident() else { return false };
    Repr::is_primitive(ty) || name == "f32" || name == "f64" || name == "bool"
}
