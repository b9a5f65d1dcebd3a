//! The reader of an enum: one `match` as far as numbers tell the variants apart, and then a chain
//! that asks each of the others in turn.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::emit::{read_packed, write_packed};
use crate::layout::emit::read;
use crate::layout::emit::scope::Scope;
use crate::layout::model::{Enum, Field, Numbered, Variant};
use crate::paths::{ERR, NONE, OK, PRIVATE, SCHEMA, SOME};
use crate::syntax::{Repr, VersionSet};

pub(super) fn read(enumeration: &Enum) -> TokenStream {
    let whole = &enumeration.whole;
    let magic = whole.fields.iter().map(|magic| magic.read(whole, magic.present));
    let pick = match (&enumeration.repr, enumeration.numbered()) {
        (Some(repr), _) => by_discriminant(enumeration, repr),
        (None, Some(numbered)) => by_magic(enumeration, &numbered),
        (None, None) => chain(enumeration, 0, &quote!(#PRIVATE::no_variant_fits(__start))),
    };
    let mut body = quote!(#((#magic)?;)* let __start = #SCHEMA::Source::offset(__source); #pick);
    if enumeration.bare_number().is_none() {
        body = read_packed(&whole.packing, &body);
    }
    let prologue = read::prologue(whole);
    quote!(#prologue #body)
}

fn by_discriminant(enumeration: &Enum, repr: &Repr) -> TokenStream {
    let form = repr.integer_form();
    let arms = enumeration.variants.iter().map(|variant| {
        let number = enumeration.number_of(variant);
        let (is_open, value) =
            (is_open(enumeration, variant, variant.present), fields(enumeration, variant));
        quote!(_ if __number == #number && #is_open => #value,)
    });
    quote! {
        let __number = <#form as #SCHEMA::repr::IntegerForm>::read_number(__source)?;
        match () { #(#arms)* _ => #ERR(#PRIVATE::unknown_number(__number, __start)) }
    }
}

fn by_magic(enumeration: &Enum, Numbered { form, numbers }: &Numbered) -> TokenStream {
    let mut arms = TokenStream::new();
    for (variant, numbers) in enumeration.variants.iter().zip(numbers) {
        let picks = numbers.iter().map(|(versions, number)| {
            let (number, is_open) =
                (Literal::i128_unsuffixed(*number), is_open(enumeration, variant, versions));
            (number, is_open)
        });
        let (numbers, tests): (Vec<_>, Vec<_>) = picks.unzip();
        let value = fields(enumeration, variant);
        arms.extend(if let [test] = &tests[..] {
            quote!(#(#numbers)* if #test => #value,)
        } else {
            quote!(#(#numbers)|* if #((__number == #numbers && #tests))||* => #value,)
        });
    }

    let unknown = quote!(#PRIVATE::unknown_number(__number, __start));
    let (checkpoint, otherwise) = if numbers.len() < enumeration.variants.len() {
        let rest = chain(enumeration, numbers.len(), &unknown);
        (
            quote!(let __checkpoint = #PRIVATE::Checkpoint::new(__source);),
            quote!({ __checkpoint.rewind(__source)?; #rest }),
        )
    } else {
        (TokenStream::new(), quote!(#ERR(#unknown)))
    };
    let form = form.integer_form();
    quote! {
        #checkpoint
        let __number = #PRIVATE::read_magic::<#form>(__source)?;
        match __number { #arms _ => #otherwise }
    }
}

/// Asks the variants from the place `first` on, and gives the `error` if none fits.
fn chain(enumeration: &Enum, first: usize, error: &TokenStream) -> TokenStream {
    let links = enumeration.variants.iter().enumerate().skip(first).map(|(place, variant)| {
        let mut fits = is_open(enumeration, variant, variant.present);
        if let Some(magic) = &variant.magic {
            let mut write = magic.write(&variant.body, variant.present);
            if let Some(packing) = magic.packing() {
                write = write_packed(packing, &write);
            }
            fits.extend(quote!(&& #PRIVATE::take_magic(__source, |__sink| { #write })?));
        }
        if let Some(Field { ty, .. }) = variant.id_field() {
            let ids = variant.ids.iter().map(|ids| {
                let [start, end] = [ids.start(), ids.end()].map(|id| Literal::i128_unsuffixed(*id));
                quote!(#start..=#end)
            });
            let peek = read_packed(&variant.body.packing, &quote!(#PRIVATE::peek::<#ty>(__source)));
            fits.extend(quote!(&&::core::matches!({ #peek }?, #(#ids)|*)));
        }
        let value = fields(enumeration, variant);
        if enumeration.commits(place) {
            return quote!(if #fits { #value } else);
        }
        quote! {
            if let #SOME(__value) = #PRIVATE::try_variant(__source, |__source| {
                if #fits { (#value).map(#SOME) } else { #OK(#NONE) }
            })? { #OK(__value) } else
        }
    });
    quote!(#(#links)* { #ERR(#error) })
}

/// A test for whether the version is one of `versions`, and the variant's guards hold.
fn is_open(enumeration: &Enum, variant: &Variant, versions: VersionSet) -> TokenStream {
    let whole = &enumeration.whole;
    let exists = whole.axis.test(versions, whole.axis.all()).unwrap_or_else(|| quote!(true));
    let guards = variant.guards.iter().map(|guard| Scope::Reading.evaluate(whole, &guard.test));
    quote!((#exists) #(&& #guards)*)
}

/// Reads what follows the variant's magic. It gives a `Result`.
fn fields(enumeration: &Enum, variant: &Variant) -> TokenStream {
    let (name, version) = (variant.name(), &enumeration.whole.axis.variable);
    let body = &variant.body;
    let read = if body.fields.is_empty() && body.asserts.is_empty() {
        let value = body.value();
        quote!(#SCHEMA::Result::<Self>::Ok(#value))
    } else {
        let fields = read::fields(body);
        quote! {
            #SCHEMA::Source::field(
                __source,
                #name,
                #[cfg_attr(not(debug_assertions), inline(always))]
                |__source| { #fields },
            )
        }
    };
    quote!({
        #PRIVATE::note_variant::<Self, _>(__source, #name, || Self::__variants(#version));
        #read
    })
}
