//! The per-era variants of a layout.
//!
//! A variant is read and written by way of the all-versions type. So there is one reader per
//! layout, and every directive sees the version and all fields in every era.
//!
//! Each is a struct of the layout's own name, in a module of the era's, so that errors call it as
//! users do. A layout that is declared alike for all eras, as most are, has one struct with the era
//! as a parameter, which compiles several times as fast. rustdoc, which could not show its fields
//! under an alias, gets one for each era.
//!
//! A module cannot see a function's items, so the fields' types reach it through a trait.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::{GenericArgument, Ident, PathArguments, Type, Visibility};

use crate::emit::{eras_module, snake_case, variant_name};
use crate::layout::directives::Side;
use crate::layout::model::{Field, Kind, Layout};
use crate::paths::{OK, PRIVATE, SCHEMA};
use crate::syntax::Repr;

pub(super) fn implementations(layout: &Layout) -> TokenStream {
    Era::all(layout).iter().map(Era::implementation).collect()
}

pub(super) fn declarations(layout: &Layout) -> TokenStream {
    let (ident, module, private) = (&layout.ident, eras_module(&layout.ident), PRIVATE);
    let (is_shared, eras) = (is_shared(layout), Era::all(layout));
    let structs = eras.iter().map(Era::declaration);
    let by_era = layout.axis.names.iter().enumerate().map(|(index, era)| {
        let name = variant_name(era);
        if is_shared {
            quote!(pub type #name = every_era::#ident<#index>;)
        } else {
            let module = snake_case(era);
            quote!(pub use self::#module::#ident as #name;)
        }
    });
    let unshared = (!is_shared).then(|| {
        quote!(
            pub mod every_era {}
        )
    });

    let fields: Vec<_> = layout.stored().filter(|field| primitive(&field.ty).is_none()).collect();
    let names: Vec<_> = fields.iter().map(|field| type_name(field)).collect();
    let answers: Vec<_> = fields.iter().map(|field| answer_name(field)).collect();
    let types: Vec<_> = fields.iter().map(|field| &field.ty).collect();
    let in_era = in_era(is_shared);
    let mut inside = quote! {
        /// Each field's declared type, and whether that has variants of its own.
        pub(super) trait Fields { #(type #names; type #answers;)* }
    };
    let mut outside = quote! {
        #[automatically_derived]
        impl #module::Fields for () {
            #(
                type #names = #types;
                type #answers = #private::HasEras<{
                    #[allow(unused_imports)]
                    use #private::WithoutEras as _;
                    <#private::Probe<#types>>::HAS_ERAS
                }>;
            )*
        }
    };
    if layout.axis.is_for_rustdoc {
        // It spells out a private alias. Inside a function there is none to find, and no page.
        let shown: Vec<_> = names.iter().map(|name| format_ident!("{module}_{name}")).collect();
        outside.extend(quote!(#(#[allow(non_camel_case_types)] type #shown = #types;)*));
        inside.extend(quote! {
            mod __near { pub(crate) use super::super::*; #(pub(crate) const #shown: () = ();)* }
            mod __none { #(pub(crate) type #shown = ();)* }
            use self::{__none::*, __near::{#(#shown),*}};
            #(type #names<const ERA: usize> = #shown;)*
        });
    } else {
        inside.extend(quote! {
            #(type #names<const ERA: usize> = <<() as Fields>::#names as #in_era<<() as Fields>::#answers, ERA>>::Layout;)*
        });
    }
    let (inside, outside) = (!fields.is_empty()).then_some((inside, outside)).unzip();
    quote! {
        #[doc(hidden)]
        #[allow(warnings, missing_docs, dead_code, private_interfaces, private_bounds, nonstandard_style, unreachable_pub)]
        #[allow(clippy::all, clippy::pedantic, rustdoc::all)]
        pub(crate) mod #module {
            #inside
            #(#structs)*
            #unshared
            #(#by_era)*
        }

        #outside
    }
}

/// Whether all eras share one struct.
fn is_shared(layout: &Layout) -> bool {
    let is_alike = |field: &Field| {
        (field.present == layout.axis.all() || field.present.is_empty())
            && matches!(field.kind, Kind::Value | Kind::Retired)
            && matches!(&field.reprs.0[..], [(_, repr)] if repr.is_flat())
            && cannot_contain_its_owner(&field.ty)
    };
    layout.is_direct() && !layout.axis.is_for_rustdoc && layout.stored().all(is_alike)
}

/// A layout can contain itself through a list or a box, and the bounds of a shared struct would
/// then go round in a circle.
fn cannot_contain_its_owner(ty: &Type) -> bool {
    match ty {
        Type::Array(array) => cannot_contain_its_owner(&array.elem),
        Type::Path(ty) => ty.path.segments.iter().all(|segment| match &segment.arguments {
            PathArguments::AngleBracketed(list) => {
                list.args.iter().all(|own| matches!(own, GenericArgument::Const(_)))
            }
            other => other.is_none(),
        }),
        _ => false,
    }
}

fn in_era(is_shared: bool) -> TokenStream {
    if is_shared { quote!(#PRIVATE::InEveryEra) } else { quote!(#PRIVATE::InEra) }
}

fn type_name(field: &Field) -> Ident {
    format_ident!("of_{}", field.name())
}

fn answer_name(field: &Field) -> Ident {
    format_ident!("has_eras_{}", field.name())
}

/// The name of a type that every module knows, and that has no variants.
fn primitive(ty: &Type) -> Option<&Ident> {
    let Type::Path(path) = ty else { return None };
    path.path.get_ident().filter(|name| {
        Repr::is_primitive(ty) || ["f32", "f64", "bool"].iter().any(|own| name == own)
    })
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
    /// `None` for the struct that all eras share.
    index: Option<usize>,
    module: Ident,
    present: Vec<(&'a Field, EraType<'a>)>,
    absent: Vec<&'a Field>,
}

impl<'a> Era<'a> {
    fn all(layout: &'a Layout) -> Vec<Self> {
        if is_shared(layout) {
            return vec![Self::new(layout, None)];
        }
        (0..layout.axis.len()).map(|era| Self::new(layout, Some(era))).collect()
    }

    fn new(layout: &'a Layout, index: Option<usize>) -> Self {
        let era = index.unwrap_or(0);
        let (present, absent): (Vec<_>, Vec<_>) =
            layout.stored().partition(|field| field.present.has(era));
        let with_type = |field: &'a Field| {
            let changes_width = field.reprs.0.len() > 1
                && matches!(field.kind, Kind::Value)
                && !field.spelling.is_optional;
            let ty = match field.reprs.at(era).and_then(Repr::primitive) {
                Some(integer) if changes_width => EraType::Integer(integer),
                _ if primitive(&field.ty).is_some() => EraType::Same,
                _ => EraType::Variant,
            };
            (field, ty)
        };
        let module = index
            .map_or_else(|| format_ident!("every_era"), |era| snake_case(&layout.axis.names[era]));
        Self {
            layout,
            index,
            module,
            present: present.into_iter().map(with_type).collect(),
            absent,
        }
    }

    /// The era's place on the axis.
    fn era(&self) -> TokenStream {
        self.index.map_or_else(|| quote!(ERA), |index| quote!(#index))
    }

    /// The parameter and the bounds of a shared struct. `module` is the path to the trait `Fields`.
    fn generics(&self, module: &TokenStream) -> (Option<TokenStream>, TokenStream) {
        let variants = self
            .present
            .iter()
            .filter(|(_, ty)| self.index.is_none() && matches!(ty, EraType::Variant));
        let bounds = variants.map(|(field, _)| {
            let (name, answer, fields) =
                (type_name(field), answer_name(field), quote!(<() as #module::Fields>));
            quote!(#fields::#name: #PRIVATE::InEveryEra<#fields::#answer, ERA>,)
        });
        (self.index.is_none().then(|| quote!(const ERA: usize)), bounds.collect())
    }

    fn declaration(&self) -> TokenStream {
        let Self { layout: Layout { ident, attributes, axis, .. }, index, module, .. } = self;
        let (era, (parameter, bounds)) = (self.era(), self.generics(&quote!(super)));
        let fields = self.present.iter().map(|(field, ty)| {
            let name = type_name(field);
            let ty = match ty {
                EraType::Same => field.ty.to_token_stream(),
                EraType::Integer(primitive) => quote!(#primitive),
                EraType::Variant => quote!(super::#name<#era>),
            };
            let (doc, vis, ident) = (field.attributes.doc(), from_inside(&field.vis), &field.ident);
            quote!(#[doc = #doc] #vis #ident: #ty)
        });
        let doc = index.map(|index| {
            let (all, era) = (attributes.doc(), &axis.names[index]);
            let summary = all.split("\n\n").next().unwrap_or_default();
            let nested = "Where a field's type is a layout, the field holds that layout's variant of the same era.";
            let doc = format!("{summary}\n\nIt has the fields and widths of `{era}`. {nested}");
            quote!(#[doc = #doc])
        });
        quote! {
            pub mod #module {
                #doc
                #[derive(Clone, Debug, PartialEq)]
                pub struct #ident<#parameter> where #bounds { #(#fields),* }
            }
        }
    }

    fn implementation(&self) -> TokenStream {
        let Self { layout, index, module, .. } = self;
        let (all, variants, axis) = (&layout.ident, eras_module(&layout.ident), &layout.axis.path);
        let (era, (parameter, bounds)) = (self.era(), self.generics(&quote!(#variants)));
        let version = index.map_or_else(
            || quote!(<#axis as #SCHEMA::Version>::ALL[ERA]),
            |index| layout.axis.value(index),
        );
        let names: Vec<_> = self.present.iter().map(|(field, _)| &field.ident).collect();
        let (narrowed, widened): (Vec<_>, Vec<_>) = self.present.iter().map(|(field, ty)| {
            let (ident, name, probe) = (&field.ident, field.name(), answer_name(field));
            let (in_era, has_eras) = (in_era(index.is_none()), quote!(<() as #variants::Fields>::#probe));
            match ty {
                EraType::Same => (quote!(self.#ident), quote!(era.#ident)),
                EraType::Integer(_) => (
                    quote!(#PRIVATE::narrow_integer(&self.#ident, #name, #version)?),
                    quote!(#SCHEMA::Integer::from_wire(era.#ident.into(), #version)),
                ),
                EraType::Variant => (
                    quote!(#PRIVATE::of_field::<#axis, _>(#in_era::<#has_eras, #era>::narrow(self.#ident), #name, #era)?),
                    quote!(#in_era::<#has_eras, #era>::widen(era.#ident)),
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
        let argument = index.is_none().then(|| quote!(<ERA>));
        quote! {
            #[automatically_derived]
            impl<#parameter> #SCHEMA::At<#era> for #all where #bounds {
                type Layout = #variant #argument;

                #[inline]
                fn narrow(self) -> #SCHEMA::Result<#variant #argument> {
                    #(#checks)*
                    #OK(#variant { #(#names: #narrowed),* })
                }

                #[inline]
                fn widen(era: #variant #argument) -> Self {
                    Self { #(#names: #widened,)* #(#absent: #defaults),* }
                }
            }

            #SCHEMA::__era_type!([#parameter] [#bounds] #variant #argument, #all, #axis, #era #imports);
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
