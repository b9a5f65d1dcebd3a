//! The variants of an enum, as a switch on the first one whose magic or id comes next, and whose
//! `pre_assert` holds.
//!
//! Kaitai cannot try a type and go back, so nothing but those may tell the variants apart.

use actionwire_schema::model::{Alternative, Packing, Shape, Width};
use actionwire_schema::{Error, Result};

use super::arithmetic::Term;
use super::exporter::Exporter;
use super::ksy::{Attribute, Case, UserType};
use super::layouts::has_undetermined_bytes;
use super::open_type::OpenType;
use super::phase::is_bits;
use super::refusal;

/// The instance that has the place of the variant in its enum, or -1.
const VARIANT: &str = "variant";

/// The instance that looks at the bytes where a magic may lie.
const AHEAD: &str = "ahead";

impl<'a> Exporter<'a> {
    /// Adds the `body`, which is the variant with its magic.
    pub(super) fn add_alternatives(
        &mut self,
        variants: &'a [Alternative],
        packing: Packing,
        open: &mut OpenType,
    ) -> Result<()> {
        if variants.iter().any(|variant| variant.is_version) {
            return Err(refusal("a version that the data gives"));
        }
        if !open.phase.is_boundary() || is_bits(packing) {
            return Err(refusal("among bits, variants that no id tells apart"));
        }
        let mut cases = Vec::new();
        let mut tests = Vec::new();
        for (number, (place, variant)) in (0..).zip(variants.iter().enumerate()) {
            let blame = |error: Error| error.in_field(variant.name);
            check_is_picked(variant, &variants[place + 1..]).map_err(blame)?;
            let mut test = test_for(variant);
            for condition in &variant.conditions {
                test =
                    format!("({test}) and ({})", open.scope.condition(condition).map_err(blame)?);
            }
            let type_name = self
                .type_of(&variant.shape, variant.name, packing, open.phase, &open.passed)
                .map_err(blame)?;
            cases.push(Case { value: Some(number), type_name });
            tests.push((number, test));
        }
        let length = |one: &Alternative| if one.ids.is_empty() { one.magic.len() } else { 1 };
        if let Some(longest @ 1..) = variants.iter().map(length).max() {
            let type_name = self.share(&format!("next_{longest}_bytes"), next_bytes(longest));
            let ahead = Attribute::new(AHEAD).with("pos", "_io.pos").with("type", type_name);
            open.definition.instances.push(ahead);
        }

        let mut picked = Term::from(-1);
        for (number, test) in tests.into_iter().rev() {
            picked = Term::either(&test, i128::from(number), picked);
        }
        open.compute(VARIANT, picked.cast("s4"));
        self.add_switch("body", VARIANT, cases, open);
        Ok(())
    }
}

/// Refuses a variant that only a trial would pick.
fn check_is_picked(variant: &Alternative, later: &[Alternative]) -> Result<()> {
    if let Shape::Layout { fields, .. } = &variant.shape
        && !variant.magic.is_empty()
        && fields.first().is_some_and(has_undetermined_bytes)
    {
        return Err(refusal(format_args!("a variant's magic that is {}", Packing::Undetermined)));
    }
    if !variant.ids.is_empty() && !starts_with_a_byte(&variant.shape) {
        return Err(refusal("`ids` of another type than `u8`"));
    }
    let is_unmarked =
        variant.magic.is_empty() && variant.ids.is_empty() && variant.conditions.is_empty();
    let is_rival = |other: &&Alternative| {
        let Alternative { magic, ids, conditions, .. } = variant;
        is_unmarked
            || (other.magic == *magic && other.ids == *ids && other.conditions == *conditions)
    };
    match later.iter().find(is_rival) {
        Some(rival) => {
            Err(refusal(format_args!("a variant that only a trial tells from `{}`", rival.name)))
        }
        None => Ok(()),
    }
}

fn starts_with_a_byte(shape: &Shape) -> bool {
    const BYTE: Width = Width::unsigned(u8::BITS);
    matches!(shape.parts().first(), Some(Shape::Integer { width: BYTE, .. }))
}

/// A type with the next `length` bytes, as far as the input goes.
fn next_bytes(length: usize) -> UserType {
    let byte =
        |place| Attribute::new(format!("byte{place}")).with("type", "u1").with("if", "not _io.eof");
    UserType { seq: (0..length).map(byte).collect(), ..UserType::default() }
}

/// The test that the variant's magic, or one of its ids, comes next.
fn test_for(Alternative { magic, ids, .. }: &Alternative) -> String {
    if !ids.is_empty() {
        let ranges = ids.iter().map(|ids| {
            format!("({AHEAD}.byte0 >= {} and {AHEAD}.byte0 <= {})", ids.start(), ids.end())
        });
        return format!("({})", ranges.collect::<Vec<_>>().join(" or "));
    }
    let test = |(place, byte)| format!("{AHEAD}.byte{place} == {byte}");
    let tests: Vec<_> = magic.iter().enumerate().map(test).collect();
    if tests.is_empty() { "true".into() } else { tests.join(" and ") }
}
