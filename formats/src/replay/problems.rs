use actionwire_schema::{Actions, Error};
use actionwire_tools::Kept;

/// The actions of a replay that are only bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeptActions {
    /// The first twenty.
    pub first: Vec<Kept>,
    /// The number of the others.
    pub more: u64,
}

impl KeptActions {
    const MOST_LISTED: usize = 20;

    #[inline]
    pub(crate) fn see(&mut self, action: &impl Actions) {
        match Kept::of(action) {
            Some(kept) if self.first.len() < Self::MOST_LISTED => self.first.push(kept),
            Some(_) => self.more += 1,
            None => {}
        }
    }
}

/// What a pass through a replay could not decode.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problems {
    /// The actions that no layout fits.
    pub kept: KeptActions,
    /// The first damage, if any.
    pub error: Option<Error>,
}
