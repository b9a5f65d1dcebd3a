//! The Rust expressions that mean the same in Kaitai: a number compared with, or scaled by, a literal.

use actionwire_schema::Result;

use super::refusal;

/// The operators that both languages have. `<=` comes before `<`, which would match its start.
const OPERATORS: [&str; 9] = ["==", "!=", "<=", ">=", "<", ">", "+", "-", "*"];

/// The earlier numbers of a layout, to which an expression may refer.
#[derive(Clone, Default)]
pub(super) struct Scope(Vec<Binding>);

#[derive(Clone)]
struct Binding {
    field: &'static str,
    /// The Kaitai expression for the field's value.
    expression: String,
}

impl Scope {
    pub(super) fn bind(&mut self, field: &'static str, expression: String) {
        self.0.push(Binding { field, expression });
    }

    /// The same numbers, as a nested type refers to them.
    pub(super) fn for_nested_type(&self) -> Self {
        let mut nested = Self::default();
        for binding in &self.0 {
            nested.bind(binding.field, format!("_parent.{}", binding.expression));
        }
        nested
    }

    /// The expression for the value of `field`.
    pub(super) fn number(&self, field: &str) -> Result<String> {
        match self.0.iter().rfind(|binding| binding.field == field) {
            Some(binding) => Ok(binding.expression.clone()),
            None => Err(refusal(format_args!("`{field}`, which is not a plain number beside it"))),
        }
    }

    /// Takes `a`, `a OP b` and these joined by `&&` or `||`, where `a` and `b` are fields or literals.
    /// More operators at once could bind differently in the two languages.
    pub(super) fn translate(&self, rust: &str) -> Result<String> {
        let without_spaces: String = rust.split_whitespace().collect();
        self.expression(&without_spaces)
            .ok_or_else(|| refusal(format_args!("the Rust expression `{rust}`")))
    }

    fn expression(&self, rust: &str) -> Option<String> {
        if let Some((left, right)) = rust.split_once("||") {
            return Some(format!("({}) or ({})", self.expression(left)?, self.expression(right)?));
        }
        if let Some((left, right)) = rust.split_once("&&") {
            return Some(format!("({}) and ({})", self.expression(left)?, self.expression(right)?));
        }
        if let Some(operand) = self.operand(rust) {
            return Some(operand);
        }
        OPERATORS.iter().find_map(|operator| {
            let (left, right) = rust.split_once(operator)?;
            Some(format!("{} {operator} {}", self.operand(left)?, self.operand(right)?))
        })
    }

    /// A literal or a field. Kaitai has no references, and its fields hold their wire values already.
    fn operand(&self, rust: &str) -> Option<String> {
        let bare = rust.trim_start_matches('*').trim_end_matches(".on_wire(version)");
        let digits = bare.replace('_', "");
        let literal = match digits.strip_prefix("0x") {
            Some(hex) => i64::from_str_radix(hex, 16),
            None => digits.parse(),
        };
        match literal {
            Ok(value) => Some(value.to_string()),
            Err(_) => self.number(bare).ok(),
        }
    }
}
