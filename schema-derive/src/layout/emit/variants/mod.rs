//! `Wire` for an enum.

mod describe;
mod read;
mod write;

use proc_macro2::TokenStream;
use quote::quote;

use super::scope::Scope;
use super::{footprint, imports, sample};
use crate::emit::{Assertion, Depth, ImplGenerics, WireImpl, footprint_constants};
use crate::layout::model::{Enum, Layout, Variant};
use crate::paths::{FOOTPRINT, NONE, OPTION, PRIVATE, SCHEMA, SOME};
use crate::syntax::{Packing, Repr};

/// All but `drop_kept`.
pub(super) fn wire(enumeration: &Enum) -> WireImpl {
    WireImpl {
        footprints: footprint_constants(false, |depth| footprint(enumeration, depth)),
        packing: enumeration.whole.packing.clone(),
        read: read::read(enumeration),
        write: write::write(enumeration),
        shape: describe::shape(enumeration),
        sample: sample(enumeration),
        drop_kept: TokenStream::new(),
    }
}

/// A function that tells which variants a version has.
pub(super) fn helpers(enumeration: &Enum) -> TokenStream {
    let Layout { axis, .. } = &enumeration.whole;
    let subject = enumeration.whole.subject();
    let ImplGenerics { parameters, bounds } = subject.impl_generics();
    let path = &axis.path;
    let names = enumeration.variants.iter().map(Variant::name);
    // A trace asks only whether a variant has an id, so any number will do.
    let by_version = (0..axis.len()).map(|version| {
        enumeration.by_place(|variant| {
            if variant.present.has(version) { quote!(#SOME(0)) } else { quote!(#NONE) }
        })
    });
    let count = enumeration.variants.len();
    quote! {
        impl #parameters #subject #bounds {
            #[inline]
            fn __variants(version: #path) -> #PRIVATE::Variants {
                const IDS: &[[#OPTION<u32>; #count]] = &[#(#by_version),*];
                let ids = &IDS[#SCHEMA::Version::index(version)];
                #PRIVATE::Variants { names: &[#(#names),*], ids, has_other: false }
            }
        }
    }
}

impl Enum {
    /// The form of the discriminant, if the enum is nothing but that number in the order of what
    /// holds it. It then needs no byte boundary among bits, like any other integer.
    fn bare_number(&self) -> Option<&Repr> {
        let repr = self.repr.as_ref().filter(|_| self.whole.fields.is_empty())?;
        let has_no_order = match self.whole.packing {
            Packing::Inherited => true,
            Packing::Bits(_) => false,
            _ => repr.integer_bits() == Some(u8::BITS),
        };
        has_no_order.then_some(repr)
    }

    /// The discriminant of a variant.
    fn number_of(&self, Variant { ident, .. }: &Variant) -> TokenStream {
        let subject = self.whole.subject();
        quote!((#subject::#ident as i128))
    }
}

/// The form holds each discriminant.
pub(super) fn assertions(enumeration: &Enum) -> Vec<Assertion> {
    let Some(form) = enumeration.repr.as_ref().map(Repr::integer_form) else { return Vec::new() };
    let form = quote!(<#form as #SCHEMA::repr::IntegerForm>);
    let fits = |variant: &Variant| {
        let number = enumeration.number_of(variant);
        Assertion {
            holds: quote!(#form::MIN <= #number && #number <= #form::MAX),
            blamed: variant.ident.span(),
            message: "the enum's `repr` cannot hold this discriminant; widen it",
        }
    };
    enumeration.variants.iter().map(fits).collect()
}

fn footprint(enumeration: &Enum, depth: Depth) -> TokenStream {
    let whole = &enumeration.whole;
    let head = footprint::of_fields(whole, depth);
    if let Some(bits) = enumeration.repr.as_ref().and_then(Repr::integer_bits) {
        return quote!(#head.then(&#FOOTPRINT::bits(#bits)));
    }
    let variants = enumeration.by_place(|variant| {
        let magic = if variant.magic.is_some() { quote!(BYTES) } else { quote!(NOTHING) };
        let fields = footprint::of_fields(&variant.body, depth);
        let versions = whole.axis.mask(variant.present);
        quote!(#FOOTPRINT::#magic.then(&#fields).variant(#versions))
    });
    let is_bit_packed = whole.packing.is_bits();
    quote!(#FOOTPRINT::choice(#head, #is_bit_packed, &#variants))
}

pub(super) fn footprint_checks(enumeration: &Enum) -> TokenStream {
    let mut checks: TokenStream =
        enumeration.variants.iter().map(|variant| footprint::checks(&variant.body)).collect();
    if checks.is_empty() {
        return checks;
    }
    let whole = &enumeration.whole;
    checks.extend(footprint::check_told(
        whole,
        whole.axis.all(),
        &footprint(enumeration, Depth::Checked),
    ));
    quote!({ #checks })
}

fn sample(enumeration: &Enum) -> TokenStream {
    let whole = &enumeration.whole;
    let imports = imports::for_reading(whole, &quote!(__read_arguments.clone()));
    let fits = enumeration.by_place(|variant| {
        let tests = variant.guards.iter().map(|guard| Scope::Sampling.evaluate(whole, &guard.test));
        quote!(true #(&& #tests)*)
    });
    let values = enumeration.variants.iter().enumerate().map(|(place, variant)| {
        let value = sample::fields(&variant.body);
        quote!(#place => { #value })
    });
    let version = &whole.axis.variable;
    let invent = quote! {
        let __fits = { #imports #fits };
        #PRIVATE::sample_variant(__sampler, Self::__variants(#version).ids, &__fits, |__sampler, __place| {
            match __place { #(#values)* _ => #NONE }
        })
    };
    sample::around(whole, true, &invent)
}
