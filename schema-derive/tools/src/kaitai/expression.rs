//! Reads the author's Rust, as far as it means the same in Kaitai.
//!
//! That is flags and integers that are earlier fields or arguments, literals, operators, `matches!` and conversions
//! that lose nothing. The two languages bind operators differently, so the result has brackets
//! throughout.

use actionwire_schema::model::Named;
use actionwire_schema::model::code::{literal, tokens};
use actionwire_schema::{Error, Result};

use super::arithmetic::Term;
use super::operators::{Number, Value, apply};
use super::refusal;
use super::scope::Scope;

/// Rust's operators, from those that bind least.
const LEVELS: [&[&str]; 9] = [
    &["||"],
    &["&&"],
    &["==", "!=", "<=", ">=", "<", ">"],
    &["|"],
    &["^"],
    &["&"],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

/// Why an expression has no translation.
pub(super) enum Obstacle {
    /// It is no Rust that is known here.
    Unknown,
    /// It is, and this is wrong with it.
    Because(Error),
}

impl From<Error> for Obstacle {
    fn from(error: Error) -> Self {
        Self::Because(error)
    }
}

impl Scope {
    /// Translates a condition or an assertion.
    pub(super) fn condition(&self, rust: &str) -> Result<String> {
        match self.value(rust)?.0 {
            Value::Test(test) => Ok(test),
            Value::Number(_) => Err(untranslatable(rust)),
        }
    }

    /// Translates a count or a size.
    pub(super) fn count(&self, rust: &str) -> Result<Term> {
        match self.value(rust)?.0 {
            Value::Number(number) => Ok(number.term()),
            Value::Test(_) => Err(untranslatable(rust)),
        }
    }

    /// Translates any expression. If that is a field which holds an enum, its variants come too.
    pub(super) fn value(&self, rust: &str) -> Result<(Value, Vec<Named>)> {
        let tokens = tokens(rust);
        let mut parser = Parser { scope: self, rest: &tokens, latest_field: String::new() };
        match parser.level(0) {
            Ok(value @ Value::Number(Number::Field(_))) if parser.rest.is_empty() => {
                Ok((value, self.names_of(&parser.latest_field).to_vec()))
            }
            Ok(value) if parser.rest.is_empty() => Ok((value, Vec::new())),
            Ok(_) | Err(Obstacle::Unknown) => Err(untranslatable(rust)),
            Err(Obstacle::Because(error)) => Err(error),
        }
    }
}

struct Parser<'a> {
    scope: &'a Scope,
    rest: &'a [&'a str],
    /// The field that a variant such as `Level::High` is compared with.
    latest_field: String,
}

impl<'a> Parser<'a> {
    /// Moves past these tokens, if they come next.
    fn take(&mut self, tokens: &[&'a str]) -> bool {
        let Some(rest) = self.rest.strip_prefix(tokens) else { return false };
        self.rest = rest;
        true
    }

    fn expect(&mut self, token: &'a str) -> Result<(), Obstacle> {
        if self.take(&[token]) { Ok(()) } else { Err(Obstacle::Unknown) }
    }

    fn next(&mut self) -> Result<&'a str, Obstacle> {
        self.rest.split_off_first().copied().ok_or(Obstacle::Unknown)
    }

    /// An expression whose operators bind at least as those of `LEVELS[level]` do.
    fn level(&mut self, level: usize) -> Result<Value, Obstacle> {
        let Some(operators) = LEVELS.get(level) else { return self.cast() };
        let mut left = self.level(level + 1)?;
        while let Some(operator) = operators.iter().find(|operator| self.take(&[operator])) {
            left = apply(left, operator, self.level(level + 1)?)?;
        }
        Ok(left)
    }

    fn cast(&mut self) -> Result<Value, Obstacle> {
        let mut value = self.unary()?;
        while self.take(&["as"]) {
            value = value.cast(self.next()?)?;
        }
        Ok(value)
    }

    fn unary(&mut self) -> Result<Value, Obstacle> {
        // Kaitai has no references.
        if self.take(&["*"]) || self.take(&["&"]) {
            return self.unary();
        }
        if self.take(&["!"]) {
            let Value::Test(test) = self.unary()? else { return Err(Obstacle::Unknown) };
            return Ok(Value::Test(format!("not ({test})")));
        }
        if self.take(&["-"]) {
            let number = literal(self.next()?).ok_or(Obstacle::Unknown)?;
            return Ok(Value::Number(Number::Literal(-number)));
        }
        let value = self.primary()?;
        // Its fields hold their wire values already.
        while self.take(&[".", "on_wire", "(", "version", ")"])
            || self.take(&[".", "clone", "(", ")"])
        {}
        Ok(value)
    }

    fn primary(&mut self) -> Result<Value, Obstacle> {
        if self.take(&["("]) {
            return self.in_brackets();
        }
        if self.take(&["matches", "!", "("]) {
            return self.matches();
        }
        if self.take(&["r", "#"]) {
            return self.primary();
        }
        let word = self.next()?;
        if let Some(number) = literal(word) {
            return Ok(Value::Number(Number::Literal(number)));
        }
        if self.take(&["::", "from", "("]) {
            return self.in_brackets()?.widened(word);
        }
        if self.take(&["::"]) {
            let variant = self.next()?;
            // A constant of an integer type, such as `u8::MAX`, is none of the names.
            let mut names = self.scope.names_of(&self.latest_field).iter();
            let found = names.find(|named| named.name == variant).ok_or(Obstacle::Unknown)?;
            return Ok(Value::Number(Number::Literal(found.value)));
        }
        if word == "true" || word == "false" {
            return Ok(Value::Test(word.to_owned()));
        }
        if word == "b"
            && let Some(byte) = self.rest.first().and_then(|token| byte_in_quotes(token))
        {
            self.next()?;
            return Ok(Value::Number(Number::Literal(byte.into())));
        }
        if word == "self" && self.take(&["."]) {
            // The members of a tuple are numbered without its temporary fields.
            let name = self.next()?;
            return if literal(name).is_some() { Err(Obstacle::Unknown) } else { self.field(name) };
        }
        self.field(
            word.strip_prefix("self_").filter(|index| literal(index).is_some()).unwrap_or(word),
        )
    }

    fn in_brackets(&mut self) -> Result<Value, Obstacle> {
        let value = self.level(0)?;
        self.expect(")")?;
        Ok(value)
    }

    /// The field `name`, or what the next tokens name inside it.
    fn field(&mut self, name: &str) -> Result<Value, Obstacle> {
        let mut path = name.to_owned();
        while let [".", member, rest @ ..] = self.rest
            && rest.first() != Some(&"(")
        {
            path = format!("{path}.{member}");
            self.rest = rest;
        }
        if self.scope.is_converted(&path) {
            return Err(refusal(format_args!("the value that `map` makes of `{path}`")).into());
        }
        let value = match self.scope.flag(&path) {
            Some(test) => Value::Test(test),
            None => {
                Value::Number(Number::Field(self.scope.number(&path).or(Err(Obstacle::Unknown))?))
            }
        };
        self.latest_field = path;
        Ok(value)
    }

    /// The rest of a `matches!` whose patterns are numbers and ranges of them.
    fn matches(&mut self) -> Result<Value, Obstacle> {
        let subject = self.level(0)?;
        self.expect(",")?;
        let mut test = self.pattern(&subject)?;
        while self.take(&["|"]) {
            test = apply(test, "||", self.pattern(&subject)?)?;
        }
        self.expect(")")?;
        Ok(test)
    }

    fn pattern(&mut self, subject: &Value) -> Result<Value, Obstacle> {
        let first = self.constant()?;
        let comparison = if self.take(&["..="]) {
            "<="
        } else if self.take(&[".."]) {
            "<"
        } else {
            return apply(subject.clone(), "==", first);
        };
        let below_end = apply(subject.clone(), comparison, self.constant()?)?;
        apply(apply(subject.clone(), ">=", first)?, "&&", below_end)
    }

    /// In a pattern, the name of a field would bind a new variable.
    fn constant(&mut self) -> Result<Value, Obstacle> {
        match self.unary()? {
            constant @ Value::Number(Number::Literal(_)) => Ok(constant),
            _ => Err(Obstacle::Unknown),
        }
    }
}

fn byte_in_quotes(token: &str) -> Option<u8> {
    if let [b'\'', byte, b'\''] = token.as_bytes() { Some(*byte) } else { None }
}

fn untranslatable(rust: &str) -> Error {
    refusal(format_args!("the Rust expression `{rust}`")).with_advice(
        "it knows operators on literals, earlier numbers and such arguments, and no constants or calls",
    )
}
