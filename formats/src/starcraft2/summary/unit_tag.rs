//! How the tracker names a unit.

/// The game keeps its units in a table, and gives the place of a dead one to the next. So it takes
/// both the place and a count of its uses to name a unit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct UnitTag {
    index: Option<i64>,
    recycle: Option<i64>,
}

impl UnitTag {
    pub(super) fn new(index: Option<i64>, recycle: Option<i64>) -> Self {
        Self { index, recycle }
    }
}
