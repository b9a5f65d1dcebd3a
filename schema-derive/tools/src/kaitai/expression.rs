//! The Rust expressions that mean the same in Kaitai: a number compared with, or scaled by, a literal.

use actionwire_schema::{Error, ErrorKind, Result};

/// The earlier numbers of a layout, each with the expression for its value.
pub(super) type Scope = Vec<(&'static str, String)>;

pub(super) fn refusal(what: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Unsupported, format!("the Kaitai export cannot express {what}"))
}

pub(super) fn number(field: &str, scope: &Scope) -> Result<String> {
    let found = scope.iter().rfind(|(name, _)| *name == field).map(|(_, value)| value.clone());
    found.ok_or_else(|| refusal(format_args!("`{field}`, which is not a plain number beside it")))
}

/// Takes `a`, `a OP b` and these joined by `&&` or `||`, where `a` and `b` are fields or literals.
/// More operators at once could bind differently in the two languages.
pub(super) fn translate(rust: &str, scope: &Scope) -> Result<String> {
    const OPERATORS: [&str; 9] = ["==", "!=", "<=", ">=", "<", ">", "+", "-", "*"];
    fn joined(text: &str, scope: &Scope) -> Option<String> {
        for (rust, kaitai) in [("||", "or"), ("&&", "and")] {
            if let Some((left, right)) = text.split_once(rust) {
                return Some(format!(
                    "({}) {kaitai} ({})",
                    joined(left, scope)?,
                    joined(right, scope)?
                ));
            }
        }
        let operand = |text: &str| {
            let text = text.trim_start_matches('*').trim_end_matches(".on_wire(version)");
            let digits = text.replace('_', "");
            let literal = digits
                .strip_prefix("0x")
                .map_or_else(|| digits.parse(), |hex| i64::from_str_radix(hex, 16));
            literal.ok().map(|value| value.to_string()).or_else(|| number(text, scope).ok())
        };
        operand(text).or_else(|| {
            OPERATORS.iter().find_map(|operator| {
                let (left, right) = text.split_once(operator)?;
                Some(format!("{} {operator} {}", operand(left)?, operand(right)?))
            })
        })
    }
    joined(&rust.split_whitespace().collect::<String>(), scope)
        .ok_or_else(|| refusal(format_args!("the Rust expression `{rust}`")))
}
