//! What a field passes to its type: its `args`, and the byte order where the data gives it.
//!
//! Both become parameters of Kaitai's type. A value that has no translation is left out, so the export
//! is refused only where something is read by it.

use std::mem;
use std::ops::RangeInclusive;

use actionwire_schema::model::{Argument, Field, Named, Packing};

use super::arithmetic::{Bounds, EXACT_BITS, Magnitude, Operand};
use super::ksy::Attribute;
use super::names;
use super::open_type::OpenType;
use super::operators::{Value, range_of};
use super::scope::{Bound, Scope};

/// The name of the byte order among the arguments. No import can have it.
const IS_BIG: &str = "is big";

/// A value as an attribute passes it.
#[derive(Clone)]
pub(super) struct Passed {
    pub(super) parameter: Parameter,
    expression: String,
}

/// What a type knows of a value that is passed to it. A layout is one type for each list of these.
#[derive(Clone, PartialEq)]
pub(super) struct Parameter {
    name: &'static str,
    kind: Kind,
}

#[derive(Clone, PartialEq)]
enum Kind {
    Flag,
    Number {
        range: RangeInclusive<i128>,
        /// The variants of the enum that it stands for.
        names: Vec<Named>,
    },
}

impl Scope {
    /// What `field` passes.
    fn passed_by(&self, field: &Field) -> Vec<Passed> {
        let arguments = field.arguments.iter().filter(|argument| !argument.is_shadowed);
        let mut passed: Vec<_> = arguments.filter_map(|argument| self.pass(argument)).collect();
        if field.packing == Packing::Undetermined {
            let test = match field.is_big_if {
                Some(rust) => self.condition(rust).ok(),
                None => self.flag(IS_BIG),
            };
            passed.extend(test.map(Passed::byte_order));
        }
        passed
    }

    fn pass(&self, &Argument { name, type_name, value, .. }: &Argument) -> Option<Passed> {
        let (value, names) = self.value(value).ok()?;
        let (kind, expression) = match value {
            Value::Test(test) => (Kind::Flag, test),
            Value::Number(number) => {
                let mut range = widened(number.bounds());
                if let Some(declared) = range_of(type_name) {
                    range = *range.start().max(declared.start())..=*range.end().min(declared.end());
                }
                (Kind::Number { range, names }, number.term().to_string())
            }
        };
        Some(Passed { parameter: Parameter { name, kind }, expression })
    }
}

impl Passed {
    fn byte_order(test: String) -> Self {
        Self { parameter: Parameter { name: IS_BIG, kind: Kind::Flag }, expression: test }
    }
}

/// The first of a few ranges that has the bounds. Were there more, a layout that passes `depth + 1` to
/// itself would need types without end.
fn widened(bounds: Bounds) -> RangeInclusive<i128> {
    let unsigned = |bits: u32| 0..=(1 << bits) - 1;
    let signed = |bits: u32| -(1 << (bits - 1))..=(1 << (bits - 1)) - 1;
    let mut ranges =
        [8, 16, 32, EXACT_BITS, 64].into_iter().flat_map(|bits| [unsigned(bits), signed(bits)]);
    ranges.find(|range| bounds.lie_in(range.clone())).unwrap_or(i128::MIN..=i128::MAX)
}

impl OpenType {
    /// Has the attribute `id` pass what its `field` does.
    pub(super) fn pass_for(&mut self, field: &Field, id: &str) {
        self.passed = self.scope.passed_by(field);
        // An expression that leads into another type confuses Kaitai's Rust generator there, as the
        // module `namesakes` explains. So it goes into an instance.
        for Passed { parameter, expression } in &mut self.passed {
            if !expression.contains('.') {
                continue;
            }
            let name = names::of_field(parameter.name);
            let instances = &mut self.definition.instances;
            if let Some(known) = instances.iter().find(|known| known.has_value(expression)) {
                expression.clone_from(&known.id);
            } else {
                let instance_id = self.names.claim(&format!("{name}_for_{id}"));
                let value = mem::replace(expression, instance_id.clone());
                instances.push(Attribute::new(instance_id).with("value", value));
            }
        }
    }

    /// Adds a parameter for each value, which its attributes then pass on.
    pub(super) fn receive(&mut self, passed: &[Passed]) {
        for Passed { parameter, .. } in passed {
            let id = self.names.claim(&format!("given_{}", names::of_field(parameter.name)));
            let type_name = if parameter.kind == Kind::Flag { "bool" } else { "s8" };
            self.definition.params.push(Attribute::new(&id).with("type", type_name));
            self.passed.push(Passed { parameter: parameter.clone(), expression: id });
        }
    }

    /// Lets the author's expressions see what it has received.
    pub(super) fn bind_received(&mut self) {
        for Passed { parameter: Parameter { name, kind }, expression: path } in self.passed.clone()
        {
            let Kind::Number { range, names } = kind else {
                self.scope.bind(name, Bound::Flag(path));
                continue;
            };
            let bounds = Bounds::of(range);
            let magnitude = if bounds.are_exact() { Magnitude::Large } else { Magnitude::Inexact };
            self.scope.bind_named(name, Operand { path, magnitude, bounds }, names);
        }
    }

    /// The byte order that its next attribute gets, as the one value to pass.
    pub(super) fn byte_order(&self) -> Option<&Passed> {
        self.passed.iter().find(|passed| passed.parameter.name == IS_BIG)
    }

    /// The test that its next attribute is big-endian.
    pub(super) fn is_big(&self) -> Option<String> {
        Some(self.byte_order()?.expression.clone())
    }
}

/// A type as an attribute names it, with its arguments.
pub(super) fn called(type_name: &str, passed: &[Passed]) -> String {
    if passed.is_empty() {
        return type_name.to_owned();
    }
    let expressions: Vec<_> = passed.iter().map(|passed| passed.expression.as_str()).collect();
    format!("{type_name}({})", expressions.join(", "))
}
