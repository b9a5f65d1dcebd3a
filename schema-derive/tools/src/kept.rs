use std::fmt;

use actionwire_schema::{Actions, Error};

/// The warning about an action that is only bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kept {
    /// The name of the `#[raw]` variant.
    pub action: &'static str,
    /// The number of bytes.
    pub length: usize,
    /// Why no layout fits them.
    pub cause: Option<Error>,
}

impl Kept {
    /// The warning, if `action` needs one.
    #[inline]
    pub fn of(action: &impl Actions) -> Option<Self> {
        let kept = action.undecoded()?;
        Some(Self { action: action.name(), length: kept.bytes.len(), cause: kept.cause.clone() })
    }
}

impl fmt::Display for Kept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes are kept as {}", self.length, self.action)?;
        self.cause.iter().try_for_each(|cause| write!(f, ": {cause}"))
    }
}
