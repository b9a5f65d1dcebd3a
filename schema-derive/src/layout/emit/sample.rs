//! A layout's test values.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Expr;

use super::field::evaluated;
use super::tags;
use crate::layout::model::{Field, Kind, Layout};
use crate::paths::{NONE, PRIVATE, SCHEMA, SOME, VEC};
use crate::syntax::VersionSet;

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
    let dependents = layout.stored().filter_map(|field| dependent(layout, field));
    let body = quote! {
        #(#counts)*
        let __value = Self { #(#values),* };
        #(#dependents)*
        #SOME(__value)
    };
    let has_length = |field: &Field| {
        matches!(field.kind, Kind::LengthOfRest | Kind::Computed(_) | Kind::Tagged(_))
            || field.kind.is_length_of_run()
    };
    if layout.fields.iter().any(has_length) {
        let version = &axis.variable;
        return quote!(#PRIVATE::sample_fitting(__sampler, #version, |__sampler| { #body }));
    }
    quote!(#PRIVATE::sample_layout(__sampler, |__sampler| { #body }))
}

/// Sets a field of `__value` that depends on others.
fn dependent(layout: &Layout, field: &Field) -> Option<TokenStream> {
    let (ident, ty, version) = (&field.ident, &field.ty, &layout.axis.variable);
    let borrow = |ident: &syn::Ident| quote!(&__value.#ident);
    let present =
        layout.axis.test(field.present, layout.axis.all()).unwrap_or_else(|| quote!(true));
    let (applies, value) = match &field.kind {
        Kind::Computed(count) if field.sample.is_none() => {
            let count = evaluated(layout, count, borrow);
            let list = field.by_repr(layout, field.present, |repr| {
                let form = repr.form();
                quote!(#PRIVATE::sample_computed::<#form, #ty, _>(__sampler, #PRIVATE::count_from(#count), #version)?)
            });
            (present, list)
        }
        _ => {
            let holds = field.condition(layout, borrow)?;
            (quote!((#present) && !#holds), field.default_value(layout))
        }
    };
    Some(quote!(let __value = if #applies { Self { #ident: #value, ..__value } } else { __value };))
}

fn field_sample(layout: &Layout, field: &Field, versions: VersionSet) -> TokenStream {
    let (ty, version) = (&field.ty, &layout.axis.variable);
    if let Some(generator) = &field.sample {
        return call_generator(layout, generator, ty);
    }
    field.by_repr(layout, versions, |repr| {
        let stored = field.stored_as(layout, repr);
        match field.kind {
            Kind::Counted(count) => {
                let (form, count) = (repr.form(), &layout.fields[count].ident);
                quote!(#PRIVATE::sample_counted::<#form, #ty, _>(__sampler, #count, #version))
            }
            Kind::Computed(_) => quote!(#SOME(#SCHEMA::Listed::from_items(#VEC::new()))),
            Kind::Tags => tags::sample(layout, repr, versions),
            Kind::Tagged(_) => quote!(#PRIVATE::sample_tagged(__sampler, |__sampler| #stored::sample(__sampler, #version))),
            _ => quote!(#stored::sample(__sampler, #version)),
        }
    })
}
