//! `Layout`, `Visit`, and the dropping of kept bytes.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::actions;
use crate::layout::model::{Construction, Example, Field, FieldKind, Item, Layout};
use crate::paths::{NONE, OPTION, PRIVATE, SCHEMA, SOME, VEC};
use crate::syntax::Repr;
use crate::visit;

pub(super) fn layout_impl(layout: &Layout) -> TokenStream {
    let head = layout.subject().implements(&quote!(#SCHEMA::Layout));
    let path = &layout.axis.path;
    let mut members = quote!(type Version = #path;);
    if let Some(index) = layout.actions {
        members.extend(actions::schemas(&layout.fields[index]));
    }
    if layout.has_imports() {
        members.extend(quote!(
            const __HAS_IMPORTS: bool = true;
        ));
    }
    if !layout.unconfirmed.is_empty() {
        let notes = &layout.unconfirmed;
        members.extend(quote!(const UNCONFIRMED: &'static [&'static str] = &[#(#notes),*];));
    }
    if layout.sizes.arm_count() > 0 {
        members.extend(declared_size(layout));
    }
    if !layout.examples.is_empty() {
        members.extend(examples(layout));
    }
    quote!(#head { #members })
}

fn declared_size(layout: &Layout) -> TokenStream {
    let axis = &layout.axis;
    let path = &axis.path;
    let version = &axis.variable;
    let pattern = layout.value();
    let fields = (!matches!(layout.construction, Construction::Variants))
        .then(|| quote!(let #pattern = self;));
    let sizes = layout.sizes.map(|size| quote!(#SOME(#size))).or(axis, quote!(#NONE));
    let size = axis.select(&sizes, axis.all());
    quote! {
        const __STATES_ITS_SIZE: bool = true;

        #[inline]
        #[allow(unused_variables)]
        fn declared_size(&self, #version: #path) -> #OPTION<usize> {
            #fields
            #size
        }
    }
}

fn examples(Layout { axis, examples, .. }: &Layout) -> TokenStream {
    let path = &axis.path;
    let additions = examples.iter().map(|Example { versions, bytes, value }| {
        let versions = versions.iter().map(|index| axis.value(index));
        let bytes = Literal::byte_string(bytes);
        quote!(#PRIVATE::add_example(&mut __all, &[#(#versions),*], #bytes, #value);)
    });
    quote! {
        #[inline]
        fn examples() -> #VEC<#SCHEMA::Example<#path, Self>> {
            let mut __all = #VEC::new();
            #(#additions)*
            __all
        }
    }
}

/// Runs the statements that `for_field` gives, with each field of `self` as a mutable reference.
fn for_each_field(
    item: &Item,
    for_field: impl Fn(&Layout, &Field) -> Option<TokenStream>,
) -> TokenStream {
    let mut code = TokenStream::new();
    for layout in item.bodies() {
        let (mut members, mut statements) = (Vec::new(), TokenStream::new());
        for field in layout.stored() {
            let Some(statement) = for_field(layout, field) else { continue };
            let (member, variable) = (&field.member, field.helper("field"));
            members.push(quote!(#member: #variable));
            statements.extend(statement);
        }
        if !members.is_empty() {
            let path = layout.path();
            code.extend(quote! {
                #[allow(irrefutable_let_patterns)]
                if let #path { #(#members,)* .. } = self { #statements }
            });
        }
    }
    code
}

pub(super) fn visit_impl(item: &Item) -> TokenStream {
    let whole = item.whole();
    let visits = for_each_field(item, |layout, field| {
        let variant = layout.variant.iter().map(|variant| format!("{}.", Field::name_of(variant)));
        let name = variant.collect::<String>() + &field.name();
        let variable = field.helper("field");
        let visit = visit::member(&layout.ident, &name, &quote!(#variable));
        Some(quote!(#visit;))
    });
    let bodies = item.bodies();
    let types = bodies.iter().flat_map(|layout| layout.stored()).map(|field| &field.ty);
    visit::implementation(whole.subject(), types, &visits)
}

/// The body of `Wire::drop_kept`.
pub(super) fn drop_kept(item: &Item) -> TokenStream {
    for_each_field(item, drop_kept_in)
}

/// A statement that resets a kept field, or what is kept inside any other.
fn drop_kept_in(layout: &Layout, field: &Field) -> Option<TokenStream> {
    let variable = field.helper("field");
    if field.spelling.is_kept {
        let default = field.default_value(layout);
        return Some(quote!(*#variable = #default;));
    }

    // What is kept lies in the value, so any of the field's forms can drop it.
    let stored = field.stored_as(layout, field.reprs.values().last()?);
    if field.surround.transform.is_some() {
        let transformed = field.as_transformed();
        let pattern =
            if field.spelling.is_optional { quote!(#SOME(__packed)) } else { quote!(__packed) };
        return Some(
            quote!(if let #pattern = #variable { #transformed::drop_stored(__packed, #stored::drop_kept); }),
        );
    }
    let is_plain_integer = Repr::is_primitive(&field.ty) && field.reprs.values().all(Repr::is_flat);
    match &field.kind {
        FieldKind::Value if is_plain_integer || field.conversion.is_some() => None,
        FieldKind::Value | FieldKind::Picked(_) | FieldKind::Tagged(_) => {
            Some(quote!(#stored::drop_kept(#variable);))
        }
        kind if kind.is_list() => Some(
            quote!(#SCHEMA::Listed::items_mut(#variable).iter_mut().for_each(#stored::drop_kept);),
        ),
        _ => None,
    }
}
