//! The per-era variants of a layout.
//!
//! A variant is read and written by way of the all-versions type. So there is one reader per
//! layout, and every directive sees the version and all fields in every era.
//!
//! Each is a struct of the layout's own name, in a module of the era's, so that errors call it as
//! users do. A module cannot see a function's items, so the fields' types reach it through a trait.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::{Ident, Visibility};

use crate::emit::{eras_module, snake_case};
use crate::layout::directives::Side;
use crate::layout::model::{Field, Kind, Layout};
use crate::paths::{OK, PRIVATE, SCHEMA};
use crate::syntax::{Repr, type_head};

pub(super) fn variants(layout: &Layout) -> TokenStream {
    let (module, private) = (eras_module(&layout.ident), PRIVATE);
    let eras: Vec<_> = (0..layout.axis.len()).map(|era| Era::new(layout, era)).collect();
    let (structs, implementations) =
        (eras.iter().map(Era::declaration), eras.iter().map(Era::implementation));
    let fields: Vec<_> = layout.stored().filter(|field| !Repr::is_primitive(&field.ty)).collect();
    let names: Vec<_> = fields.iter().map(|field| type_name(field)).collect();
    let types: Vec<_> = fields.iter().map(|field| &field.ty).collect();
    let shown: Vec<_> = names.iter().map(|name| format_ident!("{module}_{name}")).collect();
    let of_fields = (!fields.is_empty()).then(|| {
        quote! {
            #[automatically_derived]
            impl #module::Fields for () {
                #(
                    type #names = #types;
                    const #names: bool = {
                        #[allow(unused_imports)]
                        use #private::WithoutEras as _;
                        <#private::Probe<#types>>::HAS_ERAS
                    };
                )*
            }

            #(#[cfg(doc)] #[allow(non_camel_case_types)] type #shown = #types;)*
        }
    });
    quote! {
        #[doc(hidden)]
        #[allow(warnings, missing_docs, dead_code, private_interfaces, nonstandard_style, unreachable_pub)]
        #[allow(clippy::all, clippy::pedantic, rustdoc::all)]
        pub(crate) mod #module {
            /// Each field's declared type, and whether that has variants of its own.
            pub(super) trait Fields { #(type #names; const #names: bool;)* }

            #(
                #[cfg(not(doc))]
                type #names<const ERA: usize> = <<() as Fields>::#names as #private::InEra<{ <() as Fields>::#names }, ERA>>::Layout;
                #[cfg(doc)]
                type #names<const ERA: usize> = super::#shown;
            )*
            #(#structs)*
        }

        #of_fields
        #(#implementations)*
    }
}

fn type_name(field: &Field) -> Ident {
    format_ident!("of_{}", field.name())
}

/// The same visibility, two modules further in.
fn from_inside(vis: &Visibility) -> TokenStream {
    let Visibility::Restricted(restricted) = vis else {
        return if matches!(vis, Visibility::Inherited) {
            quote!(pub(in super::super))
        } else {
            quote!(#vis)
        };
    };
    let path: Vec<_> = restricted
        .path
        .segments
        .iter()
        .map(|segment| &segment.ident)
        .filter(|name| *name != "self")
        .collect();
    if path.first().is_some_and(|first| *first == "crate") {
        quote!(#vis)
    } else {
        quote!(pub(in super::super #(::#path)*))
    }
}

/// How a field's type in one era comes from its declared one.
enum EraType<'a> {
    Same,
    Integer(&'a Ident),
    Variant,
}

struct Era<'a> {
    layout: &'a Layout,
    index: usize,
    module: Ident,
    present: Vec<(&'a Field, EraType<'a>)>,
    absent: Vec<&'a Field>,
}

impl<'a> Era<'a> {
    fn new(layout: &'a Layout, index: usize) -> Self {
        let (present, absent): (Vec<_>, Vec<_>) =
            layout.stored().partition(|field| field.present.has(index));
        let with_type = |field: &'a Field| {
            let changes_width = field.reprs.0.len() > 1
                && matches!(field.kind, Kind::Value)
                && !field.spelling.is_optional;
            let ty = match field.reprs.at(index).and_then(Repr::primitive) {
                Some(primitive) if changes_width => EraType::Integer(primitive),
                _ if Repr::is_primitive(&field.ty) => EraType::Same,
                _ => EraType::Variant,
            };
            (field, ty)
        };
        let (module, present) =
            (snake_case(&layout.axis.names[index]), present.into_iter().map(with_type).collect());
        Self { layout, index, module, present, absent }
    }

    fn declaration(&self) -> TokenStream {
        let Self { layout: Layout { ident, attributes, axis, .. }, index, module, .. } = self;
        let fields = self.present.iter().map(|(field, ty)| {
            let (name, declared) = (type_name(field), &field.ty);
            let ty = match ty {
                EraType::Same => type_head(declared).to_token_stream(),
                EraType::Integer(primitive) => quote!(#primitive),
                EraType::Variant => quote!(super::#name<#index>),
            };
            let (doc, vis, ident) = (field.attributes.doc(), from_inside(&field.vis), &field.ident);
            quote!(#[doc = #doc] #vis #ident: #ty)
        });
        let summary = attributes.doc().split("\n\n").next().unwrap_or_default().to_owned();
        let doc = format!(
            "{summary}\n\nIt has the fields and widths of `{}`. Where a field's type is a layout, the field holds that layout's variant of the same era.",
            axis.names[*index]
        );
        quote! {
            pub mod #module {
                #[doc = #doc]
                #[derive(Clone, Debug, PartialEq)]
                pub struct #ident { #(#fields),* }
            }
        }
    }

    fn implementation(&self) -> TokenStream {
        let Self { layout, index, module, .. } = self;
        let (all, variants, version) =
            (&layout.ident, eras_module(&layout.ident), layout.axis.value(*index));
        let names: Vec<_> = self.present.iter().map(|(field, _)| &field.ident).collect();
        let (narrowed, widened): (Vec<_>, Vec<_>) = self.present.iter().map(|(field, ty)| {
            let (ident, name, probe) = (&field.ident, field.name(), type_name(field));
            let has_eras = quote!({ <() as #variants::Fields>::#probe });
            match ty {
                EraType::Same => (quote!(self.#ident), quote!(era.#ident)),
                EraType::Integer(_) => (
                    quote!(#PRIVATE::narrow_integer(&self.#ident, #name, #version)?),
                    quote!(#SCHEMA::Integer::from_wire(era.#ident.into(), #version)),
                ),
                EraType::Variant => (
                    quote!(#PRIVATE::narrow_field::<_, #has_eras, #index>(self.#ident, #name, #version)?),
                    quote!(#PRIVATE::InEra::<#has_eras, #index>::widen(era.#ident)),
                ),
            }
        }).unzip();
        let absent = self.absent.iter().map(|field| &field.ident);
        let checks = self.absent.iter().map(|field| {
            let (ident, check) = (&field.ident, field.refuse_unless_default(layout));
            quote!(let #ident = &self.#ident; #PRIVATE::in_era(#check, #version)?;)
        });
        let defaults = self.absent.iter().map(|field| field.default_value(layout));
        let (variant, imports) = (quote!(#variants::#module::#all), imports(layout));
        quote! {
            #[automatically_derived]
            impl #SCHEMA::At<#index> for #all {
                type Layout = #variant;

                #[inline]
                fn narrow(self) -> #SCHEMA::Result<#variant> {
                    #(#checks)*
                    #OK(#variant { #(#names: #narrowed),* })
                }

                #[inline]
                fn widen(era: #variant) -> Self {
                    Self { #(#names: #widened,)* #(#absent: #defaults),* }
                }
            }

            #SCHEMA::__era_type!(#variant, #all, #index, #version #imports);
        }
    }
}

/// The arguments that reading and writing take after the version, if either takes any.
fn imports(layout: &Layout) -> Option<TokenStream> {
    let [reading, writing] = [Side::Read, Side::Write].map(|side| {
        let imports = layout
            .directives
            .get(side, "import")
            .and_then(|entry| entry.parse_list::<syn::PatType>().ok());
        let arguments = imports.into_iter().flatten().enumerate().map(|(index, import)| {
            let (name, ty) = (format_ident!("__{index}"), import.ty);
            quote!(#name: #ty)
        });
        quote!((#(#arguments),*))
    });
    layout.has_imports().then(|| quote!(, #reading #writing))
}
