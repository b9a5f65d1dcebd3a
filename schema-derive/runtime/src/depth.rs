//! The limits on one value: how deeply it nests, and how many plain bytes its transforms give.

use std::cell::Cell;

use crate::{Error, ErrorKind, Result};

const DEFAULT_DEPTH: usize = 128;
const DEFAULT_PLAIN_BYTES: usize = 256 << 20;

struct Limits {
    levels: Cell<usize>,
    open_levels: Cell<usize>,
    plain_bytes: Cell<usize>,
    /// The plain bytes that have been decoded since the outermost level was entered.
    spent_bytes: Cell<usize>,
}

// binrw hands a nested reader only the stream, so the counts cannot be passed as an argument.
thread_local! {
    static LIMITS: Limits = const {
        Limits {
            levels: Cell::new(DEFAULT_DEPTH),
            open_levels: Cell::new(0),
            plain_bytes: Cell::new(DEFAULT_PLAIN_BYTES),
            spent_bytes: Cell::new(0),
        }
    };
}

/// Holds one level of nesting, and gives it back when it is dropped.
pub(crate) struct DepthGuard {
    /// How many levels were open before, or `None` if this one is not counted.
    open_before: Option<usize>,
}

impl DepthGuard {
    /// Goes into a list or a box of `T`.
    #[inline]
    pub(crate) fn enter<T>() -> Result<Self> {
        // A type that owns no memory cannot contain itself, so it need not be counted.
        if !std::mem::needs_drop::<T>() {
            return Ok(Self { open_before: None });
        }
        LIMITS.with(|limits| {
            let open = limits.open_levels.get();
            if open >= limits.levels.get() {
                return Err(too_deep());
            }
            limits.open_levels.set(open + 1);
            Ok(Self { open_before: Some(open) })
        })
    }
}

impl Drop for DepthGuard {
    #[inline]
    fn drop(&mut self) {
        let Some(open) = self.open_before else { return };
        LIMITS.with(|limits| {
            limits.open_levels.set(open);
            if open == 0 {
                limits.spent_bytes.set(0);
            }
        });
    }
}

#[cold]
fn too_deep() -> Error {
    Error::new(ErrorKind::Limit, "values are nested too deeply; `with_depth_limit` allows more")
}

/// How many more plain bytes may be decoded, and how many in all.
pub(crate) fn plain_bytes_left() -> (usize, usize) {
    LIMITS.with(|limits| {
        let limit = limits.plain_bytes.get();
        (limit.saturating_sub(limits.spent_bytes.get()), limit)
    })
}

/// Outside any level there is nothing that these bytes could count together with.
pub(crate) fn spend_plain_bytes(bytes: usize) {
    LIMITS.with(|limits| {
        if limits.open_levels.get() > 0 {
            limits.spent_bytes.set(limits.spent_bytes.get().saturating_add(bytes));
        }
    });
}

/// Runs `work` with the whole limit on plain bytes to itself.
pub(crate) fn with_nothing_spent<T>(work: impl FnOnce() -> T) -> T {
    let _restore = LimitGuard::set(|limits| &limits.spent_bytes, 0);
    work()
}

/// Gives a limit its earlier value back when it is dropped.
struct LimitGuard(fn(&Limits) -> &Cell<usize>, usize);

impl LimitGuard {
    fn set(limit: fn(&Limits) -> &Cell<usize>, value: usize) -> Self {
        Self(limit, LIMITS.with(|limits| limit(limits).replace(value)))
    }
}

impl Drop for LimitGuard {
    fn drop(&mut self) {
        LIMITS.with(|limits| (self.0)(limits).set(self.1));
    }
}

/// Runs `work` with another limit than 128 on how deeply lists and boxes may lie inside each other,
/// in reading and in writing. The stack must have room for that many levels.
pub fn with_depth_limit<T>(levels: usize, work: impl FnOnce() -> T) -> T {
    let open = LIMITS.with(|limits| limits.open_levels.get());
    let _restore = LimitGuard::set(|limits| &limits.levels, open.saturating_add(levels));
    work()
}

/// Runs `work` with another limit than 256 MiB on the plain bytes that transforms give.
///
/// The limit is on all the transforms in one list, and inside each other, together. A [`Lazy`](crate::Lazy)
/// value has it to itself.
pub fn with_plain_limit<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    let _restore = LimitGuard::set(|limits| &limits.plain_bytes, bytes);
    work()
}
