//! Keeps a recursive layout from exhausting the stack.

use std::cell::Cell;

use crate::{Error, ErrorKind, Result};

const DEFAULT_LIMIT: usize = 128;

// binrw hands a nested reader only the stream, so the count cannot be passed as an argument.
thread_local!(static LEVELS_LEFT: Cell<usize> = const { Cell::new(DEFAULT_LIMIT) });

/// Holds one level of nesting, and gives it back when it is dropped.
pub(crate) struct DepthGuard {
    /// What [`LEVELS_LEFT`] was before, or `None` if it was not changed.
    levels_before: Option<usize>,
}

impl DepthGuard {
    /// Goes into a list or a box of `T`.
    #[inline]
    pub(crate) fn enter<T>() -> Result<Self> {
        // A type that owns no memory cannot contain itself, so it need not be counted.
        if !std::mem::needs_drop::<T>() {
            return Ok(Self { levels_before: None });
        }
        let levels_left = LEVELS_LEFT.get().checked_sub(1).ok_or_else(too_deep)?;
        Ok(Self { levels_before: Some(LEVELS_LEFT.replace(levels_left)) })
    }
}

impl Drop for DepthGuard {
    #[inline]
    fn drop(&mut self) {
        if let Some(levels) = self.levels_before {
            LEVELS_LEFT.set(levels);
        }
    }
}

#[cold]
fn too_deep() -> Error {
    Error::new(ErrorKind::Limit, "values are nested too deeply; `with_depth_limit` allows more")
}

/// Runs `work` with another limit than 128 on how deeply lists and boxes may lie inside each other,
/// in reading and in writing. The stack must have room for that many levels.
pub fn with_depth_limit<T>(levels: usize, work: impl FnOnce() -> T) -> T {
    let _restore = DepthGuard { levels_before: Some(LEVELS_LEFT.replace(levels)) };
    work()
}
