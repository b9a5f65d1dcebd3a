//! The reader, which has a `let` for each field and then builds the value.
//!
//! A derived field's variable is an `Option`, which is `None` in the versions that lack the field.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

use super::parts::choose_order;
use super::scope::Scope;
use super::verify::Verification;
use super::{imports, surround, tags};
use crate::emit::{read_packed, read_packed_blaming};
use crate::layout::model::{Assert, Code, Field, FieldKind, Layout, Order, Sight, Variable};
use crate::layout::runs::{PlacedRun, Runs};
use crate::paths::{NONE, OK, PRIVATE, SCHEMA, SOME};

pub(super) fn read(layout: &Layout) -> TokenStream {
    let prologue = prologue(layout);
    let fields = fields(layout);
    quote!(#prologue #fields)
}

/// What comes before any byte: the arguments, and what they decide.
pub(super) fn prologue(layout: &Layout) -> TokenStream {
    let imports = imports::for_reading(layout, &quote!(__read_arguments));
    let here = quote!(#SCHEMA::Source::offset(__source));
    let asserts = readers_own(&layout.pre_asserts)
        .map(|assert| assert.enforce(layout, Scope::Reading, &here));
    let order = choose_order(layout, Some(&layout.packing), layout.is_big.as_ref(), Scope::Reading);
    quote!(#imports #(#asserts)* #order)
}

/// Reads the fields of a struct or a variant, in its packing.
pub(super) fn fields(layout: &Layout) -> TokenStream {
    surround::read::around_layout(layout, in_its_packing(layout))
}

fn in_its_packing(layout: &Layout) -> TokenStream {
    let body = layout.by_order(|order| read_order(layout, order));
    let Some(index) = layout.actions else { return read_packed(&layout.packing, &body) };

    // Bits that are left over after an action most likely are a field that its layout lacks, so
    // the error names the action.
    let action = &layout.fields[index].ident;
    let version = &layout.axis.variable;
    let blamed = quote!(#PRIVATE::after_action(error, &__value.#action, #version));
    read_packed_blaming(&layout.packing, &body, &blamed)
}

fn readers_own(asserts: &[Assert]) -> impl Iterator<Item = &Assert> {
    asserts.iter().filter(|assert| assert.test.sight == Sight::Reader)
}

fn read_order(layout: &Layout, order: &Order) -> TokenStream {
    let runs = Runs::checked(layout, order);
    let verification = Verification::new(layout, order);
    let mut statements = verification.prologue();
    statements.extend(tags::declarations(layout));
    for field in layout.fields.iter().filter(|field| !field.is_derived()) {
        if !field.is_in_line(order) && !field.is_tagged() {
            let (ident, default) = (&field.ident, field.default_value(layout));
            statements.extend(quote!(let #ident = #default;));
        }
    }

    let mut closings = TokenStream::new();
    for (place, field) in layout.fields_in(order).into_iter().enumerate() {
        statements.extend(runs.read_place(layout, order, place));
        if field.is_in_line(order) {
            statements.extend(read_field(layout, order, field, runs.at(place), &verification));
            statements.extend(early_asserts(layout, order, field));
        }
        statements.extend(surround::read::after_place(layout, order, place));
        if let Some(run) = runs.at(place)
            && field.kind.is_length_of_rest()
        {
            let length = run.variable();
            let rest = format_ident!("__rest_{place}");
            statements.extend(quote!(let #rest = #PRIVATE::Rest::open(__source, #length)?;));
            closings.extend(quote!(#rest.close();));
        }
    }
    statements.extend(closings);
    statements.extend(runs.read_place(layout, order, runs.end));

    let value = layout.value();
    let ending = if verification.is_needed() {
        let checks = verification.checks();
        quote!(let __value = #value; #checks #OK(__value))
    } else {
        quote!(#OK(#value))
    };
    runs.around_reading(quote!(#statements #ending))
}

/// A variant's assertions, as soon as they have their fields. They may rule it out before a later
/// field runs into the end of the input, which would stop the search for the right variant.
fn early_asserts(layout: &Layout, order: &Order, field: &Field) -> TokenStream {
    let step = layout.step_of(field, order);
    let is_due = |assert: &&Assert| {
        let named = assert.codes().into_iter().flat_map(|code| layout.named_by(code));
        let steps: Vec<_> = named.map(|named| layout.step_of(named, order)).collect();
        let sees_only_fields =
            |code: &Code| code.mentions.iter().all(|mention| mention.variable == Variable::Field);
        assert.codes().into_iter().all(sees_only_fields) && steps.iter().max() == Some(&step)
    };
    let is_last = layout.steps(order).last().is_some_and(|(last, _)| last.ident == field.ident);
    if layout.variant.is_none() || is_last || layout.has_tagged() {
        return TokenStream::new();
    }
    let here = quote!(#SCHEMA::Source::offset(__source));
    let checks = readers_own(&layout.asserts).filter(is_due).map(|assert| {
        let names = assert.codes().into_iter().flat_map(|code| code.names(Variable::Field));
        let mut names: Vec<_> = names.collect();
        names.sort();
        names.dedup();
        // With references, as at the end, the test cannot consume a field.
        let check = assert.enforce(layout, Scope::Verifying, &here);
        quote!({ #(let #names = &#names;)* #check })
    });
    checks.collect()
}

/// The statements for a field. `run` is what the field speaks of, if it is the field of a run.
fn read_field(
    layout: &Layout,
    order: &Order,
    field: &Field,
    run: Option<&PlacedRun>,
    verification: &Verification,
) -> TokenStream {
    let versions = field.present & order.versions;
    if matches!(field.kind, FieldKind::Arrangement) {
        let (ident, default) = (&field.ident, field.default_value(layout));
        return quote!(let mut #ident = #default;);
    }
    // A transformed field is only its stored bytes, until all that speaks of them is read.
    let is_transformed = field.surround.transform.is_some();
    let variable = match run {
        None if is_transformed => field.helper("stored").into_token_stream(),
        Some(run) => run.variable(),
        None if matches!(field.kind, FieldKind::Constant(_)) => quote!(_),
        None => field.ident.to_token_stream(),
    };

    let mut read = match run.and_then(PlacedRun::read_padding) {
        Some(padding) => padding,
        None => field.read(layout, versions),
    };
    if let Some(packing) = field.packing() {
        let body = read_packed(packing, &read);
        read = quote!({ #body });
    }

    read = surround::read::around_field(layout, field, read);

    let mut before = choose_order(layout, field.packing(), field.is_big(), Scope::Reading);
    let start = field.start_variable();
    if field.surround.placement.is_some() {
        let block = field.helper("block");
        before.extend(quote!(let mut #block = #NONE;));
    }
    let is_noted = verification.covers(field) || (field.serves.is_some() && field.when.is_some());
    if field.is_filled(layout) || !field.asserts.is_empty() || field.serves.is_some() || is_noted {
        before.extend(quote!(let #start = #SCHEMA::Source::offset(__source);));
    }
    let mut present = if field.is_derived() { quote!(#SOME((#read)?)) } else { quote!((#read)?) };
    if is_noted {
        let taken = field.helper("taken");
        before.extend(quote!(let mut #taken = #NONE;));
        present = quote!({
            let __read = #present;
            #taken = #SOME(#start..#SCHEMA::Source::offset(__source));
            __read
        });
    }
    if let Some(when) = &field.when {
        let (name, holds) = (field.name(), when.holds(layout, Scope::Reading));
        let otherwise = if is_transformed {
            quote!(#NONE)
        } else {
            let otherwise = when.otherwise(layout, field, Scope::Reading).or(&quote!());
            quote!(let __otherwise = #otherwise; #PRIVATE::note_default(__source, #name, __otherwise))
        };
        present = quote!({
            let __holds = #holds;
            if #PRIVATE::note_when::<Self, _>(__source, #name, __holds) { #present } else { #otherwise }
        });
    }
    let absent = if field.is_derived() || is_transformed {
        quote!(#NONE)
    } else {
        field.default_value(layout)
    };
    let value = layout.axis.either(versions, order.versions, present, absent);

    let mut after = verification.keep(field);
    if !is_transformed {
        after.extend(asserts(layout, order, field));
    }
    quote!(#before let #variable = #value; #after)
}

/// The reader's assertions of a field that has just been read.
pub(super) fn asserts(layout: &Layout, order: &Order, field: &Field) -> TokenStream {
    let start = field.start_variable();
    let checks = readers_own(&field.asserts)
        .map(|assert| assert.enforce(layout, Scope::Reading, &quote!(#start)));
    checks.map(|check| layout.axis.only_in(field.present, order.versions, check)).collect()
}
