//! The struct of one era, or the one that all eras share.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::{GenericArgument, Ident, PathArguments, Type, Visibility};

use super::field_types::{has_eras_name, is_built_in, type_name};
use crate::emit::snake_case;
use crate::layout::emit::docs;
use crate::layout::model::{Field, FieldKind, Layout};
use crate::paths::PRIVATE;
use crate::syntax::Repr;

pub(super) struct EraStruct<'a> {
    pub(super) layout: &'a Layout,
    /// The era's place on the axis. `None` for the struct that all eras share.
    pub(super) index: Option<usize>,
    /// The name of the module that holds it.
    pub(super) module: Ident,
    pub(super) present: Vec<EraField<'a>>,
    pub(super) absent: Vec<&'a Field>,
}

pub(super) struct EraField<'a> {
    pub(super) field: &'a Field,
    pub(super) ty: EraType<'a>,
}

/// How a field's type in one era comes from its declared one.
pub(super) enum EraType<'a> {
    Same,
    /// The field changes its width, and has this integer type in the era.
    Integer(&'a Ident),
    /// It is the declared type's era variant or, if that has none, the type itself.
    Variant,
}

impl<'a> EraType<'a> {
    fn of(field: &'a Field, era: usize) -> Self {
        let changes_width = field.reprs.arm_count() > 1
            && matches!(field.kind, FieldKind::Value)
            && field.conversion.is_none()
            && !field.spelling.is_optional;
        match field.reprs.at(era).and_then(Repr::primitive) {
            Some(integer) if changes_width => Self::Integer(integer),
            _ if is_built_in(&field.ty) => Self::Same,
            _ => Self::Variant,
        }
    }
}

impl<'a> EraStruct<'a> {
    pub(super) fn all(layout: &'a Layout) -> Vec<Self> {
        if is_shared(layout) {
            return vec![Self::new(layout, None)];
        }
        (0..layout.axis.len()).map(|era| Self::new(layout, Some(era))).collect()
    }

    fn new(layout: &'a Layout, index: Option<usize>) -> Self {
        // Where the eras share a struct, the first has the same fields as any other.
        let era = index.unwrap_or(0);
        let (present, absent): (Vec<_>, Vec<_>) =
            layout.stored().partition(|field| field.present.has(era));
        let present = present
            .into_iter()
            .map(|field| EraField { field, ty: EraType::of(field, era) })
            .collect();
        let module = match index {
            Some(era) => snake_case(&layout.axis.names[era]),
            None => format_ident!("every_era"),
        };
        Self { layout, index, module, present, absent }
    }

    pub(super) fn is_shared(&self) -> bool {
        self.index.is_none()
    }

    /// An expression for the era's place on the axis.
    pub(super) fn era(&self) -> TokenStream {
        if let Some(index) = self.index { quote!(#index) } else { quote!(ERA) }
    }

    pub(super) fn parameter(&self) -> Option<TokenStream> {
        self.is_shared().then(|| quote!(const ERA: usize))
    }

    /// What a shared struct demands of `ERA`: that each field's type exists in it.
    pub(super) fn bounds(&self, hidden_module: &TokenStream) -> TokenStream {
        let mut bounds = TokenStream::new();
        if !self.is_shared() {
            return bounds;
        }
        let fields = quote!(<() as #hidden_module::Fields>);
        for EraField { field, ty } in &self.present {
            if matches!(ty, EraType::Variant) {
                let name = type_name(field);
                let has_eras = has_eras_name(field);
                bounds
                    .extend(quote!(#fields::#name: #PRIVATE::InEveryEra<#fields::#has_eras, ERA>,));
            }
        }
        bounds
    }

    pub(super) fn declaration(&self) -> TokenStream {
        let module = &self.module;
        let doc = self.doc();
        let ident = &self.layout.ident;
        let parameter = self.parameter();
        let bounds = self.bounds(&quote!(super));
        let fields = self.present.iter().map(|field| self.field_declaration(field));
        quote! {
            pub mod #module {
                #doc
                #[derive(Clone, Debug, PartialEq)]
                pub struct #ident<#parameter> where #bounds { #(#fields),* }
            }
        }
    }

    fn field_declaration(&self, EraField { field, ty }: &EraField) -> TokenStream {
        let ty = match ty {
            EraType::Same => field.ty.to_token_stream(),
            EraType::Integer(primitive) => quote!(#primitive),
            EraType::Variant => {
                let alias = type_name(field);
                let era = self.era();
                quote!(super::#alias<#era>)
            }
        };
        let doc = field.attributes.doc();
        let form = docs::of_era_field(self.layout, field, self.index);
        let vis = two_modules_in(&field.vis);
        let ident = &field.ident;
        quote!(#[doc = #doc] #form #vis #ident: #ty)
    }

    /// rustdoc never sees a shared struct, so that gets no doc.
    fn doc(&self) -> Option<TokenStream> {
        let era = &self.layout.axis.names[self.index?];
        let layout_doc = self.layout.attributes.doc();
        let summary = layout_doc.split("\n\n").next().unwrap_or_default();
        let nested = "Where a field's type is a layout, the field holds that layout's variant of the same era.";
        let doc = format!("{summary}\n\nIt has the fields and widths of `{era}`. {nested}");
        Some(quote!(#[doc = #doc]))
    }
}

/// Whether all eras share one struct.
pub(super) fn is_shared(layout: &Layout) -> bool {
    let is_alike_in_all = |field: &Field| {
        field.present == layout.axis.all()
            && matches!(field.kind, FieldKind::Value)
            && field.reprs.arm_count() == 1
            && field.reprs.values().all(Repr::is_flat)
            && cannot_contain_its_owner(&field.ty)
    };
    !layout.has_imports() && !layout.axis.is_for_rustdoc && layout.stored().all(is_alike_in_all)
}

/// A layout can contain itself through a list or a box, and the bounds of a shared struct would
/// then go round in a circle. Any type with a type argument might be such a container.
fn cannot_contain_its_owner(ty: &Type) -> bool {
    match ty {
        Type::Array(array) => cannot_contain_its_owner(&array.elem),
        Type::Path(ty) => ty.path.segments.iter().all(|segment| match &segment.arguments {
            PathArguments::AngleBracketed(list) => {
                list.args.iter().all(|argument| matches!(argument, GenericArgument::Const(_)))
            }
            other => other.is_none(),
        }),
        _ => false,
    }
}

/// The visibility that reaches as far as `vis`, for an item that lies two modules further in.
fn two_modules_in(vis: &Visibility) -> TokenStream {
    let restricted = match vis {
        Visibility::Public(_) => return quote!(#vis),
        Visibility::Inherited => return quote!(pub(in super::super)),
        Visibility::Restricted(restricted) => restricted,
    };
    let segments = restricted.path.segments.iter().map(|segment| &segment.ident);
    let path: Vec<_> = segments.filter(|name| *name != "self").collect();
    if path.first().is_some_and(|first| *first == "crate") {
        quote!(#vis)
    } else {
        quote!(pub(in super::super #(::#path)*))
    }
}
