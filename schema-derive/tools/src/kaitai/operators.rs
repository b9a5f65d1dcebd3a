//! Rust's operators as Kaitai expressions that give the same in every language.
//!
//! Each number has its bounds with it, which show whether some language could round or cut it.

use std::ops::RangeInclusive;

use super::arithmetic::{Bounds, Operand, Term, inexact_comparison};
use super::expression::Obstacle;

/// JavaScript's bitwise operators work on 32 bits, of which the highest is the sign.
const BITWISE: RangeInclusive<i128> = 0..=i32::MAX as i128;

#[derive(Clone)]
pub(super) enum Value {
    Test(String),
    Number(Number),
}

#[derive(Clone)]
pub(super) enum Number {
    Literal(i128),
    Field(Operand),
    Result(Term, Bounds),
}

impl Number {
    pub(super) fn term(&self) -> Term {
        match self {
            Self::Literal(number) => Term::from(*number),
            Self::Field(operand) => operand.term(),
            Self::Result(term, _) => term.clone(),
        }
    }

    pub(super) fn bounds(&self) -> Bounds {
        match self {
            Self::Literal(number) => Bounds::of(*number..=*number),
            Self::Field(Operand { bounds, .. }) | Self::Result(_, bounds) => *bounds,
        }
    }
}

impl Value {
    /// `TYPE::from(self)`, which loses nothing.
    pub(super) fn widened(self, type_name: &str) -> Result<Self, Obstacle> {
        range_of(type_name).ok_or(Obstacle::Unknown)?;
        Ok(match self {
            Self::Test(test) => {
                Self::Number(Number::Result(Term::either(&test, 1, 0), Bounds::of(0..=1)))
            }
            number @ Self::Number(_) => number,
        })
    }

    /// `self as TYPE`, if that is sure to lose nothing.
    pub(super) fn cast(self, type_name: &str) -> Result<Self, Obstacle> {
        let range = range_of(type_name).ok_or(Obstacle::Unknown)?;
        match &self {
            Self::Number(number) if !number.bounds().lie_in(range) => Err(Obstacle::Unknown),
            _ => self.widened(type_name),
        }
    }
}

/// The numbers that an integer type of Rust holds.
pub(super) fn range_of(type_name: &str) -> Option<RangeInclusive<i128>> {
    let (sign, size) = type_name.split_at_checked(1)?;
    let bits = match size {
        "8" | "16" | "32" | "64" => size.parse().ok()?,
        "size" => u64::BITS,
        _ => return None,
    };
    match sign {
        "u" => Some(0..=(1 << bits) - 1),
        "i" => Some(-(1 << (bits - 1))..=(1 << (bits - 1)) - 1),
        _ => None,
    }
}

pub(super) fn apply(left: Value, operator: &str, right: Value) -> Result<Value, Obstacle> {
    match (left, operator, right) {
        (Value::Test(left), "&&", Value::Test(right)) => {
            Ok(Value::Test(format!("({left}) and ({right})")))
        }
        (Value::Test(left), "||", Value::Test(right)) => {
            Ok(Value::Test(format!("({left}) or ({right})")))
        }
        (Value::Number(left), "==" | "!=" | "<=" | ">=" | "<" | ">", Value::Number(right)) => {
            compare(&left, operator, &right).map(Value::Test)
        }
        (Value::Number(left), _, Value::Number(right)) => {
            let (term, bounds) = calculate(&left, operator, &right).ok_or(Obstacle::Unknown)?;
            Ok(Value::Number(Number::Result(term, bounds)))
        }
        _ => Err(Obstacle::Unknown),
    }
}

fn compare(left: &Number, comparison: &str, right: &Number) -> Result<String, Obstacle> {
    Ok(match (left, right) {
        (Number::Field(left), Number::Field(right)) => left.compared_with(comparison, right)?,
        (Number::Field(left), Number::Literal(right)) => left.is(comparison, *right)?,
        (Number::Literal(left), Number::Field(right)) => right.is(mirrored(comparison), *left)?,
        _ if left.bounds().are_exact() && right.bounds().are_exact() => {
            left.term().is(comparison, right.term())
        }
        _ => return Err(inexact_comparison().into()),
    })
}

/// The comparison that says the same with its sides swapped.
fn mirrored(comparison: &str) -> &str {
    match comparison {
        "<" => ">",
        ">" => "<",
        "<=" => ">=",
        ">=" => "<=",
        symmetric => symmetric,
    }
}

/// What `<<` drops depends on a type that the model does not have, so that is not among them.
fn calculate(left: &Number, operator: &str, right: &Number) -> Option<(Term, Bounds)> {
    let (term, bounds) = (left.term(), left.bounds());
    let joined =
        |join| Some((term.apply(operator, right.term()), bounds.joined(right.bounds(), join)));
    match (operator, right) {
        ("+", _) => joined(i128::saturating_add),
        ("-", _) => joined(i128::saturating_sub),
        ("*", _) => joined(i128::saturating_mul),
        _ if !bounds.are_exact() => None,
        ("/", &Number::Literal(divisor @ 1..)) => Some(quotient(left, divisor)),
        ("%", &Number::Literal(divisor @ 1..)) => {
            let remainder = term.minus(quotient(left, divisor).0.times(divisor));
            let least = if bounds.least < 0 { 1 - divisor } else { 0 };
            Some((remainder, Bounds::of(least..=divisor - 1)))
        }
        (">>", &Number::Literal(bits @ 0..32)) if bounds.least >= 0 => {
            Some(quotient(left, 1 << bits))
        }
        ("&", _) if right.bounds().lie_in(BITWISE) => {
            Some((term.apply("&", right.term()), Bounds::of(0..=right.bounds().greatest)))
        }
        ("|" | "^", _) if bounds.lie_in(BITWISE) && right.bounds().lie_in(BITWISE) => {
            let greatest = (bounds.greatest + right.bounds().greatest).min(*BITWISE.end());
            Some((term.apply(operator, right.term()), Bounds::of(0..=greatest)))
        }
        _ => None,
    }
}

/// Rust rounds towards zero, and Kaitai's languages agree only on a number that is not negative.
fn quotient(dividend: &Number, divisor: i128) -> (Term, Bounds) {
    let (term, Bounds { least, greatest }) = (dividend.term(), dividend.bounds());
    let mut quotient = term.over(divisor);
    if least < 0 {
        let negated = |term| Term::from(0).minus(term);
        let of_negative = negated(negated(term.clone()).over(divisor));
        quotient = Term::either(&term.is("<", 0), of_negative, quotient);
    }
    (quotient, Bounds::of(least / divisor..=greatest / divisor))
}
