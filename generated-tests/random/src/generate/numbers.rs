//! Inventing the forms of integers and lengths.

use super::{Generator, Spot};
use crate::model::{BYTE, Length, Number, Numbers, Width};

/// The sizes that a length in bytes must hold, so that it refuses few values.
const USUAL_SIZES: Numbers = 1..=60;
const USUAL_COUNTS: Numbers = 1..=3;
const ANY_LENGTH: Numbers = i32::MIN as i128..=u32::MAX as i128;
/// What the form of an id or a tag may hold.
const ANY_ID: Numbers = 0..=u32::MAX as i128;
/// The ids and tags in use.
pub(super) const USUAL_IDS: Numbers = 0..=7;

impl Generator<'_> {
    /// A form that holds all of `needed`, and nothing beyond `allowed`.
    pub(super) fn number(&mut self, spot: Spot, needed: &Numbers, allowed: &Numbers) -> Number {
        let holds = |outer: &Numbers, inner: &Numbers| {
            outer.contains(inner.start()) && outer.contains(inner.end())
        };
        // Now and then bytes get a form that needs bits, to see it refused.
        let in_bits = spot.is_among_bits || self.dice.one_in(80);
        loop {
            let number = self.any_number(in_bits);
            if holds(&number.range(), needed) && holds(allowed, &number.range()) {
                return number;
            }
        }
    }

    pub(super) fn size_form(&mut self, spot: Spot) -> Number {
        self.number(spot, &USUAL_SIZES, &ANY_LENGTH)
    }

    pub(super) fn count_form(&mut self, spot: Spot) -> Number {
        self.number(spot, &USUAL_COUNTS, &ANY_LENGTH)
    }

    pub(super) fn id_form(&mut self, spot: Spot) -> Number {
        self.number(spot, &USUAL_IDS, &ANY_ID)
    }

    /// The length of a list or a blob.
    pub(super) fn length(&mut self, spot: Spot) -> Length {
        if self.reads_to_end(spot) {
            Length::ToEnd
        } else if self.dice.one_in(6) {
            Length::Exactly(self.dice.count(1..=3))
        } else {
            Length::Stored(self.count_form(spot))
        }
    }

    pub(super) fn reads_to_end(&mut self, spot: Spot) -> bool {
        self.dice.one_in(if spot.is_at_end { 2 } else { 7 })
    }

    fn any_number(&mut self, in_bits: bool) -> Number {
        if self.dice.one_in(8) {
            let base = self.unbiased_number(in_bits);
            return Number::Offset(Box::new(base), self.dice.pick(&[-1, 1, -3]));
        }
        self.unbiased_number(in_bits)
    }

    fn unbiased_number(&mut self, in_bits: bool) -> Number {
        use Width::{Centred, Signed, Unsigned};
        if self.dice.one_in(4) {
            let bits = self.dice.pick(&[8, 14, 16, 28, 32, 64]);
            return self.dice.pick(&[
                Number::Leb128(Unsigned(bits)),
                Number::Leb128(Unsigned(bits)),
                Number::Leb128(Signed(bits)),
                Number::Zigzag(Signed(bits)),
                Number::SignedLeb128(Signed(bits)),
                Number::Vlq(Unsigned(bits)),
            ]);
        }
        if self.dice.one_in(10) {
            return self.shortest(in_bits);
        }
        let bits = if in_bits && !self.dice.one_in(4) {
            let widest = self.dice.pick(&[7, 13, 64]);
            self.dice.bits(1..=widest)
        } else {
            BYTE * self.dice.pick(&[1, 1, 1, 2, 2, 3, 4, 5, 8])
        };
        Number::Fixed(self.dice.weighted(&[
            (5, Unsigned(bits)),
            (2, Signed(bits)),
            (1, Centred(bits)),
        ]))
    }

    fn shortest(&mut self, in_bits: bool) -> Number {
        let (index, tiers): (u32, &[u32]) = if in_bits {
            self.dice.pick(&[
                (2, &[6, 14, 30][..]),
                (1, &[2, 7]),
                (1, &[3, 11]),
                (2, &[1, 4, 9, 16]),
            ])
        } else {
            self.dice.pick(&[(BYTE, &[8, 16][..]), (BYTE, &[8, 24, 32])])
        };
        let tiers = tiers.iter().copied().map(Width::Unsigned).collect();
        Number::Shortest { index: Width::Unsigned(index), tiers }
    }
}
