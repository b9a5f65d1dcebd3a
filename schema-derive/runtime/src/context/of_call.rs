//! A context whose state lies with the outermost call.

use core::ops::Deref;
use core::sync::atomic::{AtomicUsize, Ordering};

use super::{Bound, Counts, DEFAULT_LIMITS, Records};
use crate::{Error, ErrorKind, Result};

/// Each crossing hides the depth and the trials around it, so only a few may lie inside each other.
const MOST_CROSSINGS: usize = 16;

static LIMITS: [AtomicUsize; 2] =
    [AtomicUsize::new(DEFAULT_LIMITS[0]), AtomicUsize::new(DEFAULT_LIMITS[1])];
static OPEN_CROSSINGS: AtomicUsize = AtomicUsize::new(0);

/// The state that readers and writers share.
pub struct Context {
    counts: Counts,
    records: Records,
}

/// A reference to a [`Context`].
#[derive(Clone, Copy)]
pub struct Lent<'a>(&'a Context);

impl Deref for Lent<'_> {
    type Target = Context;

    fn deref(&self) -> &Context {
        self.0
    }
}

impl Context {
    /// The context for a call that is handed none.
    pub fn current() -> Self {
        Self { counts: Counts::new(), records: Records::default() }
    }

    pub(crate) fn lend(&self) -> Lent<'_> {
        Lent(self)
    }

    pub(crate) fn limit(&self, bound: Bound) -> usize {
        LIMITS[bound as usize].load(Ordering::Relaxed)
    }

    pub(crate) fn counts<T>(&self, visit: impl FnOnce(&Counts) -> T) -> T {
        visit(&self.counts)
    }

    pub(crate) fn records<T>(&self, visit: impl FnOnce(&Records) -> T) -> T {
        visit(&self.records)
    }
}

/// Sets a limit for the whole program, and gives the earlier one.
pub(crate) fn replace_limit(bound: Bound, value: usize) -> usize {
    LIMITS[bound as usize].swap(value, Ordering::Relaxed)
}

/// A call of one of binrw's readers, which is open until this is dropped.
pub(crate) struct Crossing(());

impl Crossing {
    pub(crate) fn begin() -> Result<Self> {
        let open_before = OPEN_CROSSINGS.fetch_add(1, Ordering::Relaxed);
        let crossing = Self(());
        if open_before >= MOST_CROSSINGS {
            let message = "binrw's types and layouts lie inside each other too deeply";
            return Err(Error::new(ErrorKind::Limit, message));
        }
        Ok(crossing)
    }
}

impl Drop for Crossing {
    fn drop(&mut self) {
        OPEN_CROSSINGS.fetch_sub(1, Ordering::Relaxed);
    }
}
