//! What is checked: one action of a table, or a layout or choice.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use super::checks::Verdict;
use crate::Example;
use crate::model::Shape;
use crate::probe::{AnyValue, Probe};

/// An example, with its version as an index.
pub(super) type AnyExample = Example<usize, Box<dyn AnyValue>>;

/// Further checks of a valid value and its bytes, which need to know its type.
pub(super) type TypedCheck<'a> = &'a dyn Fn(&dyn AnyValue, &[u8]) -> Verdict;

/// One action or layout in one setting. It displays as the start of a failure's message.
pub(super) struct Subject<'a> {
    pub(super) probe: Probe,
    /// Those of all versions.
    pub(super) examples: Vec<AnyExample>,
    /// The size that the model gives, unless it varies.
    pub(super) bits: Option<u64>,
    /// Whether a value may reach to the end of the input, so that a cut one can still be valid.
    pub(super) open_ended: bool,
    /// Whether the refusal of a value has to name a field.
    pub(super) has_fields: bool,
    /// In a layout around a table, whether an action's `#[size]` is that of the whole layout.
    pub(super) action_sizes_count_all: bool,
    pub(super) check_typed: Option<TypedCheck<'a>>,
}

impl Subject<'_> {
    /// The subject for a type that has this shape.
    pub(super) fn new(probe: Probe, shape: &Shape) -> Self {
        let mut examples = probe.layout.examples();
        examples.retain(|example| probe.covers(&*example.value));
        Self {
            probe,
            examples,
            bits: shape.bits(false),
            open_ended: shape.is_open_ended(),
            has_fields: probe.action.is_some() || matches!(shape, Shape::Layout { .. }),
            action_sizes_count_all: false,
            check_typed: None,
        }
    }

    /// The subject for a layout or choice. There is none where a choice has no variant, and so no value.
    pub(super) fn alone(probe: Probe) -> Option<Self> {
        match probe.layout.shape(probe.setting.version) {
            Shape::Choice { arms, .. } if arms.is_empty() => None,
            Shape::Alternatives { variants, .. } if variants.is_empty() => None,
            shape => Some(Self::new(probe, &shape)),
        }
    }
}

impl fmt::Display for Subject<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Probe { layout, setting, action } = self.probe;
        f.write_str(action.unwrap_or(layout.name()))?;
        match layout.labels()[setting.version] {
            "" => Ok(()),
            label => write!(f, " in version {label}"),
        }
    }
}
