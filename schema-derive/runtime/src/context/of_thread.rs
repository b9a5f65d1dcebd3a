//! A context whose state lies with the thread.

use core::cell::Cell;
use core::marker::PhantomData;
use core::ops::Deref;

use super::{Bound, Counts, DEFAULT_LIMITS, Records};
use crate::Result;

std::thread_local! {
    static LIMITS: Cell<[usize; 2]> = const { Cell::new(DEFAULT_LIMITS) };
    static COUNTS: Counts = const { Counts::new() };
    static RECORDS: Records = Records::default();
}

/// The way to the state that readers and writers share.
pub struct Context(());

impl Context {
    /// The context for a call that is handed none.
    #[inline]
    pub const fn current() -> Self {
        Self(())
    }

    #[inline]
    pub(crate) fn lend(&self) -> Lent<'_> {
        Lent(PhantomData)
    }

    #[inline]
    pub(crate) fn limit(&self, bound: Bound) -> usize {
        LIMITS.get()[bound as usize]
    }

    #[inline]
    pub(crate) fn counts<T>(&self, visit: impl FnOnce(&Counts) -> T) -> T {
        COUNTS.with(visit)
    }

    pub(crate) fn records<T>(&self, visit: impl FnOnce(&Records) -> T) -> T {
        RECORDS.with(visit)
    }
}

/// A reference to a [`Context`] that takes no room.
#[derive(Clone, Copy)]
pub struct Lent<'a>(PhantomData<&'a Context>);

impl Deref for Lent<'_> {
    type Target = Context;

    #[inline]
    fn deref(&self) -> &Context {
        &Context(())
    }
}

/// Sets a limit for this thread, and gives the earlier one.
pub(crate) fn replace_limit(bound: Bound, value: usize) -> usize {
    let mut limits = LIMITS.get();
    let earlier = core::mem::replace(&mut limits[bound as usize], value);
    LIMITS.set(limits);
    earlier
}

/// A call of one of binrw's readers. A layout inside finds the same state, so there is nothing to do.
pub(crate) struct Crossing;

impl Crossing {
    pub(crate) fn begin() -> Result<Self> {
        Ok(Self)
    }
}
