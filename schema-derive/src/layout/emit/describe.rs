//! What a layout says about itself: its shape, test values, sizes and examples.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Expr;
use syn::ext::IdentExt;

use super::foreign;
use crate::layout::directives::Side;
use crate::layout::model::{Example, Field, Kind, Layout};
use crate::paths::{MODEL, NONE, OPTION, PRIVATE, SCHEMA, SOME, VEC};
use crate::syntax::{Repr, VersionSet};

pub(super) fn shape(layout: &Layout) -> TokenStream {
    let axis = &layout.axis;
    let packing =
        layout.directives.order_on(Side::Read).unwrap_or_else(|| layout.packing.clone()).model();
    let magic = layout.directives.get(Side::Read, "magic").map(|magic| {
        let (shape, bytes) = (opaque(&magic.tokens().to_string()), foreign::magic_bytes(layout));
        quote! {
            #PRIVATE::add_field(&mut __fields, ["magic", ""], #MODEL::Role::Derived, __packing, #shape);
            #PRIVATE::derive_field(&mut __fields, #MODEL::Derivation::Magic(#bytes));
        }
    });
    let steps = layout.orders.iter().flat_map(|order| layout.steps(order));
    let pushes =
        steps.filter(|(field, _)| !field.directives.is_computed()).map(|(field, versions)| {
            let push = add_field(layout, field, versions);
            axis.test(versions, axis.all())
                .map_or_else(|| push.clone(), |test| quote!(if #test { #push }))
        });
    let (name, doc, packed) =
        (layout.ident.to_string(), layout.attributes.doc(), layout.packing.is_bits());
    quote! {
        let (mut __fields, __packing) = (#VEC::new(), #packing);
        #magic
        #(#pushes)*
        #MODEL::Shape::Layout { name: #name, doc: #doc, packed: #packed, fields: __fields }
    }
}

fn add_field(layout: &Layout, field: &Field, versions: VersionSet) -> TokenStream {
    let (name, doc, role) = (field.name(), field.attributes.doc(), field.role());
    let packing = match field.directives.order_on(Side::Read) {
        Some(own) => own.model(),
        None if field.directives.has(&["is_big", "is_little"]) => {
            quote!(#MODEL::Packing::Undetermined)
        }
        None => quote!(__packing),
    };
    let derivation = match &field.kind {
        Kind::Count { lists, .. } => {
            let lists = lists.iter().map(|list| list.unraw().to_string());
            Some(quote!(CountOf(&[#(#lists),*])))
        }
        Kind::LengthOfRest => Some(quote!(LengthOfRest)),
        _ => None,
    };
    let derive = derivation
        .map(|how| quote!(#PRIVATE::derive_field(&mut __fields, #MODEL::Derivation::#how);));
    let shape = field_shape(layout, field, versions);
    quote! {
        #PRIVATE::add_field(&mut __fields, [#name, #doc], #role, #packing, #shape);
        #derive
    }
}

fn opaque(description: &str) -> TokenStream {
    quote!(#MODEL::Shape::Opaque { description: #description.into() })
}

fn field_shape(layout: &Layout, field: &Field, versions: VersionSet) -> TokenStream {
    let (version, ty) = (&layout.axis.variable, &field.ty);
    let keeps_its_form = field.directives.all().all(|entry| {
        ["temp", "calc", "try_calc", "assert", "big", "little", "is_big", "is_little"]
            .iter()
            .any(|name| entry.key == name)
    });
    if !keeps_its_form || (field.is_binrw() && !Repr::is_primitive(ty)) {
        let condition =
            field.directives.get(Side::Read, "if").map(|entry| format!(" if {}", entry.tokens()));
        return opaque(
            &(ty.to_token_stream().to_string().replace(' ', "") + &condition.unwrap_or_default()),
        );
    }
    let shape = field.by_repr(layout, versions, |repr| {
        let stored = field.stored_as(layout, repr);
        quote!(#stored::shape(#version))
    });
    if let Some(when) = &field.when {
        let condition = when.to_token_stream().to_string();
        return quote!(#MODEL::Shape::Conditional { condition: #condition, inner: ::std::boxed::Box::new(#shape) });
    }
    let Kind::Counted(count) = field.kind else { return shape };
    let (count, unlisted) = (layout.fields[count].name(), field.unlisted(layout, versions));
    quote! {
        #MODEL::Shape::List {
            extent: #MODEL::Extent::Counted { field: #count, unlisted: #unlisted },
            item: ::std::boxed::Box::new(#shape),
        }
    }
}

fn call_generator(layout: &Layout, generator: &Expr, ty: &impl ToTokens) -> TokenStream {
    let (axis, version) = (&layout.axis.path, &layout.axis.variable);
    quote! {{
        let generate: fn(&mut #SCHEMA::Sampler, #axis) -> #ty = #generator;
        #SOME(generate(__sampler, #version))
    }}
}

pub(super) fn sample(layout: &Layout) -> TokenStream {
    if let Some(generator) = &layout.sample {
        return call_generator(layout, generator, &quote!(Self));
    }
    let is_opaque = |field: &Field| field.is_binrw() || field.directives.has(&["assert", "if"]);
    let has_opaque_field = layout.fields.iter().any(|field| {
        if field.is_stored() {
            is_opaque(field) && field.sample.is_none()
        } else {
            field.directives.has(&["assert"])
        }
    });
    if has_opaque_field || layout.directives.has(&["assert", "pre_assert"]) {
        return quote!(#NONE);
    }
    let (axis, all) = (&layout.axis, layout.axis.all());
    let counts = layout.fields.iter().filter(|field| matches!(field.kind, Kind::Count { .. })).map(
        |field| {
            let (ident, unlisted) = (&field.ident, field.unlisted(layout, field.present));
            let length = field.by_repr(layout, field.present, |repr| {
                let form = repr.integer_form();
                quote!(#PRIVATE::sample_count::<#form>(__sampler, #unlisted))
            });
            let length = axis.either(field.present, all, length, quote!(#SOME(1)));
            quote!(let #ident = #length;)
        },
    );
    let values = layout.stored().map(|field| {
        let (ident, version, default) = (&field.ident, &axis.variable, field.default_value(layout));
        let Some(first) = field.present.iter().next() else { return quote!(#ident: #default) };
        let (mut present, elsewhere) = (field_sample(layout, field, field.present), field_sample(layout, field, VersionSet::one(first)));
        if field.when.is_some() {
            present = quote!(#PRIVATE::sample_unspoiled(__sampler, |__sampler| #present));
        }
        let first = axis.value(first);
        let absent = quote!(#PRIVATE::sample_absent(__sampler, #default, |__sampler| { let #version = #first; #elsewhere }));
        let value = axis.either(field.present, all, quote!((#present)?), absent);
        quote!(#ident: #value)
    });
    let resets = layout.stored().filter_map(|field| {
        let holds = field.condition(layout, |ident| quote!(&__value.#ident))?;
        let (ident, default) = (&field.ident, field.default_value(layout));
        let present = axis.test(field.present, all).map(|test| quote!((#test) &&));
        Some(quote!(let __value = if #present !#holds { Self { #ident: #default, ..__value } } else { __value };))
    });
    quote! {
        #PRIVATE::sample_layout(__sampler, |__sampler| {
            #(#counts)*
            let __value = Self { #(#values),* };
            #(#resets)*
            #SOME(__value)
        })
    }
}

fn field_sample(layout: &Layout, field: &Field, versions: VersionSet) -> TokenStream {
    let (ty, version) = (&field.ty, &layout.axis.variable);
    if let Some(generator) = &field.sample {
        return call_generator(layout, generator, ty);
    }
    field.by_repr(layout, versions, |repr| {
        if let Kind::Counted(count) = field.kind {
            let (form, count) = (repr.form(), &layout.fields[count].ident);
            return quote!(#PRIVATE::sample_counted::<#form, #ty, _>(__sampler, #count, #version));
        }
        let stored = field.stored_as(layout, repr);
        quote!(#stored::sample(__sampler, #version))
    })
}

pub(super) fn drop_kept(layout: &Layout) -> TokenStream {
    let drops = layout.stored().filter_map(|field| {
        let (ident, stored) = (&field.ident, field.stored_as(layout, field.reprs.values().last()?));
        let default = field.default_value(layout);
        match field.kind {
            _ if field.spelling.is_kept => Some(quote!(self.#ident = #default;)),
            Kind::Value if Repr::is_primitive(&field.ty) && field.reprs.values().all(Repr::is_flat) => None,
            Kind::Value => Some(quote!(#stored::drop_kept(&mut self.#ident);)),
            Kind::Counted(_) => Some(quote!(#SCHEMA::Listed::items_mut(&mut self.#ident).iter_mut().for_each(#stored::drop_kept);)),
            _ => None,
        }
    });
    drops.collect()
}

pub(super) fn layout_impl(layout: &Layout) -> TokenStream {
    let Layout { axis, ident, unconfirmed, .. } = layout;
    let (path, version) = (&axis.path, &axis.variable);
    let size = (!layout.sizes.0.is_empty()).then(|| {
        let idents = layout.stored().map(|field| &field.ident);
        let size = axis.select(
            &layout.sizes.map(|size| quote!(#SOME(#size))).or(axis, quote!(#NONE)),
            axis.all(),
        );
        quote! {
            #[inline]
            #[allow(unused_variables)]
            fn declared_size(&self, #version: #path) -> #OPTION<usize> {
                let Self { #(#idents),* } = self;
                #size
            }
        }
    });
    let examples = (!layout.examples.is_empty()).then(|| {
        let examples = layout.examples.iter().map(|Example { version, bytes, value }| {
            let (version, bytes) = (axis.value(*version), proc_macro2::Literal::byte_string(bytes));
            quote!(#PRIVATE::example(#version, #bytes, #value))
        });
        quote! {
            #[inline]
            fn examples() -> #VEC<#SCHEMA::Example<#path, Self>> {
                #VEC::from([#(#examples),*])
            }
        }
    });
    let unconfirmed = (!unconfirmed.is_empty())
        .then(|| quote!(const UNCONFIRMED: &'static [&'static str] = &[#(#unconfirmed),*];));
    quote! {
        #[automatically_derived]
        impl #SCHEMA::Layout for #ident {
            type Version = #path;
            #unconfirmed
            #size
            #examples
        }
    }
}
