//! What `open_enum!` builds on.

use crate::model::{Meaning, Named};

/// An integer that has names for some of its values.
pub trait OpenEnum {
    type Number: Copy + PartialEq + Into<i128> + TryFrom<i128> + 'static;

    const NAMES: &'static [(&'static str, Self::Number)];

    fn number(&self) -> Self::Number;

    fn known_name(&self) -> Option<&'static str> {
        Self::NAMES.iter().find(|(_, number)| *number == self.number()).map(|(name, _)| *name)
    }

    fn named_values() -> Meaning {
        meaning_of(Self::NAMES)
    }
}

/// It is apart from the trait, so that all open enums of one width share its code.
fn meaning_of<N: Copy + Into<i128>>(names: &[(&str, N)]) -> Meaning {
    if names.is_empty() {
        return Meaning::Number;
    }
    let values = names
        .iter()
        .map(|&(name, number)| Named { name: name.to_ascii_lowercase(), value: number.into() });
    Meaning::Names(values.collect())
}
