//! The body of `Wire::sample`, which makes up a test value or gives `None`.
//!
//! It first picks the counts, so that lists which share one agree. Then it goes through the fields as
//! a reader does, so that each expression finds the values that it names.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{BinOp, Expr, ExprBinary, ExprLit, Ident, Lit, Type};

use super::scope::Scope;
use super::{hints, imports, own_code, surround, tags};
use crate::layout::model::{
    Code, Codec, Field, FieldKind, Layout, OpaqueRead, Origin, Sight, Variable, has_word,
};
use crate::paths::{DEFAULT, NONE, OK, PRIVATE, SCHEMA, SOME};
use crate::syntax::{Repr, VersionSet, type_inside};

pub(super) fn sample(layout: &Layout) -> TokenStream {
    // With these, fields that are each valid can make a value that is not.
    let may_be_refused = |field: &Field| {
        field.kind.is_length()
            || field.conversion.is_some()
            || field.is_opaque()
            || !field.surround.is_empty()
            || field.origin == Origin::Gaps
            || field.has_arguments()
            || field.codec != Codec::Ours
            || matches!(field.kind, FieldKind::Id(_) | FieldKind::Tags)
    };
    let may_be_refused = !layout.codes().is_empty() || layout.fields.iter().any(may_be_refused);
    around(layout, may_be_refused, &fields(layout))
}

/// Makes the method's body of `invent`, which gives an `Option` of the whole value.
pub(super) fn around(layout: &Layout, may_be_refused: bool, invent: &TokenStream) -> TokenStream {
    let (axis, version) = (&layout.axis.path, &layout.axis.variable);
    let invented = if let Some(generator) = &layout.sample {
        call_generator(layout, generator, &quote!(Self))
    } else if layout.has_imports() {
        // Without the arguments for writing, only the layout around this one can try the value.
        let write = if layout.imports.write.is_empty() {
            quote!(<Self as #PRIVATE::Importing<#axis>>::write_with(__value, __sink, #version, __is_told.then(|| __read_arguments.clone()), ()))
        } else {
            quote!(#OK(()))
        };
        quote!(#PRIVATE::sample_importing(__sampler, |__sampler| { #invent }, |__value, __sink, __is_told| #write))
    } else if may_be_refused {
        quote!(#PRIVATE::sample_fitting(__sampler, #version, |__sampler| { #invent }))
    } else {
        quote!(#PRIVATE::sample_layout(__sampler, |__sampler| { #invent }))
    };
    if layout.examples.is_empty() {
        return invented;
    }
    quote!(#PRIVATE::sample_or_example(__sampler, #version, |__sampler| #invented))
}

/// Statements that end in an `Option` of a struct or a variant.
pub(super) fn fields(layout: &Layout) -> TokenStream {
    let imports = imports::for_reading(layout, &quote!(__read_arguments.clone()));
    let counts = layout.fields.iter().filter(|field| matches!(field.kind, FieldKind::Count { .. }));
    let counts = counts.map(|count| pick_count(layout, count));
    let values = in_dependent_order(layout).into_iter().map(|field| {
        let Field { ident, ty, .. } = field;
        let value = value_in_any_version(layout, field);
        let fit = surround::sample::fit_number(layout, field);
        quote!(let #ident: #ty = #value; #fit)
    });
    let value = layout.value();
    quote!(#imports #(#counts)* #(#values)* #SOME(#value))
}

/// The expressions of a field that a reader runs.
pub(super) fn readers_codes(field: &Field) -> impl Iterator<Item = &Code> {
    field.codes().into_iter().filter(|code| code.sight != Sight::Writer)
}

/// The fields that need a value, each after those that it names, and otherwise as they are declared.
fn in_dependent_order(layout: &Layout) -> Vec<&Field> {
    let is_named = |field: &Field| {
        let others = layout.fields.iter().filter(|other| other.ident != field.ident);
        others.flat_map(readers_codes).any(|code| code.names_field(&field.ident))
    };
    let is_needed = |field: &&Field| field.is_stored() || (field.is_temporary() && is_named(field));
    let mut waiting: Vec<_> = layout.fields.iter().filter(is_needed).collect();
    let mut ordered = Vec::new();
    while !waiting.is_empty() {
        let is_ready = |field: &&Field| {
            let mut others = waiting.iter().filter(|other| other.ident != field.ident);
            !others.any(|other| readers_codes(field).any(|code| code.names_field(&other.ident)))
        };
        let next = waiting.iter().position(is_ready).unwrap_or(0);
        ordered.push(waiting.remove(next));
    }
    ordered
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
    let variable = count.helper("count");
    let unlisted = count.unlisted(layout, count.present);
    let picked = count.by_repr(layout, count.present, |repr| {
        let form = repr.integer_form();
        quote!(#PRIVATE::sample_count::<#form>(__sampler, #unlisted))
    });
    // A version that lacks the list is sometimes given one, to see it refused. One item will do.
    let length = layout.axis.either(count.present, layout.axis.all(), picked, quote!(#SOME(1)));
    quote!(let #variable = #length;)
}

/// A version that lacks the field mostly gets its default. Now and then it gets a value from the
/// first version that has the field, to see that refused.
fn value_in_any_version(layout: &Layout, field: &Field) -> TokenStream {
    let axis = &layout.axis;
    let default = field.default_value(layout);
    let Some(first_index) = field.present.iter().next() else { return default };

    let mut present = asserted(layout, field, value_in(layout, field, field.present));
    present = hints::with_hints(layout, field, present);
    if field.sample.is_none()
        && let Some(demanded) = demanded_value(layout, field)
    {
        let value = Scope::Sampling.evaluate(layout, &demanded);
        present = quote!(#SOME(#value));
    }
    // A spoiled value has to be refused. That of a temporary field is thrown away, and a missing one
    // is no fault where the condition follows it.
    let is_renewed = layout
        .fields
        .iter()
        .filter_map(|other| surround::sample::number_for(layout, other))
        .any(|number| number.ident == field.ident);
    if field.is_temporary()
        || is_renewed
        || field.when.as_ref().is_some_and(|when| !is_settled(layout, &when.test))
    {
        present = quote!(#PRIVATE::sample_unspoiled(__sampler, |__sampler| #present));
    }
    if layout.offset_of(field).is_some_and(|(_, rule)| rule.null.is_some()) {
        present = quote!(#PRIVATE::sample_tagged(__sampler, |__sampler| #present));
    }
    present = match &field.when {
        None if field.surround.is_trailing => {
            let earlier = layout.fields.iter().take_while(|other| other.ident != field.ident);
            let is_missing = earlier.filter(|other| other.surround.is_trailing).map(|other| {
                let (ident, exists) =
                    (&other.ident, axis.test(other.present, axis.all()).into_iter());
                quote!((#ident.is_none() #(&& (#exists))*))
            });
            quote!(if false #(|| #is_missing)* { #NONE } else { (#present)? })
        }
        None => quote!((#present)?),
        // A layout may contain itself under a condition, and then has to end without the field.
        Some(when) => {
            let holds = when.holds(layout, Scope::Sampling);
            let otherwise = when.otherwise(layout, field, Scope::Sampling).or(&quote!());
            quote!(if #holds { #PRIVATE::or_reject(#present, __sampler)? } else { #otherwise })
        }
    };

    let version = &axis.variable;
    let first = axis.value(first_index);
    let absent = if field.is_temporary()
        || matches!(field.kind, FieldKind::Calculated(_) | FieldKind::Arrangement)
    {
        default
    } else {
        let from_first = value_in(layout, field, VersionSet::one(first_index));
        quote!(#PRIVATE::sample_absent(__sampler, #default, |__sampler| { let #version = #first; #from_first }))
    };
    axis.either(field.present, axis.all(), present, absent)
}

/// Whether an expression keeps its value when the field that it decides on is changed. It may not if
/// it names what a writer calculates, here or in the layout that passes the arguments.
pub(super) fn is_settled(layout: &Layout, code: &Code) -> bool {
    let is_given = |named: &Field| named.is_stored() && !named.is_reconstructed();
    !code.names_any(Variable::Import) && layout.named_by(code).all(is_given)
}

/// `sample`, run until the assertions hold that speak of nothing but the field.
fn asserted(layout: &Layout, field: &Field, sample: TokenStream) -> TokenStream {
    let is_of_the_field = |code: &Code| {
        code.mentions
            .iter()
            .all(|mention| mention.variable == Variable::Field && mention.ident == field.ident)
    };
    let asserts = field.asserts.iter().filter(|assert| is_of_the_field(&assert.test));
    let tests: Vec<_> =
        asserts.map(|assert| Scope::Verifying.evaluate(layout, &assert.test)).collect();
    // To sample these again would run expressions that may consume other fields.
    let is_repeatable = matches!(field.kind, FieldKind::Value) && !field.has_arguments();
    if tests.is_empty() || !is_repeatable {
        return sample;
    }
    let Field { ident, ty, .. } = field;
    quote!(#PRIVATE::sample_asserted(__sampler, |__sampler| #sample, |#ident: &#ty| #OK(#(#tests)&&*)))
}

/// An `Option` of a value for the field, in one of `versions`.
fn value_in(layout: &Layout, field: &Field, versions: VersionSet) -> TokenStream {
    let ty = &field.ty;
    if let Some(generator) = &field.sample {
        return call_generator(layout, generator, ty);
    }
    let texts = hints::texts_for(layout, field);
    let by_reading =
        |read| quote!(#PRIVATE::sample_by_reading(__sampler, &[#(#texts),*], |__source| #read));
    let calculated = |code| {
        let value = Scope::Sampling.evaluate(layout, code);
        quote!(#SOME(#value))
    };

    match &field.kind {
        FieldKind::Arrangement => quote!(#SOME(#DEFAULT::default())),
        _ if field.surround.transform.is_some() => {
            let sample = field
                .by_repr(layout, versions, |repr| value_in_form(layout, field, repr, versions));
            let transformed = field.as_transformed();
            let wrap = field.spelling.is_optional.then(|| quote!(.map(#SOME)));
            quote!((#sample).map(#transformed::from_content) #wrap)
        }
        // Nothing will make the length follow the value, so the value is read from so many bytes.
        FieldKind::Value | FieldKind::ToEnd(_)
            if field.surround.length().is_some_and(|length| is_settled(layout, length))
                && surround::sample::number_for(layout, field).is_none() =>
        {
            by_reading(surround::read::bounded(layout, field, field.read(layout, versions)))
        }
        FieldKind::Calculated(code) => calculated(code),
        FieldKind::Opaque(opaque) => match &opaque.read {
            OpaqueRead::Calculated(code) => calculated(code),
            parsed @ OpaqueRead::Parsed { .. } => {
                // Each attempt may consume the values that it names.
                let copies = parsed.codes().into_iter().flat_map(|code| &code.mentions);
                let copies = copies.filter(|mention| mention.variable != Variable::Stream);
                let copies = copies.map(|mention| &mention.ident);
                let read = own_code::read(layout, field, parsed, Scope::Sampling);
                let read =
                    quote!({ #(let #copies = ::core::clone::Clone::clone(&#copies);)* #read });
                if let OpaqueRead::Parsed { count: Some(count), .. } = parsed
                    && count.mentions.is_empty()
                {
                    let count = Scope::Sampling.evaluate(layout, count);
                    let sample = quote!(#PRIVATE::sample_by_reading_many(__sampler, &[#(#texts),*], __count, |__source| #read));
                    return quote!({ let __count = #PRIVATE::count_from(#count); #sample });
                }
                let Some(item) = item_that_ends(field, parsed) else { return by_reading(read) };
                let (form, version) = (field.probed_form(layout, &item), &layout.axis.variable);
                quote!(#PRIVATE::sample_by_reading_items::<#form, #item, _, _>(__sampler, #version, |__source| #read))
            }
        },
        // Zeros suit a gap of any size. The tests see other bytes there when they alter a value's.
        FieldKind::Gap(gap) => {
            let size = Scope::Sampling.evaluate(layout, &gap.number.code);
            let is_fixed = gap.number.code.mentions.is_empty();
            quote!({
                let __size = #PRIVATE::count_from(#size);
                if !#is_fixed { #PRIVATE::sample_given_length(__sampler, __size, false)?; }
                #SOME(#DEFAULT::default())
            })
        }
        FieldKind::Value if !texts.is_empty() && !field.has_arguments() => {
            by_reading(field.read(layout, versions))
        }
        _ => {
            let sample = field
                .by_repr(layout, versions, |repr| value_in_form(layout, field, repr, versions));
            if !may_pass_a_text(layout, field) {
                return sample;
            }
            let read = field.read(layout, versions);
            quote!(#PRIVATE::sample_or_read(__sampler, |__sampler| #sample, |__source| #read))
        }
    }
}

/// Whether the field goes into the arguments of another, which may compare it with some text.
fn may_pass_a_text(layout: &Layout, field: &Field) -> bool {
    let is_plain = matches!(field.kind, FieldKind::Value) && !field.has_arguments();
    let arguments = layout.fields.iter().flat_map(|other| &other.arguments.read);
    let mut passed = arguments.flat_map(|arguments| &arguments.values);
    is_plain && !Repr::is_primitive(&field.ty) && passed.any(|code| code.names_field(&field.ident))
}

/// The type of the items, if the field is a list that binrw's `until` or `until_exclusive` reads.
fn item_that_ends(field: &Field, read: &OpaqueRead) -> Option<TokenStream> {
    let OpaqueRead::Parsed { code, .. } = read else { return None };
    let Expr::Call(call) = &code.function.as_ref()?.written else { return None };
    let Expr::Path(helper) = &*call.func else { return None };
    let name = &helper.path.segments.last()?.ident;
    let is_plain =
        field.codec == Codec::Either && code.arguments.is_none() && code.mapping.is_none();
    if !is_plain || (name != "until" && name != "until_exclusive") {
        return None;
    }
    Some(type_inside(&field.ty, "Vec")?.to_token_stream())
}

/// The value that an assertion demands of a number or an array, as in `sum == checksum(&bytes)`. Chance would
/// not find it.
fn demanded_value(layout: &Layout, field: &Field) -> Option<Code> {
    fn other_side(test: Expr, name: &Ident) -> Option<Expr> {
        let Expr::Binary(ExprBinary { left, op, right, .. }) = test else { return None };
        let is_the_field =
            |side: &Expr| matches!(side, Expr::Path(side) if side.path.is_ident(name));
        match op {
            BinOp::And(_) => other_side(*left, name).or_else(|| other_side(*right, name)),
            BinOp::Eq(_) if is_the_field(&left) && !has_word(&right, name) => Some(*right),
            BinOp::Eq(_) if is_the_field(&right) && !has_word(&left, name) => Some(*left),
            _ => None,
        }
    }

    let is_plain = matches!(field.kind, FieldKind::Value) && field.conversion.is_none();
    let is_integer = Repr::is_primitive(&field.ty);
    if !is_plain {
        return None;
    }
    let mut earlier = in_dependent_order(layout);
    earlier.truncate(earlier.iter().position(|other| other.ident == field.ident)?);
    let is_earlier = |named: &Field| earlier.iter().any(|other| other.ident == named.ident);
    let tests = field.asserts.iter().chain(&layout.asserts).map(|assert| &assert.test);
    tests.filter(|test| test.sight == Sight::Reader).find_map(|test| {
        let value = other_side(syn::parse2(test.runnable.clone()).ok()?, &field.ident)?;
        let mut code = Code { runnable: value.to_token_stream(), ..test.clone() };
        code.mentions.retain(|mention| has_word(&value, &mention.ident));
        // Other types can be compared with more than themselves.
        let has_its_type = match &value {
            Expr::Array(_) | Expr::Repeat(_) => matches!(field.ty, Type::Array(_)),
            Expr::Lit(ExprLit { lit: Lit::Float(_), .. }) => field.spelling.is_float,
            _ => is_integer,
        };
        // The field's own constant is left to the hints, which also try what must be refused.
        let is_hinted = is_integer && code.mentions.is_empty() && !test.owner.is_empty();
        let is_usable = has_its_type && !is_hinted && layout.named_by(&code).all(is_earlier);
        is_usable.then_some(code)
    })
}

fn value_in_form(layout: &Layout, field: &Field, repr: &Repr, versions: VersionSet) -> TokenStream {
    let (ty, version) = (&field.ty, &layout.axis.variable);
    let stored = field.stored_as(layout, repr);
    let pass = field.has_arguments().then(|| field.pass_for_reading(layout, Scope::Sampling));
    if let Some(length) = length(layout, field) {
        let form = field.form(layout, repr);
        let list = match pass {
            Some(_) => {
                quote!(#PRIVATE::sample_list_with::<#form, #ty, _>(__sampler, __length, #version, &__passed))
            }
            None => {
                quote!(#PRIVATE::sample_counted::<#form, #ty, _>(__sampler, __length, #version))
            }
        };
        let bound = field.has_inner_lists().then(|| {
            let count = quote!(#PRIVATE::count_from(__passed.count));
            quote!(#PRIVATE::sample_given_length(__sampler, #count, false)?;)
        });
        return quote!({ let __length = #length; #pass #bound #list });
    }
    if pass.is_some() {
        return quote!({ #pass #stored::sample_with(__sampler, #version, __passed) });
    }

    let sample = quote!(#stored::sample(__sampler, #version));
    if let Some(conversion) = &field.conversion {
        let decoder = conversion.decoder(field);
        return quote!(#PRIVATE::sample_converted(__sampler, |__sampler| #sample, #decoder));
    }
    match field.kind {
        FieldKind::Tags => tags::sample(layout, repr, versions),
        FieldKind::Tagged(_) => quote!(#PRIVATE::sample_tagged(__sampler, |__sampler| #sample)),
        _ => sample,
    }
}

/// An `Option` of the number of items to invent, if the field is a list.
fn length(layout: &Layout, field: &Field) -> Option<TokenStream> {
    match &field.kind {
        FieldKind::Counted(count) => {
            Some(layout.fields[*count].helper("count").into_token_stream())
        }
        FieldKind::Computed(code) if code.mentions.is_empty() && code.sight == Sight::Reader => {
            let count = Scope::Sampling.evaluate(layout, code);
            Some(
                quote!(#SOME(#PRIVATE::sample_fixed_length(__sampler, #PRIVATE::count_from(#count))?)),
            )
        }
        FieldKind::Computed(code) => {
            let may_spoil = is_settled(layout, code);
            let count = Scope::Sampling.evaluate(layout, code);
            Some(quote!({
                let __count = #PRIVATE::count_from(#count);
                #SOME(#PRIVATE::sample_given_length(__sampler, __count, #may_spoil)?)
            }))
        }
        FieldKind::ToEnd(_) => Some(
            quote!(#SOME(<#SCHEMA::repr::ToEnd as #SCHEMA::repr::Length>::sample_length(__sampler))),
        ),
        _ => None,
    }
}
