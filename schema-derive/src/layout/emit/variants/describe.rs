//! The model of an enum: a number with names, a choice by an id, or else alternatives.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::layout::emit::{imports, shape};
use crate::layout::model::{Enum, Field, Numbered, Variant};
use crate::paths::{MODEL, NONE, PRIVATE, SCHEMA, SOME, VEC};
use crate::syntax::Repr;

pub(super) fn shape(enumeration: &Enum) -> TokenStream {
    let whole = &enumeration.whole;
    let variants = match (&enumeration.repr, as_choice(enumeration)) {
        (Some(repr), _) => number(enumeration, repr),
        (None, Some(numbered)) => choice(enumeration, &numbered),
        (None, None) => alternatives(enumeration),
    };
    let is_all = whole.fields.is_empty() && enumeration.repr.is_none() && whole.is_big.is_none();
    if is_all || enumeration.bare_number().is_some() {
        return variants;
    }

    // A magic needs a layout to lie in, and so do a chosen order and a number with one of its own.
    let mut additions = shape::additions(whole);
    additions.extend(quote! {
        let __variants = #PRIVATE::describe_part(__packing, |__packing| { #variants });
        #PRIVATE::add_field(&mut __fields, "value", "", #MODEL::Role::Value, __packing, __variants);
    });
    additions.extend(whole.is_big.as_ref().map(shape::order_chosen_by));
    if whole.has_imports() {
        // The variants see the arguments of the layout that was put around them.
        let bodies: Vec<_> = enumeration.variants.iter().map(|variant| &variant.body).collect();
        let imports = imports::described(whole, &bodies);
        let names = whole.imports.read.list.iter().map(|import| Field::name_of(&import.ident));
        additions.extend(
            quote!(#PRIVATE::pass_arguments(&mut __fields, #imports, #NONE, &[#(#names),*]);),
        );
    }
    shape::of_additions(whole, &additions)
}

/// The numbers of the variants, if they alone pick one and serve as ids.
fn as_choice(enumeration: &Enum) -> Option<Numbered> {
    let numbered = enumeration.numbered()?;
    let is_id = |number: &i128| u32::try_from(*number).is_ok();
    let bits = numbered.form.integer_bits().map(|bits| bits as usize);
    let bits = bits.or(numbered.form.letters().map(|letters| letters * 8))?;
    let is_choice = bits <= u32::BITS as usize
        && numbered.numbers.len() == enumeration.variants.len()
        && numbered.numbers.iter().all(|numbers| numbers.values().all(is_id))
        && enumeration.variants.iter().all(|variant| variant.guards.is_empty());
    is_choice.then_some(numbered)
}

/// A list with what `element` gives for each variant that the version has.
fn list(enumeration: &Enum, element: impl Fn(usize, &Variant) -> TokenStream) -> TokenStream {
    let axis = &enumeration.whole.axis;
    let additions = enumeration.variants.iter().enumerate().map(|(place, variant)| {
        let element = element(place, variant);
        axis.only_in(variant.present, axis.all(), quote!(__list.push(#element);))
    });
    quote!({ let mut __list = #VEC::new(); #(#additions)* __list })
}

fn width(form: &Repr) -> TokenStream {
    let form = form.integer_form();
    quote!(<#form as #SCHEMA::repr::IntegerForm>::WIDTH)
}

fn number(enumeration: &Enum, repr: &Repr) -> TokenStream {
    let names = list(enumeration, |_, variant| {
        let (name, number) = (variant.name(), enumeration.number_of(variant));
        quote!(#MODEL::Named::new(#name, #number))
    });
    let width = width(repr);
    quote!(#MODEL::Shape::Integer { width: #width, meaning: #MODEL::Meaning::Names(#names) })
}

/// The fields that the model has of any enum.
fn head(enumeration: &Enum) -> TokenStream {
    let whole = &enumeration.whole;
    let (name, doc, packed) =
        (whole.ident.to_string(), whole.attributes.doc(), whole.packing.is_bits());
    quote!(name: #name, doc: #doc, packed: #packed)
}

/// The variant as a layout, with what `first` adds in front of its fields.
fn layout_of(variant: &Variant, first: Option<&TokenStream>) -> TokenStream {
    let body = &variant.body;
    let additions = shape::additions(body);
    let layout = shape::of_additions(body, &quote!(#first #additions));
    let packing = body.packing.model();
    quote!(#PRIVATE::describe_part(#packing, |__packing| { #layout }))
}

fn choice(enumeration: &Enum, Numbered { form, numbers }: &Numbered) -> TokenStream {
    let axis = &enumeration.whole.axis;
    let arms = list(enumeration, |place, variant| {
        let (name, doc) = (variant.name(), variant.body.attributes.doc());
        let ids =
            numbers[place].map(|number| Literal::i128_unsuffixed(*number)).map(|id| quote!(#id));
        let id = axis.select(&ids, variant.present);
        let shape = if variant.body.fields.is_empty() {
            quote!(#NONE)
        } else {
            let layout = layout_of(variant, None);
            quote!(#SOME(#layout))
        };
        quote!(#PRIVATE::arm_of_variant(#name, #doc, #id, __packing, #shape))
    });
    let (head, width) = (head(enumeration), width(form));
    quote!(#MODEL::Shape::Choice { #head, id: #width, arms: #arms })
}

fn alternatives(enumeration: &Enum) -> TokenStream {
    let variants = list(enumeration, |_, variant| {
        let body = &variant.body;
        let (name, doc) = (variant.name(), body.attributes.doc());
        let conditions = variant.guards.iter().map(|guard| guard.test.text());
        let magic = variant.magic.as_ref().zip(body.orders.last());
        let magic =
            magic.map(|(magic, order)| shape::add_field(body, order, magic, variant.present));
        let has_magic = magic.is_some();
        let layout = layout_of(variant, magic.as_ref());
        let ids = variant.ids.iter().map(|ids| {
            let (first, last) = (ids.start(), ids.end());
            quote!(#first..=#last)
        });
        quote! {
            #PRIVATE::alternative(#name, #doc, &[#(#conditions),*], #has_magic, &[#(#ids),*], #layout)
        }
    });
    let head = head(enumeration);
    quote!(#MODEL::Shape::Alternatives { #head, variants: #variants })
}
