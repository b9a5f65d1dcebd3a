//! Keeps a recursive layout from exhausting the stack.

use std::cell::Cell;

use crate::{Error, ErrorKind, Result};

// A reader that binrw calls is handed nothing in which the count could travel.
thread_local!(static LEVELS_LEFT: Cell<usize> = const { Cell::new(128) });

/// Gives [`LEVELS_LEFT`] its earlier value back, if it has one.
pub(crate) struct Level(Option<usize>);

impl Level {
    /// Goes into a list or a box of `T`. A type that owns no memory cannot contain itself.
    #[inline]
    pub(crate) fn enter<T>() -> Result<Self> {
        if !std::mem::needs_drop::<T>() {
            return Ok(Self(None));
        }
        let left = LEVELS_LEFT.get().checked_sub(1).ok_or_else(too_deep)?;
        Ok(Self(Some(LEVELS_LEFT.replace(left))))
    }
}

impl Drop for Level {
    #[inline]
    fn drop(&mut self) {
        if let Some(left) = self.0 {
            LEVELS_LEFT.set(left);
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
    let _outer = Level(Some(LEVELS_LEFT.replace(levels)));
    work()
}
