//! The rules for an enum.

use crate::layout::model::{Enum, Exclusion, Variant};
use crate::syntax::Mistakes;

pub(in crate::layout) fn enumeration(enumeration: &Enum, mistakes: &mut Mistakes) {
    let whole = &enumeration.whole;
    super::layout(whole, mistakes);
    if let Some(word) = &whole.borrowed {
        mistakes.add(word, "`borrowed` goes on a struct");
    }
    if enumeration.variants.is_empty() {
        mistakes.add(&whole.ident, "an enum without variants has no value to read; add one");
    }
    let needs_trial =
        (0..enumeration.variants.len()).any(|place| enumeration.may_be_mistaken(place));
    if whole.packing.is_bits() && (enumeration.rewinds() || needs_trial) {
        let message = "among bits a reader cannot go back; give all variants a magic of one type, or each a `pre_assert`";
        mistakes.add(&whole.ident, message);
    }

    for (place, variant) in enumeration.variants.iter().enumerate() {
        super::layout(&variant.body, mistakes);
        if variant.magic.is_some() && !variant.ids.is_empty() {
            mistakes.add(&variant.ident, "a variant has a `magic` or `ids`; keep one");
        } else if variant.present.is_empty() {
            mistakes.add(
                &variant.ident,
                "no version has this variant; widen its versions, or remove it",
            );
        } else if enumeration.repr.is_some() {
            has_only_its_discriminant(variant, mistakes);
        } else {
            can_be_reached(enumeration, place, mistakes);
        }
    }
}

fn has_only_its_discriminant(variant: &Variant, mistakes: &mut Mistakes) {
    if variant.magic.is_some() || !variant.guards.is_empty() {
        let message = "the enum's `repr` picks a variant by its discriminant; remove that, or this variant's directives";
        mistakes.add(&variant.ident, message);
    }
}

fn can_be_reached(enumeration: &Enum, place: usize, mistakes: &mut Mistakes) {
    let variant = &enumeration.variants[place];
    let earlier = &enumeration.variants[..place];
    let is_bare =
        |variant: &Variant| variant.body.fields.is_empty() && variant.body.asserts.is_empty();

    // binrw would read it from no bytes, and leave the unknown magic to whatever follows.
    let takes_the_rest =
        variant.magic.is_none() && variant.guards.is_empty() && variant.ids.is_empty();
    if takes_the_rest && is_bare(variant) && earlier.iter().any(|other| other.magic.is_some()) {
        let advice = "give it a field that keeps it, as in `Unknown(u8)`";
        mistakes.add(&variant.ident, format!("this variant would lose an unknown magic; {advice}"));
    }

    let always_fits = |(index, other): &(usize, &Variant)| {
        let starts_alike = other.magic.is_none() || other.has_magic_of(variant);
        let is_excluded = enumeration.exclusion(*index, place) == Exclusion::Certain;
        is_bare(other) && other.guards.is_empty() && starts_alike && !is_excluded
    };
    if let Some((_, rival)) = earlier.iter().enumerate().find(always_fits) {
        let advice = "give each a `magic` or a `pre_assert` of its own, or give the enum a `repr`";
        let message = format!(
            "`{}` would always be read in the place of this variant; {advice}",
            rival.name()
        );
        mistakes.add(&variant.ident, message);
    }
}
