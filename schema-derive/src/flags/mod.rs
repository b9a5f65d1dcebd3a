//! `#[flags]`: from an enum of flags to its model.
//!
//! A flag may lie at another bit of the wire in each version. In a value it always has the same
//! bit, its *place*, so that the value means the same in every version.

mod emit;

use quote::format_ident;
use syn::{Data, DeriveInput, Ident, LitInt, Visibility};

use crate::paths::Expansion;
use crate::syntax::{Attributes, Axis, ByVersion, Claim, Mistakes, Setting};

/// The numbers of bits that a set of flags can have.
const WIDTHS: [u32; 4] = [u8::BITS, u16::BITS, u32::BITS, u64::BITS];

struct Flags<'a> {
    axis: &'a Axis,
    attributes: Attributes,
    vis: Visibility,
    ident: Ident,
    width: u32,
    /// The integer type of that width.
    storage: Ident,
    members: Vec<Flag>,
}

struct Flag {
    ident: Ident,
    attributes: Attributes,
    wire_bits: ByVersion<u32>,
    /// The same as they are written, for errors to point at.
    written_bits: ByVersion<LitInt>,
    place: u32,
}

pub(crate) fn expand(
    axis: &Axis,
    options: &[Setting],
    item: DeriveInput,
    mistakes: &mut Mistakes,
) -> Expansion {
    let DeriveInput { attrs, vis, ident, data, .. } = item;
    let width = match options {
        [only] => WIDTHS.into_iter().find(|bits| only.key == format!("u{bits}")),
        _ => None,
    };
    let (Some(width), Data::Enum(data)) = (width, data) else {
        mistakes.add(ident, "write `#[flags(Axis, u8)]`, or `u16`, `u32` or `u64`, on an enum");
        return Expansion::default();
    };
    let attributes = Attributes::sort(attrs, &[], mistakes);
    let storage = format_ident!("u{width}");
    let mut flags = Flags { axis, attributes, vis, ident, width, storage, members: Vec::new() };
    for variant in data.variants {
        flags.add(variant, mistakes);
    }
    Expansion::of_items(flags.emit())
}

impl Flags<'_> {
    fn add(&mut self, variant: syn::Variant, mistakes: &mut Mistakes) {
        let ident = variant.ident;
        let attributes = Attributes::sort(variant.attrs, &["bit"], mistakes);
        let written_bits = if let Some(bit) = attributes.single("bit", mistakes) {
            ByVersion::parse(bit, self.axis, mistakes).unwrap_or_default()
        } else {
            mistakes.add(&ident, "say which bit this is, as in `#[bit(0)]`");
            ByVersion::default()
        };
        let wire_bits = self.checked_bits(&ident, &written_bits, mistakes);
        let place = self.free_place(&wire_bits).unwrap_or_else(|| {
            mistakes
                .add(&ident, format!("there are more than {} flags; widen the type", self.width));
            0
        });
        self.members.push(Flag { ident, attributes, wire_bits, written_bits, place });
    }

    /// Reports the bits that lie outside the width, or that an earlier flag has.
    fn checked_bits(
        &self,
        flag: &Ident,
        written: &ByVersion<LitInt>,
        mistakes: &mut Mistakes,
    ) -> ByVersion<u32> {
        let width = self.width;
        let mut wire_bits = ByVersion::default();
        for (versions, number) in written.iter() {
            let Some(bit) = number.base10_parse().ok().filter(|bit| *bit < width) else {
                mistakes.add(number, format!("the bits of `u{width}` are 0 to {}", width - 1));
                continue;
            };
            let claim = Claim { noun: "bit", variant: flag, versions, number };
            for earlier in &self.members {
                claim.check_against(&earlier.ident, &earlier.written_bits, self.axis, mistakes);
            }
            wire_bits.push(versions, bit);
        }
        wire_bits
    }

    /// A place for one more flag. Its newest bit on the wire is best, since the newest version then
    /// need not move it. If an earlier flag has that place, it takes the highest that is free.
    fn free_place(&self, wire_bits: &ByVersion<u32>) -> Option<u32> {
        let is_free = |place: &u32| self.members.iter().all(|flag| flag.place != *place);
        let newest = (0..self.axis.len()).rev().find_map(|index| wire_bits.at(index).copied());
        newest.filter(is_free).or_else(|| (0..self.width).rev().find(is_free))
    }
}
