//! How the tracker names a unit.

use crate::starcraft2::members::Whole;

/// A unit's place in the game's table, and how often that place has been used.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct UnitTag([Option<i64>; 2]);

impl UnitTag {
    pub(super) fn new(index: Option<Whole>, recycle: Option<Whole>) -> Self {
        Self([index, recycle].map(|part| part.map(|part| part.value)))
    }
}
