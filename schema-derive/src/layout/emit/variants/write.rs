//! The writer of an enum, which refuses a variant that a reader would not pick.

use proc_macro2::TokenStream;
use quote::quote;

use crate::emit::write_packed;
use crate::layout::emit::scope::Scope;
use crate::layout::emit::write;
use crate::layout::model::{Enum, Exclusion};
use crate::paths::{ERR, OK, PRIVATE, SCHEMA};

pub(super) fn write(enumeration: &Enum) -> TokenStream {
    let prologue = write::prologue(&enumeration.whole);
    let arms = (0..enumeration.variants.len()).map(|place| arm(enumeration, place));
    quote!(#prologue match self { #(#arms)* })
}

fn arm(enumeration: &Enum, place: usize) -> TokenStream {
    let (whole, variant) = (&enumeration.whole, &enumeration.variants[place]);
    let body = &variant.body;

    let mut statements = TokenStream::new();
    for magic in &whole.fields {
        let write = magic.write(whole, magic.present);
        statements.extend(quote!((#write)?;));
    }
    if let Some(repr) = &enumeration.repr {
        let (form, number) = (repr.integer_form(), enumeration.number_of(variant));
        statements
            .extend(quote!(<#form as #SCHEMA::repr::IntegerForm>::write_number(#number, __sink)?;));
    }
    if let Some(magic) = &variant.magic {
        let write = magic.write(body, variant.present);
        let write = magic.packing().map_or(write.clone(), |packing| write_packed(packing, &write));
        statements.extend(quote!(({ #write })?;));
    }
    if body.fields.is_empty() && body.asserts.is_empty() {
        statements.extend(quote!(#OK(())));
    } else {
        let (name, fields) = (variant.name(), write_packed(&body.packing, &write::fields(body)));
        statements.extend(quote!(#SCHEMA::Sink::field(__sink, #name, |__sink| { #fields })));
    }
    if enumeration.bare_number().is_none() {
        statements = write_packed(&whole.packing, &statements);
    }

    let (pattern, this, refusals) = (body.value(), write::this(body), refusals(enumeration, place));
    let write = write::on_trial(body, enumeration.may_be_mistaken(place), statements);
    quote!(#pattern => { #this #refusals #write })
}

/// Refuses the variant where its version, its guards or those of an earlier one rule it out.
fn refusals(enumeration: &Enum, place: usize) -> TokenStream {
    let (whole, variant) = (&enumeration.whole, &enumeration.variants[place]);
    let axis = &whole.axis;
    let mut refusals = TokenStream::new();
    if let Some(exists) = axis.test(variant.present, axis.all()) {
        let name = variant.name();
        refusals.extend(quote!(if !(#exists) { return #ERR(#PRIVATE::no_id(#name)); }));
    }
    refusals
        .extend(variant.guards.iter().map(|guard| guard.enforce(whole, Scope::Writing, &quote!())));

    for (earlier, rival) in enumeration.variants[..place].iter().enumerate() {
        if enumeration.exclusion(earlier, place) == Exclusion::ByGuards {
            let name = rival.name();
            let holds = rival
                .guards
                .iter()
                .map(|guard| Scope::Writing.view(whole, &guard.test).or(&quote!(false)));
            let refusal =
                quote!(if true #(&& #holds)* { return #ERR(#PRIVATE::taken_for(#name)); });
            refusals.extend(axis.only_in(rival.present, variant.present, refusal));
        }
    }
    refusals
}
