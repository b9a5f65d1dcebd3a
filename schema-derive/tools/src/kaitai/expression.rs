//! The Rust expressions that mean the same in Kaitai: a flag, or two numbers and an operator.

use std::cell::Cell;

use actionwire_schema::{Error, Result};

use super::arithmetic::{Magnitude, Operand, Term};
use super::ksy::Attribute;
use super::names::{self, Names};
use super::refusal;

/// `<=` comes before `<`, which would match its start.
const COMPARISONS: [&str; 6] = ["==", "!=", "<=", ">=", "<", ">"];
const OPERATORS: [&str; 3] = ["+", "-", "*"];

/// The earlier numbers and flags of a layout, to which an expression may refer.
#[derive(Default)]
pub(super) struct Scope(Vec<Binding>);

struct Binding {
    field: &'static str,
    value: Bound,
    is_used: Cell<bool>,
}

#[derive(Clone)]
pub(super) enum Bound {
    Number(Operand),
    /// A test that starts with the path of an attribute.
    Flag(String),
}

enum Argument {
    Literal(i128),
    Field(Operand),
}

impl Scope {
    pub(super) fn bind(&mut self, field: &'static str, value: Bound) {
        self.0.push(Binding { field, value, is_used: Cell::new(false) });
    }

    /// The scope of a nested type, in which each of these values is a parameter.
    pub(super) fn as_parameters(&self, names: &mut Names) -> Self {
        let mut nested = Self::default();
        for Binding { field, value, .. } in &self.0 {
            let path = names.claim(&format!("outer_{}", names::of_field(field)));
            let value = match value {
                Bound::Number(operand) => Bound::Number(Operand { path, ..*operand }),
                Bound::Flag(_) => Bound::Flag(path),
            };
            nested.bind(field, value);
        }
        nested
    }

    /// The parameters that a `nested` scope has used, each with its argument.
    pub(super) fn arguments_for(&self, nested: &Self) -> Vec<(Attribute, String)> {
        let mut arguments = Vec::new();
        for (outer, inner) in self.0.iter().zip(&nested.0).filter(|(_, inner)| inner.is_used.get())
        {
            outer.is_used.set(true);
            let (type_name, argument) = match &outer.value {
                Bound::Flag(test) => ("bool", test.clone()),
                Bound::Number(number) if number.magnitude == Magnitude::Small => {
                    ("s4", number.path.clone())
                }
                Bound::Number(number) => ("s8", number.term().to_string()),
            };
            let (Bound::Number(Operand { path: id, .. }) | Bound::Flag(id)) = &inner.value;
            arguments.push((Attribute::new(id).with("type", type_name), argument));
        }
        arguments
    }

    /// Takes over what a `nested` scope has added, whose type is that of the attribute `path`.
    pub(super) fn import(&mut self, nested: &Self, path: &str) {
        for Binding { field, value, .. } in nested.0.iter().skip(self.0.len()) {
            let mut value = value.clone();
            let (Bound::Number(Operand { path: text, .. }) | Bound::Flag(text)) = &mut value;
            *text = format!("{path}.{text}");
            self.bind(field, value);
        }
    }

    fn find(&self, field: &str) -> Option<&Bound> {
        let binding = self.0.iter().find(|binding| binding.field == field)?;
        binding.is_used.set(true);
        Some(&binding.value)
    }

    pub(super) fn number(&self, field: &str) -> Result<Operand> {
        match self.find(field) {
            Some(Bound::Number(operand)) => Ok(operand.clone()),
            _ => Err(refusal(format_args!("`{field}`, which is not a plain number beside it"))),
        }
    }

    pub(super) fn flag(&self, field: &str) -> Option<String> {
        match self.find(field)? {
            Bound::Flag(test) => Some(test.clone()),
            Bound::Number(_) => None,
        }
    }

    /// Translates a `when`: flags and comparisons, joined by `&&` or `||`. Brackets, and more
    /// operators at once, could bind differently in the two languages.
    pub(super) fn condition(&self, rust: &str) -> Result<String> {
        self.test(&without_spaces(rust)).unwrap_or_else(|| Err(untranslatable(rust)))
    }

    /// Translates a `count`: a field or a literal, or two of them and an operator.
    pub(super) fn count(&self, rust: &str) -> Result<Term> {
        let bare = without_spaces(rust);
        if let Some(argument) = self.argument(&bare) {
            return Ok(argument.term());
        }
        match self.operation(&bare, &OPERATORS) {
            Some((left, operator, right)) => Ok(left.term().apply(operator, right.term())),
            None => Err(untranslatable(rust)),
        }
    }

    /// `None` if it has no form that is known.
    fn test(&self, rust: &str) -> Option<Result<String>> {
        for (joint, word) in [("||", "or"), ("&&", "and")] {
            if let Some((left, right)) = rust.split_once(joint) {
                let (left, right) = (self.test(left)?, self.test(right)?);
                return Some(left.and_then(|left| Ok(format!("({left}) {word} ({})", right?))));
            }
        }
        if let Some(test) = self.flag(field_name(rust)) {
            return Some(Ok(test));
        }
        if let Some(test) = rust.strip_prefix('!').and_then(|flag| self.flag(field_name(flag))) {
            return Some(Ok(format!("not ({test})")));
        }
        match self.operation(rust, &COMPARISONS)? {
            (Argument::Field(left), comparison, Argument::Field(right)) => {
                Some(left.compared_with(comparison, &right))
            }
            (Argument::Field(left), comparison, Argument::Literal(right)) => {
                Some(left.is(comparison, right))
            }
            (Argument::Literal(left), comparison, Argument::Field(right)) => {
                Some(right.is(mirrored(comparison), left))
            }
            (Argument::Literal(_), _, Argument::Literal(_)) => None,
        }
    }

    /// Splits it at one of the `operators`. A `*` may also be a dereference, so each place is tried.
    fn operation(
        &self,
        rust: &str,
        operators: &[&'static str],
    ) -> Option<(Argument, &'static str, Argument)> {
        for &operator in operators {
            for (index, _) in rust.match_indices(operator) {
                if let Some(left) = self.argument(&rust[..index])
                    && let Some(right) = self.argument(&rust[index + operator.len()..])
                {
                    return Some((left, operator, right));
                }
            }
        }
        None
    }

    fn argument(&self, rust: &str) -> Option<Argument> {
        let widened = rust.strip_prefix("usize::from(").and_then(|rest| rest.strip_suffix(')'));
        let bare = field_name(widened.unwrap_or(rust));
        let digits = bare.replace('_', "");
        let literal = match digits.strip_prefix("0x") {
            Some(hex) => i64::from_str_radix(hex, 16),
            None => digits.parse(),
        };
        match literal {
            Ok(value) => Some(Argument::Literal(value.into())),
            Err(_) => self.number(bare).ok().map(Argument::Field),
        }
    }
}

impl Argument {
    fn term(&self) -> Term {
        match self {
            Self::Literal(number) => Term::from(*number),
            Self::Field(operand) => operand.term(),
        }
    }
}

/// Kaitai has no references, and its fields hold their wire values already.
fn field_name(rust: &str) -> &str {
    rust.trim_start_matches('*').trim_start_matches("r#").trim_end_matches(".on_wire(version)")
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

fn without_spaces(rust: &str) -> String {
    rust.split_whitespace().collect()
}

fn untranslatable(rust: &str) -> Error {
    refusal(format_args!("the Rust expression `{rust}`"))
}
