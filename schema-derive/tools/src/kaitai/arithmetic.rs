//! Kaitai expressions that give the same number in every language.
//!
//! Kaitai's compiler takes the result of any operator to have 32 bits, and Java, C++ and Rust cut
//! it to those. So each operand and each result is cast to 64 bits. JavaScript ignores casts and
//! counts in floats, which are exact up to 53 bits as long as no bitwise operator is used.

use std::fmt;
use std::ops::RangeInclusive;

use actionwire_schema::{Error, Result};

use super::refusal;

/// The bits of the integers that JavaScript holds exactly.
pub(super) const EXACT_BITS: u32 = 53;

/// An expression for a signed 64-bit number, which needs no brackets around it.
#[derive(Clone)]
pub(super) struct Term(String);

impl Term {
    /// The number that an attribute or an instance holds.
    pub(super) fn of(path: impl fmt::Display) -> Self {
        Self(format!("{path}.as<s8>"))
    }

    /// `then` where `test` holds, and `otherwise` elsewhere.
    pub(super) fn either(test: &str, then: impl Into<Self>, otherwise: impl Into<Self>) -> Self {
        Self::of(format_args!("({test} ? {} : {})", then.into(), otherwise.into()))
    }

    pub(super) fn apply(&self, operator: &str, right: impl Into<Self>) -> Self {
        Self::of(format_args!("({self} {operator} {})", right.into()))
    }

    pub(super) fn plus(&self, right: impl Into<Self>) -> Self {
        self.apply("+", right)
    }

    pub(super) fn minus(&self, right: impl Into<Self>) -> Self {
        self.apply("-", right)
    }

    pub(super) fn times(&self, right: impl Into<Self>) -> Self {
        self.apply("*", right)
    }

    /// The languages round a negative quotient differently, so this number must not be negative.
    pub(super) fn over(&self, right: impl Into<Self>) -> Self {
        self.apply("/", right)
    }

    /// C++ takes a remainder in 32 bits, so both numbers must fit those.
    pub(super) fn modulo(&self, right: impl Into<Self>) -> Self {
        self.apply("%", right)
    }

    /// The test that `self COMPARISON right` holds.
    pub(super) fn is(&self, comparison: &str, right: impl Into<Self>) -> String {
        format!("{self} {comparison} {}", right.into())
    }

    /// The expression for the same number in Kaitai's type `name`.
    pub(super) fn cast(&self, name: &str) -> String {
        format!("{}.as<{name}>", self.0.trim_end_matches(".as<s8>"))
    }
}

impl From<i128> for Term {
    fn from(number: i128) -> Self {
        match number {
            // These take the type of the other operand.
            0..=127 => Self(number.to_string()),
            ..0 => Self::of(format_args!("({number})")),
            _ => Self::of(number),
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A whole number that has been read, for later attributes to refer to.
#[derive(Clone)]
pub(super) struct Operand {
    /// The attribute or instance that holds it.
    pub(super) path: String,
    pub(super) magnitude: Magnitude,
    pub(super) bounds: Bounds,
}

/// The least and the greatest value that a number can have.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) least: i128,
    pub(super) greatest: i128,
}

impl Bounds {
    pub(super) fn of(range: RangeInclusive<i128>) -> Self {
        Self { least: *range.start(), greatest: *range.end() }
    }

    pub(super) fn lie_in(self, range: RangeInclusive<i128>) -> bool {
        range.contains(&self.least) && range.contains(&self.greatest)
    }

    pub(super) fn are_exact(self) -> bool {
        self.lie_in(-(1 << EXACT_BITS)..=1 << EXACT_BITS)
    }

    /// The bounds of what `join` makes of two numbers, if it has its extremes where they have theirs.
    pub(super) fn joined(self, other: Self, join: fn(i128, i128) -> i128) -> Self {
        let mut corners = [
            join(self.least, other.least),
            join(self.least, other.greatest),
            join(self.greatest, other.least),
            join(self.greatest, other.greatest),
        ];
        corners.sort_unstable();
        Self { least: corners[0], greatest: corners[3] }
    }
}

/// What a number needs in order to be the same in every language.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Magnitude {
    /// Every language has it as a 32-bit integer or less, so it needs nothing.
    Small,
    /// It needs a cast.
    Large,
    /// JavaScript may round it, and Java may show it as negative.
    Inexact,
}

impl Operand {
    pub(super) fn term(&self) -> Term {
        Term::of(&self.path)
    }

    /// The test that `self COMPARISON literal` holds.
    pub(super) fn is(&self, comparison: &str, literal: i128) -> Result<String> {
        let is_exact = literal.unsigned_abs() < 1 << EXACT_BITS;
        let asks_for_order = !matches!(comparison, "==" | "!=");
        if !is_exact || (asks_for_order && self.magnitude == Magnitude::Inexact) {
            return Err(inexact_comparison());
        }
        if self.magnitude == Magnitude::Small && i32::try_from(literal).is_ok() {
            return Ok(format!("{} {comparison} {literal}", self.path));
        }
        Ok(self.term().is(comparison, literal))
    }

    /// The test that `self COMPARISON other` holds.
    pub(super) fn compared_with(&self, comparison: &str, other: &Self) -> Result<String> {
        if self.magnitude == Magnitude::Inexact || other.magnitude == Magnitude::Inexact {
            return Err(inexact_comparison());
        }
        Ok(self.term().is(comparison, other.term()))
    }
}

pub(super) fn inexact_comparison() -> Error {
    refusal(format_args!("a comparison of numbers that have more than {EXACT_BITS} bits"))
}
