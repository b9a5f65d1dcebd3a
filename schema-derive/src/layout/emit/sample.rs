//! The body of `Wire::sample`, which makes up a test value or gives `None`.
//!
//! It first picks the counts, so that lists which share one agree. Then it samples each field by
//! itself. Last it sets the fields that an expression makes depend on others.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Expr;

use super::field::FieldScope;
use super::{hints, tags};
use crate::layout::model::{Field, FieldKind, Layout};
use crate::paths::{NONE, PRIVATE, SCHEMA, SOME, VEC};
use crate::syntax::VersionSet;

pub(super) fn sample(layout: &Layout) -> TokenStream {
    let invented = invent(layout);
    if layout.examples.is_empty() {
        return invented;
    }
    let version = &layout.axis.variable;
    quote!(#PRIVATE::sample_or_example(__sampler, #version, |__sampler| #invented))
}

fn invent(layout: &Layout) -> TokenStream {
    if let Some(generator) = &layout.sample {
        return call_generator(layout, generator, &quote!(Self));
    }
    if layout.directives.has(&["assert", "pre_assert"]) || layout.fields.iter().any(defies_sampling)
    {
        return quote!(#NONE);
    }
    let counts = layout.fields.iter().filter(|field| matches!(field.kind, FieldKind::Count { .. }));
    let counts = counts.map(|count| pick_count(layout, count));
    let idents = layout.stored().map(|field| &field.ident);
    let values = layout.stored().map(|field| value_in_any_version(layout, field));
    let corrections = layout.stored().filter_map(|field| set_dependent(layout, field));
    let body = quote! {
        #(#counts)*
        let __value = Self { #(#idents: #values),* };
        #(#corrections)*
        #SOME(__value)
    };
    // With these, fields that are each valid can make a value that is not.
    let may_be_refused = |field: &Field| {
        field.kind.is_length()
            || field.when.is_some()
            || matches!(field.kind, FieldKind::Computed(_) | FieldKind::Id(_) | FieldKind::Tags)
    };
    if layout.fields.iter().any(may_be_refused) {
        let version = &layout.axis.variable;
        quote!(#PRIVATE::sample_fitting(__sampler, #version, |__sampler| { #body }))
    } else {
        quote!(#PRIVATE::sample_layout(__sampler, |__sampler| { #body }))
    }
}

/// Whether only the author's code knows which values are valid, and the author gives none.
fn defies_sampling(field: &Field) -> bool {
    if field.is_stored() {
        field.sample.is_none() && (field.is_binrw() || field.directives.has(&["assert", "if"]))
    } else {
        field.directives.has(&["assert"])
    }
}

fn call_generator(layout: &Layout, generator: &Expr, ty: &impl ToTokens) -> TokenStream {
    let axis = &layout.axis.path;
    let version = &layout.axis.variable;
    quote! {{
        let generate: fn(&mut #SCHEMA::Sampler, #axis) -> #ty = #generator;
        #SOME(generate(__sampler, #version))
    }}
}

/// Declares the count's variable, in which `None` stands for no list.
fn pick_count(layout: &Layout, count: &Field) -> TokenStream {
    let ident = &count.ident;
    let unlisted = count.unlisted(layout, count.present);
    let picked = count.by_repr(layout, count.present, |repr| {
        let form = repr.integer_form();
        quote!(#PRIVATE::sample_count::<#form>(__sampler, #unlisted))
    });
    // A version that lacks the list is sometimes given one, to see it refused. One item will do.
    let length = layout.axis.either(count.present, layout.axis.all(), picked, quote!(#SOME(1)));
    quote!(let #ident = #length;)
}

/// A version that lacks the field mostly gets its default. Now and then it gets a value from the
/// first version that has the field, to see that refused.
fn value_in_any_version(layout: &Layout, field: &Field) -> TokenStream {
    let axis = &layout.axis;
    let default = field.default_value(layout);
    let Some(first_index) = field.present.iter().next() else { return default };

    let mut present = hints::with_hints(layout, field, value_in(layout, field, field.present));
    // A spoiled value has to be refused. If `when` fails, this one is dropped and so would not be.
    if field.when.is_some() {
        present = quote!(#PRIVATE::sample_unspoiled(__sampler, |__sampler| #present));
        // A layout may contain itself under a condition, and then has to end without the field.
        present = quote!(#present.or_else(|| #SOME(#default)));
    }
    let version = &axis.variable;
    let first = axis.value(first_index);
    let from_first = value_in(layout, field, VersionSet::one(first_index));
    let absent = quote!(#PRIVATE::sample_absent(__sampler, #default, |__sampler| { let #version = #first; #from_first }));
    axis.either(field.present, axis.all(), quote!((#present)?), absent)
}

/// An `Option` of a value for the field, in one of `versions`.
fn value_in(layout: &Layout, field: &Field, versions: VersionSet) -> TokenStream {
    let ty = &field.ty;
    let version = &layout.axis.variable;
    if let Some(generator) = &field.sample {
        return call_generator(layout, generator, ty);
    }
    field.by_repr(layout, versions, |repr| {
        let stored = field.stored_as(layout, repr);
        let sample = quote!(#stored::sample(__sampler, #version));
        match field.kind {
            FieldKind::Counted(count) => {
                let form = repr.form();
                let count = &layout.fields[count].ident;
                quote!(#PRIVATE::sample_counted::<#form, #ty, _>(__sampler, #count, #version))
            }
            FieldKind::Computed(_) => quote!(#SOME(#SCHEMA::Listed::from_items(#VEC::new()))),
            FieldKind::Tags => tags::sample(layout, repr, versions),
            FieldKind::Tagged(_) => quote!(#PRIVATE::sample_tagged(__sampler, |__sampler| #sample)),
            _ => sample,
        }
    })
}

/// Gives a list of `__value` the length that its `count` demands, or resets a field whose `when` fails.
fn set_dependent(layout: &Layout, field: &Field) -> Option<TokenStream> {
    let Field { ident, ty, .. } = field;
    let axis = &layout.axis;
    let version = &axis.variable;
    let is_present = axis.test(field.present, axis.all()).unwrap_or_else(|| quote!(true));
    let set_if = |test: TokenStream, value: TokenStream| quote!(let __value = if #test { Self { #ident: #value, ..__value } } else { __value };);
    if let FieldKind::Computed(count) = &field.kind
        && field.sample.is_none()
    {
        let count = FieldScope::Sampling.evaluate(layout, count);
        let list = field.by_repr(layout, field.present, |repr| {
            let form = repr.form();
            quote!(#PRIVATE::sample_computed::<#form, #ty, _>(__sampler, #PRIVATE::count_from(#count), #version)?)
        });
        return Some(set_if(is_present, list));
    }
    let holds = field.condition(layout, FieldScope::Sampling)?;
    Some(set_if(quote!((#is_present) && !#holds), field.default_value(layout)))
}
