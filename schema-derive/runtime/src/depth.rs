//! The limits on one value: how deeply it nests, and how many plain bytes its transforms give.

use core::ops::Deref;

use crate::context::{Bound, Context, Finally, replace_limit};
use crate::{Error, ErrorKind, Result};

/// Holds one level of nesting, and gives it back when it is dropped.
pub(crate) struct DepthGuard<C: Deref<Target = Context>> {
    context: C,
    /// How many levels were open before, or `None` if this one is not counted.
    open_before: Option<usize>,
}

/// Goes into a list or a box of `T`.
#[inline]
pub(crate) fn descend<T, C: Deref<Target = Context>>(context: C) -> Result<DepthGuard<C>> {
    // A type that owns no memory cannot contain itself, so it need not be counted.
    if !core::mem::needs_drop::<T>() {
        return Ok(DepthGuard { context, open_before: None });
    }
    let open = context.counts(|counts| counts.open_levels.get());
    if open >= context.limit(Bound::Levels) {
        return Err(too_deep());
    }
    context.counts(|counts| counts.open_levels.set(open + 1));
    Ok(DepthGuard { context, open_before: Some(open) })
}

impl<C: Deref<Target = Context>> Drop for DepthGuard<C> {
    #[inline]
    fn drop(&mut self) {
        let Some(open) = self.open_before else { return };
        self.context.counts(|counts| {
            counts.open_levels.set(open);
            if open == 0 {
                counts.spent_bytes.set(0);
            }
        });
    }
}

#[cold]
fn too_deep() -> Error {
    Error::new(ErrorKind::Limit, "values are nested too deeply; `with_depth_limit` allows more")
}

impl Context {
    /// How many more plain bytes may be decoded, and how many in all.
    pub(crate) fn plain_bytes_left(&self) -> (usize, usize) {
        let limit = self.limit(Bound::PlainBytes);
        (limit.saturating_sub(self.counts(|counts| counts.spent_bytes.get())), limit)
    }

    /// Outside any level there is nothing that these bytes could count together with.
    pub(crate) fn spend_plain_bytes(&self, bytes: usize) {
        self.counts(|counts| {
            if counts.open_levels.get() > 0 {
                counts.spent_bytes.set(counts.spent_bytes.get().saturating_add(bytes));
            }
        });
    }

    /// Runs `work` with the whole limit on plain bytes to itself.
    pub(crate) fn with_nothing_spent<T>(&self, work: impl FnOnce() -> T) -> T {
        self.setting(|counts| &counts.spent_bytes, 0, work)
    }
}

fn with_limit<T>(bound: Bound, value: usize, work: impl FnOnce() -> T) -> T {
    let earlier = replace_limit(bound, value);
    let _restore = Finally(|| _ = replace_limit(bound, earlier));
    work()
}

/// Runs `work` with another limit than 128 on how deeply lists and boxes may lie inside each other,
/// in reading and in writing. The stack must have room for that many levels.
///
/// The limit holds for this thread or, without `std`, for the whole program.
pub fn with_depth_limit<T>(levels: usize, work: impl FnOnce() -> T) -> T {
    let open = Context::current().counts(|counts| counts.open_levels.get());
    with_limit(Bound::Levels, open.saturating_add(levels), work)
}

/// Runs `work` with another limit than 256 MiB on the plain bytes that transforms give.
///
/// The limit is on all the transforms in one list, and inside each other, together. A [`Lazy`](crate::Lazy)
/// value has it to itself. It holds for this thread or, without `std`, for the whole program.
pub fn with_plain_limit<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    with_limit(Bound::PlainBytes, bytes, work)
}
